#pragma once

#include <utility>

#include "app/explorer/tools/soft_tool.hpp"

namespace quadrel::app {

/// The base of tools that change heights with a `Sculpt` operation.
class SculptTool : public SoftTool {
 public:
  /// `rate` is `Chisel::amount` for one second at strength 1, in cell widths if that is a length.
  SculptTool(ToolInfo info, Sculpt operation, float rate = 1)
      : SoftTool(std::move(info)), operation_(operation), rate_(rate) {}

  std::string_view findObstacle(const World& world) const override {
    return world.geometry.takesHeights() ? "" : "Only a flat map or a planet can be sculpted.";
  }

  void beginStroke(Stroke& stroke) override {
    lastRay_.reset();
    SoftTool::beginStroke(stroke);
  }

  // While the ray is unchanged, so is the cell. Otherwise rising ground would carry the brush
  // towards the eye.
  std::optional<Hit> castRay(const Stroke& stroke, const Ray& ray) override {
    const std::optional<Ray> previous = std::exchange(lastRay_, ray);
    if (!previous || previous->origin != ray.origin || previous->direction != ray.direction)
      return castNewRay(stroke, ray);
    const World& world = stroke.world;
    Hit hit = stroke.latest;
    hit.position = world.geometry.positionAt(world.surface, hit.cell.patch, hit.at);
    return hit;
  }

  void drawSettings(const EditContext& context) override {
    drawSoftControls(context);
    drawLimitControls(context);
  }

 protected:
  virtual std::optional<Hit> castNewRay(const Stroke& stroke, const Ray& ray) const {
    return stroke.document.getPicker().cast(ray);
  }

  /// Returns `Chisel::level`.
  virtual float getTargetAltitude(const Stroke& /*stroke*/) const { return 0; }

  void applyAt(Stroke& stroke, const Waypoint& centre, float seconds) override {
    Brush& brush = stroke.brush;
    const bool isLength =
        operation_ == Sculpt::Raise || operation_ == Sculpt::Lower || operation_ == Sculpt::Noise;
    const float rate = brush.strength * (rate_ * (isLength ? stroke.world.geometry.cellSize : 1));
    stroke.editor.sculpt(centre, {.how = operation_,
                                  .falloff = getFalloff(brush),
                                  .amount = rate * seconds,
                                  .level = getTargetAltitude(stroke),
                                  .limit = brush.getLimit()});
  }

 private:
  Sculpt operation_;
  float rate_;
  std::optional<Ray> lastRay_;
};

}  // namespace quadrel::app

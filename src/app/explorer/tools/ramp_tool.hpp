#pragma once

#include "app/explorer/tools/flatten_tool.hpp"

namespace quadrel::app {

/// Builds an even slope between the ends of a drag, or between two clicks. It shares the radius,
/// falloff and cursor of `FlattenTool`, but edits only when the button is released.
class RampTool : public FlattenTool {
 public:
  RampTool()
      : FlattenTool(
            {"Ramp", "Sculpt", Shortcut{'9'},
             "Drag from one end to the other, or click each, for an even slope between them."}) {}

  void beginStroke(Stroke& stroke) override {
    warnInFlatView(stroke);
    if (stroke.controlPoints.empty()) stroke.controlPoints.push_back(stroke.getLatestWaypoint());
  }

  void updateStroke(Stroke& /*stroke*/, float /*seconds*/) override {}

  void endStroke(Stroke& stroke, const Progress& /*progress*/) override {
    if (stroke.controlPoints.empty()) return;
    const Geometry& geometry = stroke.world.geometry;
    const Waypoint from = stroke.controlPoints.front();
    const float length = glm::distance(
        geometry.positionAt(stroke.world.surface, from.patch, from.at), stroke.latest.position);
    if (length < 2 * geometry.cellSize + 0.005F * stroke.latest.distance) return;
    stroke.editor.buildRamp(from, stroke.getLatestWaypoint(), getFalloff(stroke.brush),
                            stroke.brush.getLimit());
    stroke.controlPoints.clear();
  }

  std::optional<Hit> castRay(const Stroke& stroke, const Ray& ray) override {
    return stroke.document.getPicker().cast(ray);
  }

  void drawSettings(const EditContext& context) override {
    drawRadiusSlider(context);
    drawFalloffSlider(context.brush);
    drawLimitControls(context);
  }
};

}  // namespace quadrel::app

#pragma once

#include "app/explorer/tools/controls.hpp"

namespace quadrel::app {

/// The base of tools that fade towards their rim, and act for as long as the button is held.
class SoftTool : public AbstractTool {
 public:
  using AbstractTool::AbstractTool;

  void beginStroke(Stroke& stroke) override {
    warnInFlatView(stroke);
    lastCentre_ = {stroke.start.cell};
    applyAt(stroke, stroke.getLatestWaypoint(), kPassSeconds);
  }

  void updateStroke(Stroke& stroke, float seconds) override {
    if (seconds > 0) applyAt(stroke, stroke.getLatestWaypoint(), seconds);
    if (stroke.latest.cell == lastCentre_.cell) return;
    const std::vector<Target> line = lineBetween(stroke.world, lastCentre_, stroke.latest.cell);
    const size_t spacing = 1 + stroke.brush.softRadius / 5;
    for (size_t i = line.size() == 1 ? 0 : spacing; i < line.size(); i += spacing) {
      lastCentre_ = line[i];
      const CellRef cell = lastCentre_.cell;
      applyAt(stroke, {cell.patch, glm::vec2(cell.x, cell.y) + 0.5F}, kPassSeconds);
    }
  }

  int& getRadius(Brush& brush) const override { return brush.softRadius; }

  void appendCursor(const World& world, Brush& brush, const std::optional<Stroke>& /*stroke*/,
                    CellRef cell, std::vector<Marker>& markers) const override {
    const float innerRadius = static_cast<float>(brush.softRadius) * (1 - getSoftness(brush));
    for (const int radius : {brush.softRadius, static_cast<int>(innerRadius)})
      outlineRegion(world, brushAt(world.surface, {cell}, radius, BrushShape::Round), markers);
  }

 protected:
  /// Applies the effect of holding the button at `centre` for `seconds`.
  virtual void applyAt(Stroke& stroke, const Waypoint& centre, float seconds) = 0;
  virtual float& getSoftness(Brush& brush) const { return brush.softness; }

  Falloff getFalloff(Brush& brush) const {
    return {static_cast<float>(brush.softRadius) + 1, getSoftness(brush)};
  }

  static void warnInFlatView(Stroke& stroke) {
    if (stroke.document.getCamera().mode() == Camera::Mode::Flat)
      stroke.hint = "The flat view shows no heights or tints. Orbit does.";
  }

  void drawFalloffSlider(Brush& brush) const {
    Brush defaults;
    slider("Falloff", getSoftness(brush), 0, 1, getSoftness(defaults),
           "The part of the radius over which it fades");
  }

  void drawSoftControls(const EditContext& context) const {
    drawRadiusSlider(context);
    slider("Strength", context.brush.strength, 0.2F, 20, Brush().strength, "How fast it works",
           "%.1f", ImGuiSliderFlags_Logarithmic);
    drawFalloffSlider(context.brush);
  }

 private:
  /// The duration that counts for a click, and for each dab along a movement.
  static constexpr float kPassSeconds = 1.F / 30;

  Target lastCentre_;
};

}  // namespace quadrel::app

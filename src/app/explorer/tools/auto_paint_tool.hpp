#pragma once

#include "app/explorer/tools/dab_tool.hpp"

namespace quadrel::app {

/// Paints by height and slope.
class AutoPaintTool : public DabTool {
 public:
  AutoPaintTool()
      : DabTool({"Auto-paint", "Auto-paint", Shortcut{.key = 'f', .shift = true},
                 "Drag to paint by height and slope. Roads and locked cells stay."}) {}

  std::string_view findObstacle(const World& world) const override {
    return world.tiles().materialCount() == 0 ? "This world has no materials." : "";
  }

  void beginStroke(Stroke& stroke) override {
    painter_.emplace(stroke.world, stroke.brush.resolveRules(stroke.document.getDefaultRules()),
                     stroke.brush.rulesReplaceAll);
    DabTool::beginStroke(stroke);
  }

  int& getRadius(Brush& brush) const override { return brush.softRadius; }

  void drawSettings(const EditContext& context) override {
    Brush& brush = context.brush;
    const GroundRules& defaults = context.document.getDefaultRules();
    const float step = 0.25F * context.world.geometry.cellSize;
    const auto drawAltitudeField = [&](const char* label, std::optional<float> GroundRules::*member,
                                       const char* help) {
      const float defaultMetres = *(defaults.*member);
      float metres = (brush.rules.*member).value_or(defaultMetres);
      if (numberField(label, metres, step, defaultMetres, help, "%.1f m"))
        brush.rules.*member = metres == defaultMetres ? std::nullopt : std::optional(metres);
    };
    slider("Rock, steeper than", brush.rules.rockSlope, 0, 90, defaults.rockSlope,
           "Steeper ground is bare", "%.0f°");
    drawAltitudeField("Snow above", &GroundRules::snowMetres, "The snow line");
    drawAltitudeField("Sand below", &GroundRules::shoreMetres,
                      "The beds of lakes and rivers are sand too");
    slider("Edge noise", brush.rules.raggedness, 0, 1, defaults.raggedness,
           "How far the lines wander");
    drawCheckbox("Grass and woods elsewhere", brush.rulesReplaceAll,
                 "Replaces all paint but roads. Otherwise paint stays where no rule applies");
    if (brush.rulesReplaceAll)
      drawAltitudeField("Woods below", &GroundRules::treeMetres, "The tree line");
    drawRadiusSlider(context);
    if (drawButton("Apply everywhere", -FLT_MIN))
      context.actions.push([&commands = context.commands] { commands.autoPaintAll(); });
  }

 private:
  void applyDab(Stroke& stroke, std::span<const Target> cells) override {
    if (const auto refusal = painter_->paint(stroke.editor, cells)) stroke.refusal = refusal;
  }

  BrushShape getShape(const Brush& /*brush*/) const override { return BrushShape::Round; }

  std::optional<RulePainter> painter_;  ///< Valid only during a stroke.
};

}  // namespace quadrel::app

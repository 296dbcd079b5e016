#pragma once

#include "app/explorer/tools/soft_tool.hpp"

namespace quadrel::app {

class TintTool : public SoftTool {
 public:
  TintTool()
      : SoftTool({"Tint", "Paint", Shortcut{.key = 'b', .shift = true},
                  "Drag to darken or colour the ground and its plants. Hold Shift to clear."}) {}

  void drawSettings(const EditContext& context) override {
    drawDirectionButtons(context.brush, "Paint", "Clear");
    ImGui::SetNextItemWidth(em(9));
    ImGui::ColorPicker3("##tint", &colour_.r, ImGuiColorEditFlags_NoInputs);
    drawSoftControls(context);
    if (drawButton("Clear everywhere", -FLT_MIN))
      context.actions.push([&commands = context.commands] { commands.clearTint(); });
  }

 private:
  void applyAt(Stroke& stroke, const Waypoint& centre, float seconds) override {
    Brush& brush = stroke.brush;
    const glm::vec3 colour = stroke.inverted ? glm::vec3(255) : glm::round(255.F * colour_);
    stroke.editor.tint(centre, getFalloff(brush), colour,
                       (stroke.inverted ? 3.F : 1.F) * brush.strength * seconds);
  }

  glm::vec3 colour_{0.8F, 0.66F, 0.45F};
};

}  // namespace quadrel::app

#pragma once

#include "app/explorer/tools/dab_tool.hpp"

namespace quadrel::app {

class RerollTool : public DabTool {
 public:
  RerollTool()
      : DabTool({"Reroll", "Paint", Shortcut{'k'},
                 "Drag to choose other variants of the same tiles."}) {}

  void beginStroke(Stroke& stroke) override {
    seed_ = static_cast<uint32_t>(stroke.editor.revision()) + 1;
    DabTool::beginStroke(stroke);
  }

  void drawSettings(const EditContext& context) override {
    drawRadiusSlider(context);
    drawVariationControls(context.brush);
    ImGui::SameLine();
    DabTool::drawSettings(context);
  }

 private:
  void applyDab(Stroke& stroke, std::span<const Target> cells) override {
    const Variation& variation = stroke.brush.variation;
    stroke.editor.reroll(targetsOf(applyLimit(stroke, runsOf(cells))),
                         {variation.size, variation.cyclic, seed_});
  }

  uint32_t seed_ = 0;  ///< One for each stroke, so that overlapping dabs agree.
};

}  // namespace quadrel::app

#pragma once

#include "app/explorer/tools/dab_tool.hpp"

namespace quadrel::app {

class EraseTool : public DabTool {
 public:
  EraseTool()
      : DabTool({"Holes / Erase", "Paint", Shortcut{'x'},
                 "Drag to cut holes in the ground, or to erase only the chosen autotile."}) {}

  void drawSettings(const EditContext& context) override {
    drawPaintPalette(context);
    drawRadiusSlider(context);
    DabTool::drawSettings(context);
  }

 private:
  void applyDab(Stroke& stroke, std::span<const Target> cells) override {
    eraseRegion(stroke, runsOf(cells));
  }
};

}  // namespace quadrel::app

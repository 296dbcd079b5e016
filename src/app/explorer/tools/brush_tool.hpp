#pragma once

#include "app/explorer/tools/dab_tool.hpp"

namespace quadrel::app {

class BrushTool : public DabTool {
 public:
  BrushTool()
      : DabTool({"Brush", "Paint", Shortcut{'b'},
                 "Drag to paint. Plants come with their material: Forest makes a wood."}) {}

  void drawSettings(const EditContext& context) override {
    drawPaintPalette(context);
    drawRadiusSlider(context);
    drawPaintControls(context);
    if (context.brush.autotileId == 0) ImGui::SameLine();
    DabTool::drawSettings(context);
  }

 private:
  void applyDab(Stroke& stroke, std::span<const Target> cells) override {
    paintRegion(stroke, runsOf(cells));
  }
};

}  // namespace quadrel::app

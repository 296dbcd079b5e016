#pragma once

#include "app/explorer/tools/controls.hpp"

namespace quadrel::app {

class RectangleTool : public AbstractTool {
 public:
  RectangleTool()
      : AbstractTool({"Rectangle", "Paint", Shortcut{'g'}, "Drag from one corner to the other."}) {}

  void endStroke(Stroke& stroke, const Progress& progress) override {
    const World& world = stroke.world;
    paintRegion(stroke, runsOf(rectangleBetween(world, {stroke.start.cell}, stroke.latest.cell)),
                progress);
  }

  void appendCursor(const World& world, Brush& /*brush*/, const std::optional<Stroke>& stroke,
                    CellRef cell, std::vector<Marker>& markers) const override {
    outlineRectangle(world, {stroke ? stroke->start.cell : cell}, cell, markers);
  }

  void drawSettings(const EditContext& context) override {
    drawPaintPalette(context);
    drawPaintControls(context);
    drawLimitControls(context);
  }
};

}  // namespace quadrel::app

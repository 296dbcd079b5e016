#pragma once

#include <algorithm>

#include "app/explorer/tools/controls.hpp"

namespace quadrel::app {

/// Paints the connected cells that have the same material, or autotile, as the clicked one.
class FillTool : public AbstractTool {
 public:
  FillTool()
      : AbstractTool({"Fill", "Paint", Shortcut{'f'},
                      "Click to paint all that joins the cell and is like it."}) {}

  void endStroke(Stroke& stroke, const Progress& progress) override {
    constexpr size_t kCellsPerReport = 1 << 20;
    const World& world = stroke.world;
    Brush& brush = stroke.brush;
    const Hit& start = stroke.start;
    const std::optional<int> material = world.materialAt(start.cell.patch, start.at);
    const int overlay = brush.autotileId != 0 ? brush.resolveOverlay(world) : 0;
    const uint8_t autotileId = getAutotileAt(world, start.cell, overlay);
    size_t testedCount = 0;
    const auto matchesStart = [&](CellRef cell) {
      if (++testedCount % kCellsPerReport == 0)
        progress.report("Finding the region",
                        static_cast<float>(testedCount) / static_cast<float>(world.ground.size()));
      if (brush.limited && !brush.limit.allows(world, cell)) return false;
      if (brush.autotileId != 0) return getAutotileAt(world, cell, overlay) == autotileId;
      const Cell& ground = world.cellAt(cell);
      if (ground.empty() || !material) return ground.empty() && !material;
      return std::ranges::all_of(ground.layers, [&](Layer layer) {
        return !layer || world.tiles()[layer].material == *material;
      });
    };
    paintRegion(stroke, floodFrom(world.surface, {start.cell}, matchesStart), progress);
  }

  void drawSettings(const EditContext& context) override {
    drawPaintPalette(context);
    drawPaintControls(context);
    drawLimitControls(context);
  }
};

}  // namespace quadrel::app

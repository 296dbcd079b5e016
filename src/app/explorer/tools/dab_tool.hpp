#pragma once

#include "app/explorer/tools/controls.hpp"

namespace quadrel::app {

/// The base of tools that edit the whole cells within a radius of the cursor as it moves.
class DabTool : public AbstractTool {
 public:
  using AbstractTool::AbstractTool;

  void beginStroke(Stroke& stroke) override {
    lastCentre_ = {stroke.start.cell};
    applyDab(stroke, getCells(stroke.world, stroke.brush, lastCentre_));
  }

  // Dabs follow the surface from the last cell, so a fast stroke has no gaps and keeps its frame.
  void updateStroke(Stroke& stroke, float /*seconds*/) override {
    if (stroke.latest.cell == lastCentre_.cell) return;
    const World& world = stroke.world;
    const std::vector<Target> line = lineBetween(world, lastCentre_, stroke.latest.cell);
    const size_t spacing = 1 + getRadius(stroke.brush) / 5;
    lastCentre_ = line.back();
    for (size_t i = (line.size() - 1) % spacing; i < line.size(); i += spacing)
      applyDab(stroke, getCells(world, stroke.brush, line[i]));
  }

  void appendCursor(const World& world, Brush& brush, const std::optional<Stroke>& /*stroke*/,
                    CellRef cell, std::vector<Marker>& markers) const override {
    outlineRegion(world, getCells(world, brush, {cell}), markers);
  }

  void drawSettings(const EditContext& context) override {
    if (bool isSquare = context.brush.shape == BrushShape::Square; drawCheckbox("Square", isSquare))
      context.brush.shape = isSquare ? BrushShape::Square : BrushShape::Round;
    drawLimitControls(context);
  }

 protected:
  virtual void applyDab(Stroke& stroke, std::span<const Target> cells) = 0;
  virtual BrushShape getShape(const Brush& brush) const { return brush.shape; }

 private:
  std::vector<Target> getCells(const World& world, Brush& brush, const Target& centre) const {
    return brushAt(world.surface, centre, getRadius(brush), getShape(brush));
  }

  Target lastCentre_;
};

}  // namespace quadrel::app

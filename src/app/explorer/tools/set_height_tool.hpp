#pragma once

#include "app/explorer/tools/flatten_tool.hpp"

namespace quadrel::app {

/// Levels the ground at `Brush::height`. An inverted stroke samples that height instead.
class SetHeightTool : public FlattenTool {
 public:
  SetHeightTool()
      : FlattenTool({"Set height", "Sculpt", Shortcut{'8'},
                     "Drag to make a plateau or a pit at this height. Shift and a click takes the "
                     "height from the ground."}) {}

  void beginStroke(Stroke& stroke) override {
    if (stroke.inverted) stroke.brush.height = FlattenTool::getTargetAltitude(stroke);
    FlattenTool::beginStroke(stroke);
  }

  void drawSettings(const EditContext& context) override {
    numberField("Height", context.brush.height, 0.1F * context.world.geometry.cellSize,
                Brush().height, "Of the level ground", "%.1f m");
    FlattenTool::drawSettings(context);
  }

 private:
  float getTargetAltitude(const Stroke& stroke) const override { return stroke.brush.height; }

  void applyAt(Stroke& stroke, const Waypoint& centre, float seconds) override {
    if (!stroke.inverted) FlattenTool::applyAt(stroke, centre, seconds);
  }
};

}  // namespace quadrel::app

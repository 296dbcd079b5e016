#pragma once

#include "app/explorer/panels/panels.hpp"

namespace quadrel::app {

/// Fills the hollow under the cursor. An inverted stroke drains the lake or river there.
class LakeTool : public AbstractTool {
 public:
  LakeTool()
      : AbstractTool(
            {"Lake", "Lake", Shortcut{'6'},
             "Click in a hollow to fill it to its brim. Hold Shift to drain a lake or a river."}) {}

  std::string_view findObstacle(const World& world) const override {
    return world.geometry.isPlane() ? "" : "Only a flat map can have lakes.";
  }

  void beginStroke(Stroke& stroke) override {
    Editor& editor = stroke.editor;
    if (stroke.inverted) {
      if (!editor.drain(stroke.start.at))
        stroke.message = "There is no lake or river here to drain.";
    } else if (!editor.fillLake(stroke.start.at)) {
      stroke.message =
          "There is no dry hollow here. Dig one with Sculpt and Lower, or dam a valley.";
    } else if (stroke.document.getCamera().mode() == Camera::Mode::Flat) {
      stroke.message = "The hollow is filled. The flat view does not show water.";
    }
  }

  void drawSettings(const EditContext& context) override {
    drawDirectionButtons(context.brush, "Fill", "Drain");
    drawSeaControls(context);
  }
};

}  // namespace quadrel::app

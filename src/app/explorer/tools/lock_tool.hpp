#pragma once

#include "app/explorer/tools/dab_tool.hpp"

namespace quadrel::app {

class LockTool : public DabTool {
 public:
  LockTool()
      : DabTool({"Lock", "Paint", Shortcut{'l'},
                 "Locked cells keep their paint and height. Hold Shift to unlock."}) {}

  int getInspectFlags() const override { return InspectLocks; }

  void drawSettings(const EditContext& context) override {
    drawDirectionButtons(context.brush, "Lock", "Unlock");
    drawRadiusSlider(context);
    DabTool::drawSettings(context);
  }

 private:
  void applyDab(Stroke& stroke, std::span<const Target> cells) override {
    stroke.editor.setLocked(targetsOf(applyLimit(stroke, runsOf(cells))), !stroke.inverted);
  }
};

}  // namespace quadrel::app

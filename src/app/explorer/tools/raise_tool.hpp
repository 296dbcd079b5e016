#pragma once

#include "app/explorer/tools/sculpt_tool.hpp"

namespace quadrel::app {

class RaiseTool : public SculptTool {
 public:
  RaiseTool()
      : SculptTool({"Raise", "Sculpt", Shortcut{'u'}, "Hold the button to raise the ground."},
                   Sculpt::Raise) {}
};

}  // namespace quadrel::app

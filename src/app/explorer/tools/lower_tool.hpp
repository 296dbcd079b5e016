#pragma once

#include "app/explorer/tools/sculpt_tool.hpp"

namespace quadrel::app {

class LowerTool : public SculptTool {
 public:
  LowerTool()
      : SculptTool({"Lower", "Sculpt", Shortcut{'j'}, "Hold the button to dig."}, Sculpt::Lower) {}
};

}  // namespace quadrel::app

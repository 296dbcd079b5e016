#pragma once

#include "app/explorer/tools/sculpt_tool.hpp"

namespace quadrel::app {

class SmoothTool : public SculptTool {
 public:
  SmoothTool()
      : SculptTool({"Smooth", "Sculpt", Shortcut{'m'},
                    "Hold the button to soften the ground. A wider brush takes down larger hills."},
                   Sculpt::Smooth, 2.5F) {}
};

}  // namespace quadrel::app

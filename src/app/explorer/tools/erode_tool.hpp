#pragma once

#include "app/explorer/tools/sculpt_tool.hpp"

namespace quadrel::app {

class ErodeTool : public SculptTool {
 public:
  ErodeTool()
      : SculptTool({"Erode", "Sculpt", Shortcut{.key = 'm', .shift = true},
                    "Hold the button to rain on a slope, which cuts gullies."},
                   Sculpt::Erode, 2.5F) {}
};

}  // namespace quadrel::app

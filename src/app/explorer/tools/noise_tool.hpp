#pragma once

#include "app/explorer/tools/sculpt_tool.hpp"

namespace quadrel::app {

class NoiseTool : public SculptTool {
 public:
  NoiseTool()
      : SculptTool({"Noise", "Sculpt", Shortcut{'0'}, "Hold the button to roughen the ground."},
                   Sculpt::Noise, 0.5F) {}
};

}  // namespace quadrel::app

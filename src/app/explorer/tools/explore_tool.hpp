#pragma once

#include "app/explorer/tools/abstract_tool.hpp"

namespace quadrel::app {

/// Leaves the left button to the camera.
class ExploreTool : public AbstractTool {
 public:
  ExploreTool() : AbstractTool({"Explore", "Explore", Shortcut{'h'}, "Drag to look around."}) {}
};

}  // namespace quadrel::app

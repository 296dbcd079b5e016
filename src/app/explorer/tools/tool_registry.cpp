#include "app/explorer/tools/auto_paint_tool.hpp"
#include "app/explorer/tools/brush_tool.hpp"
#include "app/explorer/tools/erase_tool.hpp"
#include "app/explorer/tools/erode_tool.hpp"
#include "app/explorer/tools/explore_tool.hpp"
#include "app/explorer/tools/fill_tool.hpp"
#include "app/explorer/tools/flatten_tool.hpp"
#include "app/explorer/tools/lake_tool.hpp"
#include "app/explorer/tools/lock_tool.hpp"
#include "app/explorer/tools/lower_tool.hpp"
#include "app/explorer/tools/noise_tool.hpp"
#include "app/explorer/tools/pick_tool.hpp"
#include "app/explorer/tools/raise_tool.hpp"
#include "app/explorer/tools/ramp_tool.hpp"
#include "app/explorer/tools/rectangle_tool.hpp"
#include "app/explorer/tools/reroll_tool.hpp"
#include "app/explorer/tools/road_tool.hpp"
#include "app/explorer/tools/set_height_tool.hpp"
#include "app/explorer/tools/smooth_tool.hpp"
#include "app/explorer/tools/tint_tool.hpp"

namespace quadrel::app {
namespace {

template <typename... Tools>
ToolList instantiateTools() {
  ToolList tools;
  (tools.push_back(std::make_unique<Tools>()), ...);
  return tools;
}

}  // namespace

// The tools of one group must be adjacent.
ToolList createTools() {
  return instantiateTools<ExploreTool, RaiseTool, LowerTool, SmoothTool, FlattenTool, SetHeightTool,
                          RampTool, NoiseTool, ErodeTool, BrushTool, FillTool, RectangleTool,
                          EraseTool, PickTool, LockTool, RerollTool, TintTool, AutoPaintTool,
                          RoadTool, LakeTool>();
}

}  // namespace quadrel::app

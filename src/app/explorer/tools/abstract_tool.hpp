#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "app/explorer/action_queue.hpp"
#include "app/explorer/document/document.hpp"
#include "app/explorer/input/keymap.hpp"
#include "app/explorer/markers.hpp"
#include "app/explorer/tools/brush.hpp"

namespace quadrel::app {

class Swatches;
class ToolManager;
class Viewport;
class WorldCommands;

/// One use of a tool, from the press of the button to its release.
struct Stroke {
  const Document& document;
  const World& world;
  Editor& editor;
  Brush& brush;
  std::vector<Waypoint>& controlPoints;  ///< Of an unfinished road or ramp. They outlast a stroke.
  bool inverted = false;                 ///< Unlocks, drains or clears.
  Hit start{};
  Hit latest = start;
  std::optional<Refusal> refusal{};
  // `beginStroke` sets these if the result needs an explanation.
  std::string_view message{};
  std::string_view hint{};  ///< It is shown once for each document.

  Waypoint getLatestWaypoint() const { return {latest.cell.patch, latest.at}; }
};

/// Returns the autotile of `cell` on `overlay`, or 0. What spills from a neighbour does not count.
uint8_t getAutotileAt(const World& world, CellRef cell, int overlay);

/// Returns the cells of `region` that are within the brush's slope and height limits.
std::vector<TargetRun> applyLimit(const Stroke& stroke, std::vector<TargetRun> region);

// These apply the brush's limits, and store any refusal in `stroke`. A region is in runs, since a
// fill can be very large.

/// Paints the chosen material or autotile.
void paintRegion(Stroke& stroke, std::vector<TargetRun> region, const Progress& progress = {});
/// Removes the chosen autotile, or the ground if none is chosen.
void eraseRegion(Stroke& stroke, std::vector<TargetRun> region);

/// What the panels that edit the world may use. It is valid for one frame, in which the world must
/// not change: push edits to `actions`.
struct EditContext {
  const Document& document;
  const World& world;
  Brush& brush;
  ToolManager& tools;
  WorldCommands& commands;
  Viewport& viewport;
  ActionQueue& actions;
  Swatches& toolSwatches;
};

struct ToolInfo {
  std::string name;   ///< Unique among the tools.
  std::string group;  ///< The label of its button in the tool bar.
  Shortcut key;
  std::string help;
};

/// What the left mouse button does. Only `drawSettings` needs a window. A tool changes the world
/// through the stroke's `Editor`, which enforces locks and records undo steps.
class AbstractTool {
 public:
  explicit AbstractTool(ToolInfo info) : info_(std::move(info)) {}
  virtual ~AbstractTool() = default;

  const ToolInfo& getInfo() const { return info_; }
  /// Returns why the tool does not work on `world`, or an empty string if it does.
  virtual std::string_view findObstacle(const World& /*world*/) const { return {}; }
  virtual void activate(Brush& /*brush*/, const World& /*world*/) {}
  virtual void deactivate(Brush& /*brush*/) {}

  virtual void beginStroke(Stroke& /*stroke*/) {}
  /// Called after `stroke.latest` is set: for each mouse movement with 0 `seconds`, and for each
  /// frame with its duration.
  virtual void updateStroke(Stroke& /*stroke*/, float /*seconds*/) {}
  /// May take long. It is not called for a stroke that is undone before the button is released.
  virtual void endStroke(Stroke& /*stroke*/, const Progress& /*progress*/) {}
  /// Called for the Enter key, with a stroke that has no position.
  virtual void applyControlPoints(Stroke& /*stroke*/) {}
  /// Returns the position that `ray` selects during `stroke`.
  virtual std::optional<Hit> castRay(const Stroke& stroke, const Ray& ray) {
    return stroke.document.getPicker().cast(ray);
  }

  /// Returns the setting that the radius keys change.
  virtual int& getRadius(Brush& brush) const { return brush.paintRadius; }
  /// Returns the `Inspect` bits to draw while the tool is active.
  virtual int getInspectFlags() const { return 0; }
  /// Appends the outline of the cells that the tool would affect with the cursor on `cell`.
  virtual void appendCursor(const World& world, Brush& /*brush*/,
                            const std::optional<Stroke>& /*stroke*/, CellRef cell,
                            std::vector<Marker>& markers) const {
    outlineRegion(world, std::array{Target{cell}}, markers);
  }
  virtual void drawSettings(const EditContext& /*context*/) {}

 private:
  ToolInfo info_;
};

using ToolList = std::vector<std::unique_ptr<AbstractTool>>;

/// Returns one of each tool, in the order of the tool bar. The first is Explore.
ToolList createTools();

}  // namespace quadrel::app

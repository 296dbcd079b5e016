// Edits to a world, with undo.
#pragma once

#include <functional>

#include "quadrel/base/progress.hpp"
#include "quadrel/tiling/painter.hpp"
#include "quadrel/world/editing/road_plan.hpp"
#include "quadrel/world/editing/sculpt.hpp"
#include "quadrel/world/regions.hpp"
#include "quadrel/world/storage/undo_history.hpp"
#include "quadrel/world/water/water_loss.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// Edits gather into a stroke until `endStroke`, and undo goes a stroke at a time. The world must
/// outlive the editor, and change only through it.
///
/// No edit changes a locked cell's ground tiles, its autotiles, or the heights and tints at its
/// corners. `paint`, `erase` and `removeMaterial` refuse, and the other edits skip the cell. Water
/// is not locked, and the border of a locked autotile still follows its neighbours.
class Editor {
 public:
  /// `onChange` hears of every edit, undo and redo, as it happens.
  explicit Editor(World& world, std::function<void(const ChangeSet&)> onChange = {});

  /// Within a stroke, a cell is painted once and then keeps its material. A call that is refused
  /// or cancelled changes nothing.
  std::optional<Refusal> paint(std::span<const Target> targets, Paint paint,
                               const Progress& progress = {});
  std::optional<Refusal> paint(std::span<const TargetRun> runs, Paint paint,
                               const Progress& progress = {});
  std::optional<Refusal> erase(std::span<const Target> targets);
  void reroll(std::span<const Target> targets, const Variation& variation);
  void setLocked(std::span<const Target> targets, bool locked);
  /// Returns how many cells changed.
  size_t mend();
  /// Adds overlays up to `overlay` if they are missing. Kind 0 erases.
  void paintOverlay(std::span<const Target> targets, int overlay, uint8_t kind);
  /// Removes `autotileId` from the targets, on every overlay. Other autotiles are unchanged.
  void eraseAutotile(std::span<const Target> targets, uint8_t autotileId);

  bool canSculpt() const { return world_.geometry.takesHeights(); }
  /// Lakes follow the ground when the stroke ends.
  void sculpt(const Waypoint& centre, const Chisel& chisel);
  /// The same on a flat map, with a brush that fades from its middle.
  void sculpt(glm::vec2 centre, float radius, Sculpt how, float amount,
              const std::optional<Limit>& limit = std::nullopt) {
    sculpt({0, centre}, {.how = how, .falloff = {radius}, .amount = amount, .limit = limit});
  }
  void buildRamp(const Waypoint& from, const Waypoint& to, Falloff falloff,
                 const std::optional<Limit>& limit = std::nullopt);
  /// Gives every point a height, as a stroke of its own. The sea stays, as does each river and lake
  /// whose bed does not move. Returns what happened to the others; see `refitWaterBodies`.
  WaterLoss setHeights(std::span<const float> heights);
  /// Returns what `setHeights` would, and changes nothing.
  WaterLoss predictWaterLoss(std::span<const float> heights) const;

  /// White is no tint.
  void tint(const Waypoint& centre, Falloff falloff, glm::u8vec3 colour, float amount);
  void clearTint();

  /// Lays a smooth road, `width` cells wide, as a stroke of its own. It grades the ground, fords
  /// water, clears the overlays in its way and passes over locked cells.
  std::optional<Refusal> layPath(std::span<const Waypoint> waypoints, float width, Corner paint);

  /// Gives the world a sea, moves it, or takes it away.
  void setSeaLevel(std::optional<float> level);
  /// On a plane, fills the hollow at a place to its brim. Returns whether there was one to fill.
  bool fillLake(glm::vec2 at);
  /// Removes the lake or river at a place. Returns whether there was one.
  bool drain(glm::vec2 at);

  /// Makes any change, such as new art or another surface, as a stroke of its own: copy the world,
  /// change the copy and pass it here. Locks do not apply. `undo` and `redo` return the remaps.
  void replaceWorld(World replacement, MaterialRemap undoRemap = {}, MaterialRemap redoRemap = {});

  // Each of these is a stroke of its own, and throws as the function of the same name does.
  MaterialRemap reorderMaterials(std::span<const int> newOrder);
  void retile(const Art& art);
  MaterialRemap removeMaterial(int material, int substitute);

  /// Runs `edits`, which add to the current stroke and must not end it. If it returns a refusal or
  /// throws, all of its changes are rolled back, and the earlier part of the stroke stays.
  std::optional<Refusal> runTransaction(const std::function<std::optional<Refusal>()>& edits);

  void endStroke();
  /// Takes back the stroke that is under way, and leaves the history as it was.
  void dropStroke();
  /// Whether there have been changes since the last `endStroke`.
  bool isStrokeOpen() const { return strokeStart_.has_value(); }
  bool canUndo() const { return history_.canUndo() || isStrokeOpen(); }
  bool canRedo() const { return history_.canRedo() && !isStrokeOpen(); }
  /// Undoes the open stroke if there is one, and otherwise the last step.
  MaterialRemap undo();
  MaterialRemap redo();

  /// Sets the memory that undo may take, from the next step on. The default is 256 MiB.
  void setUndoBudget(size_t byteCount) { history_.memoryBudget = byteCount; }
  size_t getUndoByteCount() const { return history_.getByteCount(); }

  /// Whether the world differs from when `markSaved` was called, or from the start.
  bool modified() const { return !history_.isAtSavedState() || isStrokeOpen(); }
  void markSaved();
  /// For a change that was made before this editor began.
  void markUnsaved() { history_.markUnsaved(); }
  /// Grows with every change.
  uint64_t revision() const { return revision_; }

 private:
  /// Runs `edit` on the world as part of the stroke, reverts what it did to locked points, and
  /// notifies the listener. If `edit` throws, the world is unchanged. Returns whether it changed.
  bool applyEdit(const std::function<void(const World& before)>& edit);
  /// The same for an edit by the painter, which clearances and tints follow. A refusal reverts it.
  std::optional<Refusal> editGround(const std::function<std::optional<Refusal>()>& edit);
  /// Exchanges the world with `snapshot`, and notifies the listener.
  void swapWorld(World& snapshot);
  void notify(const ChangeSet& changes);
  void resetPainter();

  World& world_;
  std::function<void(const ChangeSet&)> onChange_;
  std::shared_ptr<const Bank> bank_;  ///< The painter refers to its tiles.
  std::optional<Painter> painter_;
  std::vector<Tint> defaultTints_;    ///< For each material.
  bool tintsPainted_ = false;         ///< Since `defaultTints_` were measured.
  std::optional<World> strokeStart_;  ///< The snapshot from before the open stroke.
  std::optional<Corner> strokePaint_;
  UndoHistory history_;
  uint64_t revision_ = 0;
};

}  // namespace quadrel

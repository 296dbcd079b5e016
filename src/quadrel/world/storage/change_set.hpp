#pragma once

#include <vector>

#include "quadrel/world/world.hpp"

namespace quadrel {

/// How two snapshots of a world differ. Each channel has a rectangle for each dirty chunk, round
/// the cells that changed or that have a changed corner.
struct ChangeSet {
  std::vector<CellRect> ground;
  std::vector<CellRect> overlays;
  std::vector<CellRect> heights;
  std::vector<CellRect> tints;
  std::vector<CellRect> water;  ///< Rivers and lakes.
  bool seaLevelChanged = false;
  bool artChanged = false;
  /// The patches, their shape or their baked lighting changed, so no chunks were compared.
  bool surfaceChanged = false;

  bool empty() const;
  bool changesWater() const { return seaLevelChanged || !water.empty(); }
  /// Whether everything that was derived from the world has to be built again.
  bool needsRebuild() const { return artChanged || surfaceChanged; }
  /// Returns a rectangle round the dirty cells of each patch of the changed world's `surface`.
  std::vector<CellRect> rectangles(const Surface& surface) const;
};

/// Takes time only for the chunks that `before` and `after` do not share.
ChangeSet findChanges(const World& before, const World& after);

/// Returns the memory that keeping either snapshot costs while the other exists, in bytes.
size_t countUnsharedBytes(const World& a, const World& b);

}  // namespace quadrel

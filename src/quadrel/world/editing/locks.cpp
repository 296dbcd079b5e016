#include <algorithm>
#include <iterator>

#include "quadrel/world/editing/edit_steps.hpp"

namespace quadrel {
namespace {

template <typename T>
void restoreLockedValues(const World& world, PointChannel<T> before, PointChannel<T>& channel) {
  if (channel.empty()) return;
  before = before.fillIfEmpty(channel);
  PointChannel<T>(channel).forEachUnsharedChunk(before, [&](const CellRect& chunk) {
    const auto restoreIfLocked = [&](CellRef point) {
      if (before.haveSameBytes(&before.get(point), &channel.get(point), 1)) return;
      if (isPointLocked(world, point)) channel.set(point, before.get(point));
    };
    const auto [patch, x0, y0, x1, y1] = chunk;
    const PatchSize size = world.surface.patch(patch);
    if (containsLock(world.ground, {patch, std::max(x0 - 1, 0), std::max(y0 - 1, 0),
                                    std::min(x1, size.width), std::min(y1, size.height)}))
      return forEachCell(chunk, restoreIfLocked);
    if (world.surface.links().empty()) return;
    // A point on the patch's border can still touch a locked cell of another patch.
    forEachCell(chunk, [&](CellRef point) {
      if (!size.surrounds(point.x, point.y)) restoreIfLocked(point);
    });
  });
}

}  // namespace

std::vector<Target> excludeLockedCells(const World& world, std::span<const Target> targets) {
  std::vector<Target> unlocked;
  unlocked.reserve(targets.size());
  std::ranges::copy_if(targets, std::back_inserter(unlocked),
                       [&](const Target& target) { return !world.cellAt(target.cell).locked(); });
  return unlocked;
}

void restoreLockedPoints(const World& before, World& world) {
  restoreLockedValues(world, before.geometry.heights, world.geometry.heights);
  restoreLockedValues(world, before.tints, world.tints);
}

std::optional<CellRef> findLockedCell(const World& world, int material) {
  const auto isMaterial = [&](Layer layer) {
    return layer && world.tiles()[layer].material == material;
  };
  std::optional<CellRef> found;
  world.ground.forEach([&](CellRef position, const Cell& cell) {
    if (cell.locked() && !found && std::ranges::any_of(cell.layers, isMaterial)) found = position;
  });
  return found;
}

}  // namespace quadrel

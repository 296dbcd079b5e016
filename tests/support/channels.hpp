// Filling and comparing a world's channels.
#pragma once

#include "quadrel/world/world.hpp"

namespace quadrel {

/// Whether every point has the same level, whichever chunks are resident.
inline bool operator==(const InlandWater& a, const InlandWater& b) {
  const std::vector<glm::ivec2> points = a.listPoints();
  return points == b.listPoints() &&
         std::ranges::all_of(points, [&](glm::ivec2 point) { return a.at(point) == b.at(point); });
}

}  // namespace quadrel

namespace quadrel::test {

/// Gives each point the height `getHeight(CellRef)`, in linear order.
template <typename GetHeight>
void fillHeights(World& world, const GetHeight& getHeight) {
  std::vector<float> heights(world.surface.pointCount());
  for (size_t index = 0; index < heights.size(); ++index)
    heights[index] = static_cast<float>(getHeight(world.surface.pointAt(index)));
  world.geometry.heights = {world.surface, std::move(heights)};
}

inline void lockCell(World& world, CellRef position) {
  world.ground.set(position, {world.cellAt(position).layers, Cell::kLocked});
}

}  // namespace quadrel::test

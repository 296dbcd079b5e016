// What keeps a tool off some ground: its slope, its altitude and locks.
#pragma once

#include "quadrel/world/world.hpp"

namespace quadrel {

/// Degrees from level.
float slopeOf(const World& world, CellRef cell);

/// Keeps a tool to some slopes and altitudes.
struct Limit {
  glm::vec2 slope{0, 180};  ///< Degrees from level.
  glm::vec2 altitude{-1e9F, 1e9F};

  bool allows(const World& world, CellRef cell) const;
};

/// A cell that has a point of the same patch as a corner, and which corner.
std::pair<CellRef, Vertex> cornerUnder(const Surface& surface, CellRef point);

/// Whether any cell round `point` is locked.
bool isPointLocked(const World& world, CellRef point);
/// Whether a cell is locked or shares a corner with one that is.
bool touchesLock(const World& world, CellRef cell);

}  // namespace quadrel

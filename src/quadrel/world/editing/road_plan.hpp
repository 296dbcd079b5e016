// Plans a smooth road through chosen places, on any surface.
#pragma once

#include "quadrel/world/world.hpp"

namespace quadrel {

struct Waypoint {
  int patch = 0;
  glm::vec2 at{0};  ///< Cell coordinates in the patch.
};

/// In cells. A narrower path would fall between the corners.
inline constexpr float kNarrowestPath = 3;

/// What laying a path would do. `points` and `paved` avoid the corners of locked cells.
struct PathPlan {
  struct Point {
    size_t index = 0;
    float beyond = 0;  ///< Cells from the path's edge, and negative on it.
    float height = 0;  ///< Once graded, if the world has heights.
  };

  std::vector<Point> points;     ///< On the path and its banks.
  std::vector<CellRef> paved;    ///< Cells that lie wholly on it.
  std::vector<CellRef> crossed;  ///< Cells that lie even partly on it.
};

/// `width` is in cells. The plan is empty without two different waypoints.
PathPlan planPath(const World& world, std::span<const Waypoint> waypoints, float width);

/// Positions on the ground along the middle of that path, about a cell apart.
std::vector<glm::vec3> middleOfPath(const World& world, std::span<const Waypoint> waypoints);

}  // namespace quadrel

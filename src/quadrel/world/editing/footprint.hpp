// The points under a soft brush, found by their distance in space, so that links do not show.
#pragma once

#include <vector>

#include "quadrel/world/editing/road_plan.hpp"
#include "quadrel/world/regions.hpp"

namespace quadrel {

struct Falloff {
  float radius = 1;    ///< In cells.
  float softness = 1;  ///< The part of the radius over which the brush fades, from 0 to 1.

  float weightAt(float cells) const {
    return 1 - glm::smoothstep(radius * std::min(1 - softness, 0.99F), radius, cells);
  }
};

struct Footprint {
  struct Point {
    CellRef at;
    glm::vec3 place{0};  ///< In cells, and without its height.
    float along = 0;     ///< From 0 at the start of the line to 1 at its end.
    float distance = 0;  ///< From the line, in cells.
  };

  /// The points within `reach` cells of a line. A point on a link is there for each of its patches.
  Footprint(const World& world, const Waypoint& from, const Waypoint& to, float reach);

  glm::vec3 start{0};  ///< As `Point::place`.
  std::vector<Point> points;
};

/// Writes a point's value, and that of its copies across links.
template <typename T>
void writePoint(const Surface& surface, CellRef point, const T& value, PointChannel<T>& channel) {
  if (surface.patch(point.patch).surrounds(point.x, point.y)) return channel.set(point, value);
  const auto [cell, vertex] = cornerUnder(surface, point);
  for (const Fan::Blade& blade : surface.fanAt(cell, vertex))
    channel.set(getCornerPoint(blade.cell, blade.vertex), value);
}

}  // namespace quadrel

#pragma once

#include "quadrel/world/geometry/upright.hpp"

namespace quadrel {

/// Where each point of a surface is and how it lies, worked out once for all that read it.
struct SurfacePoints {
  std::vector<glm::vec3> positions;
  std::vector<Axes> axes;
  Bounds bounds;

  SurfacePoints(const Surface& surface, const Geometry& geometry);

  /// For each point, how far above it is the highest ground that faces down, or 0 under open sky.
  std::vector<float> headroom(float cellSize) const;
};

}  // namespace quadrel

// Carries a painting over to a changed mesh.
#pragma once

#include "quadrel/mesh/surface_points.hpp"
#include "quadrel/world/geometry/box_tree.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// Each place takes what was at the nearest place that faced the same way, if one is within a
/// quarter of the earlier world's radius. That world must outlive this.
class EarlierPainting {
 public:
  explicit EarlierPainting(const World& earlier);

  /// Replaces those of `corners` that it has paint for, and returns how many. Where the earlier
  /// rotation was that of its own surface's field, the new one is that of `field`.
  size_t copyCorners(const SurfacePoints& points, const CornerField& field,
                     std::span<Corner> corners) const;

  /// Once `world` is solved, gives it the holes, locks and overlays.
  void copyCells(World& world) const;

 private:
  struct Place {
    CellRef cell;
    Vertex vertex;
  };

  /// The nearest corner of a filled cell, or with `toMiddles` the nearest middle of any.
  std::optional<Place> nearestTo(glm::vec3 position, glm::vec3 normal, bool toMiddles) const;
  glm::vec3 positionOf(CellRef cell, Vertex vertex) const {
    return points_.positions[earlier_.surface.pointIndexOf(cell, vertex)];
  }

  const World& earlier_;
  SurfacePoints points_;
  std::vector<CellRef> cells_;
  std::vector<glm::vec3> normals_;  ///< For each cell.
  BoxTree tree_;
};

}  // namespace quadrel

// Replaces uneven triangles by even ones, after Botsch and Kobbelt, "A remeshing approach to
// multiresolution modeling" (2004).
#pragma once

#include "quadrel/mesh/patch_layout.hpp"
#include "quadrel/world/geometry/box_tree.hpp"

namespace quadrel {

/// Closest-point queries on `shapes`, tessellated into triangles with edges of about `edgeLength`.
class Projector {
 public:
  Projector(std::span<const BezierPatch> shapes, float edgeLength);

  /// Ignores triangles that face away from `normal`, such as the other side of a thin wall.
  glm::vec3 findClosestPoint(glm::vec3 position, glm::vec3 normal) const;

 private:
  std::vector<std::array<glm::vec3, 3>> triangles_;
  BoxTree tree_;
};

/// Replaces the `selected` faces by triangles on `shapes`, with edges of about `edgeLength`.
/// Preserves boundary edges, sharp edges, material borders, and their corners of over `cornerAngle`
/// degrees.
PolygonMesh remeshFaces(const PolygonMesh& mesh, const std::vector<bool>& selected,
                        std::span<const BezierPatch> shapes, float edgeLength, float cornerAngle);

/// Slivers and triangles of very different sizes distort cells at any cell count. This remeshes the
/// smooth regions that have them, if there are any. Modelled quads and regular rows of paired
/// triangles are preserved. Overwrites the cell counts in `layout`.
std::optional<PolygonMesh> remeshDistortedRegions(const PolygonMesh& mesh, PatchLayout& layout,
                                                  float cellSize, float sharpAngle);

}  // namespace quadrel

// Triangles for a rectangle of cells, in glTF's conventions: metres, y up, north along -z.
#pragma once

#include "quadrel/world/world.hpp"

namespace quadrel {

inline glm::vec3 toYUp(glm::vec3 v) { return {v.x, v.z, -v.y}; }

/// A vertex colour, which glTF wants linear, for a factor on colours as they are shown.
Rgba linearTint(glm::u8vec3 tint);

inline CellRef getRectCorner(const CellRect& rect, Vertex vertex) {
  const Offset offset = offsetOf(vertex);
  return {rect.patch, offset.x == 0 ? rect.x0 : rect.x1, offset.y == 0 ? rect.y0 : rect.y1};
}

/// Calls `visit(CellRect)` row by row for the blocks of `side` x `side` cells, clipped to `rect`.
template <typename Visit>
void forEachBlock(const CellRect& rect, int side, const Visit& visit) {
  for (int y = rect.y0; y < rect.y1; y += side) {
    for (int x = rect.x0; x < rect.x1; x += side)
      visit(CellRect{rect.patch, x, y, std::min(x + side, rect.x1), std::min(y + side, rect.y1)});
  }
}

struct GlbMesh {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::vector<Rgba> colours;  ///< Optional.
  std::vector<uint32_t> indices;

  /// Adds a point of the ground, with its normal and any tint, and returns its index.
  uint32_t addPoint(const World& world, CellRef point, glm::vec2 uv);

  /// Adds quads of `stride` cells a side, textured from `firstUv` to `lastUv`. Linked patch edges
  /// keep every point, so that patches meet without cracks at any stride.
  void add(const World& world, const CellRect& rect, int stride, glm::vec2 firstUv,
           glm::vec2 lastUv);
};

}  // namespace quadrel

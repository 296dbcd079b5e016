#include "quadrel/world/geometry/geometry.hpp"

#include "quadrel/tiling/quad_mesh.hpp"

namespace quadrel {
namespace {

glm::vec3 cubic(glm::vec3 a, glm::vec3 b, glm::vec3 c, glm::vec3 d, float t) {
  const float s = 1 - t;
  return (s * s * s) * a + (3 * s * s * t) * b + (3 * s * t * t) * c + (t * t * t) * d;
}

glm::vec3 cubeDirection(int face, glm::vec2 uv) {
  static const std::vector<Quad> kFaces = cubeQuads(2);
  const auto corner = [&](int index) {
    const int vertex = kFaces[face].vertices[index];
    return glm::vec3(vertex & 1, vertex >> 1 & 1, vertex >> 2) * 2.F - 1.F;
  };
  const glm::vec3 onCube =
      corner(0) + (corner(3) - corner(0)) * uv.x + (corner(1) - corner(0)) * uv.y;
  // Close to tan(x pi / 4), which keeps cells at the middle of a face as small as those at its
  // edge.
  return glm::normalize(onCube * (0.775F + 0.225F * onCube * onCube));
}

}  // namespace

glm::vec3 BezierPatch::at(float u, float v) const {
  const auto row = [&](int first) {
    return cubic(points[first], points[first + 1], points[first + 2], points[first + 3], u) -
           points[0];
  };
  return points[0] + cubic(row(0), row(4), row(8), row(12), v);
}

std::pair<float, float> Geometry::findHeightRange() const {
  std::pair range(heights.get({}), heights.get({}));
  heights.forEachRun(0, heights.size(), [&](CellRef /*first*/, std::span<const float> run) {
    auto [min, max] = range;
    for (const float height : run) {
      min = std::min(min, height);
      max = std::max(max, height);
    }
    range = {min, max};
  });
  return range;
}

glm::vec3 Geometry::curvedPositionAt(const Surface& surface, CellRef point, float height) const {
  const PatchSize size = surface.patch(point.patch);
  const glm::vec2 uv = glm::vec2(point.x, point.y) / glm::vec2(size.width, size.height);
  return shape == Shape::Bezier ? patches[point.patch].at(uv.x, uv.y)
                                : cubeDirection(point.patch, uv) * (radius + height);
}

std::array<glm::vec3, 4> Geometry::getCornerPositions(const Surface& surface, CellRef cell) const {
  const std::array<float, 4> square =
      heights.empty() ? std::array<float, 4>() : heights.getSquare(cell);
  const auto getCorner = [&](int x, int y) {
    return positionAt(surface, {cell.patch, cell.x + x, cell.y + y}, square[2 * y + x]);
  };
  return {getCorner(0, 0), getCorner(1, 0), getCorner(0, 1), getCorner(1, 1)};
}

glm::vec3 Geometry::positionAt(const Surface& surface, int patch, glm::vec2 at) const {
  const PatchSize size = surface.patch(patch);
  const glm::ivec2 cell =
      glm::clamp(glm::ivec2(at), glm::ivec2(0), glm::ivec2(size.width, size.height) - 1);
  const glm::vec2 part = at - glm::vec2(cell);
  const auto [topLeft, topRight, bottomLeft, bottomRight] =
      getCornerPositions(surface, {patch, cell.x, cell.y});
  return glm::mix(glm::mix(topLeft, topRight, part.x), glm::mix(bottomLeft, bottomRight, part.x),
                  part.y);
}

glm::vec3 Geometry::positionNear(const Surface& surface, CellRef point) const {
  const PatchSize size = surface.patch(point.patch);
  const CellRef border{point.patch, std::clamp(point.x, 0, size.width),
                       std::clamp(point.y, 0, size.height)};
  if (border == point) return positionAt(surface, point);

  const Edge edge(point.x < 0 ? 0 : point.x > size.width ? 2 : point.y < 0 ? 3 : 1);
  const int depth =
      edge.index() % 2 == 0 ? std::abs(point.x - border.x) : std::abs(point.y - border.y);
  const auto inward = [&](CellRef from, Edge side) {
    const int steps = std::min(depth, surface.patch(from.patch).along(side + kQuarterTurn));
    const Offset out = stepAcross(side);
    const glm::vec3 reached =
        positionAt(surface, {from.patch, from.x - out.x * steps, from.y - out.y * steps});
    return (reached - positionAt(surface, from)) *
           (static_cast<float>(depth) / static_cast<float>(steps));
  };
  const CellRef cell{point.patch, std::min(border.x, size.width - 1),
                     std::min(border.y, size.height - 1)};
  const std::optional<Neighbour> next = surface.across(cell, edge);
  if (!next) return positionAt(surface, border) - inward(border, edge);
  const bool atStart = vertexAt(border.x - cell.x, border.y - cell.y) == startOf(edge);
  const Offset twin = offsetOf(atStart ? endOf(next->edge) : startOf(next->edge));
  return positionAt(surface, border) +
         inward({next->cell.patch, next->cell.x + twin.x, next->cell.y + twin.y}, next->edge);
}

glm::vec3 Geometry::normalOf(const Surface& surface, CellRef cell) const {
  const auto [topLeft, topRight, bottomLeft, bottomRight] = getCornerPositions(surface, cell);
  const glm::vec3 normal = glm::cross(bottomRight - topLeft, topRight - bottomLeft);
  const float length = glm::length(normal);
  return length > 0 ? normal / length : upAt(topLeft);
}

Bounds roughBounds(const Surface& surface, const Geometry& geometry) {
  Bounds bounds;
  for (int patch = 0; patch < surface.patchCount(); ++patch) {
    const auto [width, height] = surface.patch(patch);
    const int steps = std::clamp(std::max(width, height) / 4, 2, 128);
    for (int y = 0; y <= steps; ++y) {
      for (int x = 0; x <= steps; ++x)
        bounds.add(geometry.positionAt(surface, {patch, x * width / steps, y * height / steps}));
    }
  }
  return bounds;
}

}  // namespace quadrel

#include "quadrel/world/geometry/upright.hpp"

#include "quadrel/world/geometry/polygon_mesh.hpp"

namespace quadrel {

Axes Axes::ofCell(const Surface& surface, const Geometry& geometry, CellRef cell) {
  const auto [topLeft, topRight, bottomLeft, bottomRight] =
      geometry.getCornerPositions(surface, cell);
  const glm::vec3 falling = bottomRight - topLeft;
  const glm::vec3 rising = topRight - bottomLeft;
  return {falling + rising, falling - rising};
}

glm::vec3 Axes::normal() const {
  return directionOf(glm::cross(directionOf(down), directionOf(right)));
}

bool Axes::isWall() const { return std::abs(normal().z) < 0.866F; }

glm::vec3 Axes::topOf(Rotation rotation) const {
  const Offset step = stepAcross(Edge(3) + rotation);
  return directionOf(right * static_cast<float>(step.x) + down * static_cast<float>(step.y));
}

Rotation Axes::towards(glm::vec3 direction) const {
  return std::ranges::max(Rotation::all(), {},
                          [&](Rotation rotation) { return glm::dot(topOf(rotation), direction); });
}

Rotation Axes::upright() const {
  return towards(isWall() ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0));
}

void standUpright(const Surface& surface, const Geometry& geometry, std::span<Target> targets) {
  for (Target& target : targets)
    target.turn = Axes::ofCell(surface, geometry, target.cell).upright();
}

}  // namespace quadrel

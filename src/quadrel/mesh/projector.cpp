#include <limits>

#include "quadrel/mesh/remeshing.hpp"

namespace quadrel {
namespace {

float squareOf(glm::vec3 vector) { return glm::dot(vector, vector); }

/// From a point to the nearest place on a triangle, whose corners are given from that point.
glm::vec3 stepTo(const std::array<glm::vec3, 3>& corners, glm::vec3 normal) {
  glm::vec3 best = corners[0];
  bool inside = true;
  for (int i = 0; i < 3; ++i) {
    const glm::vec3 side = corners[(i + 1) % 3] - corners[i];
    if (glm::dot(glm::cross(corners[i], side), normal) >= 0) continue;
    inside = false;
    const glm::vec3 onSide =
        corners[i] + side * std::clamp(-glm::dot(corners[i], side) / squareOf(side), 0.F, 1.F);
    if (squareOf(onSide) < squareOf(best)) best = onSide;
  }
  return inside ? normal * glm::dot(corners[0], normal) : best;
}

}  // namespace

Projector::Projector(std::span<const BezierPatch> shapes, float edgeLength) {
  constexpr int kMostSteps = 12;
  for (const BezierPatch& shape : shapes) {
    const auto stepsTo = [&](int corner) {
      const float side = glm::distance(shape.points[0], shape.points[corner]);
      return static_cast<int>(std::min<float>(side / edgeLength + 1, kMostSteps));
    };
    const glm::ivec2 steps(stepsTo(3), stepsTo(12));
    forEachCell({0, 0, 0, steps.x, steps.y}, [&](CellRef cell) {
      const auto at = [&](int x, int y) {
        const glm::vec2 uv = glm::vec2(cell.x + x, cell.y + y) / glm::vec2(steps);
        return shape.at(uv.x, uv.y);
      };
      const std::array corners{at(0, 0), at(0, 1), at(1, 1), at(1, 0)};
      triangles_.push_back({corners[0], corners[1], corners[2]});
      triangles_.push_back({corners[0], corners[2], corners[3]});
    });
  }
  std::vector<Bounds> boxes(triangles_.size());
  for (size_t i = 0; i < boxes.size(); ++i) {
    for (const glm::vec3 corner : triangles_[i]) boxes[i].add(corner);
  }
  tree_ = BoxTree(boxes);
}

glm::vec3 Projector::findClosestPoint(glm::vec3 position, glm::vec3 normal) const {
  glm::vec3 best(0);
  float least = std::numeric_limits<float>::max();
  const auto squareTo = [&](const Bounds& box) {
    return squareOf(position - glm::clamp(position, box.low, box.high));
  };
  tree_.search(squareTo, least, [&](int index) {
    const auto& [a, b, c] = triangles_[index];
    const glm::vec3 facing = glm::cross(b - a, c - a);
    if (glm::dot(facing, normal) <= 0) return least;
    const glm::vec3 step = stepTo({a - position, b - position, c - position}, directionOf(facing));
    if (squareOf(step) >= least) return least;
    best = step;
    return least = squareOf(step);
  });
  return position + best;
}

}  // namespace quadrel

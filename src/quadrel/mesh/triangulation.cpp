#include <algorithm>

#include "quadrel/mesh/repair.hpp"

namespace quadrel {
namespace {

glm::vec3 facingOf(std::span<const glm::vec3> positions, std::span<const int> polygon) {
  const glm::vec3 origin = positions[polygon[0]];
  glm::vec3 sum(0);
  for (size_t i = 2; i < polygon.size(); ++i)
    sum += glm::cross(positions[polygon[i - 1]] - origin, positions[polygon[i]] - origin);
  return directionOf(sum);
}

}  // namespace

bool isConvex(std::span<const glm::vec3> positions, std::span<const int> polygon) {
  constexpr float kStraight = -0.03F;  // The sine of a turn too slight to fold a patch.
  const glm::vec3 normal = facingOf(positions, polygon);
  const auto side = [&](size_t i) {
    return directionOf(positions[polygon[(i + 1) % polygon.size()]] -
                       positions[polygon[i % polygon.size()]]);
  };
  for (size_t i = 0; i < polygon.size(); ++i) {
    if (glm::dot(glm::cross(side(i), side(i + 1)), normal) < kStraight ||
        std::ranges::count(polygon, polygon[i]) > 1)
      return false;
  }
  return normal != glm::vec3(0);
}

std::vector<std::array<int, 3>> triangulate(std::span<const glm::vec3> positions,
                                            std::span<const int> polygon) {
  const glm::dvec3 normal = facingOf(positions, polygon);
  const auto turn = [&](int a, int b, int c) {
    return glm::dot(normal, glm::cross(glm::dvec3(positions[b]) - glm::dvec3(positions[a]),
                                       glm::dvec3(positions[c]) - glm::dvec3(positions[a])));
  };
  std::vector<int> left(polygon.begin(), polygon.end());
  const auto earAt = [&](size_t i) {
    return std::array{left[(i + left.size() - 1) % left.size()], left[i],
                      left[(i + 1) % left.size()]};
  };
  // True ears come before corners that are straight or hold another, then short before long.
  const auto costAt = [&](size_t i) {
    const std::array<int, 3> ear = earAt(i);
    const float length = glm::distance(positions[ear[0]], positions[ear[2]]);
    const double slack = 1e-5 * length * length;
    const auto isInside = [&](int other) {
      return std::ranges::count(ear, other) == 0 && turn(ear[0], ear[1], other) >= 0 &&
             turn(ear[1], ear[2], other) >= 0 && turn(ear[2], ear[0], other) >= -slack;
    };
    const double area = turn(ear[0], ear[1], ear[2]);
    return std::pair(area < -slack                                          ? 2
                     : area <= slack || std::ranges::any_of(left, isInside) ? 1
                                                                            : 0,
                     length);
  };
  std::vector<std::pair<int, float>> costs(left.size());
  for (size_t i = 0; i < left.size(); ++i) costs[i] = costAt(i);
  std::vector<std::array<int, 3>> triangles;
  while (left.size() > 3) {
    const ptrdiff_t best = std::ranges::min_element(costs) - costs.begin();
    triangles.push_back(earAt(best));
    left.erase(left.begin() + best);
    costs.erase(costs.begin() + best);
    for (const size_t i : {best + left.size() - 1, best + left.size()})
      costs[i % left.size()] = costAt(i % left.size());
  }
  triangles.push_back(earAt(1));
  return triangles;
}

}  // namespace quadrel

#include "quadrel/formats/nel/nel_surface.hpp"

namespace quadrel::nel {
namespace {

/// The control points along each edge, from its start.
constexpr std::array<std::array<int, 4>, 4> kBorders{
    {{0, 4, 8, 12}, {12, 13, 14, 15}, {15, 11, 7, 3}, {3, 2, 1, 0}}};

/// The polar form of a border. Its values at (a, a, a), (a, a, b), (a, b, b) and (b, b, b) are the
/// control points of the part from a to b.
glm::vec3 blossom(const BezierPatch& patch, Edge edge, glm::vec3 at) {
  std::array<glm::dvec3, 4> points{};
  for (int i = 0; i < 4; ++i) points[i] = patch.points[kBorders[edge.index()][i]];
  for (int round = 0; round < 3; ++round) {
    for (int i = 0; i < 3 - round; ++i)
      points[i] = glm::mix(points[i], points[i + 1], double{at[round]});
  }
  return points[0];
}

}  // namespace

void weld(const Surface& surface, std::span<BezierPatch> patches, float reach) {
  const std::vector<BezierPatch> stored(patches.begin(), patches.end());
  const auto move = [&](int patch, int point, glm::vec3 to) {
    if (glm::distance(stored[patch].points[point], to) <= reach) patches[patch].points[point] = to;
  };
  // Moves every patch's corner at the place where one of them has `vertex`.
  const auto moveCorners = [&](int patch, Vertex vertex, glm::vec3 to) {
    for (const Fan::Blade& blade :
         surface.fanAt(surface.cellAlong(patch, edgeFrom(vertex), 0), vertex)) {
      const Edge edge = edgeFrom(blade.vertex);
      if (blade.cell == surface.cellAlong(blade.cell.patch, edge, 0))
        move(blade.cell.patch, kBorders[edge.index()][0], to);
    }
  };
  for (int patch = 0; patch < surface.patchCount(); ++patch) {
    for (const Vertex vertex : Vertex::all())
      moveCorners(patch, vertex, patches[patch].points[kBorders[vertex.index()][0]]);
  }
  // A link's second end is a whole border, and follows its part of the first. That may move a
  // corner of a patch that leads another link, so the corners get a second round.
  for (int round = 0; round < 2; ++round) {
    for (const Link& link : surface.links()) {
      const auto& [leader, follower] = link.ends;
      const auto length = static_cast<float>(surface.patch(leader.patch).along(leader.edge));
      const float a = static_cast<float>(leader.start + link.length) / length;
      const float b = static_cast<float>(leader.start) / length;
      const auto part = [&](glm::vec3 at) {
        return blossom(patches[leader.patch], leader.edge, at);
      };
      moveCorners(follower.patch, startOf(follower.edge), part({a, a, a}));
      move(follower.patch, kBorders[follower.edge.index()][1], part({a, a, b}));
      move(follower.patch, kBorders[follower.edge.index()][2], part({a, b, b}));
      moveCorners(follower.patch, endOf(follower.edge), part({b, b, b}));
    }
  }
}

}  // namespace quadrel::nel

#include "quadrel/mesh/quadrangulation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "quadrel/base/limits.hpp"

namespace quadrel {
namespace {

/// The half-edges round the quad that the two triangles on an edge make.
std::vector<int> outlineAround(const PolygonMesh& mesh, int half) {
  const int twin = mesh.twin(half);
  return {mesh.next(half), mesh.previous(half), mesh.next(twin), mesh.previous(twin)};
}

/// For each half-edge, how far the quad round it is from a flat rectangle, in degrees.
std::vector<float> skewsOf(const PolygonMesh& mesh) {
  std::vector<float> skews(mesh.halves.size(), 180);
  for (int half = 0; half < mesh.halfCount(); ++half) {
    const int twin = mesh.twin(half);
    if (twin < half || mesh.halves[half].sharp || mesh.faceOf(half).size != 3 ||
        mesh.faceOf(twin).size != 3 ||
        mesh.faceOf(half).label.material != mesh.faceOf(twin).label.material)
      continue;
    const auto angleAt = [&](int at) {
      return degreesBetween(mesh.along(at), -mesh.along(mesh.previous(at)));
    };
    float skew = 0;
    for (const auto& [own, other] : {std::pair(half, twin), std::pair(twin, half)}) {
      skew = std::max({skew, std::abs(angleAt(mesh.previous(own)) - 90),
                       std::abs(angleAt(own) + angleAt(mesh.next(other)) - 90)});
    }
    skews[half] = skews[twin] = std::max(skew, mesh.bendAt(half));
  }
  return skews;
}

/// For each face, the half-edge across which it is joined to another, or `kOpen`.
class Pairing {
 public:
  Pairing(const PolygonMesh& mesh, std::span<const float> skews)
      : mesh_(mesh), skews_(skews), joins_(mesh.faces.size(), PolygonMesh::kOpen) {}

  int operator[](int face) const { return joins_[face]; }

  /// Exporters write the halves of a quad one after the other. This finds the best such pairs.
  void pairInOrder() {
    constexpr float kConvex = 89;
    std::vector<double> gains(joins_.size() + 1);
    std::vector<int> toPrevious(joins_.size(), PolygonMesh::kOpen);
    for (int face = 1; face < mesh_.faceCount(); ++face) {
      gains[face + 1] = gains[face];
      for (const int half : mesh_.halvesOf(face)) {
        const double gain = gains[face - 1] + 4 * kConvex - skews_[half];
        if (skews_[half] >= kConvex || beyond(half) != face - 1 || gain <= gains[face + 1])
          continue;
        gains[face + 1] = gain;
        toPrevious[face] = half;
      }
    }
    for (int face = mesh_.faceCount() - 1; face > 0; --face) {
      if (toPrevious[face] != PolygonMesh::kOpen) join(toPrevious[face--]);
    }
  }

  /// Takes the squarest quads first.
  void pairByShape() {
    std::vector<std::pair<float, int>> candidates;
    for (int half = 0; half < mesh_.halfCount(); ++half) {
      if (skews_[half] < kMostSkew && half < mesh_.twin(half))
        candidates.emplace_back(skews_[half], half);
    }
    std::ranges::sort(candidates);
    for (const auto& [skew, half] : candidates) {
      if (isFree(mesh_.halves[half].face) && isFree(beyond(half))) join(half);
    }
  }

  /// Pairs the triangles that are left with each other, by shifting the few quads between them.
  void pairLeftovers() {
    std::vector<int> path;
    for (const size_t quads : {1, 2, 4}) {
      for (int face = 0; face < mesh_.faceCount(); ++face) {
        if (isFree(face)) shiftFrom(face, quads, path);
      }
    }
  }

  /// Approximates the number of extraordinary points after pairing.
  ptrdiff_t countExtraordinaryPoints() const {
    const std::vector<int> valences = countValences(mesh_, joins_);
    ptrdiff_t count = std::ssize(valences) - std::ranges::count(valences, 4);
    for (int face = 0; face < mesh_.faceCount(); ++face)
      count += isFree(face) && mesh_.faces[face].size != 4 ? 1 : 0;
    return count;
  }

 private:
  static constexpr float kMostSkew = 50;

  /// Looks for an augmenting path through so many quads. `path` holds the faces on it so far.
  bool shiftFrom(int face, size_t quads, std::vector<int>& path) {
    const size_t length = path.size();
    for (const int half : mesh_.halvesOf(face)) {
      if (skews_[half] >= kMostSkew || half == joins_[face]) continue;
      const int other = beyond(half);
      if (std::ranges::count(path, other) > 0) continue;
      path.insert(path.end(), {face, other});
      const bool found =
          isFree(other) || (quads > 0 && shiftFrom(beyond(joins_[other]), quads - 1, path));
      path.resize(length);
      if (!found) continue;
      join(half);
      return true;
    }
    return false;
  }

  int beyond(int half) const { return mesh_.halves[mesh_.twin(half)].face; }
  bool isFree(int face) const { return joins_[face] == PolygonMesh::kOpen; }
  void join(int half) {
    joins_[mesh_.halves[half].face] = half;
    joins_[beyond(half)] = mesh_.twin(half);
  }

  const PolygonMesh& mesh_;
  std::span<const float> skews_;
  std::vector<int> joins_;
};

/// Moves some neighbouring faces of a fan to a new vertex among them, and fills the gap with two
/// triangles. Returns the half-edges that now leave the vertices on either side.
std::array<int, 2> branchOff(PolygonMesh& mesh, std::span<const int> sector) {
  const int first = sector.front();
  const int last = mesh.previous(sector.back());
  const int hub = mesh.from(first);
  const auto added = static_cast<int>(mesh.positions.size());
  glm::vec3 offset(0);
  for (const int half : sector.subspan(1)) offset += mesh.along(half);
  mesh.positions.push_back(mesh.positions[hub] + offset / (2.F * (std::ssize(sector) - 1.F)));
  const int before = mesh.addFace(std::array{hub, mesh.to(first), added}, mesh.faceOf(first).label);
  const int after = mesh.addFace(std::array{hub, added, mesh.from(last)}, mesh.faceOf(last).label);
  for (const int half : sector) mesh.halves[half].from = added;
  for (const auto& [old, outer, inner] :
       {std::array{first, before, before + 1}, std::array{last, after + 2, after + 1}}) {
    mesh.halves[outer].sharp = std::exchange(mesh.halves[old].sharp, false);
    mesh.join(outer, mesh.twin(old));
    mesh.join(inner, old);
  }
  mesh.join(before + 2, after);
  return {before + 1, after + 2};
}

}  // namespace

void markSharpEdges(PolygonMesh& mesh, float angle) {
  constexpr float kFlat = 0.1F;  // What rounding may bend a plane by.
  for (int half = 0; half < mesh.halfCount(); ++half) {
    if (mesh.twin(half) < half) continue;
    mesh.halves[half].sharp = mesh.halves[mesh.twin(half)].sharp =
        mesh.bendAt(half) > std::max(angle, kFlat);
  }
}

PolygonMesh withTrianglesPaired(const PolygonMesh& mesh) {
  const std::vector<float> skews = skewsOf(mesh);
  Pairing byShape(mesh, skews);
  byShape.pairByShape();
  byShape.pairLeftovers();
  Pairing inOrder(mesh, skews);
  inOrder.pairInOrder();
  inOrder.pairByShape();
  const Pairing& pairs =
      4 * inOrder.countExtraordinaryPoints() < 3 * byShape.countExtraordinaryPoints() ? inOrder
                                                                                      : byShape;

  std::vector<std::vector<int>> outlines;
  for (int face = 0; face < mesh.faceCount(); ++face) {
    if (const auto own = mesh.halvesOf(face); pairs[face] == PolygonMesh::kOpen) {
      outlines.emplace_back(own.begin(), own.end());
    } else if (pairs[face] < mesh.twin(pairs[face])) {
      outlines.push_back(outlineAround(mesh, pairs[face]));
    }
  }
  return mesh.withOutlines(outlines);
}

std::vector<PolygonMesh::Label> thinOutFans(PolygonMesh& mesh) {
  constexpr size_t kMostInSector = 8;
  std::vector<int> waiting(mesh.positions.size());
  for (int half = 0; half < mesh.halfCount(); ++half) waiting[mesh.from(half)] = half;
  std::vector<PolygonMesh::Label> places;
  const size_t original = waiting.size();
  for (size_t next = 0; next < waiting.size(); ++next) {
    const std::vector<int> fan = mesh.fanOf(waiting[next]);
    if (fan.size() <= limits::kCellsAtPoint) continue;
    if (next < original) places.push_back(mesh.faceOf(fan[0]).label);
    const size_t sectors = std::max<size_t>(4, (fan.size() + kMostInSector - 1) / kMostInSector);
    for (size_t i = 0; i < sectors; ++i) {
      const size_t first = i * fan.size() / sectors;
      const size_t end = (i + 1) * fan.size() / sectors;
      for (const int half : branchOff(mesh, std::span(fan).subspan(first, end - first)))
        waiting.push_back(half);
    }
    waiting.push_back(mesh.faces.back().first);
  }
  return places;
}

std::vector<int> countValences(const PolygonMesh& mesh, std::span<const int> excluded) {
  std::vector<int> valences(mesh.positions.size());
  for (const PolygonMesh::Half& half : mesh.halves) ++valences[half.from];
  for (const int half : excluded)
    if (half != PolygonMesh::kOpen) --valences[mesh.from(half)];
  for (const PolygonMesh::Half& half : mesh.halves)
    if (half.twin == PolygonMesh::kOpen) valences[half.from] = 4;
  return valences;
}

}  // namespace quadrel

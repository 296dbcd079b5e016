#include "quadrel/mesh/patch_layout.hpp"

#include <cmath>

#include "quadrel/mesh/disjoint_sets.hpp"
#include "quadrel/mesh/quadrangulation.hpp"
#include "quadrel/world/geometry/upright.hpp"

namespace quadrel {
namespace {

/// Half way between the chord and the control polygon.
float lengthOf(const Cubic& curve) {
  return (glm::distance(curve[0], curve[1]) + glm::distance(curve[1], curve[2]) +
          glm::distance(curve[2], curve[3]) + glm::distance(curve[0], curve[3])) /
         2;
}

Axes axesOf(const BezierPatch& patch) {
  return {patch.at(1, 0.5F) - patch.at(0, 0.5F), patch.at(0.5F, 1) - patch.at(0.5F, 0)};
}

/// The same shape, with what was edge 0 now edge `turn`.
BezierPatch turnedPatch(const BezierPatch& patch, Rotation turn) {
  BezierPatch result;
  for (int i = 0; i < 16; ++i) {
    const Offset source = sourceTexel({i % 4, i / 4}, turn, 4);
    result.points[i] = patch.points[source.y * 4 + source.x];
  }
  return result;
}

}  // namespace

PatchLayout::PatchLayout(const PolygonMesh& mesh, float sharpAngle)
    : mesh_(mesh), net_(mesh, sharpAngle) {
  findLoops();
  measure();
  counts_ = least_;
  fewestCells_ = cellCount();
}

std::array<int, 2> PatchLayout::loopsAlong(int half) const {
  return {loopAtStart(half), halved_[loopAtStart(half)] ? loopAtEnd(half) : 0};
}

// A loop goes straight through a quad. In any other face it takes half an edge, and turns past the
// middle to the edge after next.
void PatchLayout::findLoops() {
  const int count = mesh_.halfCount();
  DisjointSets sets(2 * count);
  for (int half = 0; half < count; ++half) {
    if (mesh_.twin(half) != PolygonMesh::kOpen) sets.unite(2 * half, 2 * mesh_.twin(half) + 1);
    sets.unite(2 * half + 1, 2 * mesh_.next(mesh_.next(half)));
  }
  std::vector<bool> halved(2 * count);
  for (int end = 0; end < 2 * count; ++end) {
    if (mesh_.faceOf(end / 2).size != 4) halved[sets.find(end)] = true;
  }
  for (int half = 0; half < count; ++half) {
    if (!halved[sets.find(2 * half)]) sets.unite(2 * half, 2 * half + 1);
  }
  halved_ = {false};
  loops_.resize(2 * count);
  for (int end = 0; end < 2 * count; ++end) {
    if (sets.find(end) == end) halved_.push_back(halved[end]);
    loops_[end] =
        sets.find(end) == end ? static_cast<int>(halved_.size()) - 1 : loops_[sets.find(end)];
  }

  // Extraordinary points need two cells between them, which a halved edge has anyway.
  const std::vector<int> valences = countValences(mesh_);
  least_.assign(halved_.size(), 1);
  least_[0] = 0;
  for (int half = 0; half < count; ++half) {
    if (valences[mesh_.from(half)] != 4 && valences[mesh_.to(half)] != 4 &&
        !halved_[loopAtStart(half)])
      least_[loopAtStart(half)] = 2;
  }
}

void PatchLayout::measure() {
  const auto add = [&](const BezierPatch& patch, int face, std::array<int, 2> across,
                       std::array<int, 2> down) {
    glm::vec2 lengths(0);
    const std::array<glm::vec3, 16>& p = patch.points;
    for (int i = 0; i < 4; ++i) {
      lengths += glm::vec2(lengthOf({p[4 * i], p[4 * i + 1], p[4 * i + 2], p[4 * i + 3]}),
                           lengthOf({p[i], p[i + 4], p[i + 8], p[i + 12]})) /
                 4.F;
    }
    const Axes axes = axesOf(patch);
    const float sine = glm::length(glm::cross(directionOf(axes.right), directionOf(axes.down)));
    spans_.push_back({{across, down}, glm::max(lengths, 1e-20F), sine, face});
    area_ += static_cast<double>(lengths.x) * lengths.y * sine;
  };
  for (int face = 0; face < mesh_.faceCount(); ++face) {
    const auto [first, size, label] = mesh_.faces[face];
    if (size == 4) {
      add(net_.patchFrom(first), face, loopsAlong(first + 1), loopsAlong(first));
      continue;
    }
    const std::vector<BezierPatch> pieces = net_.piecesOf(face, std::vector<float>(size, 0.5F));
    for (const int half : mesh_.halvesOf(face))
      add(pieces[half - first], face, {loopAtEnd(mesh_.previous(half)), 0}, {loopAtStart(half), 0});
  }
}

double PatchLayout::cellCount() const {
  double count = 0;
  for (const Span& span : spans_)
    count += static_cast<double>(cellsIn(span.loops[0])) * cellsIn(span.loops[1]);
  return count;
}

int PatchLayout::longestSide() const {
  int longest = 0;
  for (const Span& span : spans_)
    longest = std::max({longest, cellsIn(span.loops[0]), cellsIn(span.loops[1])});
  return longest;
}

// Least squares on logarithms, weighted by area. After the first round, a cell's side also wants to
// equal its other side.
void PatchLayout::chooseCounts(float cellSize, int least) {
  constexpr int kRounds = 3;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<glm::dvec2> sums(counts_.size());
    for (const Span& span : spans_) {
      for (const int axis : {0, 1}) {
        const double other = span.lengths[1 - axis] / cellsIn(span.loops[1 - axis]);
        const double side = round == 0 ? cellSize : std::sqrt(cellSize * other);
        const std::array<int, 2>& loops = span.loops[axis];
        const double wanted = std::log(span.lengths[axis] / side / (loops[1] == 0 ? 1 : 2));
        for (const int loop : loops)
          sums[loop] += glm::dvec2(wanted, 1) * (1. * span.lengths.x * span.lengths.y);
      }
    }
    for (size_t loop = 1; loop < counts_.size(); ++loop) {
      const double wanted = std::min(std::exp(sums[loop].x / sums[loop].y), 1e8);
      const auto below = static_cast<int>(wanted);
      counts_[loop] =
          std::max({below + (wanted * wanted > below * (below + 1.) ? 1 : 0), least_[loop], least});
    }
  }
}

std::vector<glm::vec2> PatchLayout::strains(float cellSize) const {
  constexpr float kLongest = 2.2F;  // Times its width.
  constexpr float kLargest = 3;     // Times the area wanted.
  std::vector<glm::vec2> result(mesh_.faces.size());
  for (const Span& span : spans_) {
    const glm::vec2 cell =
        span.lengths / glm::vec2(cellsIn(span.loops[0]), cellsIn(span.loops[1])) / cellSize;
    const float area = cell.x * cell.y * span.sine;
    const bool strained = glm::dot(cell, cell) > (kLongest + 1 / kLongest) * area ||
                          area > kLargest || area < 1 / kLargest;
    result[span.face] += glm::vec2(1, strained) * (span.lengths.x * span.lengths.y * span.sine);
  }
  return result;
}

PatchLayout::Patches PatchLayout::patches() const {
  Patches result;
  // Where each end of each half-edge lies on a patch.
  std::vector<Link::End> ends(loops_.size());
  const auto add = [&](const BezierPatch& shape, int face) {
    const Span& span = spans_[result.sizes.size()];
    const Rotation turn = Rotation() - axesOf(shape).upright();
    const int odd = turn.index() % 2;
    result.sizes.push_back({cellsIn(span.loops[odd]), cellsIn(span.loops[1 - odd])});
    result.shapes.push_back(turnedPatch(shape, turn));
    result.faces.push_back(face);
    return Link::End{static_cast<int>(result.sizes.size()) - 1, Edge(0) + turn};
  };
  for (int face = 0; face < mesh_.faceCount(); ++face) {
    const auto [first, size, label] = mesh_.faces[face];
    if (size == 4) {
      const Link::End side = add(net_.patchFrom(first), face);
      for (const int half : mesh_.halvesOf(face)) {
        ends[2 * half] = ends[2 * half + 1] = {side.patch, side.edge + Rotation(half - first)};
        ends[2 * half + 1].start = counts_[loopAtStart(half)];
      }
      continue;
    }
    std::vector<float> cuts;
    for (const int half : mesh_.halvesOf(face))
      cuts.push_back(static_cast<float>(counts_[loopAtStart(half)]) / cellsIn(loopsAlong(half)));
    const std::vector<BezierPatch> pieces = net_.piecesOf(face, cuts);
    for (const int half : mesh_.halvesOf(face)) {
      const Link::End side = ends[2 * half] = add(pieces[half - first], face);
      ends[2 * mesh_.previous(half) + 1] = {side.patch, side.edge - kQuarterTurn};
    }
    for (const int half : mesh_.halvesOf(face)) {
      const Link::End& own = ends[2 * half];
      const Link::End& next = ends[2 * mesh_.next(half)];
      result.links.push_back(
          {{{{own.patch, own.edge + kQuarterTurn}, {next.patch, next.edge + kHalfTurn}}},
           counts_[loopAtEnd(mesh_.previous(half))]});
    }
  }
  for (int half = 0; half < mesh_.halfCount(); ++half) {
    const int twin = mesh_.twin(half);
    if (twin < half) continue;
    if (mesh_.faceOf(half).size == 4 && mesh_.faceOf(twin).size == 4) {
      result.links.push_back({{ends[2 * half], ends[2 * twin]}, cellsIn(loopsAlong(half))});
    } else {
      result.links.push_back({{ends[2 * half], ends[2 * twin + 1]}, counts_[loopAtStart(half)]});
      result.links.push_back({{ends[2 * half + 1], ends[2 * twin]}, counts_[loopAtEnd(half)]});
    }
  }
  return result;
}

}  // namespace quadrel

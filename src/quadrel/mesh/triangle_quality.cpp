#include <cmath>

#include "quadrel/mesh/disjoint_sets.hpp"
#include "quadrel/mesh/quadrangulation.hpp"
#include "quadrel/mesh/remeshing.hpp"

namespace quadrel {
namespace {

/// The faces between sharp edges. Each figure is an area.
struct Region {
  double whole = 0;
  double strained = 0;
  double modelled = 0;
  double irregular = 0;

  bool needsRemeshing(double cellArea) const {
    return whole > 16 * cellArea && strained > 0.1 * whole && modelled < 0.5 * whole &&
           irregular > 0.4 * whole;
  }
};

/// For each face, from 0 for a quad in a plain grid to 1.
std::vector<float> irregularitiesOf(const PolygonMesh& mesh) {
  std::vector<int> valences = countValences(mesh);
  for (const PolygonMesh::Half& half : mesh.halves) {
    if (half.sharp) valences[half.from] = 4;
  }
  std::vector<float> result(mesh.faces.size());
  for (int half = 0; half < mesh.halfCount(); ++half) {
    const float angle = degreesBetween(mesh.along(half), mesh.along(mesh.previous(half)));
    float& own = result[mesh.halves[half].face];
    own = mesh.faceOf(half).size != 4 || std::abs(angle - 90) > 50
              ? 1
              : std::min(own + (valences[mesh.from(half)] != 4 ? 0.25F : 0), 1.F);
  }
  return result;
}

/// The first quartile of the lengths of the edges between chosen faces and others, or 0.
double usualBorderOf(const PolygonMesh& mesh, const std::vector<bool>& chosen) {
  std::vector<float> lengths;
  for (int half = 0; half < mesh.halfCount(); ++half) {
    if (chosen[mesh.halves[half].face] && mesh.twin(half) != PolygonMesh::kOpen &&
        !chosen[mesh.halves[mesh.twin(half)].face])
      lengths.push_back(glm::length(mesh.along(half)));
  }
  std::ranges::sort(lengths);
  return lengths.size() < 8 ? 0 : lengths[lengths.size() / 4];
}

}  // namespace

std::optional<PolygonMesh> remeshDistortedRegions(const PolygonMesh& mesh, PatchLayout& layout,
                                                  float cellSize, float sharpAngle) {
  if (sharpAngle == 0) return std::nullopt;
  layout.chooseCounts(cellSize);
  const std::vector<glm::vec2> strains = layout.strains(cellSize);
  const std::vector<float> irregularities = irregularitiesOf(mesh);
  DisjointSets sets(mesh.faces.size());
  for (const PolygonMesh::Half& half : mesh.halves) {
    if (half.twin != PolygonMesh::kOpen && !half.sharp)
      sets.unite(half.face, mesh.halves[half.twin].face);
  }
  std::vector<Region> regions(mesh.faces.size());
  for (int face = 0; face < mesh.faceCount(); ++face) {
    Region& region = regions[sets.find(face)];
    region.whole += strains[face].x;
    region.strained += strains[face].y;
    region.modelled += mesh.faces[face].label.modelledQuad ? strains[face].x : 0;
    region.irregular += strains[face].x * irregularities[face];
  }
  std::vector<bool> chosen(mesh.faces.size());
  double gain = 0;
  for (int face = 0; face < mesh.faceCount(); ++face) {
    chosen[face] = regions[sets.find(face)].needsRemeshing(1. * cellSize * cellSize);
    gain += chosen[face] ? strains[face].y : 0;
  }
  if (gain <= 0.02 * layout.area()) return std::nullopt;

  const PatchLayout::Patches patches = layout.patches();
  std::vector<BezierPatch> shapes;
  for (size_t patch = 0; patch < patches.shapes.size(); ++patch) {
    if (chosen[patches.faces[patch]]) shapes.push_back(patches.shapes[patch]);
  }
  // A side holds an even number of cells: as many as keep about as many faces as there were, or
  // suit the edges of the faces that stay.
  constexpr double kLeastFaces = 1500;
  constexpr double kTwoCells = 2.4;  // Gives triangles of which two cover about four cells.
  const double detail =
      std::max(std::sqrt(layout.area() / std::max<double>(mesh.faceCount(), kLeastFaces)),
               usualBorderOf(mesh, chosen));
  const double pairs = std::max(std::round(detail / (2 * cellSize)), 1.);
  return remeshFaces(mesh, chosen, shapes, static_cast<float>(kTwoCells * pairs * cellSize),
                     sharpAngle);
}

}  // namespace quadrel

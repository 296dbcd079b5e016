#include <fmt/format.h>

#include <cmath>

#include "quadrel/base/limits.hpp"
#include "quadrel/mesh/mesh_stages.hpp"
#include "quadrel/mesh/quadrangulation.hpp"
#include "quadrel/mesh/remeshing.hpp"
#include "quadrel/mesh/repair.hpp"

namespace quadrel {
namespace {

/// To two digits, so that what is printed can be given again.
float roundedSize(double size) {
  const double unit = std::pow(10., std::floor(std::log10(size)) - 1);
  return static_cast<float>(std::round(size / unit) * unit);
}

/// Gives a face about two cells a side, and the whole at least enough to paint on. Land gets the
/// two metres that art is drawn for, if those are not too many.
float usualCellSize(const PatchLayout& layout) {
  constexpr double kFewCells = 10'000;
  constexpr double kManyCells = 1'000'000;
  const double forArt = layout.area() / std::pow(Geometry().cellSize, 2);
  return roundedSize(std::sqrt(layout.area() / std::clamp(std::max(forArt, 4. * layout.faceCount()),
                                                          kFewCells, kManyCells)));
}

std::string formatDefectNotice(const InputMesh& input, std::string_view description, size_t count,
                               int firstOrigin) {
  return fmt::format("{}: {}: {}, {}at {}", input.name, description, count,
                     count > 1 ? "the first " : "", input.describeOrigin(firstOrigin));
}

/// Returns the largest absolute coordinate in any face. Throws if it is over the limit.
float findMaxCoordinate(const InputMesh& input) {
  constexpr float kLimit = 1e8;
  float maxCoordinate = 0;
  for (int half = 0; half < input.mesh.halfCount(); ++half) {
    const glm::vec3 magnitude = glm::abs(input.mesh.start(half));
    maxCoordinate = std::max({maxCoordinate, magnitude.x, magnitude.y, magnitude.z});
    if (maxCoordinate <= kLimit) continue;
    throw input.makeError(
        Cause::TooLarge,
        fmt::format("{}: the face is over {:g} from the origin",
                    input.describeOrigin(input.mesh.faceOf(half).label.origin), kLimit));
  }
  return maxCoordinate;
}

PolygonMesh repairInput(const InputMesh& input, Notices& notices) {
  constexpr std::array kDescriptions{"vertices welded to others in the same place",
                                     "faces removed for having no area",
                                     "faces removed for being there twice",
                                     "edges of three or more faces, now joining only two",
                                     "faces flipped to match their neighbours",
                                     "edges cut open, since the surface has only one side",
                                     "pinched vertices pulled apart"};
  if (input.mesh.faces.empty()) throw input.makeError(Cause::Malformed, "it has no faces");
  DefectOrigins defects;
  PolygonMesh mesh = repairMesh(input.mesh, defects);
  if (mesh.faces.empty()) throw input.makeError(Cause::Malformed, "none of its faces has any area");
  for (const auto& [defect, origins] : defects) {
    notices.push_back(formatDefectNotice(input, kDescriptions[static_cast<size_t>(defect)],
                                         origins.size(), std::ranges::min(origins)));
  }
  return mesh;
}

void validateCellCount(const InputMesh& input, double cellCount, int longestSide, float cellSize) {
  if (cellCount <= kMostMeshCells && longestSide <= limits::kCellsPerSide) return;
  throw input.makeError(
      Cause::TooLarge,
      fmt::format("a cell size of {:g} makes {:.0f} cells; the limit is {}, and {} along a face",
                  cellSize, cellCount, kMostMeshCells, limits::kCellsPerSide));
}

}  // namespace

MeshSurface fitSurface(const InputMesh& input, const MeshOptions& options, Notices& notices,
                       const Progress& progress) {
  const auto addNotice = [&](const std::string& text) {
    notices.push_back(input.name + ": " + text);
  };
  progress.report("Mending", 0.1F);
  const float maxCoordinate = findMaxCoordinate(input);
  PolygonMesh mesh = repairInput(input, notices);

  progress.report("Making quads", 0.2F);
  markSharpEdges(mesh, options.sharpAngle);
  for (PolygonMesh::Face& face : mesh.faces) face.label.modelledQuad = face.size == 4;
  if (const std::vector<PolygonMesh::Label> fans = thinOutFans(mesh); !fans.empty()) {
    const std::string description =
        fmt::format("vertices of over {} faces, now shared among several", limits::kCellsAtPoint);
    notices.push_back(formatDefectNotice(input, description, fans.size(), fans[0].origin));
  }
  std::optional<PatchLayout> layout;
  const auto buildLayout = [&](const PolygonMesh& source) {
    mesh = withTrianglesPaired(source);
    for (PolygonMesh::Half& half : mesh.halves) half.sharp = half.sharp || options.sharpAngle == 0;
    layout.emplace(mesh, options.sharpAngle);
  };
  buildLayout(mesh);
  float cellSize = options.cellSize.value_or(usualCellSize(*layout));
  validateCellCount(input, layout->area() / cellSize / cellSize, 0, cellSize);

  progress.report("Making quads", 0.3F);
  if (auto remeshed = remeshDistortedRegions(mesh, *layout, cellSize, options.sharpAngle)) {
    addNotice("its triangles would stretch the cells, so even ones of the same shape replace them");
    thinOutFans(*remeshed);
    buildLayout(*remeshed);
  }
  if (layout->patchCount() > limits::kPatches) {
    throw input.makeError(Cause::TooLarge, fmt::format("it makes {} patches; the limit is {}",
                                                       layout->patchCount(), limits::kPatches));
  }
  const float maxCellSize = roundedSize(std::sqrt(layout->area() / layout->fewestCells()));
  if (cellSize > 1.3F * maxCellSize) {
    addNotice(fmt::format("its faces are too small for cells of {:g}", cellSize));
    cellSize = maxCellSize;
  }
  // A float has a 24-bit significand, and positions within a cell need 6 of those bits.
  if (cellSize < maxCoordinate * 0x1p-18F) {
    throw input.makeError(
        Cause::TooLarge,
        fmt::format("it lies {:g} from the origin, too far to place cells of {:g}; move it nearer",
                    maxCoordinate, cellSize));
  }

  // `Surface` rejects patches too small for the rotations between them. Retry with more cells.
  MeshSurface result;
  for (int minCellCount = 1;; minCellCount *= 2) {
    progress.report("Fitting patches", 0.4F);
    layout->chooseCounts(cellSize, minCellCount);
    validateCellCount(input, layout->cellCount(), layout->longestSide(), cellSize);
    PatchLayout::Patches patches = layout->patches();
    try {
      result.surface = Surface(std::move(patches.sizes), std::move(patches.links));
    } catch (const Error& error) {
      if (error.cause() == Cause::Unsupported) continue;
      throw input.makeError(error.cause(), error.what());
    }
    result.geometry = {.shape = Geometry::Shape::Bezier,
                       .cellSize = cellSize,
                       .patches = std::move(patches.shapes),
                       .sharpAngle = options.sharpAngle};
    for (const int face : patches.faces)
      result.materials.push_back(mesh.faces[face].label.material);
    addNotice(fmt::format("{} faces make {} patches and {} cells, with a cell size of {:g}",
                          input.mesh.faces.size(), layout->patchCount(), layout->cellCount(),
                          cellSize));
    return result;
  }
}

}  // namespace quadrel

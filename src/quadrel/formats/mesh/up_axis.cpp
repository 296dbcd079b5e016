#include <fmt/core.h>

#include "quadrel/formats/mesh/mesh_source.hpp"
#include "quadrel/world/geometry/box_tree.hpp"

namespace quadrel {
namespace {

/// The inverse of `fromYUp`: a position as its file stores it.
glm::vec3 toFileAxes(glm::vec3 position) { return {position.x, position.z, -position.y}; }

/// Whether most of the area faces along the file's z axis, as z-up terrain does. So does a y-up
/// cliff, so this cannot decide the axis.
bool facesAlongFileZ(const PolygonMesh& mesh) {
  double totalArea = 0;
  double projectedArea = 0;
  for (int face = 0; face < mesh.faceCount(); ++face) {
    const glm::vec3 area = mesh.areaOf(face);
    totalArea += glm::length(area);
    projectedArea += std::abs(toFileAxes(area).z);
  }
  return projectedArea > 0.65 * totalArea;
}

/// Whether a sample of the vertices is under half as far from `patches` when it is read as z-up.
bool fitsBetterAsZUp(const PolygonMesh& mesh, std::span<const BezierPatch> patches) {
  constexpr size_t kSampleCount = 256;
  std::vector<Bounds> boxes(patches.size());
  for (size_t i = 0; i < patches.size(); ++i)
    for (const glm::vec3 point : patches[i].points) boxes[i].add(point);
  const BoxTree tree(boxes);
  const auto getDistance = [&](glm::vec3 position) {
    float distance = INFINITY;
    tree.search(
        [&](const Bounds& box) { return box.distanceTo(position); }, distance,
        [&](int box) { return distance = std::min(distance, boxes[box].distanceTo(position)); });
    return distance;
  };
  double yUpDistance = 0;
  double zUpDistance = 0;
  for (size_t i = 0; i < mesh.positions.size(); i += mesh.positions.size() / kSampleCount + 1) {
    yUpDistance += getDistance(mesh.positions[i]);
    zUpDistance += getDistance(toFileAxes(mesh.positions[i]));
  }
  return 2 * zUpDistance < yUpDistance;
}

}  // namespace

void applyUpAxis(InputMesh& file, std::optional<UpAxis> upAxis, const World* earlier,
                 Notices& notices) {
  const bool hasEarlierMesh = earlier != nullptr && earlier->capabilities.refitting;
  if (!upAxis && hasEarlierMesh && fitsBetterAsZUp(file.mesh, earlier->geometry.patches)) {
    upAxis = UpAxis::Z;
    notices.push_back(fmt::format("{}: read as z-up, which fits the painted surface", file.name));
  } else if (!upAxis && !hasEarlierMesh && facesAlongFileZ(file.mesh)) {
    notices.push_back(fmt::format(
        "{}: read as y-up, so it stands like a wall; if z is up, pass --up-axis z", file.name));
  }
  if (upAxis != UpAxis::Z) return;
  for (glm::vec3& position : file.mesh.positions) position = toFileAxes(position);
}

}  // namespace quadrel

#include "quadrel/mesh/surface_points.hpp"

#include "quadrel/art/image.hpp"
#include "quadrel/base/parallel.hpp"

namespace quadrel {

SurfacePoints::SurfacePoints(const Surface& surface, const Geometry& geometry)
    : positions(surface.pointCount()), axes(surface.pointCount()) {
  constexpr int kGrain = 4096;
  const auto forEachPoint = [&](const auto& work) {
    parallelRanges(static_cast<int>(positions.size()), kGrain, [&](int first, int end) {
      for (int index = first; index < end; ++index) work(index, surface.pointAt(index));
    });
  };
  forEachPoint(
      [&](int index, CellRef point) { positions[index] = geometry.positionAt(surface, point); });
  forEachPoint([&](int index, CellRef point) {
    const PatchSize size = surface.patch(point.patch);
    const auto at = [&](int x, int y) {
      const CellRef other{point.patch, point.x + x, point.y + y};
      return PatchSize{size.width + 1, size.height + 1}.holds(other.x, other.y)
                 ? positions[surface.pointIndexOf(other)]
                 : geometry.positionNear(surface, other);
    };
    axes[index] = {at(1, 0) - at(-1, 0), at(0, 1) - at(0, -1)};
  });
  for (const glm::vec3 position : positions) bounds.add(position);
}

std::vector<float> SurfacePoints::headroom(float cellSize) const {
  constexpr float kMostColumns = 2048;
  const glm::vec3 size = bounds.high - bounds.low;
  const float step = std::max(2 * cellSize, std::max(size.x, size.y) / kMostColumns);
  const glm::ivec2 columns = glm::ivec2(glm::vec2(size) / step) + 1;
  Grid<float> roofs(columns.x, columns.y, bounds.low.z);
  const auto roofOver = [&](glm::vec3 position) -> float& {
    const glm::ivec2 column(glm::vec2(position - bounds.low) / step);
    return roofs.at(column.x, column.y);
  };
  for (size_t i = 0; i < positions.size(); ++i) {
    if (axes[i].normal().z < -0.2F)
      roofOver(positions[i]) = std::max(roofOver(positions[i]), positions[i].z);
  }
  std::vector<float> room(positions.size());
  for (size_t i = 0; i < room.size(); ++i)
    room[i] = std::max(roofOver(positions[i]) - positions[i].z, 0.F);
  return room;
}

}  // namespace quadrel

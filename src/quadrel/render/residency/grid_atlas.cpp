#include "quadrel/render/residency/grid_atlas.hpp"

#include "quadrel/base/parallel.hpp"
#include "quadrel/world/vegetation.hpp"

namespace quadrel {
namespace {

/// A vertex within a cell lies on that cell's triangles, so subdividing changes no surface.
glm::vec3 getVertexPosition(const World& world, const Node& node, glm::ivec2 index, int quadBits) {
  const int divisionBits = std::max(-quadBits, 0);
  const glm::ivec2 point =
      node.origin() + glm::min(index >> divisionBits << std::max(quadBits, 0), node.extent());
  const glm::ivec2 remainder = index & ((1 << divisionBits) - 1);
  if (remainder == glm::ivec2(0))
    return world.geometry.positionAt(world.surface, {node.cells.patch, point.x, point.y});
  return positionOnMesh(world, node.cells.patch,
                        glm::vec2(point) + glm::vec2(remainder) * std::ldexp(1.F, quadBits));
}

}  // namespace

void GridAtlas::upload() {
  if (places.side() > positions_.size().x)
    positions_ = gl::Texture({.slot = gl::Slot::Positions,
                              .format = gl::kRgb32Float,
                              .size = glm::ivec2(places.side())});
  constexpr int kGridsAtOnce = 64;
  std::vector<Grid<glm::vec3>> grids(jobs_.size());
  parallelRanges(static_cast<int>(jobs_.size()), kGridsAtOnce, [&](int first, int end) {
    for (int i = first; i < end; ++i) {
      const Node& node = *jobs_[i].node;
      const int quadBits = jobs_[i].quadBits;
      const glm::ivec2 size = node.stepsOf(quadBits) + 1;
      Grid<glm::vec3>& grid = grids[i] = {size.x, size.y};
      forEachCell({node.cells.patch, 0, 0, size.x, size.y}, [&](CellRef vertex) {
        grid.at(vertex.x, vertex.y) =
            getVertexPosition(world_, node, {vertex.x, vertex.y}, quadBits);
      });
    }
  });
  writeGrids(positions_, 0, 0, jobs_.size(),
             [&](size_t i) { return std::pair(jobs_[i].at, std::move(grids[i])); });
  jobs_.clear();
  positions_.bind();
}

void GridAtlas::abandon() {
  for (const Job& job : jobs_) *job.handle = {};
  jobs_.clear();
}

}  // namespace quadrel

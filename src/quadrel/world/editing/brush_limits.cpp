#include "quadrel/world/editing/brush_limits.hpp"

#include "quadrel/tiling/painter.hpp"

namespace quadrel {
namespace {

bool liesInPatch(const Surface& surface, const CellRect& cells) {
  return cells.x0 >= 0 && cells.y0 >= 0 &&
         surface.patch(cells.patch).holds(cells.x1 - 1, cells.y1 - 1);
}

}  // namespace

float slopeOf(const World& world, CellRef cell) {
  const float cosine = glm::dot(
      world.geometry.normalOf(world.surface, cell),
      world.geometry.upAt(world.geometry.isPlanet() ? world.centreOf(cell) : glm::vec3(0)));
  return glm::degrees(std::acos(std::clamp(cosine, -1.F, 1.F)));
}

bool Limit::allows(const World& world, CellRef cell) const {
  const float degrees = slopeOf(world, cell);
  const float height = world.geometry.altitudeOf(world.centreOf(cell));
  return degrees >= slope.x && degrees <= slope.y && height >= altitude.x && height <= altitude.y;
}

std::pair<CellRef, Vertex> cornerUnder(const Surface& surface, CellRef point) {
  const PatchSize size = surface.patch(point.patch);
  const CellRef cell{point.patch, std::min(point.x, size.width - 1),
                     std::min(point.y, size.height - 1)};
  return {cell, vertexAt(point.x - cell.x, point.y - cell.y)};
}

bool isPointLocked(const World& world, CellRef point) {
  const CellRect neighbours{point.patch, point.x - 1, point.y - 1, point.x + 1, point.y + 1};
  if (liesInPatch(world.surface, neighbours)) return containsLock(world.ground, neighbours);
  const auto [cell, vertex] = cornerUnder(world.surface, point);
  return std::ranges::any_of(world.surface.fanAt(cell, vertex), [&](const Fan::Blade& blade) {
    return world.cellAt(blade.cell).locked();
  });
}

bool touchesLock(const World& world, CellRef cell) {
  const CellRect round{cell.patch, cell.x - 1, cell.y - 1, cell.x + 2, cell.y + 2};
  if (liesInPatch(world.surface, round)) return containsLock(world.ground, round);
  return std::ranges::any_of(Vertex::all(), [&](Vertex vertex) {
    return isPointLocked(world, getCornerPoint(cell, vertex));
  });
}

}  // namespace quadrel

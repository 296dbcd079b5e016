#include "quadrel/world/clearance.hpp"

#include "quadrel/world/regions.hpp"

namespace quadrel {
namespace {

void setRound(World& world, CellRef cell, Vertex vertex, int digit) {
  for (const Fan::Blade& blade : world.surface.fanAt(cell, vertex)) {
    Cell next = world.cellAt(blade.cell);
    if (next.empty() || digit == clearanceOf(next, blade.vertex)) continue;
    setClearances(next, clearancesOf(next) + (digit - clearanceOf(next, blade.vertex)) *
                                                 kClearanceDigitValues[blade.vertex.index()]);
    world.ground.set(blade.cell, next);
  }
}

}  // namespace

int clearanceFor(float distance) {
  return static_cast<int>(
      std::clamp(std::round(10 * std::abs(distance)), 1.F, kClearanceBase - 1.F));
}

int clearanceAt(const World& world, CellRef point) {
  const auto [cell, vertex] = cornerUnder(world.surface, point);
  return clearanceOf(world.cellAt(cell), vertex);
}

void setClearance(World& world, CellRef point, int digit) {
  const auto [cell, vertex] = cornerUnder(world.surface, point);
  setRound(world, cell, vertex, digit);
}

void keepClearances(World& world, const CellChannel<Cell>& before) {
  const CellChannel<Cell> painted = world.ground;
  const auto keepInCell = [&](CellRef position, const Cell& oldCell) {
    const Cell& newCell = painted.get(position);
    if (newCell == oldCell) return;
    const std::optional<Corners> oldCorners = world.tiles().cornersOf(oldCell);
    const std::optional<Corners> newCorners = world.tiles().cornersOf(newCell);
    if (!oldCorners || !newCorners) return world.ground.set(position, {newCell.layers});
    for (const Vertex vertex : Vertex::all()) {
      const int digit = clearanceOf(oldCell, vertex);
      // The painter has cleared the flags of every cell in which a corner changed.
      if (digit != 0 && (*oldCorners)[vertex].material() == (*newCorners)[vertex].material())
        setRound(world, position, vertex, digit);
    }
  };
  painted.forEachUnsharedChunk(before, [&](const CellRect& chunk) {
    before.forEachRun(chunk, [&](CellRef first, std::span<const Cell> run) {
      for (int i = 0; i < std::ssize(run); ++i)
        if (clearancesOf(run[i]) != 0) keepInCell({first.patch, first.x + i, first.y}, run[i]);
    });
  });
}

Vertex vertexShownAt(const Cell& cell, const Corners& corners, glm::vec2 uv) {
  const Vertex nearest = vertexAt(uv.x >= 0.5F ? 1 : 0, uv.y >= 0.5F ? 1 : 0);
  if (clearancesOf(cell) == 0 || clearanceOf(cell, nearest) == 0) return nearest;
  const auto pullOf = [&](Vertex candidate) {
    float pull = 0;
    for (const Vertex vertex : Vertex::all()) {
      const glm::vec2 weight =
          1.F - glm::abs(uv - glm::vec2(offsetOf(vertex).x, offsetOf(vertex).y));
      if (corners[vertex] == corners[candidate])
        pull += weight.x * weight.y * static_cast<float>(clearanceOf(cell, vertex));
    }
    return pull;
  };
  return std::ranges::max(Vertex::all(), {}, pullOf);
}

}  // namespace quadrel

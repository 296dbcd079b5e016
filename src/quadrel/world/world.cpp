#include "quadrel/world/world.hpp"

#include <fmt/core.h>

#include "quadrel/base/error.hpp"
#include "quadrel/base/large_vector.hpp"
#include "quadrel/base/stopwatch.hpp"
#include "quadrel/tiling/overlay.hpp"
#include "quadrel/tiling/solver.hpp"
#include "quadrel/world/clearance.hpp"

namespace quadrel {

World::World(Surface shape, Art materials, uint32_t worldSeed)
    : surface(std::move(shape)), art(std::move(materials)), seed(worldSeed), ground(surface) {}

bool World::hasGround() const { return ground.anyOf(std::not_fn(&Cell::empty)); }

bool World::hasHoles() const { return ground.anyOf(std::mem_fn(&Cell::empty)); }

size_t World::solve(std::span<Corner> corners, const Progress& progress) {
  std::vector<Cell> cells = largeVector<Cell>(surface.cellCount());
  const Stopwatch watch;
  const size_t repaired = solveGround(surface, tiles(), seed, corners, cells, progress);
  solveMilliseconds = watch.milliseconds();
  ground = {surface, std::move(cells)};
  return repaired;
}

void World::addOverlay(std::span<const uint8_t> kinds) {
  if (overlays.size() == limits::kOverlays)
    throw Error(Cause::TooLarge, fmt::format("more than {} overlays", limits::kOverlays));
  std::vector<OverlayCell> cells = largeVector<OverlayCell>(surface.cellCount());
  solveOverlay(surface, kinds, cells, joiningsOf(*art.autotiles));
  overlays.emplace_back(surface, std::move(cells));
}

std::bitset<256> World::kindsInUse() const {
  std::bitset<256> used;
  for (const CellChannel<OverlayCell>& overlay : overlays)
    overlay.forEach([&](CellRef /*position*/, OverlayCell cell) { used[cell.kind] = true; });
  return used.reset(0);
}

int World::nativeCellPixels() const {
  const Autotiles& kinds = *art.autotiles;
  const std::bitset<256> used = kindsInUse();
  int pixels = hasGround() ? art.bank->tileSize : 0;
  for (size_t kind = 0; kind < kinds.size(); ++kind) {
    if (used[kind + 1]) pixels = std::max(pixels, 2 * kinds[kind].quarterSize);
  }
  return pixels > 0 ? pixels : kinds.empty() ? art.bank->tileSize : 2 * kinds[0].quarterSize;
}

float World::waterLevelAt(int patch, glm::vec2 at) const {
  if (water.empty()) return waterLevelAt({patch, 0, 0});
  const glm::ivec2 cell(glm::clamp(glm::floor(at), -2.F, limits::kCellsPerSide + 1.F));
  glm::vec2 sum(0);
  float base = kNoWater;  // Differences from one corner keep a lake's level exact.
  for (const Vertex vertex : Vertex::all()) {
    const glm::ivec2 point = cell + glm::ivec2(offsetOf(vertex).x, offsetOf(vertex).y);
    const float level = water.at(point);
    if (level == kNoWater) continue;
    if (base == kNoWater) base = level;
    const glm::vec2 weight = 1.F - glm::abs(at - glm::vec2(point));
    sum += glm::vec2(level - base, 1) * (weight.x * weight.y);
  }
  return std::max(seaLevel.value_or(kNoWater), sum.y > 0 ? base + sum.x / sum.y : kNoWater);
}

std::optional<Corner> World::cornerAt(int patch, glm::vec2 at) const {
  const PatchSize size = surface.patch(patch);
  const glm::ivec2 cell =
      glm::clamp(glm::ivec2(at), glm::ivec2(0), glm::ivec2(size.width, size.height) - 1);
  const Cell& found = cellAt({patch, cell.x, cell.y});
  const std::optional<Corners> corners = tiles().cornersOf(found);
  if (!corners) return std::nullopt;
  return (*corners)[vertexShownAt(found, *corners, at - glm::vec2(cell))];
}

std::optional<int> World::materialAt(int patch, glm::vec2 at) const {
  const std::optional<Corner> corner = cornerAt(patch, at);
  return corner ? std::optional(corner->material()) : std::nullopt;
}

}  // namespace quadrel

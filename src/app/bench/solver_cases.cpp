#include <cstring>

#include "app/bench/cases.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/tiling/audit.hpp"
#include "quadrel/tiling/overlay.hpp"
#include "quadrel/tiling/rotation_field.hpp"
#include "quadrel/tiling/solver.hpp"

namespace quadrel::app {
namespace {

/// Eight materials in three octaves of noise, which puts a fifth of the cells in transition.
CornerField noisyCorners(const Surface& surface) {
  CornerField corners = RotationField(surface).corners();
  parallelRanges(static_cast<int>(corners.size()), 1 << 16, [&](int first, int end) {
    for (int index = first; index < end; ++index) {
      const CellRef at = surface.pointAt(index);
      const float value = 0.68F * sampleCellNoise(at, 47, 1) + 0.24F * sampleCellNoise(at, 17, 2) +
                          0.08F * sampleCellNoise(at, 3, 3);
      corners[index] =
          Corner(std::clamp(static_cast<int>(value * 10 - 1), 0, 7), corners[index].rotation());
    }
  });
  return corners;
}

CornerField cornersOfCells(const World& world) {
  CornerField corners(world.surface.pointCount());
  for (const CellRect& band : world.surface.bands()) {
    forEachCell(band, [&](CellRef cell) {
      const std::optional<Corners> own = world.tiles().cornersOf(world.cellAt(cell));
      for (const Vertex vertex : Vertex::all()) {
        if (own) corners[world.surface.pointIndexOf(cell, vertex)] = (*own)[vertex];
      }
    });
  }
  return corners;
}

Samples copyFloor(const BenchmarkContext& context) {
  const std::vector<Cell> from = context.world.ground.toVector();
  std::vector<Cell> to(from.size());
  // Through a volatile pointer, so that the copy is not optimised away.
  Cell* volatile target = to.data();
  return repeat(context, [&] { std::memcpy(target, from.data(), from.size() * sizeof(Cell)); });
}

Samples timeSolve(const BenchmarkContext& context, const Surface& surface, const TileSet& tiles,
                  const CornerField& input) {
  CornerField corners;
  std::vector<Cell> cells(surface.cellCount());
  size_t repaired = 0;
  Samples samples = repeat(
      context, [&] { repaired = solveGround(surface, tiles, 1, corners, cells); },
      [&] { corners = input; });
  const auto count = static_cast<double>(cells.size());
  samples.facts["transition_share"] =
      1 - static_cast<double>(audit(surface, tiles, cells).cellsByLayers[0]) / count;
  samples.facts["repaired_corners"] = static_cast<double>(repaired);
  return samples;
}

Samples ground(const BenchmarkContext& context) {
  const World& world = context.world;
  if (context.ownMap && world.tiles().complete() && world.tiles().materialCount() > 0)
    return timeSolve(context, world.surface, world.tiles(), cornersOfCells(world));
  return timeSolve(context, world.surface, context.builtIn.bank()->tiles,
                   noisyCorners(world.surface));
}

Samples whiteNoise(const BenchmarkContext& context) {
  CornerField corners(context.world.surface.pointCount());
  for (size_t i = 0; i < corners.size(); ++i)
    corners[i] = Corner(static_cast<int>(hashOf(1, i) % 8));
  return timeSolve(context, context.world.surface, context.builtIn.bank()->tiles, corners);
}

Samples overlay(const BenchmarkContext& context) {
  const World& world = context.world;
  std::vector<uint8_t> kinds = blobKinds(world.surface);
  if (context.ownMap && !world.overlays.empty())
    std::ranges::transform(world.overlays[0].toVector(), kinds.begin(), &OverlayCell::kind);
  std::vector<OverlayCell> cells(kinds.size());
  return repeat(context, [&] { solveOverlay(world.surface, kinds, cells); });
}

}  // namespace

std::vector<Case> solverCases() {
  return {{"floor.copy", copyFloor, true},
          {"solve.ground", ground, true},
          {"solve.overlay", overlay, true},
          {"solve.noise", whiteNoise}};
}

}  // namespace quadrel::app

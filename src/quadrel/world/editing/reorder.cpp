#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "quadrel/base/error.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/tiling/cell_rule.hpp"
#include "quadrel/tiling/painter.hpp"
#include "quadrel/world/editing/edit_steps.hpp"
#include "quadrel/world/editing/retile.hpp"

namespace quadrel {
namespace {

/// Puts the bank in `order`, where material i is `newIndex[i]`. That of `gone` is a substitute.
void renumber(World& world, std::span<const int> order, std::span<const int> newIndex, int gone) {
  auto bank = std::make_shared<Bank>(world.art.bank->inOrder(order));
  const TileSet& oldTiles = world.tiles();
  const TileSet& tiles = bank->tiles;

  const auto read = [&](CellRef cell) {
    std::optional<Corners> corners = oldTiles.cornersOf(world.cellAt(cell));
    if (!corners) return corners;
    for (Corner& corner : corners->values)
      corner = Corner(newIndex[corner.material()], corner.rotation());
    return corners;
  };
  const auto sameImage = [&](Layer layer) {
    const Tile& tile = oldTiles[layer];
    if (tile.material == gone)
      return tiles.opaque(Corner(newIndex[gone], layer.rotation()), Choice::small(tile.image));
    const int image = tile.image - oldTiles.firstImage(tile.material);
    return Layer(tiles.firstImage(newIndex[tile.material]) + image, layer.rotation());
  };
  // Returns the same tiles under their new indices, or nothing if their layer order changes.
  const auto remapTiles = [&](const Cell& old) -> std::optional<Cell> {
    Cell cell{{sameImage(old.layers[0])}, old.flags};
    for (int level = 1; level < old.layerCount(); ++level) {
      const Tile& tile = oldTiles[old.layers[level]];
      const Rotation rotation = old.layers[level].rotation();
      if (newIndex[tile.material] < tiles[cell.layers[level - 1]].material) return std::nullopt;
      cell.layers[level] = tiles.transition(Corner(newIndex[tile.material], rotation),
                                            turnedShape(tile.shape, rotation), tile.variant);
    }
    return cell;
  };
  // Each cell is solved by itself. Those that a substitute makes illegal are mended afterwards.
  const Surface& surface = world.surface;
  const std::vector<CellRect> bands = surface.bands();
  std::vector<Cell> ground = largeVector<Cell>(world.ground.size());
  parallelFor(static_cast<int>(bands.size()), [&](int band) {
    forEachCell(bands[band], [&](CellRef at) {
      const Cell& old = world.cellAt(at);
      if (old.empty()) return;
      Cell& cell = ground[surface.indexOf(at)];
      if (const std::optional<Cell> remapped = old.locked() ? remapTiles(old) : std::nullopt) {
        cell = *remapped;
        return;
      }
      const bool blended = old.layers[1] && badnessOf(*read(at)) == 0;
      cell = blended ? solveCell(surface, tiles, world.seed, at, read)
                     : Cell{{sameImage(old.layers[0])}};
      cell.flags = old.flags;
    });
  });
  world.ground = {surface, std::move(ground)};
  Painter(surface, tiles, world.seed, world.ground).mend();
  world.art.bank = std::move(bank);
}

/// Returns the index of each material of `world`, in ascending order.
std::vector<int> listMaterialIndices(const World& world) {
  std::vector<int> indices(world.tiles().materialCount());
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

void requireAllTransitions(const World& world) {
  if (!world.tiles().complete())
    throw Error(Cause::Unsupported, "the bank lacks transitions that another order would need");
}

}  // namespace

void reorderMaterials(World& world, std::span<const int> newOrder) {
  if (!std::ranges::is_permutation(newOrder, listMaterialIndices(world)))
    throw Error(Cause::Malformed, "the new order must name each material once");
  requireAllTransitions(world);
  renumber(world, newOrder, inverseOf(newOrder), -1);
}

std::vector<int> removeMaterial(World& world, int material, int substitute) {
  const int materialCount = world.tiles().materialCount();
  requireAllTransitions(world);
  if (std::min(material, substitute) < 0 || std::max(material, substitute) >= materialCount ||
      material == substitute) {
    throw Error(Cause::Malformed,
                fmt::format("material ({}) and substitute ({}) must differ and be in [0, {})",
                            material, substitute, materialCount));
  }
  if (const std::optional<CellRef> cell = findLockedCell(world, material)) {
    throw Error(
        Cause::Unsupported,
        fmt::format("{} cannot be removed while a locked cell contains it, such as ({}, {})",
                    world.art.bank->materials[material].name, cell->x, cell->y));
  }
  std::vector<int> newIndex = listMaterialIndices(world);
  std::vector<int> remaining = newIndex;
  newIndex[material] = substitute;
  for (int& index : newIndex) index -= index > material ? 1 : 0;
  std::erase(remaining, material);
  renumber(world, remaining, newIndex, material);
  return newIndex;
}

}  // namespace quadrel

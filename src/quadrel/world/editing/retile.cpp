#include "quadrel/world/editing/retile.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/base/error.hpp"
#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

Layer twinOf(Layer layer, const TileSet& from, const TileSet& to) {
  const Tile& tile = from[layer];
  const Corner corner = from.cornerOf(layer);
  if (tile.shape != Tile::kNone)
    return to.transition(corner, turnedShape(tile.shape, layer.rotation()), tile.variant);
  if (tile.quarter == Tile::kNone) return to.opaque(corner, Choice::small(tile.variant));
  return to.opaque(corner, Choice::large(tile.variant - from.material(tile.material).small,
                                         Vertex(tile.quarter) + layer.rotation()));
}

Bank bankFor(const Bank& own, const Bank& offered) {
  std::vector<int> order;  // Of the offered materials that have a namesake.
  std::vector<std::optional<int>> namesakes(offered.materials.size());
  // Several may have one name. They pair in order, since a name is struck out once it is taken.
  std::vector<std::string> names = materialNames(offered);
  for (int material = 0; material < std::ssize(own.materials); ++material) {
    const std::optional<int> found = findName(names, own.materials[material].name);
    if (!found || namesakes[*found]) continue;
    names[*found].clear();
    namesakes[*found] = material;
    order.push_back(*found);
  }
  if (order.size() == own.materials.size()) {
    for (int taken = 0; taken < std::ssize(namesakes); ++taken)
      if (!namesakes[taken]) order.push_back(taken);
    Bank bank = offered.inOrder(order);
    for (size_t material = 0; material < own.materials.size(); ++material) {
      float& metres = bank.materials[material].metres;
      if (metres == 0) metres = own.materials[material].metres;
    }
    return bank;
  }
  Bank bank = own;
  for (int taken = 0; taken < std::ssize(namesakes); ++taken) {
    bank = namesakes[taken]
               ? withMaterialReplaced(std::move(bank), *namesakes[taken], offered, taken)
               : withMaterialAdded(std::move(bank), offered, taken);
  }
  return bank;
}

}  // namespace

Art artFor(const World& world, const Art& art) {
  if ((world.kindsInUse() >> (art.autotiles->size() + 1)).any()) {
    throw Error(
        Cause::Unsupported,
        fmt::format("this world uses more than the new art's {} autotiles", art.autotiles->size()));
  }
  auto bank = std::make_shared<Bank>(bankFor(*world.art.bank, *art.bank));
  if (!bank->tiles.complete() && !haveSameTiles(*world.art.bank, *bank))
    throw Error(Cause::Unsupported, "the new art lacks transitions that this world may use");
  return {std::move(bank), art.autotiles};
}

bool haveSameTiles(const Bank& a, const Bank& b) {
  return std::ranges::equal(a.tiles.tiles(), b.tiles.tiles(),
                            [](const Tile& x, const Tile& y) {
                              return x.material == y.material && x.variant == y.variant &&
                                     x.shape == y.shape && x.quarter == y.quarter;
                            }) &&
         std::ranges::equal(a.materials, b.materials, [](const Material& x, const Material& y) {
           return x.tiles.small == y.tiles.small;
         });
}

void retile(World& world, const Art& art) {
  if (!haveSameTiles(*world.art.bank, *art.bank)) {
    std::vector<Cell> cells = world.ground.toVector();
    parallelRanges(static_cast<int>(cells.size()), 1 << 16, [&](int first, int end) {
      for (Cell& cell : std::span(cells).subspan(first, end - first)) {
        for (Layer& layer : cell.layers)
          layer = layer ? twinOf(layer, world.tiles(), art.bank->tiles) : layer;
      }
    });
    world.ground = {world.surface, std::move(cells)};
  }
  world.art = art;
}

}  // namespace quadrel

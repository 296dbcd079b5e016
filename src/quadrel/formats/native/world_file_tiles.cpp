#include <algorithm>

#include "quadrel/formats/native/world_file_parts.hpp"

namespace quadrel {
namespace {

enum class Sort : uint8_t { Unused, Small, Large, Extra, Transition };

struct TileName {
  Sort sort = Sort::Unused;
  int material = 0;
  int part = 0;  ///< A large tile's quarter, or a transition's shape.
  int variant = 0;
};

/// The transition tiles by material and shape, in order of their variants.
using Transitions = std::vector<std::array<std::vector<TileId>, kShapeCount>>;

Transitions indexTransitions(const TileSet& tiles) {
  Transitions ids(tiles.materialCount());
  for (size_t id = tiles.imageCount(); id < tiles.tiles().size(); ++id)
    ids[tiles.tiles()[id].material][tiles.tiles()[id].shape].push_back(id);
  return ids;
}

TileName nameOf(const TileSet& tiles, const Transitions& transitions, TileId id) {
  if (id < TileSet::kReservedImages) return {};
  const Tile& tile = tiles.tiles()[id];
  if (tile.shape != Tile::kNone) {
    const std::vector<TileId>& variants = transitions[tile.material][tile.shape];
    return {Sort::Transition, tile.material, tile.shape,
            static_cast<int>(std::ranges::lower_bound(variants, id) - variants.begin())};
  }
  const MaterialTiles& counts = tiles.material(tile.material);
  const int image = id - tiles.firstImage(tile.material);
  if (image < counts.firstLargeImage()) return {Sort::Small, tile.material, 0, image};
  if (image < counts.firstExtraImage())
    return {Sort::Large, tile.material, tile.quarter, (image - counts.firstLargeImage()) / 4};
  return {Sort::Extra, tile.material, 0, image - counts.firstExtraImage()};
}

TileId tileNamed(const TileSet& tiles, const Transitions& transitions, const TileName& name) {
  if (name.sort == Sort::Unused || name.material >= tiles.materialCount()) return 0;
  if (name.sort == Sort::Transition) {
    const std::vector<TileId>& variants = transitions[name.material][name.part];
    return variants.empty() ? 0 : variants[name.variant % variants.size()];
  }
  const MaterialTiles& counts = tiles.material(name.material);
  const int first = tiles.firstImage(name.material);
  if (name.sort == Sort::Extra && counts.extraImages > 0)
    return first + counts.firstExtraImage() + name.variant % counts.extraImages;
  if (counts.large > 0 && (name.sort == Sort::Large || counts.small == 0))
    return first + counts.firstLargeImage() + 4 * (name.variant % counts.large) + name.part % 4;
  return counts.small == 0 ? 0 : first + (name.variant + name.part) % counts.small;
}

}  // namespace

void describeTiles(const TileSet& tiles, ByteWriter& description) {
  const Transitions transitions = indexTransitions(tiles);
  description.count(tiles.tiles().size() - 1);
  for (size_t id = 1; id < tiles.tiles().size(); ++id) {
    const TileName name = nameOf(tiles, transitions, id);
    description.write<Sort>(name.sort);
    description.write<uint8_t>(name.material);
    description.write<uint8_t>(name.part);
    description.write<uint16_t>(name.variant);
  }
}

std::vector<TileId> readTiles(ByteReader& description, const TileSet& tiles) {
  const Transitions transitions = indexTransitions(tiles);
  std::vector<TileId> ids(description.count(5) + 1);
  for (TileId& id : std::span(ids).subspan(1)) {
    const TileName name{static_cast<Sort>(description.within<uint8_t>("a tile's sort", 0, 4)),
                        description.read<uint8_t>(),
                        description.within<uint8_t>("a tile's shape", 0, kShapeCount - 1),
                        description.read<uint16_t>()};
    id = tileNamed(tiles, transitions, name);
  }
  return ids;
}

}  // namespace quadrel

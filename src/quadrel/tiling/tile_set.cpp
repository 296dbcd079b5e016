#include "quadrel/tiling/tile_set.hpp"

#include <fmt/core.h>

#include "quadrel/base/error.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/base/limits.hpp"

namespace quadrel {

constinit const TileSet::CoveredBytes TileSet::kCoveredBytes = [] {
  CoveredBytes all{};
  for (int shape = Tile::kNone; shape < kShapeCount; ++shape) {
    for (const Rotation rotation : Rotation::all()) {
      const Cover cover = coverOf(shape, rotation);
      Outline& bytes = all[shape + 1][rotation.index()];
      for (const Edge edge : Edge::all()) {
        for (int quarter = 0; quarter < 4; ++quarter)
          bytes[edge.index()] |= cover.covers(edge, quarter) ? 0xFFU << 8 * quarter : 0;
      }
    }
  }
  return all;
}();

TileSet::TileSet(std::vector<MaterialTiles> materials)
    : tables_(std::make_shared<Tables>(Tables{std::move(materials)})) {
  if (materialCount() > limits::kMaterials) {
    throw Error(Cause::TooLarge,
                fmt::format("{} materials; the limit is {}", materialCount(), limits::kMaterials));
  }
  size_t total = kReservedImages;
  for (const MaterialTiles& material : tables_->materials) {
    tables_->firstImage.push_back(tables_->firstImage.back() + material.imageCount());
    total += material.imageCount() + material.transitions.size();
  }
  if (total > limits::kTiles)
    throw Error(Cause::TooLarge, fmt::format("{} tiles; the limit is {}", total, limits::kTiles));

  tables_->tiles.resize(imageCount());
  tables_->opaque.resize(materialCount() * 4 * 256);
  opaque_ = tables_->opaque;
  tables_->transitions.resize(materialCount() * 4 * kShapeCount);
  transitions_ = tables_->transitions;
  for (int material = 0; material < materialCount(); ++material) {
    addOpaqueTiles(material);
    addTransitions(material);
  }
  tiles_ = tables_->tiles;
}

void TileSet::addOpaqueTiles(int material) {
  const MaterialTiles& counts = tables_->materials[material];
  const int first = tables_->firstImage[material];
  for (int image = 0; image < counts.imageCount(); ++image) {
    Tile& tile = tables_->tiles[first + image];
    tile.image = first + image;
    tile.material = material;
    tile.variant = image;
    if (image >= counts.firstLargeImage() && image < counts.firstExtraImage()) {
      tile.variant = counts.small + (image - counts.firstLargeImage()) / 4;
      tile.quarter = static_cast<int8_t>(image % 4);
    }
  }
  if (counts.small + counts.large == 0) {
    complete_ = false;
    return;
  }
  for (const Rotation rotation : Rotation::all()) {
    for (int choice = 0; choice < 256; ++choice) {
      const bool wantsLarge = (choice & Choice::kLargeBit) != 0;
      int image = 0;
      if (wantsLarge ? counts.large > 0 : counts.small == 0) {
        const int variant = (choice & ~Choice::kLargeBit) / 4 % counts.large;
        image = counts.firstLargeImage() + 4 * variant + (Vertex(choice) - rotation).index();
      } else {
        image = static_cast<int>((wantsLarge ? scramble(choice) : choice) % counts.small);
      }
      opaque_[Corner(material, rotation).bits << 8 | choice] = Layer(first + image, rotation);
    }
  }
}

void TileSet::addTransitions(int material) {
  std::array<std::vector<TileId>, kShapeCount> byShape;
  for (const MaterialTiles::Transition& source : tables_->materials[material].transitions) {
    std::vector<TileId>& variants = byShape[source.shape];
    tables_->tiles.push_back(
        {.image = static_cast<uint16_t>(tables_->firstImage[material] + source.image),
         .mask = static_cast<uint16_t>(source.mask),
         .maskTurn = source.maskTurn,
         .material = static_cast<uint8_t>(material),
         .variant = static_cast<uint8_t>(variants.size()),
         .shape = static_cast<int8_t>(source.shape)});
    variants.push_back(tables_->tiles.size() - 1);
  }
  for (int shape = 0; shape < kShapeCount; ++shape) {
    const std::vector<TileId>& variants = byShape[shape];
    complete_ = complete_ && !variants.empty();
    for (const Rotation rotation : Rotation::all()) {
      auto& slots = transitions_[Corner(material, rotation).bits * kShapeCount +
                                 turnedShape(shape, rotation)];
      for (size_t slot = 0; slot < slots.size() && !variants.empty(); ++slot) {
        slots[slot] = Layer(variants[slot % variants.size()], rotation);
      }
    }
  }
}

}  // namespace quadrel

// The tile table: what each `TileId` means, and which tile the solver takes for each need.
#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "quadrel/base/copy_on_write.hpp"
#include "quadrel/tiling/cell.hpp"
#include "quadrel/tiling/shapes.hpp"

namespace quadrel {

struct Tile {
  static constexpr int8_t kNone = -1;
  uint16_t image = 0;  ///< For a tile without a shape, its own id.
  uint16_t mask = 0;
  Rotation maskTurn;
  uint8_t material = 0;
  uint8_t variant = 0;
  int8_t shape = kNone;    ///< Of a transition, in the layer's own frame.
  int8_t quarter = kNone;  ///< Of a large tile: the vertex of its image that this tile holds.
};

/// The tiles that one material has.
struct MaterialTiles {
  struct Transition {
    int shape = 0;
    int image = 0;  ///< Counted from the material's first image.
    int mask = 0;
    Rotation maskTurn;
  };

  int small = 1;
  int large = 0;
  int extraImages = 0;  ///< Images that only transitions use.
  SharedVector<Transition> transitions;
  bool oriented = false;  ///< The art has an up direction, so repair avoids turning it.

  // Images come in blocks of four, each a 2x2-cell texture: small tiles, large ones, then extras.
  int firstLargeImage() const { return (small + 3) / 4 * 4; }
  int firstExtraImage() const { return firstLargeImage() + 4 * large; }
  int imageCount() const { return firstExtraImage() + (extraImages + 3) / 4 * 4; }
};

/// Selects a material's opaque tile. Any byte is valid, so a hash can supply it.
struct Choice {
  static constexpr uint8_t kLargeBit = 0x80;
  uint8_t bits = 0;

  static constexpr Choice small(uint32_t variant) { return {static_cast<uint8_t>(variant & 0x7F)}; }
  /// `place` is the cell's position in its 2x2 block.
  static constexpr Choice large(uint32_t variant, Vertex place) {
    return {static_cast<uint8_t>(kLargeBit | (variant & 0x1F) << 2 | place.index())};
  }
};

/// It is immutable, and copies share their tables.
class TileSet {
 public:
  static constexpr int kTransitionVariants = 4;
  /// Images 0 to 3 belong to no material, so that tile 0 can mean none.
  static constexpr int kReservedImages = 4;

  TileSet() : TileSet(std::vector<MaterialTiles>{}) {}
  /// Materials are in layer order, lowest first. Throws past the limits.
  explicit TileSet(std::vector<MaterialTiles> materials);

  int materialCount() const { return static_cast<int>(tables_->materials.size()); }
  const MaterialTiles& material(int index) const { return tables_->materials[index]; }
  int firstImage(int material) const { return tables_->firstImage[material]; }
  int imageCount() const { return tables_->firstImage.back(); }
  std::span<const Tile> tiles() const { return tiles_; }
  size_t countBytes() const {
    return tiles_.size_bytes() + opaque_.size_bytes() + transitions_.size_bytes();
  }
  const Tile& operator[](Layer layer) const { return tiles_[layer.tile()]; }

  /// The opaque layer for a corner. Empty if its material has no tile.
  Layer opaque(Corner corner, Choice choice) const {
    return opaque_[corner.bits << 8 | choice.bits];
  }

  /// The layer that draws `corner` in `shape`, which is given in the cell's frame. Empty if the
  /// material lacks that transition.
  Layer transition(Corner corner, int shape, uint32_t variant) const {
    return transitions_[corner.bits * kShapeCount + shape][variant % kTransitionVariants];
  }

  /// Whether every material has an opaque tile and all 48 transitions.
  bool complete() const { return complete_; }

  Corner cornerOf(Layer layer) const { return Corner((*this)[layer].material, layer.rotation()); }

  /// What a layer covers, in the cell's frame.
  Cover coverOf(Layer layer) const { return coverOf((*this)[layer].shape, layer.rotation()); }

  /// What is seen on each edge of a filled cell: a `Corner` for each quarter, from the low byte up.
  using Outline = std::array<uint32_t, 4>;
  Outline outlineOf(const Cell& cell) const {
    constexpr uint32_t kEachByte = 0x01010101;
    Outline outline{};
    outline.fill(cornerOf(cell.layers[0]).bits * kEachByte);
    for (int level = 1; level < kMaxLayers && cell.layers[level]; ++level) {
      const Layer layer = cell.layers[level];
      const Outline& covered = kCoveredBytes[(*this)[layer].shape + 1][layer.rotation().index()];
      const uint32_t corner = cornerOf(layer).bits * kEachByte;
      for (size_t edge = 0; edge < 4; ++edge)
        outline[edge] = (outline[edge] & ~covered[edge]) | (corner & covered[edge]);
    }
    return outline;
  }
  static Corner cornerOn(const Outline& outline, Edge edge, int quarter) {
    return std::bit_cast<Corner>(static_cast<uint8_t>(outline[edge.index()] >> 8 * quarter));
  }
  static Corners cornersOn(const Outline& outline) {
    Corners corners;
    for (const Vertex vertex : Vertex::all())
      corners[vertex] = cornerOn(outline, edgeFrom(vertex), 0);
    return corners;
  }

  /// What is seen on one quarter of a filled cell's edge.
  Corner topmost(const Cell& cell, Edge edge, int quarter) const {
    return cornerOn(outlineOf(cell), edge, quarter);
  }

  /// The corners of a cell, or nothing if it is empty.
  std::optional<Corners> cornersOf(const Cell& cell) const {
    if (cell.empty()) return std::nullopt;
    return cornersOn(outlineOf(cell));
  }

 private:
  static constexpr Cover coverOf(int shape, Rotation rotation) {
    return shape == Tile::kNone ? kFullCover : kShapes[shape].cover.turned(rotation);
  }
  /// For no shape and then each shape, in each rotation: the bytes of an outline that it covers.
  using CoveredBytes = std::array<std::array<Outline, 4>, kShapeCount + 1>;
  static const CoveredBytes kCoveredBytes;

  void addOpaqueTiles(int material);
  void addTransitions(int material);

  struct Tables {
    std::vector<MaterialTiles> materials;
    std::vector<int> firstImage{kReservedImages};
    std::vector<Tile> tiles{};
    std::vector<Layer> opaque{};
    std::vector<std::array<Layer, kTransitionVariants>> transitions{};
  };

  std::shared_ptr<Tables> tables_;
  // Views of `tables_`, which save a load in inner loops.
  std::span<const Tile> tiles_;
  std::span<Layer> opaque_;
  std::span<std::array<Layer, kTransitionVariants>> transitions_;
  bool complete_ = true;
};

}  // namespace quadrel

// The tile buffer's elements. The shaders get these bit positions from here.
#pragma once

#include <array>
#include <cstdint>

#include "quadrel/tiling/rules.hpp"

namespace quadrel {

/// An index into a `TileSet`. 0 is no tile.
using TileId = uint16_t;

/// One ground layer of a cell: a tile and its rotation.
struct Layer {
  static constexpr int kTileShift = 2;
  uint16_t bits = 0;

  constexpr Layer() = default;
  constexpr Layer(TileId tile, Rotation rotation)
      : bits(static_cast<uint16_t>(tile << kTileShift | rotation.index())) {}
  constexpr TileId tile() const { return bits >> kTileShift; }
  constexpr Rotation rotation() const { return Rotation(bits); }
  constexpr explicit operator bool() const { return bits != 0; }
  constexpr bool operator==(const Layer&) const = default;
};

/// A ground cell, as one RGBA16UI texel: three layers from the bottom up, then flags.
struct alignas(8) Cell {
  static constexpr uint16_t kLocked = 1;
  std::array<Layer, kMaxLayers> layers{};
  uint16_t flags = 0;

  constexpr bool empty() const { return !layers[0]; }
  constexpr bool locked() const { return (flags & kLocked) != 0; }
  constexpr int layerCount() const { return !layers[0] ? 0 : !layers[1] ? 1 : !layers[2] ? 2 : 3; }
  constexpr bool operator==(const Cell&) const = default;
};

/// An overlay cell, as one RG8UI texel.
struct OverlayCell {
  uint8_t kind = 0;        ///< The autotile, counted from 1. 0 is nothing.
  uint8_t neighbours = 0;  ///< A `Compass` bit for each neighbour of the same kind.

  constexpr bool operator==(const OverlayCell&) const = default;
};

static_assert(sizeof(Cell) == 8 && sizeof(OverlayCell) == 2);

}  // namespace quadrel

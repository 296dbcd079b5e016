// The plain rule that turns one legal cell's corners into tiles. The bulk solver and the painter
// both end here.
#pragma once

#include <optional>

#include "quadrel/base/hash.hpp"
#include "quadrel/tiling/surface.hpp"
#include "quadrel/tiling/tile_set.hpp"

namespace quadrel {

/// Every random choice that belongs to one place, from a single hash.
struct Dice {
  uint32_t bits = 0;

  static constexpr uint32_t rowSeed(uint32_t seed, int patch, int y) {
    return hashOf(seed, patch, y);
  }
  static constexpr Dice inRow(uint32_t rowSeed, int x) { return {hashOf(rowSeed, x)}; }
  static constexpr Dice at(uint32_t seed, CellRef cell) {
    return inRow(rowSeed(seed, cell.patch, cell.y), cell.x);
  }

  constexpr Choice smallTile() const { return Choice::small(bits); }
  constexpr uint32_t transitionVariant(int layer) const { return bits >> (6 + 2 * layer); }
  constexpr bool wideOnLeft() const { return (bits >> 12 & 1) != 0; }
  constexpr bool wideOnTop() const { return (bits >> 13 & 1) != 0; }
  /// For the dice of a 2x2 block's top left cell. Three uniform blocks in four are large.
  constexpr bool blockIsLarge() const { return (bits >> 14 & 3) != 0; }
  constexpr Choice largeTile(Vertex place) const { return Choice::large(bits >> 16, place); }
};

/// The top left cell of the aligned 2x2 block that holds `cell`.
constexpr CellRef blockOf(CellRef cell) { return {cell.patch, cell.x & ~1, cell.y & ~1}; }

/// Whether the crossing on an edge is wide. `beyond` holds the corners of the cell across it, in
/// that cell's frame, and nothing where the edge is open or that cell is empty. Both sides of an
/// edge get the same answer.
bool crossingIsWide(const Surface& surface, uint32_t seed, CellRef cell, Edge edge,
                    const Corners& corners, const std::optional<Corners>& beyond);

/// A cell's layers. A layer that the bank lacks comes out empty.
inline Cell composeCell(const TileSet& tiles, const Corners& corners, const Layering& layering,
                        WideEdges wide, Choice base, Dice dice) {
  const auto upper = [&](int layer) {
    return tiles.transition(corners[layering.source[layer]], layering.shapes[wide][layer - 1],
                            dice.transitionVariant(layer));
  };
  return {{tiles.opaque(corners[layering.source[0]], base), layering.count > 1 ? upper(1) : Layer{},
           layering.count > 2 ? upper(2) : Layer{}}};
}

/// Whether the block that holds `cell` has four cells of one equal layer.
/// `read(CellRef)` gives a cell's corners, or nothing if it is empty.
template <typename Read>
bool blockIsUniform(const Surface& surface, CellRef cell, const Read& read) {
  const CellRef block = blockOf(cell);
  if (!surface.patch(cell.patch).holds(block.x + 1, block.y + 1)) return false;
  const std::optional<Corners> first = read(block);
  if (!first || *first != Corners::filledWith(first->values[0])) return false;
  for (const Vertex place : {Vertex(1), Vertex(2), Vertex(3)}) {
    const Offset offset = offsetOf(place);
    if (read(CellRef{block.patch, block.x + offset.x, block.y + offset.y}) != first) return false;
  }
  return true;
}

/// Solves one filled, legal cell from the corners round it.
template <typename Read>
Cell solveCell(const Surface& surface, const TileSet& tiles, uint32_t seed, CellRef cell,
               const Read& read) {
  const Corners corners = *read(cell);
  WideEdges wide = 0;
  for (const Edge edge : Edge::all()) {
    if (corners[startOf(edge)] == corners[endOf(edge)]) continue;
    const std::optional<Neighbour> next = surface.across(cell, edge);
    const std::optional<Corners> beyond = next ? read(next->cell) : std::nullopt;
    if (crossingIsWide(surface, seed, cell, edge, corners, beyond)) wide |= 1U << edge.index();
  }
  const Dice dice = Dice::at(seed, cell);
  const Dice block = Dice::at(seed, blockOf(cell));
  const bool large = block.blockIsLarge() && blockIsUniform(surface, cell, read);
  return composeCell(tiles, corners, layeringOf(corners), wide,
                     large ? block.largeTile(vertexAt(cell.x, cell.y)) : dice.smallTile(), dice);
}

}  // namespace quadrel

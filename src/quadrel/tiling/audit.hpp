// Checks cells against the tiling rules, reading only what would be drawn.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "quadrel/tiling/channel.hpp"
#include "quadrel/tiling/tile_set.hpp"

namespace quadrel {

/// How two neighbours meet.
enum class Seam : uint8_t {
  None,
  Unavoidable,  ///< Rotations differ, but only on a quarter that touches an extraordinary point.
  Rotation,
  Material,
};

struct Finding {
  enum class Kind : uint8_t { IllegalCell, MaterialSeam, RotationSeam };
  Kind kind = Kind::IllegalCell;
  CellRef cell;
  Edge edge;  ///< For a seam.
};

std::string_view nameOf(Finding::Kind kind);

struct Audit {
  size_t emptyCells = 0;
  std::array<size_t, kMaxLayers> cellsByLayers{};
  size_t neighbourPairs = 0;  ///< With both cells filled.
  size_t turnedPairs = 0;
  size_t illegalCells = 0;
  size_t materialSeams = 0;
  size_t rotationSeams = 0;
  size_t unavoidableSeams = 0;
  std::vector<Finding> findings;  ///< The first faults, in the order of their cells.

  size_t faults() const { return illegalCells + materialSeams + rotationSeams; }
};

/// Compares the topmost layers along the edge between two filled cells.
Seam seamBetween(const Surface& surface, const TileSet& tiles, const CellChannel<Cell>& cells,
                 CellRef cell, Edge edge, const Neighbour& neighbour);

Audit audit(const Surface& surface, const TileSet& tiles, const CellChannel<Cell>& cells,
            size_t maxFindings = 10000);
inline Audit audit(const Surface& surface, const TileSet& tiles, std::span<const Cell> cells,
                   size_t maxFindings = 10000) {
  return audit(surface, tiles, CellChannel<Cell>::createView(surface, cells), maxFindings);
}

}  // namespace quadrel

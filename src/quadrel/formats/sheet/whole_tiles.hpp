// The layouts that other tools use, in which each tile is drawn whole.
#pragma once

#include <functional>

#include "quadrel/formats/sheet/sheet.hpp"

namespace quadrel {

/// The 47 sets of neighbours that have no lone diagonal, in rising order.
struct BlobTiles {
  std::array<uint8_t, 47> neighbours{};
  std::array<uint8_t, 256> numberOf{};
};

inline constexpr BlobTiles kBlobTiles = [] {
  BlobTiles tiles;
  for (int neighbours = 0, count = 0; neighbours < 256; ++neighbours) {
    const uint8_t reduced = withoutLoneDiagonals(neighbours);
    if (reduced == neighbours) tiles.neighbours[count] = reduced;
    tiles.numberOf[neighbours] = reduced == neighbours ? count++ : tiles.numberOf[reduced];
  }
  return tiles;
}();

/// A tile of a dual grid covers a quarter each of four cells. Its number has bit `cell` set for
/// each filled one, counted row by row. These are that cell's own bits for the other three: the one
/// at `cell ^ 1`, the one at `cell ^ 2` and the one at `cell ^ 3`.
constexpr std::array<Compass, 3> towardsOthers(int cell) {
  return {cell % 2 == 0 ? East : West, cell < 2 ? South : North,
          std::array{SouthEast, SouthWest, NorthEast, NorthWest}[cell]};
}

/// The like neighbours of one cell under such a tile. Those that it does not cover are alike.
constexpr int neighboursUnder(int corners, int cell) {
  int neighbours = UINT8_MAX;
  for (int other = 1; other < 4; ++other) {
    if ((corners >> (cell ^ other) & 1) != (corners >> cell & 1))
      neighbours -= towardsOthers(cell)[other - 1];
  }
  return neighbours;
}

/// The dual grid's tile that covers `quarter` of a filled cell with these neighbours.
constexpr int cornersAt(int neighbours, int quarter) {
  const int cell = 3 - quarter;
  int alike = 1 << cell;
  for (int other = 1; other < 4; ++other)
    alike |= (neighbours & towardsOthers(cell)[other - 1]) != 0 ? 1 << (cell ^ other) : 0;
  return alike;
}

struct WholeTileLayout {
  static constexpr int kUnused = -1;
  static constexpr int kOutside = -2;  ///< The terrain round a blob.

  int columns = 0;
  bool byCorners = false;  ///< Tiles stand for 2x2 cells, and not for one and its neighbours.
  std::vector<int> tiles;  ///< Row by row, what each place is for.

  int rows() const { return static_cast<int>(tiles.size()) / columns; }
  std::optional<Offset> placeOf(int number) const;
};

/// `withOutside` adds a place for the surrounding terrain: a column at the left in Tilesetter's two
/// layouts, and the spare place in a blob.
WholeTileLayout wholeTileLayout(SheetLayout layout, bool withOutside = false);

/// Whole tiles of one size, to be written out.
struct TileRun {
  enum class Terrain : uint8_t { None, Blob, Corners };

  std::string name;
  Terrain terrain = Terrain::None;
  std::vector<int> numbers;  ///< For each tile, as in `WholeTileLayout::tiles`.
  int frames = 1;
  float framesPerSecond = 1;
  /// Takes one of `numbers` and a frame. It is called from several threads.
  std::function<Image(int, int)> draw;
};

/// Scales a tile with nothing from its far sides.
Image scaledTile(Image tile, int size, bool pixelArt);

/// The kind that is the outside of kind `number`, or null.
const Autotile* outsideOfKind(const Autotiles& kinds, int number);

/// Kind `number` as the 47 tiles of a blob, or the 16 of a dual grid. It refers to `kinds`.
TileRun runOfKind(const Autotiles& kinds, int number, bool byCorners, int size);

}  // namespace quadrel

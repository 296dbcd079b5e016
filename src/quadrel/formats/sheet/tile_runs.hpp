// Creates runs of whole tiles from sheets and materials, and converts them to blobs and autotiles.
#pragma once

#include "quadrel/art/bank.hpp"
#include "quadrel/formats/sheet/whole_tiles.hpp"

namespace quadrel {

/// The width of an autotile's frame, in tiles.
inline constexpr int kBlockColumns = kPieceColumns / 2;

/// Builds a palette from `select(neighbours, quarter)`, which returns the index of a tile in the
/// frame and the quarter of that tile to draw.
template <typename Select>
constexpr Palette makeTilePalette(const Select& select) {
  Palette palette{};
  for (int i = 0; i < 4 * 256; ++i) {
    const auto [tile, quarter] = select(i / 4, i % 4);
    palette[i / 4][i % 4] =
        pieceAt(tile % kBlockColumns * 2 + quarter % 2, tile / kBlockColumns * 2 + quarter / 2);
  }
  return palette;
}

/// Whether a dual grid's tile has exactly two opposite corners filled.
constexpr bool isDiagonalTile(int corners) { return corners == 0b0110 || corners == 0b1001; }

/// Returns the tiles of `sheet` as a run that refers to it. Blank diagonal tiles are left out.
TileRun makeSheetRun(const WholeTileLayout& layout, const Image& sheet);

/// Returns `run` with all 47 or 16 tiles. A missing tile is assembled from the most similar parts
/// of the others, except a dual grid's tile 0, which is transparent. `run` must not be empty.
TileRun addMissingTiles(TileRun run);

/// Returns one autotile for a blob, or a dual grid and then its outside. `run` must have all its
/// tiles, square and of one even size.
Autotiles makeAutotiles(const TileRun& run);

/// Copies a quarter between two tiles of the same even size. Quarters are indexed row by row.
void copyQuarter(const Image& source, int sourceQuarter, Image& target, int targetQuarter);

/// Where a dual grid draws the edge of its filled cells.
enum class EdgePlace : uint8_t {
  Within,       ///< In those cells, or across their border.
  JustOutside,  ///< Cutting at the border loses it, and moving it in leaves nothing of a lone cell.
  Outside,      ///< Well into the empty cells.
};

/// `corners` is a run of 16 tiles.
EdgePlace edgePlaceOf(const TileRun& corners);

/// The blob tile for a set of neighbours, from a run of 16 tiles of an even size. Their edge moves
/// in by half a tile.
Image drawInsetTile(const TileRun& corners, int neighbours, int frame);

/// Converts a complete run of corner tiles to a blob, which draws nothing in adjacent cells.
TileRun confineToCells(const TileRun& corners);

/// The material's most even tile, which repeats without a border. Its alpha is its height.
Image plainTileOf(const Bank& bank, int material, int size);

/// That tile with an edge that follows its relief, and clear beyond. The edge depends only on the
/// place in the tile and the distance to empty cells, so all tiles that can meet match. The run's
/// `numbers` are left empty.
TileRun runOfMaterial(const Bank& bank, int material, bool byCorners, int size);

}  // namespace quadrel

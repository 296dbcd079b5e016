// Where tiles and their frames go in pictures that any engine can load.
#pragma once

#include "quadrel/formats/sheet/whole_tiles.hpp"

namespace quadrel {

/// Phones and WebGL may stop here.
inline constexpr int kLargestTileSetSide = 4096;

/// One picture. The first frames come first, in order. Each later frame lies `stride` rows below
/// the one before, since Godot keeps only animations that are evenly spaced.
struct TilePage {
  struct Slot {
    const TileRun* run = nullptr;
    int index = 0;  ///< Into the run's `numbers`.
  };

  std::vector<Slot> slots;
  int tileSize = 0;
  int border = 1;  ///< Copies of each tile's outer pixels, against bleeding.
  int columns = 0;
  int rows = 0;
  int stride = 0;

  int pitch() const { return tileSize + 2 * border; }
  /// Sets `columns`, `rows` and `stride`. Returns whether the picture is small enough.
  bool arrange(int width);
  /// Arranges it to be about square.
  bool arrange();
  void add(const TileRun& run, int first, int count);
};

/// Keeps the order, and splits a run only if it fills more than a page. `path` is for errors.
std::vector<TilePage> packTiles(std::span<const TileRun> runs, int tileSize, const Path& path);

/// The least common multiple of `sizes`, up to `kLargestTileSetSide`.
int computeCommonMultiple(std::span<const int> sizes, bool pixelArtOnly);

/// The least size from `largest` up that is a multiple of each of `sizes`. If that is far larger,
/// it is a multiple only of those of pixel art.
int commonTileSize(std::span<const int> sizes, int largest);

}  // namespace quadrel

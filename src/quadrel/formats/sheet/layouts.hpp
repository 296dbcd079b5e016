// The table of sheet layouts, and their scores against an image. Sizes and positions are in tiles
// unless stated otherwise.
#pragma once

#include <glm/glm.hpp>

#include "quadrel/formats/sheet/tile_runs.hpp"

namespace quadrel {

/// One frame of an autotile that is assembled from quarter tiles.
struct BlockFormat {
  const Palette* palette = nullptr;
  Offset size;
  Joining joining = Joining::Plain;
};

/// Adjacent blocks of one format. Each is an autotile, numbered row by row.
struct BlockGrid {
  BlockFormat format;
  Offset origin{0, 0};
  Offset count{1, 1};
  std::vector<Offset> frameOffsets = std::vector<Offset>(1);  ///< In playback order.
  /// If the block's tiles are not contiguous: the offset of each from its frame, row by row.
  std::vector<Offset> tileOffsets{};
  std::bitset<256> joins{};  ///< As `Autotile::joins`.
};

/// A layout has either `blocks` or `wholeTiles`.
struct LayoutDefinition {
  Offset size;
  std::vector<BlockGrid> blocks{};
  WholeTileLayout wholeTiles{};
  float framesPerSecond = 4;
  bool repeats = false;            ///< Further animation frames follow to the right.
  bool allowsOutsideTile = false;  ///< See `wholeTileLayout`.
};

const LayoutDefinition& getLayoutDefinition(SheetLayout layout);

/// A layout applied to an image of a given size.
struct SheetPlan {
  struct Block {
    const BlockGrid* grid = nullptr;
    std::vector<Offset> frames{};  ///< The position of each frame, in playback order.
  };

  SheetLayout layout = SheetLayout::Quadrel;
  int tileSize = 0;     ///< In pixels.
  int repeatCount = 1;  ///< The number of frames side by side, if the layout repeats.
  std::vector<Block> blocks{};
  WholeTileLayout wholeTiles{};
};

/// Returns nothing unless `imageSize`, in pixels, fits `layout` with an even tile size.
std::optional<SheetPlan> fitLayout(SheetLayout layout, glm::ivec2 imageSize);

enum class BorderMatch : uint8_t {
  Mismatch,  ///< A map would show seams.
  Neutral,   ///< A map would show no seams, but neither would it with the tiles in another order.
  Match,
};

struct BorderScore {
  BorderMatch match = BorderMatch::Mismatch;
  /// The mean difference of borders that can meet, divided by that of borders paired at random.
  float errorRatio = 1;
};

/// A strip has no borders to compare, and is `Neutral`.
BorderScore scoreBorders(const SheetPlan& plan, const Image& sheet);

/// Returns the difference between the animation frames of `plan`, relative to the contrast in the
/// rest of `sheet`. It is near 0 for real frames, and near 1 or more for unrelated tiles.
float measureFrameDifference(const SheetPlan& plan, const Image& sheet);

}  // namespace quadrel

#include "quadrel/formats/sheet/layouts.hpp"

namespace quadrel {
namespace {

/// For each `Piece`, the quarter of the block that each quarter of a cell shows.
constexpr Palette paletteAt(const std::array<std::array<Offset, 4>, 5>& places) {
  std::array<Quarters, 5> pieces{};
  for (int i = 0; i < 20; ++i)
    pieces[i / 4][i % 4] = pieceAt(places[i / 4][i % 4].x, places[i / 4][i % 4].y);
  return paletteOf(pieces);
}

constexpr Palette kFloorPalette = paletteAt({{{{{2, 4}, {1, 4}, {2, 3}, {1, 3}}},
                                              {{{2, 0}, {3, 0}, {2, 1}, {3, 1}}},
                                              {{{0, 4}, {3, 4}, {0, 3}, {3, 3}}},
                                              {{{2, 2}, {1, 2}, {2, 5}, {1, 5}}},
                                              {{{0, 2}, {3, 2}, {0, 5}, {3, 5}}}}});

constexpr Palette kWallPalette = paletteAt({{{{{2, 2}, {1, 2}, {2, 1}, {1, 1}}},
                                             {{{2, 2}, {1, 2}, {2, 1}, {1, 1}}},
                                             {{{0, 2}, {3, 2}, {0, 1}, {3, 1}}},
                                             {{{2, 0}, {1, 0}, {2, 3}, {1, 3}}},
                                             {{{0, 0}, {3, 0}, {0, 3}, {3, 3}}}}});

constexpr std::array<Offset, 4> kOpenWater{{{2, 0}, {1, 0}, {2, 1}, {1, 1}}};
constexpr std::array<Offset, 4> kWaterEdge{{{0, 0}, {3, 0}, {0, 1}, {3, 1}}};
constexpr Palette kWaterfallPalette =
    paletteAt({kOpenWater, kOpenWater, kWaterEdge, kOpenWater, kWaterEdge});

constexpr std::array<Offset, 4> kWhole{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
constexpr Palette kWholeTilePalette = paletteAt({kWhole, kWhole, kWhole, kWhole, kWhole});

/// The block holds one tile for each `Piece`.
constexpr Palette kTilePerPiecePalette = makeTilePalette([](int neighbours, int quarter) {
  return std::pair(static_cast<int>(pieceFor(neighbours, quarter)), quarter);
});

constexpr BlockFormat kOwnBlock{&kFivePiecePalette, {3, 4}};
constexpr BlockFormat kXpBlock{&kRpgMakerPalette, {3, 4}};
constexpr BlockFormat kFloor{&kFloorPalette, {2, 3}};
constexpr BlockFormat kRoof{&kWallPalette, {2, 2}, Joining::Roof};
constexpr BlockFormat kWall{&kWallPalette, {2, 2}, Joining::Wall};
constexpr BlockFormat kWaterBlock{&kFloorPalette, {2, 3}, Joining::Water};
constexpr BlockFormat kWaterfall{&kWaterfallPalette, {2, 1}, Joining::Waterfall};
constexpr BlockFormat kWholeTile{&kWholeTilePalette, {1, 1}};
constexpr BlockFormat kChipsetWater{&kTilePerPiecePalette, {kBlockColumns, 2}};

// In frames per second.
constexpr float kXpRate = 2.5F;
constexpr float kVxRate = 2;

}  // namespace

const LayoutDefinition& getLayoutDefinition(SheetLayout layout) {
  static const std::vector<Offset> kWaterFrames{{0, 0}, {2, 0}, {4, 0}, {2, 0}};
  static const std::vector<Offset> kWaterfallFrames{{0, 0}, {0, 1}, {0, 2}};
  static const std::vector<Offset> kChipsetFrames{{0, 0}, {1, 0}, {2, 0}, {1, 0}};
  // In the order of `SheetLayout`.
  // clang-format off
  static const std::array<LayoutDefinition, kSheetLayoutNames.size()> kDefinitions{{
      // quadrel
      {.size = {3, 4}, .blocks = {{kOwnBlock}}, .repeats = true},
      // xp
      {.size = {3, 4}, .blocks = {{kXpBlock}}, .framesPerSecond = kXpRate, .repeats = true},
      // chipset: twelve blocks, water with each of two shores, and deep water
      {.size = {30, 16},
       .blocks = {{kXpBlock, {0, 8}, {2, 2}},
                  {kXpBlock, {6, 0}, {2, 4}},
                  {kChipsetWater, {0, 0}, {1, 1}, kChipsetFrames,
                   {{0, 4}, {0, 3}, {0, 1}, {0, 2}, {0, 0}}, 1 << 14 | 1 << 15},
                  {kChipsetWater, {0, 0}, {1, 1}, kChipsetFrames,
                   {{0, 4}, {3, 3}, {3, 1}, {3, 2}, {3, 0}}, 1 << 13 | 1 << 15},
                  {kChipsetWater, {0, 0}, {1, 1}, kChipsetFrames,
                   {{0, 7}, {0, 7}, {0, 7}, {0, 7}, {0, 6}}}}},
      // a1
      {.size = {16, 12},
       .blocks = {{kWaterBlock, {0, 0}, {1, 2}, kWaterFrames}, {kFloor, {6, 0}, {1, 2}},
                  {kWaterBlock, {8, 0}, {1, 1}, kWaterFrames}, {kWaterfall, {14, 0}, {1, 1}, kWaterfallFrames},
                  {kWaterBlock, {8, 3}, {1, 1}, kWaterFrames}, {kWaterfall, {14, 3}, {1, 1}, kWaterfallFrames},
                  {kWaterBlock, {0, 6}, {1, 1}, kWaterFrames}, {kWaterfall, { 6, 6}, {1, 1}, kWaterfallFrames},
                  {kWaterBlock, {0, 9}, {1, 1}, kWaterFrames}, {kWaterfall, { 6, 9}, {1, 1}, kWaterfallFrames},
                  {kWaterBlock, {8, 6}, {1, 1}, kWaterFrames}, {kWaterfall, {14, 6}, {1, 1}, kWaterfallFrames},
                  {kWaterBlock, {8, 9}, {1, 1}, kWaterFrames}, {kWaterfall, {14, 9}, {1, 1}, kWaterfallFrames}},
       .framesPerSecond = kVxRate},
      // a2
      {.size = {16, 12}, .blocks = {{kFloor, {0, 0}, {8, 4}}}},
      // a3
      {.size = {16, 8},
       .blocks = {{kRoof, {0, 0}, {8, 1}}, {kWall, {0, 2}, {8, 1}},
                  {kRoof, {0, 4}, {8, 1}}, {kWall, {0, 6}, {8, 1}}}},
      // a4
      {.size = {16, 15},
       .blocks = {{kFloor, {0,  0}, {8, 1}}, {kWall, {0,  3}, {8, 1}},
                  {kFloor, {0,  5}, {8, 1}}, {kWall, {0,  8}, {8, 1}},
                  {kFloor, {0, 10}, {8, 1}}, {kWall, {0, 13}, {8, 1}}}},
      // floor
      {.size = {2, 3}, .blocks = {{kFloor}}, .framesPerSecond = kVxRate, .repeats = true},
      // wall
      {.size = {2, 2}, .blocks = {{kWall}}, .framesPerSecond = kVxRate, .repeats = true},
      // strip
      {.size = {1, 1}, .blocks = {{kWholeTile}}, .framesPerSecond = kXpRate, .repeats = true},
      // blob
      {.size = {12, 4},
       .wholeTiles = {12, false,
                      { 32,  40, 168, 160, 171, 184, 232, 174,  56, 250, 248, 224,
                        34,  42, 170, 162,  58, 254, 251, 226,  62, 238,  -1, 235,
                         2,  10, 138, 130,  46, 191, 239, 163, 190, 255, 187, 227,
                         0,   8, 136, 128, 234, 142, 139, 186,  14, 143, 175, 131}},
       .allowsOutsideTile = true},
      // tilesetter
      {.size = {11, 5},
       .wholeTiles = {11, false,
                      { 56, 248, 224,  32,  40, 232, 184, 160, 168, 187,  -1,
                        62, 255, 227,  34,  46, 239, 191, 163, 175, 238,  -1,
                        14, 143, 131,   2,  58, 251, 254, 226, 250, 186, 234,
                         8, 136, 128,   0,  10, 139, 142, 130, 138, 174, 171,
                        -1,  -1,  -1,  -1,  42, 235, 190, 162, 170,  -1,  -1}},
       .allowsOutsideTile = true},
      // dual
      {.size = {4, 4},
       .wholeTiles = {4, true,
                      { 4, 10, 13, 12,
                        9, 14, 15,  7,
                        2,  3, 11,  5,
                        0,  8,  6,  1}}},
      // wang
      {.size = {5, 3},
       .wholeTiles = {5, true,
                      { 8, 12,  4,  7, 11,
                       10, 15,  5, 13, 14,
                        2,  3,  1,  9,  6}},
       .allowsOutsideTile = true},
      // lpc
      {.size = {3, 6},
       .wholeTiles = {3, true,
                      {-1,  7, 11,
                       -1, 13, 14,
                        8, 12,  4,
                       10, 15,  5,
                        2,  3,  1,
                       -1, -1, -1}}},
  }};
  // clang-format on
  return kDefinitions[static_cast<size_t>(layout)];
}

std::optional<SheetPlan> fitLayout(SheetLayout layout, glm::ivec2 imageSize) {
  const LayoutDefinition& definition = getLayoutDefinition(layout);
  const Offset size = definition.size;
  if (imageSize.y <= 0 || imageSize.y % (2 * size.y) != 0) return std::nullopt;
  SheetPlan plan{.layout = layout, .tileSize = imageSize.y / size.y};
  if (imageSize.x % plan.tileSize != 0) return std::nullopt;
  const int columnCount = imageSize.x / plan.tileSize;

  if (definition.blocks.empty()) {
    plan.wholeTiles = wholeTileLayout(layout, columnCount > size.x);
    if (columnCount != plan.wholeTiles.columns) return std::nullopt;
    return plan;
  }
  if (definition.repeats ? columnCount % size.x != 0 : columnCount != size.x) return std::nullopt;
  plan.repeatCount = columnCount / size.x;
  for (const BlockGrid& grid : definition.blocks) {
    const Offset step = grid.format.size;
    for (int i = 0; i < grid.count.x * grid.count.y; ++i) {
      const Offset origin{grid.origin.x + i % grid.count.x * step.x,
                          grid.origin.y + i / grid.count.x * step.y};
      std::vector<Offset>& frames = plan.blocks.emplace_back(SheetPlan::Block{&grid}).frames;
      for (int repeat = 0; repeat < plan.repeatCount; ++repeat) {
        for (const Offset offset : grid.frameOffsets)
          frames.push_back({origin.x + offset.x + repeat * size.x, origin.y + offset.y});
      }
      // Three floor frames are the water of an A1 sheet, which plays 0, 1, 2, 1.
      if (layout == SheetLayout::Floor && frames.size() == 3) frames.push_back(frames[1]);
    }
  }
  return plan;
}

std::optional<Offset> WholeTileLayout::placeOf(int number) const {
  const auto place = static_cast<int>(std::ranges::find(tiles, number) - tiles.begin());
  if (place == std::ssize(tiles)) return std::nullopt;
  return Offset{place % columns, place / columns};
}

WholeTileLayout wholeTileLayout(SheetLayout layout, bool withOutside) {
  WholeTileLayout whole = getLayoutDefinition(layout).wholeTiles;
  if (!withOutside || !getLayoutDefinition(layout).allowsOutsideTile) return whole;
  const int outside = whole.byCorners ? 0 : WholeTileLayout::kOutside;
  if (layout == SheetLayout::Blob) {
    std::ranges::replace(whole.tiles, WholeTileLayout::kUnused, outside);
    return whole;
  }
  for (int row = whole.rows(); row-- > 0;) {
    whole.tiles.insert(whole.tiles.begin() + row * whole.columns,
                       row == 1 ? outside : WholeTileLayout::kUnused);
  }
  ++whole.columns;
  return whole;
}

}  // namespace quadrel

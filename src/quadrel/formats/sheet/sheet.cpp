#include "quadrel/formats/sheet/sheet.hpp"

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/sheet/layouts.hpp"
#include "quadrel/formats/sheet/tsx_file.hpp"

namespace quadrel {
namespace {

Autotile extractBlock(const Image& sheet, int tileSize, const SheetPlan::Block& block) {
  const BlockGrid& grid = *block.grid;
  const Offset size = grid.format.size;
  Autotile autotile{.quarterSize = tileSize / 2,
                    .palette = *grid.format.palette,
                    .joining = grid.format.joining,
                    .joins = grid.joins,
                    .countedLast = !grid.tileOffsets.empty()};
  const auto cropTiles = [&](int x, int y, Offset count) {
    return sheet.crop(x * tileSize, y * tileSize, count.x * tileSize, count.y * tileSize);
  };
  for (const Offset origin : block.frames) {
    Image& frame = autotile.frames.emplace_back(
        kPieceColumns * autotile.quarterSize,
        kPiecesPerBlock / kPieceColumns * autotile.quarterSize, Rgba(0));
    if (grid.tileOffsets.empty()) frame.paste(cropTiles(origin.x, origin.y, size), 0, 0);
    for (int i = 0; i < std::ssize(grid.tileOffsets); ++i) {
      const Offset offset = grid.tileOffsets[i];
      frame.paste(cropTiles(origin.x + offset.x, origin.y + offset.y, {1, 1}),
                  i % size.x * tileSize, i / size.x * tileSize);
    }
  }
  return autotile;
}

Autotiles extractAutotiles(const Image& sheet, const SheetPlan& plan, const std::string& name) {
  const LayoutDefinition& definition = getLayoutDefinition(plan.layout);
  if (plan.blocks.empty()) {
    TileRun run = addMissingTiles(makeSheetRun(plan.wholeTiles, sheet));
    run.name = name;
    run.framesPerSecond = definition.framesPerSecond;
    return makeAutotiles(run);
  }
  Autotiles autotiles;
  for (const SheetPlan::Block& block : plan.blocks) {
    Autotile& autotile = autotiles.emplace_back(extractBlock(sheet, plan.tileSize, block));
    autotile.name = definition.repeats ? name : fmt::format("{} {}", name, autotiles.size());
    autotile.framesPerSecond = definition.framesPerSecond;
  }
  return autotiles;
}

/// The sheet's tiles side by side, or nothing if its size rules out tiles of `tile` pixels. The
/// last row and column may be followed by the margin, the spacing, both or neither.
Image withoutGaps(const Image& sheet, SheetGaps gaps, int tile) {
  const int pitch = tile + gaps.spacing;
  for (const int after : {gaps.margin, 0, gaps.spacing, gaps.margin + gaps.spacing}) {
    const glm::ivec2 span =
        glm::ivec2(sheet.width, sheet.height) - gaps.margin - after + gaps.spacing;
    if (std::min(span.x, span.y) < pitch || span.x % pitch != 0 || span.y % pitch != 0) continue;
    Image packed(span.x / pitch * tile, span.y / pitch * tile);
    forEachCell({0, 0, 0, span.x / pitch, span.y / pitch}, [&](CellRef at) {
      packed.paste(sheet.crop(gaps.margin + at.x * pitch, gaps.margin + at.y * pitch, tile, tile),
                   at.x * tile, at.y * tile);
    });
    return packed;
  }
  return {};
}

/// The layout of a sheet with gaps, and the size of its tiles.
std::pair<SheetLayout, int> detectSpacedLayout(const Path& path, const Image& sheet,
                                               std::optional<SheetLayout> given, SheetGaps gaps) {
  for (int tile = 2; tile <= limits::kTilePixels; tile += 2) {
    const Image packed = withoutGaps(sheet, gaps, tile);
    if (packed.empty()) continue;
    try {
      const SheetLayout layout = given ? *given : detectSheetLayout(path, packed, tile);
      const std::optional<SheetPlan> plan = fitLayout(layout, {packed.width, packed.height});
      if (plan && plan->tileSize == tile) return {layout, tile};
    } catch (const Error&) {
      continue;  // Another size may suit.
    }
  }
  throwFileError(Cause::Malformed, path,
                 "{}x{} pixels, with a margin of {} and a spacing of {}, {}", sheet.width,
                 sheet.height, gaps.margin, gaps.spacing,
                 given ? fmt::format("do not fit the {} layout", nameOf(*given))
                       : "settle no layout; check those, or give --layout");
}

}  // namespace

Autotiles readSheet(const Path& path, std::optional<SheetLayout> layout, Notices* notices,
                    SheetGaps gaps) {
  if (isTsxFile(path)) return makeWangAutotiles(readTsxFile(path), notices);
  const Error tooLarge = fileError(Cause::TooLarge, path,
                                   fmt::format("the limits are {} pixels a tile and {} frames",
                                               limits::kTilePixels, kMostFrames));
  constexpr int kMostRows = 16;
  if (infoOfImage(path).size.y > kMostRows * limits::kTilePixels) throw Error(tooLarge);
  Image sheet = readImage(path);
  const bool isLayoutGiven = layout.has_value();
  int spacedTile = 0;
  if (gaps != SheetGaps())
    std::tie(layout, spacedTile) = detectSpacedLayout(path, sheet, layout, gaps);
  if (!layout) layout = detectSheetLayout(path, sheet);
  if (layout == SheetLayout::Chipset) sheet = readImage(path, true);
  if (spacedTile != 0) sheet = withoutGaps(sheet, gaps, spacedTile);
  const std::optional<SheetPlan> plan = fitLayout(*layout, {sheet.width, sheet.height});
  if (!plan) {
    const LayoutDefinition& definition = getLayoutDefinition(*layout);
    throwFileError(Cause::Malformed, path,
                   "{}x{} pixels do not fit the {} layout: {}x{} tiles{}, of an even size",
                   sheet.width, sheet.height, nameOf(*layout), definition.size.x, definition.size.y,
                   definition.repeats ? " a frame" : "");
  }
  if (plan->tileSize > limits::kTilePixels || plan->repeatCount > static_cast<int>(kMostFrames))
    throw Error(tooLarge);

  Autotiles autotiles = extractAutotiles(sheet, *plan, path.stem().string());
  if (notices == nullptr) return autotiles;
  const auto count = std::ranges::count(autotiles, 0, &Autotile::outsideOf);
  addFileNotice(*notices, path, "layout {}, with {}-pixel tiles and {} {}{}", nameOf(*layout),
                plan->tileSize, count, count == 1 ? "kind" : "kinds",
                plan->repeatCount > 1 ? fmt::format(" in {} frames", plan->repeatCount) : "");
  if (isLayoutGiven && scoreBorders(*plan, sheet).match == BorderMatch::Mismatch) {
    addFileNotice(*notices, path,
                  "its tile borders do not match in the given layout, {}, so maps will show seams",
                  nameOf(*layout));
  }
  return autotiles;
}

}  // namespace quadrel

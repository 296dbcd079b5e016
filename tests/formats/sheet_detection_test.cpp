// A layout is detected only where the tile borders match.
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/sheet/whole_tiles.hpp"
#include "support/images.hpp"
#include "support/sheets.hpp"

namespace quadrel::test {
namespace {

constexpr Rgba kFillColor(80, 170, 70, 255);
constexpr Rgba kOutlineColor(60, 40, 20, 255);

/// A 16-pixel tile with an outline of `width` pixels towards each missing neighbour.
Image drawOutlinedTile(int neighbours, int width) {
  constexpr std::array<int, 9> kRequired{NorthWest, North,     NorthEast, West,     0,
                                         East,      SouthWest, South,     SouthEast};
  const auto getBand = [&](int position) {
    return position < width ? 0 : position < 16 - width ? 1 : 2;
  };
  return drawn(16, 16, [&](int x, int y) {
    const int required = kRequired[3 * getBand(y) + getBand(x)];
    return (neighbours & required) == required ? kFillColor : kOutlineColor;
  });
}

/// A 16-pixel tile of a dual grid, filled round each corner in `corners`.
Image drawCornerTile(int corners) {
  return drawn(16, 16, [&](int x, int y) {
    float coverage = 0;
    for (int corner = 0; corner < 4; ++corner) {
      const glm::vec2 distance =
          glm::abs(glm::vec2(x, y) + 0.5F - 16.F * glm::vec2(corner & 1, corner >> 1));
      if ((corners >> corner & 1) != 0) coverage += (16 - distance.x) * (16 - distance.y) / 16;
    }
    return coverage > 5 ? kFillColor : Rgba(0);
  });
}

/// Draws a 16-pixel tile for each of `numbers` that is not negative, row by row.
template <typename DrawTile>
Image drawTileGrid(int columnCount, const std::vector<int>& numbers, const DrawTile& drawTile) {
  const int count = static_cast<int>(numbers.size());
  Image sheet(16 * columnCount, 16 * (count / columnCount), Rgba(0));
  for (int i = 0; i < count; ++i) {
    if (numbers[i] >= 0)
      sheet.paste(drawTile(numbers[i]), i % columnCount * 16, i / columnCount * 16);
  }
  return sheet;
}

Image drawOutlinedSheet(int columnCount, const std::vector<int>& masks, int width = 3) {
  return drawTileGrid(columnCount, masks, [&](int mask) { return drawOutlinedTile(mask, width); });
}

Image drawCornerSheet(int columnCount, const std::vector<int>& masks) {
  return drawTileGrid(columnCount, masks, [](int mask) { return drawCornerTile(mask); });
}

/// Checks that `sheet` is refused whatever its name, and that the message offers no layout.
void checkNoLayoutMatches(const Image& sheet) {
  for (const std::string_view name : kSheetLayoutNames) {
    const auto failure = failureOf([&] { detectSheetLayout(std::string(name) + ".png", sheet); });
    CHECK(failure.mentions("in which the tile borders match"));
    CHECK(!failure.mentions("--layout"));
  }
}

TEST_CASE("a sheet with the size of a layout but other tiles is refused under any name") {
  for (const int width : {1, 3}) {
    INFO("outline width ", width);
    // Sides only, as a fence has them.
    checkNoLayoutMatches(drawOutlinedSheet(
        4, {32, 40, 168, 160, 34, 42, 170, 162, 2, 10, 138, 130, 0, 8, 136, 128}, width));
    // One tile for each kind of quarter.
    checkNoLayoutMatches(drawOutlinedSheet(5, {0, 34, 136, 170, 255}, width));
    // A box, with a column, a row and two single tiles.
    checkNoLayoutMatches(drawOutlinedSheet(
        5, {56, 248, 224, 32, 170, 62, 255, 227, 2, 0, 14, 143, 131, 8, 128}, width));
    std::vector<int> ascending(kBlobTiles.neighbours.begin(), kBlobTiles.neighbours.end());
    ascending.push_back(-1);
    checkNoLayoutMatches(drawOutlinedSheet(12, ascending, width));
  }
}

TEST_CASE("real sheets of other layouts are refused" * RequiresData({"cases/sheets"})) {
  for (const char* name :
       {"fence-4x4.png", "five-tiles.png", "box-5x3.png", "other-order-12x4.png"}) {
    INFO(name);
    checkNoLayoutMatches(readImage(getDataPath("cases/sheets") / name));
  }
}

TEST_CASE("a sheet with two tiles swapped is refused") {
  for (const SheetLayout layout : kWholeTileLayouts) {
    INFO(nameOf(layout));
    WholeTileLayout tiles = wholeTileLayout(layout);
    const auto drawSheet = [&] {
      return tiles.byCorners ? drawCornerSheet(tiles.columns, tiles.tiles)
                             : drawOutlinedSheet(tiles.columns, tiles.tiles);
    };
    CHECK(detectSheetLayout("a.png", drawSheet()) == layout);
    std::swap(tiles.tiles[3], tiles.tiles[4]);
    checkNoLayoutMatches(drawSheet());
  }
}

TEST_CASE("a blob that was generated from a block is detected even if the block has seams") {
  const Scratch scratch;
  const Image block = resizedNearest(noisePicture(6, 8), 48, 64);
  const Autotile autotile = readSheet(saved(scratch / "a.png", block), SheetLayout::Xp).at(0);
  const Image blob = drawTileGrid(12, wholeTileLayout(SheetLayout::Blob).tiles,
                                  [&](int mask) { return autotile.tile(0, mask); });
  CHECK(detectSheetLayout("a.png", blob) == SheetLayout::Blob);
}

TEST_CASE("grid lines over a template do not hide its layout") {
  const Image sheet = drawCornerSheet(4, wholeTileLayout(SheetLayout::Dual).tiles);
  const Image lined = drawn(64, 64, [&](int x, int y) {
    return x % 16 % 15 == 0 || y % 16 % 15 == 0 ? kOutlineColor : sheet.at(x, y);
  });
  CHECK(detectSheetLayout("a.png", lined) == SheetLayout::Dual);
}

TEST_CASE("a name cannot override the borders") {
  // A blob has the size of four XP frames.
  const Image blob = drawOutlinedSheet(12, wholeTileLayout(SheetLayout::Blob).tiles);
  CHECK(detectSheetLayout("xp.png", blob) == SheetLayout::Blob);
  const Image gradient = drawn(256, 192, [](int x, int y) { return Rgba(x, y, 0, 255); });
  checkNoLayoutMatches(gradient);
}

TEST_CASE("a tie offers the layouts that match, and no other of that size") {
  const Image flat(192, 64, kFillColor);
  Image twoColors = flat;
  twoColors.paste(Image(48, 64, kOutlineColor), 48, 0);
  const auto failure = failureOf([&] { detectSheetLayout("a.png", flat); });
  CHECK(failure.mentions("xp at 16 pixels, or blob at 16 pixels; give --layout"));
  CHECK(detectSheetLayout("blob.png", flat) == SheetLayout::Blob);
  checkNoLayoutMatches(twoColors);
}

TEST_CASE("a strip is detected if its tiles are frames of one animation") {
  const Image texture = noisePicture(32, 32);
  const Image scrolling =
      drawn(128, 32, [&](int x, int y) { return texture.wrapped(x % 32, y + x / 32 * 8); });
  CHECK(detectSheetLayout("a.png", scrolling) == SheetLayout::Strip);
  CHECK(detectSheetLayout("a.png", scrolling.crop(0, 0, 96, 32)) == SheetLayout::Strip);
  CHECK(detectSheetLayout("a.png", texture) == SheetLayout::Strip);
}

TEST_CASE("a given layout is used, with a warning if its borders do not match") {
  const Scratch scratch;
  std::vector<int> tiles = wholeTileLayout(SheetLayout::Dual).tiles;
  Notices notices;
  readSheet(saved(scratch / "a.png", drawCornerSheet(4, tiles)), SheetLayout::Dual, &notices);
  CHECK(notices.size() == 1);
  std::ranges::sort(tiles);
  readSheet(saved(scratch / "a.png", drawCornerSheet(4, tiles)), SheetLayout::Dual, &notices);
  CHECK(notices.back().find("borders do not match") != std::string::npos);
}

void checkLpcSheet(const Path& path) {
  const SheetCase lpc{SheetLayout::Lpc, 3, 6, nullptr, "-1 7 11 -1 13 14 8 12 4 10 15 5 2 3 1"};
  // A ring with a spur, and an isolated cell. No two cells touch only at a corner.
  GreyImage map(9, 5);
  map.paste(GreyImage(3, 3, 1), 1, 1);
  map.at(2, 2) = 0;
  map.at(4, 2) = map.at(7, 2) = 1;
  CHECK(detectSheetLayout(path, readImage(path)) == SheetLayout::Lpc);
  CHECK(renderOverlay(readSheet(path), map) == lookedUp(lpc, readImage(path), map));
}

TEST_CASE("a real LPC sheet is a dual grid" * RequiresData({"cases/sheets/lpc-3x6.png"})) {
  checkLpcSheet(getDataPath("cases/sheets/lpc-3x6.png"));
}

TEST_CASE("an LPC sheet is a dual grid whose diagonal tiles are assembled") {
  const Scratch scratch;
  const Image sheet =
      drawCornerSheet(3, {0, 7, 11, 0, 13, 14, 8, 12, 4, 10, 15, 5, 2, 3, 1, 15, 15, 15});
  const Path lpcPath = saved(scratch / "a.png", sheet);
  checkLpcSheet(lpcPath);

  const Image wang = drawCornerSheet(5, {8, 12, 4, 7, 11, 10, 15, 5, 13, 14, 2, 3, 1, -1, -1});
  for (const Path& path : {lpcPath, saved(scratch / "wang.png", wang)}) {
    const Autotiles autotiles = readSheet(path);
    for (const int corners : {0b0110, 0b1001}) {
      Image expected = drawCornerTile(corners & 0b0011);
      std::ranges::transform(expected.values, drawCornerTile(corners & 0b1100).values,
                             expected.values.begin(),
                             [](Rgba a, Rgba b) { return a.a != 0 ? a : b; });
      CHECK(runOfKind(autotiles, 1, true, 16).draw(corners, 0) == expected);
    }
  }
}

TEST_CASE("real chipsets are detected" * RequiresData({"chipsets"})) {
  const Path real = getDataPath("chipsets");
  for (const Path& path : listFolder(real))
    CHECK(detectSheetLayout("a.png", readImage(path)) == SheetLayout::Chipset);
}

}  // namespace
}  // namespace quadrel::test

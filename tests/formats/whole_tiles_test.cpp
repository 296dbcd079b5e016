// Sheets of whole tiles, in and out.
#include <numeric>

#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/overlay_png.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/formats/sheet/joins.hpp"
#include "quadrel/formats/sheet/sheet_export.hpp"
#include "quadrel/formats/source.hpp"
#include "quadrel/formats/tiled/tiled_map.hpp"
#include "quadrel/formats/tiled/tiled_tile_set.hpp"
#include "support/compositor.hpp"
#include "support/images.hpp"
#include "support/sheets.hpp"

namespace quadrel::test {
namespace {

Image exportedPicture(const World& world, const Scratch& scratch) {
  writeOverlayPng(world, scratch / "map.png", world.nativeCellPixels());
  return readImage(scratch / "map.png");
}

Art artOfSheet(const Path& sheet, SheetLayout layout) {
  return {.autotiles = std::make_shared<Autotiles>(readSheet(sheet, layout))};
}

bool saysLost(const Notices& notices, std::string_view words) {
  return std::ranges::any_of(
      notices, [&](const std::string& notice) { return notice.find(words) != std::string::npos; });
}

void checkWholeTileSheet(const SheetCase& shape, const Path& file,
                         std::optional<SheetLayout> layout) {
  const Scratch scratch;
  const GreyImage map = randomFilling(40, 24);
  INFO(file);
  const World world = worldOfMap(readSheet(file, layout), map);
  const Image expected = lookedUp(shape, readImage(file), map);
  CHECK(exportedPicture(world, scratch) == expected);
  writeWorldFile(world, scratch / "a.quadrel");
  const World opened = readWorldFile(scratch / "a.quadrel", builtIn()).world;
  CHECK(exportedPicture(opened, scratch) == expected);
  CHECK(joiningsOf(*opened.art.autotiles) == joiningsOf(*world.art.autotiles));
  if (layout || kOnWindows) return;
  writeTmx(world, scratch / "a.tmx");
  runIn(scratch, "tmxrasterizer a.tmx drawn.png");
  // Qt keeps colours multiplied by their alpha, which rounds those that are partly clear.
  CHECK(std::ranges::equal(
      readImage(scratch / "drawn.png").values, expected.values, [](Rgba a, Rgba b) {
        const glm::ivec3 apart = glm::abs(glm::ivec3(a) - glm::ivec3(b)) * int{b.a};
        return a.a == b.a && std::max({apart.r, apart.g, apart.b}) < 255;
      }));
}

TEST_CASE("sheets of whole tiles draw as a plain lookup does, when saved and in Tiled too") {
  const Scratch scratch;
  for (const SheetCase& shape : kSheetCases) {
    checkWholeTileSheet(
        shape, saved(scratch / "noise.png", noisePicture(shape.columns * 6, shape.rows * 6)),
        shape.layout);
  }
}

TEST_CASE("real sheets of whole tiles draw as a plain lookup does" *
          RequiresData({"cases/sheets"})) {
  for (const SheetCase& shape : kSheetCases) {
    if (shape.real != nullptr)
      checkWholeTileSheet(shape, getDataPath("cases/sheets") / shape.real, std::nullopt);
  }
}

TEST_CASE("each layout is found at any tile size, also where another has the same size") {
  const Art art = builtIn().all();
  for (const SheetLayout layout : kWholeTileLayouts) {
    for (const int tile : {8, 16, 24, 32, 48}) {
      for (const SheetRequest& request :
           {SheetRequest{layout, 1, 0, std::nullopt, tile}, SheetRequest{layout, 4, 0, 6, tile},
            SheetRequest{layout, 0, 8, std::nullopt, tile}, SheetRequest{layout, 0, 6, 0, tile}}) {
        INFO(nameOf(layout), " at ", tile, ", kind ", request.kind, ", material ",
             request.material);
        CHECK(detectSheetLayout("a.png", makeSheet(art, request).picture()) == layout);
      }
    }
  }
  // Four XP frames are as large as a blob, and a wall block as a dual grid.
  const Autotiles& kinds = *builtIn().overworld().autotiles;
  for (const int zoom : {1, 2, 3}) {
    Image frames(192, 64);
    for (int frame = 0; frame < 4; ++frame) frames.paste(kinds[1].frames[frame], 48 * frame, 0);
    CHECK(detectSheetLayout("a.png", resizedNearest(frames, 192 * zoom, 64 * zoom)) ==
          SheetLayout::Xp);
    Image block(32, 32);
    const std::array corners{East | South | SouthEast, West | South | SouthWest,
                             East | North | NorthEast, West | North | NorthWest};
    for (int i = 0; i < 4; ++i) block.paste(kinds[1].tile(0, corners[i]), i % 2 * 16, i / 2 * 16);
    CHECK(detectSheetLayout("a.png", resizedNearest(block, 32 * zoom, 32 * zoom)) ==
          SheetLayout::Wall);
  }
}

TEST_CASE("margins and spacing are taken out of a sheet") {
  const Scratch scratch;
  for (const SheetLayout layout : kWholeTileLayouts) {
    const Image packed = makeSheet(builtIn().overworld(), {layout, 2}).picture();
    const Autotiles expected = readSheet(saved(scratch / "a.png", packed));
    for (const SheetGaps gaps : {SheetGaps{1, 2}, SheetGaps{0, 1}, SheetGaps{4, 0}}) {
      const auto placeOf = [&](int at) { return gaps.margin + at + at / 16 * gaps.spacing; };
      Image spaced(placeOf(packed.width - 1) + 1 + gaps.margin,
                   placeOf(packed.height - 1) + 1 + gaps.margin, {255, 0, 255, 255});
      forEachCell({0, 0, 0, packed.width, packed.height}, [&](CellRef at) {
        spaced.at(placeOf(at.x), placeOf(at.y)) = packed.at(at.x, at.y);
      });
      const Path file = saved(scratch / "spaced.png", spaced);
      CHECK(readSheet(file, std::nullopt, nullptr, gaps).at(0).frames == expected[0].frames);
      CHECK(readSheet(file, layout, nullptr, gaps).at(0).frames == expected[0].frames);
    }
  }
  CHECK(failureOf([&] {
          readSheet(scratch / "spaced.png", SheetLayout::Blob, nullptr, {4, 0});
        }).mentions("a margin of 4"));
}

TEST_CASE("an autotile written as a sheet draws the same when read back, or says what is lost") {
  const Scratch scratch;
  const GreyImage map = randomFilling(30, 20);
  const auto source = [&](int columns, int rows, SheetLayout layout) {
    return artOfSheet(saved(scratch / "in.png", noisePicture(8 * columns, 8 * rows)), layout);
  };
  using enum SheetLayout;
  // Each has whether the 47-tile layouts hold it, and whether the 16-tile ones do.
  for (const auto& [art, asBlob, asDual] : {std::tuple(source(2, 3, Floor), true, true),
                                            {source(3, 4, Xp), true, false},
                                            {source(12, 4, Blob), true, false},
                                            {source(4, 4, Dual), false, true}}) {
    const Image before = exportedPicture(worldOfMap(*art.autotiles, map), scratch);
    for (const SheetLayout layout : kWholeTileLayouts) {
      const bool exact = layout == Blob || layout == Tilesetter ? asBlob : asDual;
      CHECK(saysLost(writeSheet(art, {layout, 1}, scratch / "out.png"), "lost") == !exact);
      const World back = worldOfMap(readSheet(scratch / "out.png", layout), map);
      CHECK((exportedPicture(back, scratch) == before) == exact);
    }
  }
  CHECK(saysLost(writeSheet(source(6, 4, Xp), {Blob, 1}, scratch / "out.png"), "2 frames"));
  CHECK(failureOf([&] { makeSheet(source(2, 3, Floor), {Blob, 2}); }).mentions("no kind 2"));
  CHECK(failureOf([&] {
          makeSheet(source(2, 3, Floor), {.kind = 1, .tileSize = 12});
        }).mentions("multiple of 8"));
}

TEST_CASE("a sheet of a material has no more of a step at its tiles' borders than within them") {
  const GreyImage map = randomFilling(24, 12);
  for (const SheetCase& shape : {kSheetCases[0], kSheetCases[2], kSheetCases[3], kSheetCases[6]}) {
    for (const int tile : {20, 48}) {
      const MadeSheet sheet = makeSheet(builtIn().all(), {shape.layout, 0, 9, 7, tile});
      const Image picture = drawMapWith(sheet.layout, sheet.picture(), map);
      if (sheet.layout.byCorners) CHECK(picture == lookedUp(shape, sheet.picture(), map));
      CHECK(std::ranges::all_of(picture.values, [](Rgba pixel) { return pixel.a == 255; }));
      std::vector<double> steps(tile);
      for (int y = 1; y < picture.height; ++y) {
        steps[y % tile] += meanError(picture.crop(0, y - 1, picture.width, 1),
                                     picture.crop(0, y, picture.width, 1));
        steps[y % tile] += meanError(picture.crop(y - 1, 0, 1, picture.height),
                                     picture.crop(y, 0, 1, picture.height));
      }
      const double mean = std::accumulate(steps.begin(), steps.end(), 0.) / tile;
      CHECK(steps[sheet.layout.byCorners ? tile / 2 : 0] < 1.2 * mean);
    }
  }
}

TEST_CASE("a dual grid's edge is kept in a blob wherever it lies, or the blob is refused") {
  const Scratch scratch;
  const Rgba inside(200, 90, 40, 255);
  const Rgba outside(20, 200, 40, 255);
  // The edge lies `reach` pixels from the filled corners. The side that has more is drawn as
  // squares.
  const auto dual = [&](int reach) {
    const WholeTileLayout layout = wholeTileLayout(SheetLayout::Dual);
    const bool spills = reach > 8;
    const int side = spills ? reach : 16 - reach;
    Image sheet(64, 64, spills ? outside : inside);
    for (int i = 0; i < 64; ++i) {
      if (((layout.tiles[i / 4] >> i % 4 & 1) != 0) != spills) continue;
      sheet.paste(Image(side, side, spills ? inside : outside),
                  i / 4 % 4 * 16 + i % 2 * (16 - side), i / 16 * 16 + i / 2 % 2 * (16 - side));
    }
    return artOfSheet(saved(scratch / "in.png", sheet), SheetLayout::Dual);
  };
  for (const auto& [reach, rim] : {std::pair(5, 3), {12, 4}}) {
    const Art art = dual(reach);
    const MadeSheet sheet = makeSheet(art, {SheetLayout::Blob, 1});
    CHECK(saysLost(sheet.lost, "moved in") == (reach > 8));
    for (const int neighbours : kBlobTiles.neighbours) {
      Image expected(16, 16, inside);
      const std::array<int, 4> starts{0, rim, 16 - rim, 16};
      constexpr std::array<int, 9> kParts{NorthWest, North,     NorthEast, West,     0,
                                          East,      SouthWest, South,     SouthEast};
      for (int i = 0; i < 9; ++i) {
        if ((neighbours & kParts[i]) == kParts[i]) continue;
        expected.paste(
            Image(starts[i % 3 + 1] - starts[i % 3], starts[i / 3 + 1] - starts[i / 3], outside),
            starts[i % 3], starts[i / 3]);
      }
      CHECK(sheet.tiles.draw(neighbours, 0) == expected);
    }
  }
  CHECK(failureOf([&] { makeSheet(dual(9), {SheetLayout::Blob, 1}); }).mentions("just outside"));
}

TEST_CASE("the picture of an animated or packed tile set is not taken for a sheet") {
  const Scratch scratch;
  for (const SheetLayout layout : kWholeTileLayouts) {
    writeSheet(builtIn().overworld(), {layout, 2}, scratch / "a.tsx");
    const Path copy = saved(scratch / "copy.png", readImage(scratch / "a-tiles.png"));
    for (const Path& picture : {scratch / "a-tiles.png", copy})
      CHECK(failureOf([&] { readSheet(picture); }).mentions("give the .tsx"));
  }
  writeTsx({builtIn().overworld().autotiles->at(0)}, scratch / "b.tsx");
  CHECK(failureOf([&] { readSheet(scratch / "b-tiles.png"); }).mentions("give the .tsx"));
}

TEST_CASE("an odd tile size is remarked on, and ground beneath an opaque autotile is refused") {
  const Scratch scratch;
  Art art = builtIn().all();
  for (const int tile : {32, 33})
    CHECK(saysLost(makeSheet(art, {.tileSize = tile}).lost, "even size") == (tile == 33));
  const Path opaque = saved(scratch / "a.png", Image(16, 24, Rgba(255)));
  art.autotiles = artOfSheet(opaque, SheetLayout::Floor).autotiles;
  CHECK(failureOf([&] { makeSheet(art, {SheetLayout::Blob, 1, 0, 2}); }).mentions("opaque"));
  // A dual grid has the empty cells in its tiles.
  CHECK(makeSheet(art, {SheetLayout::Dual, 1, 0, 2}).picture() !=
        makeSheet(art, {SheetLayout::Dual, 1}).picture());
}

TEST_CASE("Tiled reads the Wang set of each layout" * doctest::skip(kOnWindows)) {
  const Scratch scratch;
  for (const auto& [layout, count, expected] :
       {std::tuple(SheetLayout::Blob, 47, R"(tileid="0" wangid="0,0,0,0,1,0,0,0")"),
        {SheetLayout::Tilesetter, 47, R"(tileid="0" wangid="0,0,1,1,1,0,0,0")"},
        {SheetLayout::Dual, 16, R"(tileid="0" wangid="0,2,0,2,0,1,0,2")"},
        {SheetLayout::Wang, 15, R"(tileid="0" wangid="0,2,0,1,0,2,0,2")"}}) {
    writeSheet(builtIn().overworld(), {layout, 2}, scratch / "a.tsx");
    runIn(scratch, "tiled --export-tileset tsx a.tsx back.tsx");
    const std::string back = textOf(scratch / "back.tsx");
    CHECK(back.find(expected) != std::string::npos);
    int tiles = 0;
    for (size_t at = 0; (at = back.find("<wangtile", at)) != std::string::npos; ++at) ++tiles;
    CHECK(tiles == count);
    const Image sheet = makeSheet(builtIn().overworld(), {layout, 2}).picture();
    const Image frames = readImage(scratch / "a-tiles.png");
    REQUIRE(frames.height == 4 * sheet.height);
    CHECK(frames.crop(0, 0, sheet.width, sheet.height) == sheet);
  }
}

TEST_CASE("kinds are joined by number or name, and outsides take no number from other sheets") {
  const Scratch scratch;
  Source source;
  for (const char* name : {"Grass.png", "sand.png"})
    source.autotiles.push_back(saved(scratch / name, noisePicture(16, 16)));
  source.layout = SheetLayout::Dual;
  source.joins = {"grass:2"};
  Notices notices;
  Autotiles kinds = *loadAutotiles(source, builtIn(), notices);
  REQUIRE(kinds.size() == 4);
  CHECK(kinds[1].name == "sand");
  CHECK((kinds[2].outsideOf == 1 && kinds[3].outsideOf == 2));
  CHECK((kinds[0].joins == 1 << 2 && kinds[1].joins.none()));
  joinKinds(kinds, "1, 2");
  CHECK(kinds[1].joins == 1 << 1);
  for (const char* wrong : {"1", "1,1", "1,3", "1,", "1:road", "1:2:1"})
    CHECK(failureOf([&] { joinKinds(kinds, wrong); }).mentions("--join"));
}

TEST_CASE("a chipset's waters are counted after the blocks of all sheets") {
  const Scratch scratch;
  const Path chips = saved(scratch / "a.png", noisePicture(480, 256));
  Notices notices;
  const Autotiles kinds = *loadAutotiles({.autotiles = {chips, chips}}, builtIn(), notices);
  REQUIRE(kinds.size() == 30);
  CHECK(kinds[12].name == "a 1");
  CHECK(kinds[27].name == "a 13");
  CHECK(kinds[27].joins == (1 << 29 | 1 << 30));
}

}  // namespace
}  // namespace quadrel::test

// Tiled tile sets as autotiles.
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/sheet/sheet_export.hpp"
#include "quadrel/formats/sheet/tsx_file.hpp"
#include "quadrel/formats/tiled/tiled_tile_set.hpp"
#include "support/images.hpp"
#include "support/sheets.hpp"

namespace quadrel::test {
namespace {

using std::to_string;

/// The Wang id of a tile that has `color` at each of `corners`, and `background` at the others.
std::string formatCornerId(int corners, int color, int background) {
  std::string id;
  for (const int bit : {2, 8, 4, 1})
    id += ",0," + to_string((corners & bit) != 0 ? color : background);
  return id.substr(1);
}

/// The same for a neighbour mask.
std::string formatNeighbourId(int neighbours, int color, int background) {
  std::string id;
  for (const Compass bit : {North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest})
    id += "," + to_string((neighbours & bit) != 0 ? color : background);
  return id.substr(1);
}

std::string formatWangTile(int tileId, const std::string& wangId) {
  return "<wangtile tileid='" + to_string(tileId) + "' wangid='" + wangId + "'/>";
}

/// A `<wangsets>` element with one set. Each letter of `colorNames` names a colour.
std::string formatWangSets(const std::string& type, std::string_view colorNames,
                           const std::string& tiles) {
  std::string xml = "<wangsets><wangset name='set' tile='-1' type='" + type + "'>";
  for (const char name : colorNames)
    xml +=
        std::string("<wangcolor color='#ff0000' tile='-1' probability='1' name='") + name + "'/>";
  return xml + tiles + "</wangset></wangsets>";
}

/// Wang tiles in which tile `firstId + n` has the corner mask n, for each n in [`min`, `max`].
std::string formatCornerTiles(int color, int background, int firstId = 0, int min = 0,
                              int max = 15) {
  std::string xml;
  for (int corners = min; corners <= max; ++corners)
    xml += formatWangTile(firstId + corners, formatCornerId(corners, color, background));
  return xml;
}

/// A directory with a tile set, whose image is one row of 8-pixel tiles.
struct TsxFixture {
  Scratch scratch;
  Image atlas = noisePicture(8 * 48, 8);
  Notices notices;

  Image getTile(int tileId) const { return atlas.crop(8 * tileId, 0, 8, 8); }

  Path writeXml(const std::string& xml) const { return scratch.write("a.tsx", xml); }

  Autotiles readTileSet(const std::string& children) {
    saved(scratch / "atlas.png", atlas);
    notices.clear();
    return readSheet(
        writeXml("<tileset name='a' tilewidth='8' tileheight='8'><image source='atlas.png'/>" +
                 children + "</tileset>"),
        std::nullopt, &notices);
  }

  bool hasNotice(std::string_view text) const {
    return std::ranges::any_of(
        notices, [&](const std::string& notice) { return notice.find(text) != std::string::npos; });
  }
};

Image getCornerTile(const Autotiles& autotiles, int autotileId, int corners, int frame = 0) {
  const int size = 2 * autotiles.at(autotileId - 1).quarterSize;
  return runOfKind(autotiles, autotileId, true, size).draw(corners, frame);
}

TEST_CASE_FIXTURE(TsxFixture, "both colours of a corner set are autotiles") {
  const Autotiles autotiles = readTileSet(formatWangSets("corner", "AB", formatCornerTiles(1, 2)));
  REQUIRE(autotiles.size() == 4);
  CHECK(hasNotice(R"(2 kinds: 1 "A", 2 "B")"));
  const SheetCase shape{SheetLayout::Dual, 48, 1, nullptr, "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"};
  const GreyImage map = randomFilling(24, 12);
  const Image expected = lookedUp(shape, atlas, map);
  CHECK(renderOverlay(autotiles, map) == expected);
  CHECK(renderOverlay(autotiles, map.converted([](uint8_t cell) -> uint8_t { return 2 - cell; })) ==
        expected);
  CHECK(renderOverlay(autotiles, map.converted([](uint8_t cell) -> uint8_t {
          return 2 - 2 * cell;
        })) == expected);
}

TEST_CASE_FIXTURE(TsxFixture, "each colour of a larger corner set lies on one background") {
  // B and C lie on A, and D lies on C.
  const Autotiles autotiles = readTileSet(formatWangSets(
      "corner", "ABCD",
      formatCornerTiles(2, 1) + formatCornerTiles(3, 1, 16, 1) + formatCornerTiles(4, 3, 32, 2)));
  CHECK(hasNotice(R"(3 kinds: 1 "B", 2 "C", 3 "D")"));
  CHECK(hasNotice(R"("A" is the background)"));
  for (int corners = 0; corners < 16; ++corners) {
    CHECK(getCornerTile(autotiles, 1, corners) == getTile(corners));
    CHECK(getCornerTile(autotiles, 2, corners) == getTile(corners == 0 ? 0 : 16 + corners));
  }
  CHECK(autotiles[1].joins == 1 << 3);
  CHECK(outsideOfKind(autotiles, 3) == nullptr);
  CHECK(autotiles[2].piece(0, autotiles[2].palette[0][0]) == getTile(32 + 8).crop(4, 4, 4, 4));
}

TEST_CASE_FIXTURE(TsxFixture, "a transparent colour is not an autotile") {
  atlas.paste(Image(8, 8, Rgba(0)), 0, 0);
  const Autotiles autotiles = readTileSet(formatWangSets("corner", "AB", formatCornerTiles(2, 1)));
  CHECK(hasNotice(R"(1 kind: 1 "B")"));
  CHECK(getCornerTile(autotiles, 1, 7) == getTile(7));
}

TEST_CASE_FIXTURE(TsxFixture,
                  "an edge set has a path on a background, in either order of colours") {
  constexpr int kEdges = North | East | South | West;
  const Rgba path(200, 150, 90, 255);
  const Rgba grass(40, 160, 40, 255);
  const auto drawPath = [&](int mask) {
    Image tile(8, 8, grass);
    if ((mask & North) != 0) tile.paste(Image(2, 5, path), 3, 0);
    if ((mask & South) != 0) tile.paste(Image(2, 5, path), 3, 3);
    if ((mask & West) != 0) tile.paste(Image(5, 2, path), 0, 3);
    if ((mask & East) != 0) tile.paste(Image(5, 2, path), 3, 3);
    return tile;
  };
  for (const int pathColor : {1, 2}) {
    std::string tiles;
    for (int mask = 0, tileId = 0; mask < 256; ++mask) {
      if ((mask & ~kEdges) != 0) continue;
      atlas.paste(drawPath(mask), 8 * tileId, 0);
      tiles += formatWangTile(tileId++, formatNeighbourId(mask, pathColor, 3 - pathColor));
    }
    const Autotiles autotiles = readTileSet(formatWangSets("edge", "AB", tiles));
    REQUIRE(autotiles.size() == 2);
    for (int mask = 0; mask < 256; ++mask) {
      CHECK(autotiles[2 - pathColor].tile(0, mask) == drawPath(0));
      if ((mask & kEdges) != 0) CHECK(autotiles[pathColor - 1].tile(0, mask) == drawPath(mask));
    }
    // The tile without a path is plain grass, so an isolated cell is assembled from dead ends.
    CHECK(autotiles[pathColor - 1].tile(0, 0).at(4, 4) == path);
  }
}

TEST_CASE_FIXTURE(TsxFixture, "the missing tiles of a mixed set are assembled from quarters") {
  // A 3x3 box, and one tile with four concave corners.
  constexpr std::array kMasks{56, 248, 224, 62, 255, 227, 14, 143, 131, 170};
  std::string tiles;
  for (int tileId = 0; const int mask : kMasks)
    tiles += formatWangTile(tileId++, formatNeighbourId(mask, 1, 0));
  const Autotile autotile = readTileSet(formatWangSets("mixed", "A", tiles)).at(0);
  CHECK(hasNotice("lacks 36 of 47 tiles"));
  for (int tileId = 0; const int mask : kMasks) CHECK(autotile.tile(0, mask) == getTile(tileId++));
  for (const int mask : kBlobTiles.neighbours) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      bool hasSource = false;
      for (int tileId = 0; tileId < std::ssize(kMasks); ++tileId) {
        hasSource |= pieceFor(kMasks[tileId], quarter) == pieceFor(mask, quarter) &&
                     autotile.piece(0, autotile.palette[mask][quarter]) ==
                         getTile(tileId).crop(quarter % 2 * 4, quarter / 2 * 4, 4, 4);
      }
      CHECK(hasSource);
    }
  }
}

TEST_CASE_FIXTURE(TsxFixture, "of several tiles with one Wang id the most probable is used") {
  const std::string set = formatWangSets(
      "corner", "A", formatCornerTiles(1, 0, 0, 1) + formatCornerTiles(1, 0, 16, 14));
  const Autotiles autotiles = readTileSet("<tile id='15' probability='0.1'/>" + set);
  CHECK(getCornerTile(autotiles, 1, 14) == getTile(14));
  CHECK(getCornerTile(autotiles, 1, 15) == getTile(31));
  CHECK(isInvisible(getCornerTile(autotiles, 1, 0)));
}

TEST_CASE_FIXTURE(TsxFixture, "animations of different lengths share one timeline") {
  const auto formatAnimation = [](int tileId, int firstDuration, int secondDuration) {
    return "<tile id='" + to_string(tileId) + "'><animation><frame tileid='20' duration='" +
           to_string(firstDuration) + "'/><frame tileid='21' duration='" +
           to_string(secondDuration) + "'/></animation></tile>";
  };
  const std::string set = formatWangSets("corner", "A", formatCornerTiles(1, 0, 0, 1));
  const Autotiles autotiles =
      readTileSet(formatAnimation(15, 100, 100) + formatAnimation(3, 200, 100) + set);
  REQUIRE(autotiles[0].frames.size() == 6);
  for (int time = 50; time < 1200; time += 100) {
    const int frame = autotiles[0].frameAt(time / 1000.0);
    CHECK(getCornerTile(autotiles, 1, 15, frame) == getTile(time % 200 < 100 ? 20 : 21));
    CHECK(getCornerTile(autotiles, 1, 3, frame) == getTile(time % 300 < 200 ? 20 : 21));
    CHECK(getCornerTile(autotiles, 1, 5, frame) == getTile(5));
  }
  const Autotile resampled = readTileSet(formatAnimation(15, 499, 501) + set).at(0);
  CHECK(hasNotice("resampled"));
  CHECK(resampled.frames.size() == 64);
  CHECK(resampled.framesPerSecond == doctest::Approx(64));
}

TEST_CASE_FIXTURE(TsxFixture, "flips and rotations are used only where they are allowed") {
  const std::string set = formatWangSets(
      "corner", "A", formatCornerTiles(1, 0, 0, 3, 3) + formatCornerTiles(1, 0, 0, 1, 1));
  const Image tile = getTile(1);
  const Image mirrored = drawn(8, 8, [&](int x, int y) { return tile.at(7 - x, y); });
  const Image inverted = drawn(8, 8, [&](int x, int y) { return tile.at(x, 7 - y); });
  const Image clockwise = drawn(8, 8, [&](int x, int y) { return tile.at(y, 7 - x); });
  const Autotiles horizontal =
      readTileSet("<transformations hflip='1' vflip='0' rotate='0'/>" + set);
  CHECK(getCornerTile(horizontal, 1, 2) == mirrored);
  CHECK(getCornerTile(horizontal, 1, 3) == getTile(3));
  CHECK(getCornerTile(horizontal, 1, 4) != inverted);
  CHECK(getCornerTile(readTileSet("<transformations vflip='1'/>" + set), 1, 4) == inverted);
  CHECK(getCornerTile(readTileSet("<transformations rotate='1'/>" + set), 1, 2) == clockwise);
  CHECK(getCornerTile(readTileSet(set), 1, 2) != mirrored);
}

TEST_CASE_FIXTURE(TsxFixture,
                  "margin, spacing and a transparent colour are read as Tiled reads them" *
                      doctest::skip(kOnWindows)) {
  // The image has spare pixels at the right and the bottom.
  Image image = noisePicture(3 + 5 * 10 + 4, 3 + 4 * 10 + 1);
  for (Rgba& pixel : image.values) pixel = pixel.r < 60 ? Rgba(255, 0, 128, 255) : pixel;
  saved(scratch / "art" / "spaced.png", image);
  const Path path = writeXml(
      "<tileset name='a' tilewidth='8' tileheight='8' margin='3' spacing='2'>"
      "<image source='art/spaced.png' trans='ff0080'/>" +
      formatWangSets("corner", "AB", formatCornerTiles(1, 2)) + "</tileset>");
  scratch.write(
      "a.tmx",
      "<map orientation='orthogonal' width='16' height='1' tilewidth='8' tileheight='8'>"
      "<tileset firstgid='1' source='a.tsx'/><layer width='16' height='1'><data encoding='csv'>"
      "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16</data></layer></map>");
  runIn(scratch, "tmxrasterizer a.tmx expected.png");
  atlas = withoutHiddenColours(readImage(scratch / "expected.png"));
  // The tile set overrides a layout and gaps that are meant for other sheets.
  const Autotiles autotiles = readSheet(path, SheetLayout::A2, nullptr, {1, 1});
  for (int corners = 0; corners < 16; ++corners)
    CHECK(getCornerTile(autotiles, 1, corners) == getTile(corners));
  CHECK(listTsxImages(path) == std::vector{scratch / "art" / "spaced.png"});
  CHECK(listTsxImages(scratch / "expected.png").empty());
}

TEST_CASE_FIXTURE(TsxFixture, "a collection takes each tile from its own image or rectangle") {
  saved(scratch / "atlas.png", atlas);
  saved(scratch / "fill.png", getTile(40));
  std::string tiles = "<tile id='115'><image source='fill.png'/></tile>";
  for (int corners = 1; corners < 15; ++corners) {
    tiles += "<tile id='" + to_string(100 + corners) + "' x='" + to_string(8 * corners) +
             "' y='0' width='8' height='8'><image source='atlas.png'/></tile>";
  }
  // The tile size of a collection is that of its largest image, which need not be terrain.
  const Path path =
      writeXml("<tileset tilewidth='96' tileheight='128' columns='0'>" + tiles +
               formatWangSets("corner", "A", formatCornerTiles(1, 0, 100, 1)) + "</tileset>");
  const Autotiles autotiles = readSheet(path);
  CHECK(getCornerTile(autotiles, 1, 15) == getTile(40));
  CHECK(getCornerTile(autotiles, 1, 6) == getTile(6));
  CHECK(listTsxImages(path).back() == scratch / "fill.png");
}

TEST_CASE_FIXTURE(TsxFixture, "tiles that are odd or not square are scaled to an even square") {
  saved(scratch / "atlas.png", atlas);
  const Path path =
      writeXml("<tileset tilewidth='5' tileheight='3'><image source='atlas.png'/>" +
               formatWangSets("corner", "AB", formatCornerTiles(1, 2)) + "</tileset>");
  CHECK(getCornerTile(readSheet(path), 1, 2) == resizedNearest(atlas.crop(10, 0, 5, 3), 10, 10));
}

TEST_CASE_FIXTURE(TsxFixture, "the terrain types and Wang ids of Tiled before 1.5 are read") {
  const Autotiles terrains = readTileSet(
      "<terraintypes><terrain name='A'/></terraintypes>"
      "<tile id='1' terrain='0,0,0,0'/><tile id='2' terrain=',0,,'/>");
  CHECK(getCornerTile(terrains, 1, 2) == getTile(2));
  const Autotiles hexadecimal = readTileSet(
      "<wangsets><wangset><wangcornercolor name='A'/><wangcornercolor name='B'/>" +
      formatWangTile(1, "0x10101010") + formatWangTile(2, "0x20202010") + "</wangset></wangsets>");
  CHECK(getCornerTile(hexadecimal, 1, 2) == getTile(2));
}

TEST_CASE_FIXTURE(TsxFixture, "an exported tile set is read back with the same autotiles") {
  Autotiles original = *builtIn().overworld().autotiles;
  appendKinds(original,
              readSheet(saved(scratch / "dual.png", noisePicture(64, 64)), SheetLayout::Dual));
  appendKinds(original,
              readSheet(saved(scratch / "blank.png", Image(32, 48, Rgba(0))), SheetLayout::Floor));
  sortKinds(original);
  writeTsx(original, scratch / "all.tsx");
  // The content identifies a tile set.
  std::filesystem::rename(scratch / "all.tsx", scratch / "all.xml");
  const Autotiles copy = readSheet(scratch / "all.xml");
  REQUIRE(copy.size() == original.size());
  for (size_t index = 0; index < copy.size(); ++index) {
    INFO(original[index].name);
    CHECK(copy[index].name == original[index].name);
    REQUIRE(copy[index].frames.size() == original[index].frames.size());
    const int lastFrame = static_cast<int>(copy[index].frames.size()) - 1;
    if (lastFrame > 0)
      CHECK(copy[index].framesPerSecond == doctest::Approx(original[index].framesPerSecond));
    CHECK(std::ranges::all_of(kBlobTiles.neighbours, [&](int mask) {
      return copy[index].tile(lastFrame, mask) == original[index].tile(lastFrame, mask);
    }));
  }
  const GreyImage map = randomFilling(24, 12);
  for (const SheetLayout layout : kWholeTileLayouts) {
    writeSheet(builtIn().overworld(), {layout, 2}, scratch / "one.tsx");
    writeSheet(builtIn().overworld(), {layout, 2}, scratch / "one.png");
    CHECK(renderOverlay(readSheet(scratch / "one.tsx"), map) ==
          renderOverlay(readSheet(scratch / "one.png"), map));
  }
}

TEST_CASE_FIXTURE(TsxFixture, "an invalid tile set is refused with the cause") {
  const std::string set = formatWangSets("corner", "A", formatCornerTiles(1, 0, 0, 1));
  const auto formatOneTile = [](int tileId, const char* wangId) {
    return formatWangSets("corner", "A", formatWangTile(tileId, wangId));
  };
  for (const auto& entry : std::vector<std::pair<std::string, const char*>>{
           {"", "no Wang set"},
           {formatWangSets("corner", "A", ""), "no Wang set"},
           {"<wangsets>", "invalid XML"},
           {"<grid orientation='isometric'/>" + set, "isometric"},
           {formatOneTile(48, "0,1,0,1,0,1,0,1"), "tile 48 lies outside"},
           {formatOneTile(-1, "0,1,0,1,0,1,0,1"), R"(tileid="-1")"},
           {formatOneTile(0, "0,1,0,2,0,1,0,1"), "8 integers below 2"},
           {formatOneTile(0, "0,1,0,1"), "8 integers below 2"},
           {formatOneTile(0, "0xF0"), "hexadecimal"},
           {formatWangSets("corner", std::string(255, 'A'), ""), "254 colours"}})
    CHECK_MESSAGE(failureOf([&] { readTileSet(entry.first); }).mentions(entry.second),
                  entry.second);
  const std::string sized = "<tileset tilewidth='8' tileheight='8'";
  for (const auto& entry : std::vector<std::pair<std::string, const char*>>{
           {sized + "><image source='absent.png'/>", "absent.png"},
           {sized + " columns='12'><image source='atlas.png'/>", "48 tiles wide"},
           {sized + "><image><data/></image>", "embedded"},
           {sized + ">", "has no image"},
           {"<tileset tilewidth='0'><image source='atlas.png'/>", R"(tilewidth="0")"}}) {
    CHECK_MESSAGE(failureOf([&] {
                    readSheet(writeXml(entry.first + set + "</tileset>"));
                  }).mentions(entry.second),
                  entry.second);
  }
  CHECK(failureOf([&] { readSheet(writeXml("<map/>")); }).mentions("<map>"));
}

TEST_CASE_FIXTURE(TsxFixture, "a small tile set that describes gigabytes of frames is refused") {
  saved(scratch / "large.png", Image(512, 512, Rgba(255)));
  const Path path = writeXml(
      "<tileset tilewidth='512' tileheight='512'><image source='large.png'/><tile "
      "id='0'><animation>"
      "<frame tileid='0' duration='1'/><frame tileid='0' duration='63'/></animation></tile>" +
      formatWangSets("mixed", "A", formatWangTile(0, "1,1,1,1,1,1,1,1")) + "</tileset>");
  CHECK(failureOf([&] { readSheet(path); }).cause == Cause::TooLarge);
}

}  // namespace
}  // namespace quadrel::test

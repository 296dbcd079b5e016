#include <set>

#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/overlay_png.hpp"
#include "quadrel/formats/sheet/sheet.hpp"
#include "quadrel/formats/tiled/tile_packing.hpp"
#include "quadrel/formats/tiled/tiled_map.hpp"
#include "quadrel/tiling/quad_mesh.hpp"
#include "support/compositor.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

Image rasterized(const World& world, const Scratch& scratch) {
  writeTmx(world, scratch / "a & 地图.tmx");
  runIn(scratch, "LC_ALL=C.UTF-8 tmxrasterizer 'a & 地图.tmx' drawn.png");
  return readImage(scratch / "drawn.png");
}

/// What follows each `start`, up to the next quotation mark.
std::vector<std::string> valuesAfter(const std::string& text, const std::string& start) {
  std::vector<std::string> values;
  for (size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) {
    at += start.size();
    values.push_back(text.substr(at, text.find('"', at) - at));
  }
  return values;
}

Autotiles waterKinds(const Scratch& scratch) {
  Image sheet = noisePicture(256, 192);
  for (Rgba& pixel : sheet.values) pixel = pixel.r < 64 ? Rgba(0) : pixel;
  return readSheet(saved(scratch / "<sea>_A1.png", sheet));
}

TEST_CASE("tmxrasterizer draws overlays exactly as their own PNG has them" *
          doctest::skip(kOnWindows)) {
  const Scratch scratch;
  World world(Surface(40, 30), {.autotiles = std::make_shared<Autotiles>(waterKinds(scratch))});
  Random random(1);
  for (const int kind : {1, 6}) {
    std::vector<uint8_t> kinds(world.surface.cellCount());
    for (uint8_t& cell : kinds) cell = random.below(3) > 0 ? kind : random.below(17);
    world.addOverlay(kinds);
  }
  CHECK(rasterized(world, scratch) == composite(world, 16));

  for (const int pixels : {16, 48}) {
    REQUIRE(canWriteOverlayPng(world, pixels));
    writeOverlayPng(world, scratch / "ours.png", pixels);
    CHECK(readImage(scratch / "ours.png") == composite(world, pixels));
  }
  CHECK(!canWriteOverlayPng(world, 24));
}

TEST_CASE("tmxrasterizer draws the ground's transitions in every rotation" *
          doctest::skip(kOnWindows)) {
  const Scratch scratch;
  World world(Surface(12, 12), builtIn().all());
  CornerField corners(world.surface.pointCount());
  for (size_t index = 0; index < corners.size(); ++index) {
    const CellRef point = world.surface.pointAt(index);
    const uint32_t hash = hashOf(1, point.x / 2, point.y / 2);
    corners[index] =
        Corner(1 + 2 * static_cast<int>(hash % 4), Rotation(static_cast<int>(hash >> 8)));
  }
  world.solve(corners);
  const Image theirs = rasterized(world, scratch);
  const Image ours = composite(world, 128);
  REQUIRE(theirs.width == ours.width);
  std::set<std::pair<int, int>> seen;
  double worst = 0;
  forEachCell(world.surface.wholePatch(0), [&](CellRef at) {
    const int top = world.cellAt(at).layerCount() - 1;
    seen.emplace(top, world.cellAt(at).layers[top].rotation().index());
    const auto cell = [&](const Image& all) { return all.crop(at.x * 128, at.y * 128, 128, 128); };
    worst = std::max(worst, meanError(cell(theirs), cell(ours)));
  });
  CHECK(seen.size() == 3 * 4);
  CHECK(worst < 0.5);
}

TEST_CASE("Tiled reads back 47 Wang tiles of each kind, and the animations" *
          doctest::skip(kOnWindows)) {
  const Scratch scratch;
  writeTsx(waterKinds(scratch), scratch / "sea.tsx");
  runIn(scratch, "tiled --export-tileset tsx sea.tsx back.tsx");
  const std::string back = textOf(scratch / "back.tsx");
  CHECK(valuesAfter(back, "<wangset name=\"").at(15) == "&lt;sea&gt;_A1 16");
  const std::vector<std::string> ids = valuesAfter(back, "wangid=\"");
  REQUIRE(ids.size() == 16 * 47);
  CHECK(std::set(ids.begin(), ids.begin() + 47).size() == 47);
  CHECK(ids[tsxTileOf({1, North | NorthEast | East | SouthWest})] == "1,1,1,0,0,0,0,0");
  // Godot takes the last colour that is not 0 as the terrain.
  CHECK(std::ranges::count_if(ids, [](const std::string& id) {
          return id[id.find_last_of("12")] == '1';
        }) == 16 * 46);
  CHECK(valuesAfter(back, "probability=\"") == std::vector<std::string>(2 * 16, "1"));

  const std::vector<std::string> frames = valuesAfter(back, "<frame tileid=\"");
  REQUIRE(frames.size() == (8 * 4 + 6 * 3) * 47);
  // Godot keeps only frames that are evenly spaced along a row or a column.
  const int columns = std::stoi(valuesAfter(back, "columns=\"").at(0));
  const int step = std::stoi(frames[1]);
  CHECK(step % columns == 0);
  for (size_t frame = 1; frame < frames.size(); ++frame) {
    const int id = std::stoi(frames[frame]);
    REQUIRE((id < 16 * 47 || id == std::stoi(frames[frame - 1]) + step));
  }
  CHECK(valuesAfter(back, "duration=\"").at(0) == "500");

  const Image picture = readImage(scratch / "sea-tiles.png");
  const auto tileAt = [&](int id) {
    return picture.crop(id % columns * 18 + 1, id / columns * 18 + 1, 16, 16);
  };
  for (int frame = 0; frame < 4; ++frame)
    CHECK(tileAt(frame * step) == waterKinds(scratch)[0].tile(frame, 0));
  CHECK(picture.crop(0, 1, 1, 16) == picture.crop(1, 1, 1, 16));
  CHECK(picture.crop(1, 17, 16, 1) == picture.crop(1, 16, 16, 1));
}

TEST_CASE("over ground, pixel art is enlarged by a whole number" * doctest::skip(kOnWindows)) {
  const Scratch scratch;
  const Autotiles kinds = readSheet(saved(scratch / "A2.png", noisePicture(768, 576)));
  World world(Surface(3, 2), {builtIn().bank(), std::make_shared<Autotiles>(kinds)});
  CornerField corners(world.surface.pointCount());
  world.solve(corners);
  world.addOverlay(std::vector<uint8_t>{3, 3, 30, 3, 30, 30});
  CHECK(rasterized(world, scratch) == composite(world, 144));
}

TEST_CASE("painting changes no tile's id, and an older map draws the same with new tile sets" *
          doctest::skip(kOnWindows)) {
  const Scratch scratch;
  const auto makeWorld = [&](int cornerMaterial, uint8_t cornerAutotile) {
    World world(Surface(6, 6),
                {builtIn().bank(), std::make_shared<Autotiles>(waterKinds(scratch))});
    CornerField corners(world.surface.pointCount(), Corner(4));
    corners.front() = Corner(cornerMaterial);
    corners.back() = Corner(6);
    world.solve(corners);
    std::vector<uint8_t> autotileIds(world.surface.cellCount());
    autotileIds.front() = cornerAutotile;
    autotileIds.back() = 5;
    world.addOverlay(autotileIds);
    return world;
  };
  const auto exportAndDraw = [&](const World& world, const std::string& drawnMap) {
    writeTmx(world, scratch / "map.tmx", {}, 16);
    runIn(scratch, "tmxrasterizer " + drawnMap + " drawn.png");
    return readImage(scratch / "drawn.png");
  };
  // The ids of each layer's last row, which is the same in both worlds.
  const auto getLastRows = [](const std::string& xml) {
    std::vector<std::string> rows;
    for (size_t end = xml.find("\n</data>"); end != std::string::npos;
         end = xml.find("\n</data>", end + 1)) {
      const size_t start = xml.rfind('\n', end - 1);
      rows.push_back(xml.substr(start, end - start));
    }
    return rows;
  };
  const Image expected = exportAndDraw(makeWorld(4, 0), "map.tmx");
  CHECK(expected.width == 6 * 16);
  const std::string firstMap = textOf(scratch / "map.tmx");
  scratch.write("first.tmx", firstMap);
  CHECK(exportAndDraw(makeWorld(1, 2), "first.tmx") == expected);
  REQUIRE(getLastRows(firstMap).size() == 3);
  CHECK(getLastRows(textOf(scratch / "map.tmx")) == getLastRows(firstMap));
  CHECK(failureOf([&] {
          writeTmx(makeWorld(4, 0), scratch / "map.tmx", {}, 24);
        }).mentions("multiple of the pixel art's (16)"));
}

TEST_CASE("tiles that one picture of 4096 pixels cannot hold go on in others") {
  const auto run = [](int count, int frames) {
    return TileRun{.numbers = std::vector<int>(count), .frames = frames};
  };
  std::vector<TileRun> runs(128, run(47, 1));
  std::fill_n(runs.begin(), 14, run(47, 4));
  runs.push_back(run(300, 7));
  for (const int size : {16, 48, 144, 512}) {
    size_t tiles = 0;
    const std::vector<TilePage> pages = packTiles(runs, size, "a.tsx");
    for (const TilePage& page : pages) {
      CHECK(std::max(page.columns, page.rows) * (size + 2) <= 4096);
      CHECK((size == 512 || size == 144 || page.slots.front().index == 0));
      tiles += page.slots.size();
    }
    CHECK(tiles == 128 * 47 + 300);
    CHECK((pages.size() == 1) == (size == 16));
  }
  CHECK(failureOf([&] { packTiles(std::array{run(47, 8)}, 512, "a.tsx"); }).mentions("8 frames"));
}

TEST_CASE("a curved world is not a Tiled map") {
  const Scratch scratch;
  const World cube(surfaceOfQuads(cubeQuads(2)), {});
  CHECK(failureOf([&] { writeTmx(cube, scratch / "a.tmx"); }).cause == Cause::Unsupported);
  CHECK(listFolder(scratch.folder()).empty());
}

TEST_CASE("a tile set reports steady progress, and cancelling it late leaves no file") {
  const Scratch scratch;
  std::vector<float> fractions;
  const Progress stopAtEnd{[&](std::string_view /*stage*/, float fraction) {
    return fractions.emplace_back(fraction) < 1;
  }};
  CHECK(failureOf([&] {
          writeTsx(*builtIn().all().autotiles, scratch / "a.tsx", 128, stopAtEnd);
        }).cause == Cause::Cancelled);
  CHECK(std::ranges::is_sorted(fractions));
  CHECK((fractions[0] > 0 && fractions[0] < 0.5F));
  CHECK(listFolder(scratch.folder()).empty());
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/art/texture_scale.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/formats/heights/height_import.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/formats/source.hpp"
#include "quadrel/formats/terrain/terrain_export.hpp"
#include "support/channels.hpp"
#include "support/compositor.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

/// Six plain materials with the built-in masks, in patches on rough hills, with a pond.
World patchworkHills(int width, int height) {
  auto bank = std::make_shared<Bank>();
  bank->tileSize = 4;
  bank->masks = builtIn().bank()->masks;
  for (int i = 0; i < 6; ++i) {
    const std::vector<TileArt> tiles{{Image(4, 4, Rgba(i == 5 ? 255 : 0, 40 * i, 9, 128))}};
    bank->materials.push_back(Material::fromTiles("Soil/" + std::to_string(i), 4, tiles, {}));
    bank->materials.back().addTransitions(0, 1);
  }
  bank->index();
  World world(Surface(width, height), {bank}, 5);
  CornerField corners(world.surface.pointCount());
  for (size_t i = 0; i < corners.size(); ++i) {
    const CellRef at = world.surface.pointAt(i);
    corners[i] = Corner(static_cast<int>(hashOf(1, at.x / 4, at.y / 4) % 6));
  }
  fillHeights(world, [&](CellRef point) {
    return 300 * unitFloat(hashOf(2, world.surface.pointIndexOf(point))) - 40;
  });
  world.solve(corners);
  world.seaLevel = -3.5F;
  world.water.set(world.surface.patch(0), {3, 4}, 120.25F);
  return world;
}

TEST_CASE("a terrain comes back with its heights within one step, its ground and its water") {
  const Scratch scratch;
  World world = patchworkHills(37, 22);
  world.geometry.cellSize = 0.7F;
  writeTerrain(world, scratch / "out");
  const World back = loadSource({.document = scratch / "out/terrain.json"}, builtIn()).world;
  REQUIRE(back.surface.patch(0) == world.surface.patch(0));
  CHECK(back.geometry.cellSize == 0.7F);
  CHECK(back.seaLevel == world.seaLevel);
  CHECK((back.water == world.water));
  CHECK(back.art.bank->materials[5].name == "Soil/5");
  CHECK(back.art.bank->materials[5].mapColour == world.art.bank->materials[5].mapColour);
  CHECK_FALSE(hasScaledMaterial(*back.art.bank, 0.7F));
  for (size_t i = 0; i < world.geometry.heights.size(); ++i) {
    REQUIRE(std::abs(back.geometry.heights[i] - world.geometry.heights[i]) < 300.F / 65535);
    const CellRef at = world.surface.pointAt(i);
    REQUIRE(back.materialAt(0, {at.x, at.y}) == world.materialAt(0, {at.x, at.y}));
  }
  CHECK(readRaster(scratch / "out/height.exr").channels[0].values ==
        world.geometry.heights.toVector());
  const Grid<uint16_t> levels = readGreyImage(scratch / "out/height.png");
  const Bytes raw = readFile(scratch / "out/height.r16");
  REQUIRE(raw.size() == 2 * levels.values.size());
  CHECK((std::memcmp(raw.data(), levels.values.data(), raw.size()) == 0));
}

TEST_CASE("a terrain's weights add up to 255 at any size, and follow the masks") {
  const Scratch scratch;
  const World world = patchworkHills(16, 12);
  for (const int size : {33, 7, 0}) {
    writeTerrain(world, scratch.folder(), {.size = size});
    const Image first = readDataImage(scratch / "splat-0.png");
    const Image second = readDataImage(scratch / "splat-1.png");
    for (size_t i = 0; i < first.values.size(); ++i) {
      const glm::ivec4 both = glm::ivec4(first.values[i]) + glm::ivec4(second.values[i]);
      REQUIRE(both.r + both.g + both.b + both.a == 255);
    }
    std::vector<int> sums(size == 0 ? 17 * 13 : size * size);
    for (int layer = 0; layer < 6; ++layer) {
      const std::string number = std::to_string(layer);
      const GreyImage grey = readGreyBytes(
          scratch / ("layer-0" + number).append("-soil-").append(number).append(".png"));
      REQUIRE(grey.values.size() == sums.size());
      std::ranges::transform(sums, grey.values, sums.begin(), std::plus());
    }
    CHECK(std::ranges::count(sums, 255) == std::ssize(sums));
  }
  // Only the last material is red, so the picture's red is its weight.
  const Image picture = composite(world, 4);
  const Image splat = readDataImage(scratch / "splat-1.png");
  REQUIRE(splat.values.size() == picture.values.size());
  for (size_t i = 0; i < splat.values.size(); ++i)
    REQUIRE(std::abs(splat.values[i].g - picture.values[i].r) <= 1);
  CHECK(std::ranges::count_if(splat.values, [](Rgba pixel) { return pixel.g % 255 != 0; }) > 20);
}

TEST_CASE("a terrain keeps edited files, and removes its own stale ones") {
  const Scratch scratch;
  World world = patchworkHills(8, 8);
  writeTerrain(world, scratch.folder());
  world.water = {};
  writeTerrain(world, scratch.folder());
  CHECK_FALSE(exists(scratch / "water.exr"));

  scratch.write("splat-1.png", "repainted");
  world.geometry.heights.set({}, world.geometry.getHeight({}) + 50);
  CHECK(writeTerrain(world, scratch.folder()).back().ends_with("kept as splat-1.previous.png"));
  CHECK(readText(scratch / "splat-1.previous.png") == "repainted");
  CHECK_FALSE(exists(scratch / "height.previous.png"));

  const Progress stop{[](std::string_view, float) { return false; }};
  CHECK_THROWS(writeTerrain(world, scratch / "new/deep", {}, stop));
  CHECK_FALSE(exists(scratch / "new"));
}

World loadTerrain(const Path& directory) {
  return loadSource({.document = directory}, builtIn()).world;
}

void overwriteFile(const Path& path, std::span<const uint8_t> bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

TEST_CASE("a terrain follows an edited layer or height file, and refuses edits that conflict") {
  const Scratch scratch;
  const World world = patchworkHills(16, 12);
  writeTerrain(world, scratch.folder());
  GreyImage layer = readGreyBytes(scratch / "layer-02-soil-2.png");
  layer.paste(GreyImage(9, 13, 255), 0, 0);
  overwriteFile(scratch / "layer-02-soil-2.png", encodePng(layer));
  overwriteFile(scratch / "height.r16", Bytes(2 * 17 * 13));
  const World edited = loadTerrain(scratch.folder());
  forEachCell({0, 0, 0, 8, 12}, [&](CellRef at) {
    REQUIRE(edited.materialAt(0, {at.x, at.y}) == 2);
  });
  CHECK(edited.materialAt(0, {14, 10}) == world.materialAt(0, {14, 10}));
  CHECK(std::ranges::max(edited.geometry.heights) == std::ranges::min(world.geometry.heights));

  const auto appendByte = [&](const char* name) {
    std::ofstream(scratch / name, std::ios::app | std::ios::binary) << '\0';
  };
  appendByte("splat-0.png");
  CHECK(failureOf([&] { loadTerrain(scratch.folder()); }).mentions("splat-0.png were both edited"));
  appendByte("height.png");
  CHECK(failureOf([&] { loadTerrain(scratch.folder()); }).mentions("height.png were both edited"));

  // Files that were all saved again, with the same pixels, do not conflict.
  writeTerrain(world, scratch.folder());
  for (const char* name : {"splat-0.png", "layer-02-soil-2.png", "height.png", "height.exr"})
    appendByte(name);
  CHECK(loadTerrain(scratch.folder()).materialAt(0, {2, 2}) == world.materialAt(0, {2, 2}));
}

TEST_CASE(
    "a splat map that was saved without alpha is refused if a material's weight went with it") {
  const Scratch scratch;
  const World world = patchworkHills(24, 24);
  writeTerrain(world, scratch.folder());
  const auto dropAlpha = [&](const char* name) {
    overwriteFile(scratch / name, encodePng(readDataImage(scratch / name).converted([](Rgba pixel) {
                    return glm::u8vec3(pixel);
                  })));
  };
  dropAlpha("splat-1.png");  // Its alpha belongs to no material.
  CHECK(loadTerrain(scratch.folder()).materialAt(0, {2, 2}) == world.materialAt(0, {2, 2}));
  dropAlpha("splat-0.png");
  CHECK(failureOf([&] { loadTerrain(scratch.folder()); }).mentions("with its alpha channel"));
}

TEST_CASE("a height map of an engine's size is exported at that size, sample for sample") {
  const Scratch scratch;
  for (const int size : {65, 127}) {
    Grid<uint16_t> levels(size, size);
    for (size_t i = 0; i < levels.values.size(); ++i) levels.values[i] = hashOf(1, i) & 0xFFFF;
    levels.at(1, 1) = 0;
    levels.at(2, 2) = UINT16_MAX;
    overwriteFile(scratch / "input.png", encodePng(levels));
    const World world = loadSource({.height = scratch / "input.png"}, builtIn()).world;
    for (const int requestedSize : {0, size}) {
      writeTerrain(world, scratch / "out", {.size = requestedSize, .plants = 0});
      CHECK(readGreyImage(scratch / "out/height.png") == levels);
    }
  }
}

TEST_CASE("a world that is given an exported height map of its own keeps its heights") {
  const Scratch scratch;
  World world = patchworkHills(37, 22);
  writeTerrain(world, scratch / "out");
  copy_file(scratch / "out/height.png", scratch / "moved.png");
  const std::vector<float> expected = world.geometry.heights.toVector();
  Notices notices;
  for (const char* name : {"out/height.png", "out/height.r16", "out/height.exr", "moved.png"})
    CHECK(readWorldHeights(world, {.height = scratch / name}, notices) == expected);

  for (const int size : {17, 65}) {
    writeTerrain(world, scratch / "resampled", {.size = size});
    const Path path = scratch / "resampled/height.png";
    CHECK(readWorldHeights(world, {.height = path}, notices) == expected);
    Grid<uint16_t> levels = readGreyImage(path);
    levels.at(0, 0) = levels.at(0, 0) > 30000 ? 0 : UINT16_MAX;
    overwriteFile(path, encodePng(levels));
    const std::vector<float> edited = readWorldHeights(world, {.height = path}, notices);
    CHECK(std::abs(edited[0] - expected[0]) > 50);
    CHECK(std::equal(edited.begin() + 4 * 38, edited.end(), expected.begin() + 4 * 38));
  }

  // `terrain.json` gives the range, whatever has been sculpted since.
  fillHeights(world, [&](CellRef point) { return world.geometry.getHeight(point) / 2 + 500; });
  const std::vector<float> restored =
      readWorldHeights(world, {.height = scratch / "out/height.png"}, notices);
  for (size_t i = 0; i < expected.size(); ++i) REQUIRE(std::abs(restored[i] - expected[i]) < 0.01F);
}

TEST_CASE("Terrain3D's maps fill whole regions, with holes past the ground and neutral roughness") {
  const Scratch scratch;
  World world = patchworkHills(256, 20);
  world.tints = PointChannel<Tint>(world.surface, Tint(200, 210, 220));
  writeTerrain(world, scratch.folder());
  const Grid<float> heights = readRaster(scratch / "terrain3d-height.exr").channels[0];
  const Grid<float> control = readRaster(scratch / "terrain3d-control.exr").channels[0];
  REQUIRE(glm::ivec2(heights.width, heights.height) == glm::ivec2(256));
  CHECK(heights.at(255, 20) == world.geometry.heights[20 * 257 + 255]);
  CHECK(heights.at(255, 21) == heights.at(255, 20));
  constexpr uint32_t kHoleBit = 4;
  CHECK((std::bit_cast<uint32_t>(control.at(255, 20)) & kHoleBit) == 0);
  CHECK((std::bit_cast<uint32_t>(control.at(255, 21)) & kHoleBit) != 0);
  CHECK(readDataImage(scratch / "terrain3d-color.png") ==
        Image(256, 256, Rgba(200, 210, 220, 128)));
  CHECK(infoOfImage(scratch / "texture-00-soil-0_color.png").channels == 3);
  CHECK(loadTerrain(scratch.folder()).tints == world.tints);
}

TEST_CASE("unused materials do not take a terrain past eight layers, and return on reading") {
  const Scratch scratch;
  const World world =
      loadSource({.ground = {scratch.write("map.csv", "1,1,1,11,11,11\n1,1,1,11,11,11\n")}},
                 builtIn())
          .world;
  writeTerrain(world, scratch / "out", {.plants = 0});
  CHECK(exists(scratch / "out/layer-07-road.png"));
  CHECK_FALSE(exists(scratch / "out/splat-2.png"));
  const World back = loadTerrain(scratch / "out");
  CHECK(back.tiles().materialCount() == world.tiles().materialCount());
  CHECK(back.materialAt(0, {0, 0}) == 1);
  CHECK(back.materialAt(0, {5, 1}) == 11);
}

TEST_CASE("heights and cell sizes that are computed from a height map keep to the limits") {
  const Scratch scratch;
  const Path map = scratch.write(
      "a.asc",
      "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n900000 900001\n900002 900003\n");
  CHECK(failureOf([&] { loadSource({.height = map, .heightScale = 5e5F}, builtIn()); }).cause ==
        Cause::TooLarge);
  Grid<uint16_t> step(2, 2);
  step.at(1, 1) = UINT16_MAX;
  overwriteFile(scratch / "step.png", encodePng(step));
  CHECK(failureOf([&] {
          loadSource({.height = scratch / "step.png", .heightScale = 1e6F}, builtIn());
        }).mentions("--cell-size"));
}

TEST_CASE("wide cells give textures a natural scale, which a saved world keeps") {
  const Scratch scratch;
  const Path map = scratch.write("map.csv", "6,6\n6,7\n");
  CHECK_FALSE(hasScaledMaterial(*loadSource({.ground = {map}}, builtIn()).world.art.bank, 2));
  World world = loadSource({.ground = {map}, .cellSize = 90}, builtIn()).world;
  CHECK(repeatsOf(*world.art.bank, world.art.bank->materials[6], 90) == 45);
  for (const float metres : {2.F, 0.F}) {
    writeWorldFile(world, scratch / "a.quadrel");
    const World back = loadSource({.document = scratch / "a.quadrel"}, builtIn()).world;
    CHECK(back.art.bank->materials[6].metres == metres);
    CHECK(back.art.bank->builtIn);
    world.art.bank = builtIn().bank();
  }
}

}  // namespace
}  // namespace quadrel::test

#include <numeric>

#include "quadrel/formats/image/codecs.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/maps/map_file.hpp"
#include "quadrel/formats/source_files.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

Image rowOf(std::vector<Rgba> pixels) {
  return drawn(static_cast<int>(pixels.size()), 1, [&](int x, int /*y*/) { return pixels[x]; });
}

/// Rises to the right, with a cliff in the middle.
Image ramp() {
  return drawn(200, 40,
               [](int x, int /*y*/) { return Rgba(glm::u8vec3(x < 100 ? x : x + 50), 255); });
}

TEST_CASE("a picture's colours go to the nearest material or kind, and the choice is told") {
  const Scratch scratch;
  const Bank bank{.materials = {{.name = "sea", .mapColour = {0, 0, 255, 255}},
                                {.name = "moss", .mapColour = {0, 200, 0, 255}}}};
  Notices notices;
  const Path colours = saved(scratch / "a.png", rowOf({{0, 200, 0, 255}, {20, 20, 180, 255}}));
  CHECK(readGroundMap(std::array{colours}, bank, notices).values == std::vector<uint8_t>{1, 0});
  REQUIRE(notices.size() == 2);
  CHECK(notices[1].ends_with("#1414b4 is material 0 (sea), the nearest colour"));

  const Path greys = saved(scratch / "b.png", rowOf({{1, 1, 1, 255}, {0, 0, 0, 255}}));
  CHECK(readGroundMap(std::array{greys}, bank, notices).values == std::vector<uint8_t>{1, 0});

  const Autotiles& kinds = *builtIn().autotiles();
  const Path overlay =
      saved(scratch / "c.png",
            rowOf({mapColourOf(kinds[2]), {255, 0, 0, 0}, {0, 0, 0, 255}, {0, 70, 120, 255}}));
  CHECK(readOverlayMap(overlay, kinds, notices).values == std::vector<uint8_t>{3, 0, 0, 2});
}

TEST_CASE("a height map alone gets natural slopes, and ground by its rules") {
  const Scratch scratch;
  Source source{.height = saved(scratch / "a.png", ramp())};
  const auto nameAt = [&](float x) {
    const World world = loadSource(source, builtIn()).world;
    return world.art.bank->materials[*world.materialAt(0, {x, 20})].name;
  };
  const Geometry geometry = loadSource(source, builtIn()).world.geometry;
  const float meanSlope = geometry.heights.toVector().back() / (200 * geometry.cellSize);
  CHECK((meanSlope > 0.15F && meanSlope < 0.4F));
  CHECK(nameAt(3) == "Sand");
  CHECK(nameAt(100) == "Rock");
  CHECK(nameAt(195) == "Snow");
  source.rules.snowLine = 0.2F;
  CHECK(nameAt(80) == "Snow");
}

TEST_CASE("a dropped file goes where it belongs") {
  const Scratch scratch;
  const auto drop = [&](const Source& on, const Path& name, const Image& image) {
    return withDroppedFile(on, saved(scratch / name, image));
  };
  Source source = drop({.preset = {Preset::Planet}}, "a.png", noisePicture(300, 300));
  CHECK((source.bank == scratch / "a.png" && source.preset.preset == Preset::Planet));
  source = drop(source, "b.png", ramp());
  CHECK(source.height == scratch / "b.png");
  source = drop(source, "c.png", Image(2, 2, Rgba(0, 200, 0, 255)));
  CHECK(source.ground == std::vector{scratch / "c.png"});
  source = drop(source, "d.png", noisePicture(96, 128));
  CHECK(source.autotiles == std::vector{scratch / "d.png"});
  source = withDroppedFile(source, scratch.write("e.csv", "0,1\n1,1\n"));
  CHECK(source.overlays == std::vector{scratch / "e.csv"});
  CHECK(loadSource(source, builtIn()).world.surface.cellCount() == 4);
  CHECK(artFilesOf(source) == std::vector{scratch / "d.png", scratch / "a.png"});

  source = withDroppedFile(source, scratch.write("ground.csv", "0,0,0\n"));
  CHECK((source.ground == std::vector{scratch / "ground.csv"} && source.overlays.empty()));
  const Path tile = scratch.write("bank/rock/tile.png", "");
  source = withDroppedFile(source, scratch / "bank");
  CHECK(artFilesOf(source).back() == tile);
  CHECK(!withDroppedFile(source, "a.quadrel").hasMaps());
  const Path first = saved(scratch / "splat-0.png", Image(3, 1, Rgba(90, 0, 0, 0)));
  CHECK(drop(source, "splat-1.png", Image(3, 1, Rgba(0, 165, 0, 0))).ground ==
        std::vector{first, scratch / "splat-1.png"});
  CHECK(withDroppedFile(source, "N45E006.hgt").height == "N45E006.hgt");
  scratch.write("land/zones/1_AA.zonel", "");
  CHECK(withDroppedFile(source, scratch / "land").document == scratch / "land");
  CHECK(failureOf([&] { withDroppedFile(source, "a.doc"); }).cause == Cause::Unsupported);
}

TEST_CASE("a dropped file's name decides only between uses that its content allows") {
  const Scratch scratch;
  const auto dropImage = [&](const Path& name, const Image& image) {
    return withDroppedFile({}, saved(scratch / name, image));
  };
  CHECK(!dropImage("heights-of-abraham.png", noisePicture(300, 300)).bank.empty());
  CHECK(!dropImage("maple.png", noisePicture(96, 128)).autotiles.empty());
  const Image level(5, 5, Rgba(9, 9, 9, 255));
  CHECK(!dropImage("heightmap.png", level).height.empty());
  CHECK(!dropImage("Wuthering_Heightsmoor.png", level).ground.empty());
  const Source withSheet{.autotiles = {"sheet.png"}};
  CHECK(withDroppedFile(withSheet, scratch.write("playground.csv", "0,1")).overlays.size() == 1);

  const Image completeWeights(3, 1, Rgba(200, 55, 0, 0));
  saved(scratch / "level1.png", completeWeights);
  CHECK(dropImage("level2.png", completeWeights).ground == std::vector{scratch / "level2.png"});
}

TEST_CASE("dropped tile sets, height files and directories of height tiles are recognised") {
  const Scratch scratch;
  CHECK(withDroppedFile({}, scratch.write("roads.tsx", "<tileset/>")).autotiles.size() == 1);
  const std::string_view grid = "ncols 1\nnrows 1\ncellsize 1\n5\n";
  for (const Path& path : {scratch.write("grid.txt", grid), scratch.write("tiles/a.asc", grid),
                           scratch.write("points.dat", "0 0 1\n1 0 1\n"), scratch / "tiles"})
    CHECK(withDroppedFile({}, path).height == path);
  const auto writeBytes = [&](const Path& name, const std::vector<uint8_t>& bytes) {
    return scratch.write(name, std::string(bytes.begin(), bytes.end()));
  };
  Grid<uint16_t> metres(7, 7);
  std::iota(metres.values.begin(), metres.values.end(), 100);
  const Grid<float> floats = metres.converted([](float value) { return value; });
  for (const Path& path :
       {writeBytes("a.png", encodePng(metres)), writeBytes("a.exr", encodeExr(floats))})
    CHECK(withDroppedFile({}, path).height == path);
  const Path projection = scratch.write("tiles/a.prj", "Projection UTM");
  for (const Path& height : {scratch / "tiles", scratch / "tiles/a.asc"})
    CHECK(std::ranges::count(inputFilesOf({.height = height}), projection) == 1);
  saved(scratch / "tiles/grass.png", noisePicture(16, 16));
  CHECK(withDroppedFile({}, scratch / "tiles").bank == scratch / "tiles");
}

TEST_CASE("a dropped overlay keeps a ground map that may have a header row") {
  const Scratch scratch;
  const Source source{.ground = {scratch.write("a.csv", "0,1,2\n0,0,0\n")}};
  CHECK(withDroppedFile(source, scratch.write("overlay.csv", "1,1,0\n")).ground == source.ground);
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/formats/source.hpp"

#include "quadrel/formats/maps/map_file.hpp"
#include "support/files.hpp"

namespace quadrel::test {
namespace {

Loaded load(const Source& source) { return loadSource(source, builtIn()); }

Failure failureToLoad(const Source& source) {
  return failureOf([&] { load(source); });
}

TEST_CASE("each value of a ground map is its cell's top left corner, and the last ones repeat") {
  const Scratch scratch;
  const World world = load({.ground = {scratch.write("ground.csv", "0,0,4\n0,0,4\n")}}).world;
  REQUIRE(world.surface.patch(0) == PatchSize{3, 2});
  CHECK(world.tiles().cornersOf(world.cellAt({0, 1, 1})) ==
        Corners{{Corner(0), Corner(0), Corner(4), Corner(4)}});
  CHECK(world.tiles().cornersOf(world.cellAt({0, 2, 1})) == Corners::filledWith(Corner(4)));

  writeGroundCsv(world, scratch / "out.csv");
  std::ifstream stream(scratch / "out.csv");
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  REQUIRE(lines.size() == 1 + 6 + 2);
  CHECK(lines[0] == "patch,x,y,layer,material,rotation,shape,variant");
  CHECK(lines[2].starts_with("0,1,0,0,0,0,,"));
  const int shape = shapeWith(world.tiles().coverOf(world.cellAt({0, 1, 0}).layers[1]));
  CHECK(lines[3].starts_with("0,1,0,1,4,0," + std::to_string(shape) + ","));
}

TEST_CASE("an overlay alone has empty ground, and must be the size of any other map") {
  const Scratch scratch;
  const Path overlay = scratch.write("overlay.csv", "1,1\n0,2\n");
  const World world = load({.overlays = {overlay}}).world;
  CHECK(std::ranges::all_of(world.ground, &Cell::empty));
  CHECK(world.overlays.at(0)[3].kind == 2);
  const Path ground = scratch.write("ground.csv", "0,0,0\n");
  CHECK(failureToLoad({.ground = {ground}, .overlays = {overlay}}).mentions("2x2 cells, but"));
}

TEST_CASE("sizes out of range are refused") {
  CHECK(failureToLoad({.height = "h.png", .cellSize = NAN}).mentions("cell size"));
  CHECK(failureToLoad({.bank = ".", .tileSize = 1024}).mentions("512"));
}

TEST_CASE("a real landscape loads with its 16-bit heights and its own materials" *
          RequiresData({"terrain", "materials"})) {
  const Path terrain = getDataPath("terrain");
  const World world = load({.bank = getDataPath("materials"),
                            .ground = {terrain / "jacksboro-ground.csv"},
                            .height = terrain / "jacksboro-height.png",
                            .heightScale = 65535,
                            .cellSize = 90})
                          .world;
  CHECK(world.surface.patch(0) == PatchSize{403, 344});
  REQUIRE(world.art.bank->materials.size() == 4);
  CHECK(world.art.bank->materials[1].name == "grass");
  CHECK(world.tiles().material(0).small == 2);
  CHECK(world.tiles().material(0).large == 5);
  std::vector<float> levels = world.geometry.heights.toVector();
  std::ranges::sort(levels);
  CHECK(levels.back() == 65535);
  CHECK(std::unique(levels.begin(), levels.end()) - levels.begin() > 256);
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/formats/sheet/sheet.hpp"

#include "quadrel/formats/image/image_file.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

/// Each pixel holds the column and row of its quarter.
Autotiles readLabelled(std::optional<SheetLayout> layout, int columns, int rows, int tile = 16) {
  const Scratch scratch;
  const Image sheet = drawn(columns * tile, rows * tile,
                            [&](int x, int y) { return Rgba(2 * x / tile, 2 * y / tile, 0, 255); });
  return readSheet(saved(scratch / "a.png", sheet), layout);
}

/// Which quarters of the sheet make a tile.
std::string quartersOf(const Autotile& kind, int neighbours, int frame = 0) {
  std::ostringstream text;
  for (const Rgba pixel : resizedNearest(kind.tile(frame, neighbours), 2, 2).values)
    text << '(' << int{pixel.r} << ',' << int{pixel.g} << ')';
  return text.str();
}

constexpr int kSides = North | East | South | West;

TEST_CASE("an XP block has its frames side by side, and a strip has no edges") {
  const Autotile xp = readLabelled(SheetLayout::Xp, 12, 4, 32).at(0);
  REQUIRE(xp.frames.size() == 4);
  CHECK(xp.frameAt(0.39) == 0);
  CHECK(xp.frameAt(0.41) == 1);
  CHECK(quartersOf(xp, East | South | SouthEast) == "(0,2)(1,2)(0,3)(1,3)");
  CHECK(quartersOf(xp, kSides, 1) == "(10,0)(11,0)(10,1)(11,1)");
  for (const int frames : {1, 2, 3, 4, 6}) {
    const Autotiles strip = readLabelled(SheetLayout::Strip, frames, 1, 32);
    REQUIRE(strip.size() == 1);
    CHECK(std::ssize(strip[0].frames) == frames);
    CHECK(quartersOf(strip[0], North) == "(0,0)(1,0)(0,1)(1,1)");
  }
  CHECK(readLabelled(SheetLayout::Quadrel, 3, 4, 32)[0].palette == kFivePiecePalette);
}

TEST_CASE("A2, A3 and A4 sheets are rows of floors and walls") {
  const Autotiles floors = readLabelled(SheetLayout::A2, 16, 12, 48);
  REQUIRE(floors.size() == 32);
  CHECK(quartersOf(floors[0], 255) == "(2,4)(1,4)(2,3)(1,3)");
  CHECK(quartersOf(floors[0], kSides) == "(2,0)(3,0)(2,1)(3,1)");
  CHECK(quartersOf(floors[0], North | South) == "(0,4)(3,4)(0,3)(3,3)");
  CHECK(quartersOf(floors[0], East | West) == "(2,2)(1,2)(2,5)(1,5)");
  CHECK(quartersOf(floors[9], 0) == "(4,8)(7,8)(4,11)(7,11)");
  CHECK(quartersOf(readLabelled(SheetLayout::Floor, 2, 3).at(0), 0) == "(0,2)(3,2)(0,5)(3,5)");

  const Autotiles walls = readLabelled(SheetLayout::A3, 16, 8, 24);
  REQUIRE(walls.size() == 32);
  CHECK(walls[7].joining == Joining::Roof);
  CHECK(walls[8].joining == Joining::Wall);
  CHECK(quartersOf(walls[0], 255) == "(2,2)(1,2)(2,1)(1,1)");
  CHECK(quartersOf(walls[0], kSides) == "(2,2)(1,2)(2,1)(1,1)");
  CHECK(quartersOf(walls[0], North | South) == "(0,2)(3,2)(0,1)(3,1)");
  CHECK(quartersOf(walls[0], East | West) == "(2,0)(1,0)(2,3)(1,3)");
  CHECK(quartersOf(walls[8], 0) == "(0,4)(3,4)(0,7)(3,7)");

  const Autotiles mixed = readLabelled(SheetLayout::A4, 16, 15);
  REQUIRE(mixed.size() == 48);
  CHECK(mixed[0].joining == Joining::Plain);
  CHECK(mixed[8].joining == Joining::Wall);
  CHECK(quartersOf(mixed[8], 0) == "(0,6)(3,6)(0,9)(3,9)");
  CHECK(quartersOf(mixed[16], 0) == "(0,12)(3,12)(0,15)(3,15)");
}

TEST_CASE("an A1 sheet has water that moves back and forth, and waterfalls") {
  const Autotiles kinds = readLabelled(SheetLayout::A1, 16, 12);
  REQUIRE(kinds.size() == 16);
  CHECK(quartersOf(kinds[1], kSides, kinds[1].frameAt(1.0)) == "(10,6)(11,6)(10,7)(11,7)");
  CHECK(quartersOf(kinds[1], kSides, kinds[1].frameAt(1.5)) == "(6,6)(7,6)(6,7)(7,7)");
  CHECK(kinds[2].frames.size() == 1);
  CHECK(kinds[4].joining == Joining::Water);
  CHECK(kinds[5].joining == Joining::Waterfall);
  CHECK(quartersOf(kinds[8], kSides) == "(2,12)(3,12)(2,13)(3,13)");
  CHECK(quartersOf(kinds[5], East, 2) == "(28,4)(29,4)(28,5)(29,5)");
  CHECK(quartersOf(kinds[5], West | North) == "(30,0)(31,0)(30,1)(31,1)");
}

TEST_CASE("a chipset has twelve blocks and three waters, and its first colour is clear") {
  const Autotiles kinds = readLabelled(SheetLayout::Chipset, 30, 16);
  REQUIRE(kinds.size() == 15);
  CHECK(quartersOf(kinds[12], 0) == "(0,0)(1,0)(0,1)(1,1)");
  CHECK(quartersOf(kinds[12], North | South, 1) == "(2,2)(3,2)(2,3)(3,3)");
  CHECK(quartersOf(kinds[13], East | West, 2) == "(10,4)(11,4)(10,5)(11,5)");
  CHECK(quartersOf(kinds[13], 255 - NorthWest, 3) == "(8,6)(3,8)(2,9)(3,9)");
  CHECK(quartersOf(kinds[14], East | South | SouthEast) == "(0,12)(1,14)(0,15)(1,15)");
  CHECK(kinds[12].joins == (1 << 14 | 1 << 15));
  CHECK(quartersOf(kinds[3], kSides) == "(10,24)(11,24)(10,25)(11,25)");
  CHECK(quartersOf(kinds[6], kSides) == "(16,8)(17,8)(16,9)(17,9)");
}

TEST_CASE("a real chipset's key colour becomes transparent" *
          RequiresData({"chipsets/World.png"})) {
  const Path path = getDataPath("chipsets/World.png");
  const auto clear = [](const Image& image) {
    return std::ranges::count(image.values, 0, [](Rgba pixel) { return pixel.a; });
  };
  CHECK(clear(readImage(path)) == 0);
  CHECK(clear(readImage(path, true)) > 0);
  CHECK(readSheet(path).at(4).frames[0] == readImage(path, true).crop(96, 0, 48, 64));
}

TEST_CASE("the name chooses between A1 and A2, wherever in it they stand") {
  const Image sheet = noisePicture(256, 192);
  for (const char* name : {"Outside_A1_2.png", "A1_water.png", "tilea1.png", "WorldA1 (copy).png"})
    CHECK(detectSheetLayout(name, sheet) == SheetLayout::A1);
  CHECK(detectSheetLayout("Outside_A2.png", sheet) == SheetLayout::A2);
  for (const char* name : {"a12.png", "arena1.png"})
    CHECK(detectSheetLayout(name, sheet) == SheetLayout::A2);
}

/// One frame of a kind, as a floor block of 32-pixel tiles.
Image floorOf(const Autotile& kind, int frame) {
  const int tile = 2 * kind.quarterSize;
  Image block(2 * tile, 3 * tile);
  block.paste(kind.tile(frame, 0), 0, 0);
  block.paste(kind.tile(frame, kSides), tile, 0);
  const std::array corners{East | South | SouthEast, West | South | SouthWest,
                           East | North | NorthEast, West | North | NorthWest};
  for (int i = 0; i < 4; ++i)
    block.paste(kind.tile(frame, corners[i]), i % 2 * tile, (1 + i / 2) * tile);
  return resizedClamped(block, 64, 96);
}

TEST_CASE("where the name says nothing, the picture tells the layout") {
  const Autotiles& kinds = *builtIn().autotiles();
  Image frames(192, 96);
  for (int frame = 0; frame < 3; ++frame) frames.paste(floorOf(kinds[1], frame), 64 * frame, 0);
  CHECK(detectSheetLayout("sea.png", frames) == SheetLayout::Floor);

  Image water(512, 384);
  Image ground(512, 384);
  forEachCell({0, 0, 0, 8, 4}, [&](CellRef at) {
    water.paste(at.x % 4 < 3 ? floorOf(kinds[1], at.x % 4) : floorOf(kinds[3], 0), 64 * at.x,
                96 * at.y);
    ground.paste(floorOf(kinds[(at.x + at.y) % 4], 0), 64 * at.x, 96 * at.y);
  });
  CHECK(detectSheetLayout("sheet.png", water) == SheetLayout::A1);
  CHECK(detectSheetLayout("sheet.png", ground) == SheetLayout::A2);
}

TEST_CASE("a sheet of another size is refused") {
  CHECK(failureOf([] { readLabelled(std::nullopt, 16, 16); }).mentions("a.png: 256x256"));
  CHECK(failureOf([] { readLabelled(SheetLayout::A2, 3, 4); }).mentions("16x12"));
  CHECK(failureOf([] { readLabelled(SheetLayout::Strip, 70, 1, 2); }).cause == Cause::TooLarge);
}

}  // namespace
}  // namespace quadrel::test

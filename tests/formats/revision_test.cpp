#include <algorithm>

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/formats/heights/height_import.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/tiling/audit.hpp"
#include "support/check.hpp"
#include "support/presets.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

std::string materialNameAt(const World& world, float x, float y) {
  return world.art.bank->materials[*world.materialAt(0, {x, y})].name;
}

size_t faultsInRevised(const World& world) {
  return audit(world.surface, world.tiles(), world.ground).faults();
}

TEST_CASE("the rules lay rock on sculpted slopes, and keep other paint, roads and locks") {
  World world = worldOf({Preset::Blank, 48});
  const Bank& bank = *world.art.bank;
  Editor editor(world);
  editor.paint(brushAt(world.surface, {{0, 6, 6}}, 3, BrushShape::Round),
               {Corner(*findMaterial(bank, "Snow"))});
  editor.layPath(std::array<Waypoint, 2>{{{0, {22, 14}}, {0, {26, 14}}}}, 3,
                 Corner(*findMaterial(bank, "Road")));
  editor.sculpt({0, {24, 24}}, {.how = Sculpt::Flatten, .falloff = {14, 0.5F}, .level = 20});
  editor.setLocked(std::array{Target{{0, 13, 24}}}, true);
  editor.endStroke();
  const CellChannel<Cell> before = world.ground;

  const GroundRules rules = rulesSuiting(world, {});
  CHECK(!RulePainter(world, rules, false).paintEverywhere(editor));
  CHECK(materialNameAt(world, 34, 24) == "Rock");
  CHECK(materialNameAt(world, 24, 24) == "Grass");
  CHECK(materialNameAt(world, 44, 44) == "Grass");
  CHECK(materialNameAt(world, 6, 6) == "Snow");
  CHECK(materialNameAt(world, 24, 14) == "Road");
  CHECK(materialNameAt(world, 13, 24) == "Grass");
  CHECK(faultsInRevised(world) == 0);
  editor.undo();
  CHECK(world.ground == before);

  int reports = 0;
  const Progress cancelling{
      [&](std::string_view stage, float /*part*/) { return stage != "Painting" || ++reports < 2; }};
  CHECK_THROWS(RulePainter(world, rules, true).paintEverywhere(editor, cancelling));
  CHECK((world.ground == before && editor.canRedo()));
  RulePainter(world, rulesSuiting(world, {.snowMetres = 15}), true).paintEverywhere(editor);
  CHECK((materialNameAt(world, 6, 6) == "Grass" && materialNameAt(world, 24, 24) == "Snow"));
}

TEST_CASE("the rules keep a wide road in any material, and brush strokes in Road") {
  for (const int material : {int{Track}, int{Dunes}, int{Rock}}) {
    CAPTURE(material);
    World world = worldOf({Preset::Blank, 48});
    Editor editor(world);
    editor.paint(brushAt(world.surface, {{0, 24, 4}}, 2, BrushShape::Round), {Corner(material)});
    editor.layPath(std::array<Waypoint, 2>{{{0, {0, 24}}, {0, {48, 24}}}}, 16, Corner(material));
    editor.layPath(std::array<Waypoint, 2>{{{0, {8, 24}}, {0, {8, 48}}}}, 9, Corner(material));
    CHECK(!RulePainter(world, rulesSuiting(world, {.snowMetres = -9}), false)
               .paintEverywhere(editor));
    int roadPointCount = 0;
    forEachCell({0, 0, 17, 49, 32}, [&](CellRef point) {
      roadPointCount += world.materialAt(0, {point.x, point.y}) == material ? 1 : 0;
    });
    CHECK(roadPointCount == 49 * 15);
    CHECK(world.materialAt(0, {8, 40}) == material);
    CHECK(world.materialAt(0, {24, 4}) == (material == Track ? Track : Snow));
  }
}

TEST_CASE("the rules keep the roads and squares of a generated island") {
  World world = worldOf({Preset::Island, 256, 5});
  const std::array before{cellsOf(world, Track), cellsOf(world, Paving)};
  REQUIRE(std::ranges::min(before) > 0);
  Editor editor(world);
  CHECK(!RulePainter(world, rulesSuiting(world, {}), true).paintEverywhere(editor));
  CHECK(cellsOf(world, Track) >= 0.99 * before[0]);
  CHECK(cellsOf(world, Paving) >= 0.99 * before[1]);
}

TEST_CASE("rules that are refused for one material paint no other") {
  World world = worldOf({Preset::Blank, 48});
  auto bank = std::make_shared<Bank>(*world.art.bank);
  bank->materials[Snow].tiles.transitions = {};
  bank->index();
  world.art.bank = bank;
  Editor editor(world);
  editor.sculpt({0, {24, 24}}, {.how = Sculpt::Flatten, .falloff = {14, 0.5F}, .level = 20});
  editor.markSaved();
  const CellChannel<Cell> before = world.ground;

  const RulePainter painter(world, rulesSuiting(world, {.snowMetres = 15}), false);
  CHECK(painter.paintEverywhere(editor));
  CHECK((world.ground == before && !editor.modified()));
  CHECK(painter.paint(editor, brushAt(world.surface, {{0, 24, 24}}, 16, BrushShape::Round)));
  CHECK((world.ground == before && !editor.modified()));
}

TEST_CASE("the rules leave no fault on curved worlds") {
  for (const Preset which : {Preset::Planet, Preset::Quarry}) {
    World world = worldOf({which, 32});
    const CellChannel<Cell> before = world.ground;
    Editor editor(world);
    RulePainter(world, rulesSuiting(world, {}), true).paintEverywhere(editor);
    CHECK((world.ground != before && faultsInRevised(world) == 0));
  }
}

TEST_CASE("each change of materials keeps the painting, is one undo step, and is saved") {
  World world = worldOf({Preset::Island, 48});
  const World original = world;
  const Bank& bank = *original.art.bank;
  const int grass = *findMaterial(bank, "grass");
  const int sand = *findMaterial(bank, "Sand");
  Editor editor(world);
  const auto change = [&](Bank next) {
    editor.retile({std::make_shared<Bank>(std::move(next)), world.art.autotiles});
  };
  std::string grassBecomes = "Grass";
  SUBCASE("adding") {
    change(withMaterialAdded(withMaterialAdded(bank, *tinyBank(2), 1), bank, grass));
    CHECK(world.art.bank->materials.back().name == "Grass 2");
    CHECK(world.art.bank->masks.size() == bank.masks.size() + kBaseShapeCount);
  }
  SUBCASE("replacing") {
    change(withMaterialReplaced(bank, grass, *tinyBank(1), 0));
    CHECK(world.art.bank->materials[grass].blocks[0].colour !=
          bank.materials[grass].blocks[0].colour);
    CHECK(world.art.bank->materials[grass].growths.size() == bank.materials[grass].growths.size());
  }
  SUBCASE("renaming") {
    CHECK(
        failureOf([&] { withMaterialRenamed(bank, grass, "rock"); }).mentions("another material"));
    change(withMaterialRenamed(bank, grass, " Turf "));
    grassBecomes = "Turf";
  }
  SUBCASE("removing") {
    editor.removeMaterial(grass, sand);
    grassBecomes = "Sand";
  }
  int kept = 0;
  forEachCell(world.surface.wholePatch(0), [&](CellRef at) {
    const glm::vec2 point(at.x, at.y);
    const std::string was = materialNameAt(original, point.x, point.y);
    kept +=
        materialNameAt(world, point.x, point.y) == (was == "Grass" ? grassBecomes : was) ? 1 : 0;
  });
  // Two materials that become one may touch at a corner, which is then mended.
  CHECK(kept >= (grassBecomes == "Sand" ? 2280 : 48 * 48));
  CHECK(faultsInRevised(world) == 0);

  const Scratch scratch;
  writeWorldFile(world, scratch / "world.quadrel");
  checkSameWorld(readWorldFile(scratch / "world.quadrel", builtIn()).world, world);
  editor.undo();
  CHECK((world.ground == original.ground && world.art.bank == original.art.bank &&
         !editor.canUndo()));
}

TEST_CASE("a revision reports the water that its heights remove") {
  const Scratch scratch;
  const Path heights = scratch.write(
      "slope.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n5 9\n5 9\n");
  writeWorldFile(worldOf({Preset::Island, 256, 5}), scratch / "island.quadrel");
  const Loaded loaded =
      loadSource({.document = scratch / "island.quadrel", .height = heights}, builtIn());
  CHECK(loaded.notices.back().ends_with("these heights remove 3 rivers"));
}

TEST_CASE("a saved world takes other heights and keeps its painting") {
  const Scratch scratch;
  const Path heights = scratch.write(
      "slope.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n5 9\n5 9\n");
  for (const Preset which : {Preset::Island, Preset::Planet}) {
    const World world = worldOf({which, 32});
    writeWorldFile(world, scratch / "world.quadrel");
    const World revised =
        loadSource({.document = scratch / "world.quadrel", .height = heights}, builtIn()).world;
    const auto [low, high] = std::ranges::minmax(revised.geometry.heights);
    CHECK((std::abs(low - 5) < 0.1F && std::abs(high - 9) < 0.1F));
    CHECK((revised.ground == world.ground && revised.geometry.cellSize == world.geometry.cellSize));
    CHECK(revised.water == InlandWater());
  }
  CHECK(failureOf([&] {
          Notices notices;
          readWorldHeights(worldOf({Preset::Quarry, 32}), {.height = heights}, notices);
        }).mentions("curved"));
}

}  // namespace
}  // namespace quadrel::test

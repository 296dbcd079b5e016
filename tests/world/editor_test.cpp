#include "quadrel/world/editor.hpp"

#include <set>

#include "quadrel/world/picker.hpp"
#include "quadrel/world/presets.hpp"
#include "quadrel/world/regions.hpp"
#include "support/files.hpp"

namespace quadrel::test {
namespace {

World preset(Preset which, int size) { return generate({which, size}, builtIn().all()).world; }

TEST_CASE("changing the order of layers is an undo step among the others") {
  World world = preset(Preset::Planet, 24);
  std::vector<World> states{world};
  Editor editor(world);
  const auto paint = [&](int x) {
    CHECK(!editor.paint(brushAt(world.surface, {{0, x, 9}}, 3, BrushShape::Round), {Corner(1)}));
    editor.endStroke();
    states.push_back(world);
  };
  paint(4);
  editor.reorderMaterials(std::array{0, 6, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11});
  states.push_back(world);
  CHECK(world.art.bank->materials[1].name == "Grass");
  paint(12);
  const auto matches = [&](const World& state) {
    return world.ground == state.ground && world.tints == state.tints &&
           std::ranges::equal(world.art.bank->materials, state.art.bank->materials, {},
                              &Material::name, &Material::name);
  };
  for (const int step : {2, 1, 0}) {
    editor.undo();
    CHECK(matches(states[step]));
  }
  CHECK(!editor.modified());
  for (const int step : {1, 2, 3}) {
    editor.redo();
    CHECK(matches(states[step]));
  }
}

TEST_CASE("painted snow does not keep the tint of the ground that it replaces") {
  for (const Preset which : {Preset::Island, Preset::Planet}) {
    World world = preset(which, 96);
    std::vector<Target> all;
    forEachCell(world.surface.wholePatch(0), [&](CellRef cell) { all.push_back({cell}); });
    const auto worstCast = [&] {
      int worst = 0;
      for (const Target& target : all) {
        const glm::ivec3 tint = world.tints[world.surface.pointIndexOf(target.cell)];
        worst = std::max({worst, std::abs(tint.r - tint.g), std::abs(tint.g - tint.b)});
      }
      return worst;
    };
    CHECK(worstCast() > 20);
    Editor(world).paint(all, {Corner(9)});
    CHECK(worstCast() <= 4);
  }
}

TEST_CASE("sculpting leaves locked cells, and keeps to its limit") {
  World world(Surface(32, 32), builtIn().all());
  CornerField corners(world.surface.pointCount());
  world.solve(corners);
  Editor editor(world);
  editor.setLocked(std::array{Target{{0, 14, 16}}}, true);
  const auto heightAt = [&](int x, int y) {
    return world.geometry.heights[world.surface.pointIndexOf({0, x, y})];
  };
  for (int dab = 0; dab < 20; ++dab)
    editor.sculpt({16, 16}, 6, Sculpt::Raise, 1, Limit{.altitude = {-5, 3}});
  CHECK(heightAt(14, 16) == 0);
  CHECK(heightAt(15, 17) == 0);
  CHECK(std::ranges::max(world.geometry.heights) == 3);
  const PointChannel<float> before = world.geometry.heights;
  editor.sculpt({16, 16}, 12, Sculpt::Raise, 1, Limit{.slope = {10, 90}});
  CHECK(heightAt(24, 16) == 0);
  CHECK(world.geometry.heights != before);
}

TEST_CASE("undo goes a stroke at a time, and restores ground, overlays and heights") {
  World world = preset(Preset::Island, 80);
  const World original = world;
  size_t heard = 0;
  Editor editor(
      world, [&](const ChangeSet& changes) { heard += changes.rectangles(world.surface).size(); });
  const auto dab = [&](int x) {
    return brushAt(world.surface, {{0, x, 40}}, 3, BrushShape::Round);
  };
  for (const int x : {20, 22, 24}) editor.paint(dab(x), {Corner(10, Rotation(1))});
  editor.endStroke();
  const World painted = world;
  editor.markSaved();
  editor.paintOverlay(dab(30), 0, 3);
  editor.sculpt({40, 40}, 5, Sculpt::Raise, 2);
  editor.sculpt({41, 40}, 5, Sculpt::Smooth, 1);
  editor.endStroke();
  const World last = world;
  CHECK(heard == 6);
  CHECK(editor.modified());

  const auto equals = [&](const World& other) {
    return world.ground == other.ground && world.overlays == other.overlays &&
           world.geometry == other.geometry;
  };
  editor.undo();
  CHECK((equals(painted) && !editor.modified()));
  editor.undo();
  CHECK((equals(original) && editor.modified() && !editor.canUndo()));
  editor.redo();
  editor.redo();
  CHECK((equals(last) && !equals(painted) && !editor.canRedo()));

  // A new stroke in place of the saved one must not pass for it.
  editor.undo();
  editor.undo();
  editor.erase(dab(50));
  editor.endStroke();
  CHECK((editor.modified() && !editor.canRedo()));
}

TEST_CASE("a large fill is whole, or if it is refused or cancelled part way, leaves no trace") {
  World world = preset(Preset::Overworld, 600);
  Editor editor(world);
  const std::vector<Target> all =
      targetsOf(floodFrom(world.surface, {}, [](CellRef /*cell*/) { return true; }));
  const std::span<const Target> last = std::span(all).last(1);
  editor.setLocked(last, true);
  const CellChannel<Cell> before = world.ground;
  CHECK(editor.paint(all, {Corner(10)})->cell == last[0].cell);
  const Progress impatient{
      [](std::string_view /*stage*/, float fraction) { return fraction < 0.5F; }};
  CHECK(failureOf([&] { editor.paint(all, {Corner(10)}, impatient); }).cause == Cause::Cancelled);
  CHECK(world.ground == before);

  editor.setLocked(last, false);
  CHECK(!editor.paint(all, {Corner(10)}));
  CHECK(std::ranges::all_of(world.ground, [&](const Cell& cell) {
    return world.tiles().cornersOf(cell) == Corners::filledWith(Corner(10));
  }));
}

TEST_CASE("a fill in bulk gives what painting cell by cell does, and is undone whole") {
  for (const Preset kind : {Preset::Island, Preset::Planet}) {
    World world = preset(kind, kind == Preset::Island ? 200 : 80);
    const World original = world;
    const std::vector<TargetRun> region = floodFrom(world.surface, {{0, 41, 37}}, [](CellRef cell) {
      return std::hypot(cell.x % 70 - 20, cell.y % 60 - 20) > 9 && cell.x + cell.y < 290;
    });
    const Paint paint{Corner(3, kQuarterTurn)};
    CellChannel<Cell> expected = world.ground;
    REQUIRE(!Painter(world.surface, world.tiles(), world.seed, expected)
                 .place(targetsOf(region), paint)
                 .refusal);
    CellChannel<Cell> inBulk = world.ground;
    REQUIRE(Painter(world.surface, world.tiles(), world.seed, inBulk).placeInBulk(region, paint));
    CHECK(inBulk == expected);

    Editor editor(world);
    CHECK(!editor.paint(region, paint));
    CHECK(audit(world.surface, world.tiles(), world.ground).faults() == 0);
    editor.undo();
    CHECK((world.ground == original.ground && world.tints == original.tints));
  }
}

TEST_CASE("a stroke that changes nothing leaves nothing to undo") {
  World world = preset(Preset::Overworld, 20);
  Editor editor(world);
  const std::vector<Target> cell{{{0, 5, 5}}};
  editor.setLocked(cell, true);
  editor.setLocked(cell, false);
  editor.endStroke();
  CHECK((!editor.canUndo() && !editor.modified()));
}

TEST_CASE("undo during a stroke whose changes cancel out keeps the previous step") {
  World world = preset(Preset::Blank, 20);
  Editor editor(world);
  editor.setSeaLevel(3);
  editor.endStroke();
  editor.setSeaLevel(5);
  editor.setSeaLevel(3);
  editor.undo();
  CHECK(world.seaLevel == 3.F);
}

TEST_CASE("a refused or failed transaction is rolled back, and the stroke before it stays") {
  World world = preset(Preset::Blank, 20);
  const CellChannel<Cell> original = world.ground;
  Editor editor(world);
  const auto paintAt = [&](int x) {
    return editor.paint(brushAt(world.surface, {{0, x, 9}}, 2, BrushShape::Round), {Corner(9)});
  };
  paintAt(5);
  const CellChannel<Cell> painted = world.ground;
  CHECK(editor.runTransaction([&] {
    paintAt(8);
    return Refusal();
  }));
  CHECK(world.ground == painted);
  CHECK_THROWS(editor.runTransaction([&]() -> std::optional<Refusal> {
    paintAt(8);
    throw Error(Cause::Cancelled, "cancelled");
  }));
  CHECK(world.ground == painted);
  CHECK(!editor.runTransaction([&] { return paintAt(8); }));
  CHECK(world.materialAt(0, {10, 9}) == 9);
  editor.undo();
  CHECK((world.ground == original && !editor.canUndo()));
}

TEST_CASE("brushes, lines and rectangles follow the surface across links") {
  const World world = preset(Preset::Planet, 24);
  const Surface& surface = world.surface;
  const Target atBorder{{2, 0, 12}};
  CHECK(brushAt(surface, atBorder, 0, BrushShape::Round).size() == 1);
  CHECK(brushAt(surface, atBorder, 3, BrushShape::Square).size() == 49);
  CHECK(brushAt(surface, atBorder, 3, BrushShape::Round).size() == 37);

  const Neighbour beyond = *surface.across({2, 15, 0}, Edge(3));
  const std::vector<Target> line = lineBetween(world, {{2, 10, 6}}, beyond.cell);
  CHECK(line.size() == 13);
  CHECK(line.back().turn == beyond.turn);
  for (size_t i = 1; i < line.size(); ++i) {
    CHECK(std::ranges::any_of(Edge::all(), [&](Edge edge) {
      return surface.across(line[i - 1].cell, edge)->cell == line[i].cell;
    }));
  }
  CHECK(rectangleBetween(world, {{2, 10, 6}}, beyond.cell).size() == 6 * 8);
  CHECK(cellCountOf(floodFrom(surface, atBorder, [](CellRef cell) { return cell.patch != 0; })) ==
        5 * 24 * 24);
}

TEST_CASE("a limit passes cells by slope and height") {
  World world(Surface(4, 1), builtIn().all());
  world.geometry.heights = {world.surface, std::vector<float>{0, 0, 2, 2, 2, 0, 0, 2, 2, 2}};
  const auto passed = [&](const Limit& limit) {
    std::set<int> columns;
    forEachCell(world.surface.wholePatch(0), [&](CellRef cell) {
      if (limit.allows(world, cell)) columns.insert(cell.x);
    });
    return columns;
  };
  CHECK(passed({.slope = {44, 46}}) == std::set{1});
  CHECK(passed({.altitude = {1.5, 3}}) == std::set{2, 3});
}

TEST_CASE("a ray finds the place that it was aimed at, on every shape of world") {
  for (const Preset which : {Preset::Island, Preset::Planet, Preset::Quarry}) {
    const World world = preset(which, 70);
    const Picker picker(world);
    for (size_t index = 0; index < world.surface.cellCount(); index += 211) {
      const CellRef cell = world.surface.cellAt(index);
      const glm::vec2 at = glm::vec2(cell.x, cell.y) + glm::vec2(0.3F, 0.6F);
      const glm::vec3 normal = world.geometry.normalOf(world.surface, cell);
      const auto point = [&](int x, int y) {
        return world.geometry.positionAt(world.surface, {cell.patch, cell.x + x, cell.y + y});
      };
      // On the cell's first triangle, which a twisted cell's smooth surface stands away from.
      const glm::vec3 target = 0.1F * point(0, 0) + 0.3F * point(1, 0) + 0.6F * point(0, 1);
      const auto hit = picker.cast({target + normal, -normal});
      REQUIRE(hit);
      CHECK(hit->cell == cell);
      CHECK(glm::distance(hit->at, at) < 0.01F);
    }
    CHECK(!picker.cast({{0, 0, 1e4F}, {0, 0, 1}}));
  }
}

}  // namespace
}  // namespace quadrel::test

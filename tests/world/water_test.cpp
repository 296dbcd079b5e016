// Lakes and the sea, as they are edited.
#include <algorithm>
#include <cmath>

#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/world/editor.hpp"
#include "support/channels.hpp"
#include "support/check.hpp"
#include "support/presets.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

/// A plateau at 10 m with a cone sunk in it, 10 m deep at (40, 30). A channel at 6 m leads west.
World crater() {
  World world(Surface(80, 70), {tinyBank(2)});
  CornerField corners(world.surface.pointCount(), Corner(0));
  world.solve(corners);
  fillHeights(world, [&](CellRef at) {
    const float cone = 0.5F * std::hypot(at.x - 40.F, at.y - 30.F);
    return std::min(cone, at.y == 30 && at.x < 40 ? 6.F : 10.F);
  });
  return world;
}

int wetPointsOf(const World& world) {
  int count = 0;
  for (size_t i = 0; i < world.surface.pointCount(); ++i)
    count += world.geometry.heights[i] < world.waterLevelAt(world.surface.pointAt(i)) ? 1 : 0;
  return count;
}

TEST_CASE("a lake fills its hollow to just under the lowest way out, from a click on any slope") {
  for (const glm::vec2 click : {glm::vec2(40, 30), glm::vec2(50, 42), glm::vec2(33.4F, 24)}) {
    World world = crater();
    Editor editor(world);
    REQUIRE(editor.fillLake(click));
    CHECK(world.waterLevelAt({0, 40, 30}) == doctest::Approx(5.76));
    CHECK(world.waterLevelAt(0, {45.3F, 27.9F}) == world.waterLevelAt({0, 40, 30}));
    CHECK(wetPointsOf(world) == doctest::Approx(3.1416 * 11.52 * 11.52).epsilon(0.02));
    CHECK(world.waterLevelAt(0, {70, 60}) == kNoWater);
    CHECK(world.waterLevelAt(0, {-1e20F, 1e20F}) == kNoWater);
    CHECK(!editor.fillLake(click));
  }
}

TEST_CASE("there is no lake where rain runs away") {
  World world = crater();
  CHECK(!Editor(world).fillLake({75, 65}));
  CHECK(!Editor(world).drain({40, 30}));
  world.seaLevel = 1;
  CHECK(!Editor(world).fillLake({45, 30}));
  world.geometry.heights = {};
  CHECK(!Editor(world).fillLake({45, 30}));
  CHECK(world.water.empty());
  World planet = worldOf({Preset::Planet, 16});
  CHECK(!Editor(planet).fillLake({8, 8}));
}

TEST_CASE("lakes and the sea survive undo, redo and saving") {
  World world = crater();
  std::vector<World> states{world};
  std::vector<CellRect> heard;
  Editor editor(world, [&](const ChangeSet& changes) {
    CHECK(changes.changesWater());
    heard = changes.rectangles(world.surface);
  });
  const auto step = [&] {
    editor.endStroke();
    states.push_back(world);
  };
  editor.fillLake({40, 30});
  CHECK(heard == std::vector<CellRect>{{0, 27, 17, 53, 43}});
  step();
  for (const float level : {1.F, 7.F, 2.F}) editor.setSeaLevel(level);  // One drag of a slider.
  step();
  CHECK(editor.drain({44, 30}));
  CHECK(world.waterLevelAt({0, 40, 30}) == 2);
  step();
  editor.setSeaLevel(std::nullopt);
  step();
  CHECK(wetPointsOf(world) == 0);

  const Scratch scratch;
  for (const int state : {3, 2, 1, 0}) {
    editor.undo();
    checkSameWorld(world, states[state]);
    writeWorldFile(world, scratch / "w");
    checkSameWorld(readWorldFile(scratch / "w", builtIn()).world, world);
  }
  CHECK(!editor.modified());
  for (const int state : {1, 2, 3, 4}) {
    editor.redo();
    checkSameWorld(world, states[state]);
  }
  CHECK(failureOf([&] { editor.setSeaLevel(NAN); }).mentions("sea level"));
}

TEST_CASE("a generated island's rivers and roads survive saving") {
  const World world = worldOf({Preset::Island, 256, 5});
  REQUIRE(!world.water.empty());
  const Scratch scratch;
  writeWorldFile(world, scratch / "w");
  const Loaded loaded = readWorldFile(scratch / "w", builtIn());
  checkSameWorld(loaded.world, world);
  CHECK(loaded.notices.empty());
}

TEST_CASE("heights that differ by one 16-bit step keep all water as it is") {
  for (const uint32_t seed : {1U, 5U}) {
    World world = worldOf({Preset::Island, 256, seed});
    const World original = world;
    REQUIRE(!world.water.empty());
    std::vector<float> heights = world.geometry.heights.toVector();
    const auto [minHeight, maxHeight] = std::ranges::minmax(heights);
    Random random(seed);
    for (float& height : heights)
      height += static_cast<float>(random.between(-1, 1)) * (maxHeight - minHeight) / UINT16_MAX;
    CHECK(Editor(world).setHeights(heights).empty());
    CHECK((world.water == original.water && world.seaLevel == original.seaLevel));
  }
}

TEST_CASE("new heights remove only the rivers and lakes whose beds move") {
  // A lake at (40, 30), which a river enters from the south. A second river runs along x = 72.
  World world = crater();
  world.seaLevel = -5;
  Editor editor(world);
  REQUIRE(editor.fillLake({40, 30}));
  editor.endStroke();
  const float lakeLevel = world.water.at({40, 30});
  const auto getPointIndex = [&](int x, int y) { return world.surface.pointIndexOf({0, x, y}); };
  for (const int x : {40, 72}) {
    for (int y = 42; y < 68; ++y) {
      const float level = lakeLevel + 0.01F * static_cast<float>(y - 41);
      world.water.set(world.surface.patch(0), {x, y}, level);
      world.geometry.heights.set({0, x, y}, level - 1);
    }
  }
  const World original = world;
  std::vector<float> heights = world.geometry.heights.toVector();
  const auto checkLoss = [&](const WaterLoss& expected, const std::string& description) {
    CHECK((editor.predictWaterLoss(heights) == expected));
    checkSameWorld(world, original);
    CHECK((editor.setHeights(heights) == expected));
    CHECK(describe(expected) == description);
    CHECK(world.seaLevel == original.seaLevel);
  };
  const auto isUnchanged = [&](glm::ivec2 at) {
    return world.water.at(at) == original.water.at(at);
  };

  SUBCASE("dry ground moves") {
    heights[getPointIndex(10, 10)] += 30;
    checkLoss({}, "");
    CHECK((world.water == original.water));
  }
  SUBCASE("the separate river moves") {
    heights[getPointIndex(72, 50)] += 3;
    checkLoss({.removedRiverCount = 1}, "remove 1 river");
    CHECK((world.water.at({72, 60}) == kNoWater && isUnchanged({40, 60}) && isUnchanged({40, 30})));
  }
  SUBCASE("the lake's river moves") {
    heights[getPointIndex(40, 60)] -= 3;
    checkLoss({.removedRiverCount = 1}, "remove 1 river");
    CHECK((world.water.at({40, 50}) == kNoWater && isUnchanged({72, 60}) && isUnchanged({40, 30})));
  }
  SUBCASE("the lake gets deeper") {
    heights[getPointIndex(40, 30)] -= 3;
    checkLoss({}, "");
    CHECK((isUnchanged({40, 30}) && isUnchanged({40, 60})));
  }
  SUBCASE("the lake's outlet is cut down") {
    for (int x = 0; x < 34; ++x) heights[getPointIndex(x, 30)] = 3;
    checkLoss({.shrunkLakeCount = 1}, "shrink 1 lake");
    CHECK(world.water.at({40, 30}) == doctest::Approx(2.88));
  }
  SUBCASE("everything is levelled") {
    std::ranges::fill(heights, 20.F);
    checkLoss({.removedRiverCount = 2, .removedLakeCount = 1}, "remove 2 rivers and 1 lake");
    CHECK((world.water == InlandWater()));
  }
  editor.undo();
  checkSameWorld(world, original);
}

}  // namespace
}  // namespace quadrel::test

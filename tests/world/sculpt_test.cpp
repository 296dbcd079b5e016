#include "quadrel/world/editing/sculpt.hpp"

#include <algorithm>
#include <cmath>

#include "quadrel/world/editor.hpp"
#include "support/channels.hpp"
#include "support/check.hpp"
#include "support/presets.hpp"

namespace quadrel::test {
namespace {

/// A blank map of 64 cells, to shape.
struct Hillside {
  World world = worldOf({Preset::Blank, 64});
  Editor editor{world};

  float at(int x, int y) const {
    return world.geometry.heights[world.surface.pointIndexOf({0, x, y})];
  }
  bool isWet(int x, int y) const { return world.waterLevelAt({0, x, y}) > at(x, y); }
  void level(glm::vec2 centre, float radius, float height) {
    editor.sculpt({0, centre},
                  {.how = Sculpt::Flatten, .falloff = {radius, 0.4F}, .level = height});
    editor.endStroke();
  }
};

TEST_CASE("a flattened place is level, and its bank stays as it is while the brush is held") {
  Hillside plot;
  const Chisel chisel{.how = Sculpt::Flatten, .falloff = {10, 0.5F}, .level = 12};
  plot.editor.sculpt({0, {32, 32}}, chisel);
  const PointChannel<float> once = plot.world.geometry.heights;
  plot.editor.sculpt({0, {32, 32}}, chisel);
  CHECK(plot.world.geometry.heights == once);
  CHECK((plot.at(32, 32) == 12 && plot.at(37, 32) == 12 && plot.at(42, 32) == 0));
  CHECK((plot.at(39, 32) > 1 && plot.at(39, 32) < 11));
}

TEST_CASE("a ramp has one slope from end to end, and is level across") {
  Hillside plot;
  plot.level({50, 32}, 12, 10);
  plot.editor.buildRamp({0, {8, 32}}, {0, {48, 32}}, {6, 0.5F});
  for (int x = 8; x <= 48; ++x) {
    for (const int y : {29, 32, 35})
      CHECK(std::abs(plot.at(x, y) - 0.25F * static_cast<float>(x - 8)) < 1e-4F);
  }
  CHECK(plot.at(28, 38) == 0);
}

TEST_CASE("smoothing halves a hill of any size in as many dabs, and leaves an even slope") {
  for (const float radius : {6.F, 24.F}) {
    Hillside plot;
    plot.editor.sculpt({32, 32}, radius, Sculpt::Raise, 40);
    for (int dab = 0; dab < 10; ++dab)
      plot.editor.sculpt({32, 32}, radius * 1.4F, Sculpt::Smooth, 1);
    CHECK(plot.at(32, 32) < 20);
  }
  Hillside plot;
  plot.level({64, 32}, 4, 32);
  plot.editor.buildRamp({0, {0, 32}}, {0, {64, 32}}, {32, 0});
  plot.editor.sculpt({32, 32}, 10, Sculpt::Smooth, 1);
  CHECK(std::abs(plot.at(37, 30) - 18.5F) < 1e-3F);
}

TEST_CASE("noise goes both ways, and rain cuts a hill but not a plain") {
  Hillside plot;
  plot.editor.sculpt({32, 32}, 20, Sculpt::Erode, 1);
  CHECK(!plot.editor.canUndo());
  plot.editor.sculpt({32, 32}, 24, Sculpt::Noise, 2);
  const auto [low, high] = std::ranges::minmax(plot.world.geometry.heights);
  CHECK((low < -0.1F && high > 0.1F));
  plot.editor.undo();
  plot.editor.sculpt({32, 32}, 20, Sculpt::Raise, 30);
  const PointChannel<float> hill = plot.world.geometry.heights;
  for (int dab = 0; dab < 10; ++dab) plot.editor.sculpt({32, 32}, 30, Sculpt::Erode, 1);
  // Round the hill, at one distance from its top, there are now gullies and ribs.
  const auto [gully, rib] =
      std::minmax({plot.at(42, 32), plot.at(22, 32), plot.at(32, 42), plot.at(32, 22),
                   plot.at(38, 40), plot.at(24, 38), plot.at(26, 24), plot.at(40, 26)});
  CHECK(rib - gully > 0.5F);
  CHECK((rib <= 15 && std::ranges::min(plot.world.geometry.heights) >= 0));
}

TEST_CASE("every sculpting tool works over a corner of the planet, and opens no crack") {
  World world = worldOf({Preset::Planet, 16});
  const PointChannel<float> original = world.geometry.heights;
  Editor editor(world);
  for (const Sculpt how :
       {Sculpt::Raise, Sculpt::Noise, Sculpt::Erode, Sculpt::Smooth, Sculpt::Flatten}) {
    const PointChannel<float> before = world.geometry.heights;
    editor.sculpt({2, {1, 1}}, {.how = how, .falloff = {7}, .amount = 5, .level = 2});
    CHECK(world.geometry.heights != before);
  }
  editor.buildRamp({2, {3, 3}}, {0, {8, 8}}, {3, 0.5F});
  for (size_t index = 0; index < world.surface.pointCount(); ++index) {
    const auto [cell, vertex] = cornerUnder(world.surface, world.surface.pointAt(index));
    for (const Fan::Blade& blade : world.surface.fanAt(cell, vertex))
      REQUIRE(world.geometry.heights[world.surface.pointIndexOf(blade.cell, blade.vertex)] ==
              world.geometry.heights[index]);
  }
  editor.undo();
  CHECK(world.geometry.heights == original);
}

TEST_CASE("a lake follows the ground, within the same undo step") {
  Hillside plot;
  plot.level({24, 32}, 10, -6);
  REQUIRE(plot.editor.fillLake({24, 32}));
  plot.editor.endStroke();
  const InlandWater first = plot.world.water;
  const float level = first.at({24, 32});

  SUBCASE("a bay fills at the same level, and a pit apart stays dry") {
    plot.level({36, 32}, 8, -3);
    plot.level({52, 52}, 5, -3);
    CHECK((plot.world.water.at({38, 32}) == level && !plot.isWet(52, 52)));
    plot.editor.undo();
  }
  SUBCASE("a cut to the edge lets it down to the cut's floor") {
    for (float x : {0.F, 4.F, 8.F, 12.F, 16.F})
      plot.editor.sculpt({0, {x, 32}}, {.how = Sculpt::Flatten, .falloff = {4, 0}, .level = -4});
    plot.editor.endStroke();
    CHECK(std::abs(plot.world.water.at({24, 32}) + 4.1F) < 0.1F);
    CHECK(!plot.isWet(8, 32));
  }
  SUBCASE("a dam leaves water on both sides") {
    for (int y = 20; y <= 44; y += 2)
      plot.editor.sculpt({0, {24, y}}, {.how = Sculpt::Flatten, .falloff = {3, 0}, .level = 2});
    plot.editor.endStroke();
    CHECK((plot.isWet(19, 32) && plot.isWet(29, 32) && plot.world.water.at({24, 32}) == kNoWater));
  }
  SUBCASE("filled in, it is gone") {
    plot.level({24, 32}, 20, 0);
    CHECK(plot.world.water == InlandWater());
  }
  plot.editor.undo();
  CHECK(plot.world.water == first);
}

TEST_CASE("a lake with a river keeps its level, and spreads into a new bay") {
  Hillside plot;
  plot.level({24, 32}, 10, -6);
  REQUIRE(plot.editor.fillLake({24, 32}));
  const float level = plot.world.water.at({24, 32});
  for (int x = 0; x <= 18; ++x) {
    plot.world.geometry.heights.set({0, x, 32}, -8);
    plot.world.water.set({64, 64}, {x, 32}, level - 0.1F * static_cast<float>(19 - x));
  }
  const float river = plot.world.water.at({5, 32});
  plot.level({36, 32}, 8, -3);
  CHECK((plot.world.water.at({38, 32}) == level && plot.world.water.at({5, 32}) == river));
}

TEST_CASE("a tint is painted and cleared, and outlasts a change of material") {
  Hillside plot;
  const glm::u8vec3 rust(200, 90, 60);
  const auto tintAt = [&](int x, int y) {
    return plot.world.tints[plot.world.surface.pointIndexOf({0, x, y})];
  };
  for (int dab = 0; dab < 200; ++dab) plot.editor.tint({0, {32, 32}}, {6}, rust, 0.02F);
  plot.editor.endStroke();
  CHECK((tintAt(32, 32) == rust && tintAt(38, 32) == glm::u8vec3(255)));
  plot.editor.paint(brushAt(plot.world.surface, {{0, 32, 32}}, 2, BrushShape::Round), {Corner(0)});
  plot.editor.endStroke();
  CHECK(tintAt(32, 32) == rust);
  plot.editor.clearTint();
  CHECK(tintAt(32, 32) == glm::u8vec3(255));
  plot.editor.undo();
  CHECK(tintAt(32, 32) == rust);
}

TEST_CASE("a footprint holds every point within its reach of a line, whichever way that runs") {
  const World world(Surface(40, 30), {});
  const glm::vec2 from(20.3F, 14.6F);
  for (const glm::vec2 to : {from, {39, 29}, {1, 14.6F}, {20.3F, 0}, {2.5F, 16}, {33, 3.2F}}) {
    size_t within = 0;
    for (const Footprint::Point& point : Footprint(world, {0, from}, {0, to}, 99).points)
      within += point.distance <= 4.5F ? 1 : 0;
    CHECK(within > 60);
    CHECK(Footprint(world, {0, from}, {0, to}, 4.5F).points.size() == within);
  }
}

}  // namespace
}  // namespace quadrel::test

// The path tool, and the cut edges that it leaves.
#include <cmath>

#include "quadrel/tiling/audit.hpp"
#include "quadrel/world/clearance.hpp"
#include "quadrel/world/editor.hpp"
#include "support/channels.hpp"
#include "support/presets.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

constexpr int kTurf = 1;

World lawn() {
  World world(Surface(64, 64), {tinyBank(3), builtIn().autotiles()});
  CornerField corners(world.surface.pointCount(), Corner(kTurf));
  world.solve(corners);
  return world;
}

/// How far, in cells, the border of `material` strays from that of a straight strip.
float strayOf(const World& world, int material, glm::vec2 way, float halfWidth) {
  float worst = 0;
  for (int along = -60; along <= 60; ++along) {
    for (int aside = -80; aside <= 80; ++aside) {
      const glm::vec2 at =
          32.F + way * (along * 0.23F) + glm::vec2(-way.y, way.x) * (aside * 0.05F);
      const float beyond = std::abs(aside * 0.05F) - halfWidth;
      if ((world.materialAt(0, at) == material) != (beyond < 0))
        worst = std::max(worst, std::abs(beyond));
    }
  }
  return worst;
}

TEST_CASE("a path has straight edges at any angle, in a material above or below the ground's") {
  for (int degrees = 0; degrees <= 90; degrees += 5) {
    for (const int material : {0, 2}) {
      World world = lawn();
      const glm::vec2 way(std::cos(glm::radians(1.F * degrees)),
                          std::sin(glm::radians(1.F * degrees)));
      const std::array<Waypoint, 2> ends{{{0, 32.F - 25.F * way}, {0, 32.F + 25.F * way}}};
      CHECK(!Editor(world).layPath(ends, 3, Corner(material)));
      CHECK_MESSAGE(strayOf(world, material, way, 1.5F) < 0.12F, degrees);
      CHECK(audit(world.surface, world.tiles(), world.ground).faults() == 0);
      if (degrees != 20) continue;
      forEachCell(world.surface.wholePatch(0),
                  [&](CellRef cell) { world.ground.set(cell, {world.cellAt(cell).layers}); });
      CHECK(strayOf(world, material, way, 1.5F) > 0.4F);
    }
  }
}

TEST_CASE("a path passes through its points, grades the ground and is one undo step") {
  World world = lawn();
  fillHeights(world, [&](CellRef at) { return 0.8F * at.y + std::sin(1.3F * at.x); });
  world.addOverlay(std::vector<uint8_t>(world.ground.size(), Field));
  lockCell(world, {0, 45, 21});
  const World before = world;
  const std::array<Waypoint, 5> points{
      {{0, {0, 20}}, {0, {25, 20}}, {0, {25, 20}}, {0, {55, 20}}, {0, {50, 60}}}};
  Editor editor(world);
  CHECK(!editor.layPath(points, 4, Corner(2)));
  for (const Waypoint& point : points) CHECK(world.materialAt(0, point.at) == 2);
  const auto heightAt = [&](int x, int y) { return positionOf(world, {0, x, y}).z; };
  for (int x = 12; x < 22; ++x) {
    CHECK(std::abs(heightAt(x, 21) - heightAt(x, 19)) < 0.02F);
    CHECK(std::abs(heightAt(x + 1, 20) - heightAt(x, 20)) < 0.1F);
    CHECK(kindAt(world, {0, x, 20}) == 0);
    CHECK(heightAt(x, 28) == positionOf(before, {0, x, 28}).z);
  }
  CHECK(world.cellAt({0, 45, 21}) == before.cellAt({0, 45, 21}));
  CHECK(heightAt(45, 21) == positionOf(before, {0, 45, 21}).z);

  const World after = world;
  editor.undo();
  checkSameWorld(world, before);
  CHECK(!editor.canUndo());
  editor.redo();
  checkSameWorld(world, after);
}

TEST_CASE("a path needs two different points") {
  World world = lawn();
  Editor editor(world);
  const std::array<Waypoint, 2> same{{{0, {9, 9}}, {0, {9, 9}}}};
  for (const size_t count : {0, 1, 2}) editor.layPath(std::span(same).first(count), 3, Corner(2));
  CHECK(!editor.modified());
}

TEST_CASE("cut edges last until their ground is painted over") {
  World world = lawn();
  Editor editor(world);
  editor.layPath(std::array<Waypoint, 2>{{{0, {8, 14}}, {0, {56, 50}}}}, 3, Corner(2));
  const glm::vec2 way(0.8F, 0.6F);
  const auto all = brushAt(world.surface, {{0, 32, 32}}, 40, BrushShape::Square);
  editor.reroll(all, {.reroll = 7});
  editor.reorderMaterials(std::array{2, 1, 0});
  CHECK(strayOf(world, 0, way, 1.5F) < 0.12F);

  editor.paint(brushAt(world.surface, {{0, 32, 32}}, 4, BrushShape::Round), {Corner(2)});
  CHECK(clearancesOf(world.cellAt({0, 32, 33})) == 0);
  int disagreements = 0;
  forEachCell({0, 1, 1, 64, 64}, [&](CellRef cell) {
    for (const Fan::Blade& blade : world.surface.fanAt(cell, Vertex()))
      disagreements +=
          clearanceOf(world.cellAt(blade.cell), blade.vertex) != clearanceAt(world, cell);
  });
  CHECK(disagreements == 0);
}

TEST_CASE("a path crosses from patch to patch of a planet, and leaves no gap") {
  World world = worldOf({Preset::Planet, 32, 1, 1, 1, 0});
  const Neighbour next = *world.surface.across({0, 31, 16}, Edge(2));
  const std::array<Waypoint, 2> ends{{{0, {16, 16}}, {next.cell.patch, {16, 16}}}};
  CHECK(!Editor(world).layPath(ends, 4, Corner(Track)));
  CHECK(world.materialAt(0, {31.9F, 16}) == Track);
  CHECK(audit(world.surface, world.tiles(), world.ground).faults() == 0);
  CHECK(glm::distance(positionOf(world, {0, 31, 16}, startOf(Edge(2))),
                      positionOf(world, next.cell, endOf(next.edge))) < 1e-3F);
}

}  // namespace
}  // namespace quadrel::test

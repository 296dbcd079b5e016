// What each preset has of its own.
#include <map>
#include <set>

#include "quadrel/tiling/audit.hpp"
#include "support/presets.hpp"

namespace quadrel::test {
namespace {

size_t rotationsOf(const World& world, int material) {
  std::set<int> rotations;
  for (const Cell& cell : world.ground) {
    const Corner corner = cornerOf(world, cell);
    if (corner.material() == material) rotations.insert(corner.rotation().index());
  }
  return rotations.size();
}

float heightOf(const World& world, CellRef cell) {
  return world.geometry.positionAt(world.surface, 0, glm::vec2(cell.x, cell.y) + 0.5F).z;
}

struct Drainage {
  int wet = 0;       ///< Points under a river or a lake.
  int drained = 0;   ///< Those that can be reached from the sea through water, never going down.
  int unbanked = 0;  ///< Those beside a point that has no level, and so would show a step.
};

Drainage drainageOf(const World& world) {
  constexpr float kRipple = 0.05F;
  const Surface& surface = world.surface;
  const auto isWet = [&](CellRef point) {
    return world.geometry.heights[surface.pointIndexOf(point)] < world.waterLevelAt(point);
  };
  std::vector<float> levels(surface.cellCount(), 1e9F);  // The highest met on the way.
  std::vector<CellRef> queue;
  forEachCell(surface.wholePatch(0), [&](CellRef point) {
    if (!isWet(point) || world.waterLevelAt(point) > 0) return;
    levels[surface.indexOf(point)] = 0;
    queue.push_back(point);
  });
  for (size_t done = 0; done < queue.size();) {
    const CellRef point = queue[done++];
    for (const Edge edge : Edge::all()) {
      const std::optional<Neighbour> next = surface.across(point, edge);
      if (!next || !isWet(next->cell)) continue;
      const float own = world.waterLevelAt(next->cell);
      const float level = std::max(levels[surface.indexOf(point)], own);
      if (own < level - kRipple || level >= levels[surface.indexOf(next->cell)]) continue;
      levels[surface.indexOf(next->cell)] = level;
      queue.push_back(next->cell);
    }
  }
  Drainage drainage;
  forEachCell(surface.wholePatch(0), [&](CellRef point) {
    if (!isWet(point) || world.waterLevelAt(point) < 0.1F) return;
    ++drainage.wet;
    drainage.drained += levels[surface.indexOf(point)] < 1e9F;
    drainage.unbanked += std::ranges::any_of(Edge::all(), [&](Edge edge) {
      const CellRef next = surface.across(point, edge)->cell;
      return !isWet(next) && world.water.at({next.x, next.y}) == kNoWater;
    });
  });
  return drainage;
}

TEST_CASE("the island has every material, fields and walls, and deep sea all round") {
  const World world = worldOf({});
  REQUIRE(world.surface.patch(0) == PatchSize{1024, 1024});
  for (int material = 0; material <= Track; ++material) CHECK(cellsOf(world, material) > 200);
  for (const int kind : {Field, Wall}) CHECK(cellsOfKind(world, kind) > 200);
  CHECK(rotationsOf(world, Dunes) >= 3);
  CHECK(rotationsOf(world, Furrows) >= 3);
  float shallowest = -1e9F;
  for (const Edge edge : Edge::all()) {
    for (int along = 0; along < 1024; ++along)
      shallowest = std::max(shallowest, heightOf(world, world.surface.cellAlong(0, edge, along)));
  }
  CHECK(shallowest < *world.seaLevel - 10);
}

TEST_CASE("rivers run downhill to the sea, between banks") {
  for (const uint32_t seed : {1, 2, 3, 4}) {
    const World world = worldOf({Preset::Island, seed == 1 ? 1024 : 400, seed});
    const Drainage drainage = drainageOf(world);
    CHECK(drainage.wet > 500);
    CHECK(drainage.drained >= drainage.wet * 0.99);
    CHECK(drainage.unbanked == 0);
  }
}

TEST_CASE("islands differ in outline from seed to seed") {
  std::vector<std::vector<float>> earlier;
  for (const uint32_t seed : {1, 2, 3, 4, 5, 6}) {
    const std::vector<float> heights =
        worldOf({Preset::Island, 64, seed}).geometry.heights.toVector();
    for (const std::vector<float>& other : earlier) {
      int both = 0;
      int either = 0;
      for (size_t i = 0; i < heights.size(); ++i) {
        both += heights[i] > 0 && other[i] > 0;
        either += heights[i] > 0 || other[i] > 0;
      }
      CHECK(both < 0.8 * either);
    }
    earlier.push_back(heights);
  }
}

TEST_CASE("the overworld is flat, with the sea and all else as one overlay") {
  const World world = worldOf({Preset::Overworld});
  CHECK(world.geometry.heights.empty());
  CHECK(!world.seaLevel);
  REQUIRE(world.overlays.size() == 1);
  CHECK(kindAt(world, {0, 0, 0}) == Water);
  for (int kind = Road; kind <= Wall; ++kind) CHECK(cellsOfKind(world, kind) > 200);
}

TEST_CASE("the planet has oceans, deserts and ice caps") {
  const World world = worldOf({Preset::Planet, 128});
  CHECK(world.surface.extraordinaryPoints().size() == 8);
  const PointChannel<float>& heights = world.geometry.heights;
  const auto sea = std::ranges::count_if(heights, [&](float h) { return h < *world.seaLevel; });
  CHECK(sea > 0.3 * heights.size());
  CHECK(sea < 0.75 * heights.size());
  CHECK(cellsOf(world, Dunes) > 500);
  for (const int pole : {0, 5}) CHECK(world.materialAt(pole, {64, 64}) == Snow);
}

TEST_CASE("the quarry has cliffs, an arch, uneven links and points of three and five cells") {
  for (const uint32_t seed : {1, 2, 3}) {
    const World world = worldOf({Preset::Quarry, 256, seed});
    const Surface& surface = world.surface;
    std::map<int, int> points;
    for (const Fan& fan : surface.extraordinaryPoints()) ++points[fan.size];
    CHECK(points[3] > 20);
    CHECK(points[5] > 20);
    // The curvature of a disc sums to that of its four corners. Each handle takes away eight.
    int curvature = 0;
    for (const auto& [cells, count] : points) curvature += (4 - cells) * count;
    CHECK(curvature == -8);

    const auto isUneven = [&](const Link& link) {
      return surface.patch(link.ends[0].patch).along(link.ends[0].edge) !=
             surface.patch(link.ends[1].patch).along(link.ends[1].edge);
    };
    CHECK(std::ranges::count_if(surface.links(), isUneven) > 20);
    CHECK(audit(surface, world.tiles(), world.ground).turnedPairs > 1000);

    int overhanging = 0;
    int cliffs = 0;
    int stretched = 0;
    for (size_t index = 0; index < surface.cellCount(); ++index) {
      const CellRef cell = surface.cellAt(index);
      const float upward = world.geometry.normalOf(surface, cell).z;
      overhanging += upward < -0.5F;
      if (std::abs(upward) > 0.5F) continue;
      ++cliffs;
      const auto side = [&](int vertex) {
        return glm::distance(positionOf(world, cell), positionOf(world, cell, Vertex(vertex)));
      };
      stretched += std::max(side(1), side(3)) > 2 * std::min(side(1), side(3));
    }
    CHECK(overhanging > 50);
    CHECK(cliffs > 3000);
    CHECK(stretched < cliffs / 50);
  }
}

TEST_CASE("size scales the curved presets, with cells of about two metres") {
  for (const Preset preset : {Preset::Planet, Preset::Quarry}) {
    const auto radiusAt = [&](int size) {
      const World world = worldOf({preset, size});
      double total = 0;
      for (size_t index = 0; index < world.ground.size(); ++index) {
        const CellRef cell = world.surface.cellAt(index);
        total += glm::distance(positionOf(world, cell), positionOf(world, cell, Vertex(1)));
      }
      CHECK(total / world.ground.size() == doctest::Approx(2).epsilon(0.12));
      return roughBounds(world.surface, world.geometry).radius();
    };
    CHECK(radiusAt(256) / radiusAt(128) == doctest::Approx(2).epsilon(0.05));
  }
}

}  // namespace
}  // namespace quadrel::test

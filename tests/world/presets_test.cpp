// What holds for every preset.
#include "quadrel/world/presets.hpp"

#include <cmath>

#include "quadrel/base/parallel.hpp"
#include "quadrel/tiling/audit.hpp"
#include "quadrel/tiling/painter.hpp"
#include "support/channels.hpp"
#include "support/presets.hpp"

namespace quadrel::test {
namespace {

constexpr std::array kPresets{Preset::Island, Preset::Overworld, Preset::Planet, Preset::Quarry};

size_t faultsInPreset(const World& world) {
  const Audit found = audit(world.surface, world.tiles(), world.ground);
  return found.faults() + found.emptyCells;
}

/// Some of the built-in materials, and the first few autotiles.
Art artOf(std::initializer_list<int> materials, int kinds) {
  const Art all = builtIn().all();
  auto bank = std::make_shared<Bank>();
  for (const int material : materials) {
    bank->materials.push_back(all.bank->materials[material]);
    bank->materials.back().name = "unknown";
  }
  bank->masks = all.bank->masks;
  bank->index();
  return {bank,
          std::make_shared<Autotiles>(all.autotiles->begin(), all.autotiles->begin() + kinds)};
}

bool isRoad(const World& world, CellRef cell) {
  return cornerOf(world, world.cellAt(cell)).material() == Track;
}

float highestPoint(const World& world) {
  float highest = 0;
  for (size_t point = 0; point < world.surface.pointCount(); ++point) {
    const glm::vec3 position =
        world.geometry.positionAt(world.surface, world.surface.pointAt(point));
    highest = std::max(highest, world.geometry.altitudeOf(position));
  }
  return highest;
}

TEST_CASE("presets have no fault for any seed, size or setting") {
  Random random(1);
  for (const Preset preset : kPresets) {
    for (const int size : {1, 2, 3, 4, 5, 7, 12, 17, 33, 50, 64, 101, 150}) {
      const auto setting = [&] { return static_cast<float>(random.below(5)) / 2; };
      const PresetOptions options{
          preset,    size,      static_cast<uint32_t>(random.below(1 << 30)),
          setting(), setting(), setting()};
      INFO(kPresetNames[static_cast<int>(preset)], " of size ", size, ", seed ", options.seed);
      const World world = worldOf(options);
      CHECK(faultsInPreset(world) == 0);
      CHECK(std::ranges::all_of(world.geometry.heights, [](float h) { return std::isfinite(h); }));
      for (const Viewpoint& view : world.viewpoints)
        CHECK(std::isnormal(glm::distance(view.eye, view.target)));
    }
  }
}

TEST_CASE("presets are the same on one thread and on two, and differ by seed") {
  for (const Preset preset : kPresets) {
    const int size = preset == Preset::Planet ? 80 : 200;
    std::array<World, 2> worlds;
    for (const int threads : {1, 2})
      withThreads(threads, [&] { worlds[threads - 1] = worldOf({preset, size}); });
    CHECK(worlds[0].ground == worlds[1].ground);
    CHECK(worlds[0].overlays == worlds[1].overlays);
    CHECK(worlds[0].geometry == worlds[1].geometry);
    CHECK(worlds[0].tints == worlds[1].tints);
    CHECK(worlds[0].water == worlds[1].water);
    CHECK(worlds[0].viewpoints == worlds[1].viewpoints);
    CHECK(worldOf({preset, size, 2}).overlays != worlds[0].overlays);
  }
}

TEST_CASE("presets work with other art") {
  for (const Preset preset : kPresets) {
    for (const Art& art : {artOf({6}, 0), artOf({8, 0, 6}, 1)}) {
      const World world = generate({preset, 96}, art).world;
      CHECK(faultsInPreset(world) == 0);
      for (int material = 0; material < world.tiles().materialCount(); ++material)
        CHECK(cellsOf(world, material) > 0);
      CHECK(world.overlays.size() == art.autotiles->size());
      for (const CellChannel<OverlayCell>& overlay : world.overlays)
        CHECK(std::ranges::max(overlay, {}, &OverlayCell::kind).kind ==
              (preset == Preset::Overworld ? 1 : 0));
    }
  }
}

TEST_CASE("curved presets can be flooded with one material") {
  for (const Preset preset : {Preset::Planet, Preset::Quarry}) {
    for (const uint32_t seed : {1, 2}) {
      World world = worldOf({preset, 20, seed});
      std::vector<CellRef> cells(world.surface.cellCount());
      for (size_t i = 0; i < cells.size(); ++i) cells[i] = world.surface.cellAt(i);
      Painter painter(world.surface, world.tiles(), world.seed, world.ground);
      CHECK(!painter.place(carryTurns(world.surface, cells), {Corner(Rock)}).refusal);
      CHECK(cellsOf(world, Rock) == cells.size());
      CHECK(faultsInPreset(world) == 0);
    }
  }
}

TEST_CASE("linked patches meet in space and in tint, and roads cross between them") {
  for (const Preset preset : {Preset::Planet, Preset::Quarry}) {
    for (const uint32_t seed : {1, 2, 3}) {
      const World world = worldOf({preset, 128, seed});
      const Surface& surface = world.surface;
      float widestGap = 0;
      int unlikeTints = 0;
      int roadCrossings = 0;
      for (const Link& link : surface.links()) {
        const Link::End& end = link.ends[0];
        for (int along = 0; along < link.length; ++along) {
          const CellRef cell = surface.cellAlong(end.patch, end.edge, end.start + along);
          const Neighbour next = *surface.across(cell, end.edge);
          for (const auto& [mine, theirs] : {std::pair(startOf(end.edge), endOf(next.edge)),
                                             std::pair(endOf(end.edge), startOf(next.edge))}) {
            widestGap = std::max(widestGap, glm::distance(positionOf(world, cell, mine),
                                                          positionOf(world, next.cell, theirs)));
            unlikeTints += world.tints[surface.pointIndexOf(cell, mine)] !=
                           world.tints[surface.pointIndexOf(next.cell, theirs)];
          }
          roadCrossings += isRoad(world, cell) && isRoad(world, next.cell);
        }
      }
      CHECK(widestGap < 1e-3F);
      CHECK(unlikeTints == 0);
      CHECK(roadCrossings > 0);
    }
  }
}

TEST_CASE("each setting has its plain effect") {
  for (const Preset preset : kPresets) {
    INFO(kPresetNames[static_cast<int>(preset)]);
    const int size = preset == Preset::Planet ? 96 : 256;
    const World least = worldOf({preset, size, 1, 0, 1, 0});
    const World most = worldOf({preset, size, 1, 2, 1, 2});
    if (preset == Preset::Overworld) {
      CHECK(cellsOf(most, Rock) > 2 * cellsOf(least, Rock));
    } else {
      CHECK(highestPoint(most) > 1.2F * highestPoint(least));
    }
    const auto roadsOf = [&](const World& world) {
      return preset == Preset::Overworld ? cellsOfKind(world, Road) : cellsOf(world, Track);
    };
    CHECK(roadsOf(least) == 0);
    CHECK(roadsOf(most) > 100);
    CHECK(cellsOf(worldOf({preset, size, 1, 1, 2}), Forest) >
          2 * cellsOf(worldOf({preset, size, 1, 1, 0}), Forest));
  }
}

TEST_CASE("viewpoints have their names, and the one on the ground stands on a road") {
  for (const Preset preset : {Preset::Island, Preset::Planet, Preset::Quarry}) {
    const World world = worldOf({preset, 256, 5});
    std::string names;
    for (const Viewpoint& view : world.viewpoints) names += view.name + ' ';
    REQUIRE(names == std::string("Opening Ground Hillside Air Whole ") +
                         (preset == Preset::Island ? "River Road Wood " : ""));
    const glm::vec3 eye = world.viewpoints[1].eye;
    float nearest = 1e9F;
    for (size_t index = 0; index < world.ground.size(); ++index) {
      if (!isRoad(world, world.surface.cellAt(index))) continue;
      nearest =
          std::min(nearest, glm::distance(eye, positionOf(world, world.surface.cellAt(index))));
    }
    CHECK(nearest == doctest::Approx(1.8).epsilon(0.1));
  }
}

TEST_CASE("generating reports steady progress, and can be cancelled at any report") {
  for (const Preset preset : kPresets) {
    std::vector<float> fractions;
    const Progress record{[&](std::string_view /*stage*/, float fraction) {
      fractions.push_back(fraction);
      return true;
    }};
    generate({preset, 40}, builtIn().all(), record);
    CHECK(fractions.size() > 5);
    CHECK(std::ranges::is_sorted(fractions));
    for (const float limit : {0.F, 0.5F, 0.9F}) {
      const Progress stop{[&](std::string_view /*stage*/, float done) { return done < limit; }};
      CHECK(failureOf([&] {
              generate({preset, 40}, builtIn().all(), stop);
            }).cause == Cause::Cancelled);
    }
  }
}

TEST_CASE("options out of range are refused") {
  const auto refusal = [](const PresetOptions& options) {
    return failureOf([&] { worldOf(options); });
  };
  CHECK(refusal({.size = -1}).cause == Cause::Malformed);
  CHECK(refusal({.size = 16385}).cause == Cause::TooLarge);
  CHECK(refusal({Preset::Planet, 16384}).cause == Cause::TooLarge);
  CHECK(refusal({.mountains = NAN}).mentions("mountains"));
  CHECK(refusal({.moisture = 2.5F}).mentions("moisture"));
  CHECK(refusal({.settlement = -1}).mentions("settlement"));
  CHECK(failureOf([] { generate({}, Art()); }).mentions("material"));
}

}  // namespace
}  // namespace quadrel::test

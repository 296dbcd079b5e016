// Every operation of `Editor` against locked cells.
#include <fmt/core.h>

#include <functional>

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/tiling/audit.hpp"
#include "quadrel/world/editor.hpp"
#include "support/check.hpp"
#include "support/presets.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

/// Returns everything that a lock protects in `cell`, independent of the order of materials.
std::vector<std::string> describeLockedState(const World& world, CellRef cell) {
  const Cell& ground = world.cellAt(cell);
  std::vector<std::string> state{std::to_string(ground.flags)};
  for (int level = 0; level < ground.layerCount(); ++level) {
    const Tile& tile = world.tiles()[ground.layers[level]];
    state.push_back(fmt::format("{} {} {} {} {}", world.art.bank->materials[tile.material].name,
                                tile.shape, tile.variant, tile.quarter,
                                ground.layers[level].rotation().index()));
  }
  for (size_t overlay = 0; overlay < world.overlays.size(); ++overlay) {
    if (const int autotileId = world.overlays[overlay][world.surface.indexOf(cell)].kind)
      state.push_back(fmt::format("autotile {} on {}", autotileId, overlay));
  }
  for (const Vertex vertex : Vertex::all()) {
    for (const Fan::Blade& incident : world.surface.fanAt(cell, vertex)) {
      const size_t point = world.surface.pointIndexOf(incident.cell, incident.vertex);
      const glm::ivec3 tint = world.tints[point];
      state.push_back(
          fmt::format("{} m, {} {} {}", world.geometry.heights[point], tint.r, tint.g, tint.b));
    }
  }
  return state;
}

/// Grass with a rerolled spot of snow, a tint and a wall, whose locked cells include transitions
/// and a corner of the patch.
struct LockedWorld {
  static constexpr int kGrass = 6;
  static constexpr int kSize = 24;

  explicit LockedWorld(Preset preset) : world(worldOf({preset, kSize})) {
    Editor editor(world);
    editor.paint(floodFrom(world.surface, {}, [](CellRef /*cell*/) { return true; }),
                 {Corner(kGrass)});
    editor.paint(getSquare({0, 9, 9}, 1), {Corner(Snow)});
    editor.paint(getSquare({0, 18, 18}, 1), {Corner(Dunes)});
    editor.reroll(patchCells, {.reroll = 5});
    editor.paintOverlay(getSquare({0, 12, 12}, 1), 0, Wall);
    editor.sculpt({12, 12}, 20, Sculpt::Raise, 3);
    editor.tint({0, {12, 12}}, {30, 0}, {200, 150, 100}, 1);
    lockedCells.push_back({{0, 0, 0}});
    editor.setLocked(lockedCells, true);
  }

  std::vector<Target> getSquare(CellRef centre, int radius) const {
    return brushAt(world.surface, {centre}, radius, BrushShape::Square);
  }

  World world;
  std::vector<Target> patchCells =
      targetsOf(floodFrom(world.surface, {}, [](CellRef cell) { return cell.patch == 0; }));
  std::vector<Target> lockedCells = getSquare({0, 11, 11}, 1);
};

TEST_CASE("no editor operation changes a locked cell") {
  for (const Preset preset : {Preset::Blank, Preset::Planet}) {
    const LockedWorld fixture(preset);
    const World& original = fixture.world;
    const std::vector<Target>& cells = fixture.patchCells;
    std::vector<Target> freeCells = cells;
    std::erase_if(freeCells, [&](const Target& t) { return touchesLock(original, t.cell); });
    const std::array<Waypoint, 2> diagonal{{{0, {1, 1}}, {0, {22, 22}}}};

    enum Outcome { Applied, NoChange };
    const auto checkOperation = [&](const std::string& name, Outcome expected,
                                    const std::function<void(Editor&)>& operation) {
      CAPTURE(name);
      CAPTURE(preset);
      World world = original;
      Editor editor(world);
      operation(editor);
      editor.endStroke();
      CHECK(editor.modified() == (expected == Applied));
      for (const Target& target : fixture.lockedCells)
        CHECK((describeLockedState(world, target.cell) ==
               describeLockedState(original, target.cell)));
      CHECK(audit(world.surface, world.tiles(), world.ground).faults() == 0);
      editor.undo();
      CHECK((world.ground == original.ground && world.overlays[0] == original.overlays[0] &&
             world.geometry == original.geometry && world.tints == original.tints));
    };

    checkOperation("paint over", NoChange,
                   [&](Editor& e) { CHECK(e.paint(cells, {Corner(Rock)})); });
    checkOperation("paint around", Applied, [&](Editor& e) { e.paint(freeCells, {Corner(Rock)}); });
    checkOperation("paint the same material", Applied, [&](Editor& e) {
      e.paint(fixture.getSquare({0, 1, 1}, 1), {Corner(LockedWorld::kGrass), {.reroll = 9}});
    });
    checkOperation("erase over", NoChange, [&](Editor& e) { CHECK(e.erase(cells)); });
    checkOperation("erase around", Applied, [&](Editor& e) { e.erase(freeCells); });
    checkOperation("reroll", Applied, [&](Editor& e) { e.reroll(cells, {.reroll = 77}); });
    checkOperation("mend", NoChange, [&](Editor& e) { e.mend(); });
    checkOperation("paint overlay", Applied, [&](Editor& e) { e.paintOverlay(cells, 0, Water); });
    checkOperation("paint new overlay", Applied,
                   [&](Editor& e) { e.paintOverlay(cells, 1, Water); });
    checkOperation("paint overlay on locks only", NoChange,
                   [&](Editor& e) { e.paintOverlay(fixture.lockedCells, 1, Water); });
    checkOperation("clear overlay", Applied, [&](Editor& e) { e.paintOverlay(cells, 0, 0); });
    checkOperation("erase autotile", Applied, [&](Editor& e) { e.eraseAutotile(cells, Wall); });
    for (const Sculpt how : {Sculpt::Raise, Sculpt::Lower, Sculpt::Smooth, Sculpt::Flatten,
                             Sculpt::Noise, Sculpt::Erode}) {
      checkOperation(fmt::format("sculpt {}", static_cast<int>(how)), Applied, [&](Editor& e) {
        e.sculpt({6, 6}, 16, how, 1);
      });
    }
    checkOperation("ramp", Applied,
                   [&](Editor& e) { e.buildRamp(diagonal[0], diagonal[1], {5}, std::nullopt); });
    checkOperation("set heights", Applied, [&](Editor& e) {
      e.setHeights(std::vector<float>(original.surface.pointCount(), 1.25F));
    });
    checkOperation("tint", Applied, [&](Editor& e) { e.tint({0, {6, 6}}, {16}, {9, 9, 9}, 1); });
    checkOperation("clear tint", Applied, [&](Editor& e) { e.clearTint(); });
    checkOperation("road", Applied, [&](Editor& e) { e.layPath(diagonal, 8, Corner(Track)); });
    checkOperation("sea level", Applied, [&](Editor& e) { e.setSeaLevel(77); });
    checkOperation("lake", preset == Preset::Blank ? Applied : NoChange, [&](Editor& e) {
      if (!original.geometry.isPlane()) return;
      e.sculpt({12, 12}, 8, Sculpt::Lower, 9);
      CHECK((e.fillLake({15, 12}) && e.drain({15, 12})));
    });
    checkOperation("reorder", Applied, [&](Editor& e) {
      e.reorderMaterials(std::array{6, 0, 1, 2, 3, 4, 5, 7, 9, 8, 10, 11});
    });
    checkOperation("retile", Applied, [&](Editor& e) {
      e.retile(
          {std::make_shared<Bank>(withMaterialReplaced(*original.art.bank, 0, *tinyBank(1), 0)),
           original.art.autotiles});
    });
    checkOperation("remove another material", Applied,
                   [&](Editor& e) { e.removeMaterial(Dunes, Rock); });
    checkOperation("remove a locked material", NoChange, [&](Editor& e) {
      CHECK(failureOf([&] { e.removeMaterial(Snow, Rock); }).mentions("locked cell"));
    });
  }
}

TEST_CASE("the border of a locked autotile follows its neighbours") {
  World world = worldOf({Preset::Blank, 8});
  Editor editor(world);
  const std::array<Target, 2> cells{{{{0, 3, 3}}, {{0, 4, 3}}}};
  editor.paintOverlay(std::span(cells).first(1), 0, Wall);
  editor.setLocked(std::span(cells).first(1), true);
  editor.paintOverlay(cells, 0, Wall);
  CHECK((world.overlays[0][world.surface.indexOf(cells[0].cell)] == OverlayCell{Wall, East}));
}

}  // namespace
}  // namespace quadrel::test

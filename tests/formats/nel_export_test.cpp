#include <map>

#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/formats/nel/nel_landscape.hpp"
#include "quadrel/world/editing/retile.hpp"
#include "support/channels.hpp"
#include "support/ground.hpp"
#include "support/nel_sample.hpp"

namespace quadrel::test {
namespace {

std::map<Path, Bytes> filesOf(const Path& folder) {
  std::map<Path, Bytes> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[relative(entry, folder)] = readFile(entry);
  }
  return files;
}

size_t faultsOf(const World& world) {
  return audit(world.surface, world.tiles(), world.ground).faults();
}

GroundEdit paint(World& world, const std::vector<CellRef>& cells, Corner corner) {
  return Painter(world.surface, world.tiles(), world.seed, world.ground)
      .place(carryTurns(world.surface, cells), {corner});
}

TEST_CASE("a NeL export without edits is the same, byte for byte") {
  NelFolder folder;
  // Cells that Quadrel would not write so: stray bits, a masked bottom layer, a gap in the layers.
  folder.west.patches[0].cells[0] = {0xFFFF, {0, 0xFFFF, 0xFFFF}};
  folder.west.patches[0].cells[1] = {0x00C0, {9, 0xFFFF, 60}};
  folder.west.patches[0].cells[2] = {0x0015, {0xFFFF, 60, 0xFFFF}};
  const Path source = folder.write();
  World world = readNelLandscape(source).world;
  lockCell(world, {});
  writeNelZones(world, source, folder.scratch / "new/out", false);
  CHECK((filesOf(folder.scratch / "new/out") == filesOf(source)));
}

TEST_CASE("a NeL export changes the painted cells and nothing else") {
  NelFolder folder;
  const Path source = folder.write();
  World world = readNelLandscape(source).world;
  std::vector<CellRef> stroke{{1, 0, 3}, {2, 3, 0}};
  forEachCell({0, 4, 2, 8, 6}, [&](CellRef cell) { stroke.push_back(cell); });
  REQUIRE_FALSE(paint(world, stroke, Corner(1, Rotation(2))).refusal);
  REQUIRE(std::ranges::any_of(world.ground, [&](const Cell& cell) {
    return world.tiles()[cell.layers[0]].quarter != Tile::kNone;
  }));
  world.ground.set({}, {});
  SUBCASE("at once") {}
  SUBCASE("after it is saved and opened again") {
    writeWorldFile(world, folder.scratch / "w.quadrel");
    world = readWorldFile(folder.scratch / "w.quadrel", builtIn()).world;
  }
  const Path output = folder.scratch / "out";
  writeNelZones(world, source, output, false);
  CHECK((readNelLandscape(output).world.ground == world.ground));

  const Bytes bytes = readFile(output / "zones/2_AA.zonel");
  folder.west.patches[0].cells = nel::parseZone(bytes, "").patches[0].cells;
  CHECK((bytes == zoneBytes(folder.west)));
  for (const nel::CellRecord& cell : folder.west.patches[0].cells) {
    CHECK((cell.flags & 0xFE00) == 0xCC00);
    CHECK(((cell.flags & 0x100) != 0) == (cell.tiles[0] == 2 || cell.tiles[0] == 53));
  }
}

TEST_CASE("painting and repair use only tiles that the NeL bank has") {
  NelFolder folder;
  folder.bank.sets[1].transitions.fill(-1);
  folder.west.patches[0].cells[27].tiles[0] = 51;
  Source source;
  source.document = folder.write();
  source.repair = true;
  World world = loadSource(source, builtIn()).world;
  CHECK(faultsOf(world) == 0);
  CHECK(paint(world, {{0, 3, 3}}, Corner(1)).refusal);
  CHECK_FALSE(paint(world, {{0, 3, 3}}, Corner(0, kQuarterTurn)).refusal);
  writeNelZones(world, source.document, folder.scratch / "out", false);
  const World again = readNelLandscape(folder.scratch / "out").world;
  CHECK((again.ground == world.ground));
  CHECK(faultsOf(again) == 0);
}

TEST_CASE("a NeL export replaces its source only when asked") {
  NelFolder folder;
  const Path source = folder.write();
  const auto before = filesOf(source);
  World world = readNelLandscape(source).world;
  paint(world, {{0, 3, 3}}, Corner(1));
  std::vector<Path> outputs{source, source / "zones/../"};
  if (kOnWindows) {
    outputs.emplace_back(lowerCase(source.string()));
  } else {
    create_directory_symlink(source, outputs.emplace_back(folder.scratch / "link"));
    create_directory(outputs.emplace_back(folder.scratch / "half"));
    create_directory_symlink(source / "zones", folder.scratch / "half/zones");
  }
  for (const Path& output : outputs) {
    CHECK(
        failureOf([&] { writeNelZones(world, source, output, false); }).mentions("of the source"));
  }
  CHECK(failureOf([&] { writeNelZones(world, source, source / "tiles/big.dds", false); }).cause ==
        Cause::Unwritable);
  CHECK((filesOf(source) == before));
  writeNelZones(world, source / "", source, true);
  CHECK((readNelLandscape(source).world.ground == world.ground));
}

TEST_CASE("zones may have their bank elsewhere") {
  NelFolder folder;
  Source source;
  source.document = folder.write() / "zones";
  source.bank = folder.write() / "tiles/My.BANK";
  writeNelZones(loadSource(source, builtIn()).world, source.document, folder.scratch / "out", false,
                source.bank);
  CHECK((filesOf(folder.scratch / "out") == filesOf(source.document)));
}

TEST_CASE("a world is not exported into a landscape that it did not come from") {
  NelFolder folder;
  const Path source = folder.write();
  World world = readNelLandscape(source).world;
  std::string expected;
  SUBCASE("a flat map") {
    world = World({8, 8}, world.art);
    expected = "it has 0 curved patches, not 3";
  }
  SUBCASE("a patch that moved") {
    folder.east.patches[1].curve.points[5].z += 3;
    expected = "10_AA.zone: the world was not read from this landscape: patch 1";
  }
  SUBCASE("materials in another order") {
    reorderMaterials(world, std::array{1, 0});
    expected = "not this bank's sets in order";
  }
  SUBCASE("a bank that lost a tile") {
    folder.bank.sets[1].small.pop_back();
    expected = "not as they were";
  }
  folder.write();
  const Path output = folder.scratch / "out";
  CHECK(failureOf([&] { writeNelZones(world, source, output, false); }).mentions(expected));
  CHECK_FALSE(exists(output));
}

TEST_CASE("the Snowballs landscape can be saved, exported, painted and repaired" *
          RequiresData({"snowballs"})) {
  const Path source = getDataPath("snowballs");
  const Scratch scratch;
  const World stored = readNelLandscape(source).world;
  writeWorldFile(stored, scratch / "w.quadrel");
  World world = readWorldFile(scratch / "w.quadrel", builtIn()).world;
  checkSameWorld(world, stored);
  writeNelZones(world, source, scratch / "out", false);
  CHECK((filesOf(scratch / "out/zones") == filesOf(source / "zones")));

  // Strokes on the seams, which are the hardest places, make no new one.
  const Audit before = audit(world.surface, world.tiles(), world.ground);
  const auto isOld = [&](const Finding& found) {
    return std::ranges::any_of(before.findings, [&](const Finding& old) {
      return old.cell == found.cell && old.edge == found.edge;
    });
  };
  Random random(1);
  for (size_t i = 0; i < before.findings.size(); i += 40) {
    const CellChannel<Cell> original = world.ground;
    const GroundEdit edit =
        paint(world, {before.findings[i].cell}, Corner(random.below(3), Rotation(random.below(4))));
    CHECK_FALSE(edit.refusal);
    CHECK(std::ranges::all_of(audit(world.surface, world.tiles(), world.ground).findings, isOld));
    world.ground = original;
  }

  const GroundEdit edit = Painter(world.surface, world.tiles(), world.seed, world.ground).mend();
  CHECK(edit.repairedCells < world.ground.size() / 25);
  writeNelZones(world, source, scratch / "out", false);
  const World mended = readNelLandscape(scratch / "out").world;
  CHECK((mended.ground == world.ground));
  CHECK(faultsOf(mended) == 0);
}

}  // namespace
}  // namespace quadrel::test

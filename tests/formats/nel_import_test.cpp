#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/nel/nel_landscape.hpp"
#include "support/ground.hpp"
#include "support/nel_sample.hpp"

namespace quadrel::test {
namespace {

Audit auditOf(const World& world) { return audit(world.surface, world.tiles(), world.ground); }

glm::u8vec3 colourOf(const Bank& bank, Layer layer) {
  return bank.imageAt(bank.tiles[layer].image).at(8, 8);
}

size_t blocksOf(const Bank& bank) { return bank.tiles.imageCount() / 4 - 1; }

bool says(const Notices& notices, const std::string& text) {
  return std::ranges::any_of(
      notices, [&](const std::string& notice) { return notice.find(text) != std::string::npos; });
}

/// The farthest apart that two linked cells put a corner that they share.
float widestCrack(const World& world) {
  const auto place = [&](CellRef cell, Vertex vertex) {
    const Offset at = offsetOf(vertex);
    return world.geometry.positionAt(world.surface, {cell.patch, cell.x + at.x, cell.y + at.y});
  };
  float widest = 0;
  for (const Link& link : world.surface.links()) {
    for (const Link::End& end : link.ends) {
      for (int i = 0; i < link.length; ++i) {
        const CellRef cell = world.surface.cellAlong(end.patch, end.edge, end.start + i);
        const Neighbour next = *world.surface.across(cell, end.edge);
        widest = std::max(widest, glm::distance(place(cell, startOf(end.edge)),
                                                place(next.cell, endOf(next.edge))));
      }
    }
  }
  return widest;
}

TEST_CASE("NeL zones join into one surface") {
  NelFolder folder;
  const Loaded loaded = readNelLandscape(folder.write());
  const World& world = loaded.world;
  CHECK(loaded.notices.empty());
  CHECK(world.surface.patch(0) == PatchSize{8, 8});
  CHECK(world.surface.links().size() == 3);
  CHECK(auditOf(world).faults() == 0);
  CHECK(auditOf(world).turnedPairs == 8);
  CHECK(widestCrack(world) < 1e-4F);
  CHECK(world.geometry.cellSize == doctest::Approx(3));
  CHECK((world.tints.empty() && world.shadows.empty()));
  REQUIRE(world.viewpoints.size() == 4);
  CHECK(world.viewpoints[1].eye.z == doctest::Approx(6.8));
}

TEST_CASE("small cracks between zones are closed, and real gaps are left") {
  NelFolder folder;
  // The cells become 6 metres wide, so that the half metre that a zone can store is a small crack.
  for (nel::ZoneRecord* zone : {&folder.west, &folder.east}) {
    for (nel::PatchRecord& patch : zone->patches) {
      for (glm::vec3& point : patch.curve.points) point *= 2;
    }
  }
  folder.west.patches[0].curve.points[7].z += 0.5F;
  folder.east.patches[0].curve.points[0].z += 0.5F;
  CHECK(widestCrack(readNelLandscape(folder.write()).world) < 1e-4F);
  folder.east.patches[0].curve.points[0].z += 9.5F;
  CHECK(widestCrack(readNelLandscape(folder.write()).world) == doctest::Approx(10));
}

TEST_CASE("NeL cells keep their tiles, pictures and light") {
  NelFolder folder;
  nel::PatchRecord& patch = folder.east.patches[0];
  patch.cells[0] = {0b11'10'01, {1, 54 + 5, 54 + 30}};
  patch.cells[1] = {0x100 | 3 << 6 | 2, {53, 0xFFFF, 0xFFFF}};
  patch.cells[2] = {0, {3 + 30, 0xFFFF, 0xFFFF}};
  patch.cells[3] = {};
  patch.tints.assign(25, {0xF8, 0, 0});
  patch.shadows.assign(16, {40});
  const World world = readNelLandscape(folder.write()).world;
  const Bank& bank = *world.art.bank;
  CHECK((bank.asStored && bank.tileSize == 16 && bank.tiles.complete()));
  CHECK(bank.materials[1].tiles.oriented);
  CHECK(blocksOf(bank) == 6);
  CHECK(bank.masks.size() == 12);

  const auto [bottom, middle, top] = world.cellAt({1, 0, 0}).layers;
  CHECK(bank.tiles.cornerOf(bottom) == Corner(0, Rotation(1)));
  CHECK(bank.tiles.cornerOf(middle) == Corner(1, Rotation(2)));
  CHECK(bank.tiles.cornerOf(top) == Corner(1, Rotation(3)));
  CHECK(colourOf(bank, bottom) == glm::u8vec3(0, 255, 0));
  CHECK(colourOf(bank, middle) == glm::u8vec3(0, 255, 255));
  CHECK(colourOf(bank, top) == glm::u8vec3(255, 0, 255));
  CHECK(bank.blockOf(bottom.tile()).glow.at(8, 24).r == 255);
  CHECK(bank.blockOf(bottom.tile()).glow.at(8, 8).r == 0);
  CHECK(bank.tiles[top].shape == 30);
  CHECK(bank.tiles[top].maskTurn == kShapes[30].turn);
  CHECK(bank.masks[bank.tiles[top].mask].at(3, 3) == 10 * kShapes[30].base);

  CHECK(bank.tiles[world.cellAt({1, 1, 0}).layers[0]].quarter == 3);
  const Layer unmasked = world.cellAt({1, 2, 0}).layers[0];
  CHECK(bank.tiles[unmasked].shape == Tile::kNone);
  CHECK(colourOf(bank, unmasked) == glm::u8vec3(0, 0, 255));
  CHECK(world.cellAt({1, 3, 0}).empty());

  CHECK(world.tints[world.surface.pointIndexOf({1, 4, 4})] == glm::u8vec3(255, 0, 0));
  CHECK(world.tints.toVector().back() == glm::u8vec3(255));
  CHECK(world.shadows[world.surface.indexOf({1, 3, 3})][15] == 40);
  CHECK(world.shadows.toVector().back()[0] == 255);
}

TEST_CASE("NeL links that cannot be joined are left open and reported") {
  NelFolder folder;
  std::string reason;
  SUBCASE("an absent zone") {
    folder.west.patches[0].links[2].zone = 99;
    reason = "absent";
  }
  SUBCASE("other numbers of cells") {
    const auto links = folder.west.patches[0].links;
    folder.west.patches[0] = levelPatch(0, 0, {8, 4});
    folder.west.patches[0].links = links;
    reason = "different numbers of cells";
  }
  SUBCASE("no link back") {
    folder.east.patches[0].links[0] = folder.east.patches[1].links[3] = {};
    reason = "does not link back";
  }
  const Loaded loaded = readNelLandscape(folder.write());
  CHECK(loaded.world.surface.links().size() == 1);
  CHECK(says(loaded.notices, reason + "; the first is edge 2 of patch 0 in 2_AA.zonel"));
}

TEST_CASE("a bad NeL folder is refused with the file and the place") {
  NelFolder folder;
  const Path path = folder.write();
  std::string expected;
  SUBCASE("a tile out of range") {
    folder.east.patches[1].cells[6].tiles[1] = 102;
    expected = "10_AA.zone: patch 1, cell (2, 1), byte";
  }
  SUBCASE("a link out of range") {
    folder.west.patches[0].links[2].patches[1] = 2;
    expected = "links to patch 2 of 10_AA.zone, which has 2";
  }
  SUBCASE("two zones with one number") {
    folder.east.id = folder.west.id;
    expected = "are both zone 3";
  }
  SUBCASE("two banks") {
    folder.put("other/b.bank", bankBytes(folder.bank));
    expected = "choose one with --bank";
  }
  SUBCASE("a cut picture") {
    folder.put("tiles/big.dds", ddsBytes("DXT5", 32, 32, {1}));
    expected = "big.dds: byte 128";
  }
  folder.write();
  CHECK(failureOf([&] { readNelLandscape(path); }).mentions(expected));
  CHECK(failureOf([&] { readNelLandscape(path / "tiles"); }).mentions("no .zone"));
  CHECK(failureOf([&] { readNelLandscape(path / "zones"); }).mentions("no .bank"));
}

TEST_CASE("a lit zone is taken before its earlier stages") {
  NelFolder folder;
  folder.put("2_aa.zone", {1});
  folder.put("zones/2_AA.zonew", {1});
  folder.put("zones/old/2_AA.zonel", {1});
  CHECK(says(readNelLandscape(folder.write()).notices, (Path("old") / "2_AA.zonel").string()));
}

TEST_CASE("NeL images are found beneath the bank only, and missing ones share a placeholder") {
  NelFolder folder;
  const Path outside = folder.put("secret.dds", plainDds(16, 0));
  folder.bank.tiles[0].diffuse = "..\\secret.dds";
  folder.bank.tiles[1] = {outside.string()};
  folder.bank.tiles[3].mask = "Grey.tga";
  folder.bank.tiles[4].mask = "gone.tga";
  writePng(folder.write() / "tiles/grey.png", Image(16, 16, {77, 77, 77, 255}));
  const Loaded loaded = readNelLandscape(folder.write());
  REQUIRE(loaded.notices.size() == 1);
  CHECK(loaded.notices[0].ends_with("gone.tga, secret.dds"));
  const Bank& bank = *loaded.world.art.bank;
  CHECK(bank.materials[0].tiles.small == 1);
  CHECK(colourOf(bank, loaded.world.ground[0].layers[0]) == glm::u8vec3(255, 0, 255));
  const auto maskOf = [&](int shape) {
    return bank.masks[bank.tiles[bank.tiles.transition(Corner(0), shape, 0)].mask];
  };
  CHECK(maskOf(0).at(0, 0) == 77);
  CHECK((maskOf(1).at(0, 0) < 20 && maskOf(1).at(15, 15) > 235));
}

TEST_CASE("an incomplete NeL bank is completed for lending") {
  NelFolder folder;
  std::vector<nel::BankRecord::Set>& sets = folder.bank.sets;
  sets[0].transitions.fill(-1);
  sets[1].small = sets[1].large = {};
  // Only one turn of the first base shape is left anywhere, and none of the second.
  for (const int shape : {0, 24, 3, 1, 28, 25, 4}) sets[1].transitions[shape] = -1;
  Source source;
  source.bank = folder.write() / "tiles/My.BANK";
  source.ground = {folder.scratch.write("map.csv", "0,1,1\n0,0,1\n1,0,0\n")};
  const Loaded loaded = loadSource(source, builtIn());
  CHECK(says(loaded.notices, "stand-ins complete the tiles of low, high"));
  CHECK(auditOf(loaded.world).faults() == 0);
  CHECK(auditOf(loaded.world).cellsByLayers[1] > 0);

  const Bank& bank = *loaded.world.art.bank;
  REQUIRE(bank.tiles.complete());
  CHECK(colourOf(bank, bank.tiles.transition(Corner(1), 5, 0)) == glm::u8vec3(0, 255, 255));
  for (int shape = 0; shape < kShapeCount; ++shape) {
    const Tile& tile = bank.tiles[bank.tiles.transition(Corner(0), shape, 0)];
    if (kShapes[shape].base != 1) {
      CHECK(bank.masks[tile.mask].at(0, 0) == 10 * kShapes[shape].base);
      CHECK(tile.maskTurn == kShapes[shape].turn);
      continue;
    }
    for (const Vertex vertex : Vertex::all()) {
      const Offset at = sourceTexel(offsetOf(vertex), tile.maskTurn, 2);
      CHECK((bank.masks[tile.mask].at(15 * at.x, 15 * at.y) > 127) ==
            kShapes[shape].cover.covers(vertex));
    }
  }
}

TEST_CASE("the Snowballs landscape has its known figures and no cracks" *
          RequiresData({"snowballs"})) {
  const Path path = getDataPath("snowballs");
  const Loaded loaded = readNelLandscape(path);
  const World& world = loaded.world;
  const Audit found = auditOf(world);
  CHECK(world.surface.patchCount() == 1796);
  CHECK(found.emptyCells == 80);
  CHECK(found.cellsByLayers == std::array<size_t, 3>{377997, 17351, 540});
  CHECK(found.neighbourPairs == 790088);
  CHECK(found.turnedPairs == 8386);
  CHECK(found.illegalCells == 0);
  CHECK(found.materialSeams == 283);
  CHECK(found.rotationSeams == 857);
  CHECK(found.unavoidableSeams == 282);
  CHECK(loaded.notices.size() == 2);
  CHECK(says(loaded.notices, ": 86 edges"));
  CHECK(says(loaded.notices, ": 4 edges"));
  CHECK(widestCrack(world) < 0.001F);

  // The painter takes large tiles to start on even cells.
  size_t aligned = 0;
  for (size_t i = 0; i < world.ground.size(); ++i) {
    const Layer layer = world.ground[i].layers[0];
    const int quarter = world.tiles()[layer].quarter;
    const CellRef cell = world.surface.cellAt(i);
    if (quarter != Tile::kNone && Vertex(quarter) + layer.rotation() == vertexAt(cell.x, cell.y))
      ++aligned;
  }
  CHECK(aligned == 351130);
}

TEST_CASE("Ryzom's jungle bank loads without its images" * RequiresData({"ryzom/jungle.bank"})) {
  const Path path = getDataPath("ryzom/jungle.bank");
  Notices notices;
  const Bank bank = lendNelBank(path, notices);
  CHECK(bank.materials.size() == 14);
  CHECK(std::ranges::count_if(bank.materials, [](auto& m) { return m.tiles.oriented; }) == 3);
  CHECK(blocksOf(bank) == 28);
  CHECK(notices.size() == 1);
}

}  // namespace
}  // namespace quadrel::test

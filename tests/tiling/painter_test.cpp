// One test for each rule of the placing algorithm, then properties over random edits.
#include "quadrel/tiling/cell_rule.hpp"
#include "support/ground.hpp"

namespace quadrel::test {
namespace {

using Reason = Refusal::Reason;

Paint strictly(int material, int rotation = 0) {
  return {.corner = Corner(material, Rotation(rotation)), .strict = true};
}

std::vector<CellRef> square(int x, int y, int side) {
  std::vector<CellRef> cells;
  forEachCell({0, x, y, x + side, y + side}, [&](CellRef cell) { cells.push_back(cell); });
  return cells;
}

void checkRefused(Ground& ground, CellRef target, const Paint& paint, Reason reason,
                  CellRef where) {
  const CellChannel<Cell> before = ground.cells;
  const GroundEdit edit = ground.place({target}, paint);
  REQUIRE(edit.refusal);
  CHECK(edit.refusal->reason == reason);
  CHECK(edit.refusal->cell == where);
  CHECK(ground.cells == before);
}

TEST_CASE("a placed cell gets the current rotation, and its eight neighbours get transitions") {
  Ground ground(Surface(7, 7));
  REQUIRE(!ground.place({{0, 3, 3}}, strictly(2, 3)).refusal);
  CHECK(ground.cornersAt({0, 3, 3}) == Corners::filledWith(Corner(2, Rotation(3))));
  CHECK(ground.check().cellsByLayers == std::array<size_t, 3>{41, 8, 0});
  CHECK(ground.check().faults() == 0);
}

TEST_CASE("variants come at random, or in turn in cyclic mode") {
  Ground ground(Surface(40, 1));
  std::vector<CellRef> row;
  forEachCell(ground.surface.wholePatch(0), [&](CellRef cell) { row.push_back(cell); });
  const auto inTurn = [&] {
    return std::ranges::count_if(
        row, [&](CellRef c) { return ground.tiles[ground.at(c).layers[0]].variant == c.x % 3; });
  };
  ground.place(row, strictly(2));
  CHECK(inTurn() < 25);
  for (const CellRef cell : row)
    ground.place({cell}, {.corner = Corner(2), .variation = {.cyclic = true}});
  CHECK(inTurn() == 40);
}

TEST_CASE("borders and lists of cells carry the rotation across a turn") {
  const Quad right{{3, 2, 4, 5}, {4, 4}};
  Ground ground(
      surfaceOfQuads(std::vector<Quad>{{{0, 1, 2, 3}, {4, 4}}, turned(right, Rotation(1))}));
  const Neighbour next = *ground.surface.across({0, 3, 1}, Edge(2));
  REQUIRE(next.turn == Rotation(1));
  ground.place({{0, 3, 1}}, strictly(2, 1));
  CHECK(ground.cornersAt(next.cell)[startOf(next.edge)] == Corner(2, Rotation(2)));
  ground.place({{0, 3, 1}, next.cell}, strictly(3, 3));
  CHECK(ground.cornersAt(next.cell) == Corners::filledWith(Corner(3, Rotation(0))));
  CHECK(ground.check().faults() == 0);
}

TEST_CASE("empty cells stop propagation") {
  Ground ground(Surface(2, 2));
  ground.painter.erase(std::vector<Target>{{{0, 1, 0}}, {{0, 0, 1}}});
  ground.place({{0, 0, 0}}, strictly(2));
  CHECK(ground.at({0, 1, 0}).empty());
  CHECK(ground.cornersAt({0, 1, 1}) == Corners::filledWith(Corner(0)));
}

TEST_CASE("each refusal names its reason and cell, and changes nothing") {
  Ground ground(Surface(9, 9));
  ground.place({{0, 2, 2}}, strictly(2));
  SUBCASE("diagonal") { checkRefused(ground, {0, 4, 4}, strictly(2), Reason::Diagonal, {0, 3, 3}); }
  SUBCASE("half turn") {
    const CellChannel<Cell> before = ground.cells;
    CHECK(ground.place({{0, 6, 6}}, strictly(0, 2)).refusal->reason == Reason::HalfTurn);
    CHECK(ground.cells == before);
  }
  SUBCASE("four kinds") {
    REQUIRE(!ground.place({{0, 4, 2}}, strictly(3)).refusal);
    checkRefused(ground, {0, 4, 4}, strictly(4), Reason::FourKinds, {0, 3, 3});
  }
  SUBCASE("locked, with or without repair") {
    ground.painter.setLocked(std::vector<Target>{{{0, 6, 6}}}, true);
    checkRefused(ground, {0, 7, 7}, strictly(2), Reason::Locked, {0, 6, 6});
    checkRefused(ground, {0, 7, 7}, {Corner(2)}, Reason::Locked, {0, 6, 6});
    CHECK(ground.painter.erase(std::vector<Target>{{{0, 6, 6}}}).refusal->reason == Reason::Locked);
  }
}

TEST_CASE("a third layer widens the neighbour's crossing, unless the neighbour is locked") {
  int widened = 0;
  for (int x = 2; x < 18; ++x) {
    for (const bool locked : {false, true}) {
      Ground ground(Surface(24, 8));
      ground.place({{0, x, 3}}, strictly(4));
      const CellRef above{0, x, 2};
      ground.painter.setLocked(std::vector<Target>{{above}}, locked);
      const Cell before = ground.at(above);
      REQUIRE(!ground.place({{0, x + 2, 3}}, strictly(2)).refusal);
      REQUIRE(ground.at({0, x + 1, 2}).layerCount() == 3);
      CHECK(ground.check().faults() == 0);
      CHECK((locked ? ground.at(above) == before
                    : ground.tiles.topmost(ground.at(above), Edge(2), 2) == Corner(4)));
      widened += ground.at(above).layers[1] != before.layers[1] ? 1 : 0;
    }
  }
  CHECK(widened > 0);
}

TEST_CASE("where two borders reach an extraordinary point, the higher rotation wins") {
  Ground ground(surfaceOfQuads(star(3, 4)));
  REQUIRE(!ground.place({{0, 0, 0}, {1, 0, 0}}, {Corner(5)}).refusal);
  const auto arriving = [&](Edge edge, bool atStart) {
    const Neighbour next = *ground.surface.across({2, 0, 0}, edge);
    return ground.cornersAt(next.cell)[atStart ? endOf(next.edge) : startOf(next.edge)] - next.turn;
  };
  const Corner a = arriving(Edge(0), true);
  const Corner b = arriving(Edge(3), false);
  REQUIRE(a != b);
  CHECK(ground.cornersAt({2, 0, 0})[Vertex(0)] == (orderOf(a, b) == Order::Over ? a : b));
  CHECK(ground.check().unavoidableSeams == 1);
  CHECK(ground.check().faults() == 0);
}

TEST_CASE("a large tile breaks when a transition enters its block, and forms again") {
  Ground ground(Surface(12, 12));
  const CellChannel<Cell> before = ground.cells;
  const auto large = [&] {
    return std::ranges::count_if(
        ground.cells, [&](const Cell& c) { return ground.tiles[c.layers[0]].quarter >= 0; });
  };
  const auto atFirst = large();
  ground.place(square(5, 5, 1), {Corner(1)});
  CHECK(large() < atFirst);
  CHECK(large() % 4 == 0);
  ground.place(square(5, 5, 1), {Corner(0)});
  CHECK(ground.cells == before);
  ground.place(square(0, 0, 12), {Corner(0), {Variation::Size::Large}});
  CHECK(large() == 144);
  ground.place(square(0, 0, 12), {Corner(0), {Variation::Size::Small}});
  CHECK(large() == 0);
}

TEST_CASE("rerolling changes variants and nothing else") {
  const Surface surface(20, 20);
  Ground ground(surface, smoothNoise(surface, 0));
  const CellChannel<Cell> before = ground.cells;
  ground.painter.reroll(carryTurns(surface, square(2, 2, 16)), {.reroll = 5});
  size_t changedCount = 0;
  ground.cells.forEachChange(before, [&](CellRef /*first*/, auto oldCells, auto /*newCells*/) {
    changedCount += oldCells.size();
  });
  CHECK(changedCount > 100);
  CHECK(ground.check().faults() == 0);
  forEachCell(surface.wholePatch(0), [&](CellRef c) {
    REQUIRE(ground.cornersAt(c) == cornersOf(surface, ground.corners, c));
  });
}

TEST_CASE("a bank's missing transitions are refused, rather than flooding the map") {
  std::vector<MaterialTiles> materials{tilesFor(2).material(0), {}};
  const TileSet tiles(materials);
  const Surface surface(4, 4);
  CellChannel<Cell> cells(surface, Cell{{tiles.opaque(Corner(0), {})}});
  Painter painter(surface, tiles, 1, cells);
  const std::vector<Target> target{{{0, 1, 1}}};
  CHECK(painter.place(target, strictly(1)).refusal->reason == Reason::MissingTile);
  const CellChannel<Cell> before = cells;
  CHECK(painter.place(target, {Corner(1)}).refusal.value().reason == Reason::MissingTile);
  CHECK(cells == before);
}

std::vector<CellRef> randomWalk(const Surface& surface, Random& random) {
  std::vector<CellRef> cells{surface.cellAt(random.below(static_cast<int>(surface.cellCount())))};
  for (int steps = random.below(random.below(8) == 0 ? 200 : 12); steps > 0; --steps) {
    if (const auto next = surface.across(cells.back(), Edge(random.below(4))))
      cells.push_back(next->cell);
  }
  return cells;
}

TEST_CASE("thousands of random edits leave no fault, and undoing them restores the bytes") {
  for (int round = 0; round < 4 * kMeshKinds; ++round) {
    Random random(round);
    Ground ground(randomSurface(round % kMeshKinds, random));
    const bool withLocks = round / kMeshKinds % 2 == 1;
    const auto read = [&](CellRef cell) { return ground.tiles.cornersOf(ground.at(cell)); };
    for (int step = 0; step < 250; ++step) {
      INFO("round ", round, ", step ", step);
      const std::vector<Target> targets =
          carryTurns(ground.surface, randomWalk(ground.surface, random));
      const CellChannel<Cell> before = ground.cells;
      const int tool = random.below(12);
      const Paint paint{
          .corner = Corner(random.below(round % 2 == 0 ? 2 : 5), Rotation(random.below(4))),
          .strict = tool == 2};
      const bool locking = tool == 1 && withLocks;
      if (locking) ground.painter.setLocked(std::span(targets).first(1), random.below(3) != 0);
      const GroundEdit edit = tool == 0 ? ground.painter.erase(targets)
                              : locking ? GroundEdit()
                                        : ground.painter.place(targets, paint);
      REQUIRE(ground.check().faults() == 0);
      REQUIRE((!edit.refusal || ((withLocks || paint.strict) && ground.cells == before)));
      bool right = true;
      for (size_t i = 0; i < before.size(); ++i) {
        right = right && (locking || !before[i].locked() || ground.cells[i] == before[i]);
        // Without locks, the cells are those that the corners give, however they came about.
        right = right && (withLocks || ground.cells[i].empty() ||
                          ground.cells[i] == solveCell(ground.surface, ground.tiles, Ground::kSeed,
                                                       ground.surface.cellAt(i), read));
      }
      for (size_t i = 0; i < targets.size() && tool != 0 && !locking && !edit.refusal; ++i) {
        for (const Corner corner : ground.cornersAt(targets[i].cell).values)
          right = right && corner.material() == paint.corner.material();
      }
      REQUIRE(right);
    }
  }
}

TEST_CASE("edits far apart give the same cells in either order") {
  const Surface surface(80, 30);
  for (uint32_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Ground forward(surface, smoothNoise(surface, seed));
    Ground backward(surface, forward.corners);
    const Paint a{Corner(random.below(8), Rotation(random.below(4)))};
    const Paint b{Corner(random.below(8), Rotation(random.below(4)))};
    forward.place(square(8, 10, 6), a);
    forward.place(square(62, 12, 7), b);
    backward.place(square(62, 12, 7), b);
    backward.place(square(8, 10, 6), a);
    CHECK(forward.cells == backward.cells);
  }
}

TEST_CASE("flooding any surface with one material leaves only that material, and no fault") {
  for (int round = 0; round < 3 * kMeshKinds; ++round) {
    Random random(round);
    const Surface surface = randomSurface(round % kMeshKinds, random);
    Ground ground(surface, whiteNoise(surface, random, 4, 4));
    std::vector<CellRef> all(surface.cellCount());
    for (size_t i = 0; i < all.size(); ++i) all[i] = surface.cellAt(i);
    REQUIRE(!ground.place(all, {Corner(3, Rotation(round))}).refusal);
    CHECK(ground.check().faults() == 0);
    for (const CellRef cell : all) {
      for (const Corner corner : ground.cornersAt(cell).values) REQUIRE(corner.material() == 3);
    }
  }
}

TEST_CASE("mending closes imported seams and leaves distant cells alone") {
  for (int kind = 0; kind < kMeshKinds; ++kind) {
    Random random(kind);
    const Surface surface = randomSurface(kind, random);
    Ground ground(surface, whiteNoise(surface, random, 3, 2));
    const Ground donor(surface, whiteNoise(surface, random, 3, 4));
    for (size_t i = 0; i < ground.cells.size(); i += 97)
      ground.cells.set(surface.cellAt(i), donor.cells[i]);
    REQUIRE(ground.check().faults() > 0);
    const GroundEdit edit = ground.painter.mend();
    CHECK(ground.check().faults() == 0);
    CHECK(edit.repairedCells <= 6 * (ground.cells.size() / 97 + 1));
  }
}

TEST_CASE("a fault between locked cells does not keep others from being mended") {
  Ground ground(Surface(40, 40));
  const Cell other{{ground.tiles.opaque(Corner(2), {})}};
  for (int y = 2; y < 40; y += 4) ground.cells.set({0, 20, y}, other);
  // Cell (4, 1) has a locked cell of another material at each corner.
  for (const Vertex vertex : Vertex::all()) {
    ground.cells.set({0, 3 + 2 * offsetOf(vertex).x, 2 * offsetOf(vertex).y},
                     {{ground.tiles.opaque(Corner(3 + vertex.index()), {})}, Cell::kLocked});
  }
  const GroundEdit edit = ground.painter.mend();
  CHECK(edit.refusal);
  for (const Finding& finding : ground.check().findings) CHECK(finding.cell.y < 8);
}

}  // namespace
}  // namespace quadrel::test

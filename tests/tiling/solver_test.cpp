#include "quadrel/base/parallel.hpp"
#include "quadrel/tiling/cell_rule.hpp"
#include "support/ground.hpp"

namespace quadrel::test {
namespace {

void checkSolved(const Surface& surface, const CornerField& input) {
  const Ground ground(surface, input);
  REQUIRE(ground.check().faults() == 0);
  const auto read = [&](CellRef cell) {
    return std::optional(cornersOf(surface, ground.corners, cell));
  };
  for (size_t index = 0; index < surface.cellCount(); ++index) {
    const CellRef cell = surface.cellAt(index);
    REQUIRE(ground.cells[index] == solveCell(surface, ground.tiles, Ground::kSeed, cell, read));
    REQUIRE(ground.cornersAt(cell) == read(cell));
  }
}

TEST_CASE("white noise on any surface is repaired, and the bulk path equals the plain rule") {
  for (uint32_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    for (int kind = 0; kind < kMeshKinds; ++kind) {
      const Surface surface = randomSurface(kind, random);
      INFO("seed ", seed, ", kind ", kind);
      checkSolved(surface, whiteNoise(surface, random, 8, 1));
      checkSolved(surface, whiteNoise(surface, random, 8, 4));
      checkSolved(surface, whiteNoise(surface, random, 1, 4));
    }
  }
}

TEST_CASE("maps of several bands and odd sizes are solved") {
  Random random(3);
  for (const Surface& surface :
       {Surface(1, 1), Surface(1, 70), Surface(131, 197), surfaceOfQuads(cubeQuads(67))}) {
    checkSolved(surface, smoothNoise(surface, 1));
    checkSolved(surface, whiteNoise(surface, random, 5, 2));
  }
}

TEST_CASE("a huge solve can be cancelled before it writes a cell") {
  const Surface surface(8192, 4200);
  CornerField corners(surface.pointCount());
  const Progress stop{[](std::string_view /*stage*/, float /*fraction*/) { return false; }};
  std::vector<Cell> cells(surface.cellCount());
  const TileSet tiles({MaterialTiles()});
  CHECK_THROWS_AS(solveGround(surface, tiles, 1, corners, cells, stop), Error);
  CHECK(cells.front().empty());
}

TEST_CASE("a chequerboard is repaired") {
  const Surface surface(90, 90);
  for (const Corner other : {Corner(3), Corner(0, Rotation(1)), Corner(0, Rotation(2))}) {
    CornerField field(surface.pointCount());
    for (size_t i = 0; i < field.size(); i += 2) field[i] = other;
    checkSolved(surface, field);
  }
}

TEST_CASE("repair changes under 2% of smooth noise, and counts what it changed") {
  const Surface surface(300, 300);
  for (int phase = 0; phase < 4; ++phase) {
    const CornerField input = smoothNoise(surface, phase);
    const Ground ground(surface, input);
    size_t changed = 0;
    for (size_t i = 0; i < input.size(); ++i) changed += input[i] != ground.corners[i] ? 1 : 0;
    CHECK(ground.check().cellsByLayers[0] < surface.cellCount() * 2 / 3);
    CHECK(changed > 0);
    CHECK(changed < input.size() / 50);
    CHECK(ground.repaired == changed);
    CHECK(Ground(surface, ground.corners).repaired == 0);
  }
}

TEST_CASE("a diagonal line one corner wide is thickened, not erased") {
  const Surface surface(100, 100);
  for (const auto& [line, around] : {std::pair(0, 5), std::pair(5, 0)}) {
    CornerField field(surface.pointCount(), Corner(around));
    for (int i = 3; i < 97; ++i) field[surface.pointIndexOf({0, i, i})] = Corner(line);
    const Ground ground(surface, field);
    for (int i = 3; i < 97; ++i)
      CHECK(ground.corners[surface.pointIndexOf({0, i, i})] == Corner(line));
    CHECK(ground.repaired == 93);
  }
}

TEST_CASE("the bytes do not depend on the number of threads") {
  Random random(5);
  const Surface surface(150, 400);
  const CornerField input = whiteNoise(surface, random, 6, 2);
  const Ground reference(surface, input);
  for (const int threads : {1, 2}) {
    withThreads(threads, [&] { CHECK(Ground(surface, input).cells == reference.cells); });
  }
}

TEST_CASE("the bytes are the same on every processor and with every compiler") {
  static_assert(std::has_unique_object_representations_v<Cell>);
  Random random(5);
  uint32_t checksum = 0;
  for (const Surface& surface : {Surface(150, 400), surfaceOfQuads(cubeQuads(40), {})}) {
    const Ground ground(surface, whiteNoise(surface, random, 6, 2));
    for (const std::byte byte : std::as_bytes(std::span(ground.cells)))
      checksum = hashOf(checksum, static_cast<uint32_t>(byte));
  }
  CHECK(checksum == 3145910370U);
}

TEST_CASE("turning a patch's frame changes no corner that is seen") {
  constexpr int kSide = 6;
  Random random(9);
  const std::vector<Quad> quads = cubeQuads(kSide);
  const Surface surface = surfaceOfQuads(quads);
  const Ground before(surface, whiteNoise(surface, random, 3, 4));
  for (const Rotation turn : Rotation::all()) {
    std::vector<Quad> other = quads;
    other[2] = turned(other[2], turn);
    const auto moved = [&](CellRef at, int size) {
      if (at.patch != 2) return at;
      const Offset to = sourceTexel({at.x, at.y}, Rotation() - turn, size);
      return CellRef{2, to.x, to.y};
    };
    CornerField field(surface.pointCount());
    for (size_t index = 0; index < field.size(); ++index) {
      const CellRef point = surface.pointAt(index);
      field[surface.pointIndexOf(moved(point, kSide + 1))] =
          before.corners[index] + (point.patch == 2 ? turn : Rotation());
    }
    const Ground after(surfaceOfQuads(other), field);
    CHECK(after.repaired == 0);
    CHECK(after.check().faults() == 0);
    for (size_t index = 0; index < surface.cellCount(); ++index) {
      const CellRef cell = surface.cellAt(index);
      const Rotation own = cell.patch == 2 ? turn : Rotation();
      for (const Vertex vertex : Vertex::all()) {
        REQUIRE(after.cornersAt(moved(cell, kSide))[vertex + own] ==
                before.cornersAt(cell)[vertex] + own);
      }
    }
  }
}

TEST_CASE("crossings are wide beside three layers, narrow at an open edge, and otherwise mixed") {
  Random random(2);
  const Surface surface(60, 60);
  const Ground ground(surface, whiteNoise(surface, random, 4, 1));
  std::array<int, 2> tosses{};
  forEachCell(surface.wholePatch(0), [&](CellRef cell) {
    const Corners corners = ground.cornersAt(cell);
    for (const Edge edge : Edge::all()) {
      const Corner start = corners[startOf(edge)];
      const Corner end = corners[endOf(edge)];
      if (start == end) continue;
      const bool wide =
          ground.tiles.topmost(ground.at(cell), edge, 1).bits == std::max(start.bits, end.bits);
      const auto next = surface.across(cell, edge);
      if (ground.at(cell).layerCount() == 3 || (next && ground.at(next->cell).layerCount() == 3)) {
        REQUIRE(wide == next.has_value());
      } else {
        ++tosses[wide ? 1 : 0];
      }
    }
  });
  CHECK(tosses[0] > tosses[1] * 3 / 4);
  CHECK(tosses[1] > tosses[0] * 3 / 4);
}

TEST_CASE("the audit finds seams and cells out of order") {
  Ground ground(Surface(5, 5));
  ground.cells.set(ground.surface.cellAt(12), {{ground.tiles.opaque(Corner(2), {})}});
  ground.cells.set(ground.surface.cellAt(0), {{ground.tiles.opaque(Corner(0, Rotation(1)), {})}});
  ground.cells.set(ground.surface.cellAt(4), {});
  ground.cells.set(ground.surface.cellAt(24), {{ground.tiles.opaque(Corner(3), {}),
                                                ground.tiles.transition(Corner(0), 8, 0)}});
  const Audit result = ground.check();
  CHECK(result.emptyCells == 1);
  CHECK(result.neighbourPairs == 38);
  CHECK(result.rotationSeams == 2);
  CHECK(result.materialSeams == 4);
  CHECK(result.illegalCells == 1);
  CHECK(result.findings.size() == 7);
}

}  // namespace
}  // namespace quadrel::test

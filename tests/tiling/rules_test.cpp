#include <map>
#include <set>

#include "quadrel/tiling/cell_rule.hpp"
#include "support/ground.hpp"

namespace quadrel::test {
namespace {

Corners combination(int code) {
  Corners corners;
  for (const Vertex vertex : Vertex::all())
    corners[vertex].bits = code >> (4 * vertex.index()) & 15;
  return corners;
}

std::string digitsOf(Cover cover, Edge edge) {
  std::string digits;
  for (int quarter = 0; quarter < 4; ++quarter) digits += cover.covers(edge, quarter) ? '1' : '0';
  return digits;
}

bool liesUnder(Corner a, Corner b) {
  return a.material() != b.material() ? a.material() < b.material() : a + kQuarterTurn == b;
}

TEST_CASE("the 65,536 corner combinations divide as the rules say") {
  std::map<Fault, int> faults;
  std::map<int, int> layers;
  for (int code = 0; code < 65536; ++code) {
    const Corners corners = combination(code);
    ++faults[faultOf(corners)];
    if (faultOf(corners) == Fault::None) ++layers[layeringOf(corners).count];
    REQUIRE((badnessOf(corners) == 0) == (faultOf(corners) == Fault::None));
  }
  CHECK(faults[Fault::FourKinds] == 43680);
  CHECK(faults[Fault::HalfTurn] == 4144);
  CHECK(faults[Fault::Diagonal] == 5600);
  CHECK(layers == std::map<int, int>{{1, 16}, {2, 1344}, {3, 10752}});
}

TEST_CASE("every legal cell has ordered layers that cover their corners and all above") {
  const TileSet tiles = tilesFor(4);
  std::set<int> shapesSeen;
  for (int code = 0; code < 65536; ++code) {
    const Corners corners = combination(code);
    for (WideEdges wide = 0; wide < 16 && faultOf(corners) == Fault::None; ++wide) {
      const Cell cell = composeCell(tiles, corners, layeringOf(corners), wide, {}, {});
      bool right = tiles.cornersOf(cell) == corners && tiles[cell.layers[0]].shape == Tile::kNone;
      for (int layer = 1; layer < cell.layerCount(); ++layer) {
        const Corner own = tiles.cornerOf(cell.layers[layer]);
        right = right && liesUnder(tiles.cornerOf(cell.layers[layer - 1]), own);
        shapesSeen.insert(tiles[cell.layers[layer]].shape);
        for (const Edge edge : Edge::all()) {
          const Corner start = corners[startOf(edge)];
          const Corner end = corners[endOf(edge)];
          const bool first = !liesUnder(start, own);
          const bool last = !liesUnder(end, own);
          const bool isWide = (wide >> edge.index() & 1) != 0 && (first ? start : end) == own;
          const char middle = (first == last ? first : isWide) ? '1' : '0';
          const std::string expected{first ? '1' : '0', middle, middle, last ? '1' : '0'};
          right = right && digitsOf(tiles.coverOf(cell.layers[layer]), edge) == expected;
        }
      }
      REQUIRE_MESSAGE(right, "combination ", code);
    }
  }
  CHECK(shapesSeen.size() == 48);
}

TEST_CASE("rotations are ordered cyclically, so that the order survives a turn") {
  for (const Rotation turn : Rotation::all()) {
    CHECK(orderOf(Corner(2, Rotation(3)) + turn, Corner(2, Rotation(0)) + turn) == Order::Under);
    CHECK(orderOf(Corner(1, Rotation(3)) + turn, Corner(2, Rotation(0))) == Order::Under);
  }
}

TEST_CASE("shapes keep NeL's numbers") {
  const auto digits = [](int shape) {
    std::string all;
    for (const Edge edge : Edge::all()) all += digitsOf(kShapes[shape].cover, edge);
    return all;
  };
  CHECK(digits(3) == "1111111000000111");
  CHECK(digits(17) == "1110000111111111");
  CHECK(digits(38) == "1111111111100001");
  CHECK(digits(46) == "0000000001111000");
}

TEST_CASE("a large tile's quarter q sits at its block's corner q + rotation") {
  const TileSet tiles = tilesFor(2);
  for (const Rotation rotation : Rotation::all()) {
    for (const Vertex place : Vertex::all()) {
      const Layer layer = tiles.opaque(Corner(0, rotation), Choice::large(1, place));
      CHECK(Vertex(tiles[layer].quarter) + rotation == place);
      CHECK(sourceTexel(offsetOf(place), rotation, 2) == offsetOf(Vertex(tiles[layer].quarter)));
    }
  }
}

}  // namespace
}  // namespace quadrel::test

#include "support/ground.hpp"

namespace quadrel::test {
namespace {

/// The points of a straight line that steps diagonally where it can.
std::vector<Offset> lineOf(Offset from, Offset to) {
  const int steps = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
  std::vector<Offset> points;
  for (int i = 0; i <= steps; ++i) {
    const auto along = [&](int a, int b) {
      return static_cast<int>(std::lround(a + (b - a) * 1. * i / steps));
    };
    points.push_back({along(from.x, to.x), along(from.y, to.y)});
  }
  return points;
}

/// How many points of `line` repair took away. In legal cells, points that stay are connected.
int cornersLost(const Surface& surface, CornerField field, const std::vector<Offset>& line,
                Corner value) {
  for (const auto [x, y] : line) field[surface.pointIndexOf({0, x, y})] = value;
  const Ground ground(surface, std::move(field));
  REQUIRE(ground.check().faults() == 0);
  return static_cast<int>(std::ranges::count_if(line, [&](Offset at) {
    return ground.corners[surface.pointIndexOf({0, at.x, at.y})] != value;
  }));
}

TEST_CASE("diagonals and crosses from corner to corner keep every point") {
  for (const int side : {3, 4, 7, 15, 16, 130}) {
    for (const auto& [line, around] : {std::pair(0, 5), std::pair(5, 0)}) {
      INFO("side ", side, ", material ", line);
      const Surface surface(side, side);
      const CornerField plain(surface.pointCount(), Corner(around));
      std::vector<Offset> points = lineOf({0, 0}, {side, side});
      CHECK(cornersLost(surface, plain, points, Corner(line)) == 0);
      if (side < 7) continue;
      std::ranges::copy(lineOf({side, 0}, {0, side}), std::back_inserter(points));
      CHECK(cornersLost(surface, plain, points, Corner(line)) == 0);
    }
  }
}

TEST_CASE("lines at any angle keep every point, where they cross and over any ground") {
  const Surface surface(70, 140);
  for (uint32_t seed = 0; seed < 300; ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    const Corner value(3);
    // One side is another material, or the line's own.
    const Corner beyond(std::array{1, 6, 3}[seed % 3]);
    CornerField field(surface.pointCount(), Corner(seed % 2 == 0 ? 1 : 5));
    const int slant = random.between(-2, 2);
    for (size_t index = 0; index < field.size(); ++index) {
      const CellRef at = surface.pointAt(index);
      if (at.y > 90 + slant * (at.x - 35)) field[index] = beyond;
    }
    std::vector<Offset> points;
    for (int line = 0; line <= static_cast<int>(seed / 100); ++line) {
      const auto anywhere = [&] { return Offset{random.below(71), random.below(141)}; };
      const Offset from = anywhere();
      std::ranges::copy(lineOf(from, anywhere()), std::back_inserter(points));
    }
    // A sliver between a line and an area of its own material is as much a line, and may win.
    CHECK(cornersLost(surface, field, points, value) <= (beyond == value ? 2 : 0));
  }
}

/// Up to four tiny patches, with their edges linked at random.
Surface glued(Random& random) {
  const int side = random.between(1, 4);
  const auto length = [&] { return random.below(3) > 0 ? side : random.between(1, 5); };
  std::vector<PatchSize> patches(random.between(1, 4));
  std::vector<Link::End> ends;
  for (int patch = 0; patch < std::ssize(patches); ++patch) {
    patches[patch] = {length(), length()};
    for (const Edge edge : Edge::all())
      ends.insert(ends.begin() + random.below(static_cast<int>(ends.size()) + 1), {patch, edge});
  }
  std::vector<Link> links;
  for (size_t i = 0; i < ends.size(); i += 2) {
    if (random.below(5) == 0) continue;
    Link& link = links.emplace_back(Link{{ends[i], ends[i + 1]}});
    const auto along = [&](const Link::End& end) { return patches[end.patch].along(end.edge); };
    link.length = std::min(along(link.ends[0]), along(link.ends[1]));
    for (Link::End& end : link.ends) end.start = random.below(along(end) - link.length + 1);
  }
  return {patches, links};
}

void checkSolvesAndPaints(const Surface& surface, Random& random) {
  Ground ground(surface, whiteNoise(surface, random, random.between(1, 5), 4));
  REQUIRE(ground.check().faults() == 0);
  for (int dab = 0; dab < 10; ++dab) {
    std::vector<CellRef> cells(random.between(1, 2));
    for (CellRef& cell : cells)
      cell = surface.cellAt(random.below(static_cast<int>(surface.cellCount())));
    REQUIRE(!ground.place(cells, {Corner(random.below(4), Rotation(random.below(4)))}).refusal);
    REQUIRE(ground.check().faults() == 0);
  }
}

TEST_CASE("a cone solves and paints with no fault") {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    const int side = 2 + static_cast<int>(seed % 3);
    checkSolvesAndPaints({{{side, side}}, {{{{{0, Edge(0)}, {0, Edge(3)}}}, side}}}, random);
  }
}

TEST_CASE("any surface that is accepted solves and paints with no fault") {
  int accepted = 0;
  for (uint32_t seed = 0; seed < 1000; ++seed) {
    INFO("seed ", seed);
    Random random(seed);
    Surface surface;
    if (failureOf([&] { surface = glued(random); }).cause) continue;
    ++accepted;
    checkSolvesAndPaints(surface, random);
  }
  CHECK(accepted > 800);
}

}  // namespace
}  // namespace quadrel::test

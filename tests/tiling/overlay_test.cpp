#include "quadrel/tiling/overlay.hpp"

#include <set>

#include "support/ground.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("all 256 masks give the five-piece palette") {
  // For each quarter: its vertical, horizontal and diagonal bits, then its five pieces.
  constexpr std::array<std::array<int, 8>, 4> kRule{{{2, 128, 1, 26, 4, 24, 14, 12},
                                                     {2, 8, 4, 27, 5, 29, 15, 17},
                                                     {32, 128, 64, 32, 10, 30, 44, 42},
                                                     {32, 8, 16, 33, 11, 35, 45, 47}}};
  std::set<uint32_t> tiles;
  int differences = 0;
  for (int mask = 0; mask < 256; ++mask) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      const auto [vertical, horizontal, diagonal, fill, concave, side, cap, convex] =
          kRule[quarter];
      int expected = (mask & horizontal) != 0 ? cap : convex;
      if ((mask & vertical) != 0)
        expected = (mask & horizontal) == 0 ? side : (mask & diagonal) != 0 ? fill : concave;
      CHECK(kFivePiecePalette[mask][quarter] == expected);
    }
    tiles.insert(std::bit_cast<uint32_t>(kFivePiecePalette[mask]));
    differences += kFivePiecePalette[mask] != kRpgMakerPalette[mask] ? 1 : 0;
  }
  CHECK(tiles.size() == 47);
  CHECK(std::bit_cast<uint32_t>(kFivePiecePalette[0]) == 0x2F2A110C);
  CHECK(std::bit_cast<uint32_t>(kFivePiecePalette[255]) == 0x21201B1A);
  CHECK(differences == 176);
}

std::vector<OverlayCell> solved(const Surface& surface, const std::vector<uint8_t>& kinds) {
  std::vector<OverlayCell> cells(kinds.size());
  solveOverlay(surface, kinds, cells);
  return cells;
}

TEST_CASE("beyond an open border the nearest cell repeats") {
  const auto cells = solved(Surface(3, 2), {1, 1, 2, 1, 0, 2});
  CHECK(cells[0].neighbours == 255 - SouthEast);
  CHECK(cells[1].neighbours == (West | NorthWest | North | SouthWest));
  CHECK(cells[4] == OverlayCell{});
}

TEST_CASE("at an extraordinary point the diagonal needs every cell round it") {
  const Surface surface = surfaceOfQuads(star(5, 2));
  std::vector<uint8_t> kinds(surface.cellCount(), 1);
  CHECK(solved(surface, kinds)[0].neighbours == 255);
  kinds[surface.indexOf({3, 0, 0})] = 2;
  CHECK(solved(surface, kinds)[0].neighbours == 255 - NorthWest);
}

TEST_CASE("the bulk overlay path, the plain rule and painting agree on any surface") {
  Random random(4);
  for (int kind = 0; kind <= kMeshKinds; ++kind) {
    const Surface surface = kind < kMeshKinds ? randomSurface(kind, random) : Surface(150, 140);
    std::vector<uint8_t> kinds(surface.cellCount());
    for (uint8_t& value : kinds) value = random.below(3);
    CellChannel<OverlayCell> cells(surface, solved(surface, kinds));
    const auto kindAt = [&](CellRef cell) { return kinds[surface.indexOf(cell)]; };
    for (size_t i = 0; i < kinds.size(); ++i) {
      REQUIRE(cells[i] == solveOverlayCell(surface, surface.cellAt(i), kindAt));
    }
    for (int edit = 0; edit < 100; ++edit) {
      const size_t index = random.below(static_cast<int>(kinds.size()));
      kinds[index] = random.below(3);
      paintOverlay(surface, cells, std::vector<Target>{{surface.cellAt(index)}}, kinds[index]);
    }
    CHECK(cells.toVector() == solved(surface, kinds));
  }
}

/// Kind 6 joins kind 1. Kinds 7 and 8 are dual grids, whose outsides are 9 and 10.
constexpr std::array<JoinRule, 10> kJoinings{{{Joining::Water},
                                              {Joining::Waterfall},
                                              {Joining::Wall},
                                              {Joining::Roof},
                                              {Joining::Wall},
                                              {.also = 1 << 1},
                                              {.outside = 9},
                                              {.outside = 10},
                                              {.inside = 7},
                                              {.inside = 8}}};

TEST_CASE("water joins waterfalls, and walls part where their tops differ") {
  const auto sidesOf = [](int width, const std::vector<uint8_t>& kinds) {
    std::vector<OverlayCell> cells(kinds.size());
    solveOverlay(Surface(width, static_cast<int>(kinds.size()) / width), kinds, cells, kJoinings);
    std::vector<int> sides;
    sides.reserve(cells.size());
    for (const OverlayCell cell : cells)
      sides.push_back(cell.neighbours & (North | East | South | West));
    return sides;
  };
  const int all = North | East | South | West;
  CHECK(sidesOf(4, {0, 1, 2, 1}) == std::vector{0, all - West, North | South, all});
  CHECK(sidesOf(3, {6, 1, 6}) == std::vector<int>{all, North | South, all});
  CHECK(sidesOf(4, {0, 0, 7, 0}) == std::vector<int>{0, all - East, North | South, all - West});
  CHECK(sidesOf(3, {3, 0, 0, 3, 3, 3}) == std::vector<int>{South, 0, 0, North, East, West});
  CHECK(sidesOf(3, {4, 0, 0, 4, 4, 4}) ==
        std::vector<int>{South, 0, 0, North | East, East | West, West});
}

TEST_CASE("painting kinds that join others gives what solving them does") {
  Random random(4);
  for (int shape = 0; shape < kMeshKinds; ++shape) {
    const Surface surface = randomSurface(shape, random);
    std::vector<uint8_t> kinds(surface.cellCount(), shape % 2 == 0 ? 3 : 0);
    std::vector<OverlayCell> solved(kinds.size());
    solveOverlay(surface, kinds, solved, kJoinings);
    CellChannel<OverlayCell> painted(surface, solved);
    for (int dab = 0; dab < 200; ++dab) {
      const int index = random.below(static_cast<int>(kinds.size()));
      kinds[index] = random.below(2) == 0 ? (shape % 2 == 0 ? 3 : 0) : random.below(9);
      paintOverlay(surface, painted, std::array{Target{surface.cellAt(index)}}, kinds[index],
                   kJoinings);
      solveOverlay(surface, kinds, solved, kJoinings);
      REQUIRE(painted.toVector() == solved);
    }
  }
}

TEST_CASE("a dual grid spills into every cell that shares a point with it, across links too") {
  Random random(5);
  for (int shape = 0; shape < kMeshKinds; ++shape) {
    const Surface surface = randomSurface(shape, random);
    for (size_t index = 0; index < surface.cellCount(); index += 7) {
      CellChannel<OverlayCell> cells(surface);
      const CellRef cell = surface.cellAt(index);
      paintOverlay(surface, cells, std::array{Target{cell}}, 7, kJoinings);
      for (const Vertex vertex : Vertex::all()) {
        for (const Fan::Blade& blade : surface.fanAt(cell, vertex)) {
          const OverlayCell next = cells[surface.indexOf(blade.cell)];
          REQUIRE((blade.cell == cell || (next.kind == 9 && next.neighbours != 255)));
        }
      }
    }
  }
}

TEST_CASE("erasing leaves the backdrop only in an overlay that it fills") {
  const std::array<JoinRule, 2> rules{{{.outside = 2}, {.inside = 1, .backdrop = true}}};
  const Surface surface(6, 6);
  const std::array target{Target{{0, 2, 2}}};
  for (const bool filled : {false, true}) {
    CellChannel<OverlayCell> cells(surface);
    paintOverlay(surface, cells, target, 1, rules);
    if (filled) fillWithBackdrop(cells, rules);
    paintOverlay(surface, cells, target, 0, rules);
    CHECK(cells.toVector() ==
          std::vector(cells.size(), filled ? OverlayCell{2, 255} : OverlayCell{}));
  }
}

}  // namespace
}  // namespace quadrel::test

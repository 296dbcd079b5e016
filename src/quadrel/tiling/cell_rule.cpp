#include "quadrel/tiling/cell_rule.hpp"

namespace quadrel {
namespace {

/// An edge's toss belongs to the cell on its right or below it, even if that lies off the patch.
bool tossFor(uint32_t seed, CellRef cell, Edge edge) {
  const Offset step = stepAcross(edge);
  const Dice dice =
      Dice::at(seed, {cell.patch, cell.x + (step.x > 0 ? 1 : 0), cell.y + (step.y > 0 ? 1 : 0)});
  return step.x != 0 ? dice.wideOnLeft() : dice.wideOnTop();
}

}  // namespace

bool crossingIsWide(const Surface& surface, uint32_t seed, CellRef cell, Edge edge,
                    const Corners& corners, const std::optional<Corners>& beyond) {
  const bool threeLayers = layeringOf(corners).count == 3;
  if (!beyond && threeLayers) return false;
  const std::optional<Neighbour> next = surface.across(cell, edge);
  if (beyond) {
    // Where the two cells disagree at an extraordinary point, the crossing stays in its quarter.
    const Corner start = corners[startOf(edge)];
    const Corner end = corners[endOf(edge)];
    if ((*beyond)[endOf(next->edge)] != start + next->turn)
      return orderOf(start, end) == Order::Under;
    if ((*beyond)[startOf(next->edge)] != end + next->turn)
      return orderOf(end, start) == Order::Under;
    if (threeLayers || layeringOf(*beyond).count == 3) return true;
  }
  const bool theirs = next && next->crossing != kWithinPatch && next->crossing % 2 == 1;
  return theirs ? tossFor(seed, next->cell, next->edge) : tossFor(seed, cell, edge);
}

}  // namespace quadrel

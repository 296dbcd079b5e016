// The painter's way with large regions.
#include <algorithm>
#include <bit>

#include "quadrel/base/parallel.hpp"
#include "quadrel/tiling/painter.hpp"

namespace quadrel {
namespace {

/// For cells whose blocks are uniform.
QUADREL_VECTORISED
void chooseInterior(uint32_t seed, Variation variation, TargetRun run, Choice* __restrict choices) {
  const int y = run.first.cell.y;
  const uint32_t rowSeed = Dice::rowSeed(seed, run.first.cell.patch, y);
  const uint32_t blockSeed = Dice::rowSeed(seed, run.first.cell.patch, y & ~1);
  const Vertex left = vertexAt(0, y);
  const Vertex right = vertexAt(1, y);
  for (int i = 0; i < run.length; ++i) {
    const int x = run.first.cell.x + i;
    const Dice block = Dice::inRow(blockSeed, x & ~1);
    const uint8_t large = x % 2 == 0 ? block.largeTile(left).bits : block.largeTile(right).bits;
    const uint8_t small = Dice::inRow(rowSeed, x).smallTile().bits;
    choices[i].bits = variation.wantsLarge(block) ? large : small;
  }
}

}  // namespace

bool containsLock(const CellChannel<Cell>& cells, const CellRect& rect) {
  uint16_t flags = 0;
  cells.forEachRun(rect, [&](CellRef /*first*/, std::span<const Cell> run) {
    for (const Cell& cell : run) flags |= cell.flags;
  });
  return (flags & Cell::kLocked) != 0;
}

std::optional<GroundEdit> Painter::placeInBulk(std::span<const TargetRun> runs,
                                               const Paint& paint) {
  const SplitRegion region = splitRegion(runs);
  const size_t interior = cellCountOf(region.interior);
  const size_t rim = cellCountOf(region.rim);
  const auto holdsLock = [&](const TargetRun& run) {
    const CellRef first = run.first.cell;
    return containsLock(draft_.cells, {first.patch, first.x, first.y, run.end(), first.y + 1});
  };
  constexpr size_t kLongestRim = 1 << 21;  // It all takes scratch memory at once.
  if (rim > std::min(4 * interior, kLongestRim) || paint.variation.cyclic ||
      draft_.lacksTile(Corners::filledWith(paint.corner)) || std::ranges::any_of(runs, holdsLock))
    return std::nullopt;

  if (!paint.continuesStroke) draft_.endStroke();
  const CellChannel<Cell> original = draft_.cells;
  for (const TargetRun& run : region.interior) writeInterior(run, paint);
  GroundEdit edit =
      place(targetsOf(region.rim), {paint.corner, paint.variation, paint.strict, true});
  if (edit.refusal) {
    draft_.cells = original;
    draft_.endStroke();
  }
  return edit;
}

void Painter::writeInterior(const TargetRun& run, const Paint& paint) {
  const Corner corner = paint.corner + run.first.turn;
  std::vector<Choice> choices(run.length);
  chooseInterior(seed_ + paint.variation.reroll, paint.variation, run, choices.data());
  std::vector<Cell> row(run.length);
  for (int i = 0; i < run.length; ++i)
    row[i] = std::bit_cast<Cell>(uint64_t{draft_.tiles.opaque(corner, choices[i]).bits});
  draft_.cells.writeRow(run.first.cell, row);
  draft_.addToStroke(run.first.cell, run.length);
}

}  // namespace quadrel

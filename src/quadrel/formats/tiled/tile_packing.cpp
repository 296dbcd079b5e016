#include "quadrel/formats/tiled/tile_packing.hpp"

#include <cmath>
#include <numeric>

#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {

bool TilePage::arrange(int width) {
  columns = width;
  rows = (static_cast<int>(slots.size()) + columns - 1) / columns;
  const auto moving = std::ranges::find_if(slots, [](Slot slot) { return slot.run->frames > 1; });
  stride = rows - static_cast<int>(moving - slots.begin()) / columns;
  for (int id = 0; const Slot slot : slots)
    rows = std::max(rows, id++ / columns + (slot.run->frames - 1) * stride + 1);
  return std::max(columns, rows) * pitch() <= kLargestTileSetSide;
}

bool TilePage::arrange() {
  const int most = kLargestTileSetSide / pitch();
  for (auto width = static_cast<int>(std::ceil(std::sqrt(slots.size()))); width <= most; ++width) {
    if (arrange(width) && rows <= columns) return true;
  }
  return false;
}

void TilePage::add(const TileRun& run, int first, int count) {
  for (int index = first; index < first + count; ++index) slots.push_back({&run, index});
}

std::vector<TilePage> packTiles(std::span<const TileRun> runs, int tileSize, const Path& path) {
  std::vector<TilePage> pages;
  const TilePage blank{.tileSize = tileSize};
  const int most = kLargestTileSetSide / blank.pitch();
  for (const TileRun& run : runs) {
    const auto count = static_cast<int>(run.numbers.size());
    if (!pages.empty()) {
      TilePage fuller = pages.back();
      fuller.add(run, 0, count);
      if (fuller.arrange()) {
        pages.back() = std::move(fuller);
        continue;
      }
    }
    const int room = most / run.frames * most;
    if (room == 0) {
      throwFileError(Cause::TooLarge, path,
                     "the {} frames of {}, at {} pixels a tile, do not fit in a "
                     "picture of {} pixels",
                     run.frames, run.name, tileSize, kLargestTileSetSide);
    }
    for (int first = 0; first < count; first += room) {
      pages.emplace_back(blank).add(run, first, std::min(room, count - first));
      pages.back().arrange();
    }
  }
  return pages;
}

int computeCommonMultiple(std::span<const int> sizes, bool pixelArtOnly) {
  int multiple = 1;
  for (const int size : sizes) {
    if (!pixelArtOnly || Autotile{.quarterSize = size / 2}.isPixelArt())
      multiple = std::min(std::lcm(multiple, size), kLargestTileSetSide);
  }
  return multiple;
}

int commonTileSize(std::span<const int> sizes, int largest) {
  const auto roundUp = [&](int unit) { return (largest + unit - 1) / unit * unit; };
  const int size = roundUp(computeCommonMultiple(sizes, false));
  return 2 * size <= 3 * std::max(largest, 128) ? size
                                                : roundUp(computeCommonMultiple(sizes, true));
}

}  // namespace quadrel

#pragma once

#include <vector>

#include "quadrel/tiling/surface.hpp"

namespace quadrel {

/// What a channel has one value for.
enum class Domain : uint8_t { Cells, Points };

/// Divides each patch's cells or points into chunks, numbered patch by patch and row by row.
/// Chunks at the right and bottom of a patch are cut to fit.
class ChunkLayout {
 public:
  // Wide chunks keep row scans fast, and short ones keep the copies for a brush stroke small.
  static constexpr unsigned kWidth = 64;
  static constexpr unsigned kHeight = 16;

  ChunkLayout() = default;
  ChunkLayout(const Surface& surface, Domain domain) {
    const int extra = domain == Domain::Points ? 1 : 0;
    patches_.reserve(surface.patchCount());
    for (const PatchSize size : surface.patches()) {
      const int width = size.width + extra;
      const int height = size.height + extra;
      const unsigned columnCount = (width + kWidth - 1) / kWidth;
      patches_.push_back({width, height, columnCount, chunkCount_, valueCount_});
      chunkCount_ += columnCount * ((height + kHeight - 1) / kHeight);
      valueCount_ += static_cast<size_t>(width) * height;
    }
  }

  unsigned getChunkCount() const { return chunkCount_; }
  size_t getValueCount() const { return valueCount_; }
  int getPatchWidth(int patch) const { return patches_[patch].width; }

  unsigned getChunkIndex(CellRef position) const {
    const Patch& patch = patches_[position.patch];
    return patch.firstChunk + position.y / kHeight * patch.columnCount + position.x / kWidth;
  }

  CellRect getChunkBounds(unsigned chunkIndex) const {
    const auto patch = std::ranges::upper_bound(patches_, chunkIndex, {}, &Patch::firstChunk) - 1;
    const unsigned offset = chunkIndex - patch->firstChunk;
    const auto x = static_cast<int>(offset % patch->columnCount * kWidth);
    const auto y = static_cast<int>(offset / patch->columnCount * kHeight);
    return {static_cast<int>(patch - patches_.begin()), x, y,
            std::min<int>(x + kWidth, patch->width), std::min<int>(y + kHeight, patch->height)};
  }

  /// Linear indices are those of `Surface::indexOf` or `Surface::pointIndexOf`.
  size_t getLinearIndex(CellRef position) const {
    const Patch& patch = patches_[position.patch];
    return patch.firstValue + static_cast<size_t>(position.y) * patch.width + position.x;
  }

  /// Calls `visit(CellRef first, int length)` for each part of a row among `count` values from the
  /// linear index `firstIndex`.
  template <typename Visit>
  void forEachRow(size_t firstIndex, size_t count, const Visit& visit) const {
    if (count == 0) return;
    const auto patch = std::ranges::upper_bound(patches_, firstIndex, {}, &Patch::firstValue) - 1;
    const auto offset = static_cast<int>(firstIndex - patch->firstValue);
    CellRef first{static_cast<int>(patch - patches_.begin()), offset % patch->width,
                  offset / patch->width};
    while (count > 0) {
      const size_t length = std::min<size_t>(count, patches_[first.patch].width - first.x);
      visit(first, static_cast<int>(length));
      count -= length;
      const bool isLastRow = first.y + 1 == patches_[first.patch].height;
      first = isLastRow ? CellRef{first.patch + 1, 0, 0} : CellRef{first.patch, 0, first.y + 1};
    }
  }

 private:
  struct Patch {
    int width = 0;
    int height = 0;
    unsigned columnCount = 0;
    unsigned firstChunk = 0;
    size_t firstValue = 0;
  };

  std::vector<Patch> patches_;
  unsigned chunkCount_ = 0;
  size_t valueCount_ = 0;
};

}  // namespace quadrel

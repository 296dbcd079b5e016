// Places in a square texture, for things that can be made again if they are evicted.
#pragma once

#include <vector>

#include "quadrel/art/shelf_packer.hpp"
#include "quadrel/render/gl/gl.hpp"

namespace quadrel {

/// A cache of rectangles. An evicted rectangle is reused for the next request of its size.
class Atlas {
 public:
  /// Refers to a place until that is evicted. Dropping it costs nothing.
  struct Handle {
    uint32_t entry = 0;
    uint32_t serial = 0;
  };

  /// Thrown by `place` once it has emptied the atlas, and grown it if it could. The frame's
  /// placing must start again.
  struct Restart {
    bool mustCoarsen = false;  ///< It is as large as the driver allows, and the frame needs more.
  };

  explicit Atlas(int firstSide) : firstSide_(firstSide) {}

  /// The top left of a place that still stands, which then counts as used in this frame.
  const glm::ivec2* find(Handle handle) {
    if (handle.entry >= entries_.size() || entries_[handle.entry].serial != handle.serial)
      return nullptr;
    entries_[handle.entry].lastUsed = frame_;
    return &entries_[handle.entry].at;
  }

  /// If there is no room, it evicts what has gone unused longest.
  glm::ivec2 place(Handle& handle, glm::ivec2 size);

  void beginFrame() { ++frame_; }
  void clear();
  /// Until the first place is made, it can still be given another size.
  void startAt(int side) { firstSide_ = side; }
  /// 0 until something is placed.
  int side() const { return side_; }

 private:
  static constexpr uint32_t kFree = UINT32_MAX;

  struct Entry {
    glm::ivec2 at{0};
    glm::ivec2 size{0};
    uint32_t serial = kFree;
    uint32_t lastUsed = 0;
  };

  std::optional<uint32_t> freeEntry(glm::ivec2 size);
  void evictUnusedFor(uint32_t frames);

  int firstSide_;
  int side_ = 0;
  ShelfPacker packer_;
  std::map<std::pair<int, int>, std::vector<uint32_t>> freed_;
  std::vector<Entry> entries_;
  uint32_t serial_ = 0;
  uint32_t frame_ = 0;
  std::optional<uint32_t> clearedAt_;
};

/// The location of a node's data in the cell atlas or the page atlas. A texel of the first is a
/// sample.
struct AtlasWindow {
  /// The position of the allocation. Then its last sample, or the size of a page's first level.
  glm::u16vec4 slot{0};
  glm::vec2 origin{0};  ///< The node's top left, in texels from that position.
  float texelsPerCell = 0;
};

/// Writes `makeGrid(i)`, an atlas position and a grid, for each i below `count`. Grids that are
/// adjacent on a shelf go in one call, because a call costs a driver more than a small grid's bytes
/// do. `paddingColumns` to the right of each grid may be overwritten.
template <typename MakeGrid>
void writeGrids(const gl::Texture& texture, int layer, int paddingColumns, size_t count,
                const MakeGrid& makeGrid) {
  std::vector<decltype(makeGrid(0))> batch;
  glm::ivec2 nextPosition(0);
  const auto flushBatch = [&] {
    const auto& [origin, firstGrid] = batch[0];
    if (batch.size() == 1) return texture.write(firstGrid, origin, layer);
    decltype(batch[0].second) row(nextPosition.x - origin.x, firstGrid.height);
    for (const auto& [position, grid] : batch) row.paste(grid, position.x - origin.x, 0);
    texture.write(row, origin, layer);
  };
  for (size_t index = 0; index < count; ++index) {
    auto [position, grid] = makeGrid(index);
    if (index > 0 && (position != nextPosition || grid.height != batch[0].second.height)) {
      flushBatch();
      batch.clear();
    }
    nextPosition = position + glm::ivec2(grid.width + paddingColumns, 0);
    batch.emplace_back(position, std::move(grid));
  }
  if (count > 0) flushBatch();
}

}  // namespace quadrel

// Chunked, copy-on-write storage for one value at each cell or point of a surface.
#pragma once

#include <cassert>
#include <cstring>
#include <span>

#include "quadrel/base/copy_on_write.hpp"
#include "quadrel/base/large_vector.hpp"
#include "quadrel/tiling/chunk_layout.hpp"
#include "quadrel/tiling/linear_copy.hpp"

namespace quadrel {

/// A copy of a channel is a snapshot: it shares every chunk, and a write copies only the chunk that
/// it changes. A chunk can be absent. It then takes no memory, and reads as the channel's fill
/// value until it is loaded or written. Values are compared by their bytes.
///
/// Any number of threads may read a channel, but a write needs that copy to itself.
template <typename T, Domain kDomain>
class Channel {
 public:
  /// An empty channel, which stands for data that a world does not have.
  Channel() = default;

  /// A channel whose chunks are all absent.
  explicit Channel(const Surface& surface, const T& fillValue = {})
      : layout_(ChunkLayout(surface, kDomain)), fillRow_(std::vector<T>(kWidth, fillValue)) {
    clear();
  }

  /// Takes `values`, in linear order, without copying them. The channel is empty if they are.
  Channel(const Surface& surface, std::vector<T> values, const T& fillValue = {}) {
    if (values.empty()) return;
    *this = Channel(surface, fillValue);
    const SharedVector<T> buffer(std::move(values));
    mapChunks(*buffer, buffer);
  }

  /// Returns a channel that reads `values` where they are. They must outlive it.
  static Channel createView(const Surface& surface, std::span<const T> values) {
    Channel view(surface);
    view.mapChunks(values, {});
    return view;
  }

  bool empty() const { return pages_.empty(); }
  size_t size() const { return layout_->getValueCount(); }
  const ChunkLayout& getLayout() const { return *layout_; }

  /// The reference is valid until the next write.
  [[gnu::always_inline]] const T& get(CellRef position) const {
    return *getChunk(layout_->getChunkIndex(position)).getAddress(position);
  }

  /// Returns the values at `position`, to its right, below it, and below and to its right.
  std::array<T, 4> getSquare(CellRef position) const {
    const auto [patch, x, y] = position;
    if ((x + 1) % kWidth == 0 || (y + 1) % kHeight == 0) [[unlikely]]
      return {get(position), get({patch, x + 1, y}), get({patch, x, y + 1}),
              get({patch, x + 1, y + 1})};
    const Chunk& chunk = getChunk(layout_->getChunkIndex(position));
    const T* top = chunk.getAddress(position);
    return {top[0], top[1], top[chunk.stride], top[chunk.stride + 1]};
  }

  void set(CellRef position, const T& value) { writeRun(position, {&value, 1}); }

  /// Calls `visit(CellRef first, std::span<const T>)` for each run of `rect`, row by row. A run is
  /// the part of a row that lies in one chunk.
  template <typename Visit>
  void forEachRun(const CellRect& rect, const Visit& visit) const {
    for (int y = rect.y0; y < rect.y1; ++y) {
      for (CellRef first{rect.patch, rect.x0, y}; first.x < rect.x1;) {
        const int length = std::min<int>(rect.x1 - first.x, kWidth - first.x % kWidth);
        visit(first, std::span(&get(first), length));
        first.x += length;
      }
    }
  }

  /// The same for `count` values in linear order, from `firstIndex` on.
  template <typename Visit>
  void forEachRun(size_t firstIndex, size_t count, const Visit& visit) const {
    layout_->forEachRow(firstIndex, count, [&](CellRef first, int length) {
      forEachRun(getRowBounds(first, length), visit);
    });
  }

  /// Calls `visit(CellRef, const T&)` for each value, in linear order.
  template <typename Visit>
  void forEach(const Visit& visit) const {
    forEachRun(0, size(), [&](CellRef first, std::span<const T> run) {
      for (int x = first.x; const T& value : run) visit(CellRef{first.patch, x++, first.y}, value);
    });
  }

  template <typename Predicate>
  bool anyOf(const Predicate& predicate) const {
    bool found = false;
    layout_->forEachRow(0, size(), [&](CellRef rowStart, int length) {
      if (found) return;
      forEachRun(getRowBounds(rowStart, length), [&](CellRef /*first*/, std::span<const T> run) {
        found = found || std::ranges::any_of(run, predicate);
      });
    });
    return found;
  }

  /// Copies values of one row, from `first` rightwards.
  void readRow(CellRef first, std::span<T> output) const {
    forEachRun(getRowBounds(first, output.size()), [&](CellRef start, std::span<const T> run) {
      std::ranges::copy(run, &output[start.x - first.x]);
    });
  }

  void writeRow(CellRef first, std::span<const T> values) {
    forEachRun(getRowBounds(first, values.size()), [&](CellRef start, std::span<const T> run) {
      writeRun(start, values.subspan(start.x - first.x, run.size()));
    });
  }

  std::vector<T> toVector() const {
    std::vector<T> values;
    reserveLarge(values, size());
    forEachRun(0, size(), [&](CellRef /*first*/, std::span<const T> run) {
      values.insert(values.end(), run.begin(), run.end());
    });
    return values;
  }

  /// Makes every chunk absent.
  void clear() {
    Page page;
    page.fill({fillRow_.begin(), 0, fillRow_});
    pages_.assign((layout_->getChunkCount() + kPageSize - 1) / kPageSize, CopyOnWrite<Page>(page));
    linearCopy_.invalidate();
  }

  /// Returns this channel or, if it is empty, one like `other` whose chunks are all absent.
  Channel fillIfEmpty(const Channel& other) const {
    Channel result = empty() ? other : *this;
    if (empty()) result.clear();
    return result;
  }

  bool isResident(unsigned chunkIndex) const { return getChunk(chunkIndex).stride != 0; }

  /// Replaces a chunk. `values` fills its bounds, row by row.
  void loadChunk(unsigned chunkIndex, std::vector<T> values) {
    const CellRect bounds = layout_->getChunkBounds(chunkIndex);
    assert(std::ssize(values) == bounds.width() * bounds.height());
    const SharedVector<T> buffer(std::move(values));
    editChunk(chunkIndex) = {buffer.begin(), static_cast<unsigned>(bounds.width()), buffer};
    linearCopy_.invalidate();
  }

  /// Calls `visit(const CellRect&)` with the bounds of each chunk that is not shared with `other`,
  /// which must have the same layout. It takes no time for pages of chunks that are shared.
  template <typename Visit>
  void forEachUnsharedChunk(const Channel& other, const Visit& visit) const {
    for (unsigned page = 0; page < pages_.size(); ++page) {
      if (pages_[page].isSharedWith(other.pages_[page])) continue;
      const unsigned end = std::min((page + 1) * kPageSize, layout_->getChunkCount());
      for (unsigned index = page * kPageSize; index < end; ++index) {
        if (getChunk(index).values != other.getChunk(index).values)
          visit(layout_->getChunkBounds(index));
      }
    }
  }

  /// Calls `visit(CellRef first, std::span<const T> oldValues, std::span<const T> newValues)` for
  /// each sequence of values in a run that differ from `before`. `visit` must not write to either.
  template <typename Visit>
  void forEachChange(const Channel& before, const Visit& visit) const {
    forEachUnsharedChunk(before, [&](const CellRect& bounds) {
      forEachRun(bounds, [&](CellRef first, std::span<const T> run) {
        const T* oldValues = &before.get(first);
        if (haveSameBytes(oldValues, run.data(), run.size())) return;
        for (size_t start = 0, end = 0; start < run.size(); start = ++end) {
          while (end < run.size() && !haveSameBytes(&oldValues[end], &run[end], 1)) ++end;
          if (end == start) continue;
          visit(CellRef{first.patch, first.x + static_cast<int>(start), first.y},
                std::span(oldValues + start, end - start), run.subspan(start, end - start));
        }
      });
    });
  }

  /// Returns the bytes of the chunks and pages that are not shared with `other`, as if resident.
  size_t countUnsharedBytes(const Channel& other) const {
    size_t byteCount = std::span(pages_).size_bytes();
    for (size_t page = 0; page < pages_.size(); ++page)
      byteCount += pages_[page].isSharedWith(other.pages_[page]) ? 0 : sizeof(Page);
    forEachUnsharedChunk(other, [&](const CellRect& bounds) {
      byteCount += sizeof(T) * bounds.width() * bounds.height();
    });
    return byteCount;
  }

  static bool haveSameBytes(const T* a, const T* b, size_t count) {
    return std::memcmp(a, b, count * sizeof(T)) == 0;
  }
  bool operator==(const Channel& other) const { return toVector() == other.toVector(); }

  /// All values in linear order, such as for one texture upload. This is a copy, which is made on
  /// first use and again on the first use after a write.
  const T* data() const { return linearCopy_.get(*this); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  const T& operator[](size_t linearIndex) const { return data()[linearIndex]; }

 private:
  static constexpr unsigned kWidth = ChunkLayout::kWidth;
  static constexpr unsigned kHeight = ChunkLayout::kHeight;
  static constexpr unsigned kPageSize = 64;

  struct Chunk {
    const T* values = nullptr;
    unsigned stride = 0;     ///< Values from one row to the next, or 0 if the chunk is absent.
    SharedVector<T> buffer;  ///< Owns `values`. It may hold other chunks too.

    const T* getAddress(CellRef position) const {
      return values + position.y % kHeight * stride + position.x % kWidth;
    }
  };
  using Page = std::array<Chunk, kPageSize>;

  static CellRect getRowBounds(CellRef first, size_t length) {
    return {first.patch, first.x, first.y, first.x + static_cast<int>(length), first.y + 1};
  }

  const Chunk& getChunk(unsigned index) const {
    return (*pages_[index / kPageSize])[index % kPageSize];
  }
  Chunk& editChunk(unsigned index) { return pages_[index / kPageSize].edit()[index % kPageSize]; }

  /// Points every chunk into `values`, which are in linear order and belong to `buffer`.
  void mapChunks(std::span<const T> values, const SharedVector<T>& buffer) {
    assert(values.size() == size());
    for (unsigned index = 0; index < layout_->getChunkCount(); ++index) {
      const CellRect bounds = layout_->getChunkBounds(index);
      editChunk(index) = {&values[layout_->getLinearIndex({bounds.patch, bounds.x0, bounds.y0})],
                          static_cast<unsigned>(layout_->getPatchWidth(bounds.patch)), buffer};
    }
  }

  void writeRun(CellRef first, std::span<const T> values) {
    const unsigned index = layout_->getChunkIndex(first);
    if (haveSameBytes(getChunk(index).getAddress(first), values.data(), values.size())) return;
    const Chunk& chunk = editChunk(index);
    if (!chunk.buffer.isUnique()) detachChunk(index);
    std::ranges::copy(values, const_cast<T*>(chunk.getAddress(first)));
    linearCopy_.invalidate();
  }

  /// Gives a chunk a buffer of its own.
  [[gnu::noinline]] void detachChunk(unsigned index) {
    const CellRect bounds = layout_->getChunkBounds(index);
    std::vector<T> values;
    values.reserve(static_cast<size_t>(bounds.width()) * bounds.height());
    forEachRun(bounds, [&](CellRef /*first*/, std::span<const T> run) {
      values.insert(values.end(), run.begin(), run.end());
    });
    loadChunk(index, std::move(values));
  }

  CopyOnWrite<ChunkLayout> layout_;
  SharedVector<T> fillRow_;  ///< Every row of every absent chunk.
  std::vector<CopyOnWrite<Page>> pages_;
  mutable LinearCopy<Channel, T> linearCopy_;
};

template <typename T>
using CellChannel = Channel<T, Domain::Cells>;
/// A point on a link has a value for each of its patches.
template <typename T>
using PointChannel = Channel<T, Domain::Points>;

}  // namespace quadrel

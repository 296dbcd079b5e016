#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "quadrel/tiling/chunk_layout.hpp"

namespace quadrel {

/// The array behind `Channel::data`. It is updated on demand, by the chunks that have changed. It
/// stays with its channel, and copies of that channel start without one.
template <typename Channel, typename T>
class LinearCopy {
 public:
  LinearCopy() = default;
  LinearCopy(const LinearCopy& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it reads nothing from `other`.
  LinearCopy& operator=(const LinearCopy& /*other*/) noexcept {
    invalidate();
    return *this;
  }

  void invalidate() { isCurrent_.store(false, std::memory_order_relaxed); }
  const T* get(const Channel& channel) {
    if (!isCurrent_.load(std::memory_order_acquire)) updateLinearCopy(channel);
    return values_.data();
  }

 private:
  [[gnu::noinline]] void updateLinearCopy(const Channel& channel) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (isCurrent_) return;
    const ChunkLayout& layout = channel.getLayout();
    if (source_ && &source_->getLayout() == &layout) {
      channel.forEachChange(*source_, [&](CellRef first, auto /*oldValues*/, auto newValues) {
        std::ranges::copy(newValues, &values_[layout.getLinearIndex(first)]);
      });
    } else {
      values_ = channel.toVector();
    }
    source_ = std::make_unique<Channel>(channel);
    isCurrent_ = true;
  }

  std::atomic<bool> isCurrent_ = false;
  std::unique_ptr<Channel> source_;  ///< The snapshot that `values_` equals.
  std::vector<T> values_;
};

}  // namespace quadrel

#pragma once

#include <glm/glm.hpp>

#include <map>
#include <optional>

namespace quadrel {

/// Packs rectangles left to right on shelves, and stacks the shelves from the top.
class ShelfPacker {
 public:
  /// With `isSorted`, rectangles come tallest first and may use a taller shelf. Otherwise each
  /// height has shelves of its own.
  explicit ShelfPacker(glm::ivec2 size = {}, bool isSorted = false)
      : size_(size), isSorted_(isSorted) {}

  /// Returns the top left corner of a free rectangle of `size`, or nothing if there is no room.
  std::optional<glm::ivec2> allocate(glm::ivec2 size) {
    auto shelf = isSorted_ ? shelves_.lower_bound(size.y) : shelves_.find(size.y);
    if (shelf == shelves_.end() || shelf->second.x + size.x > size_.x) {
      if (size.x > size_.x || usedSize_.y + size.y > size_.y) return std::nullopt;
      shelf = shelves_.insert_or_assign(size.y, glm::ivec2(0, usedSize_.y)).first;
    }
    const glm::ivec2 position = shelf->second;
    shelf->second.x += size.x;
    usedSize_ = glm::max(usedSize_, position + size);
    return position;
  }

  /// The size of the bounding box of all allocations.
  glm::ivec2 getUsedSize() const { return usedSize_; }

 private:
  glm::ivec2 size_;
  bool isSorted_;
  glm::ivec2 usedSize_{0};
  std::map<int, glm::ivec2> shelves_;  ///< By height: the next free position on the last shelf.
};

}  // namespace quadrel

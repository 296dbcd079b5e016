#include "quadrel/world/geometry/box_tree.hpp"

#include <numeric>

namespace quadrel {

BoxTree::BoxTree(std::span<const Bounds> boxes, int maxLeafSize)
    : groups_(1), order_(boxes.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  const auto buildGroup = [&](const auto& self, int index, int first, int count) -> void {
    const std::span<int> indices = std::span(order_).subspan(first, count);
    Bounds bounds;
    for (const int box : indices) bounds.add(boxes[box]);
    const int firstChild = count > maxLeafSize ? static_cast<int>(groups_.size()) : 0;
    groups_[index] = {bounds, first, count, firstChild};
    if (firstChild == 0) return;
    // Splits at the median along the longest axis.
    const glm::vec3 size = bounds.high - bounds.low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    std::ranges::nth_element(indices, indices.begin() + count / 2, {}, [&](int box) {
      return std::pair(boxes[box].low[axis] + boxes[box].high[axis], box);
    });
    groups_.resize(firstChild + 2);
    self(self, firstChild, first, count / 2);
    self(self, firstChild + 1, first + count / 2, count - count / 2);
  };
  buildGroup(buildGroup, 0, 0, static_cast<int>(boxes.size()));
}

}  // namespace quadrel

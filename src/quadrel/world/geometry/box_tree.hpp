#pragma once

#include <span>

#include "quadrel/world/geometry/geometry.hpp"

namespace quadrel {

/// A bounding volume hierarchy over numbered boxes.
class BoxTree {
 public:
  struct Group {
    Bounds bounds;
    int first = 0;  ///< An index into `order_`.
    int count = 0;
    int firstChild = 0;  ///< The index of the first of two adjacent groups, or 0 for a leaf.
  };

  BoxTree() = default;
  explicit BoxTree(std::span<const Bounds> boxes, int maxLeafSize = 4);

  /// Group 0 is the root.
  const Group& getGroup(int index) const { return groups_[index]; }
  std::span<const int> getBoxIndices(const Group& group) const {
    return std::span(order_).subspan(group.first, group.count);
  }

  /// Recomputes the bounds of all groups from `getBounds(int box)`, and keeps the hierarchy.
  template <typename GetBounds>
  void refitBounds(const GetBounds& getBounds) {
    // Children have higher indices than their parent, so they are updated first.
    for (size_t index = groups_.size(); index-- > 0;) {
      Group& group = groups_[index];
      group.bounds = {};
      if (group.firstChild == 0) {
        for (const int box : getBoxIndices(group)) group.bounds.add(getBounds(box));
      } else {
        for (const int child : {0, 1}) group.bounds.add(groups_[group.firstChild + child].bounds);
      }
    }
  }

  /// Calls `visit(int box)` for the boxes in each group for which `distanceTo(Bounds)` is under
  /// `limit`, nearer groups first. `visit` returns the limit from then on.
  template <typename Distance, typename Visit>
  void search(const Distance& distanceTo, float limit, const Visit& visit) const {
    std::array<std::pair<float, int>, 32> stack;
    int depth = 0;
    if (!order_.empty()) stack[depth++] = {distanceTo(groups_[0].bounds), 0};
    while (depth > 0) {
      const auto [distance, index] = stack[--depth];
      if (distance >= limit) continue;
      const Group& group = groups_[index];
      if (group.firstChild == 0) {
        for (const int box : getBoxIndices(group)) limit = visit(box);
        continue;
      }
      for (const int child : {group.firstChild, group.firstChild + 1})
        stack[depth++] = {distanceTo(groups_[child].bounds), child};
      if (stack[depth - 1].first > stack[depth - 2].first)
        std::swap(stack[depth - 1], stack[depth - 2]);
    }
  }

 private:
  std::vector<Group> groups_;
  std::vector<int> order_;
};

}  // namespace quadrel

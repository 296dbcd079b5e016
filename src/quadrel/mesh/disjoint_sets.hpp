#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace quadrel {

/// Union-find. A set goes by its least member.
class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  int find(int member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void unite(int a, int b) {
    const auto [least, most] = std::minmax({find(a), find(b)});
    parents_[most] = least;
  }

 private:
  std::vector<int> parents_;
};

}  // namespace quadrel

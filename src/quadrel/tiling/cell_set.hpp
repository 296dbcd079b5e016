#pragma once

#include <array>
#include <bitset>
#include <unordered_map>

namespace quadrel {

/// A set of cell indices. Neighbours share a block of bits, so its cost follows the region that it
/// holds, whether that is a dab or a flood, and not the size of the world.
class CellSet {
 public:
  CellSet() = default;
  CellSet(const CellSet&) = delete;
  CellSet& operator=(const CellSet&) = delete;

  /// Whether the index is new.
  bool insert(size_t index) {
    Block& block = blockOf(index / kBlock);
    const bool isNew = !block[index % kBlock];
    block[index % kBlock] = true;
    return isNew;
  }

  bool contains(size_t index) { return blockOf(index / kBlock)[index % kBlock]; }

 private:
  static constexpr size_t kBlock = 512;
  using Block = std::bitset<kBlock>;

  Block& blockOf(size_t key) {
    auto& [held, block] = recent_[key % recent_.size()];
    if (block == nullptr || held != key) block = &blocks_[held = key];
    return *block;
  }

  std::unordered_map<size_t, Block> blocks_;
  /// A region's outline crosses a block in each row. The size is prime, as rows seldom are.
  std::array<std::pair<size_t, Block*>, 251> recent_{};
};

}  // namespace quadrel

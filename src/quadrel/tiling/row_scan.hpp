#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace quadrel {

/// A row of flags must be readable, and zero, this far past its end.
inline constexpr int kScanPadding = 64;

/// Calls `visit(x)` for each x in [0, count) whose flag is 1, at a cost that follows the number of
/// flags set rather than `count`. Flags are 0 or 1.
template <typename Visit>
void forEachFlagged(const uint8_t* flags, int count, const Visit& visit) {
  static_assert(std::endian::native == std::endian::little);
  for (int first = 0; first < count; first += 64) {
    uint64_t set = 0;
    for (int part = 0; part < 8; ++part) {
      uint64_t eight = 0;
      std::memcpy(&eight, flags + first + 8 * part, 8);
      // The product gathers the low bit of each byte into the top byte.
      set |= (eight * 0x0102040810204080U >> 56) << (8 * part);
    }
    for (; set != 0; set &= set - 1) visit(first + std::countr_zero(set));
  }
}

}  // namespace quadrel

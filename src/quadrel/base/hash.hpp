// Stateless random numbers. Every choice is a hash of its place, so no result depends on order.
#pragma once

#include <cstdint>

namespace quadrel {

/// Spreads every bit of `value` over the result. Uses only operations that vectorise.
constexpr uint32_t scramble(uint32_t value) {
  value = (value ^ (value >> 16)) * 0x7FEB352DU;
  value = (value ^ (value >> 15)) * 0x846CA68BU;
  return value ^ (value >> 16);
}

/// Hashes integers, left to right: hashOf(a, b, c) == hashOf(hashOf(a, b), c).
template <typename... Rest>
constexpr uint32_t hashOf(uint32_t seed, Rest... rest) {
  ((seed = scramble(seed + (static_cast<uint32_t>(rest) + 1) * 0x9E3779B1U)), ...);
  return seed;
}

/// A hash as a number in [0, 1).
constexpr float unitFloat(uint32_t hash) { return static_cast<float>(hash >> 8) * 0x1p-24F; }

}  // namespace quadrel

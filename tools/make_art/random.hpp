// A stream of random numbers that is the same on every platform.
#pragma once

#include <cmath>
#include <numbers>
#include <span>

#include "image.hpp"
#include "quadrel/base/hash.hpp"

namespace quadrel::art {

inline constexpr float kTau = 2 * std::numbers::pi_v<float>;

inline vec2 heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// Draw once per expression, or inside braces: compilers order arguments and operands differently.
class Random {
 public:
  explicit Random(uint32_t seed) : seed_(seed) {}

  float unit() { return unitFloat(hashOf(seed_, draws_++)); }
  float between(float low, float high) { return mix(low, high, unit()); }
  float spread(float limit) { return between(-limit, limit); }
  float angle() { return kTau * unit(); }
  bool chance(float probability) { return unit() < probability; }

  /// A colour between two neighbours in `palette`, up to `contrast` lighter or darker.
  vec3 colour(std::span<const vec3> palette, float contrast) {
    const float place = unit() * static_cast<float>(palette.size() - 1);
    const auto index = static_cast<size_t>(place);
    return mix(palette[index], palette[index + 1], glm::fract(place)) * (1 + spread(contrast));
  }

 private:
  uint32_t seed_;
  uint32_t draws_ = 0;
};

}  // namespace quadrel::art

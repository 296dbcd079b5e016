// Coherent noise. Every value is a function of a seed and a position alone.
#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <functional>
#include <vector>

#include "quadrel/base/hash.hpp"

namespace quadrel {

/// Positions as a structure of arrays, so that loops over them vectorise.
struct PositionArray {
  std::vector<float> x, y, z;

  explicit PositionArray(size_t count) : x(count), y(count), z(count) {}
  /// Holds `getPosition(item)` for each of `items`.
  template <typename Range, typename GetPosition>
  PositionArray(const Range& items, const GetPosition& getPosition) : PositionArray(items.size()) {
    for (int i = 0; const auto& item : items) set(i++, std::invoke(getPosition, item));
  }

  int size() const { return static_cast<int>(x.size()); }
  glm::vec3 operator[](int i) const { return {x[i], y[i], z[i]}; }
  void set(int i, glm::vec3 position) {
    x[i] = position.x;
    y[i] = position.y;
    z[i] = position.z;
  }
};

/// Fractal gradient noise in three dimensions, so it is continuous across patch borders and is not
/// stretched on cliffs. The mean is near 0, and most values are in [-1, 1]. Presets and the plant
/// positions of saved worlds depend on its exact values.
struct Noise {
  uint32_t seed = 0;
  float wavelength = 1;  ///< Of the first octave.
  int octaves = 1;
  float gain = 0.5F;    ///< The ratio of each octave's amplitude to that of the one before.
  bool ridged = false;  ///< Folds each octave into sharp crests.

  std::vector<float> operator()(const PositionArray& positions) const;
};

/// One octave of value noise in [-1, 1], for a texel or cell whose coordinates are not negative.
/// Lattice points are `spacing` apart. The pattern repeats after `period` of them, which must be a
/// power of two, or 0 for no repeat.
inline float sampleValueNoise(uint32_t seed, glm::ivec2 position, int spacing, int period = 0) {
  const auto getLatticeValue = [&](int right, int down) {
    const glm::ivec2 point = (position / spacing + glm::ivec2(right, down)) & (period - 1);
    return 2 * unitFloat(hashOf(seed, point.x, point.y)) - 1;
  };
  const glm::vec2 weight =
      glm::smoothstep(0.F, static_cast<float>(spacing), glm::vec2(position % spacing));
  return glm::mix(glm::mix(getLatticeValue(0, 0), getLatticeValue(1, 0), weight.x),
                  glm::mix(getLatticeValue(0, 1), getLatticeValue(1, 1), weight.x), weight.y);
}

/// Smoothstep from 0 at `from` to 1 at `to`, which may be the lower of the two.
inline float ramp(float from, float to, float value) {
  const float t = std::min(std::max((value - from) * (1 / (to - from)), 0.F), 1.F);
  return t * t * (3 - 2 * t);
}

inline float square(float value) { return value * value; }

}  // namespace quadrel

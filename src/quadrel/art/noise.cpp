#include "quadrel/art/noise.hpp"

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

/// One coordinate, as the hash keys of the lattice planes on either side of it and the fraction of
/// the distance from the first to the second.
struct LatticeAxis {
  uint32_t low;
  uint32_t high;
  float fraction;

  // Not a constructor, which Clang 16 fails to emit for a function that has clones.
  [[gnu::always_inline]] static LatticeAxis split(float coordinate, uint32_t keyStride) {
    const int plane = static_cast<int>(coordinate) - (coordinate < 0 ? 1 : 0);
    const uint32_t low = static_cast<uint32_t>(plane) * keyStride;
    return {low, low + keyStride, coordinate - static_cast<float>(plane)};
  }
  [[gnu::always_inline]] float interpolate(float a, float b) const {
    return a + (b - a) * (fraction * fraction * (3 - 2 * fraction));
  }
};

/// The dot product of a lattice point's random gradient and the offset (`x`, `y`, `z`) from it.
[[gnu::always_inline]] inline float sampleCorner(uint32_t key, float x, float y, float z) {
  key = (key ^ (key >> 15)) * 0x846CA68BU;
  return static_cast<float>(static_cast<int32_t>(key)) * x +
         static_cast<float>(static_cast<int32_t>(key << 7)) * y +
         static_cast<float>(static_cast<int32_t>(key << 14)) * z;
}

[[gnu::always_inline]] inline float sampleEdge(uint32_t key, const LatticeAxis& x, float y,
                                               float z) {
  return x.interpolate(sampleCorner(key + x.low, x.fraction, y, z),
                       sampleCorner(key + x.high, x.fraction - 1, y, z));
}

[[gnu::always_inline]] inline float sampleFace(uint32_t key, const LatticeAxis& x,
                                               const LatticeAxis& y, float z) {
  return y.interpolate(sampleEdge(key + y.low, x, y.fraction, z),
                       sampleEdge(key + y.high, x, y.fraction - 1, z));
}

QUADREL_VECTORISED
void addOctave(const float* __restrict xs, const float* __restrict ys, const float* __restrict zs,
               int count, const glm::mat3& toLattice, uint32_t seed, float amplitude,
               float ridgeWeight, float* __restrict values) {
  const glm::vec3 u = toLattice[0];
  const glm::vec3 v = toLattice[1];
  const glm::vec3 w = toLattice[2];
  const float offset = unitFloat(seed);
  for (int i = 0; i < count; ++i) {
    const auto x =
        LatticeAxis::split(u.x * xs[i] + v.x * ys[i] + w.x * zs[i] + offset, 0x9E3779B1U);
    const auto y =
        LatticeAxis::split(u.y * xs[i] + v.y * ys[i] + w.y * zs[i] + offset, 0x85EBCA77U);
    const auto z =
        LatticeAxis::split(u.z * xs[i] + v.z * ys[i] + w.z * zs[i] + offset, 0xC2B2AE3DU);
    const float value = 0x1p-30F * z.interpolate(sampleFace(seed + z.low, x, y, z.fraction),
                                                 sampleFace(seed + z.high, x, y, z.fraction - 1));
    values[i] += amplitude * (value + ridgeWeight * (0.6F - 2 * std::abs(value) - value));
  }
}

}  // namespace

std::vector<float> Noise::operator()(const PositionArray& positions) const {
  // Each octave's lattice is rotated from the last, and none is aligned with the cells.
  const glm::mat3 rotation = glm::mat3(2, 3, 6, 6, 2, -3, -3, 6, -2) / 7.F;
  std::vector<float> values(positions.size());
  glm::mat3 toLattice = rotation / wavelength;
  float amplitude = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    addOctave(positions.x.data(), positions.y.data(), positions.z.data(), positions.size(),
              toLattice, hashOf(seed, octave), amplitude, ridged ? 1 : 0, values.data());
    toLattice = rotation * toLattice * 2.1F;
    amplitude *= gain;
  }
  return values;
}

}  // namespace quadrel

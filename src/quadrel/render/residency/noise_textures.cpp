#include "quadrel/render/residency/noise_textures.hpp"

#include "quadrel/art/noise.hpp"
#include "quadrel/tiling/surface.hpp"

namespace quadrel {
namespace {

constexpr int kNoiseSize = 256;
constexpr CellRect kNoiseTexels{0, 0, 0, kNoiseSize, kNoiseSize};

struct Octaves {
  uint32_t seed = 0;
  int maxSpacing = 32;  ///< In texels.
  int minSpacing = 4;
  float amplitude = 0.25F;  ///< Of the first octave.
  float gain = 0.55F;
  bool billowy = false;  ///< Folds each octave into rounded crests with sharp creases.
};

/// Returns values round one half.
Grid<float> sumOctaves(const Octaves& octaves) {
  Grid<float> sum(kNoiseSize, kNoiseSize, 0.5F);
  float amplitude = octaves.amplitude;
  for (int spacing = octaves.maxSpacing; spacing >= octaves.minSpacing; spacing /= 2) {
    forEachCell(kNoiseTexels, [&](CellRef texel) {
      // Each octave has its own offset, so that the lattices are not aligned.
      const float value =
          sampleValueNoise(octaves.seed + spacing, glm::ivec2(texel.x, texel.y) + spacing * 3 / 8,
                           spacing, kNoiseSize / spacing);
      sum.at(texel.x, texel.y) +=
          amplitude * (octaves.billowy ? 2 * std::abs(value) - 0.7F : value);
    });
    amplitude *= octaves.gain;
  }
  return sum;
}

/// `slopeScale` multiplies the central differences of `heights`.
Image packNoise(const Grid<float>& heights, float slopeScale, const Grid<float>& alpha) {
  Image image(kNoiseSize, kNoiseSize);
  forEachCell(kNoiseTexels, [&](CellRef texel) {
    const int x = texel.x, y = texel.y;
    const glm::vec2 slope(heights.wrapped(x + 1, y) - heights.wrapped(x - 1, y),
                          heights.wrapped(x, y + 1) - heights.wrapped(x, y - 1));
    const glm::vec4 value(0.5F + slopeScale * slope, heights.at(x, y), alpha.at(x, y));
    image.at(x, y) = Rgba(glm::clamp(value, 0.F, 1.F) * 255.F + 0.5F);
  });
  return image;
}

gl::Texture uploadNoise(gl::Slot slot, const Image& image) {
  gl::Texture texture(
      {.slot = slot, .size = glm::ivec2(kNoiseSize), .levels = 9, .wrap = GL_REPEAT});
  texture.writeLevels(image);
  texture.filter(GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
  return texture;
}

}  // namespace

gl::Texture makeNoiseTexture() {
  static const Image kImage =
      packNoise(sumOctaves({}), 4, sumOctaves({.seed = 100, .minSpacing = 2, .billowy = true}));
  gl::Texture texture = uploadNoise(gl::Slot::Noise, kImage);
  texture.filter(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
  return texture;
}

gl::Texture makeDetailTexture() {
  static const Image kImage =
      packNoise(sumOctaves({200, 8, 1, 0.13F, 0.9F}), -0.9F, sumOctaves({300, 8, 2, 0.2F, 0.8F}));
  return uploadNoise(gl::Slot::Detail, kImage);
}

}  // namespace quadrel

// Images of floats and colours: filtering, and writing them as PNG.
#pragma once

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace quadrel::art {

using glm::ivec2, glm::vec2, glm::vec3, glm::vec4;
using glm::mix, glm::smoothstep;

template <typename T>
struct Image {
  int width = 0;
  int height = 0;
  std::vector<T> pixels;

  Image() = default;
  Image(int columns, int rows, T fill = T(0))
      : width(columns), height(rows), pixels(columns * rows, fill) {}

  int count() const { return width * height; }
  T& operator[](int index) { return pixels[index]; }
  const T& operator[](int index) const { return pixels[index]; }
  T& operator()(int x, int y) { return pixels[y * width + x]; }
  const T& operator()(int x, int y) const { return pixels[y * width + x]; }
};

using Field = Image<float>;

constexpr int wrap(int value, int period) { return (value % period + period) % period; }
inline float saturate(float value) { return glm::clamp(value, 0.0F, 1.0F); }

/// The linear colour of an sRGB code such as 0x80FF40. All drawing is in linear light.
vec3 rgb(uint32_t code);
vec3 toSrgb(vec3 linear);

/// Box-filters each row, wrapping round, and returns the result transposed.
template <typename T>
Image<T> boxFilterRows(const Image<T>& image, int radius) {
  Image<T> result(image.height, image.width);
  const float weight = 1.0F / (2 * radius + 1);
  for (int y = 0; y < image.height; ++y) {
    T sum(0);
    for (int x = -radius; x <= radius; ++x) sum += image(wrap(x, image.width), y);
    for (int x = 0, tail = wrap(-radius, image.width), head = radius + 1; x < image.width; ++x) {
      result(y, x) = sum * weight;
      sum += image(head, y) - image(tail, y);
      if (++head == image.width) head = 0;
      if (++tail == image.width) tail = 0;
    }
  }
  return result;
}

/// A tent filter that wraps round and reaches 2 * `radius` pixels.
template <typename T>
Image<T> blurred(Image<T> image, int radius) {
  for (int pass = 0; pass < 4; ++pass) image = boxFilterRows(image, radius);
  return image;
}

template <typename T>
Image<T> shrunk(const Image<T>& image, int factor) {
  Image<T> result(image.width / factor, image.height / factor);
  const float weight = 1.0F / (factor * factor);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) result(x / factor, y / factor) += image(x, y) * weight;
  }
  return result;
}

// These write values in 0..1 as 8-bit grey, sRGB, or sRGB with alpha, and throw on failure. Colours
// are rounded to multiples of `step`, which hides in a texture's grain and shrinks the file.
void writePng(const std::filesystem::path& path, const Field& image);
void writePng(const std::filesystem::path& path, const Image<vec3>& image, int step);
void writePng(const std::filesystem::path& path, const Image<vec4>& image, int step);

}  // namespace quadrel::art

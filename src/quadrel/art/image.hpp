#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "quadrel/base/large_vector.hpp"
#include "quadrel/tiling/frame.hpp"

namespace quadrel {

/// A rectangle of values, row by row from the top.
template <typename T>
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<T> values;

  Grid() = default;
  Grid(int columns, int rows, const T& fill = {})
      : width(columns),
        height(rows),
        values(largeVector(static_cast<size_t>(columns) * rows, fill)) {}

  bool empty() const { return values.empty(); }
  T& at(int x, int y) { return values[static_cast<size_t>(y) * width + x]; }
  const T& at(int x, int y) const { return values[static_cast<size_t>(y) * width + x]; }
  const T& clamped(int x, int y) const {
    return at(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
  }
  const T& wrapped(int x, int y) const { return at((x + width) % width, (y + height) % height); }
  bool operator==(const Grid&) const = default;

  Grid crop(int x, int y, int columns, int rows) const {
    Grid part(columns, rows);
    for (int row = 0; row < rows; ++row) std::copy_n(&at(x, y + row), columns, &part.at(0, row));
    return part;
  }

  void paste(const Grid& part, int x, int y) {
    for (int row = 0; row < part.height; ++row)
      std::copy_n(&part.at(0, row), part.width, &at(x, y + row));
  }

  /// Pastes `part` inside a `margin` of copies of its border. The margin starts at (x, y).
  void pasteExtruded(const Grid& part, int x, int y, int margin) {
    for (int row = 0; row < part.height + 2 * margin; ++row) {
      const T* source = &part.clamped(0, row - margin);
      T* end = std::copy_n(source, part.width, std::fill_n(&at(x, y + row), margin, source[0]));
      std::fill_n(end, margin, source[part.width - 1]);
    }
  }

  /// The same rectangle, with `convert(value)` for each value.
  template <typename Convert>
  auto converted(const Convert& convert) const {
    Grid<decltype(convert(T{}))> result(width, height);
    std::ranges::transform(values, result.values.begin(), convert);
    return result;
  }

  /// Bilinear, with values on whole coordinates and the border repeated.
  float interpolated(float x, float y) const {
    const int left = static_cast<int>(x + 1) - 1;
    const int top = static_cast<int>(y + 1) - 1;
    const auto row = [&](int at) {
      const float first = clamped(left, at);
      return first + (clamped(left + 1, at) - first) * (x - static_cast<float>(left));
    };
    return row(top) + (row(top + 1) - row(top)) * (y - static_cast<float>(top));
  }
};

using Rgba = glm::u8vec4;
/// sRGB with straight alpha, unless its owner says what else the channels hold.
using Image = Grid<Rgba>;
using GreyImage = Grid<uint8_t>;

/// The squared distance between two colours, without their alpha.
inline int colourDistance(Rgba a, Rgba b) {
  const int red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b;
  return red * red + green * green + blue * blue;
}

/// Filtered scaling that treats the four channels alike, and the picture as one that tiles.
Image resized(const Image& image, int width, int height);
GreyImage resized(const GreyImage& image, int width, int height);

/// As `resized`, for a picture that does not tile.
Image resizedClamped(const Image& image, int width, int height);

/// Scaling that keeps pixel art hard.
Image resizedNearest(const Image& image, int width, int height);

/// The next mipmap, by a box filter. With `byAlpha`, transparent pixels add nothing to the colour.
Image halved(const Image& image, bool byAlpha = false);

}  // namespace quadrel

#include "quadrel/art/image.hpp"

#include <glm/ext/vector_int4.hpp>
#include <stb_image_resize.h>

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

template <typename T>
Grid<T> filtered(const Grid<T>& image, int width, int height, stbir_edge edge) {
  if (image.width == width && image.height == height) return image;
  Grid<T> result(width, height);
  stbir_resize_uint8_generic(reinterpret_cast<const uint8_t*>(image.values.data()), image.width,
                             image.height, 0, reinterpret_cast<uint8_t*>(result.values.data()),
                             width, height, 0, sizeof(T), STBIR_ALPHA_CHANNEL_NONE, 0, edge,
                             STBIR_FILTER_CATMULLROM, STBIR_COLORSPACE_LINEAR, nullptr);
  return result;
}

QUADREL_VECTORISED
void halveRows(const uint8_t* __restrict above, const uint8_t* __restrict below, int pixels,
               uint8_t* __restrict out) {
  for (int x = 0; x < pixels; ++x) {
    for (int channel = 0, at = 8 * x; channel < 4; ++channel, ++at)
      out[4 * x + channel] = (above[at] + above[at + 4] + below[at] + below[at + 4] + 2) / 4;
  }
}

}  // namespace

Image resized(const Image& image, int width, int height) {
  return filtered(image, width, height, STBIR_EDGE_WRAP);
}

GreyImage resized(const GreyImage& image, int width, int height) {
  return filtered(image, width, height, STBIR_EDGE_CLAMP);
}

Image resizedClamped(const Image& image, int width, int height) {
  return filtered(image, width, height, STBIR_EDGE_CLAMP);
}

Image resizedNearest(const Image& image, int width, int height) {
  Image result(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      result.at(x, y) = image.at((2 * x + 1) * image.width / (2 * width),
                                 (2 * y + 1) * image.height / (2 * height));
    }
  }
  return result;
}

Image halved(const Image& image, bool byAlpha) {
  Image result(std::max(image.width / 2, 1), std::max(image.height / 2, 1));
  for (int y = 0; y < result.height; ++y) {
    if (!byAlpha && image.width > 1) {
      halveRows(&image.at(0, 2 * y).r, &image.clamped(0, 2 * y + 1).r, result.width,
                &result.at(0, y).r);
      continue;
    }
    for (int x = 0; x < result.width; ++x) {
      glm::ivec4 sum(0);
      glm::ivec4 weighted(0);
      for (int i = 0; i < 4; ++i) {
        const glm::ivec4 pixel(image.clamped(2 * x + i % 2, 2 * y + i / 2));
        sum += pixel;
        weighted += pixel * pixel.a;
      }
      const bool weigh = byAlpha && sum.a > 0;
      result.at(x, y) = Rgba(weigh ? (weighted + sum.a / 2) / sum.a : (sum + 2) / 4);
      result.at(x, y).a = (sum.a + 2) / 4;
    }
  }
  return result;
}

}  // namespace quadrel

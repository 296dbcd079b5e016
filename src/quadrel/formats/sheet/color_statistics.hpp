// Statistics of an image's colours, premultiplied so that transparent pixels are all alike.
#pragma once

#include <glm/glm.hpp>

#include "quadrel/art/image.hpp"

namespace quadrel {

inline glm::vec4 premultiplied(Rgba pixel) {
  return {glm::vec3(pixel) * (static_cast<float>(pixel.a) / 255), pixel.a};
}

inline glm::vec4 getMeanColor(const Image& image) {
  glm::dvec4 sum(0);
  for (const Rgba pixel : image.values) sum += premultiplied(pixel);
  return sum / static_cast<double>(image.values.size());
}

/// The mean colour of the outermost pixels of `tile`.
inline glm::vec4 getOutlineColor(const Image& tile) {
  glm::vec4 sum(0);
  for (int x = 0; x < tile.width; ++x)
    sum += premultiplied(tile.at(x, 0)) + premultiplied(tile.at(x, tile.height - 1));
  for (int y = 0; y < tile.height; ++y)
    sum += premultiplied(tile.at(0, y)) + premultiplied(tile.at(tile.width - 1, y));
  return sum / static_cast<float>(2 * (tile.width + tile.height));
}

/// The mean distance of the pixels of `image` from their mean colour.
inline float measureContrast(const Image& image) {
  const glm::vec4 meanColor = getMeanColor(image);
  float sum = 0;
  for (const Rgba pixel : image.values) sum += glm::distance(premultiplied(pixel), meanColor);
  return sum / static_cast<float>(image.values.size());
}

}  // namespace quadrel

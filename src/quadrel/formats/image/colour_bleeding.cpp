#include <glm/glm.hpp>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/image/raster.hpp"

namespace quadrel {

// Pull-push: the visible pixels are averaged down a pyramid, whose levels fill the one below.
Image bleedColours(Image image) {
  if (image.values.size() <= 1 ||
      std::ranges::none_of(image.values, [](Rgba pixel) { return pixel.a == 0; }))
    return image;
  Image coarse((image.width + 1) / 2, (image.height + 1) / 2, Rgba(0));
  parallelFor(coarse.height, [&](int y) {
    for (int x = 0; x < coarse.width; ++x) {
      glm::ivec4 sum(0);
      for (int i = 0; i < 4; ++i) {
        const glm::ivec4 pixel(image.clamped(2 * x + i % 2, 2 * y + i / 2));
        sum += glm::ivec4(glm::ivec3(pixel), 1) * pixel.a;
      }
      if (sum.a > 0) coarse.at(x, y) = Rgba(glm::ivec3(sum) / sum.a, UINT8_MAX);
    }
  });
  coarse = bleedColours(std::move(coarse));
  parallelFor(image.height, [&](int y) {
    for (int x = 0; x < image.width; ++x)
      if (image.at(x, y).a == 0) image.at(x, y) = Rgba(glm::ivec3(coarse.at(x / 2, y / 2)), 0);
  });
  return image;
}

}  // namespace quadrel

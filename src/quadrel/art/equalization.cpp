#include <glm/glm.hpp>

#include <numeric>

// Removes the low frequencies that would show as a pattern once an image repeats.
#include "quadrel/art/synthesis.hpp"
#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

/// The low frequencies of pictures, kept as one value for each square of `step` pixels.
class LowPass {
 public:
  LowPass(int width, int height, int step, bool tiles)
      : step_(step),
        tiles_(tiles),
        sums_((width + step - 1) / step, (height + step - 1) / step, glm::vec4(0)),
        counts_(sums_.width, sums_.height) {}

  /// A larger picture is folded onto this one.
  void add(const Image& image) {
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const Offset at{x / step_ % sums_.width, y / step_ % sums_.height};
        sums_.at(at.x, at.y) += glm::vec4(image.at(x, y));
        ++counts_.at(at.x, at.y);
      }
    }
  }

  /// Call after the last `add`. Returns the mean.
  glm::vec4 finish() {
    for (size_t i = 0; i < sums_.values.size(); ++i) sums_.values[i] /= counts_.values[i];
    for (const Offset along : {Offset{1, 0}, Offset{0, 1}}) {
      Grid<glm::vec4> blurred(sums_.width, sums_.height);
      for (int y = 0; y < sums_.height; ++y) {
        for (int x = 0; x < sums_.width; ++x) {
          blurred.at(x, y) =
              (square(x - along.x, y - along.y) + square(x + along.x, y + along.y)) / 4.F +
              square(x, y) / 2.F;
        }
      }
      sums_ = std::move(blurred);
    }
    return std::accumulate(sums_.values.begin(), sums_.values.end(), glm::vec4(0)) /
           static_cast<float>(sums_.values.size());
  }

  /// Replaces each pixel with `change(pixel, its low frequencies)`.
  template <typename Change>
  void apply(Image& image, const Change& change) const {
    const auto place = [&](int pixel) { return (static_cast<float>(pixel) + 0.5F) / step_ + 0.5F; };
    parallelFor(image.height, [&](int y) {
      const int below = static_cast<int>(place(y));
      std::vector<glm::vec4> row(image.width / step_ + 3);
      for (int x = 0; x < std::ssize(row); ++x)
        row[x] = glm::mix(square(x - 1, below - 1), square(x - 1, below), glm::fract(place(y)));
      for (int x = 0; x < image.width; ++x) {
        const int left = static_cast<int>(place(x));
        const glm::vec4 low = glm::mix(row[left], row[left + 1], place(x) - left);
        image.at(x, y) = glm::clamp(change(glm::vec4(image.at(x, y)), low) + 0.5F, 0.F, 255.F);
      }
    });
  }

 private:
  glm::vec4 square(int x, int y) const {
    return tiles_ ? sums_.wrapped(x, y) : sums_.clamped(x, y);
  }

  int step_;
  bool tiles_;
  Grid<glm::vec4> sums_;
  Grid<float> counts_;
};

void spreadHeights(Image& image) {
  constexpr double kDeviation = 40;
  constexpr double kGreatestGain = 4;
  double squares = 0;
  for (const Rgba pixel : image.values) squares += (pixel.a - 128) * (pixel.a - 128);
  const double deviation = std::sqrt(squares / static_cast<double>(image.values.size()));
  const double gain = kDeviation / std::max(deviation, kDeviation / kGreatestGain);
  for (Rgba& pixel : image.values)
    pixel.a = static_cast<uint8_t>(std::clamp(128.5 + (pixel.a - 128) * gain, 0.0, 255.0));
}

/// Cuts seek out calm places, which leaves rims with less contrast than middles until this is done.
void evenContrast(std::span<TileArt> tiles, int tileSize, glm::vec3 mean) {
  LowPass contrast(tileSize, tileSize, std::max(tileSize / 16, 1), true);
  for (const TileArt& tile : tiles) {
    Image deviations = tile.colour;
    for (Rgba& pixel : deviations.values)
      pixel = Rgba(std::min(glm::distance(glm::vec3(pixel), mean), 255.F));
    contrast.add(deviations);
  }
  const float usual = contrast.finish().x;
  for (TileArt& tile : tiles) {
    contrast.apply(tile.colour, [&](glm::vec4 pixel, glm::vec4 local) {
      const float gain = std::clamp((usual + 1) / (local.x + 1), 0.8F, 1.25F);
      return glm::vec4(glm::mix(mean, glm::vec3(pixel), gain), pixel.a);
    });
  }
}

}  // namespace

void levelPhotograph(TileArt& photograph, int step) {
  LowPass colours(photograph.colour.width, photograph.colour.height, step, false);
  LowPass normals = colours;
  colours.add(photograph.colour);
  const glm::vec3 mean = colours.finish();
  // Uneven light multiplies, so colours are divided. The constant spares black a wild gain.
  colours.apply(photograph.colour, [&](glm::vec4 pixel, glm::vec4 low) {
    return glm::vec4(glm::vec3(pixel) * (mean + 8.F) / (glm::vec3(low) + 8.F),
                     pixel.a - low.a + 128);
  });
  spreadHeights(photograph.colour);
  if (photograph.normal.empty()) return;
  normals.add(photograph.normal);
  normals.finish();
  normals.apply(photograph.normal, [](glm::vec4 pixel, glm::vec4 low) {
    return pixel + glm::vec4(128 - low.x, 128 - low.y, 0, 0);
  });
}

void removeCommonPattern(std::span<TileArt> tiles, int tileSize) {
  for (Image TileArt::*const layer : {&TileArt::colour, &TileArt::normal}) {
    if ((tiles.front().*layer).empty()) continue;
    LowPass common(tileSize, tileSize, std::max(tileSize / 32, 1), true);
    for (const TileArt& tile : tiles) common.add(tile.*layer);
    const glm::vec4 mean = common.finish();
    for (TileArt& tile : tiles)
      common.apply(tile.*layer, [&](glm::vec4 pixel, glm::vec4 low) { return pixel - low + mean; });
    if (layer == &TileArt::colour) evenContrast(tiles, tileSize, mean);
  }
}

}  // namespace quadrel

#include "quadrel/art/synthesis.hpp"

#include <glm/glm.hpp>

#include "quadrel/base/parallel.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

constexpr int kTile = 64;

/// Blotches under light that fades to one side. It does not tile. Its normals copy its red.
TileArt photograph() {
  const Image blotches = resizedClamped(noisePicture(100, 70), 400, 280);
  TileArt art{drawn(400, 280, [&](int x, int y) {
    return Rgba(glm::vec3(blotches.at(x, y)) * (0.4F + x / 800.F), blotches.at(x, y).r);
  })};
  art.normal =
      drawn(400, 280, [&](int x, int y) { return Rgba(blotches.at(x, y).r, 128, 255, 255); });
  return art;
}

struct Spread {
  double mean = 0;
  double deviation = 0;
};

Spread redOf(const Image& image) {
  double sum = 0;
  double squares = 0;
  for (const Rgba pixel : image.values) {
    sum += pixel.r;
    squares += pixel.r * pixel.r;
  }
  const double mean = sum / static_cast<double>(image.values.size());
  return {mean, std::sqrt(squares / static_cast<double>(image.values.size()) - mean * mean)};
}

/// The mean change in red from one row or column to another.
double stepBetween(const Image& a, const Image& b) {
  double sum = 0;
  for (size_t i = 0; i < a.values.size(); ++i) sum += std::abs(a.values[i].r - b.values[i].r);
  return sum / static_cast<double>(a.values.size());
}

TEST_CASE("variants differ inside, and join as smoothly as the photograph runs") {
  const Variants variants = synthesiseVariants(photograph(), kTile);
  const Image& first = variants.small.at(0).colour;
  const auto column = [](const Image& image, int x) {
    return image.crop(x, image.height - kTile, 1, kTile);
  };
  const auto row = [](const Image& image, int y) {
    return image.crop(image.width - kTile, y, kTile, 1);
  };
  const double within = stepBetween(column(first, 30), column(first, 31));
  for (const auto* tiles : {&variants.small, &variants.large}) {
    REQUIRE(tiles->size() >= 4);
    for (const TileArt& tile : *tiles) {
      const int last = tile.colour.width - 1;
      CHECK(column(tile.colour, 0) == column(first, 0));
      CHECK(row(tile.normal, last) == row(variants.small[0].normal, kTile - 1));
      CHECK(stepBetween(column(tile.colour, last), column(first, 0)) < 1.4 * within);
      CHECK(stepBetween(row(tile.colour, last), row(first, 0)) < 1.4 * within);
      if (&tile.colour != &first)
        CHECK(stepBetween(column(tile.colour, 30), column(first, 30)) > 1.5 * within);
    }
  }
}

TEST_CASE("variants are evenly lit and keep their contrast, and normals follow the colour") {
  const Spread middle = redOf(photograph().colour.crop(170, 0, 60, 280));
  std::vector<double> contrast;
  for (const TileArt& tile : synthesiseVariants(photograph(), kTile).small) {
    CHECK(std::abs(redOf(tile.colour).mean - middle.mean) < 8);
    // Averaging two unrelated parts along the rim would leave 0.71 of the contrast there.
    const Image rim = tile.colour.crop(0, 0, kTile, kTile / 5);
    contrast.push_back(redOf(rim).deviation / redOf(tile.colour.crop(12, 12, 40, 40)).deviation);
    const Image expected = drawn(kTile, kTile, [&](int x, int y) {
      return Rgba(static_cast<uint8_t>(0.65 * tile.normal.at(x, y).r));
    });
    CHECK(stepBetween(tile.colour, expected) < 0.2 * middle.deviation);
  }
  std::ranges::sort(contrast);
  CHECK(contrast[contrast.size() / 2] > 0.9);
}

TEST_CASE("a photograph of any shape works, and gives the same tiles on one thread") {
  for (const auto& [width, height] : {std::pair{1, 1}, {3000, 2}, {5, 700}}) {
    const Image plain(width, height, Rgba(10, 200, 255, 128));
    CHECK(synthesiseVariants({plain}, 16, 0).large.at(0).colour == Image(32, 32, plain.at(0, 0)));
  }
  Variants alone;
  withThreads(1, [&] { alone = synthesiseVariants(photograph(), kTile); });
  CHECK(alone.large.back().colour == synthesiseVariants(photograph(), kTile).large.back().colour);
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/formats/image/water_shading.hpp"

#include "quadrel/world/presets.hpp"
#include "support/channels.hpp"
#include "support/files.hpp"

namespace quadrel::test {
namespace {

constexpr Rgba kSandColour{220, 200, 150, 255};

TEST_CASE("water hides the ground by its depth, whichever strips the image is drawn in") {
  World world(Surface(8, 4), {});
  fillHeights(world, [](CellRef point) { return 4 * point.x - 20; });
  world.seaLevel = 0;
  forEachCell({0, 7, 2, 9, 5}, [&](CellRef at) { world.water.set({8, 4}, {at.x, at.y}, 14); });
  const WaterShader shader(world, 3);
  Image image(24, 12, kSandColour);
  shader.shadeStrip(image, 0);
  CHECK(image.at(0, 0).r < 40);
  CHECK(image.at(14, 0).r > image.at(11, 0).r);
  CHECK(image.at(14, 0) != kSandColour);
  CHECK(image.at(15, 0) == kSandColour);
  CHECK(image.at(22, 0) == kSandColour);
  CHECK(image.at(22, 10).r < 80);

  Image strip(24, 5, kSandColour);
  shader.shadeStrip(strip, 4);
  CHECK(strip == image.crop(0, 4, 24, 5));
}

TEST_CASE("a planet's sea covers the ground that is below its level") {
  World world = generate({Preset::Planet, 16}, builtIn().all()).world;
  const auto shadeCentre = [&](float seaLevel) {
    world.seaLevel = seaLevel;
    const Bounds bounds = roughBounds(world.surface, world.geometry);
    const glm::ivec2 size((bounds.high - bounds.low) / world.geometry.cellSize);
    Image image(size.x, size.y, kSandColour);
    WaterShader(world, 1).shadeStrip(image, 0);
    return image.at(size.x / 2, size.y / 2);
  };
  const auto [minHeight, maxHeight] = std::ranges::minmax(world.geometry.heights);
  CHECK(shadeCentre(minHeight - 1) == kSandColour);
  CHECK(shadeCentre(maxHeight + kOpaqueDepth).r < 40);
}

}  // namespace
}  // namespace quadrel::test

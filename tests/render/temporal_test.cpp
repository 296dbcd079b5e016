// Temporal anti-aliasing, in the frames of an interactive scene.
#include "quadrel/world/editor.hpp"
#include "quadrel/world/regions.hpp"
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

constexpr glm::ivec2 kTemporalSize(192, 108);

SceneSettings makeInteractiveSettings() {
  SceneSettings settings;
  settings.setQuality(Quality::Medium);
  settings.autoExposure = false;
  settings.tiles.pageBudget = 1000;
  return settings;
}

/// The converged image, which no earlier frame affects.
Image drawReference(const World& world, const View& view) {
  Scene scene(world);
  scene.settings = makeInteractiveSettings();
  scene.settings.tiles.pageBudget = 0;
  return drawn(scene, view);
}

TEST_CASE("a flight stays nearer to the converged image than aliased frames do") {
  const World world = preset(Preset::Island, 200);
  Scene scene(world);
  scene.settings = makeInteractiveSettings();
  View view = viewOf(world, "opening", kTemporalSize);
  Image image;
  for (int frameIndex = 0; frameIndex < 24; ++frameIndex) {
    view.view =
        glm::rotate(glm::translate(glm::dmat4(1), {0.1, 0, 0.3}), 0.004, {0, 1, 0}) * view.view;
    image = drawn(scene, view);
  }
  const Image reference = drawReference(world, view);
  scene.settings.temporalAntiAliasing = false;
  CHECK(meanError(image, reference) < 0.9 * meanError(drawn(scene, view), reference));
}

TEST_CASE("a still view converges, and an edit leaves no ghost") {
  World world = plain(64, 64, 6);
  Scene scene(world);
  scene.settings = makeInteractiveSettings();
  const View view = View::lookingAt({64, -100, 25}, {64, -64, 0}, {0, 0, 1}, kTemporalSize, 1, 500);
  Image before;
  for (int frameIndex = 0; frameIndex < 16; ++frameIndex) before = drawn(scene, view);
  CHECK(meanError(drawn(scene, view), before) < 1);

  Editor(world, [&](const ChangeSet& changes) {
    scene.update(changes);
  }).paint(brushAt(world.surface, {{0, 32, 32}}, 8, BrushShape::Round), {Corner(9)});
  const auto cropMiddle = [](const Image& image) { return image.crop(80, 48, 32, 12); };
  const Image reference = cropMiddle(drawReference(world, view));
  CHECK(meanError(cropMiddle(before), reference) > 50);
  CHECK(meanError(cropMiddle(drawn(scene, view)), reference) < 4);
}

}  // namespace
}  // namespace quadrel::test

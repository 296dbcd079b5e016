#include "quadrel/world/editor.hpp"
#include "support/channels.hpp"
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

/// The calm sea from a view, over a bed that lies at one depth everywhere.
Image seaOver(World& world, float depth, const View& view) {
  world.seaLevel = 0;
  world.geometry.heights = PointChannel<float>(world.surface, -depth);
  Scene scene(world);
  return drawn(scene, view);
}

TEST_CASE("shallows darken into the open sea without a line") {
  World world = plain(256, 256, 1);
  View view = View::lookingAt({256, -500, 60}, {256, -256, 0}, {0, 0, 1}, {320, 180}, 1, 5000);
  SUBCASE("on a plane") {}
  SUBCASE("on a planet") {
    world = preset(Preset::Planet, 64);
    const double radius = world.geometry.radius;
    view = View::lookingAt({0, -2 * radius, radius}, {0, 0, 0}, {0, 0, 1}, {320, 180}, 1, 5000);
  }
  const Image open = seaOver(world, kOpaqueDepth + 1, view);
  CHECK(largestError(seaOver(world, kOpaqueDepth - 0.5F, view), open) <= 2);
  CHECK(meanError(seaOver(world, 2, view), open) > 3);
}

TEST_CASE("multisampling draws no line along the horizon") {
  World world = plain(64, 64, 1);
  const View view = View::lookingAt({0, 0, 400}, {1000, 300, 130}, {0, 0, 1}, {400, 225}, 1, 5000);
  const Image sharp = seaOver(world, 20, view);
  Scene scene(world);
  scene.settings.multisampling = true;
  CHECK(largestError(drawn(scene, view), sharp) <= 3);
}

TEST_CASE("water ends where the ground rises out of it") {
  World world = plain(64, 64, 1);
  world.geometry.heights = PointChannel<float>(world.surface);
  forEachCell({0, 0, 0, 65, 65}, [&](CellRef at) {
    world.geometry.heights.set(at, static_cast<float>(at.x) - 32.3F);
  });
  world.seaLevel = 0;
  const View view =
      View::lookingAt({64.6, -64, 100}, {64.6, -64, 0}, {0, 1, 0}, {200, 100}, 1, 500);
  Scene scene(world);
  const Image wet = drawn(scene, view);
  scene.settings.sea = false;
  const Image dry = drawn(scene, view);
  for (int x = 60; x < 140; ++x) CHECK_MESSAGE((wet.at(x, 50) == dry.at(x, 50)) == (x >= 100), x);
}

/// Snow, shaped as a cone that is `depth` metres deep in the middle of a plateau at `top`.
World basin(float top, float depth) {
  World world = plain(64, 64, 9);
  fillHeights(world, [&](CellRef at) {
    const float out = glm::distance(glm::vec2(at.x, at.y), glm::vec2(32)) / 24;
    return top - depth * std::max(1 - out, 0.F);
  });
  return world;
}

TEST_CASE("a scene follows a lake and a sea as they come and go") {
  const View view = View::lookingAt({64, -150, 150}, {64, -64, 100}, {0, 0, 1}, {160, 90}, 1, 900);
  for (const Quality quality : {Quality::Low, Quality::High}) {
    World world = basin(100, 8);
    Scene scene(world);
    scene.settings = makeAliasedSettings(quality);
    Editor editor(world, [&](const ChangeSet& changes) { scene.update(changes); });
    const Image dry = drawn(scene, view);
    REQUIRE(editor.fillLake({32, 32}));
    editor.endStroke();
    const Image lake = drawn(scene, view);
    CHECK(lake.at(80, 45).r < dry.at(80, 45).r / 2);
    CHECK(lake.at(80, 45).b > lake.at(80, 45).r + 30);
    CHECK(lake.at(4, 45) == dry.at(4, 45));
    editor.setSeaLevel(103.F);
    const Image sea = drawn(scene, view);
    CHECK(sea.at(4, 45).r < dry.at(4, 45).r * 0.7);
    Scene fresh(world);
    fresh.settings = scene.settings;
    CHECK(largestError(drawn(fresh, view), sea) == 0);
    editor.undo();
    CHECK(largestError(drawn(scene, view), lake) == 0);
    editor.undo();
    CHECK(largestError(drawn(scene, view), dry) == 0);
  }
}

TEST_CASE("at High, the sea and a lake each mirror the land where it should appear") {
  World world = basin(100, 8);
  // A white wall on the far shore, west of the middle.
  forEachCell({0, 0, 0, 33, 6}, [&](CellRef at) { world.geometry.heights.set(at, 120); });
  SUBCASE("a lake") { Editor(world).fillLake({32, 32}); }
  SUBCASE("the sea") { world.seaLevel = 99.75F; }
  const View view = View::lookingAt({64, -100, 103}, {64, 0, 103}, {0, 0, 1}, {320, 180}, 1, 900);
  Scene scene(world);
  scene.settings = makeAliasedSettings(Quality::High);
  scene.settings.clouds = false;
  for (const bool multisampled : {false, true}) {
    scene.settings.multisampling = multisampled;
    scene.settings.reflections = true;
    const Image mirroring = drawn(scene, view);
    scene.settings.reflections = false;
    const Image bare = drawn(scene, view);
    const auto gainAt = [&](glm::vec3 position) {
      const glm::ivec2 pixel = *view.pixelOf(position);
      return mirroring.at(pixel.x, pixel.y).r - bare.at(pixel.x, pixel.y).r;
    };
    CHECK(gainAt({50, -10, 90}) > 30);
    CHECK(std::abs(gainAt({85, -10, 86})) < 8);
    CHECK(std::abs(gainAt({50, -10, 66})) < 8);
    CHECK(gainAt({50, -10, 110}) == 0);
  }
}

TEST_CASE("a world with no sea fades into the distance") {
  const World world = plain(64, 64, 6);
  Scene scene(world);
  const View view = View::lookingAt({64, -64, 420}, {64, -64, 0}, {0, 1, 0}, {400, 200}, 100, 500);
  const Image picture = drawn(scene, view);
  CHECK(picture.at(399, 100).b > picture.at(200, 100).b + 100);
  int steepest = 0;
  for (int x = 222; x < 400; ++x)
    steepest = std::max(steepest, std::abs(picture.at(x, 100).b - picture.at(x - 1, 100).b));
  CHECK(steepest < 20);
}

TEST_CASE("a road is drawn with a straight edge at a shallow angle") {
  World world = plain(64, 64, 7);
  Editor(world).layPath(std::array<Waypoint, 2>{{{0, {2, 28}}, {0, {62, 36}}}}, 3, Corner(9));
  const View view = View::lookingAt({64, -64, 30}, {64, -64, 0}, {0, 1, 0}, {400, 200}, 1, 500);
  const float cellPixels = 2 * view.focalLength() / 30;
  for (const Quality quality : {Quality::Low, Quality::High}) {
    Scene scene(world);
    scene.settings = makeAliasedSettings(quality);
    scene.settings.vegetation = 0;
    const Image picture = drawn(scene, view);
    float worst = 0;
    for (int x = 0; x < 400; ++x) {
      int y = 0;
      while (y < 199 && picture.at(x, y).b < 130) ++y;
      worst = std::max(worst, std::abs(y - (100 + (x - 200) * 8.F / 60 - 1.513F * cellPixels)));
    }
    CHECK(worst < 0.25F * cellPixels);
  }
}

/// Gives each point of a planet the height `heightAt(up)`.
template <typename HeightAt>
void shape(World& planet, const HeightAt& heightAt) {
  for (int patch = 0; patch < 6; ++patch) {
    const PatchSize size = planet.surface.patch(patch);
    forEachCell({patch, 0, 0, size.width + 1, size.height + 1}, [&](CellRef at) {
      const glm::vec3 up = planet.geometry.upAt(planet.geometry.positionAt(planet.surface, at));
      planet.geometry.heights.set(at, heightAt(up));
    });
  }
}

TEST_CASE("a planet's sea hides the land beyond its horizon") {
  World world = preset(Preset::Planet, 128);
  const double radius = world.geometry.radius;
  View view = View::lookingAt({0, 0, 3 * radius}, {0, 0, 0}, {0, 1, 0}, {200, 200}, 1, 5000);
  float shore = -0.2F;
  SUBCASE("from space") {}
  SUBCASE("from a boat") {
    view =
        View::lookingAt({0, 0, radius + 1}, {10, 0, radius + 3}, {0, 0, 1}, {200, 200}, 0.2F, 5000);
    shore = 0.96F;
  }
  const Image bare = seaOver(world, 20, view);
  shape(world, [&](glm::vec3 up) { return up.z < shore ? 0.5F : -20; });
  Scene scene(world);
  CHECK(largestError(drawn(scene, view), bare) <= 1);
}

TEST_CASE("low land stays dry where a planet's triangles sag") {
  World world = preset(Preset::Planet, 128);
  world.seaLevel = 0;
  shape(world, [](glm::vec3 up) { return up.x < 0 ? 0.1F : -3; });
  const double radius = world.geometry.radius;
  const View view = View::lookingAt({0, 0, 6 * radius}, {0, 0, 0}, {0, 1, 0}, {200, 200}, 10, 5000);
  Scene scene(world);
  const Image wet = drawn(scene, view);
  scene.settings.sea = false;
  const Image dry = drawn(scene, view);
  CHECK(wet.at(115, 100) != dry.at(115, 100));
  int flooded = 0;
  forEachCell({0, 75, 90, 88, 110},
              [&](CellRef at) { flooded += wet.at(at.x, at.y) != dry.at(at.x, at.y) ? 1 : 0; });
  CHECK(flooded == 0);
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/base/hash.hpp"
#include "quadrel/world/editor.hpp"
#include "quadrel/world/regions.hpp"
#include "support/channels.hpp"
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("no crack opens between levels of detail or between patches") {
  for (const auto& [which, size] :
       {std::pair(Preset::Island, 1000), {Preset::Planet, 100}, {Preset::Quarry, 200}}) {
    const World world = preset(which, size);
    const Picker picker(world);
    TileRenderer renderer(world);
    renderer.settings.geometryError = 8;
    for (const char* name : {"opening", "ground", "hillside", "air"}) {
      const View view = viewOf(world, name, {960, 540});
      const Image picture = pictureOf(view.size, [&](unsigned) { renderer.draw(view, nullptr); });
      // A crack is an empty pixel where rays at and well round it all meet the ground.
      int cracks = 0;
      int covered = 0;
      forEachCell({0, 1, 1, 959, 539}, [&](CellRef at) {
        const auto empty = [&](int dx, int dy) { return picture.at(at.x + dx, at.y + dy).a == 0; };
        covered += empty(0, 0) ? 0 : 1;
        if (!empty(0, 0) || ((empty(-1, 0) || empty(1, 0)) && (empty(0, -1) || empty(0, 1))))
          return;

        cracks += std::ranges::all_of(
            std::array<glm::vec2, 5>{{{0, 0}, {-9, 0}, {9, 0}, {0, -9}, {0, 9}}},
            [&](glm::vec2 by) {
              return picker.cast(view.rayThrough(glm::vec2(at.x, at.y) + by)).has_value();
            });
      });
      CHECK_MESSAGE(cracks == 0, kPresetNames[static_cast<int>(which)], " from ",
                    std::string(name));
      CHECK(covered > 960 * 540 / 5);
    }
  }
}

TEST_CASE("at Low, a plateau keeps its rim") {
  World world = plain(256, 256, 6);
  constexpr float kRadius = 40;
  fillHeights(world, [&](CellRef point) {
    return glm::distance(glm::vec2(point.x, point.y), glm::vec2(131, 123)) < kRadius ? 20.F : 0.F;
  });
  TileRenderer renderer(world);
  const View view =
      View::lookingAt({262, -600, 250}, {262, -246, 10}, {0, 0, 1}, {1280, 720}, 5, 2000);
  renderer.settings.geometryError = 8;
  Grid<float> depths(view.size.x, view.size.y);
  pictureOf(view.size, [&](unsigned /*target*/) {
    renderer.draw(view, nullptr);
    glReadPixels(0, 0, view.size.x, view.size.y, GL_DEPTH_COMPONENT, GL_FLOAT,
                 depths.values.data());
  });
  // Each point of the top that is four cells inside the rim is drawn where it is.
  for (int degrees = 0; degrees < 360; degrees += 5) {
    const float angle = glm::radians(static_cast<float>(degrees));
    const glm::vec3 point(
        glm::vec2(262, -246) + 2 * (kRadius - 4) * glm::vec2(std::cos(angle), std::sin(angle)), 20);
    const glm::ivec2 pixel(*view.pixelOf(point));
    const float distance =
        view.projection[3][2] /
        (2 * depths.at(pixel.x, view.size.y - 1 - pixel.y) - 1 + view.projection[2][2]);
    CHECK_MESSAGE(std::abs(distance + (view.view * glm::dvec4(point, 1)).z) < 2, degrees,
                  " degrees");
  }
}

TEST_CASE("a frame is close to the same frame drawn four times larger") {
  const World world = preset(Preset::Island, 256);
  Scene scene(world);
  scene.settings = makeAliasedSettings(Quality::High);
  const Image large = drawn(scene, viewOf(world, "opening", {1280, 720}));
  scene.settings.temporalAntiAliasing = true;
  CHECK(meanError(drawn(scene, viewOf(world, "opening", {320, 180})), halved(halved(large))) < 5);
}

TEST_CASE("far colour matches the cells that it stands in for") {
  const World world = preset(Preset::Island, 256);
  Scene scene(world);
  const View view = viewOf(world, "air", {640, 360});
  scene.settings.tiles.farTexelPixels = 0.5F;
  const Image near = drawn(scene, view);
  scene.settings.tiles.farTexelPixels = 4;
  const Image far = drawn(scene, view);
  CHECK(near != far);
  CHECK(meanError(halved(halved(near)), halved(halved(far))) < 2);
}

TEST_CASE("the far end of a long world is drawn like its near end") {
  World world = plain(limits::kCellsPerSide, 64, 10);
  forEachCell({0, 0, 0, 64, 64}, [&](CellRef cell) {
    world.ground.set({0, 16320 + cell.x, cell.y}, world.cellAt(cell));
  });
  TileRenderer renderer(world);
  const auto at = [&](double x) {
    const View view = View::lookingAt({x + 60.0123, -60, 1.1}, {x + 60.5, -59.5, 0}, {0, 0, 1},
                                      {300, 200}, 0.1F, 100);
    return pictureOf(view.size, [&](unsigned) { renderer.draw(view, nullptr); });
  };
  CHECK(meanError(at(0), at(16320 * 2)) < 0.05);
  CHECK(meanError(at(0), at(0.004)) > 0.5);
}

TEST_CASE("after edits, a scene shows what a new one would") {
  World world = preset(Preset::Island, 200);
  const View view =
      View::lookingAt({200, -300, 170}, {200, -200, 0}, {0, 0, 1}, {320, 200}, 1, 2000);
  Scene scene(world);
  SUBCASE("low") { scene.settings.setQuality(Quality::Low); }
  SUBCASE("medium") { scene.settings = makeAliasedSettings(Quality::Medium); }
  SUBCASE("high") { scene.settings = makeAliasedSettings(Quality::High); }
  const Image before = drawn(scene, view);
  Editor editor(world, [&](const ChangeSet& changes) { scene.update(changes); });
  editor.paint(brushAt(world.surface, {{0, 128, 110}}, 20, BrushShape::Round), {Corner(9)});
  editor.erase(brushAt(world.surface, {{0, 80, 110}}, 4, BrushShape::Square));
  editor.sculpt({100, 128}, 12, Sculpt::Raise, 25);
  Scene fresh(world);
  fresh.settings = scene.settings;
  const Image after = drawn(scene, view);
  CHECK(meanError(after, before) > 3);
  CHECK(meanError(after, drawn(fresh, view)) < 0.05);
  editor.undo();
  CHECK(meanError(drawn(scene, view), before) < 0.05);
}

TEST_CASE("leaving out what a planet's horizon hides changes no pixel") {
  const World world = preset(Preset::Planet, 128);
  TileRenderer renderer(world);
  renderer.settings.geometryError = 8;
  int saved = 0;
  for (int i = 0; i < 24; ++i) {
    const glm::vec2 cell = glm::vec2(unitFloat(hashOf(1, i)), unitFloat(hashOf(2, i))) * 128.F;
    const glm::vec3 ground = world.geometry.positionAt(world.surface, i % 6, cell);
    const glm::vec3 up = world.geometry.upAt(ground);
    const glm::vec3 eye = ground + up * static_cast<float>(i * i + 3);
    const View view = View::lookingAt(eye, glm::cross(ground, glm::vec3(0.1, 0.2, 1)), up,
                                      {320, 180}, 0.3F, 5000);
    std::array<Image, 2> pictures;
    for (const bool culled : {false, true}) {
      renderer.settings.cullHidden = culled;
      pictures[culled ? 1 : 0] = pictureOf(view.size, [&](unsigned) {
        saved += (culled ? -1 : 1) * renderer.draw(view, nullptr).triangles;
      });
    }
    CHECK_MESSAGE((pictures[0] == pictures[1]), "view ", i);
  }
  CHECK(saved > 1000);
}

TEST_CASE("the night is dark, but can be seen in") {
  const World world = preset(Preset::Island, 128);
  const View view = viewOf(world, "hillside", {160, 90});
  Scene scene(world);
  const auto brightnessAt = [&](float hour) {
    scene.settings.hour = hour;
    return meanError(drawn(scene, view), Image(160, 90, Rgba(0, 0, 0, 255)));
  };
  const double noon = brightnessAt(12);
  for (const float hour : {0.F, 4.F, 5.5F, 6.F, 18.F, 18.5F, 21.F, 24.F}) {
    const double brightness = brightnessAt(hour);
    CHECK_MESSAGE((brightness > 0.2 * noon && brightness < 0.9 * noon), hour, " h");
  }
}

TEST_CASE("a hill casts its shadow away from the sun") {
  World world = plain(64, 64, 0);
  Editor(world).sculpt({32, 32}, 8, Sculpt::Raise, 30);
  Scene scene(world);
  scene.settings.hour = 7.5F;
  const View view = View::lookingAt({64, -65, 200}, {64, -64, 0}, {0, 1, 0}, {200, 200}, 1, 500);
  const auto brightness = [&](const Image& picture, glm::vec3 place) {
    const glm::ivec2 pixel(*view.pixelOf(place));
    return picture.at(pixel.x, pixel.y).g;
  };
  const Image picture = drawn(scene, view);
  CHECK(brightness(picture, {36, -57, 0}) < 0.85 * brightness(picture, {92, -71, 0}));
  scene.settings.shadows = false;
  CHECK(brightness(drawn(scene, view), {36, -57, 0}) > 0.9 * brightness(picture, {92, -71, 0}));
}

TEST_CASE("relief turns with its tile") {
  // A quarter turn of the tiles, the sun and the camera together changes nothing.
  World world = plain(2, 2, 10);
  std::vector<Image> pictures;
  for (const Rotation rotation : {Rotation(0), Rotation(1), Rotation(3)}) {
    world.ground =
        CellChannel<Cell>(world.surface, Cell{{world.tiles().opaque(Corner(10, rotation), {})}});
    const glm::dmat3 turn(
        glm::rotate(glm::dmat4(1), glm::radians(90. * rotation.index()), {0, 0, 1}));
    const Lighting lighting{.sunDirection = turn * glm::dvec3(0.48, 0.8, 0.36)};
    TileRenderer renderer(world);
    const View view =
        View::lookingAt({2, -2, 3}, {2, -2, 0}, turn * glm::dvec3(0, 1, 0), {200, 200}, 1, 10);
    for (const bool relief : {true, false}) {
      renderer.settings.normalMapping = relief;
      pictures.push_back(pictureOf(view.size, [&](unsigned) { renderer.draw(view, &lighting); }));
    }
  }
  CHECK(meanError(pictures[0], pictures[1]) > 3);
  CHECK(meanError(pictures[0], pictures[2]) < 0.5);
  CHECK(meanError(pictures[0], pictures[4]) < 0.5);
}

}  // namespace
}  // namespace quadrel::test

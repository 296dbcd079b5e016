#include "quadrel/world/editor.hpp"
#include "quadrel/world/regions.hpp"
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

/// Runs the test that calls it once for each level. The sanitize preset omits the repeats.
SceneSettings eachQuality() {
  Quality quality = Quality::Low;
  SUBCASE("repeated at low") {}
  SUBCASE("repeated at medium") { quality = Quality::Medium; }
  SUBCASE("high") { quality = Quality::High; }
  SceneSettings settings = makeAliasedSettings(quality);
  // These passes read no page, and would take most of the time.
  settings.waves = settings.reflections = settings.screenSpaceOcclusion = settings.clouds = false;
  return settings;
}

Image drawnAfresh(const World& world, const SceneSettings& settings, const View& view) {
  Scene scene(world);
  scene.settings = settings;
  return drawn(scene, view);
}

TEST_CASE("pages look like the cells that they stand in for") {
  SceneSettings settings = eachQuality();
  settings.plantRange = settings.meshRange = 0;
  // The higher levels take several times as long for each pixel.
  const glm::ivec2 pixels =
      settings.tiles.filtering == Filtering::Bilinear ? glm::ivec2(640, 360) : glm::ivec2(320, 180);
  bool pagesShowed = false;

  for (const auto& [which, size] :
       {std::pair(Preset::Island, 300), {Preset::Planet, 100}, {Preset::Quarry, 200}}) {
    const World world = preset(which, size);
    Scene scene(world);
    scene.settings = settings;
    for (const char* name : {"opening", "ground", "hillside"}) {
      INFO(kPresetNames[static_cast<int>(which)], " from ", std::string(name));
      const View view = viewOf(world, name, pixels);
      scene.settings.tiles.composites = true;
      const Image paged = drawn(scene, view);
      scene.settings.tiles.composites = false;
      const Image direct = drawn(scene, view);
      const Image fine = halved(halved(drawn(scene, viewOf(world, name, 4 * view.size))));
      pagesShowed |= paged != direct;
      CHECK(largestError(halved(halved(paged)), halved(halved(direct))) < 24);
      CHECK(meanError(paged, fine) < meanError(direct, fine) + 0.1);
    }
  }
  CHECK(pagesShowed);
}

TEST_CASE("multisampled edges stay within their pages") {
  const World world = preset(Preset::Island, 300);
  SceneSettings settings = makeAliasedSettings(Quality::Low);
  for (const char* name : {"ground", "hillside"}) {
    const View view = viewOf(world, name, {640, 360});
    const auto measurePageError = [&](bool multisampling) {
      settings.multisampling = multisampling;
      settings.tiles.composites = true;
      const Image paged = drawnAfresh(world, settings, view);
      settings.tiles.composites = false;
      return largestError(halved(paged), halved(drawnAfresh(world, settings, view)));
    };
    CHECK(measurePageError(true) < measurePageError(false) + 8);
  }
}

TEST_CASE("without a budget, a frame does not depend on the frames before it") {
  World world = preset(Preset::Island, 300);
  const View view = viewOf(world, "hillside", {640, 360});
  Scene scene(world);
  scene.settings = makeAliasedSettings(Quality::Low);
  Image before = drawn(scene, view);
  Editor editor(world, [&](const ChangeSet& changes) { scene.update(changes); });
  const CellRef middle = Picker(world).cast(view.rayThrough({320, 250})).value().cell;

  SUBCASE("painting") {
    editor.paint(brushAt(world.surface, {middle}, 5, BrushShape::Round), {Corner(9)});
  }
  SUBCASE("sculpting") { editor.sculpt({middle.x, middle.y}, 6, Sculpt::Raise, 5); }
  SUBCASE("the hour") { scene.settings.hour = 9; }
  SUBCASE("softness") { scene.settings.tiles.softness = 1; }
  SUBCASE("height blending") { scene.settings.tiles.heightBlend = 0; }
  SUBCASE("variants") { scene.settings.tiles.variants = false; }
  const Image after = drawn(scene, view);
  CHECK(largestError(after, before) > 16);
  CHECK(largestError(after, drawnAfresh(world, scene.settings, view)) <= 2);
}

TEST_CASE("pages survive a flight that fills their atlas many times") {
  const World world = preset(Preset::Island, 300);
  Scene scene(world);
  scene.settings = makeAliasedSettings(Quality::Low);
  for (int i = 0; i < 60; ++i) {
    const glm::vec3 ground = world.geometry.positionAt(world.surface, {0, 60 + 3 * i, 150});
    const View view =
        View::lookingAt(ground + glm::vec3(0, 0, 20), ground + glm::vec3(20, i % 7 * 9 - 27, 0),
                        {0, 0, 1}, {320, 180}, 1, 2000);
    const Image picture = drawn(scene, view);
    if (i % 20 == 19) CHECK(largestError(picture, drawnAfresh(world, scene.settings, view)) <= 2);
  }
}

TEST_CASE("pages neither change nor suffer from the caller's state") {
  const World world = preset(Preset::Island, 200);
  const View view = viewOf(world, "hillside", {320, 180});
  const Lighting lighting;
  const auto drawnWith = [&](TileRenderer& renderer) {
    renderer.settings.filtering = Filtering::Bilinear;
    return pictureOf(view.size, [&](unsigned) { renderer.draw(view, &lighting); });
  };
  TileRenderer renderer(world);
  renderer.settings.filtering = Filtering::Bilinear;
  pictureOf({400, 200}, [&](unsigned target) {
    glViewport(30, 10, view.size.x, view.size.y);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 40, 40);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    renderer.draw(view, &lighting);

    const auto four = [](GLenum name) {
      glm::ivec4 values(0);
      glGetIntegerv(name, &values.x);
      return values;
    };
    CHECK(gl::integer(GL_DRAW_FRAMEBUFFER_BINDING) == target);
    CHECK(gl::integer(GL_READ_FRAMEBUFFER_BINDING) == target);
    CHECK(four(GL_VIEWPORT) == glm::ivec4(30, 10, view.size));
    CHECK(four(GL_COLOR_WRITEMASK) == glm::ivec4(0, 1, 0, 0));
    CHECK(four(GL_POLYGON_MODE).x == GL_LINE);
    CHECK(glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE);
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  });
  TileRenderer undisturbed(world);
  CHECK(drawnWith(renderer) == drawnWith(undisturbed));
}

TEST_CASE("detail and paging change little from one frame of a flight to the next") {
  const SceneSettings settings = eachQuality();
  for (const auto& [which, size] :
       {std::pair(Preset::Island, 300), {Preset::Planet, 100}, {Preset::Quarry, 200}}) {
    const World world = preset(which, size);
    Scene scene(world);
    scene.settings = settings;
    // Each step is halved, towards the half that changes more, until the camera hardly moves.
    // What is left is a pop.
    const View start = viewOf(world, "opening", {256, 144});
    const glm::dvec3 ahead = start.rayThrough({128, 100}).direction;
    const double reach = Picker(world).cast(start.rayThrough({128, 100})).value().distance;
    const auto at = [&](double part) {
      View view = start;
      view.view = glm::translate(view.view, -ahead * (part * reach));
      return halved(halved(drawn(scene, view)));
    };
    double worst = 0;
    for (int step = 0; step < 4; ++step) {
      glm::dvec2 span = glm::dvec2(step, step + 1) * 0.18;
      std::array ends{at(span.x), at(span.y)};
      for (int halving = 0; halving < 13; ++halving) {
        const double middle = (span.x + span.y) / 2;
        Image picture = at(middle);
        const int moved = meanError(ends[0], picture) > meanError(picture, ends[1]) ? 1 : 0;
        span[moved] = middle;
        ends[moved] = std::move(picture);
      }
      worst = std::max(worst, meanError(ends[0], ends[1]));
    }

    CHECK_MESSAGE(worst < 0.25, kPresetNames[static_cast<int>(which)]);
  }
}

TEST_CASE("a flight in small steps looks much the same with a page budget as without") {
  const World world = preset(Preset::Island, 300);
  std::array<Scene, 2> scenes{Scene(world), Scene(world)};
  scenes[0].settings = scenes[1].settings = makeAliasedSettings(Quality::Low);
  scenes[1].settings.tiles.pageBudget = kInteractivePageBudget;
  for (int step = 0; step < 100; ++step) {
    const glm::vec3 eye(100 + step, -450 + step, 60);
    const View view =
        View::lookingAt(eye, eye + glm::vec3(60 - step, 50, -20), {0, 0, 1}, {480, 270}, 1, 2000);
    CHECK_MESSAGE(meanError(drawn(scenes[0], view), drawn(scenes[1], view)) < 0.5, "step ", step);
  }
}

TEST_CASE("pages fill within their budget, and end as they would without one") {
  const World world = preset(Preset::Island, 300);
  Scene scene(world);
  scene.settings = makeAliasedSettings(Quality::Low);
  const View view = viewOf(world, "hillside", {640, 360});
  const Image whole = drawnAfresh(world, scene.settings, view);
  scene.settings.tiles.pageBudget = 4;
  View behind = view;
  behind.view = glm::translate(glm::dmat4(1), {0, 0, -10}) * view.view;
  drawn(scene, behind);
  // Ground that has nothing to show gets a coarse page at once, whatever the budget.
  drawn(scene, view);
  FrameStats stats{.pagesWaiting = 1};
  Image picture;
  int frames = 0;

  for (; stats.pagesWaiting > 0 && frames < 200; ++frames) {
    picture = pictureOf(view.size, [&](unsigned target) { stats = scene.draw(view, 0, target); });
    CHECK(stats.pagesBuilt <= 4);
  }
  CHECK(frames > 1);

  CHECK(meanError(picture, whole) < 0.05);
}

TEST_CASE("a still frame sends nothing, and a moving sun makes no page") {
  const World world = preset(Preset::Island, 200);
  Scene scene(world);
  scene.settings = eachQuality();
  const View view = viewOf(world, "hillside", {320, 180});
  FrameStats stats;
  const auto draw = [&] {
    return pictureOf(view.size, [&](unsigned target) { stats = scene.draw(view, 0, target); });
  };
  draw();
  CHECK(stats.pagesBuilt > 0);
  const Image before = draw();
  CHECK(stats.uploadedBytes == 0);
  scene.settings.hour = 8;
  CHECK(meanError(draw(), before) > 3);
  CHECK(stats.pagesBuilt == 0);
}

TEST_CASE("an error of OpenGL's, or a failed allocation, is reported") {
  const World world = plain(8, 8, 0);
  TileRenderer renderer(world);
  const auto incomplete = gl::create<gl::Handle<gl::deleteFramebuffer>>(glGenFramebuffers);
  glBindFramebuffer(GL_FRAMEBUFFER, incomplete.name());
  CHECK_THROWS_WITH(renderer.draw(FlatView{0, 8, {0, 0}, {64, 64}}), doctest::Contains("OpenGL"));
  CHECK_THROWS(gl::Texture({.size = glm::ivec2(gl::integer(GL_MAX_TEXTURE_SIZE) + 1)}));
}

}  // namespace
}  // namespace quadrel::test

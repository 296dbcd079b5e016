#include "quadrel/scenery/vegetation/vegetation_cache.hpp"
#include "quadrel/world/editor.hpp"
#include "quadrel/world/regions.hpp"
#include "quadrel/world/vegetation.hpp"
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

/// Snow, on which one oak of 12 metres grows.
struct LoneTree {
  World world = plain(40, 40, 9);
  glm::vec3 foot{0};

  LoneTree() {
    auto bank = std::make_shared<Bank>(*world.art.bank);
    bank->materials[9].growths = {{bank->materials[7].growths[0].model, 0.015F, {12, 12}}};
    world.art.bank = bank;
    std::vector<Plant> plants;
    const auto isNearMiddle = [&] { return glm::distance(plants[0].at, glm::vec2(20)) < 6; };
    for (world.seed = 0; plants.size() != 1 || !isNearMiddle();) {
      plants.clear();
      ++world.seed;
      placePlants(world, Plot::of(world.surface.wholePatch(0)), {}, plants);
    }
    foot = plants[0].position;
  }

  View viewFrom(glm::vec3 offset) const {
    return View::lookingAt(foot + offset, foot + glm::vec3(0, 0, 6), {0, 0, 1}, {240, 240}, 1,
                           5000);
  }
};

Rgba colourAt(const Image& picture, const View& view, glm::vec3 place) {
  const glm::ivec2 pixel(*view.pixelOf(place));
  return picture.at(pixel.x, pixel.y);
}

TEST_CASE("a tree is green, casts a shadow and bends in the wind") {
  const LoneTree tree;
  Scene scene(tree.world);
  SUBCASE("low") { scene.settings.setQuality(Quality::Low); }
  SUBCASE("multisampled") { scene.settings.multisampling = true; }
  SUBCASE("high") { scene.settings.setQuality(Quality::High); }
  scene.settings.hour = 9;
  scene.settings.clouds = false;
  const View view = tree.viewFrom({0, -25, 30});
  const Image picture = drawn(scene, view);
  CHECK(std::ranges::all_of(picture.values, [](Rgba pixel) { return pixel.a == 255; }));
  const Rgba crown = colourAt(picture, view, tree.foot + glm::vec3(0, 0, 8));
  CHECK((crown.g > crown.r && crown.g > crown.b + 15));
  CHECK(colourAt(picture, view, tree.foot + glm::vec3(-9, 5.5F, 0)).r <
        0.8 * colourAt(picture, view, tree.foot + glm::vec3(9, 5.5F, 0)).r);

  const auto later = [&] {
    return pictureOf(view.size, [&](unsigned target) { scene.draw(view, 1.5, target); });
  };
  CHECK(later() != picture);
  scene.settings.wind = 0;
  CHECK(later() == drawn(scene, view));
  scene.settings.vegetation = 0;
  const Image bare = drawn(scene, view);
  CHECK(colourAt(bare, view, tree.foot + glm::vec3(0, 0, 8)).b > 180);
  CHECK(colourAt(bare, view, tree.foot + glm::vec3(-9, 5.5F, 0)).r > 180);
}

TEST_CASE("a tree is darker in a hill's shadow") {
  LoneTree tree;
  Editor(tree.world)
      .sculpt(glm::vec2(tree.foot.x, -tree.foot.y) / 2.F + glm::vec2(11, 2), 8, Sculpt::Raise, 45);
  Scene scene(tree.world);
  scene.settings.hour = 8.5F;
  const View view = tree.viewFrom({5, -25, 30});
  const auto crown = [&] {
    return colourAt(drawn(scene, view), view, tree.foot + glm::vec3(2.5F, -1, 9)).g;
  };
  const int shaded = crown();
  scene.settings.shadows = false;
  CHECK(shaded < 0.8 * crown());
}

TEST_CASE("an impostor looks like its mesh from any height") {
  const LoneTree tree;
  Scene scene(tree.world);
  for (const glm::vec3 from : {glm::vec3(0, -40, 2), {25, 25, 25}, {-10, 0, 45}, {0, -0.1F, 45}}) {
    const auto with = [&](float vegetation, float meshRange) {
      scene.settings.vegetation = vegetation;
      scene.settings.meshRange = meshRange;
      return halved(halved(halved(drawn(scene, tree.viewFrom(from)))));
    };
    const Image mesh = with(1, 20);
    CHECK(meanError(with(1, 0), mesh) < 0.33 * meanError(with(0, 0), mesh));
  }
}

TEST_CASE("a wood too far away for trees keeps their colour") {
  World world = plain(256, 256, 9);
  auto bank = std::make_shared<Bank>(*world.art.bank);
  bank->materials[9].growths = bank->materials[7].growths;
  world.art.bank = bank;
  Scene scene(world);
  const View view =
      View::lookingAt({256, -700, 330}, {256, -256, 0}, {0, 0, 1}, {160, 90}, 10, 5000);
  const auto middle = [&] {
    return halved(halved(halved(drawn(scene, view).crop(64, 37, 32, 16))));
  };
  const Image trees = middle();
  scene.settings.plantRange = 10;
  const Image canopy = middle();
  scene.settings.vegetation = 0;
  CHECK(canopy != trees);
  CHECK(meanError(canopy, trees) < 0.15 * meanError(middle(), trees));
}

TEST_CASE("painting shows its plants at once, on small cells and on huge ones") {
  World world = plain(48, 48, 9);
  SUBCASE("2 metres") {}
  SUBCASE("300 metres") { world.geometry.cellSize = 300; }
  const glm::dvec3 middle = world.geometry.positionAt(world.surface, {0, 24, 24});
  const View view =
      View::lookingAt(middle + glm::dvec3(0, -30, 4), middle, {0, 0, 1}, {200, 120}, 0.5F, 5000);
  Scene scene(world);
  scene.settings.setQuality(Quality::Low);
  const Image before = drawn(scene, view);
  Editor editor(world, [&](const ChangeSet& changes) { scene.update(changes); });
  editor.paint(brushAt(world.surface, {{0, 24, 24}}, 9, BrushShape::Round), {Corner(7)});
  Scene fresh(world);
  fresh.settings = scene.settings;
  const Image after = drawn(scene, view);
  CHECK(meanError(after, drawn(fresh, view)) < 0.05);
  // The trees stand against the sky.
  CHECK(meanError(after.crop(0, 0, 200, 30), before.crop(0, 0, 200, 30)) > 5);
  editor.undo();
  CHECK(meanError(drawn(scene, view), before) < 0.05);
}

TEST_CASE("sculpting a tiny planet neither loses trees nor doubles them") {
  needContext();
  World world = preset(Preset::Planet, 64);
  TileRenderer ground(world);
  const auto treesOf = [&](VegetationCache& stands) {
    std::vector<const Run*> runs;
    stands.find(
        ground, [](const Bounds& /*box*/, float extent, float /*range*/) { return extent > 3; },
        runs);
    ptrdiff_t count = 0;
    for (const Run* run : runs)
      count += std::ranges::count_if(stands.plantsOf(*run),
                                     [](const PooledPlant& plant) { return plant.height > 4; });
    return count;
  };
  VegetationCache kept(world, world.art.bank->plantModels(), 1);
  REQUIRE(treesOf(kept) > 0);
  Editor editor(world, [&](const ChangeSet& changes) {
    ground.update(changes);
    for (const CellRect& rect : changes.rectangles(world.surface)) kept.forget(rect, true);
  });
  for (const Sculpt how : {Sculpt::Lower, Sculpt::Raise, Sculpt::Raise}) {
    for (int face = 0; face < 6; ++face) {
      editor.sculpt({face, glm::vec2(32)}, {.how = how, .falloff = {6}, .amount = 20});
      VegetationCache fresh(world, world.art.bank->plantModels(), 1);
      CHECK(treesOf(kept) == treesOf(fresh));
    }
  }
}

TEST_CASE("under a budget, plants and shadows catch up with a long stroke") {
  World world = plain(160, 160, 7);
  world.geometry.heights = PointChannel<float>(world.surface);
  const View view =
      View::lookingAt({160, -290, 70}, {160, -170, 0}, {0, 0, 1}, {200, 120}, 1, 5000);
  Scene scene(world);
  scene.settings.setQuality(Quality::Low);
  const Image before = drawn(scene, view);
  scene.settings.tiles.pageBudget = kInteractivePageBudget;
  Editor editor(world, [&](const ChangeSet& changes) { scene.update(changes); });
  for (int x = 50; x < 110; x += 6) {
    editor.sculpt(glm::vec2(x, 96), 14, Sculpt::Raise, 5);
    editor.paint(brushAt(world.surface, {{0, x, 112}}, 4, BrushShape::Round), {Corner(9)});
    drawn(scene, view);
  }
  for (int frame = 0; frame < 12; ++frame) drawn(scene, view);
  const Image after = drawn(scene, view);
  CHECK(meanError(after, before) > 3);
  Scene fresh(world);
  fresh.settings.setQuality(Quality::Low);
  CHECK(meanError(after, drawn(fresh, view)) < 0.05);
}

}  // namespace
}  // namespace quadrel::test

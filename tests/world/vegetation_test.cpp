#include "quadrel/world/vegetation.hpp"

#include <set>

#include "quadrel/world/editor.hpp"
#include "quadrel/world/picker.hpp"
#include "quadrel/world/regions.hpp"
#include "support/presets.hpp"

namespace quadrel::test {
namespace {

constexpr Planting kTrees{.extents = {6, 100}};

std::vector<Plant> plantsOf(const World& world, const Planting& planting) {
  std::vector<Plant> plants;
  for (int patch = 0; patch < world.surface.patchCount(); ++patch)
    placePlants(world, Plot::of(world.surface.wholePatch(patch)), planting, plants);
  return plants;
}

std::set<std::array<float, 4>> placesOf(const std::vector<Plant>& plants) {
  std::set<std::array<float, 4>> places;
  for (const Plant& plant : plants)
    places.insert({plant.position.x, plant.position.y, plant.position.z, plant.height});
  return places;
}

World levelWorldOf(int material, int side) {
  World world(Surface(side, side), builtIn().all());
  CornerField corners(world.surface.pointCount(), Corner(material));
  world.solve(corners);
  return world;
}

TEST_CASE("plants follow the seed, and not how the ground is cut up or its layers are ordered") {
  World world = worldOf({Preset::Island, 96});
  const auto whole = placesOf(plantsOf(world, {}));
  CHECK(whole.size() > 1000);
  std::vector<Plant> inParts;
  const std::array cuts{0., 17., 47.25, 48.5, 96.};
  forEachCell({0, 0, 0, 4, 4}, [&](CellRef at) {
    placePlants(world, {0, {cuts[at.x], cuts[at.y]}, {cuts[at.x + 1], cuts[at.y + 1]}}, {},
                inParts);
  });
  CHECK(inParts.size() == whole.size());
  CHECK((placesOf(inParts) == whole));

  const auto half = placesOf(plantsOf(world, {0.5F}));
  CHECK(std::ranges::includes(whole, half));
  CHECK(static_cast<double>(half.size()) / whole.size() == doctest::Approx(0.5).epsilon(0.1));

  std::vector<int> order(world.tiles().materialCount());
  for (int i = 0; i < std::ssize(order); ++i) order[i] = i == Forest ? 0 : i == 0 ? Forest : i;
  Editor(world).reorderMaterials(order);
  CHECK((placesOf(plantsOf(world, {})) == whole));
  ++world.seed;
  CHECK((placesOf(plantsOf(world, {})) != whole));
}

TEST_CASE("painting a wood plants trees, thinner at its edge, and painting over it clears them") {
  World world = levelWorldOf(Snow, 200);
  Editor editor(world);
  const std::vector<Target> wood = brushAt(world.surface, {{0, 100, 100}}, 90, BrushShape::Square);
  CHECK(plantsOf(world, {}).empty());
  editor.paint(wood, {Corner(Forest)});
  editor.endStroke();
  const std::vector<Plant> trees = plantsOf(world, kTrees);
  // Corners from 10 to 191 are forest.
  const auto densityIn = [&](float from, float to) {
    const auto count = std::ranges::count_if(trees, [&](const Plant& tree) {
      const float out = std::max(std::abs(tree.at.x - 100.5F), std::abs(tree.at.y - 100.5F));
      return out >= from && out < to;
    });
    return static_cast<float>(count) / (4 * (to * to - from * from));
  };
  CHECK(densityIn(0, 80) > 0.05F);
  CHECK(densityIn(89, 91) < 0.7F * densityIn(0, 80));
  CHECK(densityIn(91, 101) == 0);

  editor.paintOverlay(brushAt(world.surface, {{0, 100, 100}}, 91, BrushShape::Square), 0, 1);
  CHECK(plantsOf(world, {}).empty());
  editor.undo();
  editor.paint(wood, {Corner(Snow)});
  CHECK(plantsOf(world, {}).empty());
  editor.undo();
  CHECK((placesOf(plantsOf(world, kTrees)) == placesOf(trees)));
}

TEST_CASE("plants stand on the ground of every shape, out of the water and within their slopes") {
  for (const auto& [which, size] :
       {std::pair(Preset::Island, 200), {Preset::Planet, 64}, {Preset::Quarry, 100}}) {
    INFO(kPresetNames[static_cast<int>(which)]);
    const World world = worldOf({which, size});
    const Picker picker(world);
    const std::vector<Plant> plants = plantsOf(world, {0.1F});
    REQUIRE(plants.size() > 200);
    for (size_t i = 0; i < plants.size(); i += plants.size() / 200) {
      const Plant& plant = plants[i];
      const glm::vec3 up = world.geometry.upAt(plant.position);
      const std::optional<Hit> hit = picker.cast({plant.position + 0.5F * up, -up});
      REQUIRE(hit);
      CHECK(std::abs(hit->distance - 0.5F) < 0.01F);
      CHECK(world.geometry.altitudeOf(plant.position) >
            world.waterLevelAt(plant.cell.patch, plant.at));
      const float rise = glm::dot(world.geometry.normalOf(world.surface, hit->cell), up);
      CHECK(rise > std::cos(glm::radians(plant.growth->slope.y)));
    }
  }
}

TEST_CASE("plants keep their size and density in metres, whatever the cells'") {
  World fine = levelWorldOf(Forest, 300);
  World coarse = levelWorldOf(Forest, 20);
  coarse.geometry.cellSize = 30;
  const auto count = static_cast<double>(plantsOf(fine, kTrees).size());
  CHECK(plantsOf(coarse, kTrees).size() / count == doctest::Approx(1).epsilon(0.1));
  CHECK(std::ranges::min(plantsOf(coarse, kTrees), {}, &Plant::height).height >= 8);
  fine.geometry.cellSize = 0.02F;
  CHECK(std::ranges::max(plantsOf(fine, kTrees), {}, &Plant::height).height < 0.2F);
}

}  // namespace
}  // namespace quadrel::test

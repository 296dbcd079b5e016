#include "quadrel/world/vegetation/plant_list.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "quadrel/base/hash.hpp"
#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

struct Crop {
  const Growth* growth;
  double count;  ///< Roughly, and seldom too few.
};

/// What grows on dry ground, largest first.
std::vector<Crop> cropsOf(const World& world) {
  const std::vector<Material>& materials = world.art.bank->materials;
  std::vector<double> cells(materials.size());
  for (int patch = 0; patch < world.surface.patchCount(); ++patch) {
    forEachCell(world.surface.wholePatch(patch), [&](CellRef at) {
      const Cell& cell = world.cellAt(at);
      if (world.geometry.takesHeights() && world.geometry.getHeight(at) < world.waterLevelAt(at))
        return;
      for (int layer = 0; layer < cell.layerCount(); ++layer)
        cells[world.tiles()[cell.layers[layer]].material] += 1.0 / cell.layerCount();
    });
  }
  const double side = world.geometry.cellSize / plantScaleOf(world.geometry);
  std::vector<Crop> crops;
  for (size_t material = 0; material < materials.size(); ++material) {
    for (const Growth& growth : materials[material].growths) {
      const double count = cells[material] * side * side * growth.density / 100;
      if (count > 0) crops.push_back({&growth, count});
    }
  }
  std::ranges::stable_sort(crops, std::greater(),
                           [](const Crop& crop) { return crop.growth->extent(); });
  return crops;
}

float leastExtentFor(std::span<const Crop> crops, double most) {
  constexpr float kChestHeight = 1.2F;
  constexpr double kMostThinning = 10;
  constexpr double kMostSurplus = 2e6;  // All are placed before any are dropped.
  float least = PlantList().leastExtent;
  double count = 0;
  for (const Crop& crop : crops) {
    count += crop.count;
    const double thinnable = std::min(most * kMostThinning, most + kMostSurplus);
    if (count > (crop.growth->height.y >= kChestHeight ? thinnable : most)) {
      // Growths of one size go together. A few lone trees are no picture of a world of woods.
      const bool woods = crop.growth->height.y > 4 * kChestHeight;
      return woods ? PlantList().leastExtent : std::nextafter(crop.growth->extent(), HUGE_VALF);
    }
    least = crop.growth->extent();
  }
  return least;
}

std::vector<Plant> plantsFrom(const World& world, float leastExtent, const Progress& progress) {
  constexpr size_t kBandsAtOnce = 16;
  const std::vector<CellRect> bands = world.surface.bands();
  std::vector<Plant> plants;
  for (size_t first = 0; first < bands.size(); first += kBandsAtOnce) {
    progress.report("Planting", static_cast<float>(first) / static_cast<float>(bands.size()));
    std::vector<std::vector<Plant>> parts(std::min(kBandsAtOnce, bands.size() - first));
    parallelFor(static_cast<int>(parts.size()), [&](int i) {
      placePlants(world, Plot::of(bands[first + i]), {.extents = {leastExtent, 1e30F}}, parts[i]);
    });
    for (const std::vector<Plant>& part : parts)
      plants.insert(plants.end(), part.begin(), part.end());
  }
  return plants;
}

}  // namespace

PlantList listPlants(const World& world, size_t most, const Progress& progress) {
  PlantList list;
  const std::vector<Crop> crops = most > 0 ? cropsOf(world) : std::vector<Crop>();
  if (crops.empty()) return list;
  list.leastExtent = leastExtentFor(crops, static_cast<double>(most));
  list.plants = plantsFrom(world, list.leastExtent, progress);
  const size_t all = list.plants.size();
  if (all > most) {
    std::ranges::stable_sort(list.plants, {},
                             [](const Plant& plant) { return hashOf(plant.dice, 7); });
    list.plants.resize(most);
  }
  std::set<std::string> missing;
  for (const Crop& crop : crops)
    if (!list.holds(*crop.growth)) missing.insert(shortNameOf(*crop.growth->model));
  list.summary = fmt::format("{} plants", list.plants.size());
  if (all > most) list.summary += fmt::format(", thinned from {}", all);
  if (!missing.empty())
    list.summary += fmt::format("; too many to list: {}", fmt::join(missing, ", "));
  return list;
}

std::string shortNameOf(const PlantModel& model) {
  return model.name.substr(0, model.name.rfind('.'));
}

}  // namespace quadrel

#include "quadrel/scenery/vegetation/pooled_plant.hpp"

#include "quadrel/base/hash.hpp"

namespace quadrel {
namespace {

int8_t signedByteOf(float value) {
  return static_cast<int8_t>(std::lround(std::clamp(value, -127.F, 127.F)));
}

}  // namespace

float plantRangeOf(const Geometry& geometry, float extent) {
  return extent * std::pow(extent / (16 * plantScaleOf(geometry)), 0.3F);
}

Rooted pooled(const World& world, const Plant& plant, int model) {
  const auto roll = [&](int which) { return unitFloat(hashOf(plant.dice, which)); };
  const float extent = plant.height * plant.growth->model->extent;
  // Each ends at its own distance, so that they thin out.
  const float range = plantRangeOf(world.geometry, extent) * (0.6F + 0.4F * roll(1));
  PooledPlant result{plant.position,
                     plant.height,
                     static_cast<uint8_t>(model),
                     static_cast<uint8_t>(256 * plant.turn),
                     static_cast<uint8_t>(127 * plant.growth->sway),
                     static_cast<uint8_t>(std::clamp(128 * range / plant.height, 1.F, 255.F))};
  const glm::ivec2 point(plant.at + 0.5F);
  const glm::vec3 ground(world.getTint({plant.cell.patch, point.x, point.y}));
  const glm::vec3 tint =
      ground * (0.82F + 0.18F * roll(2)) *
      glm::mix(glm::vec3(0.92F, 0.97F, 0.98F), glm::vec3(1, 0.98F, 0.92F), roll(3));
  for (int i = 0; i < 3; ++i) {
    result.tint[i] = static_cast<uint8_t>(tint[i]);
    result.normal[i] = signedByteOf(127 * plant.normal[i]);
  }
  const Root root{plant.cell, plant.at};
  seat(world, result, root, extent);
  return {result, root};
}

bool seat(const World& world, PooledPlant& plant, const Root& root, float extent) {
  const Geometry& geometry = world.geometry;
  const auto before = plant.rises;
  const bool coarsens = !geometry.isLevel() && world.capabilities.simplification;
  for (int level = 0; level < std::ssize(plant.rises) && coarsens; ++level) {
    const float quad = geometry.cellSize * static_cast<float>(2 << level);
    if (level > 0 && quad > 8 * extent) break;  // It is out of sight by then.
    const glm::vec3 drawn = positionOnMesh(world, root.cell.patch, root.at, 2 << level);
    plant.rises[level] =
        signedByteOf(128 / quad * glm::dot(drawn - plant.position, geometry.upAt(plant.position)));
  }
  return plant.rises != before;
}

void sortIntoRuns(std::span<Rooted> plants) {
  if (plants.size() <= kRunLength) return;
  const auto coordinatesOf = [](const Rooted& rooted) {
    return glm::vec4(rooted.plant.position, 12 * rooted.plant.rangeInMetres());
  };
  glm::vec4 low(1e30F);
  glm::vec4 high(-1e30F);
  for (const Rooted& plant : plants) {
    low = glm::min(low, coordinatesOf(plant));
    high = glm::max(high, coordinatesOf(plant));
  }
  int axis = 0;
  for (int other = 1; other < 4; ++other)
    if ((high - low)[other] > (high - low)[axis]) axis = other;
  const size_t half = (plants.size() + kRunLength - 1) / kRunLength / 2 * kRunLength;
  std::ranges::nth_element(plants, plants.begin() + static_cast<ptrdiff_t>(half), {},
                           [&](const Rooted& plant) { return coordinatesOf(plant)[axis]; });
  sortIntoRuns(plants.first(half));
  sortIntoRuns(plants.subspan(half));
}

}  // namespace quadrel

// The plants of a whole world, for an export that can hold only so many.
#pragma once

#include "quadrel/base/progress.hpp"
#include "quadrel/world/vegetation.hpp"

namespace quadrel {

struct PlantList {
  std::vector<Plant> plants;  ///< Each stands where the renderer draws it.
  float leastExtent = 1e30F;  ///< Growths that are smaller are left out.
  /// Says what the list holds and lacks. It is empty if nothing grows.
  std::string summary;

  bool holds(const Growth& growth) const { return growth.extent() >= leastExtent; }
};

/// Takes kinds of plant from the largest down, for as long as all of a kind fit within `most`.
/// Trees, bushes and boulders that do not fit are thinned, unless too few would be left.
PlantList listPlants(const World& world, size_t most, const Progress& progress = {});

/// A model's name without its extension.
std::string shortNameOf(const PlantModel& model);

}  // namespace quadrel

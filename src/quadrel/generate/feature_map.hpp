// The overworld while it is being drawn: one feature in each cell of a flat map.
#pragma once

#include "quadrel/generate/world_builder.hpp"

namespace quadrel::generation {

/// In the order of the overworld's autotiles.
enum class Feature : uint8_t {
  Open,
  Track,
  Sea,
  Wheat,
  Rampart,
  Deep,
  Oaks,
  Pines,
  Palms,
  Hills,
  Mountain,
  Peak,
  Cottage,
  Inn,
  Castle,
  Bridge
};

struct FeatureMap {
  WorldBuilder& land;
  Grid<Feature> features;
  std::vector<glm::ivec2> bridges;  ///< Cells of a second overlay.

  int size() const { return features.width; }
  glm::ivec2 middle() const { return glm::ivec2(size() / 2); }
  bool holds(glm::ivec2 cell, int margin = 0) const {
    return std::min(cell.x, cell.y) >= margin && std::max(cell.x, cell.y) < size() - margin;
  }
  Feature& at(glm::ivec2 cell) { return features.at(cell.x, cell.y); }
  bool isWater(glm::ivec2 cell) const {
    const Feature feature = features.clamped(cell.x, cell.y);
    return feature == Feature::Sea || feature == Feature::Deep;
  }
  /// The point at a cell's top left.
  size_t pointOf(glm::ivec2 cell) const { return land.surface().pointIndexOf({0, cell.x, cell.y}); }
};

/// Adds castles, villages and their fields, and the roads and bridges between them.
void addSettlements(FeatureMap& map);

}  // namespace quadrel::generation

// A world being generated. The presets lay heights, cover, rivers, roads and farms on it in turn.
#pragma once

#include <functional>
#include <unordered_map>

#include "quadrel/art/noise.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/world/presets.hpp"

namespace quadrel::generation {

/// The built-in materials. `WorldBuilder::finish` finds stand-ins for them in other art.
enum Soil : uint8_t {
  Sand,
  Dunes,
  Earth,
  Furrows,
  Gravel,
  Meadow,
  Grass,
  Forest,
  Rock,
  Snow,
  Paving,
  Track
};

/// The built-in autotiles, as kinds of an overlay.
enum Kind : uint8_t { Bare, Road, Water, Crop, Wall };

/// What has claimed a point.
enum class Use : uint8_t { Wild, Farm, Roadside, Square, River };

/// A run of points that are consecutive in the surface's order.
struct Batch {
  size_t first = 0;
  std::vector<CellRef> points;
  PositionArray places;
};

struct WorldBuilder {
  static constexpr float kCellSize = 2;

  const PresetOptions& options;
  const Progress& progress;
  /// Its geometry has no heights until `finish`, so its positions are those at sea level: "places".
  World world;
  // One for each point.
  std::vector<float> heights;  ///< Empty on Bezier patches.
  std::vector<Tint> tints;
  CornerField corners;
  std::vector<Use> uses;
  std::unordered_map<size_t, float> clearances;  ///< In metres, for the points that have one.
  // One for each cell.
  std::vector<uint8_t> kinds;

  WorldBuilder(Surface shape, Geometry geometry, const Art& art, const PresetOptions& settings,
               const Progress& listener);

  const Surface& surface() const { return world.surface; }
  /// A seed for each purpose.
  uint32_t seedFor(std::string_view purpose) const;

  glm::vec3 placeOf(CellRef point) const { return world.geometry.positionAt(surface(), point); }
  float altitudeOf(CellRef point) const {
    return heights.empty() ? placeOf(point).z : heights[surface().pointIndexOf(point)];
  }
  glm::vec3 positionOf(CellRef point) const;
  /// Rise over run. Overhangs count as very steep.
  float slopeAt(CellRef point) const;
  /// How far a point lies below the mean of those `reach` cells away, as a slope.
  float hollowAt(CellRef point, int reach) const;

  /// Lays a material, turned from the rotation that suits the surface there.
  void lay(size_t point, Soil soil, Rotation turn = {}) {
    corners[point] = Corner(soil, corners[point].rotation() + turn);
  }
  /// Notes how far a point lies from a border that is to be drawn without steps.
  void cut(size_t point, float metres);
  /// Moves a point's tint towards a colour.
  void stain(size_t point, glm::vec3 colour, float amount = 1) {
    tints[point] = glm::clamp(glm::mix(glm::vec3(tints[point]), colour, amount), 0.F, 255.F);
  }

  /// Visits every point, on all threads, and reports progress from `from` to `to`.
  void forEachBatch(std::string_view stage, float from, float to,
                    const std::function<void(const Batch&)>& visit) const;

  /// Solves the world and hands it over.
  Generated finish();
};

// One function for each preset. Each takes options whose values are all in range.
Generated blank(const PresetOptions& options, const Art& art, const Progress& progress);
Generated island(const PresetOptions& options, const Art& art, const Progress& progress);
Generated overworld(const PresetOptions& options, const Art& art, const Progress& progress);
Generated planet(const PresetOptions& options, const Art& art, const Progress& progress);
Generated quarry(const PresetOptions& options, const Art& art, const Progress& progress);

}  // namespace quadrel::generation

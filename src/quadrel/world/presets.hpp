// Generated worlds. The same options give the same world at any number of threads.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "quadrel/base/progress.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

enum class Preset : uint8_t { Island, Overworld, Planet, Quarry, Blank };

inline constexpr std::array<std::string_view, 5> kPresetNames{"island", "overworld", "planet",
                                                              "quarry", "blank"};

struct PresetOptions {
  Preset preset = Preset::Island;
  int size = 0;  ///< Cells a side, of each face for the planet. 0 takes `defaultSize`.
  uint32_t seed = 1;
  // Each of these runs from 0 to 2.
  float mountains = 1;
  float moisture = 1;
  float settlement = 1;  ///< How many roads, fields and walls.

  // These are for the blank map, whose ground is at 0.
  float cellSize = 2;
  std::optional<int> material{};  ///< By default Grass, or else the lowest.
  std::optional<float> seaLevel{};

  bool operator==(const PresetOptions&) const = default;
};

constexpr int defaultSize(Preset preset) {
  return preset == Preset::Island ? 1024 : preset >= Preset::Quarry ? 256 : 512;
}

// GCC 12 destroys a nested aggregate twice if the initialiser of a later member throws.
static_assert(std::is_trivially_destructible_v<PresetOptions>);

struct Generated {
  World world;
  size_t repairedCorners = 0;
  int size = 0;  ///< As made, where a preset cannot be of just the size asked for.
};

/// Presets are designed for the built-in art. With other art, each material takes the one of the
/// same name or else the nearest colour, and autotiles are taken in order.
Generated generate(const PresetOptions& options, const Art& art, const Progress& progress = {});

}  // namespace quadrel

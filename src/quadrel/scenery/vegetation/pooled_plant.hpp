// Plants as the GPU holds them.
#pragma once

#include "quadrel/world/vegetation.hpp"

namespace quadrel {

inline constexpr int kRunLength = 32;

/// Two texels of the pool, as `plants.glsl` reads them. An unused one has no height.
struct PooledPlant {
  glm::vec3 position{0};
  float height = 0;
  uint8_t model = 0;
  uint8_t turn = 0;
  uint8_t sway = 0;
  uint8_t range = 0;  ///< How far away it is drawn, in 128ths of its height times the setting.
  std::array<uint8_t, 3> tint{};
  std::array<int8_t, 3> normal{};
  /// How much higher the ground under it is drawn with quads of 2 to 64 cells, in 128ths of one.
  std::array<int8_t, 6> rises{};

  float rangeInMetres() const { return height * static_cast<float>(range) / 128; }
};
static_assert(sizeof(PooledPlant) == 32);

/// A plant's place on the surface, which the GPU has no use for.
struct Root {
  CellRef cell;
  glm::vec2 at{0};
};

struct Rooted {
  PooledPlant plant;
  Root root;
};

/// Small plants add little to a view and there are many, so they end sooner for their size.
float plantRangeOf(const Geometry& geometry, float extent);

Rooted pooled(const World& world, const Plant& plant, int model);

/// Measures a plant's `rises`. Returns whether they changed.
bool seat(const World& world, PooledPlant& plant, const Root& root, float extent);

/// Orders plants so that each `kRunLength` of them are close, in place and in range: a k-d tree.
void sortIntoRuns(std::span<Rooted> plants);

}  // namespace quadrel

// A flat world as a game engine's terrain: a folder of heights, weights, textures and plants.
#pragma once

#include "quadrel/base/notices.hpp"
#include "quadrel/base/progress.hpp"
#include "quadrel/formats/file.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

struct TerrainOptions {
  /// Samples along each side of a square, for an engine that needs one. With 0, the size is
  /// `getNativeTerrainSize`. Samples stay evenly spaced, so an oblong map is padded from its
  /// border.
  int size = 0;
  int plants = 1'000'000;  ///< The most to list.
};

inline constexpr std::array kUnitySizes{33, 65, 129, 257, 513, 1025, 2049, 4097};
inline constexpr std::array kUnrealSizes{127, 253, 505, 1009, 2017, 4033, 8129};

/// Samples along each axis: one for each of the world's points. But a world that was made from an
/// engine's height map has a cell for each of its samples, and gets that map's size back.
glm::ivec2 getNativeTerrainSize(const World& world);

/// The one of `sizes` that is nearest to the world's own, with a leaning to the larger.
int nearestTerrainSize(const World& world, std::span<const int> sizes);

bool canWriteTerrain(const World& world);

/// Makes the folder if need be. It commits as `ExportTransaction` does.
Notices writeTerrain(const World& world, const Path& folder, const TerrainOptions& options = {},
                     const Progress& progress = {});

}  // namespace quadrel

// Binary glTF: the world as meshes and plain materials, with no extension.
#pragma once

#include <functional>

#include "quadrel/base/notices.hpp"
#include "quadrel/base/progress.hpp"
#include "quadrel/formats/file.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// Gives the unlit picture of a rectangle of a patch, at most 2048 pixels a side. It is called on
/// the thread that asked for the export.
using Baker = std::function<Image(const CellRect& rect, int cellPixels)>;

inline constexpr double kMostGlbTexels = 1 << 29;

/// A large world is coarsened until it is about this size.
struct GlbBudget {
  double quads = 600'000;
  double texels = 1 << 25;
  int cellPixels = 0;  ///< If not 0, it replaces what `texels` would give.
};

struct GlbOptions {
  /// Texels a metre, up to the art's own. Without it or `cellPixels`, a budget may lower the art's.
  std::optional<float> texelDensity;
  std::optional<int> cellPixels;  ///< The same, for a cell.
  bool baked = false;             ///< No part of the ground shares its texture with another.
  bool water = true;
  int plants = 50'000;  ///< The most.
  GlbBudget budget{};   ///< For baked ground.
};

/// Whether the ground can be made of shared tiles, with normal maps. Otherwise it is baked.
bool canShareTiles(const World& world);

/// The ground in chunks, its water and its plants. `bake` is called only for baked ground. The
/// notices give the texel density, and say what is left out.
Notices writeGlbScene(const World& world, const Path& path, const GlbOptions& options,
                      const Baker& bake, const Progress& progress = {});

}  // namespace quadrel

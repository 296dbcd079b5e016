#pragma once

#include <glm/ext/vector_uint3_sized.hpp>

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "quadrel/art/art.hpp"
#include "quadrel/base/progress.hpp"
#include "quadrel/tiling/corner_field.hpp"
#include "quadrel/world/capabilities.hpp"
#include "quadrel/world/geometry/geometry.hpp"
#include "quadrel/world/water/inland_water.hpp"

namespace quadrel {

inline constexpr float kEyeHeight = 1.8F;  ///< A walker's, in metres.

struct Viewpoint {
  std::string name;
  glm::vec3 eye{0};
  glm::vec3 target{0};
  bool operator==(const Viewpoint&) const = default;
};

/// A block of a world file, still compressed.
struct CompressedBlock {
  std::vector<uint8_t> bytes;
  uint32_t decompressedSize = 0;
};

/// An sRGB colour that multiplies the lit ground's.
using Tint = glm::u8vec3;
inline constexpr Tint kNoTint{255, 255, 255};

/// The document. A copy is a cheap snapshot: it shares the surface, the art and every chunk, and
/// another thread can read it while the original is edited.
struct World {
  static constexpr int kShadowSamples = 4;
  using ShadowSamples = std::array<uint8_t, kShadowSamples * kShadowSamples>;

  Surface surface;
  Geometry geometry;
  Art art;
  Capabilities capabilities;
  uint32_t seed = 1;
  CellChannel<Cell> ground;
  std::vector<CellChannel<OverlayCell>> overlays;  ///< Bottom first.

  PointChannel<Tint> tints;  ///< Optional.
  /// Optional: 4x4 samples of baked sunlight for each cell, row by row, used instead of shading.
  CellChannel<ShadowSamples> shadows;
  std::optional<float> seaLevel;  ///< An altitude.
  InlandWater water;              ///< Rivers and lakes, which only a plane has.
  std::vector<Viewpoint> viewpoints;
  /// The blocks of the file's sections that this version does not know. Saving writes them back.
  SharedVector<CompressedBlock> unknownSections;
  double solveMilliseconds = 0;  ///< What the last `solve` took. It is not saved.

  World() = default;
  /// A level world of empty cells.
  World(Surface shape, Art materials, uint32_t worldSeed = 1);

  const TileSet& tiles() const { return art.bank->tiles; }
  glm::vec3 centreOf(CellRef cell) const {
    return geometry.positionAt(surface, cell.patch, glm::vec2(cell.x, cell.y) + 0.5F);
  }
  const Cell& cellAt(CellRef cell) const { return ground.get(cell); }
  Tint getTint(CellRef point) const { return tints.empty() ? kNoTint : tints.get(point); }
  /// Whether any cell has ground, and whether any has none.
  bool hasGround() const;
  bool hasHoles() const;

  /// Replaces the ground with the solution of `corners`, which it repairs in place. Returns how
  /// many corners that changed.
  size_t solve(std::span<Corner> corners, const Progress& progress = {});

  /// Adds an overlay from a kind for each cell.
  void addOverlay(std::span<const uint8_t> kinds);

  /// Which kinds of autotile any overlay holds.
  std::bitset<256> kindsInUse() const;

  /// The pixels a cell of the largest art in use.
  int nativeCellPixels() const;

  /// The altitude of the sea, lake or river at a point, or `kNoWater`. The ground there is wet if
  /// it is lower.
  float waterLevelAt(CellRef point) const {
    return std::max(seaLevel.value_or(kNoWater), water.at({point.x, point.y}));
  }
  /// The same at any place in a patch.
  float waterLevelAt(int patch, glm::vec2 at) const;
  bool hasWater() const { return seaLevel || !water.empty(); }

  /// The corner that is seen at a place in a patch, or nothing in an empty cell. It is the nearest,
  /// except along a cut edge such as a road's.
  std::optional<Corner> cornerAt(int patch, glm::vec2 at) const;
  /// That corner's material.
  std::optional<int> materialAt(int patch, glm::vec2 at) const;
};

}  // namespace quadrel

// The maps that Godot's Terrain3D imports.
#pragma once

#include <bit>

#include "quadrel/formats/terrain/weights.hpp"

namespace quadrel {

inline constexpr size_t kTerrain3dMaxTextures = 32;
/// The alpha of Terrain3D's colour map adds to roughness, and this value adds none.
inline constexpr uint8_t kTerrain3dNeutralAlpha = 128;

/// A control map's sample: two textures, their blend and a hole flag, in the bits of a float.
inline float encodeTerrain3dControl(const Weights& weights, bool isHole) {
  const auto& [materials, amounts] = weights;
  const uint32_t base = materials[0];
  const uint32_t overlay = amounts[1] > 0 ? materials[1] : base;
  const uint32_t blend = 255 * amounts[1] / (amounts[0] + amounts[1]);
  return std::bit_cast<float>(base << 27 | overlay << 22 | blend << 14 | uint32_t{isHole} << 2);
}

/// Terrain3D stores whole regions of 256 samples a side, and fills a partial one with height 0.
/// This drops a last row or column that alone would start a region, and otherwise pads `map` to
/// whole regions with `padding`, or by default with copies of its border.
template <typename T>
Grid<T> fitToTerrain3dRegions(const Grid<T>& map, std::optional<T> padding = {}) {
  constexpr int kRegionSize = 256;
  const auto fitSize = [](int size) {
    return (size + kRegionSize - 2) / kRegionSize * kRegionSize;
  };
  Grid<T> fitted(fitSize(map.width), fitSize(map.height));
  forEachCell({0, 0, 0, fitted.width, fitted.height}, [&](CellRef at) {
    const bool outside = at.x >= map.width || at.y >= map.height;
    fitted.at(at.x, at.y) = outside && padding ? *padding : map.clamped(at.x, at.y);
  });
  return fitted;
}

}  // namespace quadrel

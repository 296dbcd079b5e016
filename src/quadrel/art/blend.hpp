// The constants of layer blending. `compositor.hpp` applies them on the CPU, and the renderer
// passes them to `shaders/cells.glsl`.
#pragma once

#include <algorithm>

#include "quadrel/tiling/cell.hpp"

namespace quadrel {

inline constexpr float kDefaultSoftness = 0.4F;
/// How far a full difference in height between two layers moves a mask of 0.5, in lit views.
inline constexpr float kDefaultHeightBlend = 0.6F;
/// The weight of a closed canopy's colour in the colour of the ground under it.
inline constexpr float kMaxCanopyWeight = 0.9F;
/// The rise of a cut edge's mask for each unit of clearance; see `world/clearance.hpp`.
inline constexpr float kCutEdgeSlope = 0.35F;
/// Water this deep, in metres, hides its bed.
inline constexpr float kOpaqueDepth = 12;
/// The positional value of each vertex's digit in a cell's clearances.
inline constexpr std::array kClearanceDigitValues{1, 13, 13 * 13, 13 * 13 * 13};
inline constexpr int kClearanceBase = kClearanceDigitValues[1];

inline int clearancesOf(const Cell& cell) { return cell.flags >> 1; }
inline int clearanceOf(const Cell& cell, Vertex vertex) {
  return clearancesOf(cell) / kClearanceDigitValues[vertex.index()] % kClearanceBase;
}

/// `mask` runs from 0 to 1. A softness of 1 leaves it as it is, which banks drawn as stored need.
constexpr float opacityOf(float mask, float softness = kDefaultSoftness) {
  return std::clamp((mask - 0.5F) / softness + 0.5F, 0.F, 1.F);
}

}  // namespace quadrel

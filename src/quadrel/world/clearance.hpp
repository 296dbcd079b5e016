// Cut edges. A transition's mask crosses a cell's edge at one of two places, so a long, straight
// border shows steps. A corner may therefore hold its clearance: how far it lies from the border of
// its material. Between corners that have one, the border is drawn where they put it.
//
// A cell keeps its four clearances in its flags above the lock, as digits in base 13. The digit is
// tenths of a cell, or 0 for none. `cut_edges.glsl` reads them. Every corner inside a road has one,
// saturated at the largest digit, which distinguishes a road from paint of the same material.
#pragma once

#include "quadrel/world/world.hpp"

namespace quadrel {

/// A corner further than this many cells from a border shares no cell with it.
inline constexpr float kClearanceReach = 1.5F;
/// All four of a cell's digits together are less than this.
inline constexpr int kClearanceCodes = kClearanceDigitValues.back() * kClearanceBase;

inline void setClearances(Cell& cell, int code) {
  cell.flags = static_cast<uint16_t>(code << 1 | (cell.flags & Cell::kLocked));
}
int clearanceAt(const World& world, CellRef point);

/// The digit for a distance in cells, on either side of a border.
int clearanceFor(float distance);

/// Gives a point's digit to each filled cell round it.
void setClearance(World& world, CellRef point, int digit);

/// Follows an edit by the painter, which started from `before`. A corner keeps its clearance for as
/// long as it keeps its material.
void keepClearances(World& world, const CellChannel<Cell>& before);

/// The corner whose material is seen at `uv` in a cell.
Vertex vertexShownAt(const Cell& cell, const Corners& corners, glm::vec2 uv);

}  // namespace quadrel

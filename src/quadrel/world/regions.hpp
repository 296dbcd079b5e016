// The cells that a tool covers. Each region grows from cell to cell, so it follows the surface
// across links and round extraordinary points, and carries the first cell's frame with it.
#pragma once

#include <functional>
#include <vector>

#include "quadrel/tiling/painter.hpp"
#include "quadrel/world/editing/brush_limits.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

enum class BrushShape : uint8_t { Round, Square };

/// A radius of 0 is one cell.
std::vector<Target> brushAt(const Surface& surface, const Target& centre, int radius,
                            BrushShape shape);

/// A straight chain of neighbours from `from` to `to`, both included. Where none is found nearby,
/// it is only `to`.
std::vector<Target> lineBetween(const World& world, const Target& from, CellRef to);

/// The rectangle that has two cells of one patch at its corners.
CellRect rectangleOf(CellRef a, CellRef b);

/// The rectangle with these two corners, as if the surface were unfolded along the line between
/// them.
std::vector<Target> rectangleBetween(const World& world, const Target& from, CellRef to);

/// `start`, and every cell that it reaches through cells that pass `belongs`, in the order stored.
std::vector<TargetRun> floodFrom(const Surface& surface, const Target& start,
                                 const std::function<bool(CellRef)>& belongs);

}  // namespace quadrel

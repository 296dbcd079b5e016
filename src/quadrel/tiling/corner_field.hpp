#pragma once

#include <span>
#include <vector>

#include "quadrel/tiling/rules.hpp"
#include "quadrel/tiling/surface.hpp"

namespace quadrel {

/// The bulk solver's input: a corner for each point of a surface, in its patch's frame and in the
/// order of `Surface::pointIndexOf`.
using CornerField = std::vector<Corner>;

inline Corners cornersOf(const Surface& surface, std::span<const Corner> field, CellRef cell) {
  const Corner* top = &field[surface.pointIndexOf(cell)];
  const Corner* bottom = top + surface.patch(cell.patch).width + 1;
  return {{top[0], bottom[0], bottom[1], top[1]}};
}

}  // namespace quadrel

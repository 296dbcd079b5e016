// The tile renderer's programs. A node gets the cheapest that draws it correctly.
#pragma once

#include "quadrel/render/gl/program_set.hpp"
#include "quadrel/render/settings.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// In the order of drawing, which puts near ground first.
enum class Pass : uint8_t {
  // A grid, in 3D.
  CellsPlain,
  Cells,
  CellsGeneral,  ///< Also with water and holes.
  CellsDistant,  ///< The same, without displacement or detail.
  CellsInspected,
  Paged,
  PagedGeneral,
  Unlit,
  UnlitInspected,
  Depth,
  // An axis-aligned rectangle.
  PagePlain,
  PageBlended,
  Page,
  FlatPlain,
  FlatBlended,
  FlatGroundless,
  Flat,
  FlatInspected,
  FlatPaged,
};
inline constexpr int kPassCount = static_cast<int>(Pass::FlatPaged) + 1;

/// Returns the source of each `Pass`.
std::span<const gl::ProgramSource> getPassSources();

// In each, `needs` are a node's `Need` bits.
Pass selectPagePass(int needs);
Pass selectFlatPass(int needs, bool isInspected);
Pass selectLitPass(int needs, bool fromCells, bool isWet);

/// Returns the defines that every shader which draws `world` or its scenery needs.
gl::Defines getWorldDefines(const World& world);
/// Appends the defines that select the terms of `lighting` in `shaders/render/lighting/`.
void appendLightingDefines(const Lighting& lighting, gl::Defines& defines);

}  // namespace quadrel

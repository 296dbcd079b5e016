// The overlay solver: autotile kinds to cells that know their like neighbours.
#pragma once

#include <bitset>
#include <span>

#include "quadrel/tiling/cell.hpp"
#include "quadrel/tiling/channel.hpp"
#include "quadrel/tiling/palette.hpp"
#include "quadrel/tiling/surface.hpp"

namespace quadrel {

/// What a kind joins besides its own like, as in RPG Maker's editor. Saved worlds hold these
/// numbers.
enum class Joining : uint8_t {
  Plain,
  Water,  ///< Has no shore towards a waterfall.
  Waterfall,
  Roof,  ///< Has an edge where the surface ends.
  Wall,  ///< Likewise, and also beside a column of its own kind that starts at another height.
};

/// How a kind meets the others.
///
/// The art of a dual grid spills past its own cells. A second kind, its outside, draws that part.
/// The solver puts it in the empty cells round the first.
struct JoinRule {
  Joining joining = Joining::Plain;
  std::bitset<256> also{};  ///< Further kinds towards which this one has no edge.
  uint8_t outside = 0;      ///< The kind that is the outside of this one.
  uint8_t inside = 0;       ///< The kind that this is the outside of. All others are its like.
  bool backdrop = false;    ///< This is an outside that shows a terrain even far from its inside.

  bool operator==(const JoinRule&) const = default;
};

inline constexpr JoinRule kPlainRule;

/// Element k - 1 is for kind k. Kinds past the end are plain.
using Joinings = std::span<const JoinRule>;

constexpr const JoinRule& ruleOf(Joinings joinings, uint8_t kind) {
  return kind > 0 && kind <= joinings.size() ? joinings[kind - 1] : kPlainRule;
}

constexpr Joining joiningOf(Joinings joinings, uint8_t kind) {
  return ruleOf(joinings, kind).joining;
}

/// Whether a cell of `kind` takes one of `other` as its like.
inline bool takesAsLike(Joinings joinings, uint8_t kind, uint8_t other) {
  const JoinRule& rule = ruleOf(joinings, kind);
  if (rule.inside != 0) return other != rule.inside;
  return other == kind || rule.also[other] ||
         (rule.joining == Joining::Water && joiningOf(joinings, other) == Joining::Waterfall);
}

/// The plain rule for one cell, where `kindAt(CellRef)` gives any cell's kind. Beyond an open edge
/// the nearest cell repeats. At an extraordinary point the diagonal counts as alike when every cell
/// round the point is. It leaves the columns of walls joined.
template <typename KindAt>
OverlayCell solveOverlayCell(const Surface& surface, CellRef cell, const KindAt& kindAt,
                             Joinings joinings = {}) {
  constexpr std::array kSides{West, South, East, North};
  constexpr std::array kDiagonals{NorthWest, SouthWest, SouthEast, NorthEast};
  OverlayCell result{kindAt(cell)};
  if (result.kind == 0) return result;
  const Joining joining = joiningOf(joinings, result.kind);
  const bool closed = joining == Joining::Roof || joining == Joining::Wall;
  const auto joins = [&](CellRef other) {
    return takesAsLike(joinings, result.kind, kindAt(other));
  };
  for (const Edge edge : Edge::all()) {
    const std::optional<Neighbour> next = surface.across(cell, edge);
    if (next ? joins(next->cell) : !closed) result.neighbours |= kSides[edge.index()];
    const Fan fan = surface.fanAt(cell, startOf(edge));
    bool alike = true;
    for (int i = 0; i < fan.size; ++i) {
      const bool counts = !fan.closed || fan.extraordinary || i == (fan.origin + 2) % 4;
      alike = alike && (!counts || joins(fan.blades[i].cell));
    }
    if (alike) result.neighbours |= kDiagonals[edge.index()];
  }
  return result;
}

/// Solves a whole overlay. Both spans have one element for each cell of the surface.
void solveOverlay(const Surface& surface, std::span<const uint8_t> kinds,
                  std::span<OverlayCell> cells, Joinings joinings = {});

/// Gives the empty cells of a solved overlay the backdrop of the first kind in it that has one.
void fillWithBackdrop(CellChannel<OverlayCell>& cells, Joinings joinings);

/// Sets the targets of an overlay to `kind`, or to nothing with 0, and updates the cells round
/// them. In an overlay that its backdrop fills, nothing is that backdrop.
void paintOverlay(const Surface& surface, CellChannel<OverlayCell>& cells,
                  std::span<const Target> targets, uint8_t kind, Joinings joinings = {});

}  // namespace quadrel

// Reshaping the heights of a plane or a planet.
#pragma once

#include <optional>

#include "quadrel/world/editing/footprint.hpp"

namespace quadrel {

enum class Sculpt : uint8_t { Raise, Lower, Smooth, Flatten, Noise, Erode };

/// Cells outside `limit` stay where they are, and no point passes the limit's altitudes.
struct Chisel {
  Sculpt how = Sculpt::Raise;
  Falloff falloff{};
  /// Metres for `Raise`, `Lower` and `Noise`. For the others, a part of their full effect, up to 1.
  /// `Smooth` works at the scale of the radius, so it lowers a hill as quickly as a bump.
  float amount = 1;
  float level = 0;  ///< The altitude that `Flatten` makes for.
  std::optional<Limit> limit{};
};

/// `Flatten` works from `strokeStart`, the geometry before the stroke, which keeps the bank of a
/// flattened area from steepening for as long as the brush is held.
void sculpt(World& world, const Waypoint& centre, const Chisel& chisel,
            const Geometry& strokeStart);

/// An even slope from the ground at one place to the ground at another, with a landing at each end.
void buildRamp(World& world, const Waypoint& from, const Waypoint& to, Falloff falloff,
               const std::optional<Limit>& limit);

}  // namespace quadrel

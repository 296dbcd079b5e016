#pragma once

#include "quadrel/generate/auto_paint.hpp"
#include "quadrel/world/regions.hpp"

namespace quadrel::app {

/// The settings that several tools or commands share. A tool keeps any others as its own members.
struct Brush {
  static constexpr int kLargestRadius = 64;
  bool reversed = false;  ///< Unlocks, drains or clears, as Shift does.
  bool limited = false;
  Limit limit;

  int paintRadius = 2;
  BrushShape shape = BrushShape::Round;
  int material = 0;
  Rotation rotation;
  int autotileId = 0;  ///< The autotile to paint instead of the material, if not 0.
  Variation variation;
  bool strict = false;

  // These are valid for the autotile `overlayAutotileId`. See `resolveOverlay`.
  int overlay = 0;
  int defaultOverlay = 0;
  int overlayAutotileId = 0;

  int softRadius = 12;
  float strength = 4;  ///< `Raise` moves the ground by this many cell widths a second.
  float softness = 1;
  float levelSoftness = 0.5F;  ///< For the tools that leave a level middle.
  float height = 12;

  GroundRules rules;
  bool rulesReplaceAll = false;
  int materialBeforePath = 0;  ///< Restored when the Road tool is deselected.

  std::optional<Limit> getLimit() const { return limited ? std::optional(limit) : std::nullopt; }

  /// Returns the overlay on which to paint `autotileId`. For a newly chosen autotile that is the
  /// overlay with most cells of it, or the top one if the world has none.
  int resolveOverlay(const World& world);

  /// Applies `remap` to the material indices, and clamps all indices to the art of `world`.
  void adaptToWorld(const World& world, const MaterialRemap& remap);

  /// Returns `rules`, with the altitudes that it lacks taken from `defaults`.
  GroundRules resolveRules(const GroundRules& defaults) const;
};

}  // namespace quadrel::app

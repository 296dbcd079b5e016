// The steps that `Editor` applies to edits: painting in parts, tints, and the protection of locks.
// `Painter` protects a locked cell's ground tiles. These functions protect its autotiles, and the
// heights and tints at its four corners.
#pragma once

#include "quadrel/world/editing/footprint.hpp"

namespace quadrel {

/// Paints a large region in parts, which keeps the painter's scratch memory small. Strict paint is
/// judged whole. If it is refused or cancelled, the caller must revert the earlier parts.
std::optional<Refusal> paintInParts(Painter& painter, std::span<const TargetRun> runs, Paint paint,
                                    const Progress& progress);

/// The median tint of each material, from a sample of the world. It is white for one that is
/// absent.
std::vector<Tint> usualTints(const World& world);

/// Gives `defaultTints[material]` to each point whose material differs from that in `before`,
/// unless the old material has the same default: the point's tint was then painted by hand.
void retint(World& world, const CellChannel<Cell>& before, std::span<const Tint> defaultTints);

/// Moves the tints round a place `amount` of the way to `colour`. White is no tint.
void paintTint(World& world, const Waypoint& centre, Falloff falloff, Tint colour, float amount);

/// Returns `targets` without the locked cells.
std::vector<Target> excludeLockedCells(const World& world, std::span<const Target> targets);

/// Gives each corner of a locked cell the height and tint that it had in the snapshot `before`.
void restoreLockedPoints(const World& before, World& world);

/// Returns the first locked cell that has a layer of `material`.
std::optional<CellRef> findLockedCell(const World& world, int material);

}  // namespace quadrel

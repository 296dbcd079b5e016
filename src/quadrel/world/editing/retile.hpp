// Gives a painted world other art, or another order of its materials.
#pragma once

#include "quadrel/world/world.hpp"

namespace quadrel {

/// `art` with its materials in the order of the world's, matched by name, and any new ones on top.
/// Materials that it lacks stay as they are. Throws if it lacks a kind of autotile that is in use.
Art artFor(const World& world, const Art& art);

/// Whether cells that were solved for one bank are right for the other as they are.
bool haveSameTiles(const Bank& a, const Bank& b);

/// Switches to art from `artFor`. Every corner, crossing and lock stays, and so do variants where
/// the new art has as many.
void retile(World& world, const Art& art);

/// Makes the material that was `newOrder[i]` material i, and solves the ground again, since the
/// order decides which material lies on top. Each corner keeps its material and rotation, and empty
/// cells and locks stay. A locked cell keeps its tiles too, unless its own layers change order.
/// Only where imported cells disagree may a corner change.
///
/// Throws, and leaves the world as it was, unless `newOrder` names each material once and the bank
/// has every transition.
void reorderMaterials(World& world, std::span<const int> newOrder);

/// Takes a material out of the bank, and puts `substitute` wherever it lay. Throws as
/// `reorderMaterials` does, if the two are the same, or if a locked cell contains `material`.
/// Returns each material's new index, in which `material` maps to its substitute.
std::vector<int> removeMaterial(World& world, int material, int substitute);

}  // namespace quadrel

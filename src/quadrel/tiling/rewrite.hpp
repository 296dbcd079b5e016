#pragma once

#include "quadrel/tiling/cell_rule.hpp"
#include "quadrel/tiling/draft.hpp"

namespace quadrel {

/// Which variants placed cells get.
struct Variation {
  enum class Size : uint8_t { Mixed, Small, Large };

  Size size = Size::Mixed;
  bool cyclic = false;  ///< In turn rather than by hash. Small, unless `size` is `Large`.
  uint32_t reroll = 0;  ///< Anything but 0 gives other variants than the world's seed does.

  /// For a uniform block with these dice.
  constexpr bool wantsLarge(Dice block) const {
    return size == Size::Large || (size == Size::Mixed && !cyclic && block.blockIsLarge());
  }
};

/// Writes a legal draft into its cells. Only cells and crossings that the draft affects change: a
/// rewritten cell copies each crossing that its neighbour keeps.
void rewrite(Draft& draft, uint32_t seed, const Variation& variation);

}  // namespace quadrel

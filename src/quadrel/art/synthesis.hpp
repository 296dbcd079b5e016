// Makes tiles with matching borders from one photograph.
//
// The photograph is levelled, and its plainest part becomes a tile that wraps: the frame. Each
// variant is another part, set into that frame along minimum-error cuts, so that only a thin and
// wandering rim is shared and no pixel is a blend of two.
#pragma once

#include <optional>
#include <span>

#include "quadrel/art/bank.hpp"

namespace quadrel {

inline constexpr float kLeastPhotographScale = 2.5F;
inline constexpr float kGreatestPhotographScale = 16;

struct Variants {
  std::vector<TileArt> small;
  std::vector<TileArt> large;
};

/// The photograph need not tile or be square. Its shorter side covers `scale` cells; by default as
/// many as it has pixels for, from three to six.
Variants synthesiseVariants(const TileArt& photograph, int tileSize,
                            std::optional<float> scale = std::nullopt);

/// Evens out colour, height and normals over distances of more than about four times `step`
/// pixels, and spreads the heights round the middle of their range.
void levelPhotograph(TileArt& photograph, int step);

/// Takes from each tile the pattern of shade and contrast that all their cells have in common,
/// which is what the eye reads as a grid. Every cell changes alike, so borders that matched still
/// match.
void removeCommonPattern(std::span<TileArt> tiles, int tileSize);

/// Keeps `frame` near each of `edges`, out to a cut that runs at most `depth` pixels in, and
/// `inside` everywhere else. The two are of one size. The outermost pixels are always the frame's.
/// Colours and normals meet at the cut; heights slope across it, since a step would catch the
/// light.
TileArt quiltTiles(const TileArt& frame, TileArt inside, std::span<const Edge> edges, int depth);

/// The squared distance between two pixels, heights included.
inline int computeError(Rgba a, Rgba b) {
  const auto square = [](int value) { return value * value; };
  return square(a.r - b.r) + square(a.g - b.g) + square(a.b - b.b) + square(a.a - b.a) / 8;
}

}  // namespace quadrel

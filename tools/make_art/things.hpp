// The things that lie on the ground. Each stays inside its spot.
#pragma once

#include <array>

#include "canvas.hpp"

namespace quadrel::art {

/// A random convex polygon inside the unit square, with rounded corners.
class Outline {
 public:
  explicit Outline(Random& random);
  /// The distance from the edge: 0 on it, negative outside and about 0.7 in the middle.
  float depthAt(vec2 at, float rounding) const;

 private:
  std::array<vec3, 7> sides_;  ///< Outward normal and distance from the middle.
};

struct Stone {
  vec3 colour;
  float base = 0;          ///< The height of its rim.
  float thickness = 0.6F;  ///< As a share of its radius.
  float rounding = 0.2F;   ///< From 0.05, crushed, to 0.4, river-worn.
};

/// A grass blade, needle or straw. It tapers and brightens from root to tip.
struct Blade {
  vec3 colour;
  float angle;
  float width;
  float rootHeight;
  float tipHeight;
  float bend = 0;       ///< Sideways sag, as a share of its half length.
  float rootShade = 1;  ///< The brightness at the root.
  float taper = 0.8F;
};

/// Blades that fan out from one root.
struct Tuft {
  vec3 colour;
  int blades;
  float bladeWidth;
  float height;
  float fan;  ///< How far the blades stray to either side, in radians.
};

void drawStone(Canvas& canvas, Spot spot, const Stone& stone, Random& random);
void drawBlade(Canvas& canvas, Spot spot, const Blade& blade);
void drawTuft(Canvas& canvas, Spot spot, const Tuft& tuft, Random& random);
void drawLeaf(Canvas& canvas, Spot spot, vec3 colour, float angle, float level);
/// Leaves round a centre: clover, wood sorrel or a flower's petals.
void drawWhorl(Canvas& canvas, Spot spot, int leaves, vec3 colour, float angle, float level);
void drawFrond(Canvas& canvas, Spot spot, vec3 colour, float level, Random& random);
/// A cushion of tiny shoots that thins out towards its rim.
void drawMoss(Canvas& canvas, Spot spot, vec3 colour, Random& random);
/// Adds a smooth mound, or a dent if `rise` is negative.
void drawMound(Canvas& canvas, Spot spot, float rise);
/// Adds a low pyramid with flat facets, or chisels one out if `rise` is negative.
void drawFacets(Canvas& canvas, Spot spot, float rise, Random& random);
/// Cuts a jagged crack that runs roughly along `angle` and closes at both ends.
void drawCrack(Canvas& canvas, Spot spot, float angle, float width, float depth, Random& random);

}  // namespace quadrel::art

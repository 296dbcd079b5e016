// The two sources of randomness that keep a material's borders matching.
//
// Whatever touches a tile's border comes from one set that repeats every cell and is shared by all
// of the material's tiles. Everything else is the tile's own. Both have the same statistics, so the
// border does not show and nothing needs a cross-fade. Lengths are in cells.
#pragma once

#include <functional>

#include "image.hpp"
#include "random.hpp"

namespace quadrel::art {

inline constexpr int kSupersampling = 3;

/// A crowd of things of one kind. Small ones outnumber large ones.
struct Crowd {
  int perCell;  ///< Rounded to a square number.
  float minRadius;
  float maxRadius;
};

/// The disc inside which one thing must stay.
struct Spot {
  vec2 centre;
  float radius;
};

/// Every call takes a fresh seed, so all tiles of a material must make the same calls in order.
class Tile {
 public:
  Tile(uint32_t material, int variant, int cells, int pixelsPerCell)
      : material_(material),
        variant_(variant),
        cells_(cells),
        samplesPerCell_(pixelsPerCell * kSupersampling) {}

  int cells() const { return cells_; }
  int samplesPerCell() const { return samplesPerCell_; }
  int side() const { return cells_ * samplesPerCell_; }

  uint32_t nextSharedSeed() { return hashOf(material_, calls_++); }
  uint32_t ownSeed(uint32_t sharedSeed) const { return hashOf(~sharedSeed, variant_, cells_); }

  /// Fractal noise with mean 0 and a deviation near 1, from `frequency` lattice steps per cell.
  Field noise(ivec2 frequency, int octaves, float gain = 0.5F);

  void scatter(const Crowd& crowd, const std::function<void(Spot, Random&)>& draw);

 private:
  void addOctave(Field& field, ivec2 frequency, float amplitude);

  uint32_t material_;
  int variant_;
  int cells_;
  int samplesPerCell_;
  int calls_ = 0;
};

}  // namespace quadrel::art

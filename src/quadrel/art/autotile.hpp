// Overlay art in memory.
#pragma once

#include <string>
#include <vector>

#include "quadrel/art/image.hpp"
#include "quadrel/tiling/overlay.hpp"
#include "quadrel/tiling/palette.hpp"

namespace quadrel {

struct Autotile {
  std::string name;
  int quarterSize = 16;  ///< Half a tile, in pixels.
  Palette palette = kFivePiecePalette;
  /// One picture for each step of the animation, in the order played. Piece p lies at quarter
  /// (p % kPieceColumns, p / kPieceColumns), and a picture holds every piece of the palette.
  std::vector<Image> frames;
  float framesPerSecond = 4;
  std::string builtInName{};  ///< Set for built-in art, which saved worlds only name.
  Joining joining = Joining::Plain;
  std::bitset<256> joins{};  ///< Further kinds towards which this one has no edge.
  uint8_t outsideOf = 0;     ///< The kind whose art this one carries on into empty cells, if any.
  bool countedLast = false;  ///< It takes its number after the other kinds of all sheets.

  /// Small tiles are drawn with hard pixels.
  bool isPixelArt() const { return quarterSize <= 24; }

  int frameAt(double seconds) const {
    return static_cast<int>(static_cast<uint64_t>(std::max(seconds, 0.0) * framesPerSecond) %
                            frames.size());
  }

  Image piece(int frame, int number) const {
    return frames[frame].crop(number % kPieceColumns * quarterSize,
                              number / kPieceColumns * quarterSize, quarterSize, quarterSize);
  }

  /// The whole tile for a set of like neighbours.
  Image tile(int frame, int neighbours) const {
    Image whole(2 * quarterSize, 2 * quarterSize);
    for (int quarter = 0; quarter < 4; ++quarter) {
      whole.paste(piece(frame, palette[neighbours][quarter]), quarter % 2 * quarterSize,
                  quarter / 2 * quarterSize);
    }
    return whole;
  }
};

/// Kind k of an overlay is element k - 1.
using Autotiles = std::vector<Autotile>;

inline bool isInvisible(const Image& picture) {
  return std::ranges::all_of(picture.values, [](Rgba pixel) { return pixel.a == 0; });
}

std::vector<JoinRule> joiningsOf(const Autotiles& kinds);

/// Adds kinds that refer to each other by their own numbers. There must be room for them.
void appendKinds(Autotiles& kinds, Autotiles more);

/// Moves the kinds that are counted last to the end, and the outsides after even those.
void sortKinds(Autotiles& kinds);

}  // namespace quadrel

// Pictures whose samples are numbers of any range, as TIFF and EXR files hold them.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <optional>

#include "quadrel/art/image.hpp"
#include "quadrel/base/limits.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

/// What a picture's header says.
struct ImageInfo {
  glm::ivec2 size{0};
  int channels = 0;  ///< Grey, grey and alpha, RGB, or RGBA.
};

struct Raster {
  std::vector<Grid<float>> channels;
  /// The largest value that unsigned samples can hold. Signed and floating ones have none.
  std::optional<float> white;
  int orientation = 1;   ///< As in TIFF and Exif.
  std::string unitName;  ///< Of the samples, if an EXR header states it.

  /// Whether there is one channel besides alpha, or three that are the same.
  bool hasOneBand() const;
};

/// Throws if a picture has more than `most` pixels on a side.
void requireSideWithin(const Path& path, glm::i64vec2 size, int most = limits::kImageSide);

/// Throws if a file that stores `storedCount` samples describes a large grid that is almost all
/// gaps. A few bytes could otherwise claim gigabytes.
void requireCoverage(const Path& path, int64_t storedCount, glm::i64vec2 gridSize);

/// Converts to float, saturating at about the largest finite value.
inline float saturateToFloat(double value) {
  return static_cast<float>(std::clamp(value, -3e38, 3e38));
}

/// A picture as it is meant to be seen, given its orientation tag.
template <typename T>
Grid<T> upright(Grid<T> stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation > 4;
  const bool mirrorsX = orientation % 4 >= 2;
  const bool mirrorsY = orientation % 4 == 3 || orientation % 4 == 0;
  Grid<T> result(transposed ? stored.height : stored.width,
                 transposed ? stored.width : stored.height);
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) {
      const int column = mirrorsX ? result.width - 1 - x : x;
      const int row = mirrorsY ? result.height - 1 - y : y;
      result.at(x, y) = transposed ? stored.at(row, column) : stored.at(column, row);
    }
  }
  return result;
}

/// Floats are taken as linear light if `isColour`, and otherwise as they are.
Image imageOf(const Raster& raster, bool isColour);
/// The first channel. Floats that do not lie from 0 to 1 are stretched over the levels.
Grid<uint16_t> levelsOf(const Raster& raster);

/// Gives each fully transparent pixel the colour of the visible pixels near it. Engines filter
/// straight alpha, so a black transparent pixel would darken the edge of a leaf and its mipmaps.
Image bleedColours(Image image);

}  // namespace quadrel

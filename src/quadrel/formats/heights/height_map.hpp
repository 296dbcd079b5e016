// Height maps, from pictures, elevation models and raw files.
#pragma once

#include <glm/glm.hpp>

#include <optional>

#include "quadrel/art/image.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

struct HeightMap {
  Grid<float> samples;                ///< While a file is being read, NaN is a void.
  bool inMetres = false;              ///< Otherwise they run from 0 for black to 1 for white.
  std::optional<glm::dvec2> spacing;  ///< Metres from one sample to the next, east and south.
};

/// The unit of a height file's horizontal coordinates.
enum class GridUnit : uint8_t { Metres, Feet, Degrees };
/// The unit of a height file's samples. `Normalised` runs from 0 for black to 1 for white.
enum class HeightUnit : uint8_t { Metres, Feet, Normalised };

/// Overrides for what a height file states or implies.
struct HeightFileOptions {
  int width = 0;  ///< Of a raw file. With both sides 0 it is square. One side implies the other.
  int height = 0;
  std::optional<bool> bigEndian;  ///< For a raw file.
  std::optional<GridUnit> gridUnit;
  std::optional<HeightUnit> heightUnit;
  std::string channelName;  ///< A channel or a layer of an EXR file.
  /// If set, a sample spacing that is ambiguous or out of range is an error. Otherwise it is
  /// omitted. `loadSource` sets this when the file determines the cell size.
  bool requiresSpacing = false;
  /// If set, a sidecar file does not turn grey levels into metres. `loadSource` sets this when it
  /// is given the distance from black to white.
  bool hasHeightScale = false;

  bool hasRawLayout() const { return width != 0 || height != 0 || bigEndian.has_value(); }
  bool operator==(const HeightFileOptions&) const = default;
};

/// Reads a height file, or a directory of tiles. Voids are filled, and the steps of an 8-bit map
/// are smoothed by half a level at most. Heights are finite, and a spacing lies within
/// `limits::kCellSizes`. Each inference is reported in `warnings`.
HeightMap readHeightMap(const Path& path, const HeightFileOptions& options, Notices& warnings);

/// What to multiply a map's samples by, given the metres that are asked for from its lowest value
/// to its highest, or for a picture from black to white. Nothing if that is left to the caller.
std::optional<float> scaleOf(const HeightMap& map, std::optional<float> metres);
/// `heights` come from `map`. If it is in metres, its lowest ground stays where it is.
void scaleHeights(Grid<float>& heights, const HeightMap& map, float scale);

}  // namespace quadrel

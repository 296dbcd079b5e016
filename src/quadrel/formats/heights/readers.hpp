// A reader for each format of height file. They return samples as stored, with the file's metadata.
#pragma once

#include <cmath>

#include "quadrel/formats/heights/georeference.hpp"
#include "quadrel/formats/image/raster.hpp"

namespace quadrel {

struct HeightRaster {
  Grid<float> samples;         ///< NaN is a void.
  std::optional<float> white;  ///< The largest value of an unsigned sample type.
  bool isElevation = false;    ///< Whether the file states that the samples are not grey levels.
  HeightMetadata metadata;
  std::string encodingName;  ///< An encoding that was inferred from the samples, or empty.
};

/// Whether `sample` is one of the values that mark a void by convention.
inline bool isVoidMarker(float sample) {
  return std::abs(sample) >= 1e20F || sample == -9999 || sample == -32767 || sample == -32768 ||
         sample == -99999;
}

/// Makes a void of each sample where `mask` is 0. `mask` is empty, or has the size of `samples`.
inline void applyMask(const Grid<float>& mask, Grid<float>& samples) {
  for (size_t index = 0; index < mask.values.size(); ++index)
    if (mask.values[index] == 0) samples.values[index] = NAN;
}

/// Whether the extension is `.raw`, `.r8`, `.r16` or `.r32`.
bool hasRawExtension(const Path& path);
HeightRaster readRawHeights(const Path& path, const HeightFileOptions& raw);
/// Reads a tile of the Shuttle Radar Topography Mission, whose position is in its name.
HeightRaster readSrtm(const Path& path);

/// These test `header`, the first bytes of a file.
bool isEsriAsciiHeader(std::string_view header);
bool isXyzHeader(std::string_view header);
HeightRaster readEsriAscii(const Path& path);
/// Reads lines of x, y and z. The points lie on a regular grid, in any order.
HeightRaster readXyz(const Path& path);

class TiffFile;
HeightMetadata readGeoTiffMetadata(const TiffFile& file);
/// Reads any TIFF. `isGeoreferenced` says that a sidecar file gives its position.
HeightRaster readTiffHeights(const Path& path, bool isGeoreferenced);

enum class HeightCode : uint8_t { Grey, TerrainRgb, Terrarium };
/// How a picture holds heights, if it does.
std::optional<HeightCode> heightCodeOf(const Image& picture);
/// Returns the heights in the channels of a TIFF or EXR. Throws if they hold other colours.
HeightRaster extractHeights(const Path& path, Raster raster);
/// Reads a format that `readImage` decodes. Transparent pixels are voids if `isGeoreferenced`.
HeightRaster readImageHeights(const Path& path, bool isGeoreferenced);

/// Whether `directory` holds height tiles, and no other images. Only headers are read.
bool isMosaicDirectory(const Path& directory);

/// Joins the tiles in `directory`, each read as by `readHeightFile`. They are positioned by their
/// georeferencing, or else by indices in their names, as in "land_x0_y1.png". Gaps are voids.
HeightRaster readMosaic(const Path& directory, const HeightFileOptions& options, Notices& warnings);

}  // namespace quadrel

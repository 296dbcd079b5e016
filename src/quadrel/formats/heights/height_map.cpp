#include "quadrel/formats/heights/height_map.hpp"

#include <cmath>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/fitting.hpp"
#include "quadrel/formats/heights/height_file.hpp"
#include "quadrel/formats/heights/readers.hpp"
#include "quadrel/formats/terrain/terrain_import.hpp"

namespace quadrel {
namespace {

/// Whether the samples are elevations, rather than levels from black to white.
bool holdsElevations(const Path& path, const HeightRaster& raster, const HeightFileOptions& options,
                     Notices& warnings) {
  if (options.heightUnit) return options.heightUnit != HeightUnit::Normalised;
  if (raster.isElevation) return true;
  const bool isGeoreferenced = raster.metadata.transform.has_value();
  const auto hasSampleOutside = [&](float min, float max) {
    return std::ranges::any_of(raster.samples.values,
                               [=](float sample) { return sample < min || sample > max; });
  };
  if (raster.white) {
    // No elevation on Earth reaches half of the 16-bit range, and a stretched image exceeds it.
    return isGeoreferenced && !options.hasHeightScale && *raster.white > UINT8_MAX &&
           !hasSampleOutside(0, INT16_MAX);
  }
  // Filtering and lossy compression overshoot a little.
  if (isGeoreferenced || hasSampleOutside(-0.05F, 1.05F)) return true;
  addFileNotice(
      warnings, path,
      "no unit is stated and all samples lie from 0 to 1, so they are read as black to white; "
      "--height-unit metres overrides that");
  return false;
}

/// Returns the metres in one unit of elevation. The result is negative for depths.
double resolveVerticalUnit(const Path& path, const Crs& crs, std::optional<HeightUnit> unitOverride,
                           Notices& warnings) {
  if (unitOverride) return unitOverride == HeightUnit::Feet ? kMetresPerFoot : 1;
  if (crs.verticalUnit) return *crs.verticalUnit;
  if (crs.type == CrsType::Geographic || std::abs(crs.horizontalUnit - kMetresPerFoot) > 1e-4)
    return 1;
  addFileNotice(warnings, path,
                "the grid is in feet and no vertical unit is stated, so heights are read as "
                "feet too; --height-unit metres overrides that");
  return crs.horizontalUnit;
}

/// Returns the number of voids. Throws if there is nothing else, or a height is out of range.
int64_t validateHeights(const Path& path, const std::vector<float>& heights) {
  int64_t voidCount = 0;
  for (const float height : heights) {
    voidCount += std::isnan(height) ? 1 : 0;
    if (std::abs(height) > kMaxHeight) {
      throwFileError(Cause::TooLarge, path, "a height of {:g} is past the limit of {} metres",
                     height, kMaxHeight);
    }
  }
  if (voidCount == std::ssize(heights))
    throw fileError(Cause::Malformed, path, "every sample is a void");
  return voidCount;
}

}  // namespace

HeightMap readHeightMap(const Path& path, const HeightFileOptions& options, Notices& warnings) {
  if (options == HeightFileOptions{.requiresSpacing = options.requiresSpacing}) {
    if (std::optional<HeightMap> exported = readExportedHeightMap(path))
      return std::move(*exported);
  }
  HeightRaster raster =
      isFolder(path) ? readMosaic(path, options, warnings) : readHeightFile(path, options);
  if (!raster.encodingName.empty())
    addFileNotice(warnings, path, "read as {}", raster.encodingName);
  Crs& crs = raster.metadata.crs;
  if (options.gridUnit) {
    crs = {.type = options.gridUnit == GridUnit::Degrees ? CrsType::Geographic : CrsType::Planar,
           .horizontalUnit = options.gridUnit == GridUnit::Feet ? kMetresPerFoot : 1,
           .verticalUnit = crs.verticalUnit};
  }

  const bool inMetres = holdsElevations(path, raster, options, warnings);
  const double factor = inMetres ? resolveVerticalUnit(path, crs, options.heightUnit, warnings)
                                 : 1. / raster.white.value_or(1);
  HeightMap map{std::move(raster.samples), inMetres};
  if (factor != 1) {
    for (float& sample : map.samples.values) sample = saturateToFloat(sample * factor);
  }
  const int64_t voidCount = validateHeights(path, map.samples.values);
  try {
    map.spacing = computeSpacing(path, raster.metadata, map, warnings);
  } catch (const Error&) {
    if (options.requiresSpacing) throw;
  }
  if (voidCount > 0) {
    fillVoids(map.samples);
    addFileNotice(warnings, path, "filled {} voids from their neighbours", voidCount);
  }
  if (!map.inMetres) smoothTerraces(map.samples);
  return map;
}

std::optional<float> scaleOf(const HeightMap& map, std::optional<float> metres) {
  if (!map.inMetres) return metres;
  const auto [low, high] = std::ranges::minmax(map.samples.values);
  return metres && high > low ? *metres / (high - low) : 1;
}

void scaleHeights(Grid<float>& heights, const HeightMap& map, float scale) {
  const float base = map.inMetres ? std::ranges::min(map.samples.values) : 0;
  for (float& height : heights.values) height = base + (height - base) * scale;
}

}  // namespace quadrel

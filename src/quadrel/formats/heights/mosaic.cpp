#include <charconv>
#include <map>
#include <utility>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/height_file.hpp"
#include "quadrel/formats/heights/readers.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/tiff_file.hpp"

namespace quadrel {
namespace {

struct MosaicTile {
  Path path;
  HeightRaster raster;
  glm::i64vec2 offset{0};  ///< Of its first sample, in columns and rows of the mosaic.

  glm::i64vec2 getSize() const { return {raster.samples.width, raster.samples.height}; }
};

std::vector<Path> listMosaicFiles(const Path& directory) {
  std::vector<Path> paths = listFolder(directory);
  std::erase_if(paths, [](const Path& path) {
    // GDAL's masks and overviews are TIFF files too.
    return isFolder(path) || extensionOf(path) == ".msk" || extensionOf(path) == ".ovr" ||
           detectHeightFormat(path) == HeightFormat::Unknown;
  });
  return paths;
}

/// Returns the column and row in a name that ends like "x0_y1", "X0-Y1" or "x0y1".
std::optional<glm::ivec2> parseMosaicIndex(const Path& path) {
  const std::string stem = lowerCase(path.stem().string());
  std::string_view name = stem;
  glm::ivec2 index;
  for (const int axis : {1, 0}) {
    const size_t start = name.rfind("xy"[axis]);
    if (start == std::string_view::npos) return std::nullopt;
    const char* end = name.data() + name.size();
    int16_t value = 0;
    const std::from_chars_result result = std::from_chars(name.data() + start + 1, end, value);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    index[axis] = value;
    name = name.substr(0, start);
    if (name.ends_with('_') || name.ends_with('-')) name.remove_suffix(1);
  }
  return index;
}

Error makeTileMismatchError(const MosaicTile& tile, const MosaicTile& reference,
                            std::string_view property, std::string_view remedy) {
  return fileError(Cause::Malformed, tile.path,
                   fmt::format("its {} differs from that of {}; {}", property,
                               reference.path.filename().string(), remedy));
}

void requireCompatibleTiles(const MosaicTile& tile, const MosaicTile& reference) {
  const HeightRaster& a = tile.raster;
  const HeightRaster& b = reference.raster;
  if (a.metadata.transform.has_value() != b.metadata.transform.has_value() ||
      a.metadata.crs != b.metadata.crs)
    throw makeTileMismatchError(tile, reference, "coordinate system",
                                "merge the tiles with gdalwarp");
  if (!a.metadata.transform && tile.getSize() != reference.getSize())
    throw makeTileMismatchError(tile, reference, "size", "tiles must have one size");
  if (a.encodingName != b.encodingName || a.isElevation != b.isElevation ||
      (!a.isElevation && a.white != b.white)) {
    throw makeTileMismatchError(tile, reference, "sample format",
                                "tiles must have one format, and raw ones may need --big-endian");
  }
}

/// Returns the offset of `tile` in the grid of `reference`. Throws unless their samples align.
glm::i64vec2 locateGeoreferencedTile(const MosaicTile& tile, const MosaicTile& reference) {
  constexpr double kAlignmentTolerance = 0.05;
  const GeoTransform& grid = *reference.raster.metadata.transform;
  const glm::dmat2 toSamples = glm::inverse(glm::dmat2(grid.columnStep, grid.rowStep));
  const auto locatePoint = [&](glm::dvec2 point) {
    return toSamples * (tile.raster.metadata.transform->transformPoint(point) - grid.origin);
  };
  const glm::dvec2 offset = glm::round(locatePoint({0, 0}));
  for (const glm::dvec2 corner : {glm::dvec2(0), {tile.getSize().x, 0}, {0, tile.getSize().y}}) {
    if (!(glm::distance(locatePoint(corner), offset + corner) <= kAlignmentTolerance)) {
      throw makeTileMismatchError(tile, reference, "sample spacing or alignment",
                                  "merge the tiles with gdalwarp");
    }
  }
  return glm::clamp(offset, -1e9, 1e9);
}

/// How the borders of adjacent tiles compare.
struct SeamStatistics {
  double mismatch = 0;   ///< The sum of the differences across the seams.
  double variation = 0;  ///< The sum of the differences along them.
};

/// Compares each tile with its neighbours to the east and to the south. `rowDirection` is 1 if the
/// row index grows southwards, and -1 otherwise.
SeamStatistics measureSeams(const std::map<std::pair<int, int>, const Grid<float>*>& tiles,
                            int rowDirection) {
  SeamStatistics statistics;
  const auto addSamples = [&](float sample, float across, float along) {
    if (std::isnan(sample + across + along)) return;
    statistics.mismatch += std::abs(sample - across);
    statistics.variation += std::abs(sample - along);
  };
  for (const auto& [index, tile] : tiles) {
    const int right = tile->width - 1;
    const int bottom = tile->height - 1;
    if (const auto east = tiles.find({index.first + 1, index.second}); east != tiles.end()) {
      for (int y = 0; y <= bottom; ++y)
        addSamples(tile->at(right, y), east->second->at(0, y), tile->clamped(right, y + 1));
    }
    if (const auto south = tiles.find({index.first, index.second + rowDirection});
        south != tiles.end()) {
      for (int x = 0; x <= right; ++x)
        addSamples(tile->at(x, bottom), south->second->at(x, 0), tile->clamped(x + 1, bottom));
    }
  }
  return statistics;
}

/// Sets the offsets of tiles that have indices in their names. Programs differ in the direction of
/// the row index, and in whether neighbours share their border samples. The seams show both.
void arrangeIndexedTiles(std::vector<MosaicTile>& tiles) {
  std::map<std::pair<int, int>, const Grid<float>*> tileAtIndex;
  for (const MosaicTile& tile : tiles) {
    const glm::ivec2 index = *parseMosaicIndex(tile.path);
    if (!tileAtIndex.emplace(std::pair(index.x, index.y), &tile.raster.samples).second) {
      throwFileError(Cause::Malformed, tile.path,
                     "another tile is also x{} y{}; keep one set of tiles in the directory",
                     index.x, index.y);
    }
  }
  const int rowDirection =
      measureSeams(tileAtIndex, -1).mismatch < measureSeams(tileAtIndex, 1).mismatch ? -1 : 1;
  const SeamStatistics seams = measureSeams(tileAtIndex, rowDirection);
  const glm::i64vec2 size = tiles[0].getSize();
  // Level borders match in any case. Tiles that share theirs have 2^n + 1 samples a side.
  const bool sharesBorders = seams.mismatch == 0 && (seams.variation > 0 || size.x % 2 == 1);
  const glm::i64vec2 stride =
      (size - int64_t{sharesBorders ? 1 : 0}) * glm::i64vec2(1, rowDirection);
  for (MosaicTile& tile : tiles) tile.offset = glm::i64vec2(*parseMosaicIndex(tile.path)) * stride;
}

struct MosaicBounds {
  glm::i64vec2 min{INT32_MAX};
  glm::i64vec2 max{INT32_MIN};

  void addTile(const MosaicTile& tile) {
    min = glm::min(min, tile.offset);
    max = glm::max(max, tile.offset + tile.getSize());
  }
};

}  // namespace

bool isMosaicDirectory(const Path& directory) {
  const auto isTile = [](const Path& path) {
    const HeightFormat format = detectHeightFormat(path);
    if (format == HeightFormat::EsriAscii || format == HeightFormat::Xyz ||
        format == HeightFormat::Srtm)
      return true;
    const bool hasPosition = parseMosaicIndex(path) || !findSidecars(path).worldFile.empty();
    if (format == HeightFormat::Raw || format == HeightFormat::Exr) return hasPosition;
    if (format == HeightFormat::Image) return hasPosition && infoOfImage(path).channels < 3;
    const TiffFile file(path);
    return file.info().channels < 3 && (hasPosition || readGeoTiffMetadata(file).transform);
  };
  try {
    const std::vector<Path> paths = listMosaicFiles(directory);
    return !paths.empty() && std::ranges::none_of(listFolder(directory), isFolder) &&
           std::ranges::all_of(paths, isTile);
  } catch (const Error&) {
    return false;
  }
}

HeightRaster readMosaic(const Path& directory, const HeightFileOptions& options,
                        Notices& warnings) {
  std::vector<MosaicTile> tiles;
  MosaicBounds bounds;
  int64_t storedCount = 0;
  for (const Path& path : listMosaicFiles(directory)) {
    MosaicTile& tile = tiles.emplace_back(MosaicTile{path, readHeightFile(path, options)});
    const std::optional<glm::ivec2> index = parseMosaicIndex(path);
    if (!tile.raster.metadata.transform && !index) {
      throw fileError(Cause::Malformed, path,
                      "a tile needs georeferencing, or a name that ends like x0_y1; move other "
                      "images out of the directory");
    }
    requireCompatibleTiles(tile, tiles[0]);
    // Indexed tiles get their smallest possible offsets here, so that the limit applies early.
    tile.offset = tile.raster.metadata.transform
                      ? locateGeoreferencedTile(tile, tiles[0])
                      : glm::i64vec2(*index) * (tile.getSize() - int64_t{1});
    bounds.addTile(tile);
    requireSideWithin(directory, bounds.max - bounds.min);
    storedCount += std::ssize(tile.raster.samples.values);
  }
  if (tiles.empty()) throw fileError(Cause::Malformed, directory, "it holds no height tiles");
  if (!tiles[0].raster.metadata.transform) {
    arrangeIndexedTiles(tiles);
    bounds = {};
    for (const MosaicTile& tile : tiles) bounds.addTile(tile);
  }
  const glm::i64vec2 size = bounds.max - bounds.min;
  requireSideWithin(directory, size);
  requireCoverage(directory, storedCount, size);

  Grid<float> samples(static_cast<int>(size.x), static_cast<int>(size.y), NAN);
  for (MosaicTile& tile : tiles) {
    const Grid<float> source = std::exchange(tile.raster.samples, {});
    const glm::ivec2 corner = tile.offset - bounds.min;
    for (int y = 0; y < source.height; ++y) {
      for (int x = 0; x < source.width; ++x)
        if (!std::isnan(source.at(x, y))) samples.at(corner.x + x, corner.y + y) = source.at(x, y);
    }
  }
  HeightRaster mosaic = std::move(tiles[0].raster);
  mosaic.samples = std::move(samples);
  if (std::optional<GeoTransform>& transform = mosaic.metadata.transform)
    transform->origin = transform->transformPoint(bounds.min);
  addFileNotice(warnings, directory, "joined {} tiles into {}x{} samples", tiles.size(), size.x,
                size.y);
  return mosaic;
}

}  // namespace quadrel

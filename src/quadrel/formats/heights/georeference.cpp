#include "quadrel/formats/heights/georeference.hpp"

#include <cmath>
#include <numbers>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/raster.hpp"

namespace quadrel {
namespace {

constexpr double kMetresPerDegree = 6371000 * std::numbers::pi / 180;

/// Returns the mean absolute difference between adjacent samples that are not voids.
double computeMeanStep(const Grid<float>& samples) {
  double sum = 0;
  int64_t count = 0;
  for (int y = 0; y < samples.height; ++y) {
    for (int x = 0; x < samples.width; ++x) {
      for (const float neighbour : {samples.clamped(x + 1, y), samples.clamped(x, y + 1)}) {
        const double step = std::abs(neighbour - samples.at(x, y));
        if (!(step > 0)) continue;  // A level sea says nothing about the land.
        sum += step;
        ++count;
      }
    }
  }
  return count > 0 ? sum / static_cast<double>(count) : 0;
}

/// Decides whether coordinates with no stated system are metres or degrees. A degree is 111 km, so
/// the wrong unit gives either cliffs or a plane. Returns `Unstated` if both are plausible.
CrsType inferCrsType(const GeoTransform& transform, const HeightMap& map) {
  constexpr double kMaxPlanarSlope = 10;
  constexpr double kMinGeographicSlope = 100;
  const double step = glm::length(transform.rowStep);
  if (step * kMetresPerDegree > limits::kCellSizes[1]) return CrsType::Planar;
  for (const glm::dvec2 corner : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    const glm::dvec2 position = glm::abs(
        transform.transformPoint(corner * glm::dvec2(map.samples.width, map.samples.height)));
    const bool isLocalOrigin = std::max(position.x, position.y) <= step;
    if (isLocalOrigin || position.x > 360 + step || position.y > 90 + step) return CrsType::Planar;
  }
  if (!map.inMetres) return CrsType::Unstated;
  const double slope = computeMeanStep(map.samples) / step;
  return slope <= kMaxPlanarSlope       ? CrsType::Planar
         : slope >= kMinGeographicSlope ? CrsType::Geographic
                                        : CrsType::Unstated;
}

/// Returns the metres on the ground in one unit of easting and of northing, at `northing`. The
/// formulas are those of a sphere.
glm::dvec2 computeGroundScale(const Crs& crs, double northing) {
  const auto getParallelScale = [](double latitude) {
    constexpr double kMaxLatitude = 89 * std::numbers::pi / 180;
    return std::cos(std::clamp(latitude, -kMaxLatitude, kMaxLatitude));
  };
  const double unit = crs.horizontalUnit;
  const double arc = (northing - crs.falseNorthing) * unit / crs.semiMajorAxis;
  switch (crs.type) {
    case CrsType::Geographic:
      return glm::dvec2(getParallelScale(glm::radians(northing * unit)), 1) * unit *
             kMetresPerDegree * (crs.semiMajorAxis / kWgs84SemiMajorAxis);
    case CrsType::Mercator:
      return glm::dvec2(unit / (crs.equatorScale * std::cosh(arc / crs.equatorScale)));
    case CrsType::Equirectangular:
      return glm::dvec2(getParallelScale(arc) / crs.equatorScale, 1) * unit;
    default:
      return glm::dvec2(unit);
  }
}

}  // namespace

bool GeoTransform::isValid() const {
  return std::isfinite(origin.x + origin.y) &&
         std::isnormal(glm::determinant(glm::dmat2(columnStep, rowStep)));
}

void orientNorthUp(Grid<float>& samples, GeoTransform& transform) {
  enum : uint8_t { MirrorColumns = 2, MirrorRows = 4, Transpose = 5 };  // TIFF's orientations.
  if (std::abs(transform.columnStep.y) > std::abs(transform.columnStep.x)) {
    samples = upright(std::move(samples), Transpose);
    std::swap(transform.columnStep, transform.rowStep);
  }
  if (transform.columnStep.x < 0) {
    transform = {transform.transformPoint({samples.width, 0}), -transform.columnStep,
                 transform.rowStep};
    samples = upright(std::move(samples), MirrorColumns);
  }
  if (glm::determinant(glm::dmat2(transform.columnStep, transform.rowStep)) > 0) {
    transform = {transform.transformPoint({0, samples.height}), transform.columnStep,
                 -transform.rowStep};
    samples = upright(std::move(samples), MirrorRows);
  }
}

std::optional<glm::dvec2> computeSpacing(const Path& path, const HeightMetadata& metadata,
                                         const HeightMap& map, Notices& warnings) {
  const auto makeError = [&](Cause cause, const std::string& message) {
    return fileError(cause, path, message + ", or give --cell-size");
  };
  if (!metadata.transform) {
    if (metadata.transformError.empty()) return std::nullopt;
    throw makeError(Cause::Unsupported, metadata.transformError);
  }
  const GeoTransform& transform = *metadata.transform;
  Crs crs = metadata.crs;
  if (crs.type == CrsType::Unstated) {
    crs.type = inferCrsType(transform, map);
    if (crs.type == CrsType::Geographic) {
      addFileNotice(warnings, path,
                    "no coordinate system is stated, and the slopes fit only degrees; "
                    "--grid-unit metres overrides that");
    }
  }
  if (crs.type == CrsType::Unstated || crs.type == CrsType::Unsupported) {
    throw makeError(
        Cause::Unsupported,
        fmt::format("the coordinate system is {}, so the unit of the sample spacing ({:g}) is "
                    "unknown; give --grid-unit metres, feet or degrees",
                    crs.type == CrsType::Unstated ? "not stated" : "not recognised",
                    glm::length(transform.rowStep)));
  }

  const glm::dvec2 centre =
      transform.transformPoint(glm::dvec2(map.samples.width, map.samples.height) / 2.);
  if (crs.type == CrsType::Geographic && std::abs(centre.y * crs.horizontalUnit) > 90) {
    throw makeError(Cause::Malformed,
                    fmt::format("the coordinates are in degrees, and {:g} is not a latitude; give "
                                "--grid-unit metres or feet",
                                centre.y));
  }
  const glm::dvec2 groundScale = computeGroundScale(crs, centre.y);
  const glm::dvec2 east = transform.columnStep * groundScale;
  const glm::dvec2 south = transform.rowStep * groundScale;
  const glm::dvec2 spacing(glm::length(east), glm::length(south));
  const auto isInRange = [](double metres) {
    constexpr double kRoundingTolerance = 1e-6;
    return metres >= limits::kCellSizes[0] * (1 - kRoundingTolerance) &&
           metres <= limits::kCellSizes[1] * (1 + kRoundingTolerance);
  };
  if (!isInRange(spacing.x) || !isInRange(spacing.y)) {
    throw makeError(
        Cause::TooLarge,
        fmt::format("samples are {:g} by {:g} m apart, and the limits are {:g} and {:g} "
                    "m; correct the unit with --grid-unit",
                    spacing.x, spacing.y, limits::kCellSizes[0], limits::kCellSizes[1]));
  }
  constexpr double kMaxShear = 0.02;
  if (std::abs(glm::dot(east, south)) > kMaxShear * spacing.x * spacing.y) {
    throw makeError(Cause::Unsupported,
                    "the rows and columns are not perpendicular; resample the file with gdalwarp");
  }
  if (const double rotation = glm::degrees(std::atan2(east.y, east.x)); std::abs(rotation) > 0.05) {
    addFileNotice(warnings, path,
                  "the grid is rotated {:.1f} degrees anticlockwise, and the map follows it",
                  rotation);
  }
  return glm::clamp(spacing, limits::kCellSizes[0], limits::kCellSizes[1]);
}

}  // namespace quadrel

// Where a height file's samples lie on the ground, and how far apart.
#pragma once

#include "quadrel/formats/heights/crs.hpp"
#include "quadrel/formats/heights/height_map.hpp"

namespace quadrel {

/// An affine map from columns and rows to easting and northing, in the unit of a `Crs`.
struct GeoTransform {
  glm::dvec2 origin;  ///< The outer corner of the first sample.
  glm::dvec2 columnStep;
  glm::dvec2 rowStep;

  glm::dvec2 transformPoint(glm::dvec2 point) const {
    return origin + point.x * columnStep + point.y * rowStep;
  }
  /// Whether all coefficients are finite, and the two steps span a plane.
  bool isValid() const;
};

/// What a height file or its sidecar files state. An elevation is `sample * scale + offset`.
struct HeightMetadata {
  std::optional<GeoTransform> transform;
  std::string transformError;  ///< Why a georeferenced file has no `transform`.
  Crs crs;
  std::optional<double> noData;
  std::optional<double> scale;
  std::optional<double> offset;
  std::string unitName;  ///< Of elevations. It overrides the vertical unit of `crs`.
};

/// Mirrors and transposes `samples` until columns run as nearly east, and rows as nearly south, as
/// they can. `transform` is updated to match.
void orientNorthUp(Grid<float>& samples, GeoTransform& transform);

/// Returns the metres between the columns and between the rows of `map`, at its centre, or nothing
/// if it is not georeferenced. Throws if they are ambiguous or outside `limits::kCellSizes`.
std::optional<glm::dvec2> computeSpacing(const Path& path, const HeightMetadata& metadata,
                                         const HeightMap& map, Notices& warnings);

}  // namespace quadrel

// Coordinate reference systems, reduced to what determines distances on the ground.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quadrel {

inline constexpr double kMetresPerFoot = 0.3048;
inline constexpr double kWgs84SemiMajorAxis = 6378137;

enum class CrsType : uint8_t {
  Unstated,
  Unsupported,  ///< The file states a system, and its unit or its scale is not known.
  Planar,       ///< A local system, or a projection whose scale is close to 1, such as UTM.
  Geographic,
  Mercator,
  Equirectangular,
};

struct Crs {
  CrsType type = CrsType::Unstated;
  double horizontalUnit = 1;           ///< Metres in one unit, or degrees if `Geographic`.
  std::optional<double> verticalUnit;  ///< Metres in one unit. It is negative for depths.
  double semiMajorAxis = kWgs84SemiMajorAxis;
  double equatorScale = 1;   ///< Of `Mercator` and `Equirectangular`.
  double falseNorthing = 0;  ///< Likewise, in horizontal units.
  std::string definition;    ///< Differs between systems whose coordinates cannot be compared.

  bool operator==(const Crs&) const = default;
};

/// Parses well-known text of version 1 or 2, Esri's dialect of it, or ArcInfo's lines of keywords.
Crs parseCrs(std::string_view text);

/// Looks up the EPSG `code` of a projected system.
Crs findProjectedCrs(int code);
/// Returns the metres in one unit of the EPSG `code` of a vertical system, negated for depths.
std::optional<double> findVerticalCrsUnit(int code);

/// These return the metres in a unit, given by its EPSG code or by a name such as "ft".
std::optional<double> findLengthUnit(int code);
std::optional<double> findLengthUnit(std::string_view name);

}  // namespace quadrel

// GeoTIFF (OGC 19-008r4), with the tags that GDAL adds.
#include <fmt/format.h>
#include <pugixml.hpp>

#include "quadrel/formats/decimal.hpp"
#include "quadrel/formats/heights/readers.hpp"
#include "quadrel/formats/image/tiff_file.hpp"

namespace quadrel {
namespace {

constexpr uint32_t kModelPixelScaleTag = 33550;
constexpr uint32_t kModelTiepointTag = 33922;
constexpr uint32_t kModelTransformationTag = 34264;
constexpr uint32_t kGeoKeyDirectoryTag = 34735;
constexpr uint32_t kGeoDoubleParamsTag = 34736;
constexpr uint32_t kGeoAsciiParamsTag = 34737;
constexpr uint32_t kGdalMetadataTag = 42112;
constexpr uint32_t kGdalNoDataTag = 42113;

enum class GeoKey : uint16_t {
  ModelType = 1024,
  RasterType = 1025,
  GeodeticCrs = 2048,
  AngularUnits = 2054,
  AngularUnitSize = 2055,
  SemiMajorAxis = 2057,
  ProjectedCrs = 3072,
  Projection = 3074,
  ProjectionMethod = 3075,
  LinearUnits = 3076,
  LinearUnitSize = 3077,
  StandardParallel = 3078,
  FalseNorthing = 3083,
  ScaleAtOrigin = 3092,
  VerticalCrs = 4096,
  VerticalUnits = 4099,
};

constexpr int kUserDefinedGeoCode = 32767;

class GeoKeyDirectory {
 public:
  explicit GeoKeyDirectory(const TiffFile& file)
      : entries_(file.numbers(kGeoKeyDirectoryTag)), doubles_(file.numbers(kGeoDoubleParamsTag)) {}

  std::optional<double> findValue(GeoKey key) const {
    for (size_t index = 4; index + 3 < entries_.size(); index += 4) {
      if (entries_[index] != static_cast<int>(key)) continue;
      const double value = entries_[index + 3];
      if (entries_[index + 1] == 0) return value;
      if (entries_[index + 1] == kGeoDoubleParamsTag && value >= 0 &&
          value < static_cast<double>(doubles_.size()))
        return doubles_[static_cast<size_t>(value)];
    }
    return std::nullopt;
  }

  /// Returns the EPSG code in `key`, or 0 if it is absent or user-defined.
  int getCode(GeoKey key) const {
    const double value = findValue(key).value_or(0);
    return value > 0 && value < kUserDefinedGeoCode ? static_cast<int>(value) : 0;
  }

  /// Returns text that differs between user-defined systems.
  std::string formatDefinition() const {
    return fmt::format("{} {} {}", getCode(GeoKey::GeodeticCrs), getCode(GeoKey::Projection),
                       fmt::join(doubles_, " "));
  }

 private:
  std::vector<double> entries_;
  std::vector<double> doubles_;
};

/// Returns the degrees in the angular unit.
double readAngularUnit(const GeoKeyDirectory& keys) {
  const int code = keys.getCode(GeoKey::AngularUnits);
  if (code == 9101) return glm::degrees(1.);
  if (code == 9103) return 1. / 60;
  if (code == 9104) return 1. / 3600;
  if (code == 9105 || code == 9106) return 0.9;
  return glm::degrees(keys.findValue(GeoKey::AngularUnitSize).value_or(glm::radians(1.)));
}

/// Reads a projection that has no EPSG code from its parameters.
Crs readUserDefinedProjection(const GeoKeyDirectory& keys) {
  constexpr int kMercatorMethod = 7;
  constexpr int kEquirectangularMethod = 17;
  constexpr int kPseudoMercatorProjection = 3856;
  constexpr int kWorldMercatorProjection = 19883;
  const int method = keys.getCode(GeoKey::ProjectionMethod);
  const int projection = keys.getCode(GeoKey::Projection);
  const bool isMercator = method == kMercatorMethod || projection == kPseudoMercatorProjection ||
                          projection == kWorldMercatorProjection;
  return {
      .type = isMercator                         ? CrsType::Mercator
              : method == kEquirectangularMethod ? CrsType::Equirectangular
                                                 : CrsType::Planar,
      .equatorScale = std::cos(glm::radians(keys.findValue(GeoKey::StandardParallel).value_or(0))) *
                      keys.findValue(GeoKey::ScaleAtOrigin).value_or(1),
      .falseNorthing = keys.findValue(GeoKey::FalseNorthing).value_or(0),
      .definition = keys.formatDefinition()};
}

Crs readHorizontalCrs(const TiffFile& file, const GeoKeyDirectory& keys) {
  constexpr int kProjectedModel = 1;
  constexpr int kGeographicModel = 2;
  constexpr std::string_view kEsriPrefix = "ESRI PE String = ";
  const int model = keys.getCode(GeoKey::ModelType);
  const int code = keys.getCode(GeoKey::ProjectedCrs);
  const std::string citations = file.text(kGeoAsciiParamsTag);
  if (const size_t start = citations.find(kEsriPrefix); code == 0 && start != std::string::npos)
    return parseCrs(std::string_view(citations).substr(start + kEsriPrefix.size()));

  const bool hasLinearUnit = keys.findValue(GeoKey::LinearUnits).has_value();
  Crs crs;
  if (code != 0 && model != kGeographicModel) {
    crs = findProjectedCrs(code);
  } else if (model == kProjectedModel || (model == 0 && hasLinearUnit)) {
    crs = readUserDefinedProjection(keys);
  } else if (model == kGeographicModel || (model == 0 && keys.findValue(GeoKey::GeodeticCrs))) {
    crs = {.type = CrsType::Geographic, .horizontalUnit = readAngularUnit(keys)};
  } else if (model != 0) {
    return {.type = CrsType::Unsupported};
  }
  crs.semiMajorAxis = keys.findValue(GeoKey::SemiMajorAxis).value_or(kWgs84SemiMajorAxis);
  if (hasLinearUnit && crs.type != CrsType::Geographic) {
    const int unitCode = keys.getCode(GeoKey::LinearUnits);
    const std::optional<double> unit =
        unitCode != 0 ? findLengthUnit(unitCode) : keys.findValue(GeoKey::LinearUnitSize);
    if (!unit || crs.type == CrsType::Unsupported)
      crs.type = unit ? CrsType::Planar : CrsType::Unsupported;
    crs.horizontalUnit = unit.value_or(1);
  }
  return crs;
}

void readVerticalUnit(const GeoKeyDirectory& keys, HeightMetadata& metadata) {
  const int code = keys.getCode(GeoKey::VerticalCrs);
  const int unitCode = keys.getCode(GeoKey::VerticalUnits);
  std::optional<double>& unit = metadata.crs.verticalUnit;
  if (code != 0) unit = findVerticalCrsUnit(code);
  if (unitCode != 0) {
    const double sign = unit.value_or(1);
    unit = findLengthUnit(unitCode);
    if (unit) unit = std::copysign(*unit, sign);
  }
  if (!unit && (code != 0 || unitCode != 0))
    metadata.unitName = fmt::format("EPSG:{}", unitCode != 0 ? unitCode : code);
}

void readModelTransform(const TiffFile& file, const GeoKeyDirectory& keys,
                        HeightMetadata& metadata) {
  const std::vector<double> scale = file.numbers(kModelPixelScaleTag);
  const std::vector<double> matrix = file.numbers(kModelTransformationTag);
  std::vector<double> tiepoint = file.numbers(kModelTiepointTag);
  std::optional<GeoTransform>& transform = metadata.transform;
  if (scale.size() >= 2 && scale[0] != 0 && scale[1] != 0) {
    tiepoint.resize(6);
    transform = GeoTransform{{tiepoint[3], tiepoint[4]}, {scale[0], 0}, {0, -scale[1]}};
    transform->origin = transform->transformPoint({-tiepoint[0], -tiepoint[1]});
    if (scale.size() >= 3 && scale[2] != 0 && keys.findValue(GeoKey::VerticalCrs)) {
      metadata.scale = scale[2];
      metadata.offset = tiepoint[5] - tiepoint[2] * scale[2];
    }
  } else if (matrix.size() >= 8) {
    transform =
        GeoTransform{{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
  } else if (tiepoint.size() > 6) {
    metadata.transformError = "it is positioned by control points; resample it with gdalwarp";
  }
  constexpr int kPixelIsPoint = 2;
  if (transform && keys.getCode(GeoKey::RasterType) == kPixelIsPoint)
    transform->origin = transform->transformPoint({-0.5, -0.5});
}

/// Reads the first band's no-data value, scale, offset and unit.
void readGdalTags(const TiffFile& file, HeightMetadata& metadata) {
  const std::string noData = file.text(kGdalNoDataTag);
  std::string_view noDataText = noData;
  metadata.noData = takeDecimal(noDataText);
  pugi::xml_document document;
  document.load_string(file.text(kGdalMetadataTag).c_str(),
                       pugi::parse_default | pugi::parse_trim_pcdata);
  for (const pugi::xml_node item : document.child("GDALMetadata").children("Item")) {
    if (item.attribute("sample").as_int(-1) != 0) continue;
    const std::string_view role = item.attribute("role").value();
    if (role == "scale") metadata.scale = decimalIn(item.child_value());
    if (role == "offset") metadata.offset = decimalIn(item.child_value());
    if (role == "unittype") metadata.unitName = item.child_value();
  }
}

}  // namespace

HeightMetadata readGeoTiffMetadata(const TiffFile& file) {
  const GeoKeyDirectory keys(file);
  HeightMetadata metadata{.crs = readHorizontalCrs(file, keys)};
  readVerticalUnit(keys, metadata);
  readModelTransform(file, keys, metadata);
  readGdalTags(file, metadata);
  return metadata;
}

HeightRaster readTiffHeights(const Path& path, bool isGeoreferenced) {
  const TiffFile file(path);
  HeightMetadata metadata = readGeoTiffMetadata(file);
  const bool isGeoTiff = metadata.transform || !metadata.transformError.empty();
  // Tags for display, such as orientation and min-is-white, do not apply to measurements.
  const bool isMeasurement = isGeoreferenced || isGeoTiff || metadata.scale || metadata.offset;
  Raster raster =
      isMeasurement ? file.readSamples(saturateToFloat(metadata.noData.value_or(0))) : file.read();
  if (isMeasurement) raster.orientation = 1;
  const Grid<float> alpha = file.hasAlpha() && (isMeasurement || !raster.white)
                                ? upright(raster.channels.back(), raster.orientation)
                                : Grid<float>();
  const Grid<float> mask = upright(file.readMask(), raster.orientation);

  HeightRaster heights = extractHeights(path, std::move(raster));
  applyMask(alpha, heights.samples);
  applyMask(mask, heights.samples);
  if (!heights.encodingName.empty()) {
    // The band's values describe the red channel, and not the heights that were decoded from it.
    metadata = {.transform = metadata.transform, .crs = metadata.crs, .unitName = "m"};
  }
  heights.metadata = std::move(metadata);
  heights.isElevation = isGeoTiff;
  return heights;
}

}  // namespace quadrel

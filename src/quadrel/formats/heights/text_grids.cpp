// Height grids as text: Esri ASCII and XYZ.

#include <array>
#include <map>

#include "quadrel/formats/decimal.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/readers.hpp"

namespace quadrel {
namespace {

constexpr std::array<std::string_view, 10> kEsriAsciiKeys{
    "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

std::string_view skipByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Removes the next token from `text` and returns it. Tokens end at white space or `separator`.
std::string_view takeGridToken(std::string_view& text, char separator = ' ') {
  const auto isDelimiter = [&](char letter) {
    return static_cast<uint8_t>(letter) <= ' ' || letter == separator || letter == '"';
  };
  while (!text.empty() && isDelimiter(text[0])) text.remove_prefix(1);
  size_t length = 0;
  while (length < text.size() && !isDelimiter(text[length])) ++length;
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

/// Accepts a plus sign and a decimal comma.
std::optional<double> parseGridNumber(std::string_view token) {
  if (token.starts_with('+')) token.remove_prefix(1);
  if (const std::optional<double> number = decimalIn(token)) return number;
  std::string text(token);
  std::ranges::replace(text, ',', '.');
  return decimalIn(text);
}

/// `remainder` is the part of `text` that follows the fault.
Error makeLineError(const Path& path, std::string_view text, std::string_view remainder,
                    std::string_view message) {
  const auto lineNumber = std::count(text.data(), remainder.data(), '\n') + 1;
  return fileError(Cause::Malformed, path, fmt::format("line {}: {}", lineNumber, message));
}

/// Removes the next line that is neither blank nor a comment from `text`, and returns it.
std::string_view takeXyzLine(std::string_view& text) {
  while (!text.empty()) {
    size_t length = 0;
    while (length < text.size() && text[length] != '\n' && text[length] != '\r') ++length;
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(std::min(length + 1, text.size()));
    const size_t start = line.find_first_not_of(" \t,;");
    if (start != std::string_view::npos && line[start] != '#') return line;
  }
  return {};
}

/// Returns the three fields of `line`, or nothing if it has another number of them. A comma
/// separates fields only if they cannot be split otherwise, since it may be a decimal comma.
std::optional<std::array<std::string_view, 3>> splitXyzLine(std::string_view line) {
  for (const char separator : {';', ','}) {
    std::string_view remainder = line;
    std::array<std::string_view, 3> fields;
    for (std::string_view& field : fields) field = takeGridToken(remainder, separator);
    if (!fields[2].empty() && !fields[0].ends_with(',') && !fields[1].starts_with(',') &&
        takeGridToken(remainder, separator).empty())
      return fields;
  }
  return std::nullopt;
}

std::optional<glm::dvec3> parseXyzPoint(std::string_view line) {
  const auto fields = splitXyzLine(line);
  glm::dvec3 point;
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<double> number = fields ? parseGridNumber((*fields)[axis]) : std::nullopt;
    if (!number) return std::nullopt;
    point[axis] = *number;
  }
  return point;
}

/// Returns the columns of x, y and z, as a header `line` such as "lat,lon,height" names them.
std::optional<glm::ivec3> parseXyzColumns(std::string_view line) {
  const auto fields = splitXyzLine(line);
  if (!fields) return std::nullopt;
  glm::ivec3 columns(-1);
  for (int column = 0; column < 3; ++column) {
    const std::string name = lowerCase(std::string((*fields)[column]));
    const bool isX = name.starts_with('x') || name.starts_with("lon") || name.starts_with("east");
    const bool isY = name.starts_with('y') || name.starts_with("lat") || name.starts_with("north");
    columns[isX ? 0 : isY ? 1 : 2] = column;
  }
  return std::min({columns.x, columns.y, columns.z}) < 0 ? std::nullopt : std::optional(columns);
}

/// Equally spaced coordinates along one axis.
struct XyzAxis {
  double first = 0;
  double step = 0;
  double count = 1;

  double getIndex(double coordinate) const { return step > 0 ? (coordinate - first) / step : 0; }
};

/// Fits an axis to component `axis` of `points`. Gaps are counted one by one, so that the rounding
/// of the coordinates does not accumulate.
XyzAxis fitXyzAxis(const std::vector<glm::dvec3>& points, int axis) {
  std::vector<double> coordinates;
  for (const glm::dvec3& point : points)
    if (coordinates.empty() || coordinates.back() != point[axis])
      coordinates.push_back(point[axis]);
  std::ranges::sort(coordinates);
  const double extent = coordinates.back() - coordinates.front();
  std::vector<double> gaps;
  for (size_t index = 1; index < coordinates.size(); ++index) {
    const double gap = coordinates[index] - coordinates[index - 1];
    if (gap > 1e-7 * extent) gaps.push_back(gap);
  }
  XyzAxis result{coordinates.front()};
  if (gaps.empty()) return result;
  const double minGap = std::ranges::min(gaps);
  for (const double gap : gaps) result.count += std::round(gap / minGap);
  result.step = extent / (result.count - 1);
  return result;
}

}  // namespace

bool isEsriAsciiHeader(std::string_view header) {
  header = skipByteOrderMark(header);
  const std::string key = lowerCase(std::string(takeGridToken(header)));
  return std::ranges::count(kEsriAsciiKeys, key) > 0 && parseGridNumber(takeGridToken(header));
}

bool isXyzHeader(std::string_view header) {
  header = skipByteOrderMark(header);
  // A few invalid lines are allowed here, so that `readXyz` reports them by their line numbers.
  constexpr int kProbedLineCount = 6;
  int pointCount = 0;
  for (int index = 0; index < kProbedLineCount; ++index)
    pointCount += parseXyzPoint(takeXyzLine(header)) ? 1 : 0;
  return pointCount >= 2;
}

HeightRaster readEsriAscii(const Path& path) {
  const std::vector<uint8_t> bytes = readFile(path);
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  std::string_view remainder = skipByteOrderMark(text);
  const Error truncated = fileError(Cause::Truncated, path, "it ends before its last row does");
  const auto takeNumber = [&] {
    const std::string_view token = takeGridToken(remainder);
    if (token.empty()) throw Error(truncated);
    const std::optional<double> number = parseGridNumber(token);
    if (!number) throw makeLineError(path, text, remainder, "this is not a number or a known key");
    return *number;
  };
  std::map<std::string, double> header;
  while (isEsriAsciiHeader(remainder)) {
    const std::string key = lowerCase(std::string(takeGridToken(remainder)));
    header[key] = takeNumber();
  }
  const auto getEither = [&](const char* key, const char* otherKey) {
    const auto found = header.find(header.contains(key) ? key : otherKey);
    return found == header.end() ? 0 : found->second;
  };
  const glm::dvec2 size(header["ncols"], header["nrows"]);
  if (size.x < 1 || size.y < 1 || size != glm::floor(size)) {
    throw makeLineError(path, text, remainder,
                        "ncols and nrows must be positive integers, and come before the heights");
  }
  requireSideWithin(path, glm::min(size, 1e9));
  if (2 * size.x * size.y > static_cast<double>(remainder.size())) throw Error(truncated);

  HeightRaster raster{.samples = {static_cast<int>(size.x), static_cast<int>(size.y)},
                      .isElevation = true};
  for (float& sample : raster.samples.values) sample = saturateToFloat(takeNumber());
  if (!takeGridToken(remainder).empty())
    throw makeLineError(path, text, remainder, "there are more heights than ncols times nrows");

  if (header.contains("nodata_value")) raster.metadata.noData = header["nodata_value"];
  const glm::dvec2 step(getEither("dx", "cellsize"), getEither("dy", "cellsize"));
  const glm::dvec2 isCentre(header.contains("xllcenter"), header.contains("yllcenter"));
  const glm::dvec2 corner =
      glm::dvec2(getEither("xllcenter", "xllcorner"), getEither("yllcenter", "yllcorner")) -
      isCentre * step / 2.;
  if (step.x > 0 && step.y > 0) {
    raster.metadata.transform =
        GeoTransform{corner + glm::dvec2(0, size.y * step.y), {step.x, 0}, {0, -step.y}};
  } else if (header.contains("cellsize") || header.contains("dx") || header.contains("dy")) {
    raster.metadata.transformError =
        fmt::format("cellsize ({:g} by {:g}) must be positive; correct it", step.x, step.y);
  }
  return raster;
}

HeightRaster readXyz(const Path& path) {
  const std::vector<uint8_t> bytes = readFile(path);
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  std::string_view remainder = skipByteOrderMark(text);
  std::string_view line = takeXyzLine(remainder);
  const std::optional<glm::ivec3> namedColumns = parseXyzColumns(line);
  const glm::ivec3 columns = namedColumns.value_or(glm::ivec3(0, 1, 2));
  if (namedColumns) line = takeXyzLine(remainder);
  std::vector<glm::dvec3> points;
  for (; !line.empty(); line = takeXyzLine(remainder)) {
    const std::optional<glm::dvec3> fields = parseXyzPoint(line);
    if (!fields || !std::isfinite((*fields)[columns.x] + (*fields)[columns.y]))
      throw makeLineError(path, text, line, "expected three numbers: x, y and z");
    points.emplace_back((*fields)[columns.x], (*fields)[columns.y], (*fields)[columns.z]);
  }

  constexpr int kMaxSamplesPerPoint = 16;
  constexpr double kIndexTolerance = 0.1;
  const Error irregular = fileError(
      Cause::Unsupported, path,
      "the points do not form a regular grid of at least 2x2; resample them with gdal_grid");
  if (points.empty()) throw Error(irregular);
  const XyzAxis east = fitXyzAxis(points, 0);
  const XyzAxis north = fitXyzAxis(points, 1);
  if (std::min(east.count, north.count) < 2 ||
      east.count * north.count > kMaxSamplesPerPoint * static_cast<double>(points.size()))
    throw Error(irregular);
  requireSideWithin(path, {east.count, north.count});

  HeightRaster raster{.samples = {static_cast<int>(east.count), static_cast<int>(north.count), NAN},
                      .isElevation = true};
  for (const glm::dvec3& point : points) {
    const glm::dvec2 index(east.getIndex(point.x), north.count - 1 - north.getIndex(point.y));
    const glm::dvec2 nearest = glm::round(index);
    if (glm::distance(index, nearest) > kIndexTolerance) throw Error(irregular);
    float& sample = raster.samples.at(static_cast<int>(nearest.x), static_cast<int>(nearest.y));
    if (!std::isnan(sample) && sample != saturateToFloat(point.z)) {
      throwFileError(Cause::Malformed, path, "the point at {}, {} has two heights", point.x,
                     point.y);
    }
    sample = saturateToFloat(point.z);
  }
  raster.metadata.transform =
      GeoTransform{{east.first - east.step / 2, north.first + (north.count - 0.5) * north.step},
                   {east.step, 0},
                   {0, -north.step}};
  return raster;
}

}  // namespace quadrel

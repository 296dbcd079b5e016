#include <pugixml.hpp>

#include <array>

#include "quadrel/formats/decimal.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/height_file.hpp"

namespace quadrel {
namespace {

/// Returns `base` with the first of `suffixes`, in lower or upper case, that names a file.
Path findFileWithSuffix(const Path& base, std::initializer_list<std::string> suffixes) {
  for (const std::string& suffix : suffixes) {
    std::string upperSuffix = suffix;
    for (char& letter : upperSuffix)
      letter = static_cast<char>(std::toupper(static_cast<uint8_t>(letter)));
    for (const std::string& spelling : {suffix, upperSuffix}) {
      Path candidate = base;
      candidate += pathNamed(spelling);
      if (std::error_code ignored; is_regular_file(candidate, ignored)) return candidate;
    }
  }
  return {};
}

/// Parses the six coefficients of an affine transform, which `separators` delimit.
std::array<double, 6> parseAffineCoefficients(const Path& path, std::string_view text,
                                              std::string_view separators) {
  std::array<double, 6> coefficients{};
  for (double& coefficient : coefficients) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::optional<double> number = takeDecimal(text);
    if (!number) throw fileError(Cause::Malformed, path, "expected the six numbers of a transform");
    coefficient = *number;
  }
  return coefficients;
}

}  // namespace

SidecarPaths findSidecars(const Path& raster) {
  const Path stem = Path(raster).replace_extension();
  const std::string extension = extensionOf(raster);
  const std::string shortExtension =
      extension.size() > 2 ? extension.substr(0, 2) + extension.back() : extension;
  return {findFileWithSuffix(stem, {shortExtension + 'w', extension + 'w', ".wld"}),
          findFileWithSuffix(stem, {".prj"}), findFileWithSuffix(raster, {".aux.xml"}),
          findFileWithSuffix(raster, {".msk"})};
}

void readAuxiliaryFile(const Path& path, HeightMetadata& metadata) {
  const std::vector<uint8_t> bytes = readFile(path);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (!result) throwFileError(Cause::Malformed, path, "invalid XML ({})", result.description());
  const pugi::xml_node dataset = document.child("PAMDataset");
  if (Crs crs = parseCrs(dataset.child_value("SRS")); crs.type != CrsType::Unstated)
    metadata.crs = std::move(crs);
  if (const pugi::xml_node node = dataset.child("GeoTransform")) {
    const auto [x, columnX, rowX, y, columnY, rowY] =
        parseAffineCoefficients(path, node.child_value(), " \t\r\n,+");
    metadata.transform = GeoTransform{{x, y}, {columnX, columnY}, {rowX, rowY}};
  }
  const pugi::xml_node band = dataset.find_child_by_attribute("PAMRasterBand", "band", "1");
  for (const auto& [name, value] : {std::pair("NoDataValue", &metadata.noData),
                                    {"Scale", &metadata.scale},
                                    {"Offset", &metadata.offset}}) {
    if (const std::optional<double> number = decimalIn(band.child_value(name))) *value = number;
  }
  if (const pugi::xml_node node = band.child("UnitType")) metadata.unitName = node.child_value();
}

GeoTransform readWorldFileTransform(const Path& path) {
  constexpr size_t kMaxByteCount = 4096;
  std::string text = startOfFile(path, kMaxByteCount);
  std::ranges::replace(text, ',', '.');
  const auto [columnX, columnY, rowX, rowY, x, y] =
      parseAffineCoefficients(path, text, " \t\r\n+\xEF\xBB\xBF");
  GeoTransform transform{{x, y}, {columnX, columnY}, {rowX, rowY}};
  transform.origin = transform.transformPoint({-0.5, -0.5});  // The file gives the sample's centre.
  return transform;
}

}  // namespace quadrel

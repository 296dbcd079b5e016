#include "quadrel/formats/heights/crs.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "quadrel/base/text.hpp"
#include "quadrel/formats/decimal.hpp"
#include "quadrel/formats/heights/epsg_tables.hpp"

namespace quadrel {
namespace {

/// Keeps letters and digits alone, in lower case, so that dialects spell a name alike.
std::string normaliseCrsName(std::string_view text) {
  std::string name = lowerCase(std::string(text));
  std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return name;
}

/// Returns the factor of the row of `table` that includes `code`.
std::optional<double> findEpsgFactor(std::span<const epsg::UnitRange> table, int code) {
  for (const epsg::UnitRange& range : table) {
    if (code >= range.first && code <= range.last && (code - range.first) % range.stride == 0)
      return range.metres;
  }
  return std::nullopt;
}

/// A node of well-known text, such as `UNIT["Foot",0.3048]`.
struct WktNode {
  std::string keyword;
  size_t depth = 0;
  bool isAxisChild = false;
  std::vector<std::string> arguments;

  std::string getName() const { return arguments.empty() ? "" : normaliseCrsName(arguments[0]); }
  std::optional<double> getValue() const {
    return arguments.size() < 2 ? std::nullopt : decimalIn(arguments[1]);
  }
};

/// A node and its descendants, in document order.
using WktTree = std::span<const WktNode>;
using WktNames = std::initializer_list<std::string_view>;

/// Returns no nodes if `text` is truncated.
std::vector<WktNode> parseWktNodes(std::string_view text) {
  std::vector<WktNode> nodes;
  std::vector<size_t> openIndices;
  std::string token;
  bool isQuoted = false;
  for (const char letter : text) {
    WktNode* parent = openIndices.empty() ? nullptr : &nodes[openIndices.back()];
    if (letter == '"') {
      isQuoted = !isQuoted;
    } else if (!isQuoted && (letter == '[' || letter == '(')) {
      const bool isAxisChild = parent != nullptr && parent->keyword == "axis";
      nodes.push_back({normaliseCrsName(token), openIndices.size(), isAxisChild});
      openIndices.push_back(nodes.size() - 1);
      token.clear();
    } else if (!isQuoted && (letter == ',' || letter == ']' || letter == ')')) {
      if (parent != nullptr && !token.empty()) parent->arguments.push_back(token);
      if (parent != nullptr && letter != ',') openIndices.pop_back();
      token.clear();
    } else if (static_cast<uint8_t>(letter) > ' ') {
      token += letter;
    }
  }
  if (!openIndices.empty()) nodes.clear();
  return nodes;
}

/// Returns the first subtree whose root has one of the `keywords`, or an empty one.
WktTree findWktSubtree(WktTree tree, WktNames keywords) {
  const auto root = std::ranges::find_first_of(tree, keywords, {}, &WktNode::keyword);
  if (root == tree.end()) return {};
  const auto isOutside = [&](const WktNode& node) { return node.depth <= root->depth; };
  return {root, std::find_if(root + 1, tree.end(), isOutside)};
}

/// Returns the factor of the unit of `crs`, which is its child or the child of one of its axes.
std::optional<double> findWktUnit(WktTree crs) {
  for (const WktNode& node : crs) {
    if (node.keyword.ends_with("unit") && (node.depth == crs[0].depth + 1 || node.isAxisChild))
      return node.getValue();
  }
  return std::nullopt;
}

/// Returns the value of the parameter of `crs` whose normalised name is one of `names`.
std::optional<double> findWktParameter(WktTree crs, WktNames names) {
  for (const WktNode& node : crs) {
    if (node.keyword == "parameter" && std::ranges::count(names, node.getName()) > 0)
      return node.getValue();
  }
  return std::nullopt;
}

CrsType classifyProjection(const std::string& methodName) {
  if (methodName.starts_with("mercator") || methodName.ends_with("pseudomercator"))
    return CrsType::Mercator;
  const bool isEquirectangular = methodName == "equirectangular" || methodName == "platecarree" ||
                                 methodName.starts_with("equidistantcylindrical");
  return isEquirectangular ? CrsType::Equirectangular : CrsType::Planar;
}

std::optional<double> findWktVerticalUnit(WktTree tree) {
  const WktTree vertical = findWktSubtree(tree, {"vertcs", "vertcrs"});
  const std::optional<double> unit = findWktUnit(vertical);
  if (!unit) return std::nullopt;
  const WktTree axis = findWktSubtree(vertical, {"axis"});
  const bool isDepth =
      findWktParameter(vertical, {"direction"}).value_or(1) < 0 ||
      (!axis.empty() && axis[0].arguments.size() > 1 && lowerCase(axis[0].arguments[1]) == "down");
  return isDepth ? -*unit : *unit;
}

Crs parseWkt(std::string_view text) {
  const std::vector<WktNode> nodes = parseWktNodes(text);
  Crs crs{.type = CrsType::Unsupported, .verticalUnit = findWktVerticalUnit(nodes)};
  const WktTree tree = findWktSubtree(
      nodes, {"projcs", "projcrs", "localcs", "engcrs", "geogcs", "geogcrs", "geodcrs"});
  const std::optional<double> unit = findWktUnit(tree);
  if (!unit) return crs;
  if (const WktTree ellipsoid = findWktSubtree(tree, {"spheroid", "ellipsoid"}); !ellipsoid.empty())
    crs.semiMajorAxis = ellipsoid[0].getValue().value_or(kWgs84SemiMajorAxis);
  if (tree[0].keyword.starts_with("geo")) {
    crs.type = CrsType::Geographic;
    // The unit is given in radians, so a degree is rounded.
    crs.horizontalUnit = std::abs(glm::degrees(*unit) - 1) < 1e-3 ? 1 : glm::degrees(*unit);
    return crs;
  }
  const WktTree method = findWktSubtree(tree, {"projection", "method"});
  const double parallel =
      findWktParameter(tree, {"standardparallel1", "latitudeof1ststandardparallel"}).value_or(0);
  crs.type = method.empty() ? CrsType::Planar : classifyProjection(method[0].getName());
  crs.horizontalUnit = *unit;
  crs.equatorScale =
      std::cos(glm::radians(parallel)) *
      findWktParameter(tree, {"scalefactor", "scalefactoratnaturalorigin"}).value_or(1);
  crs.falseNorthing = findWktParameter(tree, {"falsenorthing"}).value_or(0);
  return crs;
}

/// Parses lines such as "Projection STATEPLANE", "Units FEET" and "Zunits NO".
Crs parseArcInfoCrs(std::string_view text) {
  const std::string lines = "\n" + lowerCase(std::string(text));
  const auto getValue = [&](const std::string& keyword) -> std::string {
    const size_t lineStart = lines.find("\n" + keyword);
    if (lineStart == std::string::npos) return {};
    const size_t start = lines.find_first_not_of(" \t", lineStart + 1 + keyword.size());
    if (start == std::string::npos) return {};
    return lines.substr(start, lines.find_first_of(" \t\r\n", start) - start);
  };
  const auto parseUnit = [](const std::string& value) {
    const std::optional<double> unitsPerMetre = decimalIn(value);
    return unitsPerMetre > 0 ? 1 / *unitsPerMetre : findLengthUnit(value);
  };
  Crs crs{.type = CrsType::Unsupported, .verticalUnit = parseUnit(getValue("zunits"))};
  const std::string projection = getValue("projection");
  const std::string unitName = getValue("units");
  if (projection == "geographic") {
    crs.type = CrsType::Geographic;
    crs.horizontalUnit = unitName == "ds" ? 1. / 3600 : 1;
  } else if (const std::optional<double> unit = parseUnit(unitName);
             unit && classifyProjection(projection) == CrsType::Planar) {
    crs.type = CrsType::Planar;
    crs.horizontalUnit = *unit;
  }
  return crs;
}

}  // namespace

Crs parseCrs(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const std::string definition = normaliseCrsName(text);
  if (definition.empty()) return {};
  Crs crs = definition.starts_with("projection") ? parseArcInfoCrs(text) : parseWkt(text);
  crs.definition = definition;
  return crs;
}

Crs findProjectedCrs(int code) {
  Crs crs{.type = CrsType::Planar,
          .horizontalUnit = findEpsgFactor(epsg::kProjectedUnits, code).value_or(1),
          .definition = fmt::format("EPSG:{}", code)};
  if (code > epsg::kLastSerialCode && code < epsg::kFirstLegacyCode)
    crs.type = CrsType::Unsupported;
  for (const epsg::CylindricalSystem& system : epsg::kCylindricalSystems) {
    if (system.code != code) continue;
    crs.type = system.isMercator ? CrsType::Mercator : CrsType::Equirectangular;
    crs.equatorScale = system.equatorScale;
    crs.falseNorthing = system.falseNorthing;
  }
  return crs;
}

std::optional<double> findVerticalCrsUnit(int code) {
  if (code <= 0 || code > epsg::kLastSerialCode) return std::nullopt;
  return findEpsgFactor(epsg::kVerticalUnits, code).value_or(1);
}

std::optional<double> findLengthUnit(int code) { return findEpsgFactor(epsg::kLengthUnits, code); }

std::optional<double> findLengthUnit(std::string_view name) {
  constexpr double kMetresPerSurveyFoot = 1200. / 3937;
  static constexpr std::pair<std::string_view, double> kUnitNames[]{
      {" m metre meter ", 1},
      {" ft foot feet internationalfoot internationalfeet ", kMetresPerFoot},
      {" ftus usft footus ussurveyfoot ussurveyfeet ", kMetresPerSurveyFoot},
      {" km kilometre kilometer ", 1000},
      {" dm decimetre decimeter ", 0.1},
      {" cm centimetre centimeter ", 0.01},
      {" mm millimetre millimeter ", 0.001},
      {" yd yard ", 0.9144},
      {" fathom ", 1.8288}};
  std::string key = normaliseCrsName(name);
  if (key.size() > 4 && key.ends_with('s') && !key.ends_with("us")) key.pop_back();
  for (const auto& [names, metres] : kUnitNames)
    if (names.find(" " + key + " ") != std::string_view::npos) return metres;
  return std::nullopt;
}

}  // namespace quadrel

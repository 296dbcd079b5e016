#include "quadrel/formats/sheet/tsx_file.hpp"

#include <pugixml.hpp>

#include <charconv>
#include <cmath>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/image_file.hpp"

namespace quadrel {
namespace {

constexpr uintmax_t kMaxTsxBytes = 16 << 20;
constexpr size_t kMaxWangColors = 254;
constexpr size_t kMaxTsxFrames = 1024;

/// Indices into `WangColors` in the order of a Wang id: clockwise from the top edge.
constexpr std::array kWangIdOrder{1, 2, 5, 8, 7, 6, 3, 0};
/// The same for a tile's `terrain` attribute.
constexpr std::array kTerrainOrder{0, 2, 6, 8};

/// Returns nothing unless all of `text` is one number, apart from spaces.
std::optional<uint32_t> parseUnsignedText(std::string_view text, int base = 10) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

class TsxParser {
 public:
  explicit TsxParser(const Path& path) : path_(path) {}

  TsxFile parseTileSet(pugi::xml_node root) const {
    TsxFile file;
    file.path = path_;
    file.atlas = parseImage(root.child("image"));
    if (file.atlas) {
      file.tileSize = {parseInteger(root, "tilewidth", 1, limits::kImageSide),
                       parseInteger(root, "tileheight", 1, limits::kImageSide)};
      file.margin = parseInteger(root, "margin", 0, limits::kImageSide, 0);
      file.spacing = parseInteger(root, "spacing", 0, limits::kImageSide, 0);
      file.columnCount = parseInteger(root, "columns", 0, INT32_MAX, 0);
    }
    for (const pugi::xml_node tile : root.children("tile"))
      file.tiles[parseInteger(tile, "id", 0, INT32_MAX)] = parseTile(tile);
    file.orientations = parseOrientations(root.child("transformations"));
    if (root.child("terraintypes")) file.wangSets.push_back(parseTerrainTypes(root));
    for (const pugi::xml_node set : root.child("wangsets").children("wangset"))
      file.wangSets.push_back(parseWangSet(set));
    return file;
  }

 private:
  [[noreturn]] void throwBadAttribute(pugi::xml_node node, const char* name,
                                      std::string_view expected) const {
    throwFileError(Cause::Malformed, path_, "<{}> has {}=\"{:.40}\", which must be {}", node.name(),
                   name, node.attribute(name).value(), expected);
  }

  int parseInteger(pugi::xml_node node, const char* name, int min, int max,
                   std::optional<int> defaultValue = std::nullopt) const {
    if (defaultValue && !node.attribute(name)) return *defaultValue;
    const std::optional<uint32_t> value = parseUnsignedText(node.attribute(name).value());
    if (!value || int64_t{*value} < min || int64_t{*value} > max)
      throwBadAttribute(node, name, fmt::format("an integer in [{}, {}]", min, max));
    return static_cast<int>(*value);
  }

  std::optional<TsxImage> parseImage(pugi::xml_node node) const {
    if (!node) return std::nullopt;
    const std::string source = node.attribute("source").value();
    if (source.empty())
      throwBadAttribute(node, "source", "a file name; embedded images are not supported");
    TsxImage image{findIn(folderOf(path_), source), std::nullopt};
    std::string_view color = node.attribute("trans").value();
    if (color.empty()) return image;
    if (color.starts_with('#')) color.remove_prefix(1);
    const std::optional<uint32_t> rgb = parseUnsignedText(color, 16);
    if (!rgb || color.size() != 6) throwBadAttribute(node, "trans", "a colour such as ff00ff");
    image.transparentColor = Rgba(*rgb >> 16, *rgb >> 8 & 255, *rgb & 255, 255);
    return image;
  }

  TsxTile parseTile(pugi::xml_node node) const {
    const auto parsePixels = [&](const char* name) {
      return parseInteger(node, name, 0, limits::kImageSide, 0);
    };
    TsxTile tile{parseImage(node.child("image")),
                 {parsePixels("x"), parsePixels("y")},
                 {parsePixels("width"), parsePixels("height")},
                 node.attribute("probability").as_float(1)};
    if (std::isnan(tile.probability)) throwBadAttribute(node, "probability", "a number");
    int64_t endTime = 0;
    for (const pugi::xml_node frame : node.child("animation").children("frame")) {
      if (const int duration = parseInteger(frame, "duration", 0, INT32_MAX); duration > 0)
        tile.animation[endTime += duration] = parseInteger(frame, "tileid", 0, INT32_MAX);
    }
    if (tile.animation.size() > kMaxTsxFrames) {
      throwFileError(Cause::TooLarge, path_, "the limit is {} frames in a tile's animation",
                     kMaxTsxFrames);
    }
    return tile;
  }

  static std::vector<int> parseOrientations(pugi::xml_node node) {
    const bool horizontal = node.attribute("hflip").as_bool();
    const bool vertical = node.attribute("vflip").as_bool();
    if (node.attribute("rotate").as_bool())
      return horizontal || vertical ? std::vector{1, 2, 4, 3, 6, 8, 5, 7} : std::vector{1, 3, 6, 8};
    if (horizontal) return vertical ? std::vector{1, 2, 4, 3} : std::vector{1, 2};
    return vertical ? std::vector{1, 4} : std::vector{1};
  }

  void addColor(WangSet& set, pugi::xml_node node) const {
    if (set.colorNames.size() == kMaxWangColors) {
      throwFileError(Cause::TooLarge, path_, "the limit is {} colours in a Wang set",
                     kMaxWangColors);
    }
    set.colorNames.emplace_back(node.attribute("name").value());
  }

  /// Parses the attribute `name` of `node`: one colour for each element of `order`, separated by
  /// commas. `firstColor` is the value that stands for colour 1. An empty value is unset.
  WangColors parseColors(pugi::xml_node node, const char* name, std::span<const int> order,
                         uint32_t firstColor, size_t colorCount) const {
    std::string_view text = node.attribute(name).value();
    bool isValid = std::ranges::count(text, ',') + 1 == std::ssize(order);
    WangColors colors(3, 3);
    for (const int index : order) {
      const std::string_view field = text.substr(0, text.find(','));
      text.remove_prefix(std::min(field.size() + 1, text.size()));
      if (field.empty()) continue;
      const uint32_t value = parseUnsignedText(field).value_or(UINT32_MAX);
      isValid = isValid && value < colorCount + firstColor;
      colors.values[index] = static_cast<uint8_t>(value + 1 - firstColor);
    }
    if (!isValid) {
      throwBadAttribute(node, name,
                        fmt::format("{} integers below {}", order.size(), colorCount + firstColor));
    }
    return colors;
  }

  /// Parses a Wang id with one hexadecimal digit for each position. Edges index `colorLists[0]`,
  /// and corners `colorLists[1]`.
  WangColors parseHexColors(pugi::xml_node node,
                            std::span<const std::vector<uint8_t>> colorLists) const {
    const std::optional<uint32_t> id = parseUnsignedText(node.attribute("wangid").value() + 2, 16);
    WangColors colors(3, 3);
    for (size_t i = 0; i < kWangIdOrder.size(); ++i) {
      const size_t digit = id.value_or(0) >> 4 * i & 15;
      if (!id || digit >= colorLists[i % 2].size())
        throwBadAttribute(node, "wangid", "hexadecimal indices of the set's colours");
      colors.values[kWangIdOrder[i]] = colorLists[i % 2][digit];
    }
    return colors;
  }

  WangSet parseTerrainTypes(pugi::xml_node root) const {
    WangSet set{root.attribute("name").value(), WangSet::Type::Corner, {}, {}};
    for (const pugi::xml_node terrain : root.child("terraintypes").children("terrain"))
      addColor(set, terrain);
    for (const pugi::xml_node tile : root.children("tile")) {
      if (!tile.attribute("terrain")) continue;
      set.tiles[parseInteger(tile, "id", 0, INT32_MAX)] =
          parseColors(tile, "terrain", kTerrainOrder, 0, set.colorNames.size());
    }
    return set;
  }

  WangSet parseWangSet(pugi::xml_node node) const {
    WangSet set{node.attribute("name").value(), WangSet::Type::Mixed, {}, {}};
    std::vector colorLists(2, std::vector<uint8_t>(1));
    for (const pugi::xml_node child : node.children()) {
      const std::string_view tag = child.name();
      if (tag != "wangcolor" && tag != "wangedgecolor" && tag != "wangcornercolor") continue;
      addColor(set, child);
      colorLists[tag == "wangcornercolor" ? 1 : 0].push_back(
          static_cast<uint8_t>(set.colorNames.size()));
    }
    std::array<bool, 2> isUsed{};  // Edges, and corners.
    for (const pugi::xml_node tile : node.children("wangtile")) {
      // Tiled before 1.5 listed flipped copies of a tile, and now ignores them.
      if (tile.attribute("hflip").as_bool() || tile.attribute("vflip").as_bool() ||
          tile.attribute("dflip").as_bool())
        continue;
      const bool isHex = std::string_view(tile.attribute("wangid").value()).starts_with("0x");
      WangColors& colors = set.tiles[parseInteger(tile, "tileid", 0, INT32_MAX)];
      colors = isHex ? parseHexColors(tile, colorLists)
                     : parseColors(tile, "wangid", kWangIdOrder, 1, set.colorNames.size());
      for (size_t i = 0; i < kWangIdOrder.size(); ++i)
        isUsed[i % 2] |= colors.values[kWangIdOrder[i]] != 0;
    }
    // A set that is mixed, which is the default, may use only its corners or only its edges.
    const std::string_view type = node.attribute("type").value();
    if (type == "corner" || (type != "edge" && !isUsed[0]))
      set.type = WangSet::Type::Corner;
    else if (type == "edge" || !isUsed[1])
      set.type = WangSet::Type::Edge;
    return set;
  }

  const Path& path_;
};

}  // namespace

bool isTsxFile(const Path& path) {
  const std::string start = startOfFile(path, 64);
  const size_t first = start.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return first != std::string::npos && start[first] == '<';
}

TsxFile readTsxFile(const Path& path) {
  if (sizeOfFile(path) > kMaxTsxBytes)
    throwFileError(Cause::TooLarge, path, "the limit for a .tsx is {} MB", kMaxTsxBytes >> 20);
  const std::vector<uint8_t> bytes = readFile(path);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
  if (!result) {
    throwFileError(Cause::Malformed, path, "invalid XML at byte {}: {}", result.offset,
                   result.description());
  }
  const pugi::xml_node root = document.child("tileset");
  if (!root) {
    throwFileError(Cause::Unsupported, path,
                   "its root element is <{:.40}>, not the <tileset> of a Tiled .tsx",
                   document.document_element().name());
  }
  if (std::string_view(root.child("grid").attribute("orientation").value()) == "isometric")
    throwFileError(Cause::Unsupported, path, "its tiles are isometric, and must be orthogonal");
  return TsxParser(path).parseTileSet(root);
}

std::vector<Path> listTsxImages(const Path& path) {
  std::vector<Path> paths;
  try {
    if (!isTsxFile(path)) return paths;
    const TsxFile file = readTsxFile(path);
    if (file.atlas) paths.push_back(file.atlas->path);
    for (const auto& [id, tile] : file.tiles) {
      if (tile.image) paths.push_back(tile.image->path);
    }
  } catch (const Error&) {
    return {};  // `readSheet` reports the error.
  }
  return paths;
}

void TsxTileCache::reservePixels(glm::ivec2 size) {
  pixelCount_ += int64_t{size.x} * size.y;
  if (pixelCount_ > kMaxTsxPixels) {
    throwFileError(Cause::TooLarge, file_.path,
                   "its images and tiles exceed the limit of {} pixels", kMaxTsxPixels);
  }
}

const Image& TsxTileCache::getImage(const TsxImage& source) {
  if (!images_.contains(source.path)) {
    try {
      reservePixels(infoOfImage(source.path).size);
      images_[source.path] = readImage(source.path);
    } catch (const Error& error) {
      if (error.cause() == Cause::TooLarge) throw;
      throwFileError(error.cause(), file_.path, "cannot read its image {}", error.what());
    }
  }
  return images_[source.path];
}

const Image& TsxTileCache::getTile(int tileId) {
  if (const auto cached = tiles_.find(tileId); cached != tiles_.end()) return cached->second;
  const TsxTile& data = file_.getTileData(tileId);
  if (!data.image && !file_.atlas)
    throwFileError(Cause::Malformed, file_.path, "tile {} has no image", tileId);
  const TsxImage& source = data.image ? *data.image : *file_.atlas;
  const Image& image = getImage(source);

  glm::i64vec2 origin(data.origin);
  glm::ivec2 size = data.image ? data.size : file_.tileSize;
  if (size.x == 0 || size.y == 0) size = {image.width, image.height};
  if (!data.image) {
    const glm::i64vec2 pitch(size + file_.spacing);
    const auto columnCount =
        std::max<int64_t>((image.width - file_.margin + file_.spacing) / pitch.x, 1);
    if (file_.columnCount != 0 && file_.columnCount != columnCount) {
      throwFileError(Cause::Malformed, file_.path,
                     "it has columns=\"{}\", but {} is {} tiles wide; "
                     "open it in Tiled and save it to update its tile ids",
                     file_.columnCount, source.path.string(), columnCount);
    }
    origin =
        int64_t{file_.margin} + pitch * glm::i64vec2(tileId % columnCount, tileId / columnCount);
  }
  if (origin.x + size.x > image.width || origin.y + size.y > image.height) {
    throwFileError(Cause::Malformed, file_.path, "tile {} lies outside {}, which is {}x{} pixels",
                   tileId, source.path.string(), image.width, image.height);
  }
  if (std::max(size.x, size.y) > limits::kTilePixels) {
    throwFileError(Cause::TooLarge, file_.path, "tile {} is {}x{} pixels, and the limit is {}",
                   tileId, size.x, size.y, limits::kTilePixels);
  }
  reservePixels(size);
  Image tile = image.crop(static_cast<int>(origin.x), static_cast<int>(origin.y), size.x, size.y);
  if (source.transparentColor) std::ranges::replace(tile.values, *source.transparentColor, Rgba(0));
  return tiles_[tileId] = std::move(tile);
}

}  // namespace quadrel

#include "quadrel/formats/maps/map_file.hpp"

#include <glm/glm.hpp>

#include <cmath>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/maps/grid_csv.hpp"
#include "quadrel/formats/tiled/tiled_tile_set.hpp"

namespace quadrel {
namespace {

/// What the values of a map can be.
struct Legend {
  struct Entry {
    std::string name;
    Rgba colour;
  };
  std::string_view noun;
  std::vector<Entry> entries;
  bool firstIsNothing = false;

  int highest() const { return static_cast<int>(entries.size()) - 1; }

  int nearest(Rgba colour) const {
    constexpr int kNearlyBlack = 3 * 16 * 16;
    const auto distance = [&](const Entry& entry) { return colourDistance(colour, entry.colour); };
    const int first = firstIsNothing && distance(entries[0]) > kNearlyBlack ? 1 : 0;
    return static_cast<int>(
        std::ranges::min_element(entries.begin() + first, entries.end(), {}, distance) -
        entries.begin());
  }

  std::string describe(int value) const {
    return fmt::format("{} {} ({})", noun, value, entries[value].name);
  }
};

bool isClear(Rgba pixel) { return pixel.a < 128; }

bool holdsIndices(const Image& image, int highest) {
  return std::ranges::all_of(image.values, [&](Rgba pixel) {
    return isClear(pixel) || (pixel.r == pixel.g && pixel.g == pixel.b && pixel.r <= highest);
  });
}

/// A line for each colour, or for each value if there are many colours.
void listChoices(const Path& path, const Legend& legend, const std::vector<Rgba>& colours,
                 Notices& notices) {
  constexpr size_t kListed = 24;
  std::vector<int> counts(legend.entries.size());
  for (const Rgba colour : colours) {
    const int value = legend.nearest(colour);
    ++counts[value];
    if (colours.size() > kListed) continue;
    addFileNotice(
        notices, path, "#{:02x}{:02x}{:02x} is {}{}", colour.r, colour.g, colour.b,
        legend.describe(value),
        colourDistance(colour, legend.entries[value].colour) == 0 ? "" : ", the nearest colour");
  }
  for (int value = 0; colours.size() > kListed && value <= legend.highest(); ++value) {
    if (counts[value] == 0) continue;
    addFileNotice(notices, path, "{} colours are nearest to {}", counts[value],
                  legend.describe(value));
  }
}

[[noreturn]] void throwInvalidIndex(const Path& path, float value, int maxIndex) {
  throwFileError(Cause::Malformed, path,
                 "it holds the value {}, and only whole numbers from 0 to {} are allowed", value,
                 maxIndex);
}

/// One band holds indices, unless it has floats from 0 to 1, or unsigned shades of up to 16 bits
/// that exceed `highest`.
Image mapImageOfRaster(const Path& path, int highest) {
  Raster raster = readRaster(path);
  const std::vector<float>& values = raster.channels[0].values;
  const auto isWhole = [](float value) { return value == std::floor(value); };
  const bool shades =
      raster.white
          ? *raster.white == 1 || (*raster.white <= UINT16_MAX &&
                                   std::ranges::max(values) > static_cast<float>(highest))
          : !std::ranges::all_of(values, isWhole) &&
                std::ranges::all_of(values, [](float value) { return value >= 0 && value <= 1; });
  if (shades || !raster.hasOneBand()) return imageOf(raster, false);
  const bool hasAlpha = raster.channels.size() % 2 == 0;
  Image image(raster.channels[0].width, raster.channels[0].height, Rgba(0));
  for (size_t i = 0; i < values.size(); ++i) {
    if (hasAlpha && raster.channels.back().values[i] == 0) continue;
    if (!isWhole(values[i]) || values[i] < 0 || values[i] > static_cast<float>(highest))
      throwInvalidIndex(path, values[i], highest);
    image.values[i] = Rgba(glm::u8vec3(static_cast<uint8_t>(values[i])), 255);
  }
  return upright(std::move(image), raster.orientation);
}

/// Indices in a 16-bit picture lie in the low byte, which `readImage` drops.
Image readMapImage(const Path& path, int highest) {
  Image image =
      isTiffFile(path) || isExrFile(path) ? mapImageOfRaster(path, highest) : readImage(path);
  const auto isBlack = [](Rgba pixel) { return glm::u8vec3(pixel) == glm::u8vec3(0); };
  if (!std::ranges::all_of(image.values, isBlack)) return image;
  const Grid<uint16_t> levels = readGreyImage(path);
  for (size_t i = 0; i < levels.values.size(); ++i) {
    Rgba& pixel = image.values[i];
    if (isClear(pixel)) continue;
    if (levels.values[i] > highest) throwInvalidIndex(path, levels.values[i], highest);
    pixel = Rgba(glm::u8vec3(levels.values[i]), pixel.a);
  }
  return image;
}

GreyImage valuesOfPicture(const Path& path, const Image& image, const Legend& legend,
                          Notices& notices) {
  GreyImage map(image.width, image.height);
  if (holdsIndices(image, legend.highest())) {
    std::ranges::transform(image.values, map.values.begin(),
                           [](Rgba pixel) { return isClear(pixel) ? 0 : pixel.r; });
    addFileNotice(notices, path, "each grey level is the number of a {}", legend.noun);
    return map;
  }
  std::vector<int16_t> valueOf(1 << 24, -1);
  std::vector<Rgba> colours;
  std::ranges::transform(image.values, map.values.begin(), [&](Rgba pixel) -> uint8_t {
    if (isClear(pixel)) return 0;
    int16_t& value = valueOf[pixel.r << 16 | pixel.g << 8 | pixel.b];
    if (value < 0) value = static_cast<int16_t>(legend.nearest(colours.emplace_back(pixel)));
    return value;
  });
  listChoices(path, legend, colours, notices);
  if (std::ranges::any_of(image.values, isClear))
    addFileNotice(notices, path, "transparent is {}", legend.describe(0));
  return map;
}

Grid<int16_t> readCsv(const Path& path, int highest, std::string_view noun, Notices& notices) {
  const std::vector<uint8_t> bytes = readFile(path);
  return parseGridCsv({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, path, highest,
                      noun, notices);
}

/// Returns the minimum and the maximum size.
std::array<glm::ivec2, 2> readMapSizeRange(const Path& path) {
  if (isImageFile(path)) {
    const glm::ivec2 size = infoOfImage(path).size;
    return {size, size};
  }
  Notices ignored;
  const Grid<int16_t> map = readCsv(path, INT16_MAX, "material or kind", ignored);
  const int headerRowCount = countsUp(map.width, [&](int x) { return map.at(x, 0); }) ? 1 : 0;
  const bool mayNumberRows =
      countsUp(map.height - headerRowCount, [&](int y) { return map.at(0, headerRowCount + y); });
  const glm::ivec2 size(map.width, map.height);
  return {size - glm::ivec2(mayNumberRows ? 1 : 0, headerRowCount), size};
}

/// The kinds of a map that Tiled's terrain brush painted with Quadrel's tile set. Each tile is then
/// the one that its neighbours call for, which no other map is by chance.
std::optional<GreyImage> kindsOfTiles(const Grid<int16_t>& tiles) {
  GreyImage kinds =
      tiles.converted([](int tile) -> uint8_t { return (tile + kTilesPerKind) / kTilesPerKind; });
  std::vector<OverlayCell> cells(kinds.values.size());
  solveOverlay(Surface(kinds.width, kinds.height), kinds.values, cells);
  size_t filled = 0;
  size_t agreeing = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].kind == 0) continue;
    ++filled;
    agreeing += tsxTileOf(cells[i]) == tiles.values[i] ? 1 : 0;
  }
  return 2 * agreeing > filled ? std::optional(std::move(kinds)) : std::nullopt;
}

GreyImage readOverlayCsv(const Path& path, int kinds, Notices& notices) {
  Grid<int16_t> values;
  try {
    Notices said;
    values = readCsv(path, kinds, "kind", said);
    const bool fromTiled = std::ranges::min(values.values) == kEmptyInCsv;
    if (fromTiled) {
      if (std::ranges::max(values.values) == kinds)
        readCsv(path, kinds - 1, "tile", said);  // Throws.
      addFileNotice(said, path, "-1 is empty, as in Tiled, so tile 0 is kind 1");
    }
    notices.insert(notices.end(), said.begin(), said.end());
    return values.converted([&](int value) -> uint8_t { return fromTiled ? value + 1 : value; });
  } catch (const Error& asKinds) {
    Notices ignored;
    try {
      values = readCsv(path, kinds * kTilesPerKind - 1, "tile", ignored);
    } catch (const Error&) {
      throw Error(asKinds);
    }
    std::optional<GreyImage> map = kindsOfTiles(values);
    if (!map) throw;
    addFileNotice(notices, path, "these are the tile numbers of Quadrel's Tiled tile set");
    return std::move(*map);
  }
}

}  // namespace

Rgba mapColourOf(const Autotile& kind) {
  glm::dvec4 sum(0);
  for (const Rgba pixel : kind.tile(0, 255).values)
    sum += glm::dvec4(glm::dvec3(pixel), 1) * static_cast<double>(pixel.a);
  return {glm::round(glm::dvec3(sum) / std::max(sum.a, 1.0)), 255};
}

bool mayHaveSameSize(const Path& first, const Path& second) {
  const auto [firstMin, firstMax] = readMapSizeRange(first);
  const auto [secondMin, secondMax] = readMapSizeRange(second);
  return glm::all(glm::lessThanEqual(glm::max(firstMin, secondMin), glm::min(firstMax, secondMax)));
}

GreyImage readGroundMap(std::span<const Path> paths, const Bank& bank, Notices& notices) {
  Legend legend{"material"};
  for (const Material& material : bank.materials)
    legend.entries.push_back({material.name, material.mapColour});
  for (const Path& path : paths) {
    if (isImageFile(path)) {
      requireSideWithin(path, infoOfImage(path).size, limits::kCellsPerSide);
    } else if (paths.size() > 1) {
      throw fileError(Cause::Malformed, path, "a world has one ground map, or several splat maps");
    }
  }
  const Path& path = paths.front();
  if (!isImageFile(path)) {
    return readCsv(path, legend.highest(), legend.noun, notices)
        .converted([](int value) -> uint8_t { return value == kEmptyInCsv ? kNoGround : value; });
  }
  if (paths.size() == 1) {
    const Image picture = readMapImage(path, legend.highest());
    if (!isSplatMap(path, picture, &notices))
      return valuesOfPicture(path, picture, legend, notices);
  }
  return readSplatMaps(paths, legend.highest() + 1, notices);
}

GreyImage readOverlayMap(const Path& path, const Autotiles& kinds, Notices& notices) {
  if (!isImageFile(path)) return readOverlayCsv(path, static_cast<int>(kinds.size()), notices);
  requireSideWithin(path, infoOfImage(path).size, limits::kCellsPerSide);
  Legend legend{"kind", {{"nothing", Rgba(0)}}, true};
  for (const Autotile& kind : kinds) legend.entries.push_back({kind.name, mapColourOf(kind)});
  return valuesOfPicture(path, readMapImage(path, legend.highest()), legend, notices);
}

}  // namespace quadrel

// Heights as grey levels, as floats, or as the digits of a number in red, green and blue.

#include <cmath>

#include "quadrel/formats/heights/readers.hpp"
#include "quadrel/formats/image/codecs.hpp"
#include "quadrel/formats/image/image_file.hpp"

namespace quadrel {
namespace {

/// Allows for the faint colours that JPEG adds.
bool isGrey(const Image& picture) {
  const auto coloured = std::ranges::count_if(picture.values, [](Rgba pixel) {
    return std::max({pixel.r, pixel.g, pixel.b}) - std::min({pixel.r, pixel.g, pixel.b}) > 6;
  });
  return coloured <= std::ssize(picture.values) / 50;
}

/// Whether a channel and the next are digits of one smooth number: where the first steps up, the
/// second falls back. In a colour picture they rise together. Nothing if the first never steps.
std::optional<bool> carries(const Image& picture, int channel) {
  int64_t fall = 0;
  int64_t steps = 0;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Rgba here = picture.at(x, y);
      for (const Rgba next : {picture.clamped(x + 1, y), picture.clamped(x, y + 1)}) {
        const int step = next[channel] - here[channel];
        if (step == 0 || here.a == 0 || next.a == 0) continue;
        ++steps;
        if (std::abs(step) == 1) fall += step * (here[channel + 1] - next[channel + 1]);
      }
    }
  }
  return steps == 0 ? std::nullopt : std::optional(fall > 16 * steps);
}

bool variesInRedAlone(const Image& picture) {
  return std::ranges::all_of(picture.values,
                             [](Rgba pixel) { return pixel.g == 0 && pixel.b == 0; }) &&
         carries(picture, 0).has_value();
}

Error makeColourImageError(const Path& path) {
  return fileError(
      Cause::Malformed, path,
      "this is a colour picture, and not a height map in grey, Terrain-RGB or Terrarium");
}

/// Decodes the Terrain-RGB or Terrarium heights of `image`. Returns nothing if it is grey or varies
/// in red alone, and throws for any other colours.
std::optional<HeightRaster> decodeRgbHeights(const Path& path, const Image& image) {
  const std::optional<HeightCode> code =
      variesInRedAlone(image) ? HeightCode::Grey : heightCodeOf(image);
  if (!code) throw makeColourImageError(path);
  if (code == HeightCode::Grey) return std::nullopt;
  const bool isTerrainRgb = code == HeightCode::TerrainRgb;
  const auto decodePixel = [&](Rgba pixel) {
    const double number = pixel.r << 16 | pixel.g << 8 | pixel.b;
    return pixel.a == 0
               ? NAN
               : static_cast<float>(isTerrainRgb ? number / 10 - 10000 : number / 256 - 32768);
  };
  HeightRaster heights{image.converted(decodePixel)};
  heights.metadata.unitName = "m";
  heights.encodingName = isTerrainRgb ? "Terrain-RGB" : "Terrarium";
  return heights;
}

}  // namespace

std::optional<HeightCode> heightCodeOf(const Image& picture) {
  const auto redsAre = [&](int least, int most) {
    return std::ranges::all_of(picture.values, [&](Rgba pixel) {
      return pixel.a == 0 || (pixel.r >= least && pixel.r <= most);
    });
  };
  if (isGrey(picture)) return HeightCode::Grey;
  if (redsAre(0, 2) && (!redsAre(0, 0) || carries(picture, 1).value_or(false)))
    return HeightCode::TerrainRgb;
  // One colour is far more often paint than land, unless it is the level of the sea.
  const bool isUniform =
      std::equal(picture.values.begin() + 1, picture.values.end(), picture.values.begin());
  if (isUniform && picture.values[0] != Rgba(128, 0, 0, 255)) return std::nullopt;
  // From the deepest trench to the highest peak.
  if (redsAre(84, 163) && carries(picture, 0).value_or(true)) return HeightCode::Terrarium;
  return std::nullopt;
}

HeightRaster extractHeights(const Path& path, Raster raster) {
  if (!raster.hasOneBand()) {
    const Image image = imageOf(raster, false);
    if (raster.white) {
      if (auto heights = decodeRgbHeights(path, image)) return std::move(*heights);
    } else if (std::ranges::max(raster.channels[1].values) != 0 && !isGrey(image)) {
      throw makeColourImageError(path);
    }
  }
  HeightRaster heights{upright(std::move(raster.channels[0]), raster.orientation), raster.white};
  heights.metadata.unitName = raster.unitName;
  return heights;
}

HeightRaster readImageHeights(const Path& path, bool isGeoreferenced) {
  const bool hasColour = infoOfImage(path).channels >= 3;
  const Image image = hasColour || isGeoreferenced ? readImage(path) : Image();
  if (hasColour) {
    if (auto heights = decodeRgbHeights(path, image)) return std::move(*heights);
  }
  constexpr size_t kPngBitDepthOffset = 24;
  const std::string header = startOfFile(path, kPngBitDepthOffset + 1);
  const float white = detectImageSignature(header) == ImageSignature::Png && header.back() == 16
                          ? UINT16_MAX
                          : UINT8_MAX;
  const float divisor = UINT16_MAX / white;
  const Grid<uint16_t> levels =
      hasColour && variesInRedAlone(image) ? readRedImage(path) : readGreyImage(path);
  HeightRaster raster{levels.converted([&](float level) { return level / divisor; }), white};
  if (isGeoreferenced)
    applyMask(image.converted([](Rgba pixel) -> float { return pixel.a; }), raster.samples);
  return raster;
}

}  // namespace quadrel

// Decodes a texture set, and detects its maps' roles and conventions from their pixels.
//
// For heights h(x, y), with y up the image, an OpenGL normal is proportional to (-dh/dx, -dh/dy,
// 1). Red therefore gives the sign of h in both conventions. The mixed derivatives of h are equal,
// so d(red)/dy equals d(green)/dx, and the two have opposite signs if green is inverted.
#include <glm/glm.hpp>

#include "quadrel/base/hash.hpp"
#include "quadrel/formats/bank/texture_names.hpp"
#include "quadrel/formats/bank/texture_set.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/image_file.hpp"

namespace quadrel {
namespace {

/// The central differences around one pixel.
struct PixelGradient {
  glm::dvec4 alongX;
  glm::dvec4 alongY;  ///< Up the image.

  PixelGradient(const Image& image, int x, int y)
      : alongX(glm::dvec4(image.at(x + 1, y)) - glm::dvec4(image.at(x - 1, y))),
        alongY(glm::dvec4(image.at(x, y - 1)) - glm::dvec4(image.at(x, y + 1))) {}
};

/// Correlates the pair that `getPair(x, y)` returns over a sample of the interior pixels of
/// `image`. Returns whether the correlation is negative, or nothing if it is weak or could be
/// chance.
template <typename GetPair>
std::optional<bool> detectNegativeCorrelation(const Image& image, const GetPair& getPair) {
  constexpr double kMinCorrelation = 0.3;
  constexpr double kMinStandardErrors = 5;
  constexpr int kSamplesPerAxis = 128;
  // An odd step does not lock onto JPEG blocks or power-of-two patterns.
  const glm::ivec2 step = glm::ivec2(image.width, image.height) / kSamplesPerAxis | 1;
  glm::dvec2 squareSums(0);
  double productSum = 0;
  double squaredProductSum = 0;
  for (int y = 1; y + 1 < image.height; y += step.y) {
    for (int x = 1; x + 1 < image.width; x += step.x) {
      const glm::dvec2 pair = getPair(x, y);
      squareSums += pair * pair;
      productSum += pair.x * pair.y;
      squaredProductSum += pair.x * pair.y * pair.x * pair.y;
    }
  }
  if (std::abs(productSum) <= kMinCorrelation * std::sqrt(squareSums.x * squareSums.y) ||
      std::abs(productSum) <= kMinStandardErrors * std::sqrt(squaredProductSum))
    return std::nullopt;
  return productSum < 0;
}

std::optional<bool> detectInvertedGreenFromCurl(const Image& normals) {
  return detectNegativeCorrelation(normals, [&](int x, int y) {
    const PixelGradient gradient(normals, x, y);
    return glm::dvec2(gradient.alongY.r, gradient.alongX.g);
  });
}

/// Whether the alpha of `heights` is depth, so that white is lowest. Returns nothing unless
/// `normals`, which has the same size and either convention, shows it clearly.
std::optional<bool> detectInvertedHeights(const Image& normals, const Image& heights) {
  return detectNegativeCorrelation(normals, [&](int x, int y) {
    return glm::dvec2(normals.at(x, y).r - 127.5, -PixelGradient(heights, x, y).alongX.a);
  });
}

/// Whether green points down, as in DirectX. Returns nothing unless the pixels show it clearly.
/// `heights` has the size of `normals` and heights of either sign in alpha, which may be constant.
std::optional<bool> detectDirectXNormals(const Image& normals, const Image& heights) {
  const std::optional<bool> isRedOpposed = detectInvertedHeights(normals, heights);
  const std::optional<bool> isGreenOpposed = detectNegativeCorrelation(normals, [&](int x, int y) {
    return glm::dvec2(normals.at(x, y).g - 127.5, -PixelGradient(heights, x, y).alongY.a);
  });
  if (isRedOpposed && isGreenOpposed) return *isRedOpposed != *isGreenOpposed;
  return detectInvertedGreenFromCurl(normals);
}

/// Converts the normals of `art` to OpenGL's convention and its heights to rise with their value.
/// The precedence is `conventions`, then the pixels, then the file names.
void normalizeConventions(const TextureSet& set, const MapConventions& conventions, TileArt& art,
                          Notices& notices) {
  const bool hasNormals = !art.normal.empty();
  std::optional<bool> invertHeight = conventions.invertHeight;
  if (!invertHeight && hasNormals) {
    invertHeight = detectInvertedHeights(art.normal, art.colour);
    if (invertHeight == true) {
      addFileNotice(notices, set.height.empty() ? set.colour : set.height,
                    "inverted, because the normal map shows that it is depth");
    }
  }
  if (!invertHeight && guessTextureName(set.height).isDepth) {
    addFileNotice(notices, set.height,
                  "read with white as highest, and no normal map confirms that; if white is "
                  "lowest, set invert_height = true in bank.toml");
  }
  std::optional<bool> isDirectX = conventions.directXNormals;
  if (!isDirectX && hasNormals) {
    isDirectX = detectDirectXNormals(art.normal, art.colour);
    if (isDirectX && *isDirectX != set.directX) {
      addFileNotice(notices, set.normal, "its pixels show that it has the {} convention",
                    *isDirectX ? "DirectX" : "OpenGL");
    }
  }
  if (invertHeight.value_or(false))
    for (Rgba& pixel : art.colour.values) pixel.a = 255 - pixel.a;
  if (isDirectX.value_or(set.directX))
    for (Rgba& normal : art.normal.values) normal.g = 255 - normal.g;
}

/// Copies `source`, if there is one, into channel `targetChannel` of `art.surface`. Its values stay
/// at or above `minimum`. A map that cannot be read costs only itself, with a warning.
void addSurfaceMap(const MapChannel& source, int targetChannel, int minimum, TileArt& art,
                   Notices& notices) try {
  if (source.file.empty() || (source.channel == 3 && infoOfImage(source.file).channels % 2 != 0))
    return;
  const GreyImage values = resized(
      readDataImage(source.file).converted([&](Rgba pixel) { return pixel[source.channel]; }),
      art.colour.width, art.colour.height);
  if (art.surface.empty()) art.surface = Image(values.width, values.height, kUnknownSurface);
  for (size_t i = 0; i < values.values.size(); ++i) {
    const int value = source.isInverted ? 255 - values.values[i] : values.values[i];
    art.surface.values[i][targetChannel] = static_cast<uint8_t>(std::max(value, minimum));
  }
} catch (const Error& error) {
  notices.push_back(fmt::format("{}; it is skipped", error.what()));
}

}  // namespace

TextureContent classifyTexture(const Image& image) {
  constexpr int kSampleCount = 1024;
  glm::vec3 sum(0);
  glm::vec3 squareSum(0);
  int greyCount = 0;
  int roughlyUnitCount = 0;
  int unitCount = 0;
  for (int i = 0; i < kSampleCount; ++i) {
    const glm::ivec3 pixel(image.values[hashOf(0, i) % image.values.size()]);
    greyCount += std::abs(pixel.r - pixel.g) + std::abs(pixel.g - pixel.b) <= 2 ? 1 : 0;
    const glm::vec3 normal = glm::vec3(pixel) / 127.5F - 1.F;
    const float length = normal.z > 0 ? glm::length(normal) : 0;
    sum += normal;
    squareSum += normal * normal;
    // Downscaling a normal map shortens its vectors.
    roughlyUnitCount += length > 0.75F && length < 1.2F ? 1 : 0;
    unitCount += length > 0.95F && length < 1.05F ? 1 : 0;
  }
  const glm::vec2 mean = sum / float{kSampleCount};
  const glm::vec2 variance = glm::vec2(squareSum) / float{kSampleCount} - mean * mean;
  constexpr int kMajority = kSampleCount * 9 / 10;

  TextureContent content{.isGreyscale = greyCount == kSampleCount};
  // The normals of a surface that tiles average to +z, so a centred mean makes up for short ones.
  const bool isCentred = glm::length(mean) < 0.05F && sum.z > 0.5F * kSampleCount;
  content.isNormalMap =
      isCentred &&
      ((unitCount > kMajority && variance.x + variance.y > 1e-4F) ||
       (roughlyUnitCount > kSampleCount / 2 && detectInvertedGreenFromCurl(image).has_value()));
  content.mayBeNormalMap =
      content.isNormalMap || (roughlyUnitCount > kMajority && glm::length(mean) < 0.13F);
  return content;
}

TileArt readTextureSet(const TextureSet& set, const MapConventions& conventions, Notices& notices) {
  TileArt art{readImage(set.colour)};
  const TextureContent content = isExrFile(set.colour) ? classifyTexture(readDataImage(set.colour))
                                                       : classifyTexture(art.colour);
  if (content.isNormalMap ||
      (content.mayBeNormalMap && guessTextureName(set.colour).role == TextureName::Role::Normal))
    throwFileError(Cause::Malformed, set.colour, "this is a normal map, and not a colour map");
  const int width = art.colour.width;
  const int height = art.colour.height;
  if (!set.height.empty() || !parseTextureName(set.colour).heightInAlpha) {
    const GreyImage heights = set.height.empty()
                                  ? GreyImage(width, height, 128)
                                  : resized(readGreyBytes(set.height), width, height);
    for (size_t i = 0; i < heights.values.size(); ++i) art.colour.values[i].a = heights.values[i];
  }
  if (!set.normal.empty()) art.normal = resized(readDataImage(set.normal), width, height);
  for (Rgba& normal : art.normal.values) normal.a = 255;
  normalizeConventions(set, conventions, art, notices);
  addSurfaceMap(set.roughness, 0, 1, art, notices);
  addSurfaceMap(set.occlusion, 1, 0, art, notices);
  return art;
}

}  // namespace quadrel

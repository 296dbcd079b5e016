#include "quadrel/formats/image/image_file.hpp"

#include <spng.h>
#include <stb_image.h>

#include <climits>
#include <memory>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/codecs.hpp"
#include "quadrel/formats/image/tiff_file.hpp"

namespace quadrel {
namespace {

Error undecodable(const Path& path, const char* reason) {
  return fileError(Cause::Malformed, path,
                   fmt::format("not a whole PNG, JPEG, WebP, TGA or BMP image ({})", reason));
}

/// Feeds stb_image, which takes what is missing from a cut JPEG, TGA or BMP to be zeros.
struct Feed {
  std::span<const uint8_t> rest;
  const char* buffer = nullptr;  ///< Where it reads ahead to, asking for more than it needs.
  bool ranOut = false;

  static int read(void* self, char* target, int wanted) {
    Feed& feed = *static_cast<Feed*>(self);
    if (feed.buffer == nullptr) feed.buffer = target;
    const int count = static_cast<int>(std::min<size_t>(wanted, feed.rest.size()));
    feed.ranOut = feed.ranOut || (target == feed.buffer ? count == 0 : count < wanted);
    std::copy_n(feed.rest.begin(), count, target);
    skip(self, count);
    return count;
  }
  static void skip(void* self, int count) {
    std::span<const uint8_t>& bytes = static_cast<Feed*>(self)->rest;
    bytes = bytes.subspan(std::min<size_t>(count, bytes.size()));
  }
  static int atEnd(void* self) { return static_cast<Feed*>(self)->rest.empty() ? 1 : 0; }
  static constexpr stbi_io_callbacks kCallbacks{read, skip, atEnd};
};

ImageSignature detectBytesSignature(std::span<const uint8_t> bytes) {
  return detectImageSignature(std::string_view(reinterpret_cast<const char*>(bytes.data()),
                                               std::min(bytes.size(), kImageSignatureSize)));
}

ImageSignature getSignatureForExtension(const Path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".tif" || extension == ".tiff") return ImageSignature::Tiff;
  return extension == ".exr" ? ImageSignature::Exr : ImageSignature::Unknown;
}

ImageSignature detectFileSignature(const Path& path) {
  const ImageSignature signature = detectImageSignature(startOfFile(path, kImageSignatureSize));
  return signature != ImageSignature::Unknown ? signature : getSignatureForExtension(path);
}

bool holdsRaster(const Path& path) {
  const ImageSignature signature = detectFileSignature(path);
  return signature == ImageSignature::Tiff || signature == ImageSignature::Exr;
}

/// stb_image fills the whole of a truncated image, so a header that claims more pixels than the
/// format can encode in `bytes` is rejected before decoding.
void requirePlausibleSize(std::span<const uint8_t> bytes, glm::ivec2 size, const Path& path) {
  // Deflate compresses 1-bit pixels by 1032:1 at most. JPEG needs 1 bit for each 8x8 block, and
  // TGA needs 2 bytes for a run of 128 pixels.
  const ImageSignature signature = detectBytesSignature(bytes);
  const uint64_t maxPixelsPerByte = signature == ImageSignature::Png    ? 8 * 1032
                                    : signature == ImageSignature::Jpeg ? 8 * 64
                                                                        : 64;
  if (static_cast<uint64_t>(size.x) * size.y <= maxPixelsPerByte * bytes.size()) return;
  throwFileError(Cause::Truncated, path,
                 "the image is cut short: {} bytes cannot encode {}x{} pixels", bytes.size(),
                 size.x, size.y);
}

/// Converts as stb_image does: grey is Rec. 601 luma, and 8 bits are stretched to 16.
template <typename Pixel>
Pixel convertPixel(Rgba pixel) {
  if constexpr (std::is_same_v<Pixel, glm::u16vec3>) {
    return glm::ivec3(pixel) * 257;
  } else {
    const int luma = (77 * pixel.r + 150 * pixel.g + 29 * pixel.b) >> 8;
    return static_cast<Pixel>(sizeof(Pixel) == 1 ? luma : luma * 257);
  }
}

/// Decodes without applying the orientation. `load` is the stb_image function for `Pixel`.
template <typename Pixel, typename Load>
Grid<Pixel> decodePixels(const Path& path, std::span<const uint8_t> bytes, int channelCount,
                         Load load) {
  if (detectBytesSignature(bytes) == ImageSignature::Webp) {
    if constexpr (std::is_same_v<Pixel, Rgba>) {
      return decodeWebp(bytes, path);
    } else {
      return decodeWebp(bytes, path).converted(convertPixel<Pixel>);
    }
  }
  requirePlausibleSize(bytes, decodeImageInfo(bytes, path).size, path);
  int width = 0;
  int height = 0;
  Feed feed{bytes};
  const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
      load(&Feed::kCallbacks, &feed, &width, &height, nullptr, channelCount), stbi_image_free);
  if (feed.ranOut) throw fileError(Cause::Truncated, path, "the image is cut short");
  if (!pixels || width < 1 || height < 1) throw undecodable(path, stbi_failure_reason());
  Grid<Pixel> grid(width, height);
  std::copy_n(static_cast<const Pixel*>(pixels.get()), grid.values.size(), grid.values.begin());
  return grid;
}

template <typename Pixel, typename Load>
Grid<Pixel> decode(const Path& path, std::span<const uint8_t> bytes, int channelCount, Load load) {
  return upright(decodePixels<Pixel>(path, bytes, channelCount, load), exifOrientation(bytes));
}

/// stb_image does not give palette indices, so they are read again.
void clearFirstColour(const Path& path, std::span<const uint8_t> bytes, Image& image) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
  spng_ihdr header{};
  spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
  if (spng_get_ihdr(png.get(), &header) != 0 || header.color_type != SPNG_COLOR_TYPE_INDEXED)
    return;
  const int bits = header.bit_depth;
  GreyImage packed((image.width * bits + 7) / 8, image.height);
  if (const int error = spng_decode_image(png.get(), packed.values.data(), packed.values.size(),
                                          SPNG_FMT_PNG, 0)) {
    throw undecodable(path, spng_strerror(error));
  }
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto index =
          static_cast<uint8_t>(packed.at(x * bits / 8, y) << (x * bits % 8)) >> (8 - bits);
      if (index == 0) image.at(x, y) = Rgba(0);
    }
  }
}

}  // namespace

bool isImageFile(const Path& path) {
  return std::ranges::count(kImageExtensions, extensionOf(path)) > 0;
}

bool isTiffFile(const Path& path) { return detectFileSignature(path) == ImageSignature::Tiff; }
bool isExrFile(const Path& path) { return detectFileSignature(path) == ImageSignature::Exr; }

ImageInfo infoOfImage(const Path& path) {
  return isTiffFile(path)  ? TiffFile(path).info()
         : isExrFile(path) ? infoOfExr(path)
                           : decodeImageInfo(readFile(path), path);
}

ImageInfo decodeImageInfo(std::span<const uint8_t> bytes, const Path& path) {
  const int length = static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX));
  ImageInfo info;
  if (detectBytesSignature(bytes) == ImageSignature::Webp) {
    info = decodeWebpInfo(bytes, path);
  } else if (stbi_info_from_memory(bytes.data(), length, &info.size.x, &info.size.y,
                                   &info.channels) == 0) {
    throw undecodable(path, stbi_failure_reason());
  }
  info.size = glm::abs(info.size);  // A BMP that starts at the top has a negative height.
  requireSideWithin(path, info.size);
  return info;
}

Image decodeImage(std::span<const uint8_t> bytes, const Path& path) {
  return decodePixels<Rgba>(path, bytes, 4, stbi_load_from_callbacks);
}

Raster readRaster(const Path& path) {
  return isExrFile(path) ? readExr(path) : TiffFile(path).read();
}

Image readDataImage(const Path& path) {
  return holdsRaster(path) ? imageOf(readRaster(path), false) : readImage(path);
}

Image readImage(const Path& path, bool firstColourIsClear) {
  if (holdsRaster(path)) return imageOf(readRaster(path), true);
  const std::vector<uint8_t> bytes = readFile(path);
  Image image = decode<Rgba>(path, bytes, 4, stbi_load_from_callbacks);
  if (firstColourIsClear) clearFirstColour(path, bytes, image);
  return image;
}

Grid<uint16_t> readGreyImage(const Path& path) {
  if (holdsRaster(path)) return levelsOf(readRaster(path));
  return decode<uint16_t>(path, readFile(path), 1, stbi_load_16_from_callbacks);
}

Grid<uint16_t> readRedImage(const Path& path) {
  if (holdsRaster(path)) return levelsOf(readRaster(path));
  return decode<glm::u16vec3>(path, readFile(path), 3, stbi_load_16_from_callbacks)
      .converted([](glm::u16vec3 pixel) { return pixel.r; });
}

GreyImage readGreyBytes(const Path& path) {
  if (holdsRaster(path))
    return readGreyImage(path).converted([](uint16_t level) -> uint8_t { return level >> 8; });
  return decode<uint8_t>(path, readFile(path), 1, stbi_load_from_callbacks);
}

}  // namespace quadrel

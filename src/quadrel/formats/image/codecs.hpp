// The signatures of image formats, and the EXR and WebP codecs. `path` names the source in errors.
#pragma once

#include <cstdint>
#include <span>

#include "quadrel/formats/image/raster.hpp"

namespace quadrel {

enum class ImageSignature : uint8_t { Unknown, Png, Jpeg, Webp, Tiff, Exr };

inline constexpr size_t kImageSignatureSize = 12;

/// `header` is the start of a file: `kImageSignatureSize` bytes or more, unless the file is
/// shorter.
constexpr ImageSignature detectImageSignature(std::string_view header) {
  using namespace std::string_view_literals;
  header = header.substr(0, kImageSignatureSize);
  if (header.starts_with("\x89PNG\r\n\x1A\n")) return ImageSignature::Png;
  if (header.starts_with("\xFF\xD8\xFF")) return ImageSignature::Jpeg;
  if (header.starts_with("RIFF") && header.ends_with("WEBP")) return ImageSignature::Webp;
  if (header.starts_with("v/1\x01")) return ImageSignature::Exr;
  // Classic TIFF and BigTIFF, in both byte orders.
  for (const std::string_view magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})
    if (header.starts_with(magic)) return ImageSignature::Tiff;
  return ImageSignature::Unknown;
}

ImageInfo infoOfExr(const Path& path);
/// Reads the unnamed layer, or else the only one: R, G, B and any A; or else Y, R or the only
/// channel besides alpha. Throws if that leaves a choice.
Raster readExr(const Path& path);
/// As `readExr`, but reads the channel or layer `channelName`. If that is empty, a channel or layer
/// named "height" or "elevation" is preferred.
Raster readExrHeights(const Path& path, const std::string& channelName);
/// 32-bit floats, bit for bit, in each of R, G and B: some importers take no other channels.
/// The header names metres as their unit.
std::vector<uint8_t> encodeExr(const Grid<float>& values);

/// These decode a still image, and throw `Cause::Unsupported` in a build without libwebp.
ImageInfo decodeWebpInfo(std::span<const uint8_t> bytes, const Path& path);
Image decodeWebp(std::span<const uint8_t> bytes, const Path& path);

/// Returns the Exif orientation tag of a JPEG or WebP image, or 1 (upright) if it has none.
int exifOrientation(std::span<const uint8_t> picture);

}  // namespace quadrel

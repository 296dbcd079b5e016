#include <algorithm>
#include <string_view>

#include "quadrel/formats/image/codecs.hpp"

namespace quadrel {
namespace {

/// The unsigned number of `width` bytes at `offset`, or 0 past the end.
uint32_t numberAt(std::string_view bytes, uint64_t offset, int width, bool bigEndian = true) {
  if (offset + width > bytes.size()) return 0;
  uint32_t number = 0;
  for (int i = 0; i < width; ++i)
    number = number << 8 | static_cast<uint8_t>(bytes[offset + (bigEndian ? i : width - 1 - i)]);
  return number;
}

/// Exif is laid out as a TIFF file, whose first directory lists entries of 12 bytes.
int orientationInTiff(std::string_view tiff) {
  constexpr uint32_t kOrientationTag = 274;
  const auto read = [&](uint64_t offset, int width) {
    return numberAt(tiff, offset, width, tiff.starts_with("MM"));
  };
  const uint64_t directory = read(4, 4);
  for (uint32_t i = 0; i < read(directory, 2); ++i) {
    const uint64_t entry = directory + 2 + 12 * i;
    if (read(entry, 2) == kOrientationTag) return static_cast<int>(read(entry + 8, 2));
  }
  return 1;
}

/// Walks the RIFF chunks, each of which has a type, a length and padding to an even offset.
int findWebpOrientation(std::string_view bytes) {
  for (uint64_t offset = 12; offset + 8 <= bytes.size();) {
    const uint64_t length = numberAt(bytes, offset + 4, 4, false);
    if (bytes.substr(offset, 4) == "EXIF")
      return orientationInTiff(bytes.substr(offset + 8, length));
    offset += 8 + length + length % 2;
  }
  return 1;
}

}  // namespace

int exifOrientation(std::span<const uint8_t> picture) {
  constexpr uint32_t kStartOfImage = 0xFFD8;
  constexpr uint32_t kStartOfScan = 0xFFDA;
  constexpr uint32_t kApp1 = 0xFFE1;
  constexpr std::string_view kExif("Exif\0\0", 6);
  const std::string_view bytes(reinterpret_cast<const char*>(picture.data()), picture.size());
  if (bytes.starts_with("RIFF")) return findWebpOrientation(bytes);
  if (numberAt(bytes, 0, 2) != kStartOfImage) return 1;
  for (size_t at = 2; at + 4 <= bytes.size();) {
    const uint32_t marker = numberAt(bytes, at, 2);
    if (marker < 0xFF00 || marker == kStartOfScan) break;
    const uint32_t length = std::max(numberAt(bytes, at + 2, 2), 2U);
    const std::string_view segment = bytes.substr(at + 4, length - 2);
    if (marker == kApp1 && segment.starts_with(kExif))
      return orientationInTiff(segment.substr(kExif.size()));
    at += marker == 0xFFFF ? 1 : 2 + length;  // Markers may be padded with 0xFF.
  }
  return 1;
}

}  // namespace quadrel

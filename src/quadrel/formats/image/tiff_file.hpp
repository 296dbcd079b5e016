#pragma once

#include <memory>

#include "quadrel/formats/image/raster.hpp"

struct tiff;

namespace quadrel {

/// The first picture of a TIFF file, in strips or tiles.
class TiffFile {
 public:
  explicit TiffFile(Path path);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  ImageInfo info() const;
  /// The image as it is displayed: 0 is black.
  Raster read() const;
  /// The stored sample values, even where 0 is displayed as white. Blocks that a sparse file omits
  /// get `sparseValue`, or are an error without one.
  Raster readSamples(std::optional<float> sparseValue = 0) const;
  /// The transparency mask that GDAL stores after the image: 0 marks an invalid pixel. The grid is
  /// empty if the file has no mask.
  Grid<float> readMask() const;
  /// Whether the last channel is alpha, and not one more band of data.
  bool hasAlpha() const;

  /// Tags that libtiff has no name for, such as GeoTIFF's. They are empty if absent.
  std::vector<double> numbers(uint32_t tag) const;
  std::string text(uint32_t tag) const;

 private:
  struct BlockLayout;

  template <typename T>
  T field(uint32_t tag) const;
  bool holdsPlainSamples() const;
  BlockLayout getBlockLayout() const;
  std::vector<uint8_t> decodeBlock(const BlockLayout& layout, glm::ivec2 corner, int plane) const;
  Raster readAsColours() const;
  [[noreturn]] void fail() const;

  Path path_;
  std::string problem_;  ///< libtiff's first error.
  std::unique_ptr<tiff, void (*)(tiff*)> file_;
};

}  // namespace quadrel

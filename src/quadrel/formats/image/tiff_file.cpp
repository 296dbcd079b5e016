#include "quadrel/formats/image/tiff_file.hpp"

#include <glm/gtc/packing.hpp>
#include <tiffio.h>

#include <array>
#include <cstring>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {
namespace {

/// Converts the sample of `bitCount` bits that starts at `bitOffset` in `row`.
using SampleDecoder = float (*)(const uint8_t* row, int64_t bitOffset, int bitCount);

template <typename T>
float decodeSample(const uint8_t* row, int64_t bitOffset, int /*bitCount*/) {
  T value;
  std::memcpy(&value, row + (bitOffset >> 3), sizeof value);
  if constexpr (std::is_same_v<T, double>) return saturateToFloat(value);
  return static_cast<float>(value);
}

float decodeHalfSample(const uint8_t* row, int64_t bitOffset, int bitCount) {
  return glm::unpackHalf1x16(
      static_cast<uint16_t>(decodeSample<uint16_t>(row, bitOffset, bitCount)));
}

/// Samples of other widths are packed with the most significant bit first.
float decodePackedSample(const uint8_t* row, int64_t bitOffset, int bitCount) {
  const int64_t endBit = bitOffset + bitCount;
  uint64_t bits = 0;
  for (int64_t index = bitOffset >> 3; 8 * index < endBit; ++index) bits = bits << 8 | row[index];
  return static_cast<float>(bits >> (-endBit & 7) & ((uint64_t{1} << bitCount) - 1));
}

/// Returns null for an unsupported sample type, such as complex numbers.
SampleDecoder findSampleDecoder(int format, int bitCount) {
  if (format == SAMPLEFORMAT_IEEEFP) {
    return bitCount == 16   ? decodeHalfSample
           : bitCount == 32 ? decodeSample<float>
           : bitCount == 64 ? decodeSample<double>
                            : nullptr;
  }
  if (format == SAMPLEFORMAT_INT) {
    return bitCount == 8    ? decodeSample<int8_t>
           : bitCount == 16 ? decodeSample<int16_t>
           : bitCount == 32 ? decodeSample<int32_t>
           : bitCount == 64 ? decodeSample<int64_t>
                            : nullptr;
  }
  if (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID) return nullptr;
  if (bitCount == 24) return nullptr;  // GDAL and libtiff disagree about their byte order.
  return bitCount == 8                   ? decodeSample<uint8_t>
         : bitCount == 16                ? decodeSample<uint16_t>
         : bitCount == 32                ? decodeSample<uint32_t>
         : bitCount == 64                ? decodeSample<uint64_t>
         : bitCount > 0 && bitCount < 32 ? decodePackedSample
                                         : nullptr;
}

/// Bytes that are allocated on the word of a header. Past this, memory grows by at most
/// `kTiffGrowthFactor` times the data that has really been decoded.
constexpr int64_t kUnverifiedTiffBytes = 1 << 24;
constexpr int kTiffGrowthFactor = 8;

/// Extends `grid` to `rowCount` rows, out of the `finalRowCount` that the header declares.
void growToRowCount(Grid<float>& grid, int rowCount, int finalRowCount, float fillValue) {
  const size_t size = static_cast<size_t>(grid.width) * rowCount;
  size_t capacity = static_cast<size_t>(grid.width) * finalRowCount;
  while (capacity / kTiffGrowthFactor >= size && capacity * sizeof(float) > kUnverifiedTiffBytes)
    capacity /= kTiffGrowthFactor;
  reserveLarge(grid.values, capacity);
  grid.values.resize(size, fillValue);
  grid.height = rowCount;
}

int keepFirst(TIFF* /*file*/, void* problem, const char* /*module*/, const char* format,
              va_list arguments) {
  std::array<char, 200> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  auto* kept = static_cast<std::string*>(problem);
  if (kept != nullptr && kept->empty()) *kept = text.data();
  return 1;
}

/// The values of a tag that is not built into libtiff, and their type.
std::tuple<const void*, uint32_t, TIFFDataType> extraTag(TIFF* file, uint32_t tag) {
  const TIFFField* field = TIFFFindField(file, tag, TIFF_ANY);
  const void* values = nullptr;
  uint32_t count = 0;
  if (field == nullptr || TIFFFieldSetGetCountSize(field) != sizeof count ||
      TIFFGetField(file, tag, &count, &values) == 0)
    return {nullptr, 0, TIFF_NOTYPE};
  return {values, count, TIFFFieldDataType(field)};
}

}  // namespace

/// A block is a tile, or a strip, which is a tile as wide as the image.
struct TiffFile::BlockLayout {
  glm::ivec2 imageSize;
  glm::ivec2 blockSize;
  int64_t rowByteCount;
  int planeCount;  ///< 1 if the channels are interleaved.
};

TiffFile::TiffFile(Path path) : path_(std::move(path)), file_(nullptr, TIFFClose) {
  sizeOfFile(path_);
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
      TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepFirst, &problem_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keepFirst, nullptr);
  file_.reset(TIFFOpenExt(path_.string().c_str(), "r", options.get()));
  if (!file_) fail();
  requireSideWithin(path_,
                    {field<uint32_t>(TIFFTAG_IMAGEWIDTH), field<uint32_t>(TIFFTAG_IMAGELENGTH)});
}

void TiffFile::fail() const {
  throwFileError(Cause::Malformed, path_, "not a whole TIFF picture ({})",
                 problem_.empty() ? "it is cut short" : problem_);
}

template <typename T>
T TiffFile::field(uint32_t tag) const {
  T value = 0;
  TIFFGetFieldDefaulted(file_.get(), tag, &value);
  return value;
}

bool TiffFile::holdsPlainSamples() const {
  const int photometric = field<uint16_t>(TIFFTAG_PHOTOMETRIC);
  return (photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE ||
          photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_MASK) &&
         findSampleDecoder(field<uint16_t>(TIFFTAG_SAMPLEFORMAT),
                           field<uint16_t>(TIFFTAG_BITSPERSAMPLE)) != nullptr;
}

ImageInfo TiffFile::info() const {
  return {
      {field<uint32_t>(TIFFTAG_IMAGEWIDTH), field<uint32_t>(TIFFTAG_IMAGELENGTH)},
      holdsPlainSamples() ? std::clamp<int>(field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL), 1, 4) : 3};
}

bool TiffFile::hasAlpha() const {
  uint16_t count = 0;
  const uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(file_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  return count > 0 && kinds[count - 1] != EXTRASAMPLE_UNSPECIFIED &&
         field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL) == info().channels;
}

TiffFile::BlockLayout TiffFile::getBlockLayout() const {
  TIFF* file = file_.get();
  const ImageInfo image = info();
  const bool isTiled = TIFFIsTiled(file) != 0;
  const glm::i64vec2 imageSize = image.size;
  const glm::i64vec2 blockSize =
      isTiled
          ? glm::i64vec2(field<uint32_t>(TIFFTAG_TILEWIDTH), field<uint32_t>(TIFFTAG_TILELENGTH))
          : glm::min(imageSize, glm::i64vec2(imageSize.x, field<uint32_t>(TIFFTAG_ROWSPERSTRIP)));
  requireSideWithin(path_, blockSize, 2 * limits::kImageSide);
  const uint64_t rowByteCount = isTiled ? TIFFTileRowSize64(file) : TIFFScanlineSize64(file);
  if (rowByteCount == 0) fail();
  if (rowByteCount > kUnverifiedTiffBytes ||
      blockSize.x * blockSize.y > std::max(kUnverifiedTiffBytes, 4 * imageSize.x * imageSize.y)) {
    throwFileError(Cause::TooLarge, path_,
                   "blocks of {}x{} pixels and {} bytes a row are too large for an "
                   "image of {}x{} pixels",
                   blockSize.x, blockSize.y, rowByteCount, imageSize.x, imageSize.y);
  }
  const int64_t blockCount = isTiled ? TIFFNumberOfTiles(file) : TIFFNumberOfStrips(file);
  const bool isPlanar = field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const int planeCount = isPlanar ? std::max<int>(field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL), 1) : 1;
  const glm::i64vec2 blockGrid = (imageSize + blockSize - int64_t{1}) / blockSize;
  int64_t storedCount = 0;
  for (int64_t index = 0; index < std::min(blockCount, blockGrid.x * blockGrid.y); ++index) {
    const glm::i64vec2 corner = glm::i64vec2(index % blockGrid.x, index / blockGrid.x) * blockSize;
    const glm::i64vec2 usedSize = glm::min(blockSize, imageSize - corner);
    if (TIFFGetStrileByteCount(file, index) > 0) storedCount += usedSize.x * usedSize.y;
  }
  requireCoverage(path_, storedCount, imageSize);
  return {image.size, blockSize, static_cast<int64_t>(rowByteCount),
          std::min(planeCount, image.channels)};
}

/// Returns the rows of the block at pixel `corner`, or no bytes if a sparse file omits the block.
/// A large block is decoded in growing prefixes, so that a false size fails before it is allocated.
std::vector<uint8_t> TiffFile::decodeBlock(const BlockLayout& layout, glm::ivec2 corner,
                                           int plane) const {
  TIFF* file = file_.get();
  const bool isTiled = TIFFIsTiled(file) != 0;
  const uint32_t index = isTiled ? TIFFComputeTile(file, corner.x, corner.y, 0, plane)
                                 : TIFFComputeStrip(file, corner.y, plane);
  std::vector<uint8_t> bytes;
  if (TIFFGetStrileByteCount(file, index) == 0) return bytes;
  const int64_t usedRowCount = std::min(layout.blockSize.y, layout.imageSize.y - corner.y);
  int64_t rowCount =
      std::min<int64_t>(layout.blockSize.y, kUnverifiedTiffBytes / layout.rowByteCount);
  while (true) {
    bytes.resize(rowCount * layout.rowByteCount);
    const tmsize_t decodedCount = (isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
        file, index, bytes.data(), std::ssize(bytes));
    if (decodedCount < std::min(rowCount, usedRowCount) * layout.rowByteCount) fail();
    if (rowCount >= usedRowCount) return bytes;
    rowCount = std::min(usedRowCount, kTiffGrowthFactor * rowCount);
  }
}

// Palettes, JPEG's colours and the like. It would multiply by alpha, so it serves only for those.
Raster TiffFile::readAsColours() const {
  const glm::ivec2 size = info().size;
  if (field<uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
      TIFFIsCODECConfigured(COMPRESSION_JPEG) != 0)
    TIFFSetField(file_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  // libtiff converts into a buffer for the whole image, so the data is verified first.
  const BlockLayout layout = getBlockLayout();
  for (int top = 0; top < size.y; top += layout.blockSize.y) {
    for (int left = 0; left < size.x; left += layout.blockSize.x)
      decodeBlock(layout, {left, top}, 0);
  }
  const int orientation = field<uint16_t>(TIFFTAG_ORIENTATION);
  Grid<uint32_t> pixels(size.x, size.y);
  if (TIFFReadRGBAImageOriented(file_.get(), size.x, size.y, pixels.values.data(), orientation,
                                1) == 0)
    fail();
  Raster raster{.white = 255, .orientation = orientation};
  for (const int shift : {0, 8, 16})
    raster.channels.push_back(
        pixels.converted([&](uint32_t pixel) { return static_cast<float>(pixel >> shift & 255); }));
  return raster;
}

Raster TiffFile::read() const {
  Raster raster = readSamples(std::nullopt);
  if (field<uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE && raster.white) {
    for (float& sample : raster.channels[0].values) sample = *raster.white - sample;
  }
  return raster;
}

Raster TiffFile::readSamples(std::optional<float> sparseValue) const {
  if (!holdsPlainSamples()) return readAsColours();
  const BlockLayout layout = getBlockLayout();
  const int format = field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const int bitCount = field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const SampleDecoder decode = findSampleDecoder(format, bitCount);
  const bool isPlanar = field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const int64_t pixelBitCount =
      (isPlanar ? 1 : field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL)) * bitCount;
  Raster raster{.orientation = field<uint16_t>(TIFFTAG_ORIENTATION)};
  if (format != SAMPLEFORMAT_IEEEFP && format != SAMPLEFORMAT_INT)
    raster.white = std::exp2(bitCount) - 1;
  raster.channels.assign(info().channels, Grid<float>(layout.imageSize.x, 0));

  for (int top = 0; top < layout.imageSize.y; top += layout.blockSize.y) {
    std::vector<std::vector<uint8_t>> blocks;
    for (int left = 0; left < layout.imageSize.x; left += layout.blockSize.x) {
      for (int plane = 0; plane < layout.planeCount; ++plane) {
        blocks.push_back(decodeBlock(layout, {left, top}, plane));
        if (blocks.back().empty() && !sparseValue) fail();
      }
    }
    const int bottom = std::min(top + layout.blockSize.y, layout.imageSize.y);
    for (int channel = 0; channel < std::ssize(raster.channels); ++channel) {
      Grid<float>& grid = raster.channels[channel];
      growToRowCount(grid, bottom, layout.imageSize.y, sparseValue.value_or(0));
      const int64_t firstBit = isPlanar ? 0 : channel * bitCount;
      for (int left = 0; left < grid.width; left += layout.blockSize.x) {
        const std::vector<uint8_t>& block =
            blocks[left / layout.blockSize.x * layout.planeCount + (isPlanar ? channel : 0)];
        const int columnCount = std::min(layout.blockSize.x, grid.width - left);
        for (int y = top; y < bottom && !block.empty(); ++y) {
          const uint8_t* source = &block[(y - top) * layout.rowByteCount];
          float* target = &grid.at(left, y);
          for (int x = 0; x < columnCount; ++x)
            target[x] = decode(source, firstBit + x * pixelBitCount, bitCount);
        }
      }
    }
  }
  return raster;
}

Grid<float> TiffFile::readMask() const {
  constexpr int kMaxDirectoryCount = 64;
  TiffFile mask(path_);
  TIFF* file = mask.file_.get();
  for (int index = 1; index < kMaxDirectoryCount && TIFFLastDirectory(file) == 0; ++index) {
    if (TIFFReadDirectory(file) == 0) mask.fail();
    if (mask.field<uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_MASK &&
        mask.info().size == info().size)
      return std::move(mask.readSamples().channels[0]);
  }
  return {};
}

std::vector<double> TiffFile::numbers(uint32_t tag) const {
  const auto [values, count, type] = extraTag(file_.get(), tag);
  if (type == TIFF_DOUBLE)
    return {static_cast<const double*>(values), static_cast<const double*>(values) + count};
  if (type == TIFF_SHORT)
    return {static_cast<const uint16_t*>(values), static_cast<const uint16_t*>(values) + count};
  return {};
}

std::string TiffFile::text(uint32_t tag) const {
  const auto [values, count, type] = extraTag(file_.get(), tag);
  return type == TIFF_ASCII ? std::string(static_cast<const char*>(values), count) : "";
}

}  // namespace quadrel

// PNG libraries deflate on one thread. Here runs of rows are deflated apart, each ending on a byte,
// and are strung together as one stream.
#include "quadrel/formats/image/png_writer.hpp"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <array>
#include <cassert>
#include <cstring>
#include <memory>
#include <utility>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/bytes.hpp"
#include "quadrel/formats/export_transaction.hpp"

namespace quadrel {
namespace {

enum class RowFilter : uint8_t { None = 0, Up = 2, Paeth = 4 };

/// Repeated tiles, enlarged pixel art and photographs each do best with one of these.
constexpr std::array kFilters{RowFilter::None, RowFilter::Up, RowFilter::Paeth};

QUADREL_VECTORISED void filterRow(RowFilter filter, const uint8_t* __restrict row,
                                  const uint8_t* __restrict above, size_t size, size_t pixel,
                                  uint8_t* __restrict out) {
  const size_t plain = filter == RowFilter::Up ? size : pixel;
  for (size_t i = 0; i < plain; ++i) out[i] = row[i] - above[i];
  // In 16 bits, a vector holds twice as many.
  const auto distance = [](int16_t difference) {
    return std::max<int16_t>(difference, -difference);
  };
  for (size_t i = plain; i < size; ++i) {
    const uint8_t left = row[i - pixel];
    const uint8_t up = above[i];
    const uint8_t corner = above[i - pixel];
    const int16_t toLeft = distance(up - corner);
    const int16_t toUp = distance(left - corner);
    const int16_t toCorner = distance(left + up - 2 * corner);
    const uint8_t other = toUp <= toCorner ? up : corner;
    out[i] = row[i] - (toLeft <= std::min(toUp, toCorner) ? left : other);
  }
}

struct Run {
  Bytes deflated;
  uLong checksum = adler32(0, nullptr, 0);
  size_t length = 0;
};

Run deflated(std::span<uint8_t> bytes, int level) {
  // What does not shrink is stored, at five bytes more for each 64 KB.
  const size_t room = bytes.size() + bytes.size() / 1024 + 1024;
  const auto out = std::make_unique_for_overwrite<uint8_t[]>(room);
  Bytes scratch(level == 2 ? ISAL_DEF_LVL2_DEFAULT : ISAL_DEF_LVL3_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = level;
  stream->level_buf = scratch.data();
  stream->level_buf_size = scratch.size();
  stream->flush = FULL_FLUSH;
  stream->next_in = bytes.data();
  stream->avail_in = bytes.size();
  stream->next_out = out.get();
  stream->avail_out = room;
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw std::bad_alloc();
  return {{out.get(), stream->next_out},
          isal_adler32(Run().checksum, bytes.data(), bytes.size()),
          bytes.size()};
}

/// Rows from `first` up to `end`. The top row of a strip has none above, and is left unfiltered.
template <typename Pixel>
Run deflateRows(const Grid<Pixel>& strip, int first, int end, RowFilter method, bool repeats) {
  const size_t size = strip.width * sizeof(Pixel);
  const size_t length = (size + 1) * (end - first);
  const auto lines = std::make_unique_for_overwrite<uint8_t[]>(length);
  for (int y = first; y < end; ++y) {
    const auto* row = reinterpret_cast<const uint8_t*>(&strip.at(0, y));
    const RowFilter filter = y == 0 ? RowFilter::None : method;
    uint8_t* const line = &lines[(size + 1) * (y - first)];
    line[0] = static_cast<uint8_t>(filter);
    if (filter == RowFilter::None) {
      std::copy_n(row, size, line + 1);
    } else {
      filterRow(filter, row, row - size, size, sizeof(Pixel), line + 1);
    }
  }
  Run quick = deflated({lines.get(), length}, 2);
  if (!repeats || 16 * quick.deflated.size() < length) return quick;
  // Level 2 skips ahead through noise, and so misses that a noisy tile comes again.
  Run thorough = deflated({lines.get(), length}, 3);
  return std::move(thorough.deflated.size() < quick.deflated.size() ? thorough : quick);
}

/// Tries each filter on a few rows from the middle.
template <typename Pixel>
RowFilter bestFilter(const Grid<Pixel>& strip, int rows, bool repeats) {
  constexpr int kTrialPixels = 1 << 14;
  const int end = std::min(rows, rows / 2 + 1 + kTrialPixels / strip.width);
  std::array<size_t, kFilters.size()> sizes{};
  parallelFor(kFilters.size(), [&](int index) {
    sizes[index] = deflateRows(strip, rows / 2, end, kFilters[index], repeats).deflated.size();
  });
  return kFilters[std::ranges::min_element(sizes) - sizes.begin()];
}

void appendBigEndian(Bytes& bytes, uint32_t value) {
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(value >> shift);
}

/// Pixels are RGBA, RGB, or grey levels with their high byte first.
template <typename Pixel = Rgba>
class Encoder {
 public:
  Encoder(int width, int height) : rowsLeft_(height) {
    Bytes header;
    appendBigEndian(header, width);
    appendBigEndian(header, height);
    constexpr int kBits = sizeof(Pixel) == 2 ? 16 : 8;
    constexpr int kColourType = sizeof(Pixel) == 4 ? 6 : sizeof(Pixel) == 3 ? 2 : 0;
    for (const uint8_t field : {kBits, kColourType, 0, 0, 0}) header.push_back(field);
    addChunk("IHDR", header);
    addChunk("IDAT", {0x78, 0x5E});  // zlib's header.
  }

  /// Rows past the picture's height are ignored.
  void add(const Grid<Pixel>& strip, bool repeats = true) {
    constexpr int kRunPixels = 1 << 18;
    const int rows = std::min(strip.height, rowsLeft_);
    const int grain = kRunPixels / strip.width + 1;
    const RowFilter filter = bestFilter(strip, rows, repeats);
    std::vector<Run> runs((rows + grain - 1) / grain);
    parallelRanges(rows, grain, [&](int first, int end) {
      runs[first / grain] = deflateRows(strip, first, end, filter, repeats);
    });
    for (const Run& run : runs) {
      checksum_ = adler32_combine(checksum_, run.checksum, static_cast<z_off_t>(run.length));
      addChunk("IDAT", run.deflated);
    }
    rowsLeft_ -= rows;
    if (rowsLeft_ > 0) return;
    Bytes ending{3, 0};  // An empty final block.
    appendBigEndian(ending, checksum_);
    addChunk("IDAT", ending);
    addChunk("IEND", {});
  }

  /// The bytes made since the last call.
  Bytes take() { return std::exchange(bytes_, {}); }

 private:
  void addChunk(std::string_view type, const Bytes& data) {
    appendBigEndian(bytes_, data.size());
    const size_t start = bytes_.size();
    bytes_.insert(bytes_.end(), type.begin(), type.end());
    bytes_.insert(bytes_.end(), data.begin(), data.end());
    appendBigEndian(bytes_, crc32_z(0, &bytes_[start], bytes_.size() - start));
  }

  Bytes bytes_{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  uLong checksum_ = Run().checksum;
  int rowsLeft_;
};

template <typename Pixel>
Bytes pngOf(const Grid<Pixel>& image) {
  Encoder<Pixel> encoder(image.width, image.height);
  encoder.add(image);
  return encoder.take();
}

}  // namespace

// Other encoders do not give zlib's two-byte header a chunk to itself.
bool isOwnPng(const Path& path) {
  constexpr size_t kHeaderEnd = 33;
  const Bytes own = Encoder<>(1, 1).take();
  const std::string start = startOfFile(path, own.size());
  return start.size() == own.size() &&
         std::memcmp(&start[kHeaderEnd], &own[kHeaderEnd], own.size() - kHeaderEnd) == 0;
}

Notices writePng(const Path& path, int width, int height, const StripSource& source,
                 const Notices& warnings) {
  ExportTransaction transaction(folderOf(path));
  writePng(transaction.addFile(path, isOwnPng(path)), width, height, source);
  return transaction.commit(warnings, Manifest::Keep);
}

void writePng(AtomicFile& file, int width, int height, const StripSource& source, bool repeats) {
  Encoder<> encoder(width, height);
  for (int y = 0; y < height;) {
    const Image strip = source(y);
    assert(strip.width == width && strip.height > 0);
    encoder.add(strip, repeats);
    file.write(encoder.take());
    y += strip.height;
  }
}

Notices writePng(const Path& path, const Image& image, const Notices& warnings) {
  const auto getStrip = [&](int /*firstRow*/) { return image; };
  return writePng(path, image.width, image.height, getStrip, warnings);
}

std::vector<uint8_t> encodePng(const Grid<glm::u8vec3>& image) { return pngOf(image); }

std::vector<uint8_t> encodePng(const Image& image) { return pngOf(image); }

std::vector<uint8_t> encodePng(const GreyImage& image) { return pngOf(image); }

std::vector<uint8_t> encodePng(Grid<uint16_t> levels) {
  for (uint16_t& level : levels.values) level = static_cast<uint16_t>(level << 8 | level >> 8);
  return pngOf(levels);
}

}  // namespace quadrel

// The container of a `.quadrel` file: a signature, a version, then compressed and checksummed
// blocks. Blocks are packed on all threads, and only a few are in memory at a time.
#pragma once

#include <array>
#include <fstream>
#include <functional>

#include "quadrel/base/progress.hpp"
#include "quadrel/formats/bytes.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// An array is cut into blocks of this many records. A block holds byte 0 of each of its records,
/// then byte 1 of each, and so on, which puts like bytes side by side for the compressor.
inline constexpr size_t kRecordsPerBlock = size_t{1} << 17;

constexpr uint32_t countBlocks(size_t recordCount) {
  return (recordCount + kRecordsPerBlock - 1) / kRecordsPerBlock;
}

enum class Filter : uint8_t {
  None,
  Difference,  ///< Each byte of a block less the one before it, for values that change smoothly.
};

class BlockWriter {
 public:
  using Sink = std::function<void(std::span<const uint8_t>)>;

  BlockWriter(Sink sink, uint32_t version, Progress progress = {});

  /// Names the work that follows, for `Progress`.
  void stage(std::string_view name) { stage_ = name; }

  void write(const Bytes& block);
  void writeCompressed(const CompressedBlock& block);

  /// `recordOf(value)` gives the record for each value, and is called on many threads.
  template <typename T, Domain kDomain, typename RecordOf = std::identity>
  void writeChannel(const Channel<T, kDomain>& channel, Filter filter, RecordOf recordOf = {}) {
    writeArray(channel.size(), filter, [&](size_t first, size_t length) {
      Bytes planes(length * sizeof(recordOf(T())));
      std::vector<T> values;  // One long run splits faster than many short ones.
      values.reserve(length);
      channel.forEachRun(first, length, [&](CellRef /*start*/, std::span<const T> run) {
        values.insert(values.end(), run.begin(), run.end());
      });
      splitIntoPlanes<T>(values, recordOf, planes.data(), length);
      return planes;
    });
  }

  template <typename Record>
  void writeSmooth(const std::vector<Record>& records) {
    writeArray(records.size(), Filter::Difference, [&](size_t first, size_t length) {
      Bytes planes(length * sizeof(Record));
      splitIntoPlanes(std::span(records).subspan(first, length), std::identity(), planes.data(),
                      length);
      return planes;
    });
  }

  /// Marks the end, without which the file counts as cut short.
  void finish() { writeCompressed({}); }

 private:
  /// Writes byte b of the record of value i to `output[b * planeSize + i]`.
  template <typename T, typename RecordOf>
  static void splitIntoPlanes(std::span<const T> values, const RecordOf& recordOf,
                              uint8_t* __restrict output, size_t planeSize) {
    constexpr size_t kRecordSize = sizeof(recordOf(values[0]));
    for (size_t i = 0; i < values.size(); ++i) {
      const auto bytes = std::bit_cast<std::array<uint8_t, kRecordSize>>(recordOf(values[i]));
      for (size_t plane = 0; plane < kRecordSize; ++plane)
        output[plane * planeSize + i] = bytes[plane];
    }
  }

  /// `getPlanes(first, length)` gives the block for those of the `recordCount` records.
  void writeArray(size_t recordCount, Filter filter,
                  const std::function<Bytes(size_t, size_t)>& getPlanes);

  Sink sink_;
  Progress progress_;
  std::string_view stage_;
  uint32_t written_ = 0;
};

class BlockReader {
 public:
  /// Checks the signature, and that every block is there.
  BlockReader(Path path, uint32_t newestVersion, Progress progress = {});

  const Path& path() const { return path_; }
  uint32_t getVersion() const { return version_; }
  void stage(std::string_view name) { stage_ = name; }
  bool atEnd() const { return next_ == blocks_.size(); }

  Bytes read();
  /// Appends the block that was read last, and the `count` blocks after it, without decompressing.
  void copyCompressed(size_t count, std::vector<CompressedBlock>& output);

  /// `valueOf(record, index)` is called on many threads. Nothing is allocated unless the file has
  /// blocks of the right sizes.
  template <typename Record, typename ValueOf>
  auto readArray(size_t count, Filter filter, const ValueOf& valueOf) {
    const size_t blocks = expectArray(count, sizeof(Record));
    auto values = largeVector<decltype(valueOf(Record{}, size_t{}))>(count);
    readMany(blocks, filter, [&](size_t block, Bytes& planes) {
      const size_t first = block * kRecordsPerBlock;
      const size_t length = planes.size() / sizeof(Record);
      const uint8_t* in = planes.data();
      auto* __restrict out = &values[first];
      for (size_t i = 0; i < length; ++i) {
        std::array<uint8_t, sizeof(Record)> bytes;
        for (size_t plane = 0; plane < bytes.size(); ++plane) bytes[plane] = in[plane * length + i];
        out[i] = valueOf(std::bit_cast<Record>(bytes), first + i);
      }
    });
    return values;
  }

  template <typename Record>
  std::vector<Record> readSmooth(size_t count) {
    return readArray<Record>(count, Filter::Difference,
                             [](const Record& record, size_t /*index*/) { return record; });
  }

 private:
  struct Block {
    size_t offset = 0;
    uint32_t storedSize = 0;
    uint32_t size = 0;
    uint32_t checksum = 0;
  };

  Bytes bytesAt(size_t offset, size_t count);
  void verifyChecksum(const Block& block, const Bytes& stored) const;
  void findBlocks();
  size_t expectArray(size_t count, size_t recordSize) const;
  void readMany(size_t count, Filter filter, const std::function<void(size_t, Bytes&)>& use);

  Path path_;
  Progress progress_;
  std::string_view stage_;
  std::ifstream stream_;
  uint32_t version_ = 0;
  size_t fileSize_ = 0;
  std::vector<Block> blocks_;
  size_t next_ = 0;
};

}  // namespace quadrel

#include "quadrel/formats/native/block_file.hpp"

#include <zstd.h>

#include <cerrno>
#include <numeric>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/output.hpp"

namespace quadrel {
namespace {

constexpr std::array<uint8_t, 8> kSignature{0x89, 'Q', 'D', 'R', 'L', '\r', '\n', 0x1A};
/// The file's header and each block's: twelve bytes and their checksum.
constexpr size_t kHeaderSize = 16;
constexpr size_t kLargestBlock = size_t{1} << 27;
constexpr size_t kBlocksAtOnce = 16;
constexpr int kCompressionLevel = 1;

/// The checksum starts from the header's number, so that blocks cannot change places unseen.
Bytes sealed(ByteWriter header, uint32_t number) {
  header.write<uint32_t>(computeChecksum(header.bytes, number));
  return std::move(header.bytes);
}

bool isSealed(const Bytes& header, uint32_t number) {
  return sealed({{header.begin(), header.end() - sizeof(uint32_t)}}, number) == header;
}

CompressedBlock compressBlock(const Bytes& block) {
  if (block.size() > kLargestBlock) throw Error(Cause::TooLarge, "the world is too large to save");
  Bytes stored(ZSTD_compressBound(block.size()));
  const size_t size =
      ZSTD_compress(stored.data(), stored.size(), block.data(), block.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) throw Error(Cause::Unwritable, ZSTD_getErrorName(size));
  stored.resize(size);
  return {std::move(stored), static_cast<uint32_t>(block.size())};
}

[[noreturn]] void throwDamageError(const Path& path, size_t offset, std::string_view symptom) {
  throwFileError(Cause::Corrupt, path, "byte {}: the file is damaged: {}", offset, symptom);
}

}  // namespace

BlockWriter::BlockWriter(Sink sink, uint32_t version, Progress progress)
    : sink_(std::move(sink)), progress_(std::move(progress)) {
  ByteWriter header;
  header.append(kSignature);
  header.write<uint32_t>(version);
  sink_(sealed(std::move(header), 0));
}

void BlockWriter::write(const Bytes& block) {
  progress_.report(stage_, 0);
  writeCompressed(compressBlock(block));
}

void BlockWriter::writeArray(size_t recordCount, Filter filter,
                             const std::function<Bytes(size_t, size_t)>& getPlanes) {
  const size_t blockCount = countBlocks(recordCount);
  for (size_t first = 0; first < blockCount; first += kBlocksAtOnce) {
    progress_.report(stage_, static_cast<float>(first) / static_cast<float>(blockCount));
    std::vector<CompressedBlock> batch(std::min(kBlocksAtOnce, blockCount - first));
    parallelFor(static_cast<int>(batch.size()), [&](int i) {
      const size_t firstRecord = (first + i) * kRecordsPerBlock;
      Bytes block = getPlanes(firstRecord, std::min(kRecordsPerBlock, recordCount - firstRecord));
      if (filter == Filter::Difference)
        std::adjacent_difference(block.begin(), block.end(), block.begin());
      batch[i] = compressBlock(block);
    });
    for (const CompressedBlock& block : batch) writeCompressed(block);
  }
}

void BlockWriter::writeCompressed(const CompressedBlock& block) {
  ByteWriter header;
  header.count(block.bytes.size());
  header.count(block.decompressedSize);
  header.write<uint32_t>(computeChecksum(block.bytes));
  sink_(sealed(std::move(header), ++written_));
  sink_(block.bytes);
}

BlockReader::BlockReader(Path path, uint32_t newestVersion, Progress progress)
    : path_(std::move(path)), progress_(std::move(progress)) {
  std::error_code error;
  fileSize_ = std::filesystem::file_size(path_, error);
  if (error) throw fileError(Cause::Unreadable, path_, error.message());
  stream_.open(path_, std::ios::binary);
  const Bytes start = bytesAt(0, std::min(fileSize_, kSignature.size()));
  if (!std::equal(start.begin(), start.end(), kSignature.begin()))
    throw fileError(Cause::Malformed, path_, "this is not a Quadrel world");
  const Bytes header = bytesAt(0, kHeaderSize);
  if (!isSealed(header, 0))
    throw fileError(Cause::Corrupt, path_, "the file is damaged: its header fails its checksum");
  ByteReader fields(header, path_);
  fields.take(kSignature.size());
  version_ = fields.read<uint32_t>();
  if (version_ < 1 || version_ > newestVersion) {
    throwFileError(Cause::Unsupported, path_,
                   "the format's version is {}, and this Quadrel reads up to {}", version_,
                   newestVersion);
  }
  findBlocks();
}

Bytes BlockReader::bytesAt(size_t offset, size_t count) {
  if (offset + count > fileSize_)
    throwFileError(Cause::Truncated, path_, "the file is cut short, after {} bytes", fileSize_);
  Bytes bytes(count);
  if (!stream_.seekg(static_cast<std::streamoff>(offset))
           .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(count))) {
    throw fileError(Cause::Unreadable, path_, std::strerror(errno));
  }
  return bytes;
}

void BlockReader::findBlocks() {
  for (size_t offset = kHeaderSize;;) {
    const Bytes header = bytesAt(offset, kHeaderSize);
    if (!isSealed(header, blocks_.size() + 1))
      throwDamageError(path_, offset, "a block's header fails its checksum");
    const auto [storedSize, size, checksum] =
        ByteReader(header, path_).read<std::array<uint32_t, 3>>();
    if (size > kLargestBlock)
      throwFileError(Cause::TooLarge, path_, "byte {}: a block is too large", offset);
    offset += kHeaderSize;
    if (storedSize == 0) {
      if (offset != fileSize_)
        throwFileError(Cause::Corrupt, path_, "byte {}: the file goes on after its end", offset);
      return;
    }
    blocks_.push_back({offset, storedSize, size, checksum});
    offset += storedSize;
  }
}

size_t BlockReader::expectArray(size_t count, size_t recordSize) const {
  size_t block = next_;
  for (size_t first = 0; first < count; first += kRecordsPerBlock, ++block) {
    const size_t size = std::min(kRecordsPerBlock, count - first) * recordSize;
    if (block == blocks_.size() || blocks_[block].size != size)
      throwFileError(Cause::Malformed, path_, "block {} should hold {} bytes", block + 1, size);
  }
  return block - next_;
}

Bytes BlockReader::read() {
  if (atEnd()) throw fileError(Cause::Malformed, path_, "a block is missing");
  Bytes result;
  readMany(1, Filter::None, [&](size_t /*index*/, Bytes& block) { result = std::move(block); });
  return result;
}

void BlockReader::copyCompressed(size_t count, std::vector<CompressedBlock>& output) {
  if (count > blocks_.size() - next_)
    throw fileError(Cause::Malformed, path_, "a block is missing");
  for (const Block& block : std::span(blocks_).subspan(next_ - 1, count + 1)) {
    output.push_back({bytesAt(block.offset, block.storedSize), block.size});
    verifyChecksum(block, output.back().bytes);
  }
  next_ += count;
}

void BlockReader::verifyChecksum(const Block& block, const Bytes& stored) const {
  if (computeChecksum(stored) != block.checksum)
    throwDamageError(path_, block.offset, "a block fails its checksum");
}

void BlockReader::readMany(size_t count, Filter filter,
                           const std::function<void(size_t, Bytes&)>& use) {
  for (size_t first = 0; first < count; first += kBlocksAtOnce) {
    progress_.report(stage_, static_cast<float>(first) / static_cast<float>(count));
    const auto batch = std::span(blocks_).subspan(next_, std::min(kBlocksAtOnce, count - first));
    std::vector<Bytes> stored;
    for (const Block& block : batch) stored.push_back(bytesAt(block.offset, block.storedSize));
    parallelFor(static_cast<int>(batch.size()), [&](int i) {
      verifyChecksum(batch[i], stored[i]);
      Bytes block(batch[i].size);
      if (ZSTD_decompress(block.data(), block.size(), stored[i].data(), stored[i].size()) !=
          block.size()) {
        throwDamageError(path_, batch[i].offset, "a block does not unpack");
      }
      if (filter == Filter::Difference) std::partial_sum(block.begin(), block.end(), block.begin());
      use(first + i, block);
    });
    next_ += batch.size();
  }
}

}  // namespace quadrel

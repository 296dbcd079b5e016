#include "quadrel/formats/bytes.hpp"

#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {

size_t ByteReader::count(size_t itemSize) {
  const size_t items = read<uint32_t>();
  if (items > remaining() / itemSize)
    fail(fmt::format("the data ends before a list of {} items does", items), Cause::Truncated);
  return items;
}

void ByteReader::expectEnd() {
  last_ = offset_;
  if (remaining() != 0) fail(fmt::format("{} bytes are left over", remaining()));
}

void ByteReader::fail(std::string_view problem, Cause cause) const {
  throwFileError(cause, path_, "{}{}byte {}: {}", part_, part_.empty() ? "" : ", ", last_, problem);
}

int ByteReader::checked(int64_t value, std::string_view what, int least, int most) const {
  if (value < least || value > most)
    fail(fmt::format("{} is {}; it must be from {} to {}", what, value, least, most));
  return static_cast<int>(value);
}

void ByteWriter::append(std::span<const uint8_t> more) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

}  // namespace quadrel

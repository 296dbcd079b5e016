// Little-endian binary records, read with every bound checked.
#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <type_traits>

#include "quadrel/formats/file.hpp"

namespace quadrel {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::vector<uint8_t>;

/// Errors name the file, and the byte at which the last value read begins.
class ByteReader {
 public:
  ByteReader(std::span<const uint8_t> bytes, Path path) : bytes_(bytes), path_(std::move(path)) {}

  /// Names the part of the file that follows, for messages.
  void enter(std::string part) { part_ = std::move(part); }

  size_t offset() const { return offset_; }
  size_t remaining() const { return bytes_.size() - offset_; }

  std::span<const uint8_t> take(size_t count) {
    last_ = offset_;
    if (count > remaining()) fail("the data ends early", Cause::Truncated);
    offset_ += count;
    return bytes_.subspan(last_, count);
  }

  template <typename T>
    requires std::is_trivially_copyable_v<T>
  T read() {
    T value;
    std::memcpy(static_cast<void*>(&value), take(sizeof(T)).data(), sizeof(T));
    return value;
  }

  /// A number that must lie from `least` to `most`.
  template <typename T>
  int within(std::string_view what, int least, int most) {
    return checked(read<T>(), what, least, most);
  }

  /// A byte that must be 0 or 1.
  bool readFlag() { return within<uint8_t>("a flag", 0, 1) != 0; }

  /// A u32 count. It is refused unless that many items of `itemSize` bytes could follow, so it is
  /// safe to allocate for.
  size_t count(size_t itemSize);

  /// A count, then that many items.
  template <typename T>
  std::vector<T> list() {
    std::vector<T> items(count(sizeof(T)));
    for (T& item : items) item = read<T>();
    return items;
  }

  void skipList(size_t itemSize) { take(count(itemSize) * itemSize); }

  std::string text() {
    const std::span<const uint8_t> letters = take(count(1));
    return {letters.begin(), letters.end()};
  }

  void expectEnd();
  [[noreturn]] void fail(std::string_view problem, Cause cause = Cause::Malformed) const;

 private:
  int checked(int64_t value, std::string_view what, int least, int most) const;

  std::span<const uint8_t> bytes_;
  Path path_;
  std::string part_;
  size_t offset_ = 0;
  size_t last_ = 0;
};

/// Writes what `ByteReader` reads.
struct ByteWriter {
  Bytes bytes;

  /// Callers name `T`, so that a field's width never follows from a type elsewhere.
  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void write(const std::type_identity_t<T>& value) {
    append({reinterpret_cast<const uint8_t*>(&value), sizeof(T)});
  }
  void append(std::span<const uint8_t> more);
  void count(size_t items) { write<uint32_t>(items); }
  void text(std::string_view string) { writeList(string); }
  /// Writes a count, then the items of a contiguous range.
  void writeList(const auto& items) {
    count(items.size());
    append({reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(items[0])});
  }
};

}  // namespace quadrel

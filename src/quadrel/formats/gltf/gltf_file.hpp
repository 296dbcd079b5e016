// The container of a glTF 2.0 model: its JSON, with checked access, and the bytes that it refers
// to.
#pragma once

#include <glm/glm.hpp>

#include <map>
#include <optional>

#include "quadrel/formats/bytes.hpp"
#include "quadrel/formats/json.hpp"

namespace quadrel::gltf {

using Json = nlohmann::json;
using ByteSpan = std::span<const uint8_t>;

/// Returns null if `object` has no such member, or is not an object.
const Json& getMember(const Json& object, std::string_view key);
const Json& getExtension(const Json& object, std::string_view name);
/// Returns an empty string unless the member is a string.
std::string_view getString(const Json& object, std::string_view key);

/// Every method throws an `Error` that names the file. Buffers are loaded on first use, and spans
/// remain valid for the lifetime of the `File`.
class File {
 public:
  explicit File(Path path);

  const Path& getPath() const { return path_; }
  const Json& getRoot() const { return root_; }

  [[noreturn]] void fail(std::string_view message, Cause cause = Cause::Malformed) const;

  /// The result is below 2^32, so the product of two results cannot overflow. `name` is for errors.
  uint64_t toUnsigned(const Json& value, std::string_view name) const;
  /// The member is required unless there is a `defaultValue`.
  uint64_t getUnsigned(const Json& object, std::string_view key,
                       std::optional<uint64_t> defaultValue = {}) const;
  double getNumber(const Json& object, std::string_view key, double defaultValue) const;
  /// Overwrites `values` with the member, an array of the same length, if it is present.
  void readNumbers(const Json& object, std::string_view key, std::span<double> values) const;
  template <int N>
  glm::vec<N, double> getVector(const Json& object, std::string_view key,
                                glm::vec<N, double> defaultValue) const {
    readNumbers(object, key, {&defaultValue[0], N});
    return defaultValue;
  }

  /// Returns element `index` of the top-level array `arrayName`. `typeName` is for errors.
  const Json& getObject(std::string_view arrayName, std::string_view typeName,
                        const Json& index) const;

  /// Decompresses the view if it uses EXT_meshopt_compression.
  ByteSpan loadBufferView(const Json& view);
  /// Returns the encoded image.
  ByteSpan loadImage(const Json& image);

  /// The existing files that buffers and images refer to.
  std::vector<Path> listExternalFiles() const;

 private:
  std::string_view readGlbChunks();
  ByteSpan loadUri(std::string_view uri);
  /// `range` has the members `buffer`, `byteOffset` and `byteLength`.
  ByteSpan loadBufferRange(const Json& range);
  Bytes decodeMeshopt(const Json& extension);

  Path path_;
  Bytes contents_;
  ByteSpan binaryChunk_;
  Json root_;
  std::map<std::string_view, Bytes> resourcesByUri_;
  std::map<const Json*, Bytes> decodedViews_;
  uint64_t loadedByteCount_ = 0;
  uint64_t decodedByteCount_ = 0;
};

}  // namespace quadrel::gltf

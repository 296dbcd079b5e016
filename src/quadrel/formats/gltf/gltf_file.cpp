#include "quadrel/formats/gltf/gltf_file.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <charconv>
#include <climits>

namespace quadrel::gltf {
namespace {

std::string_view toStringView(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Ignores padding, and any other character outside the alphabet.
Bytes decodeBase64(std::string_view text) {
  static constexpr auto kDigitValues = [] {
    constexpr std::string_view kAlphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int8_t, 256> values{};
    values.fill(-1);
    for (int8_t i = 0; i < 64; ++i) values[static_cast<uint8_t>(kAlphabet[i])] = i;
    return values;
  }();
  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  uint32_t bits = 0;
  int bitCount = 0;
  for (const char digit : text) {
    const int8_t value = kDigitValues[static_cast<uint8_t>(digit)];
    if (value < 0) continue;
    bits = bits << 6 | value;
    bitCount += 6;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes.push_back(static_cast<uint8_t>(bits >> bitCount));
  }
  return bytes;
}

/// Decodes percent escapes. A plus sign is literal in a path, as is a percent sign without digits.
Path resolveUri(const Path& modelPath, std::string_view uri) {
  std::string name;
  for (size_t i = 0; i < uri.size(); ++i) {
    auto byte = static_cast<uint8_t>(uri[i]);
    if (uint8_t escaped = 0; byte == '%' && i + 2 < uri.size()) {
      const char* digits = &uri[i + 1];
      if (std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
        byte = escaped;
        i += 2;
      }
    }
    name += static_cast<char>(byte);
  }
  return findIn(folderOf(modelPath), name);
}

}  // namespace

const Json& getMember(const Json& object, std::string_view key) {
  static const Json kNull;
  const auto member = object.find(key);
  return member == object.end() ? kNull : *member;
}

const Json& getExtension(const Json& object, std::string_view name) {
  return getMember(getMember(object, "extensions"), name);
}

std::string_view getString(const Json& object, std::string_view key) {
  const auto* text = getMember(object, key).get_ptr<const std::string*>();
  return text != nullptr ? *text : std::string_view();
}

File::File(Path path) : path_(std::move(path)) {
  if (sizeOfFile(path_) > INT_MAX) fail("the limit for glTF is 2 GB", Cause::TooLarge);
  contents_ = readFile(path_);
  loadedByteCount_ = contents_.size();
  const std::string_view text = toStringView(contents_);
  root_ = parseJson(text.starts_with("glTF") ? readGlbChunks() : text, path_);
  const std::string_view version = getString(getMember(root_, "asset"), "version");
  if (version.empty()) fail("not a glTF model: asset.version is missing");
  if (!version.starts_with('2')) fail("only version 2 of glTF can be read", Cause::Unsupported);
}

/// Sets `binaryChunk_`, and returns the JSON chunk.
std::string_view File::readGlbChunks() {
  ByteReader reader(contents_, path_);
  reader.take(4);
  if (reader.read<uint32_t>() != 2) fail("only version 2 of glTF can be read", Cause::Unsupported);
  const auto length = reader.read<uint32_t>();
  if (length > contents_.size()) fail("the file is cut short", Cause::Truncated);
  std::string_view jsonChunk;
  while (reader.offset() + 8 <= length) {
    const auto chunkLength = reader.read<uint32_t>();
    const std::string_view type = toStringView(reader.take(4));
    const ByteSpan chunk = reader.take(chunkLength);
    if (type == "JSON") jsonChunk = toStringView(chunk);
    if (type.starts_with("BIN")) binaryChunk_ = chunk;
  }
  return jsonChunk;
}

void File::fail(std::string_view message, Cause cause) const {
  throw fileError(cause, path_, message);
}

uint64_t File::toUnsigned(const Json& value, std::string_view name) const {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > UINT32_MAX || number != std::floor(number))
    fail(fmt::format("{} must be an integer in [0, 2^32), but is {:.40}", name, value.dump()));
  return static_cast<uint64_t>(number);
}

uint64_t File::getUnsigned(const Json& object, std::string_view key,
                           std::optional<uint64_t> defaultValue) const {
  const Json& value = getMember(object, key);
  return value.is_null() && defaultValue ? *defaultValue : toUnsigned(value, key);
}

double File::getNumber(const Json& object, std::string_view key, double defaultValue) const {
  const Json& value = getMember(object, key);
  if (value.is_null()) return defaultValue;
  if (!value.is_number()) fail(fmt::format("{} must be a number", key));
  return value.get<double>();
}

void File::readNumbers(const Json& object, std::string_view key, std::span<double> values) const {
  const Json& array = getMember(object, key);
  if (array.is_null()) return;
  if (!array.is_array() || array.size() != values.size() ||
      !std::all_of(array.begin(), array.end(), [](const Json& value) { return value.is_number(); }))
    fail(fmt::format("{} must be an array of {} numbers", key, values.size()));
  for (size_t i = 0; i < values.size(); ++i) values[i] = array[i].get<double>();
}

const Json& File::getObject(std::string_view arrayName, std::string_view typeName,
                            const Json& index) const {
  const Json& array = getMember(root_, arrayName);
  const size_t position = toUnsigned(index, typeName);
  if (!array.is_array() || position >= array.size())
    fail(fmt::format("there is no {} {}", typeName, position));
  return array[position];
}

ByteSpan File::loadUri(std::string_view uri) {
  const auto [entry, isNew] = resourcesByUri_.try_emplace(uri);
  if (isNew) {
    entry->second = uri.starts_with("data:") ? decodeBase64(uri.substr(uri.find(',') + 1))
                                             : readFile(resolveUri(path_, uri));
    loadedByteCount_ += entry->second.size();
  }
  return entry->second;
}

ByteSpan File::loadBufferRange(const Json& range) {
  const uint64_t index = getUnsigned(range, "buffer");
  const std::string_view uri = getString(getObject("buffers", "buffer", index), "uri");
  const ByteSpan buffer = !uri.empty() ? loadUri(uri) : index == 0 ? binaryChunk_ : ByteSpan();
  const uint64_t offset = getUnsigned(range, "byteOffset", 0);
  const uint64_t length = getUnsigned(range, "byteLength");
  if (offset + length > buffer.size()) {
    fail(fmt::format("a buffer view ends at byte {}, past the end of buffer {} ({} bytes)",
                     offset + length, index, buffer.size()));
  }
  return buffer.subspan(offset, length);
}

Bytes File::decodeMeshopt(const Json& extension) {
  // The vertex codec stores at least 2 bits for each 16 bytes, and the index codecs store more.
  constexpr uint64_t kMaxCompressionRatio = 64;
  const ByteSpan source = loadBufferRange(extension);
  const uint64_t count = getUnsigned(extension, "count");
  const uint64_t stride = getUnsigned(extension, "byteStride");
  const std::string_view mode = getString(extension, "mode");
  const std::string_view filter = getString(extension, "filter");

  // meshoptimizer asserts these preconditions.
  const bool isIndexStride = stride == 2 || stride == 4;
  const bool isVertexStride = stride > 0 && stride <= 256 && stride % 4 == 0;
  int (*decode)(void*, size_t, size_t, const unsigned char*, size_t) = nullptr;
  if (mode == "ATTRIBUTES" && isVertexStride) decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES" && isIndexStride && count % 3 == 0) decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES" && isIndexStride) decode = meshopt_decodeIndexSequence;
  void (*decodeFilter)(void*, size_t, size_t) = nullptr;
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
    decodeFilter = meshopt_decodeFilterOct;
  if (filter == "QUATERNION" && stride == 8) decodeFilter = meshopt_decodeFilterQuat;
  if (filter == "EXPONENTIAL" && isVertexStride) decodeFilter = meshopt_decodeFilterExp;
  if (decode == nullptr || (decodeFilter == nullptr && !filter.empty() && filter != "NONE")) {
    fail(
        fmt::format("invalid meshopt parameters: mode \"{:.20}\", filter \"{:.20}\", count {}, "
                    "byteStride {}",
                    mode, filter, count, stride));
  }
  decodedByteCount_ += count * stride;
  if (decodedByteCount_ > std::min<uint64_t>(kMaxCompressionRatio * loadedByteCount_, INT_MAX)) {
    fail(fmt::format("the meshopt data would expand from {} to {} bytes", loadedByteCount_,
                     decodedByteCount_),
         Cause::TooLarge);
  }
  Bytes bytes(count * stride);
  if (decode(bytes.data(), count, stride, source.data(), source.size()) != 0)
    fail("a meshopt buffer view is corrupt");
  if (decodeFilter != nullptr) decodeFilter(bytes.data(), count, stride);
  return bytes;
}

ByteSpan File::loadBufferView(const Json& view) {
  const Json& extension = getExtension(view, "EXT_meshopt_compression");
  if (extension.is_null()) return loadBufferRange(view);
  const auto [entry, isNew] = decodedViews_.try_emplace(&view);
  if (isNew) entry->second = decodeMeshopt(extension);
  return entry->second;
}

ByteSpan File::loadImage(const Json& image) {
  if (const std::string_view uri = getString(image, "uri"); !uri.empty()) return loadUri(uri);
  return loadBufferView(getObject("bufferViews", "buffer view", getMember(image, "bufferView")));
}

std::vector<Path> File::listExternalFiles() const {
  std::vector<Path> paths;
  for (const char* arrayName : {"buffers", "images"}) {
    for (const Json& object : getMember(root_, arrayName)) {
      const std::string_view uri = getString(object, "uri");
      if (uri.empty() || uri.starts_with("data:")) continue;
      Path path = resolveUri(path_, uri);
      if (std::error_code ignored; is_regular_file(path, ignored)) paths.push_back(std::move(path));
    }
  }
  return paths;
}

}  // namespace quadrel::gltf

#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <memory>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/codecs.hpp"

namespace quadrel {
namespace {

/// The header attribute in which Quadrel names the unit of the samples.
constexpr std::string_view kExrUnitAttribute = "lengthUnit";

/// A file in memory, with its header parsed.
class ExrFile {
 public:
  explicit ExrFile(const Path& path) : path_(path), bytes_(readFile(path)) {
    EXRVersion version{};
    check(ParseEXRVersionFromMemory(&version, bytes_.data(), bytes_.size()));
    if (version.multipart != 0 || version.non_image != 0)
      throw fileError(Cause::Unsupported, path, "this EXR is deep, or has several parts");
    const int status =
        ParseEXRHeaderFromMemory(&header_, &version, bytes_.data(), bytes_.size(), &problem_);
    if (problem_ != nullptr && std::strstr(problem_, "compression type") != nullptr) {
      FreeEXRErrorMessage(problem_);
      throw fileError(Cause::Unsupported, path,
                      "this EXR's compression is not read: save it with ZIP, PIZ, RLE or none");
    }
    check(status);

    const EXRBox2i& window = header_.data_window;
    const glm::i64vec2 size = glm::i64vec2(window.max_x, window.max_y) -
                              glm::i64vec2(window.min_x, window.min_y) + int64_t{1};
    requireSideWithin(path, size);
    size_ = size;
    if (header_.num_channels < 1) throw fileError(Cause::Malformed, path, "it has no pixels");
    for (const EXRChannelInfo& channel : std::span(header_.channels, header_.num_channels)) {
      if (channel.x_sampling != 1 || channel.y_sampling != 1)
        throw fileError(Cause::Unsupported, path, "this EXR has subsampled channels");
    }
  }

  ImageInfo info() const { return {size_, static_cast<int>(selectChannels().size())}; }

  /// Returns the indices of the channels to read, as `readExr` describes. Only channels or layers
  /// named `requiredName` are considered, unless it is empty.
  std::vector<int> selectChannels(const std::string& requiredName = "") const {
    std::map<std::string, std::map<std::string, int>> layers;
    for (int index = 0; index < header_.num_channels; ++index) {
      const std::string name = header_.channels[index].name;
      const size_t suffixStart = name.rfind('.') + 1;
      if (requiredName.empty() || hasNameComponent(index, requiredName))
        layers[name.substr(0, suffixStart)][lowerCase(name.substr(suffixStart))] = index;
    }
    const auto isAlphaOnly = [](const auto& layer) {
      return layer.second.size() == 1 && layer.second.contains("a");
    };
    if (!std::ranges::all_of(layers, isAlphaOnly)) std::erase_if(layers, isAlphaOnly);
    if (layers.size() == 1 || layers.contains("")) {
      std::map<std::string, int>& layer = layers.begin()->second;
      if (layer.contains("r") && layer.contains("g") && layer.contains("b")) {
        std::vector<int> indices{layer["r"], layer["g"], layer["b"]};
        if (layer.contains("a")) indices.push_back(layer["a"]);
        return indices;
      }
      for (const char* name : {"y", "r"})
        if (layer.contains(name)) return {layer[name]};
      if (layer.size() > 1) layer.erase("a");
      if (layer.size() == 1) return {layer.begin()->second};
    }
    constexpr int kMaxListedCount = 24;
    std::string names;
    for (int index = 0; index < std::min(header_.num_channels, kMaxListedCount); ++index)
      names += fmt::format("{}{}", index > 0 ? ", " : "", header_.channels[index].name);
    throwFileError(Cause::Unsupported, path_,
                   "this EXR has the channels {}; save one layer alone, or for a "
                   "height map name one with --height-channel",
                   names);
  }

  /// Whether the dot-separated name of channel `index` includes `component`, in any letter case.
  bool hasNameComponent(int index, const std::string& component) const {
    return lowerCase(fmt::format(".{}.", header_.channels[index].name))
               .find(lowerCase(fmt::format(".{}.", component))) != std::string::npos;
  }

  /// Returns "height" or "elevation" if a channel or layer has that name, or else an empty string.
  std::string findHeightLayerName() const {
    for (const char* name : {"height", "elevation"}) {
      for (int index = 0; index < header_.num_channels; ++index)
        if (hasNameComponent(index, name)) return name;
    }
    return {};
  }

  Raster read(const std::vector<int>& channelIndices) {
    requirePlausibleSize();
    for (int& type : std::span(header_.requested_pixel_types, header_.num_channels)) {
      if (type == TINYEXR_PIXELTYPE_HALF) type = TINYEXR_PIXELTYPE_FLOAT;
    }
    header_.line_order = 0;  // Only the order of storage, but tinyexr would flip the picture.
    EXRImage image{};
    const std::unique_ptr<EXRImage, decltype(&FreeEXRImage)> owner(&image, FreeEXRImage);
    check(LoadEXRImageFromMemory(&image, &header_, bytes_.data(), bytes_.size(), &problem_));

    Raster raster;
    for (const int channel : channelIndices) {
      Grid<float>& grid = raster.channels.emplace_back(size_.x, size_.y);
      if (image.tiles == nullptr) place(image.images, channel, size_, {0, 0}, grid);
      const glm::ivec2 tileSize(header_.tile_size_x, header_.tile_size_y);
      for (const EXRTile& tile : std::span(image.tiles, image.num_tiles))
        place(tile.images, channel, tileSize, {tile.offset_x, tile.offset_y}, grid);
    }
    for (const EXRAttribute& attribute :
         std::span(header_.custom_attributes, header_.num_custom_attributes)) {
      if (attribute.name == kExrUnitAttribute && raster.unitName.empty())
        raster.unitName.assign(attribute.value, attribute.value + attribute.size);
    }
    return raster;
  }

 private:
  void check(int status) const {
    if (status == TINYEXR_SUCCESS) return;
    const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> owner(problem_,
                                                                            FreeEXRErrorMessage);
    const std::string_view problem = problem_ != nullptr ? problem_ : "no EXR header";
    throwFileError(Cause::Malformed, path_, "not a whole EXR picture ({})",
                   problem.substr(0, problem.find('\n')));
  }

  /// tinyexr allocates what the header declares, so the file must be long enough to encode that.
  void requirePlausibleSize() const {
    constexpr double kMaxCompressionRatio = 1100;  // Deflate reaches 1032, and RLE and PIZ less.
    constexpr double kUncheckedByteCount = 1 << 26;
    double pixelByteCount = 0;
    for (const int type : std::span(header_.pixel_types, header_.num_channels))
      pixelByteCount += type == TINYEXR_PIXELTYPE_HALF ? 2 : 4;
    const glm::dvec2 chunkSize = header_.tiled != 0
                                     ? glm::dvec2(header_.tile_size_x, header_.tile_size_y)
                                     : glm::dvec2(size_);
    const glm::dvec2 chunkGrid = glm::ceil(glm::dvec2(size_) / glm::max(chunkSize, 1.));
    const double chunkCount = std::max<double>(chunkGrid.x * chunkGrid.y, header_.chunk_count);
    const double imageByteCount = pixelByteCount * size_.x * size_.y;
    const double ratio =
        header_.compression_type == TINYEXR_COMPRESSIONTYPE_NONE ? 1 : kMaxCompressionRatio;
    if (imageByteCount / ratio + sizeof(uint64_t) * chunkCount >
        static_cast<double>(bytes_.size())) {
      throwFileError(Cause::Truncated, path_, "{} bytes are too few for an EXR of {}x{} pixels",
                     bytes_.size(), size_.x, size_.y);
    }
    const glm::dvec2 paddedSize = chunkGrid * chunkSize;
    if (std::min(chunkSize.x, chunkSize.y) < 1 ||
        pixelByteCount * paddedSize.x * paddedSize.y >
            std::max(kUncheckedByteCount, 4 * imageByteCount)) {
      throwFileError(Cause::Malformed, path_,
                     "tiles of {}x{} pixels do not suit an EXR of {}x{} pixels",
                     header_.tile_size_x, header_.tile_size_y, size_.x, size_.y);
    }
  }

  /// Copies one channel of the tile at `index`, of all that are `size` large, into the picture.
  void place(const unsigned char* const* planes, int channel, glm::ivec2 size, glm::ivec2 index,
             Grid<float>& grid) const {
    const glm::i64vec2 corner = glm::i64vec2(index) * glm::i64vec2(size);
    if (planes == nullptr || corner.x < 0 || corner.y < 0)
      throw fileError(Cause::Malformed, path_, "not a whole EXR picture (a tile is missing)");
    const glm::i64vec2 inside = glm::min(glm::i64vec2(size), glm::i64vec2(size_) - corner);
    const auto copy = [&](const auto* samples) {
      for (int y = 0; y < inside.y && inside.x > 0; ++y)
        std::copy_n(samples + int64_t{y} * size.x, inside.x, &grid.at(corner.x, corner.y + y));
    };
    if (header_.requested_pixel_types[channel] == TINYEXR_PIXELTYPE_UINT) {
      copy(reinterpret_cast<const uint32_t*>(planes[channel]));
    } else {
      copy(reinterpret_cast<const float*>(planes[channel]));
    }
  }

  Path path_;
  std::vector<uint8_t> bytes_;
  EXRHeader header_{};
  std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> headerOwner_{&header_, FreeEXRHeader};
  glm::ivec2 size_{0};
  const char* problem_ = nullptr;
};

}  // namespace

ImageInfo infoOfExr(const Path& path) { return ExrFile(path).info(); }

Raster readExr(const Path& path) {
  ExrFile file(path);
  return file.read(file.selectChannels());
}

Raster readExrHeights(const Path& path, const std::string& channelName) {
  ExrFile file(path);
  const std::string layerName = channelName.empty() ? file.findHeightLayerName() : channelName;
  return file.read(file.selectChannels(layerName));
}

std::vector<uint8_t> encodeExr(const Grid<float>& values) {
  constexpr int kChannels = 3;
  std::array<EXRChannelInfo, kChannels> channels{{{"B"}, {"G"}, {"R"}}};
  std::array<int, kChannels> types{};
  types.fill(TINYEXR_PIXELTYPE_FLOAT);
  std::array<unsigned char*, kChannels> planes{};
  planes.fill(reinterpret_cast<unsigned char*>(const_cast<float*>(values.values.data())));

  unsigned char unitName = 'm';
  EXRAttribute unit{"", "string", &unitName, 1, 0};
  std::ranges::copy(kExrUnitAttribute, unit.name);

  EXRHeader header{};
  header.num_custom_attributes = 1;
  header.custom_attributes = &unit;
  header.num_channels = kChannels;
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  EXRImage image{};
  image.num_channels = kChannels;
  image.images = planes.data();
  image.width = values.width;
  image.height = values.height;

  unsigned char* bytes = nullptr;
  const size_t size = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
  const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
  if (bytes == nullptr) throw Error(Cause::Unwritable, "a map could not be encoded as EXR");
  return {bytes, bytes + size};
}

}  // namespace quadrel

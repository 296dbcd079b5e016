// Parses the parts of a Tiled tile set (`.tsx`) that describe terrain.
#pragma once

#include <glm/glm.hpp>

#include <map>
#include <optional>

#include "quadrel/art/autotile.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

/// The limit on the pixels decoded for one tile set, and on the pixels of its autotiles.
inline constexpr int64_t kMaxTsxPixels = int64_t{1} << 27;

struct TsxImage {
  Path path;
  std::optional<Rgba> transparentColor;
};

struct TsxTile {
  std::optional<TsxImage> image;  ///< In a collection of images.
  glm::ivec2 origin{0};           ///< The rectangle of `image` to use. A size of 0 means all of it.
  glm::ivec2 size{0};
  float probability = 1;
  std::map<int64_t, int>
      animation;  ///< The tile id of each frame, by its end time in milliseconds.
};

/// The colours of a tile's corners and edges, as a 3x3 grid whose centre is unused. They count from
/// 1, and 0 is unset.
using WangColors = Grid<uint8_t>;

struct WangSet {
  enum class Type : uint8_t { Corner, Edge, Mixed };

  std::string name;
  Type type = Type::Mixed;
  std::vector<std::string> colorNames;  ///< Element c - 1 is for colour c.
  std::map<int, WangColors> tiles;      ///< By tile id.
};

struct TsxFile {
  Path path;
  std::optional<TsxImage> atlas;  ///< Absent in a collection of images.
  glm::ivec2 tileSize{0};
  int margin = 0;
  int spacing = 0;
  int columnCount = 0;            ///< 0 if the file does not state it.
  std::map<int, TsxTile> tiles;   ///< By id. An atlas lists only tiles that have further data.
  std::vector<int> orientations;  ///< The allowed flips and rotations, as Exif values. 1 is first.
  std::vector<WangSet> wangSets;

  /// Returns a default `TsxTile` if `tiles` has no entry for `tileId`.
  const TsxTile& getTileData(int tileId) const {
    static const TsxTile kDefaultTile{};
    return tiles.contains(tileId) ? tiles.at(tileId) : kDefaultTile;
  }
};

/// Whether the file at `path` starts as XML does.
bool isTsxFile(const Path& path);

/// Reads no images. Also takes the terrain types and hexadecimal Wang ids of Tiled before 1.5.
TsxFile readTsxFile(const Path& path);

/// Returns the images that the tile set at `path` names, or nothing if it is not a valid tile set.
std::vector<Path> listTsxImages(const Path& path);

/// Returns an autotile for each terrain of each Wang set, in order, and then the outsides of those
/// that match corners. `notices`, unless null, receives their numbers and any approximations.
Autotiles makeWangAutotiles(const TsxFile& file, Notices* notices);

/// Decodes the tiles of a `TsxFile` on demand. It refers to the file.
class TsxTileCache {
 public:
  explicit TsxTileCache(const TsxFile& file) : file_(file) {}

  /// Throws if there is no such tile, or past `limits::kTilePixels` or `kMaxTsxPixels`.
  const Image& getTile(int tileId);

 private:
  const Image& getImage(const TsxImage& source);
  void reservePixels(glm::ivec2 size);

  const TsxFile& file_;
  std::map<Path, Image> images_;
  std::map<int, Image> tiles_;
  int64_t pixelCount_ = 0;
};

}  // namespace quadrel

#include "quadrel/formats/sheet/wang_terrains.hpp"

#include <numeric>
#include <set>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/raster.hpp"
#include "quadrel/formats/sheet/color_statistics.hpp"
#include "quadrel/formats/sheet/whole_tiles.hpp"

namespace quadrel {
namespace {

/// Indices into `WangColors`, for each bit of a corner mask and of a neighbour mask.
constexpr std::array kCornerMaskOrder{0, 2, 6, 8};
constexpr std::array kNeighbourMaskOrder{0, 1, 2, 5, 8, 7, 6, 3};
constexpr int kEdgeBits = North | East | South | West;

/// The mean premultiplied colour of the middle quarter of the width and height of `tile`.
glm::vec4 getCenterColor(const Image& tile) {
  const glm::ivec2 margin = glm::ivec2(tile.width, tile.height) * 3 / 8;
  return getMeanColor(
      tile.crop(margin.x, margin.y, tile.width - 2 * margin.x, tile.height - 2 * margin.y));
}

using WangTiles = std::vector<std::pair<int, WangColors>>;  ///< Tile ids and their colours.

/// The tiles of a Wang set, indexed by the colours that they join. Colour 0 is nothing.
class WangTransitions {
 public:
  WangTransitions(const TsxFile& file, const WangSet& set, TsxTileCache& tileCache)
      : set_(set), tileCache_(tileCache), fills_(set.colorNames.size() + 1) {
    // Of several tiles with one Wang id, the first untransformed one of highest probability wins.
    WangTiles tiles(set.tiles.begin(), set.tiles.end());
    std::ranges::stable_sort(tiles, std::greater(), [&](const auto& tile) {
      return file.getTileData(tile.first).probability;
    });
    const std::vector<bool> isEmpty = findEmptyColors(tiles);
    for (auto& [tileId, colors] : tiles) {
      if (getColorMasks(colors)[0] == getFullMask()) continue;
      for (uint8_t& color : colors.values) color = isEmpty[color] ? 0 : color;
      if (const std::map<int, int> masks = getColorMasks(colors); masks.size() == 1)
        fills_[masks.begin()->first].push_back(tileId);
    }
    for (const int orientation : file.orientations) {
      for (const auto& [tileId, colors] : tiles)
        addTransitions(getColorMasks(upright(colors, orientation)), {tileId, orientation});
    }
  }

  /// The number of different shapes in which `color` can be drawn over `background`.
  int countShapes(int color, int background) const {
    const auto found = transitions_.find({color, background});
    return found == transitions_.end() ? 0 : static_cast<int>(found->second.size());
  }

  /// Whether `color` can be a shape on `background`. Wang ids do not settle that in an edge set: a
  /// path on grass has the ids of grass on a path. The images do, since a side that the path
  /// crosses shows both colours, and any other side only grass.
  bool isForeground(int color, int background) const {
    if (set_.type != WangSet::Type::Edge) return true;
    float excessContrast = 0;
    for (const auto& [mask, tile] : transitions_.at({color, background})) {
      const Image image = upright(tileCache_.getTile(tile.tileId), tile.orientation);
      for (const Compass side : {North, East, South, West}) {
        const Image line = side == North || side == South
                               ? image.crop(0, side == North ? 0 : image.height - 1, image.width, 1)
                               : image.crop(side == West ? 0 : image.width - 1, 0, 1, image.height);
        excessContrast += (mask & side) != 0 ? measureContrast(line) : -measureContrast(line);
      }
    }
    return excessContrast >= 0;
  }

  /// Returns the tiles for `WangTerrain::tiles`. Without a `background` that is only the fill.
  std::map<int, OrientedTile> collectTiles(int color, std::optional<int> background) const {
    std::map<int, OrientedTile> tiles;
    if (background) {
      if (countShapes(color, *background) > 0) tiles = transitions_.at({color, *background});
      // In an edge or mixed set, a tile with background all round is either plain background or an
      // isolated cell.
      for (const int tileId : fills_[*background]) {
        if (set_.type == WangSet::Type::Corner || hasCenterOf(tileId, color, *background))
          tiles.try_emplace(0, OrientedTile{tileId});
      }
    }
    if (!fills_[color].empty()) tiles[getFullMask()] = {fills_[color][0]};
    if (set_.type != WangSet::Type::Edge) return tiles;
    for (const int mask : kBlobTiles.neighbours) {
      if (tiles.contains(mask & kEdgeBits)) tiles[mask] = tiles[mask & kEdgeBits];
    }
    return tiles;
  }

 private:
  int getFullMask() const {
    if (set_.type == WangSet::Type::Corner) return 15;
    return set_.type == WangSet::Type::Edge ? kEdgeBits : UINT8_MAX;
  }

  /// Maps each colour to the mask of its positions, of those that the set's type uses.
  std::map<int, int> getColorMasks(const WangColors& colors) const {
    const bool byCorners = set_.type == WangSet::Type::Corner;
    std::map<int, int> masks;
    for (int i = 0; i < 8; ++i) {
      if ((getFullMask() >> i & 1) == 0) continue;
      masks[colors.values[byCorners ? kCornerMaskOrder[i % 4] : kNeighbourMaskOrder[i]]] |= 1 << i;
    }
    return masks;
  }

  /// Marks the colours that stand for an empty cell: those that `writeTsx` adds after the first,
  /// and those whose fill is transparent while another colour's is not.
  std::vector<bool> findEmptyColors(const WangTiles& tiles) const {
    const std::vector<std::string>& names = set_.colorNames;
    std::vector<bool> isEmpty(names.size() + 1);
    if (names.size() == 2 &&
        (lowerCase(names[1]) == "outside" || names[1] == names[0] + " alone")) {
      isEmpty[2] = true;
      return isEmpty;
    }
    std::set<int> visibleColors;
    for (const auto& [tileId, colors] : tiles) {
      const std::map<int, int> masks = getColorMasks(colors);
      const int color = masks.begin()->first;
      if (masks.size() != 1 || color == 0) continue;
      if (!isInvisible(tileCache_.getTile(tileId))) visibleColors.insert(color);
      isEmpty[color] = !visibleColors.contains(color);
    }
    if (visibleColors.empty()) isEmpty.assign(isEmpty.size(), false);
    return isEmpty;
  }

  /// Whether the centre of a tile looks like `color` rather than `background`.
  bool hasCenterOf(int tileId, int color, int background) const {
    if (background == 0 || fills_[color].empty() || fills_[background].empty()) return true;
    const glm::vec4 center = getCenterColor(tileCache_.getTile(tileId));
    return glm::distance(center, getCenterColor(tileCache_.getTile(fills_[color][0]))) <=
           glm::distance(center, getOutlineColor(tileCache_.getTile(fills_[background][0])));
  }

  /// If `masks` has two colours, records `tile` as a shape of each over the other.
  void addTransitions(const std::map<int, int>& masks, OrientedTile tile) {
    if (masks.size() != 2) return;
    for (const auto& [color, mask] : masks) {
      const int background = masks.begin()->first + masks.rbegin()->first - color;
      if (color != 0 && (set_.type != WangSet::Type::Mixed || withoutLoneDiagonals(mask) == mask))
        transitions_[{color, background}].try_emplace(mask, tile);
    }
  }

  const WangSet& set_;
  TsxTileCache& tileCache_;
  std::vector<std::vector<int>> fills_;  ///< For each colour, the tiles that have no other colour.
  std::map<std::pair<int, int>, std::map<int, OrientedTile>> transitions_;
};

/// Returns each colour's background, or nothing for the root of a tree. Colour 0 is the first root,
/// and each further one is the remaining colour over which most shapes can be drawn. Trees grow
/// breadth first, so that as many colours as possible lie directly on a root.
std::vector<std::optional<int>> chooseBackgrounds(const WangTransitions& transitions, int count) {
  // `weights.at(color, background)` is 0 unless the pair has at least half as many shapes as the
  // colour's best pair. A few partly marked tiles then do not make colour 0 a background.
  Grid<int> weights(count, count);
  std::vector<int> totals(count);
  for (int color = 1; color < count; ++color) {
    int maxShapeCount = 1;
    for (int other = 0; other < count; ++other)
      maxShapeCount = std::max(maxShapeCount, transitions.countShapes(color, other));
    for (int other = 0; other < count; ++other) {
      const int shapeCount = transitions.countShapes(color, other);
      if (2 * shapeCount < maxShapeCount) continue;
      weights.at(color, other) = shapeCount;
      totals[other] += transitions.isForeground(color, other) ? shapeCount : 0;
    }
  }
  std::vector<int> roots(count);
  std::iota(roots.begin(), roots.end(), 0);
  std::sort(roots.begin() + 1, roots.end(),
            [&](int a, int b) { return std::pair(totals[a], a) > std::pair(totals[b], b); });

  std::vector<std::optional<int>> backgrounds(count);
  std::vector<bool> isVisited(count);
  for (const int root : roots) {
    if (isVisited[root]) continue;
    isVisited[root] = true;
    for (std::vector<int> level{root}; !level.empty();) {
      std::vector<int> nextLevel;
      for (int color = 1; color < count; ++color) {
        const int best =
            std::ranges::max(level, {}, [&](int other) { return weights.at(color, other); });
        if (isVisited[color] || weights.at(color, best) == 0) continue;
        isVisited[color] = true;
        backgrounds[color] = best;
        nextLevel.push_back(color);
      }
      level = std::move(nextLevel);
    }
  }
  return backgrounds;
}

}  // namespace

std::vector<WangTerrain> splitWangSet(const TsxFile& file, const WangSet& set,
                                      TsxTileCache& tileCache, Notices& notices) {
  const WangTransitions transitions(file, set, tileCache);
  const int count = static_cast<int>(set.colorNames.size()) + 1;
  const std::vector<std::optional<int>> backgrounds = chooseBackgrounds(transitions, count);
  const auto findChild = [&](int color) {
    return static_cast<int>(std::ranges::find(backgrounds, color) - backgrounds.begin());
  };

  std::vector<WangTerrain> terrains;
  std::map<int, size_t> terrainIndices;
  for (int color = 1; color < count; ++color) {
    const std::string& colorName = set.colorNames[color - 1];
    const std::string& name = colorName.empty() ? set.name : colorName;
    std::optional<int> background = backgrounds[color];
    if (const int child = findChild(color);
        set.type == WangSet::Type::Corner && !background && child < count) {
      // Corner tiles reach into the cells of the background. Those cells can belong to a terrain
      // only if it has no other colour to border on.
      if (std::ranges::count(backgrounds, color) > 1 || findChild(child) < count) {
        addFileNotice(notices, file.path,
                      "\"{}\" is the background of other colours, so it is not a kind: "
                      "empty cells show it",
                      name);
        continue;
      }
      background = child;
    }
    WangTerrain terrain{name, transitions.collectTiles(color, background), background.has_value()};
    if (terrain.tiles.empty()) continue;
    terrainIndices[color] = terrains.size();
    terrains.push_back(std::move(terrain));
  }
  for (const auto& [color, index] : terrainIndices) {
    if (const std::optional<int> parent = backgrounds[color]; parent && backgrounds[*parent])
      terrains[index].parentIndex = terrainIndices.at(*parent);
  }
  return terrains;
}

}  // namespace quadrel

// Converts the Wang sets of a Tiled tile set to autotiles.
#include <numeric>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/raster.hpp"
#include "quadrel/formats/sheet/tile_runs.hpp"
#include "quadrel/formats/sheet/wang_terrains.hpp"

namespace quadrel {
namespace {

/// Frames of equal duration that cover the animations of all tiles of a terrain.
struct AnimationTimeline {
  int64_t period = 0;  ///< In milliseconds, or 0 if no tile is animated.
  int frameCount = 1;
};

class WangConverter {
 public:
  WangConverter(const TsxFile& file, Notices& notices)
      : file_(file), tileCache_(file), notices_(notices) {}

  /// Plans the autotiles of `set`, and checks the limits before any of them is drawn.
  void addWangSet(const WangSet& set) {
    const std::vector<WangTerrain> terrains = splitWangSet(file_, set, tileCache_, notices_);
    const size_t firstIndex = runs_.size();
    for (const WangTerrain& terrain : terrains) addTerrain(terrain, set.type);
    joins_.resize(runs_.size());
    for (size_t index = 0; index < terrains.size(); ++index) {
      for (auto parent = terrains[index].parentIndex; parent;
           parent = terrains[*parent].parentIndex)
        joins_[firstIndex + *parent].set(firstIndex + index + 1);
    }
  }

  Autotiles drawAutotiles() const {
    Autotiles autotiles;
    for (const TileRun& run : runs_) appendKinds(autotiles, makeAutotiles(run));
    sortKinds(autotiles);
    for (size_t index = 0; index < runs_.size(); ++index) autotiles[index].joins = joins_[index];
    return autotiles;
  }

 private:
  /// If all animations do not repeat together within `kMostFrames`, the longest one is resampled.
  AnimationTimeline makeTimeline(const WangTerrain& terrain) const {
    constexpr auto kMaxFrameCount = static_cast<int64_t>(kMostFrames);
    int64_t step = 0;
    std::vector<int64_t> periods;
    for (const auto& [mask, tile] : terrain.tiles) {
      const std::map<int64_t, int>& animation = file_.getTileData(tile.tileId).animation;
      for (const auto& [endTime, tileId] : animation) step = std::gcd(step, endTime);
      if (!animation.empty()) periods.push_back(animation.rbegin()->first);
    }
    int64_t longest = 1;
    int64_t common = 1;
    for (const int64_t period : periods) {
      longest = std::max(longest, period / step);
      if (common <= kMaxFrameCount) common = std::lcm(common, period / step);
    }
    if (common <= kMaxFrameCount) return {common * step, static_cast<int>(common)};
    const auto frameCount = static_cast<int>(std::min(longest, kMaxFrameCount));
    addFileNotice(notices_, file_.path, "the animations of \"{}\" are resampled to {} frames",
                  terrain.name, frameCount);
    return {longest * step, frameCount};
  }

  /// The tile that the animation of `tileId` shows after `time` milliseconds.
  int getFrameTileId(int tileId, int64_t time) const {
    const std::map<int64_t, int>& animation = file_.getTileData(tileId).animation;
    if (animation.empty()) return tileId;
    return animation.upper_bound(time % animation.rbegin()->first)->second;
  }

  /// Returns a run of the tiles that `terrain` has, scaled to one even, square size.
  TileRun makeTerrainRun(const WangTerrain& terrain, bool byCorners) {
    const AnimationTimeline timeline = makeTimeline(terrain);
    TileRun run;
    run.name = terrain.name.empty() ? file_.path.stem().string() : terrain.name;
    run.terrain = byCorners ? TileRun::Terrain::Corners : TileRun::Terrain::Blob;
    run.frames = timeline.frameCount;
    if (timeline.period > 0)
      run.framesPerSecond =
          1000.F * static_cast<float>(run.frames) / static_cast<float>(timeline.period);

    std::map<int, std::vector<const Image*>> frames;
    int size = 0;
    for (const auto& [mask, tile] : terrain.tiles) {
      run.numbers.push_back(mask);
      for (int frame = 0; frame < run.frames; ++frame) {
        const Image& image =
            tileCache_.getTile(getFrameTileId(tile.tileId, timeline.period * frame / run.frames));
        frames[mask].push_back(&image);
        size = std::max({size, image.width, image.height});
      }
    }
    if (size % 2 != 0) size = std::min(2 * size, limits::kTilePixels);
    run.draw = [frames = std::move(frames), tiles = terrain.tiles, size](int mask, int frame) {
      return upright(resizedNearest(*frames.at(mask)[frame], size, size),
                     tiles.at(mask).orientation);
    };
    return run;
  }

  void addTerrain(const WangTerrain& terrain, WangSet::Type type) {
    const bool byCorners = type == WangSet::Type::Corner && terrain.hasEdges;
    TileRun run = addMissingTiles(makeTerrainRun(terrain, byCorners));
    // Tiled cannot mark a tile whose Wang id is all unset, so tile 0 does not count as missing.
    const auto missingCount = std::ranges::count_if(
        run.numbers, [&](int mask) { return mask != 0 && !terrain.tiles.contains(mask); });
    if (terrain.hasEdges && missingCount > 0) {
      addFileNotice(notices_, file_.path,
                    "\"{}\" lacks {} of {} tiles, which are assembled from the others", run.name,
                    missingCount, run.numbers.size());
    }
    if (byCorners && terrain.parentIndex) {
      addFileNotice(notices_, file_.path,
                    "\"{}\" borders on another kind, so its edge is drawn within its own cells",
                    run.name);
      run = confineToCells(run);
    }

    const bool hasOutside = run.terrain == TileRun::Terrain::Corners;
    autotileCount_ += hasOutside ? 2 : 1;
    pixelCount_ += int64_t{hasOutside ? 36 : 48} * run.frames * std::ssize(run.draw(0, 0).values);
    if (autotileCount_ > limits::kAutotileKinds || pixelCount_ > kMaxTsxPixels) {
      throwFileError(Cause::TooLarge, file_.path,
                     "its Wang sets exceed the limit of {} kinds, or of {} pixels in all frames",
                     limits::kAutotileKinds, kMaxTsxPixels);
    }
    runs_.push_back(std::move(run));
  }

  const TsxFile& file_;
  TsxTileCache tileCache_;
  Notices& notices_;
  std::vector<TileRun> runs_;
  std::vector<std::bitset<256>> joins_;  ///< For each run, as `Autotile::joins`.
  int autotileCount_ = 0;
  int64_t pixelCount_ = 0;
};

}  // namespace

Autotiles makeWangAutotiles(const TsxFile& file, Notices* notices) {
  Notices warnings;
  WangConverter converter(file, warnings);
  for (const WangSet& set : file.wangSets) converter.addWangSet(set);
  Autotiles autotiles = converter.drawAutotiles();
  if (autotiles.empty()) {
    throwFileError(Cause::Unsupported, file.path,
                   "it has no Wang set with marked tiles; add one in Tiled, under Terrain Sets");
  }
  if (notices == nullptr) return autotiles;
  std::vector<std::string> names;
  for (const Autotile& autotile : autotiles) {
    if (autotile.outsideOf == 0)
      names.push_back(fmt::format("{} \"{}\"", names.size() + 1, autotile.name));
  }
  addFileNotice(*notices, file.path, "a Tiled tile set, with {} {}: {}", names.size(),
                names.size() == 1 ? "kind" : "kinds", fmt::join(names, ", "));
  notices->insert(notices->end(), warnings.begin(), warnings.end());
  return autotiles;
}

}  // namespace quadrel

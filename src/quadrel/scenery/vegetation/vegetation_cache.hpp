// The plants near recent views, kept on the GPU in runs that are culled and drawn as one.
#pragma once

#include <deque>
#include <map>

#include "quadrel/render/gl/gl.hpp"
#include "quadrel/render/tile_renderer.hpp"
#include "quadrel/scenery/vegetation/pooled_plant.hpp"

namespace quadrel {

/// Up to `kRunLength` neighbours of about one size.
struct Run {
  Bounds bounds;
  float extent = 0;  ///< Of the largest, in metres.
  float range = 0;   ///< Of the one that is seen furthest, before the setting multiplies it.
  int slot = 0;      ///< Its place in the pool.
};

class VegetationCache {
 public:
  /// Whether plants of up to this extent and range, in this box, are needed.
  using Wanted = std::function<bool(const Bounds&, float extent, float range)>;

  /// `models` gives each its number.
  VegetationCache(const World& world, std::vector<const PlantModel*> models, float density);

  /// The runs that are wanted. It places and uploads any that are missing.
  void find(TileRenderer& ground, const Wanted& wanted, std::vector<const Run*>& runs);
  void bind() const { texture_.bind(); }
  std::span<const PooledPlant> plantsOf(const Run& run) const {
    return std::span(pool_).subspan(run.slot * kRunLength, kRunLength);
  }

  /// Frees what has not been wanted for a while. With a budget, plants that only a distant view of
  /// an edit would show wrongly wait their turn.
  void beginFrame(bool hasBudget);
  /// The plants that a change to these cells may move are placed again when they are next wanted.
  void forget(const CellRect& changed, bool heights);
  float density() const { return density_; }
  /// Grows whenever runs are freed, after which their slots may serve others.
  size_t freed() const { return freed_; }

 private:
  /// Growths of about one size, which share their plots.
  struct SizeClass {
    Planting planting;
    float extent = 0;  ///< Of the largest, in metres.
  };

  /// The plants of one size class in one region.
  struct VegetationChunk {
    std::vector<Plot> plots;
    std::vector<Run> runs;
    uint32_t lastUsed = 0;
    /// By patch, the cells whose plants are missing or out of date.
    std::map<int, CellRect> stale;
    bool unseated = false;  ///< Heights near it have changed, so it waits in `unseated_`.
  };
  /// The size class, the patch and corner of the first plot, and the number of plots. Sculpting can
  /// change which small patches are grouped.
  using Key = std::tuple<size_t, int, double, double, size_t>;

  void visit(size_t sizeClass, std::span<const Plot> plots);
  void visitPartsOfCell(size_t sizeClass, const Plot& plot, const Wanted& wanted);
  /// Removes the runs of `chunk` that contain dirty plants, appends their slots to `freed`, and
  /// returns the replacement plants.
  std::vector<Rooted> rebuildDirtyBatches(const SizeClass& sizeClass, VegetationChunk& chunk,
                                          std::vector<int>& freed) const;
  void store(VegetationChunk& chunk, std::span<const Rooted> plants);
  void reseat(const VegetationChunk& chunk);
  void upload(int slot) const;

  const World& world_;
  std::vector<const PlantModel*> models_;
  float density_;
  std::vector<SizeClass> sizeClasses_;
  std::map<Key, VegetationChunk> chunks_;
  std::vector<VegetationChunk*> visited_;
  std::vector<std::pair<size_t, VegetationChunk*>> missing_;
  uint32_t frame_ = 0;
  std::deque<Key> unseated_;
  size_t freed_ = 0;

  std::vector<PooledPlant> pool_;
  std::vector<Root> roots_;  ///< For each plant of the pool.
  std::vector<int> freeSlots_;
  gl::Texture texture_;
};

}  // namespace quadrel

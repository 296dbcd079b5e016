#include "quadrel/scenery/vegetation/vegetation_cache.hpp"

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

constexpr int kRunsInRow = 32;
/// A plot is at most this many extents of its largest plant wide.
constexpr float kPlotExtents = 10;

Bounds widened(Bounds bounds, float by) { return {bounds.low - by, bounds.high + by}; }

Plot partIn(const Plot& plot, const CellRect& cells) {
  return {plot.patch, glm::max(plot.low, Plot::of(cells).low),
          glm::min(plot.high, Plot::of(cells).high)};
}

}  // namespace

VegetationCache::VegetationCache(const World& world, std::vector<const PlantModel*> models,
                                 float density)
    : world_(world), models_(std::move(models)), density_(density) {
  std::vector<float> extents;
  for (const Material& material : world.art.bank->materials)
    std::ranges::transform(material.growths, std::back_inserter(extents), &Growth::extent);
  std::ranges::sort(extents);
  for (const float extent : extents) {
    if (sizeClasses_.empty() || extent >= sizeClasses_.back().planting.extents.y)
      sizeClasses_.push_back({{density, {extent, 3 * extent}}});
    sizeClasses_.back().extent = extent * plantScaleOf(world.geometry);
  }
}

void VegetationCache::visit(size_t sizeClass, std::span<const Plot> plots) {
  const auto [entry, isNew] = chunks_.try_emplace(
      {sizeClass, plots[0].patch, plots[0].low.x, plots[0].low.y, plots.size()});
  VegetationChunk& chunk = *visited_.emplace_back(&entry->second);
  chunk.lastUsed = frame_;
  if (isNew) {
    chunk.plots.assign(plots.begin(), plots.end());
    for (const Plot& plot : plots) chunk.stale[plot.patch] = plot.cells();
  }
  if (!chunk.stale.empty()) missing_.emplace_back(sizeClass, &chunk);
}

// Where one cell is wider than a plot should be, as in an elevation model.
void VegetationCache::visitPartsOfCell(size_t sizeClass, const Plot& plot, const Wanted& wanted) {
  const float extent = sizeClasses_[sizeClass].extent;
  const glm::dvec2 half = (plot.high - plot.low) / 2.;
  if (2 * half.x * world_.geometry.cellSize <= kPlotExtents * extent)
    return visit(sizeClass, {&plot, 1});
  for (const glm::dvec2 corner : {glm::dvec2(0), {half.x, 0}, {0, half.y}, half}) {
    const Plot part{plot.patch, plot.low + corner, plot.low + corner + half};
    Bounds bounds;
    for (const glm::dvec2 at :
         {part.low, {part.low.x, part.high.y}, {part.high.x, part.low.y}, part.high})
      bounds.add(positionOnMesh(world_, plot.patch, at));
    if (wanted(widened(bounds, extent), extent, plantRangeOf(world_.geometry, extent)))
      visitPartsOfCell(sizeClass, part, wanted);
  }
}

void VegetationCache::find(TileRenderer& ground, const Wanted& wanted,
                           std::vector<const Run*>& runs) {
  visited_.clear();
  missing_.clear();
  std::vector<Plot> plots;
  for (size_t sizeClass = 0; sizeClass < sizeClasses_.size(); ++sizeClass) {
    const float extent = sizeClasses_[sizeClass].extent;
    const float range = plantRangeOf(world_.geometry, extent);
    ground.findRegions(
        kPlotExtents * extent,
        [&](const Bounds& bounds) { return wanted(widened(bounds, 2 * extent), extent, range); },
        [&](std::span<const CellRect> cells) {
          plots.clear();
          std::ranges::transform(cells, std::back_inserter(plots), Plot::of);
          const bool oneCell = cells.size() == 1 && cells[0].width() * cells[0].height() == 1;
          oneCell ? visitPartsOfCell(sizeClass, plots[0], wanted) : visit(sizeClass, plots);
        });
  }

  std::vector<std::vector<Rooted>> grown(missing_.size());
  std::vector<std::vector<int>> freed(missing_.size());
  parallelFor(static_cast<int>(grown.size()), [&](int i) {
    grown[i] = rebuildDirtyBatches(sizeClasses_[missing_[i].first], *missing_[i].second, freed[i]);
  });
  for (size_t i = 0; i < grown.size(); ++i) {
    freeSlots_.insert(freeSlots_.end(), freed[i].begin(), freed[i].end());
    freed_ += freed[i].size();
    store(*missing_[i].second, grown[i]);
  }

  runs.clear();
  for (const VegetationChunk* chunk : visited_) {
    for (const Run& run : chunk->runs)
      if (wanted(run.bounds, run.extent, run.range)) runs.push_back(&run);
  }
}

std::vector<Rooted> VegetationCache::rebuildDirtyBatches(const SizeClass& sizeClass,
                                                         VegetationChunk& chunk,
                                                         std::vector<int>& freed) const {
  const std::map<int, CellRect> stale = std::exchange(chunk.stale, {});
  const auto isStale = [&](const Root& root) {
    const auto found = stale.find(root.cell.patch);
    return found != stale.end() && found->second.holds(root.cell);
  };
  std::vector<Rooted> result;
  std::erase_if(chunk.runs, [&](const Run& run) {
    const int first = run.slot * kRunLength;
    // A run with room is filled too, or a stroke would leave one behind in each frame.
    if (plantsOf(run).back().height != 0 &&
        std::none_of(&roots_[first], &roots_[first] + kRunLength, isStale))
      return false;
    for (int i = first; i < first + kRunLength; ++i)
      if (pool_[i].height != 0 && !isStale(roots_[i])) result.push_back({pool_[i], roots_[i]});
    freed.push_back(run.slot);
    return true;
  });

  std::vector<Plant> plants;
  for (const Plot& plot : chunk.plots) {
    if (const auto cells = stale.find(plot.patch); cells != stale.end())
      placePlants(world_, partIn(plot, cells->second), sizeClass.planting, plants);
  }
  result.reserve(result.size() + plants.size());
  for (const Plant& plant : plants) {
    const auto model = std::ranges::find(models_, plant.growth->model.get()) - models_.begin();
    result.push_back(pooled(world_, plant, static_cast<int>(model)));
  }
  sortIntoRuns(result);
  return result;
}

void VegetationCache::store(VegetationChunk& chunk, std::span<const Rooted> plants) {
  for (size_t first = 0; first < plants.size(); first += kRunLength) {
    if (freeSlots_.empty()) {
      const int slots = static_cast<int>(pool_.size()) / kRunLength;
      const int rows = std::max(2 * slots / kRunsInRow, 64);
      texture_ = gl::Texture({.slot = gl::Slot::Plants,
                              .format = gl::kRgba32Integer,
                              .size = {2 * kRunLength * kRunsInRow, rows}});
      pool_.resize(static_cast<size_t>(rows) * kRunsInRow * kRunLength);
      roots_.resize(pool_.size());
      texture_.write(pool_.data(), {}, {texture_.size().x, slots / kRunsInRow});
      for (int slot = rows * kRunsInRow; slot-- > slots;) freeSlots_.push_back(slot);
    }
    Run& run = chunk.runs.emplace_back(Run{.slot = freeSlots_.back()});
    freeSlots_.pop_back();
    for (size_t i = 0; i < kRunLength; ++i) {
      const auto [plant, root] = first + i < plants.size() ? plants[first + i] : Rooted();
      pool_[run.slot * kRunLength + i] = plant;
      roots_[run.slot * kRunLength + i] = root;
      if (plant.height == 0) continue;
      const float extent = plant.height * models_[plant.model]->extent;
      const glm::vec3 middle =
          plant.position + world_.geometry.upAt(plant.position) * (plant.height / 2);
      run.bounds.add(widened({middle, middle}, 0.7F * extent));
      run.extent = std::max(run.extent, extent);
      run.range = std::max(run.range, plant.rangeInMetres());
    }
    upload(run.slot);
  }
}

void VegetationCache::upload(int slot) const {
  texture_.write(&pool_[slot * kRunLength], {slot % kRunsInRow * 2 * kRunLength, slot / kRunsInRow},
                 {2 * kRunLength, 1});
}

void VegetationCache::reseat(const VegetationChunk& chunk) {
  for (const Run& run : chunk.runs) {
    bool changed = false;
    for (int i = run.slot * kRunLength; i < (run.slot + 1) * kRunLength && pool_[i].height != 0;
         ++i)
      changed |=
          seat(world_, pool_[i], roots_[i], pool_[i].height * models_[pool_[i].model]->extent);
    if (changed) upload(run.slot);
  }
}

void VegetationCache::beginFrame(bool hasBudget) {
  constexpr size_t kRunsReseatedInFrame = 16;
  for (size_t runs = 0; !unseated_.empty() && (!hasBudget || runs < kRunsReseatedInFrame);
       unseated_.pop_front()) {
    const auto found = chunks_.find(unseated_.front());
    if (found == chunks_.end()) continue;
    found->second.unseated = false;
    reseat(found->second);
    runs += found->second.runs.size();
  }
  constexpr uint32_t kFramesKept = 64;
  if (++frame_ % kFramesKept != 0) return;
  freed_ += std::erase_if(chunks_, [&](const auto& entry) {
    if (frame_ - entry.second.lastUsed <= 4 * kFramesKept) return false;
    for (const Run& run : entry.second.runs) freeSlots_.push_back(run.slot);
    return true;
  });
}

void VegetationCache::forget(const CellRect& changed, bool heights) {
  const Geometry& geometry = world_.geometry;
  for (auto& [key, chunk] : chunks_) {
    const auto touches = [&plots = chunk.plots](const CellRect& cells) {
      return std::ranges::any_of(plots,
                                 [&](const Plot& plot) { return plot.cells().overlaps(cells); });
    };
    const float extent = sizeClasses_[std::get<0>(key)].extent;
    const CellRect moved = changed.widened(
        std::max(plantReachOf(geometry, extent / plantScaleOf(geometry)), heights ? 2 : 0));
    if (touches(moved)) {
      CellRect& stale = chunk.stale.try_emplace(moved.patch, moved).first->second;
      stale = boundsOf(stale, moved);
    }
    // A height is also a corner of the coarse quads that `rises` measures.
    const auto quad = static_cast<int>(std::min(8 * extent / geometry.cellSize, 64.F));
    if (heights && !chunk.unseated && touches(changed.widened(quad + 1))) {
      chunk.unseated = true;
      unseated_.push_back(key);
    }
  }
}

}  // namespace quadrel

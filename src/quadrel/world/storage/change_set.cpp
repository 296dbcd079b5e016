#include "quadrel/world/storage/change_set.hpp"

#include <map>

namespace quadrel {
namespace {

/// Calls `visit(list, a's channel, b's channel)` for each channel that an edit can change. `list`
/// is its member of `ChangeSet`. A channel that only one world has is absent throughout the other.
template <typename Visit>
void forEachChannelPair(const World& a, const World& b, const Visit& visit) {
  const auto visitPair = [&](auto list, const auto& first, const auto& second) {
    if (first.empty() == second.empty()) return visit(list, first, second);
    visit(list, first.fillIfEmpty(second), second.fillIfEmpty(first));
  };
  visitPair(&ChangeSet::ground, a.ground, b.ground);
  visitPair(&ChangeSet::heights, a.geometry.heights, b.geometry.heights);
  visitPair(&ChangeSet::tints, a.tints, b.tints);
  visitPair(&ChangeSet::water, a.water.levels, b.water.levels);
  const CellChannel<OverlayCell> noOverlay;
  for (size_t i = 0; i < std::max(a.overlays.size(), b.overlays.size()); ++i) {
    visitPair(&ChangeSet::overlays, i < a.overlays.size() ? a.overlays[i] : noOverlay,
              i < b.overlays.size() ? b.overlays[i] : noOverlay);
  }
}

/// Returns the smallest rectangle within `chunk` that contains all differences, if there are any.
template <typename T, Domain kDomain>
std::optional<CellRect> findDirtyBounds(const Channel<T, kDomain>& before,
                                        const Channel<T, kDomain>& after, const CellRect& chunk) {
  const auto isEqual = [&](int x, int y, int count) {
    const CellRef first{chunk.patch, x, y};
    return before.haveSameBytes(&before.get(first), &after.get(first), count);
  };
  CellRect dirty = chunk;
  while (dirty.y0 < dirty.y1 && isEqual(chunk.x0, dirty.y0, chunk.width())) ++dirty.y0;
  if (dirty.y0 == dirty.y1) return std::nullopt;
  while (isEqual(chunk.x0, dirty.y1 - 1, chunk.width())) --dirty.y1;
  std::swap(dirty.x0, dirty.x1);  // Empty, and widened by each row that differs outside it.
  for (int y = dirty.y0; y < dirty.y1 && dirty.width() < chunk.width(); ++y) {
    const T* oldRow = &before.get({chunk.patch, chunk.x0, y});
    const T* newRow = &after.get({chunk.patch, chunk.x0, y});
    const auto isEqualAt = [&](int x) {
      return before.haveSameBytes(&oldRow[x - chunk.x0], &newRow[x - chunk.x0], 1);
    };
    int left = chunk.x0;
    int right = chunk.x1;
    while (left < dirty.x0 && isEqualAt(left)) ++left;
    while (right > dirty.x1 && isEqualAt(right - 1)) --right;
    dirty.x0 = left;
    dirty.x1 = right;
  }
  return dirty;
}

bool haveSameSurface(const World& a, const World& b) {
  const auto tieShape = [](const World& world) {
    const Geometry& geometry = world.geometry;
    return std::tie(geometry.shape, geometry.cellSize, geometry.radius, geometry.patches,
                    world.seed, world.capabilities);
  };
  bool isSame = a.surface.isSharedWith(b.surface) && tieShape(a) == tieShape(b) &&
                a.shadows.empty() == b.shadows.empty();
  if (isSame) a.shadows.forEachUnsharedChunk(b.shadows, [&](CellRect) { isSame = false; });
  return isSame;
}

/// Returns the bytes of `art` that it does not share with `other`.
size_t countUnsharedBytes(const Art& art, const Art& other) {
  const auto countImageBytes = [](const auto& image) {
    return std::span(image.values).size_bytes();
  };
  size_t byteCount = 0;
  if (art.autotiles != other.autotiles) {
    for (const Autotile& autotile : *art.autotiles)
      for (const Image& frame : autotile.frames) byteCount += countImageBytes(frame);
  }
  if (art.bank == other.bank) return byteCount;
  const Bank& bank = *art.bank;
  if (!bank.masks.isSharedWith(other.bank->masks))
    for (const GreyImage& mask : bank.masks) byteCount += countImageBytes(mask);
  byteCount += sizeof(Bank) + std::span(bank.materials).size_bytes();
  if (bank.tiles.tiles().data() != other.bank->tiles.tiles().data())
    byteCount += bank.tiles.countBytes();
  for (const Material& material : bank.materials) {
    if (std::ranges::any_of(other.bank->materials, [&](const Material& otherMaterial) {
          return material.blocks.isSharedWith(otherMaterial.blocks);
        }))
      continue;
    for (const TileArt& block : material.blocks) {
      for (const auto member : TileArt::getImages()) byteCount += countImageBytes(block.*member);
    }
  }
  return byteCount;
}

}  // namespace

bool ChangeSet::empty() const {
  return ground.empty() && overlays.empty() && heights.empty() && tints.empty() &&
         !changesWater() && !needsRebuild();
}

std::vector<CellRect> ChangeSet::rectangles(const Surface& surface) const {
  std::map<int, CellRect> boundsByPatch;
  for (int patch = 0; surfaceChanged && patch < surface.patchCount(); ++patch)
    boundsByPatch[patch] = surface.wholePatch(patch);
  for (const std::vector<CellRect>* list : {&ground, &overlays, &heights, &tints, &water}) {
    for (const CellRect& rect : *list) {
      CellRect& bounds = boundsByPatch.try_emplace(rect.patch, rect).first->second;
      bounds = boundsOf(bounds, rect);
    }
  }
  std::vector<CellRect> result;
  result.reserve(boundsByPatch.size());
  for (const auto& [patch, bounds] : boundsByPatch) result.push_back(bounds);
  return result;
}

ChangeSet findChanges(const World& before, const World& after) {
  ChangeSet changes;
  changes.seaLevelChanged = before.seaLevel != after.seaLevel;
  changes.artChanged = before.art != after.art;
  changes.surfaceChanged = !haveSameSurface(before, after);
  if (changes.surfaceChanged) return changes;
  const auto addDirtyChunks = [&]<typename T, Domain kDomain>(
                                  std::vector<CellRect> ChangeSet::*list,
                                  const Channel<T, kDomain>& oldChannel,
                                  const Channel<T, kDomain>& newChannel) {
    newChannel.forEachUnsharedChunk(oldChannel, [&](const CellRect& chunk) {
      const std::optional<CellRect> dirty = findDirtyBounds(oldChannel, newChannel, chunk);
      if (!dirty) return;
      // A point is also a corner of the cells before it.
      const int margin = kDomain == Domain::Points ? 1 : 0;
      const PatchSize size = after.surface.patch(chunk.patch);
      (changes.*list)
          .push_back({chunk.patch, std::max(dirty->x0 - margin, 0), std::max(dirty->y0 - margin, 0),
                      std::min(dirty->x1, size.width), std::min(dirty->y1, size.height)});
    });
  };
  forEachChannelPair(before, after, addDirtyChunks);
  return changes;
}

size_t countUnsharedBytes(const World& a, const World& b) {
  const bool isSameSurface = haveSameSurface(a, b);
  size_t byteCount = sizeof(World) + std::max(countUnsharedBytes(a.art, b.art),  //
                                              countUnsharedBytes(b.art, a.art));
  if (!isSameSurface) {
    byteCount +=
        std::max(a.geometry.patches.size(), b.geometry.patches.size()) * sizeof(BezierPatch) +
        std::max(a.shadows.size(), b.shadows.size()) * sizeof(World::ShadowSamples);
  }
  const auto addChannel = [&]<typename T, Domain kDomain>(auto /*list*/,
                                                          const Channel<T, kDomain>& first,
                                                          const Channel<T, kDomain>& second) {
    byteCount += isSameSurface ? first.countUnsharedBytes(second)
                               : std::max(first.size(), second.size()) * sizeof(T);
  };
  forEachChannelPair(a, b, addChannel);
  return byteCount;
}

}  // namespace quadrel

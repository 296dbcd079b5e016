#include "app/explorer/tools/brush.hpp"

#include <algorithm>
#include <utility>

namespace quadrel::app {

int Brush::resolveOverlay(const World& world) {
  if (std::exchange(overlayAutotileId, autotileId) == autotileId) return overlay;
  defaultOverlay = 0;
  std::ptrdiff_t maxCount = 0;
  for (int index = 0; index < std::ssize(world.overlays); ++index) {
    std::ptrdiff_t count = 0;
    world.overlays[index].forEach(
        [&](CellRef /*position*/, OverlayCell cell) { count += cell.kind == autotileId ? 1 : 0; });
    if (count < maxCount) continue;
    maxCount = count;
    defaultOverlay = index;
  }
  return overlay = defaultOverlay;
}

void Brush::adaptToWorld(const World& world, const MaterialRemap& remap) {
  autotileId = std::min(autotileId, static_cast<int>(world.art.autotiles->size()));
  const int maxIndex = std::max(world.tiles().materialCount() - 1, 0);
  for (int* index : {&material, &materialBeforePath})
    *index = std::min(*index < std::ssize(remap) ? remap[*index] : *index, maxIndex);
}

GroundRules Brush::resolveRules(const GroundRules& defaults) const {
  GroundRules resolved = rules;
  for (const auto altitude :
       {&GroundRules::shoreMetres, &GroundRules::treeMetres, &GroundRules::snowMetres})
    if (!(resolved.*altitude)) resolved.*altitude = defaults.*altitude;
  return resolved;
}

}  // namespace quadrel::app

#include "quadrel/world/water/inland_water.hpp"

namespace quadrel {

void InlandWater::set(PatchSize map, glm::ivec2 point, float level) {
  if (empty()) {
    levels = PointChannel<float>(Surface(map.width, map.height), kNoWater);
    pointCount_ = glm::ivec2(map.width, map.height) + 1;
  }
  levels.set({0, point.x, point.y}, level);
}

bool InlandWater::touches(const CellRect& cells) const {
  const glm::ivec2 end = glm::min(glm::ivec2(cells.x1, cells.y1) + 1, glm::ivec2(pointCount_));
  bool found = false;
  levels.forEachRun({0, std::max(cells.x0, 0), std::max(cells.y0, 0), end.x, end.y},
                    [&](CellRef first, std::span<const float> run) {
                      if (found || !levels.isResident(levels.getLayout().getChunkIndex(first)))
                        return;
                      found = std::ranges::count(run, kNoWater) < std::ssize(run);
                    });
  return found;
}

std::vector<glm::ivec2> InlandWater::listPoints() const {
  std::vector<glm::ivec2> points;
  for (unsigned chunk = 0; chunk < levels.getLayout().getChunkCount(); ++chunk) {
    if (!levels.isResident(chunk)) continue;
    levels.forEachRun(levels.getLayout().getChunkBounds(chunk),
                      [&](CellRef first, std::span<const float> run) {
                        for (int i = 0; i < std::ssize(run); ++i)
                          if (run[i] != kNoWater) points.emplace_back(first.x + i, first.y);
                      });
  }
  return points;
}

std::vector<glm::ivec2> InlandWater::listBlocks() const {
  std::vector<glm::ivec2> origins = listPoints();
  for (glm::ivec2& point : origins) point = point / kBlockSide * kBlockSide;
  origins.erase(std::unique(origins.begin(), origins.end()), origins.end());
  std::ranges::sort(origins, {}, [](glm::ivec2 origin) { return std::pair(origin.y, origin.x); });
  origins.erase(std::unique(origins.begin(), origins.end()), origins.end());
  return origins;
}

}  // namespace quadrel

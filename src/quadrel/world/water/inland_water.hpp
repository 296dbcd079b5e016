// The rivers and lakes of a flat map.
#pragma once

#include <glm/glm.hpp>

#include <vector>

#include "quadrel/tiling/channel.hpp"

namespace quadrel {

/// The level where there is no water. It is below any ground.
inline constexpr float kNoWater = -1e30F;

/// The altitude of the water's surface at each point. The surface runs on under the bank for a cell
/// or so, which lets a shore lie between points.
class InlandWater {
 public:
  static constexpr int kBlockSide = 32;

  /// `point` may lie outside the map.
  float at(glm::ivec2 point) const {
    const bool isOnMap = glm::uvec2(point).x < pointCount_.x && glm::uvec2(point).y < pointCount_.y;
    return isOnMap ? levels.get({0, point.x, point.y}) : kNoWater;
  }
  void set(PatchSize map, glm::ivec2 point, float level);

  /// Whether there has never been any.
  bool empty() const { return levels.empty(); }
  /// Whether any corner of `cells` has a level.
  bool touches(const CellRect& cells) const;
  /// Returns the points that have a level.
  std::vector<glm::ivec2> listPoints() const;
  /// Returns the first point of each block of `kBlockSide` points a side that has any, row by row.
  std::vector<glm::ivec2> listBlocks() const;

  PointChannel<float> levels;  ///< Chunks that never had water are absent.

 private:
  glm::uvec2 pointCount_{0};
};

}  // namespace quadrel

// Ridges and valleys: the shape at which rivers wear the land down as fast as it rises.
#pragma once

#include "quadrel/art/image.hpp"
#include "quadrel/art/noise.hpp"
#include "quadrel/base/progress.hpp"

namespace quadrel::generation {

/// A square of nodes, each in the middle of its share of a map whose side is 1.
struct Relief {
  Grid<float> heights;  ///< 0 at sea.
  Grid<float> drained;  ///< The share of the map whose rain passes through each node.
  Grid<int> receivers;  ///< The node that each one drains to. At sea, itself.
};

/// `uplift` is about the slope that each node would have on a ridge, and 0 or less at sea. The
/// border counts as sea. Its side is a power of two. Valleys begin to
/// flatten where they drain some hundreds of times `gully`, a share of the map.
Relief erode(const Grid<float>& uplift, float gully, uint32_t seed, const Progress& progress);

/// One pass of a 3x3 binomial filter.
Grid<float> blurred(const Grid<float>& grid);

/// Catmull-Rom interpolation, with values on whole coordinates. It keeps one node from the border.
/// It is quickest along a row.
class Bicubic {
 public:
  explicit Bicubic(const Grid<float>& grid) : grid_(grid) {}
  float operator()(glm::vec2 at);

 private:
  const Grid<float>& grid_;
  glm::vec2 place_{0};  ///< The node's column and the y that `columns_` are for.
  glm::vec4 columns_{0};
};

}  // namespace quadrel::generation

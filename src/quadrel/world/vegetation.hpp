// Where plants stand. It is a pure function of the seed and the ground, and nothing is stored.
#pragma once

#include "quadrel/world/world.hpp"

namespace quadrel {

struct Plant {
  const Growth* growth = nullptr;
  CellRef cell;
  glm::vec2 at{0};  ///< Cell coordinates.
  glm::vec3 position{0};
  glm::vec3 normal{0, 0, 1};  ///< Of the ground.
  float height = 0;           ///< In metres.
  float turn = 0;             ///< About its stem, from 0 to 1.
  uint32_t dice = 0;          ///< For whatever else should differ from plant to plant.
};

/// A rectangle of a patch, which need not be of whole cells.
struct Plot {
  int patch = 0;
  glm::dvec2 low{0};
  glm::dvec2 high{0};

  static Plot of(const CellRect& cells) {
    return {cells.patch, {cells.x0, cells.y0}, {cells.x1, cells.y1}};
  }
  /// The cells that it touches.
  CellRect cells() const {
    const glm::ivec2 first(low);
    const glm::ivec2 end(glm::ceil(high));
    return {patch, first.x, first.y, end.x, end.y};
  }
};

struct Planting {
  float density = 1;  ///< Multiplies every growth's. Up to 1, fewer plants are some of the same.
  /// Only growths whose `extent` is from the first up to but not including the second.
  glm::vec2 extents{0, 1e30F};
};

/// Appends the plants of a plot. They do not depend on how the ground is cut into plots.
void placePlants(const World& world, const Plot& plot, const Planting& planting,
                 std::vector<Plant>& plants);

/// What sizes of plants are multiplied by: 1, unless the cells are so small that the world must be
/// a miniature.
inline float plantScaleOf(const Geometry& geometry) {
  return geometry.cellSize < 0.25F ? geometry.cellSize / 2 : 1;
}

/// How far away, in cells, a change to the ground can matter to a plant of this extent.
int plantReachOf(const Geometry& geometry, float extent);

/// A place on the triangles that are drawn for the ground, when their quads are `step` cells wide.
glm::vec3 positionOnMesh(const World& world, int patch, glm::vec2 at, int step = 1);

}  // namespace quadrel

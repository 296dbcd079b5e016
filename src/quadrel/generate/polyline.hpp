// The line of a road or a river, and the ground beside it, on any surface.
#pragma once

#include "quadrel/generate/world_builder.hpp"
#include "quadrel/tiling/cell_map.hpp"

namespace quadrel::generation {

struct ControlPoint {
  glm::vec3 place{0};
  float level = 0;  ///< The altitude of the bed.
  float halfWidth = 0;
  CellRef cell;  ///< The nearest.
};

/// Two control points or more.
using Polyline = std::vector<ControlPoint>;

/// A position less the height of the ground, on a surface that takes heights.
glm::vec3 placeUnder(const Geometry& geometry, glm::vec3 position);

/// Moves a control point onto the surface, and walks its cell to the nearest.
ControlPoint settled(const World& world, ControlPoint point);

/// Rounds a polyline's bends over about `reach` metres, with a control point every two cells or so,
/// each at the level of the ground. The ends stay. Only the first control point needs its cell.
Polyline smoothed(const WorldBuilder& land, const Polyline& rough, float reach);

/// Evens out the levels between the two ends.
void evenLevels(Polyline& line, int passes);

/// Evens out a road's levels, and brings it down to a ford wherever it meets water.
void gradeRoad(const World& world, Polyline& road, int passes);

/// There must be at least one polyline.
ControlPoint findNearestControlPoint(std::span<const Polyline> lines, glm::vec3 place);

/// How a place lies to a polyline.
struct Offside {
  float beyond = 0;  ///< Metres from the edge of the bed, and negative in it.
  float level = 0;
};

/// From a road's edge to untouched ground.
inline constexpr float kRoadBankCells = 4;

/// A point's height once it is brought to the level of a road, less so towards `bank` metres from
/// it. No water is dammed or let out.
float graded(const World& world, CellRef point, float height, Offside side, float bank);

/// Finds the ground beside polylines, at a cost that follows their length.
class Corridor {
 public:
  explicit Corridor(const World& world) : world_(world), marks_(world.surface.cellCount()) {}

  /// Visits, by index, each point and each cell within about `reach` metres of the bed.
  void visit(const Polyline& line, float reach, const std::function<void(size_t, Offside)>& point,
             const std::function<void(size_t, Offside)>& cell = {});

 private:
  struct Mark {
    int segment = -1;
    float beyond = 1e30F;
  };

  const World& world_;
  CellMap<Mark> marks_;
};

}  // namespace quadrel::generation

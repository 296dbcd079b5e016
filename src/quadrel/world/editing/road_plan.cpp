#include "quadrel/world/editing/road_plan.hpp"

#include <unordered_map>

#include "quadrel/generate/polyline.hpp"
#include "quadrel/world/regions.hpp"

namespace quadrel {
namespace {

using generation::Offside;
using generation::Polyline;

/// A cubic from each waypoint to the next. It leaves each along the mean of the two legs there, and
/// no faster than its own leg is long, so it never loops.
Polyline courseThrough(const World& world, std::span<const Waypoint> waypoints, float halfWidth) {
  const Geometry& geometry = world.geometry;
  Polyline knots;
  for (const auto& [patch, at] : waypoints) {
    const PatchSize size = world.surface.patch(patch);
    const glm::vec2 within = glm::clamp(at, glm::vec2(0), glm::vec2(size.width, size.height));
    const glm::ivec2 cell = glm::min(glm::ivec2(within), glm::ivec2(size.width, size.height) - 1);
    const glm::vec3 place =
        generation::placeUnder(geometry, geometry.positionAt(world.surface, patch, within));
    if (knots.empty() || glm::distance(place, knots.back().place) > 0.5F * geometry.cellSize)
      knots.push_back({place, 0, halfWidth, {patch, cell.x, cell.y}});
  }
  if (knots.size() < 2) return {};
  const auto legFrom = [&](size_t knot) {
    knot = std::min(knot, knots.size() - 2);
    return glm::normalize(knots[knot + 1].place - knots[knot].place);
  };
  const auto headingAt = [&](size_t knot) {
    return (legFrom(std::max<size_t>(knot, 1) - 1) + legFrom(knot)) / 2.F;
  };

  Polyline course;
  for (size_t knot = 0; knot + 1 < knots.size(); ++knot) {
    const glm::vec3 from = knots[knot].place;
    const glm::vec3 to = knots[knot + 1].place;
    const float length = glm::distance(from, to);
    const int steps = static_cast<int>(length / geometry.cellSize) + 1;
    CellRef cell = knots[knot].cell;
    for (int step = 0; step < steps + (knot + 2 == knots.size() ? 1 : 0); ++step) {
      const float t = static_cast<float>(step) / static_cast<float>(steps);
      const glm::vec3 place =
          glm::mix(from, to, glm::smoothstep(0.F, 1.F, t)) +
          (headingAt(knot) * (1 - t) - headingAt(knot + 1) * t) * (1.15F * length * t * (1 - t));
      course.push_back(generation::settled(world, {place, 0, halfWidth, cell}));
      cell = course.back().cell;
      course.back().level = geometry.altitudeOf(world.centreOf(cell));
    }
  }
  return course;
}

}  // namespace

PathPlan planPath(const World& world, std::span<const Waypoint> waypoints, float width) {
  const Surface& surface = world.surface;
  const float cellSize = world.geometry.cellSize;
  Polyline course = courseThrough(world, waypoints, std::max(width, kNarrowestPath) / 2 * cellSize);
  if (course.empty()) return {};
  generation::gradeRoad(world, course, 60);

  const float bank = generation::kRoadBankCells * cellSize;
  const PointChannel<float>& heights = world.geometry.heights;
  PathPlan plan;
  std::unordered_map<size_t, float> free;
  generation::Corridor(world).visit(
      course, bank,
      [&](size_t index, Offside side) {
        const CellRef point = surface.pointAt(index);
        if (isPointLocked(world, point)) return;
        free[index] = side.beyond;
        plan.points.push_back(
            {index, side.beyond / cellSize,
             heights.empty() ? 0
                             : generation::graded(world, point, heights.get(point), side, bank)});
      },
      [&](size_t index, Offside side) {
        if (side.beyond < 0.4F * cellSize) plan.crossed.push_back(surface.cellAt(index));
      });
  for (const CellRef cell : plan.crossed) {
    if (std::ranges::all_of(Vertex::all(), [&](Vertex vertex) {
          const auto found = free.find(surface.pointIndexOf(cell, vertex));
          return found != free.end() && found->second < 0;
        }))
      plan.paved.push_back(cell);
  }
  return plan;
}

std::vector<glm::vec3> middleOfPath(const World& world, std::span<const Waypoint> waypoints) {
  std::vector<glm::vec3> positions;
  for (const generation::ControlPoint& station : courseThrough(world, waypoints, 0)) {
    positions.push_back(station.place +
                        world.geometry.upAt(station.place) *
                            (station.level - world.geometry.altitudeOf(station.place)));
  }
  return positions;
}

}  // namespace quadrel

#include "quadrel/generate/polyline.hpp"

namespace quadrel::generation {
namespace {

constexpr float kSpacing = 2 * WorldBuilder::kCellSize;

constexpr float kFordDepthCells = 0.07F;

glm::vec3 placeOf(const World& world, CellRef point) {
  return placeUnder(world.geometry, world.geometry.positionAt(world.surface, point));
}

glm::vec3 middleOf(const World& world, CellRef cell) {
  return (placeOf(world, cell) + placeOf(world, {cell.patch, cell.x + 1, cell.y + 1})) / 2.F;
}

/// Walks from a cell towards a place for as long as that brings it nearer.
CellRef cellNearest(const World& world, CellRef cell, glm::vec3 place) {
  float least = glm::distance(middleOf(world, cell), place);
  for (CellRef from{-1}; from != cell;) {
    from = cell;
    for (const Edge edge : Edge::all()) {
      const std::optional<Neighbour> next = world.surface.across(from, edge);
      const float distance = next ? glm::distance(middleOf(world, next->cell), place) : least;
      if (distance >= least) continue;
      least = distance;
      cell = next->cell;
    }
  }
  return cell;
}

Polyline resampled(const Polyline& line, float spacing) {
  Polyline result{line.front()};
  float ahead = spacing;
  for (size_t i = 1; i < line.size(); ++i) {
    const ControlPoint& from = line[i - 1];
    const float length = glm::distance(from.place, line[i].place);
    for (; ahead < length; ahead += spacing) {
      result.push_back({.place = glm::mix(from.place, line[i].place, ahead / length),
                        .halfWidth = glm::mix(from.halfWidth, line[i].halfWidth, ahead / length)});
    }
    ahead -= length;
  }
  result.push_back(line.back());
  return result;
}

template <typename T>
void relax(Polyline& line, T ControlPoint::*member, int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    T before = line.front().*member;
    for (size_t i = 1; i + 1 < line.size(); ++i) {
      const T here = line[i].*member;
      line[i].*member = (before + here + line[i + 1].*member) / 3.F;
      before = here;
    }
  }
}

Offside offsideOf(const Polyline& line, int segment, glm::vec3 place) {
  const ControlPoint& from = line[segment];
  const ControlPoint& to = line[segment + 1];
  const glm::vec3 way = to.place - from.place;
  const float t =
      std::clamp(glm::dot(place - from.place, way) / (glm::dot(way, way) + 1e-9F), 0.F, 1.F);
  return {glm::distance(place, from.place + way * t) - glm::mix(from.halfWidth, to.halfWidth, t),
          glm::mix(from.level, to.level, t)};
}

/// Moves `segment` along the polyline to the one nearest to a place.
Offside slideTowards(const Polyline& line, int& segment, glm::vec3 place) {
  Offside best = offsideOf(line, segment, place);
  for (const int step : {1, -1}) {
    for (; segment + step >= 0 && segment + step + 1 < std::ssize(line); segment += step) {
      const Offside next = offsideOf(line, segment + step, place);
      if (next.beyond >= best.beyond) break;
      best = next;
    }
  }
  return best;
}

}  // namespace

glm::vec3 placeUnder(const Geometry& geometry, glm::vec3 position) {
  if (geometry.heights.empty()) return position;
  return position - geometry.upAt(position) * geometry.altitudeOf(position);
}

ControlPoint settled(const World& world, ControlPoint point) {
  const Geometry& geometry = world.geometry;
  point.cell = cellNearest(world, point.cell, point.place);
  const glm::vec3 normal = geometry.takesHeights() ? geometry.upAt(placeOf(world, point.cell))
                                                   : geometry.normalOf(world.surface, point.cell);
  point.place += normal * glm::dot(normal, placeOf(world, point.cell) - point.place);
  return point;
}

Polyline smoothed(const WorldBuilder& land, const Polyline& rough, float reach) {
  Polyline line = resampled(rough, reach / 3);
  relax(line, &ControlPoint::place, 10);
  line = resampled(line, kSpacing);
  relax(line, &ControlPoint::place, 2);
  CellRef cell = rough.front().cell;
  for (ControlPoint& point : line) {
    point.cell = cell;
    point = settled(land.world, point);
    cell = point.cell;
    point.level = land.altitudeOf(cell);
  }
  return line;
}

void evenLevels(Polyline& line, int passes) { relax(line, &ControlPoint::level, passes); }

void gradeRoad(const World& world, Polyline& road, int passes) {
  const float ford = kFordDepthCells * world.geometry.cellSize;
  std::vector<std::pair<size_t, float>> fords;
  for (size_t i = 0; i < road.size(); ++i) {
    const float water = world.waterLevelAt(road[i].cell);
    if (road[i].level < water) fords.emplace_back(i, water - ford);
  }
  for (int pass = 0; pass <= passes; ++pass) {
    if (pass > 0) evenLevels(road, 1);
    for (const auto& [i, level] : fords) road[i].level = level;
  }
}

float graded(const World& world, CellRef point, float height, Offside side, float bank) {
  const float cell = world.geometry.cellSize;
  const float share = ramp(bank, 0.5F * cell, side.beyond);
  const float water = world.waterLevelAt(point);
  const float ford = water - kFordDepthCells * cell;
  if (height < water) return glm::mix(height, std::max(height, ford), share);
  return std::max(glm::mix(height, side.level, share), std::min(height, water + 0.04F * cell));
}

ControlPoint findNearestControlPoint(std::span<const Polyline> lines, glm::vec3 place) {
  const auto distance = [&](const ControlPoint& point) {
    return glm::distance(point.place, place);
  };
  ControlPoint nearest = lines.front().front();
  for (const Polyline& line : lines)
    nearest = std::ranges::min(nearest, std::ranges::min(line, {}, distance), {}, distance);
  return nearest;
}

void Corridor::visit(const Polyline& line, float reach,
                     const std::function<void(size_t, Offside)>& point,
                     const std::function<void(size_t, Offside)>& cell) {
  const Surface& surface = world_.surface;
  marks_.clear();
  std::vector<CellRef> found;
  std::vector<CellRef> queue;
  const auto offer = [&](CellRef at, int segment) {
    Mark& mark = marks_[surface.indexOf(at)];
    if (mark.segment >= 0 && std::abs(mark.segment - segment) <= 2) return;
    const float beyond = slideTowards(line, segment, middleOf(world_, at)).beyond;
    if (beyond >= std::min(mark.beyond, reach + world_.geometry.cellSize)) return;
    if (mark.segment < 0) found.push_back(at);
    mark = {segment, beyond};
    queue.push_back(at);
  };
  for (int segment = 0; segment + 1 < std::ssize(line); ++segment)
    offer(line[segment].cell, segment);
  for (size_t done = 0; done < queue.size();) {
    const CellRef at = queue[done++];
    for (const Edge edge : Edge::all()) {
      if (const std::optional<Neighbour> next = surface.across(at, edge))
        offer(next->cell, marks_[surface.indexOf(at)].segment);
    }
  }

  for (const CellRef at : found) {
    const Mark& mark = marks_[surface.indexOf(at)];
    if (cell) cell(surface.indexOf(at), {mark.beyond, line[mark.segment].level});
    // A cell stands for its top left point, and for those on the far borders of its patch.
    const PatchSize size = surface.patch(at.patch);
    const CellRect points{at.patch, at.x, at.y, at.x + (at.x + 1 == size.width ? 2 : 1),
                          at.y + (at.y + 1 == size.height ? 2 : 1)};
    forEachCell(points, [&](CellRef corner) {
      int segment = mark.segment;
      point(surface.pointIndexOf(corner), slideTowards(line, segment, placeOf(world_, corner)));
    });
  }
}

}  // namespace quadrel::generation

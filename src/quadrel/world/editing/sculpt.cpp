#include "quadrel/world/editing/sculpt.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "quadrel/art/noise.hpp"
#include "quadrel/base/hash.hpp"

namespace quadrel {
namespace {

/// A footprint's heights on a square grid that touches the ground at its middle. On a plane the
/// grid's nodes are the map's points.
class Swatch {
 public:
  Swatch(const World& world, const Footprint& footprint, float reach)
      : half_(static_cast<int>(reach) + 3), middle_(glm::round(footprint.start)) {
    if (world.geometry.isPlanet()) {
      middle_ = footprint.start;
      up_ = glm::normalize(middle_);
      east_ = glm::normalize(
          glm::cross(std::abs(up_.z) < 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0), up_));
    }
    sums = Grid<glm::vec2>(2 * half_ + 1, 2 * half_ + 1, glm::vec2(0));
    for (const Footprint::Point& point : footprint.points) {
      const float height = world.geometry.getHeight(point.at);
      forEachNode(point, [&](int x, int y, float weight) {
        sums.at(x, y) += glm::vec2(height, 1) * weight;
      });
    }
  }

  /// The mean of `values`, which are weighted as `sums` is, at a point.
  float meanAt(const Grid<glm::vec2>& values, const Footprint::Point& point) const {
    glm::vec2 sum(0);
    forEachNode(point, [&](int x, int y, float weight) { sum += values.at(x, y) * weight; });
    return sum.x / sum.y;
  }

  /// A number from 0 to 1 that stays with the ground as the brush moves over a plane.
  float diceAt(glm::ivec2 node, int throwing) const {
    return unitFloat(hashOf(throwing, node.x + static_cast<int>(middle_.x),
                            node.y + static_cast<int>(middle_.y)));
  }

  Grid<glm::vec2> sums;  ///< Each node's height times its weight, and that weight.

 private:
  template <typename Visit>
  void forEachNode(const Footprint::Point& point, const Visit& visit) const {
    const glm::vec3 offset = point.place - middle_;
    glm::vec2 at(glm::dot(offset, east_), glm::dot(offset, glm::cross(up_, east_)));
    // The far side of a small planet unrolls, rather than fold back over the near side.
    if (const float sunk = glm::dot(offset, up_); sunk < 0 && at != glm::vec2(0))
      at *= glm::length(offset) / glm::length(at);
    at = glm::clamp(at + static_cast<float>(half_), 0.F, static_cast<float>(2 * half_ - 1));
    for (const Vertex vertex : Vertex::all()) {
      const glm::ivec2 node = glm::ivec2(at) + glm::ivec2(offsetOf(vertex).x, offsetOf(vertex).y);
      const glm::vec2 weight = 1.F - glm::abs(at - glm::vec2(node));
      visit(node.x, node.y, weight.x * weight.y);
    }
  }

  int half_;
  glm::vec3 middle_;
  glm::vec3 up_{0, 0, 1};
  glm::vec3 east_{1, 0, 0};
};

/// Two box filters along each axis of a square grid, which together reach twice `radius`.
Grid<glm::vec2> boxFiltered(Grid<glm::vec2> grid, int radius) {
  const int side = grid.width;
  std::vector<glm::dvec2> totals(side + 1, glm::dvec2(0));
  Grid<glm::vec2> turned(side, side);
  for (int pass = 0; pass < 4; ++pass) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) totals[x + 1] = totals[x] + glm::dvec2(grid.at(x, y));
      for (int x = 0; x < side; ++x)
        turned.at(y, x) = totals[std::min(x + radius + 1, side)] - totals[std::max(x - radius, 0)];
    }
    std::swap(grid, turned);
  }
  return grid;
}

/// How one shower changes each node, weighted as the swatch is. Rain gathers downhill, cuts where
/// it could carry more than it does, and drops the excess where it slows.
Grid<glm::vec2> showerOn(const Swatch& swatch, float cellSize) {
  struct Stream {
    float height = 0;
    float rain = 1;
    float load = 0;
  };
  const Grid<glm::vec2>& sums = swatch.sums;
  Grid<Stream> streams(sums.width, sums.height);
  std::vector<glm::ivec2> nodes;
  const auto isGround = [&](glm::ivec2 at) { return sums.at(at.x, at.y).y > 0.05F; };
  forEachCell({0, 1, 1, sums.width - 1, sums.height - 1}, [&](CellRef at) {
    if (!isGround({at.x, at.y})) return;
    streams.at(at.x, at.y).height = sums.at(at.x, at.y).x / sums.at(at.x, at.y).y;
    nodes.emplace_back(at.x, at.y);
  });
  std::ranges::stable_sort(nodes, std::greater(),
                           [&](glm::ivec2 at) { return streams.at(at.x, at.y).height; });

  Grid<glm::vec2> changes = sums.converted([](glm::vec2 sum) { return glm::vec2(0, sum.y); });
  for (const glm::ivec2 at : nodes) {
    const Stream& here = streams.at(at.x, at.y);
    Stream* below = nullptr;
    float best = 0;
    float fall = 0;
    for (int way = 0; way < 9; ++way) {
      const glm::ivec2 step(way % 3 - 1, way / 3 - 1);
      if (way == 4 || !isGround(at + step)) continue;
      Stream& next = streams.at(at.x + step.x, at.y + step.y);
      const float drop = (here.height - next.height) / glm::length(glm::vec2(step));
      // The steepest way alone would comb a smooth hill into eight straight furrows.
      const float appeal = drop * (0.35F + swatch.diceAt(at, way));
      if (appeal <= best) continue;
      best = appeal;
      fall = drop;
      below = &next;
    }
    const float capacity = 0.02F * here.rain * std::max(fall - 0.08F * cellSize, 0.F);
    const float cut = std::clamp(0.5F * (capacity - here.load), -0.03F * cellSize, 0.3F * fall);
    changes.at(at.x, at.y).x = -cut * sums.at(at.x, at.y).y;
    if (below == nullptr) continue;
    below->rain += here.rain;
    below->load += here.load + 0.3F * std::min(cut, 0.F) + 0.25F * std::max(cut, 0.F);
  }
  return changes;
}

/// Moves each point within `limit` to `heightOf(point, height, weight)`.
template <typename HeightOf>
void movePoints(World& world, const Footprint& footprint, Falloff falloff,
                const std::optional<Limit>& limit, const HeightOf& heightOf) {
  PointChannel<float>& heights = world.geometry.heights;
  if (heights.empty()) heights = PointChannel<float>(world.surface);
  const auto isOutsideLimit = [&](CellRef point) {
    const auto [cell, vertex] = cornerUnder(world.surface, point);
    return std::ranges::any_of(world.surface.fanAt(cell, vertex), [&](const Fan::Blade& blade) {
      return !limit->allows(world, blade.cell);
    });
  };
  const glm::vec2 range = limit.value_or(Limit()).altitude;
  // A limit reads slopes, so nothing is written until all is worked out.
  std::vector<std::pair<CellRef, float>> moved;
  for (const Footprint::Point& point : footprint.points) {
    const float weight = falloff.weightAt(point.distance);
    if (weight <= 0 || (limit && isOutsideLimit(point.at))) continue;
    const float height = heights.get(point.at);
    const float lowest =
        world.geometry.isPlanet() ? std::max(range.x, -world.geometry.radius / 2) : range.x;
    moved.emplace_back(point.at, std::clamp(heightOf(point, height, weight),
                                            std::min(lowest, height), std::max(range.y, height)));
  }
  for (const auto& [point, height] : moved) writePoint(world.surface, point, height, heights);
}

}  // namespace

void sculpt(World& world, const Waypoint& centre, const Chisel& chisel,
            const Geometry& strokeStart) {
  using Point = Footprint::Point;
  const float radius = chisel.falloff.radius;
  const int blur = chisel.how == Sculpt::Smooth ? std::max(static_cast<int>(radius / 4), 1) : 1;
  const float reach = radius + static_cast<float>(2 * blur);
  const Footprint footprint(world, centre, centre, reach);
  const float part = std::min(chisel.amount, 1.F);
  const auto move = [&](const auto& heightOf) {
    movePoints(world, footprint, chisel.falloff, chisel.limit, heightOf);
  };

  if (chisel.how == Sculpt::Flatten) {
    return move([&](const Point& point, float height, float weight) {
      const float goal = glm::mix(strokeStart.getHeight(point.at), chisel.level, weight);
      const bool nearer = std::abs(goal - chisel.level) < std::abs(height - chisel.level);
      return nearer ? glm::mix(height, goal, part) : height;
    });
  }
  if (chisel.how == Sculpt::Noise) {
    const PositionArray places(footprint.points,
                               [](const Point& point) { return point.place + 0.37F; });
    const std::vector<float> noise =
        Noise{world.seed, std::max(radius, 6.F), radius > 16 ? 4 : 3}(places);
    return move([&](const Point& point, float height, float weight) {
      return height + chisel.amount * weight * noise[&point - footprint.points.data()];
    });
  }
  if (chisel.how == Sculpt::Smooth) {
    const Swatch swatch(world, footprint, reach);
    const Grid<glm::vec2> smooth = boxFiltered(swatch.sums, blur);
    return move([&](const Point& point, float height, float weight) {
      return height + (swatch.meanAt(smooth, point) - height) * (part * weight);
    });
  }
  if (chisel.how == Sculpt::Erode) {
    const Swatch swatch(world, footprint, reach);
    const Grid<glm::vec2> changes = showerOn(swatch, world.geometry.cellSize);
    // Banks slump into the gullies, which keeps them wider than one cell.
    const Grid<glm::vec2> slumped = boxFiltered(changes, 1);
    return move([&](const Point& point, float height, float weight) {
      return height + glm::mix(swatch.meanAt(changes, point), swatch.meanAt(slumped, point), 0.4F) *
                          (part * weight);
    });
  }
  const float lift = chisel.how == Sculpt::Raise ? chisel.amount : -chisel.amount;
  move([&](const Point& /*point*/, float height, float weight) { return height + lift * weight; });
}

void buildRamp(World& world, const Waypoint& from, const Waypoint& to, Falloff falloff,
               const std::optional<Limit>& limit) {
  const Geometry& geometry = world.geometry;
  const float foot = geometry.altitudeOf(geometry.positionAt(world.surface, from.patch, from.at));
  const float head = geometry.altitudeOf(geometry.positionAt(world.surface, to.patch, to.at));
  movePoints(world, Footprint(world, from, to, falloff.radius), falloff, limit,
             [&](const Footprint::Point& point, float height, float weight) {
               return glm::mix(height, glm::mix(foot, head, point.along), weight);
             });
}

}  // namespace quadrel

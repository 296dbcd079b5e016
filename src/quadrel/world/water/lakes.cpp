#include "quadrel/world/water/lakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>

#include "quadrel/tiling/cell_set.hpp"

namespace quadrel {
namespace {

/// A lake stands this share of its depth below its brim, so that level ground round it stays dry.
constexpr float kFreeboard = 0.04F;
constexpr float kShallowestLake = 0.05F;
/// A level stretch of a river has fewer points than this.
constexpr size_t kMinLakePointCount = 32;

/// A map's points, each with eight neighbours.
struct PointGrid {
  PatchSize map;

  size_t indexOf(glm::ivec2 point) const {
    return static_cast<size_t>(point.y) * (map.width + 1) + point.x;
  }
  int fromBorder(glm::ivec2 point) const {
    return std::min({point.x, point.y, map.width - point.x, map.height - point.y});
  }

  template <typename Visit>
  void forEachRound(glm::ivec2 point, const Visit& visit) const {
    forEachCell({0, point.x - 1, point.y - 1, point.x + 2, point.y + 2}, [&](CellRef at) {
      if (fromBorder({at.x, at.y}) >= 0) visit(glm::ivec2(at.x, at.y));
    });
  }

  /// The points that `start` reaches through those that pass `inside`, and all their neighbours.
  template <typename Inside>
  std::vector<glm::ivec2> spread(glm::ivec2 start, const Inside& inside) const {
    std::vector<glm::ivec2> found{start};
    CellSet seen;
    seen.insert(indexOf(start));
    for (size_t done = 0; done < found.size(); ++done) {
      if (!inside(found[done])) continue;
      forEachRound(found[done], [&](glm::ivec2 next) {
        if (seen.insert(indexOf(next))) found.push_back(next);
      });
    }
    return found;
  }
};

/// The highest ground on the lowest way out. Among equal ways it makes for the border.
float brimOf(const PointGrid& grid, const PointChannel<float>& heights, float seaLevel,
             glm::ivec2 start) {
  using Way = std::tuple<float, int, int, int>;
  std::priority_queue<Way, std::vector<Way>, std::greater<>> ways;
  CellSet seen;
  ways.emplace(heights.get({0, start.x, start.y}), grid.fromBorder(start), start.x, start.y);
  while (true) {
    const Way way = ways.top();
    ways.pop();
    const float brim = std::get<0>(way);
    const glm::ivec2 point(std::get<2>(way), std::get<3>(way));
    if (grid.fromBorder(point) == 0 || heights.get({0, point.x, point.y}) < seaLevel) return brim;
    grid.forEachRound(point, [&](glm::ivec2 next) {
      if (!seen.insert(grid.indexOf(next))) return;
      ways.emplace(std::max(brim, heights.get({0, next.x, next.y})), grid.fromBorder(next), next.x,
                   next.y);
    });
  }
}

float levelUnder(float brim, float floor) {
  return brim - std::min(kFreeboard * (brim - floor), 0.25F);
}

/// The points that have the same level as `start`, and are joined to it.
std::vector<glm::ivec2> bodyAt(const World& world, const PointGrid& grid, glm::ivec2 start) {
  const auto belongs = [&, level = world.water.at(start)](glm::ivec2 at) {
    return world.water.at(at) == level;
  };
  std::vector<glm::ivec2> body = grid.spread(start, belongs);
  std::erase_if(body, std::not_fn(belongs));
  return body;
}

/// Whether water of another level runs on from a body, as it does all along a river.
bool flows(const World& world, const PointGrid& grid, std::span<const glm::ivec2> body) {
  const float level = world.water.at(body[0]);
  const auto isWet = [&](glm::ivec2 at) {
    return world.geometry.getHeight({0, at.x, at.y}) < world.water.at(at);
  };
  const bool dry = std::ranges::none_of(body, isWet);
  return std::ranges::any_of(body, [&](glm::ivec2 point) {
    bool found = false;
    grid.forEachRound(point, [&](glm::ivec2 next) {
      const float other = world.water.at(next);
      found =
          found || (other != level && other != kNoWater && (dry || (isWet(point) && isWet(next))));
    });
    return found;
  });
}

/// A lake that a river holds at its level, with the bays that were dug within `moved`. Nothing if
/// they lead out of it to lower ground.
std::optional<Lake> withBays(const World& world, const PointGrid& grid, const Lake& lake,
                             const CellRect& moved) {
  const auto heightAt = [&](glm::ivec2 at) { return world.geometry.getHeight({0, at.x, at.y}); };
  bool leaks = false;
  const auto floods = [&](glm::ivec2 at) {
    const float level = world.water.at(at);
    if (heightAt(at) >= lake.level || (level != kNoWater && level != lake.level)) return false;
    const bool dug = at.x >= moved.x0 && at.y >= moved.y0 && at.x <= moved.x1 && at.y <= moved.y1;
    leaks = leaks || (!dug && level == kNoWater);
    return dug;
  };
  if (lake.points.size() < kMinLakePointCount) return std::nullopt;
  Lake wider{lake.level};
  CellSet seen;
  for (const glm::ivec2 start : lake.points) {
    if (!seen.insert(grid.indexOf(start)) || !floods(start)) continue;
    for (const glm::ivec2 at : grid.spread(start, floods)) {
      seen.insert(grid.indexOf(at));
      if (world.water.at(at) == kNoWater) wider.points.push_back(at);
    }
  }
  return leaks ? std::nullopt : std::optional(std::move(wider));
}

void clearWater(World& world, std::span<const glm::ivec2> points) {
  for (const glm::ivec2 point : points) world.water.set(world.surface.patch(0), point, kNoWater);
}

/// Fills each hollow among the points of a cleared `lake`, up to at most its former level. There
/// are several where a dam has divided it.
void refillHollows(World& world, Lake lake) {
  const PointGrid grid{world.surface.patch(0)};
  const PointChannel<float>& heights = world.geometry.heights;
  const auto heightAt = [&](glm::ivec2 point) { return heights.get({0, point.x, point.y}); };
  std::ranges::stable_sort(lake.points, {}, heightAt);
  CellSet visited;
  for (const glm::ivec2 start : lake.points) {
    const float floor = heightAt(start);
    bool isMinimum = floor < lake.level;
    grid.forEachRound(start,
                      [&](glm::ivec2 next) { isMinimum = isMinimum && heightAt(next) >= floor; });
    if (!isMinimum || world.water.at(start) > floor || !visited.insert(grid.indexOf(start)))
      continue;
    const float sea = world.seaLevel && floor >= *world.seaLevel ? *world.seaLevel : kNoWater;
    const float brim = brimOf(grid, heights, sea, start);
    if (brim - floor >= kShallowestLake) {
      const float level = brim >= lake.level ? lake.level : levelUnder(brim, floor);
      fillLake(world,
               {level, grid.spread(start, [&](glm::ivec2 at) { return heightAt(at) < level; })});
      continue;
    }
    for (const glm::ivec2 point :
         grid.spread(start, [&](glm::ivec2 at) { return heightAt(at) == floor; }))
      visited.insert(grid.indexOf(point));
  }
}

/// Counts the `points` at which the inland water of `world` is above its ground.
int countSubmergedPoints(const World& world, std::span<const glm::ivec2> points) {
  return static_cast<int>(std::ranges::count_if(points, [&](glm::ivec2 point) {
    return world.geometry.getHeight({0, point.x, point.y}) < world.water.at(point);
  }));
}

/// One lake, or one river with its tributaries.
struct WaterBody {
  enum class Type : uint8_t { IsolatedLake, RiverLake, River };

  Type type = Type::River;
  std::vector<glm::ivec2> points;
};

/// Partitions the points that have inland water.
std::vector<WaterBody> findWaterBodies(const World& world) {
  using enum WaterBody::Type;
  const PointGrid grid{world.surface.patch(0)};
  std::vector<WaterBody> bodies;
  CellSet visited;
  CellSet inRiver;
  std::vector<glm::ivec2> riverPoints;
  for (const glm::ivec2 start : world.water.listPoints()) {
    const float level = world.water.at(start);
    if (visited.contains(grid.indexOf(start))) continue;
    const std::vector<glm::ivec2> points = bodyAt(world, grid, start);
    for (const glm::ivec2 point : points) visited.insert(grid.indexOf(point));
    // A lake has a shore, so it is more than one point. An estuary is level too, but at sea level.
    if (points.size() > 1 && !flows(world, grid, points)) {
      bodies.push_back({IsolatedLake, points});
    } else if (points.size() >= kMinLakePointCount && level > world.seaLevel.value_or(kNoWater)) {
      bodies.push_back({RiverLake, points});
    } else {
      for (const glm::ivec2 point : points) inRiver.insert(grid.indexOf(point));
      riverPoints.push_back(start);
    }
  }

  CellSet assigned;
  const auto isInRiver = [&](glm::ivec2 point) { return inRiver.contains(grid.indexOf(point)); };
  for (const glm::ivec2 start : riverPoints) {
    if (assigned.contains(grid.indexOf(start))) continue;
    std::vector<glm::ivec2> points = grid.spread(start, isInRiver);
    std::erase_if(points, std::not_fn(isInRiver));
    for (const glm::ivec2 point : points) assigned.insert(grid.indexOf(point));
    bodies.push_back({River, points});
  }
  return bodies;
}

}  // namespace

std::optional<Lake> lakeFrom(PatchSize map, const PointChannel<float>& heights, float seaLevel,
                             glm::ivec2 start) {
  if (heights.empty()) return std::nullopt;
  const PointGrid grid{map};
  const auto heightAt = [&](glm::ivec2 point) { return heights.get({0, point.x, point.y}); };
  for (glm::ivec2 from(-1); from != start;) {
    from = start;
    grid.forEachRound(from, [&](glm::ivec2 next) {
      if (heightAt(next) < heightAt(start)) start = next;
    });
  }
  const float brim = brimOf(grid, heights, seaLevel, start);
  const float depth = brim - heightAt(start);
  if (depth < kShallowestLake) return std::nullopt;
  const float level = levelUnder(brim, heightAt(start));
  return Lake{level, grid.spread(start, [&](glm::ivec2 point) { return heightAt(point) < level; })};
}

void fillLake(World& world, const Lake& lake) {
  for (const glm::ivec2 point : lake.points)
    world.water.set(world.surface.patch(0), point, std::max(world.water.at(point), lake.level));
}

void drainWater(World& world, glm::ivec2 start) {
  const PointGrid grid{world.surface.patch(0)};
  const float level = world.water.at(start);
  if (level == kNoWater) return;
  int alike = 0;
  grid.forEachRound(start,
                    [&](glm::ivec2 next) { alike += world.water.at(next) == level ? 1 : 0; });
  const auto drains = [&, still = alike >= 4](glm::ivec2 point) {
    return still ? world.water.at(point) == level : world.water.at(point) != kNoWater;
  };
  for (const glm::ivec2 point : grid.spread(start, drains))
    if (drains(point)) world.water.set(grid.map, point, kNoWater);
}

void settleLakes(World& world, const CellRect& moved) {
  const PointGrid grid{world.surface.patch(0)};
  std::vector<Lake> lakes;
  std::vector<Lake> bays;
  CellSet seen;
  forEachCell({0, moved.x0, moved.y0, moved.x1 + 1, moved.y1 + 1}, [&](CellRef at) {
    const glm::ivec2 start(at.x, at.y);
    if (world.water.at(start) == kNoWater || !seen.insert(grid.indexOf(start))) return;
    Lake lake{world.water.at(start), bodyAt(world, grid, start)};
    for (const glm::ivec2 point : lake.points) seen.insert(grid.indexOf(point));
    if (!flows(world, grid, lake.points)) {
      lakes.push_back(std::move(lake));
    } else if (std::optional<Lake> wider = withBays(world, grid, lake, moved)) {
      bays.push_back(std::move(*wider));
    }
  });

  for (const Lake& lake : lakes) clearWater(world, lake.points);
  for (const Lake& lake : bays) fillLake(world, lake);
  for (Lake& lake : lakes) refillHollows(world, std::move(lake));
}

WaterLoss refitWaterBodies(const World& before, World& world) {
  using enum WaterBody::Type;
  const std::vector<WaterBody> bodies = findWaterBodies(before);
  if (bodies.empty()) return {};
  // A trip through a 16-bit height map moves a point by up to one step, which is no movement. Only
  // an isolated lake can follow a movement between that and half a cell, so the others ignore it.
  const auto [minHeight, maxHeight] = world.geometry.findHeightRange();
  const float quantizationTolerance = 2 * (maxHeight - minHeight) / UINT16_MAX;
  const float riverTolerance = std::max(world.geometry.cellSize / 2, quantizationTolerance);

  WaterLoss loss;
  std::vector<Lake> movedLakes;
  for (const WaterBody& body : bodies) {
    const float tolerance = body.type == IsolatedLake ? quantizationTolerance : riverTolerance;
    const auto isUnmoved = [&](glm::ivec2 at) {
      const CellRef point{0, at.x, at.y};
      return std::abs(world.geometry.getHeight(point) - before.geometry.getHeight(point)) <=
             tolerance;
    };
    if (std::ranges::all_of(body.points, isUnmoved)) continue;
    if (body.type != River) {
      movedLakes.push_back({world.water.at(body.points[0]), body.points});
    } else if (countSubmergedPoints(before, body.points) > 1) {  // Not a stray point on a shore.
      ++loss.removedRiverCount;
    }
    clearWater(world, body.points);
  }

  for (const Lake& lake : movedLakes) refillHollows(world, lake);
  for (const Lake& lake : movedLakes) {
    constexpr double kMinIntactFraction = 0.9;
    const int submergedCount = countSubmergedPoints(world, lake.points);
    if (submergedCount < kMinIntactFraction * countSubmergedPoints(before, lake.points))
      ++(submergedCount == 0 ? loss.removedLakeCount : loss.shrunkLakeCount);
  }
  return loss;
}

std::string describe(const WaterLoss& loss) {
  const auto formatCount = [](int count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  std::vector<std::string> removed;
  if (loss.removedRiverCount > 0) removed.push_back(formatCount(loss.removedRiverCount, "river"));
  if (loss.removedLakeCount > 0) removed.push_back(formatCount(loss.removedLakeCount, "lake"));
  std::vector<std::string> clauses;
  if (!removed.empty()) clauses.push_back(fmt::format("remove {}", fmt::join(removed, " and ")));
  if (loss.shrunkLakeCount > 0)
    clauses.push_back("shrink " + formatCount(loss.shrunkLakeCount, "lake"));
  return fmt::format("{}", fmt::join(clauses, removed.size() > 1 ? ", and " : " and "));
}

}  // namespace quadrel

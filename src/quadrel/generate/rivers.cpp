#include "quadrel/generate/stages.hpp"
#include "quadrel/world/water/lakes.hpp"

namespace quadrel::generation {
namespace {

constexpr float kBank = 11;         ///< Metres from the water to untouched ground.
constexpr float kRim = 3;           ///< How far the water's level runs on under its banks.
constexpr float kFreeboard = 0.6F;  ///< Of the water below its banks.
constexpr float kShoreSlope = 0.33F;
constexpr float kLeastFall = 0.004F;  ///< From one station to the next.

/// Returns (-length to the sea, node) for each river source, in ascending order. Torrents stay dry.
std::vector<std::pair<int, int>> findSprings(const Relief& relief, float leastDrained) {
  constexpr float kSteepest = 0.2F;
  const std::vector<int>& receivers = relief.receivers.values;
  const std::vector<float>& heights = relief.heights.values;
  std::vector<std::pair<int, int>> ranked;
  for (int node = 0; node < std::ssize(receivers); ++node) {
    if (relief.drained.values[node] < leastDrained) continue;
    constexpr int kAhead = 6;
    int length = 0;
    float drop = 0;
    for (int at = node; receivers[at] != at; at = receivers[at]) {
      if (++length <= kAhead) drop = heights[node] - heights[receivers[at]];
    }
    if (drop * relief.heights.width < kSteepest * kAhead) ranked.emplace_back(-length, node);
  }
  std::ranges::sort(ranked);
  return ranked;
}

/// Swings a course from side to side where its valley is flat.
void meander(const WorldBuilder& land, Polyline& course) {
  const PositionArray places(course, &ControlPoint::place);
  const std::vector<float> swing = Noise{land.seedFor("meanders"), 42}(places);
  for (int i = 1; i + 1 < places.size(); ++i) {
    const glm::vec3 way = places[i + 1] - places[i - 1];
    const float free = ramp(0, 8, static_cast<float>(std::min(i, places.size() - 1 - i))) *
                       ramp(30, 4, course[i].level);
    course[i].place += glm::vec3(-way.y, way.x, 0) * (swing[i] * free * 1.8F);
  }
}

/// Starts a river narrow, and lets it swell and narrow along its way.
void varyWidths(const WorldBuilder& land, Polyline& course) {
  const PositionArray places(course, &ControlPoint::place);
  const std::vector<float> swell = Noise{land.seedFor("widths"), 36, 2}(places);
  for (int i = 0; i < places.size(); ++i) {
    const float full = std::max(course[i].halfWidth * (1 + 0.4F * swell[i]), 2.2F);
    course[i].halfWidth = glm::mix(1.7F, full, ramp(0, 22, static_cast<float>(i)));
  }
}

/// Digs a hollow round a station, and fills it if it holds a lake of about that size.
void digLake(WorldBuilder& land, const ControlPoint& middle, float radius) {
  const PatchSize size = land.surface().patch(0);
  const int reach = static_cast<int>(2 * radius / WorldBuilder::kCellSize);
  const CellRect box{0, middle.cell.x - reach, middle.cell.y - reach, middle.cell.x + reach + 1,
                     middle.cell.y + reach + 1};
  if (std::min(box.x0, box.y0) < 0 || box.x1 > size.width || box.y1 > size.height) return;
  PositionArray places(static_cast<size_t>(box.width()) * box.height());
  std::vector<float> dug;
  forEachCell(box, [&](CellRef point) {
    places.set(static_cast<int>(dug.size()), land.placeOf(point));
    dug.push_back(land.altitudeOf(point));
  });
  const std::vector<float> bays = Noise{land.seedFor("bays"), radius, 3}(places);
  for (int i = 0; i < places.size(); ++i) {
    const float out = glm::distance(places[i], middle.place) / radius;
    const float share = ramp(1.4F, 0.2F, out + 0.45F * bays[i]) * ramp(2, 1.5F, out);
    // It stays above the sea, which would otherwise drain it.
    dug[i] -= share * std::clamp(0.5F * (dug[i] - middle.level) + 0.09F * radius, 0.F,
                                 std::max(0.9F * dug[i], 0.F));
  }
  const auto heights = PointChannel<float>::createView(Surface(2 * reach, 2 * reach), dug);
  const std::optional<Lake> lake = lakeFrom({2 * reach, 2 * reach}, heights, 0, glm::ivec2(reach));
  if (!lake || std::ssize(lake->points) < reach * reach / 6) return;
  const float* height = dug.data();
  forEachCell(box, [&](CellRef at) { land.heights[land.surface().pointIndexOf(at)] = *height++; });
  for (const glm::ivec2 point : lake->points)
    land.world.water.set(size, point + glm::ivec2(box.x0, box.y0), lake->level);
}

/// Puts a lake on the gentlest reach of a river that is well above the sea and away from others.
void addLake(WorldBuilder& land, const Polyline& river, std::vector<glm::vec3>& taken) {
  constexpr int kReach = 14;
  const float radius = 42 + 22 * unitFloat(hashOf(land.seedFor("lakes"), taken.size()));
  std::optional<ControlPoint> best;
  float leastFall = 11;
  for (int i = kReach; i + 2 * kReach < std::ssize(river); ++i) {
    const float fall = river[i - kReach].level - river[i + kReach].level;
    const auto crowds = [&](glm::vec3 other) { return glm::distance(other, river[i].place) < 400; };
    if (fall >= leastFall || river[i + kReach].level < 4 || std::ranges::any_of(taken, crowds))
      continue;
    leastFall = fall;
    best = river[i];
  }
  if (!best) return;
  taken.push_back(best->place);
  digLake(land, *best, radius);
}

/// Gives each station the level of its water, which never rises, and is a lake's where it meets
/// one.
void fallTo(const WorldBuilder& land, Polyline& course, float last) {
  float level = 1e30F;
  for (ControlPoint& station : course) {
    const float lake = land.world.water.at({station.cell.x, station.cell.y});
    level =
        std::min(level - kLeastFall, std::max(land.altitudeOf(station.cell) - kFreeboard, lake));
    station.level = std::max(level, last);
  }
  course.back().level = last;
  evenLevels(course, 10);
  float below = last;
  for (auto station = course.rbegin(); station != course.rend(); ++station) {
    const float lake = land.world.water.at({station->cell.x, station->cell.y});
    below = station->level = std::max(below, lake == kNoWater ? station->level : lake);
  }
}

/// How a point lies to all the rivers near it. The nearest counts most towards the level.
struct Riverside {
  float beyond = 1e30F;
  double levels = 0;
  double weights = 0;

  void add(Offside side) {
    const double weight = std::exp(-1.5 * side.beyond);
    beyond = std::min(beyond, side.beyond);
    levels += weight * side.level;
    weights += weight;
  }
};

/// The bed falls and the bank rises at one slope from the shore, which is therefore a smooth line.
void carve(WorldBuilder& land, size_t index, float beyond, float level) {
  const CellRef point = land.surface().pointAt(index);
  float& height = land.heights[index];
  const float most = beyond < 0 ? 1.5F : 1.2F * kFreeboard;
  const float bed = level + most * std::tanh(kShoreSlope * beyond / most);
  // Where the land is lower than the water, the whole rim is an embankment.
  const float rim = height < level ? kRim : kRim - 1;
  const float shaped = glm::mix(bed, height, ramp(rim, kBank, beyond));
  const float standing = land.world.waterLevelAt(point);
  if (height < standing) {
    height = std::min(height, std::max(shaped, standing - 0.5F));
  } else if (beyond >= kRim) {
    height = std::max(shaped, std::min(height, standing + 0.05F));
  } else {
    height = shaped;
    land.world.water.set(land.surface().patch(0), {point.x, point.y}, level);
  }
}

/// Lays shingle under the water and along its edge, and lush grass behind that. An estuary has
/// sand.
void coverBanks(WorldBuilder& land) {
  std::vector<CellRef> points;
  for (const glm::ivec2 point : land.world.water.listPoints())
    points.push_back({0, point.x, point.y});
  const PositionArray places(points, [&](CellRef point) { return land.placeOf(point); });
  const std::vector<float> bars = Noise{land.seedFor("bars"), 17, 2}(places);
  for (int i = 0; i < places.size(); ++i) {
    const size_t index = land.surface().pointIndexOf(points[i]);
    const float over = land.heights[index] - land.world.waterLevelAt(points[i]);
    const float beyond = (over - 0.1F - 0.25F * bars[i]) / kShoreSlope;
    const int soil = land.corners[index].material();
    land.uses[index] = Use::River;
    if (soil <= Dunes || soil == Rock) continue;
    land.cut(index, beyond);
    if (beyond < 0 && land.world.waterLevelAt(points[i]) < 0.05F + 0.05F * bars[i]) {
      land.lay(index, Sand);
      land.stain(index, {204, 202, 196});
    } else if (beyond < 0) {
      land.lay(index, Gravel);
      land.stain(index, glm::mix(glm::vec3(214, 212, 196), glm::vec3(176, 172, 140),
                                 ramp(0.2F, -0.5F, over)));
    } else if (soil == Meadow || soil == Forest) {
      land.lay(index, Grass);
      land.stain(index, {208, 226, 200});
    }
  }
}

}  // namespace

std::vector<Polyline> carveRivers(WorldBuilder& land, const Relief& relief) {
  land.progress.report("Carving rivers", 0.8F);
  const int side = relief.heights.width;
  const int size = land.surface().patch(0).width;
  const float cellsPerNode = static_cast<float>(size) / static_cast<float>(side);
  const float leastDrained =
      std::max(0.0035F, 2500 / square(size)) / (0.15F + 0.85F * square(land.options.moisture));
  const auto stationAt = [&](int node) {
    const glm::ivec2 cell((glm::vec2(node % side, node / side) + 0.5F) * cellsPerNode);
    const float flow = std::sqrt(relief.drained.values[node] / leastDrained);
    return ControlPoint{.place = land.placeOf({0, cell.x, cell.y}),
                        .halfWidth = std::min(1.9F + 1.3F * flow, 9.F),
                        .cell = {0, cell.x, cell.y}};
  };

  std::vector<Polyline> rivers;
  std::vector<bool> joins;  // Whether each ends in an earlier one.
  std::vector<glm::vec3> lakes;
  std::vector<bool> taken(relief.receivers.values.size());
  for (const auto& [rank, spring] : findSprings(relief, leastDrained)) {
    std::vector<int> nodes{spring};
    while (!taken[nodes.back()] && relief.receivers.values[nodes.back()] != nodes.back())
      nodes.push_back(relief.receivers.values[nodes.back()]);
    if (std::ssize(nodes) < std::max(side / 24, 4)) continue;
    const bool tributary = taken[nodes.back()];
    Polyline course;
    for (const int node : nodes) {
      taken[node] = true;
      course.push_back(stationAt(node));
    }
    const float reach = 4 * cellsPerNode * WorldBuilder::kCellSize;
    course = smoothed(land, course, reach);
    meander(land, course);
    if (tributary) course.back() = findNearestControlPoint(rivers, course.back().place);
    course = smoothed(land, course, 3 * WorldBuilder::kCellSize);
    varyWidths(land, course);
    if (lakes.size() < 2 + 2 * land.options.moisture * size / 1024) addLake(land, course, lakes);
    joins.push_back(tributary);
    rivers.push_back(std::move(course));
  }

  Corridor corridor(land.world);
  CellMap<Riverside> sides(land.surface().pointCount());
  std::vector<size_t> points;
  for (size_t i = 0; i < rivers.size(); ++i) {
    Polyline& river = rivers[i];
    fallTo(land, river,
           joins[i] ? findNearestControlPoint(std::span(rivers).first(i), river.back().place).level
                    : 0);
    corridor.visit(river, kBank, [&](size_t point, Offside offside) {
      if (sides[point].weights == 0) points.push_back(point);
      sides[point].add(offside);
    });
  }
  for (const size_t point : points) {
    const Riverside& river = sides[point];
    carve(land, point, river.beyond, static_cast<float>(river.levels / river.weights));
  }
  coverBanks(land);
  return rivers;
}

}  // namespace quadrel::generation

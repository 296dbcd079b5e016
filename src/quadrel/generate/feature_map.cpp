#include "quadrel/generate/feature_map.hpp"

namespace quadrel::generation {
namespace {

/// What a road pays to enter each `Feature`.
constexpr int kBlocked = 1 << 16;
constexpr std::array<int, 16> kRoadCosts{4,        1,        24,       60,      kBlocked, kBlocked,
                                         7,        7,        7,        6,       40,       kBlocked,
                                         kBlocked, kBlocked, kBlocked, kBlocked};

/// Plans of towns, whose roads start at the star.
using TownPlan = std::span<const std::string_view>;

// clang-format off
constexpr std::string_view kCityPlan[]{"########",
                                       "#c:KK:i#",
                                       "#i:KK:c#",
                                       "#c::::c#",
                                       "###+####",
                                       "...*...."};
constexpr std::string_view kVillagePlans[][3]{{" ci ww", "c++.ww", " .*c  "},
                                              {"www.c ", "www+ic", " c.*. "},
                                              {" c.i ", "c+++c", " .*. "},
                                              {"c.c.i", "+++++", "c.*.c"},
                                              {"  c www", "i++ www", " c*.   "},
                                              {".KK.c", ".KK.i", "c*..."}};
// clang-format on

Feature featureOfLetter(char letter) {
  using enum Feature;
  constexpr std::string_view kLetters = "+*w#ciK";
  constexpr std::array kFeatures{Track, Track, Wheat, Rampart, Cottage, Inn, Castle};
  const size_t found = kLetters.find(letter);
  return found == std::string_view::npos ? Open : kFeatures[found];
}

/// Returns where its roads start, or nothing if water or mountains are in the way.
std::optional<glm::ivec2> buildTown(FeatureMap& map, TownPlan plan, glm::ivec2 centre) {
  const glm::ivec2 size(plan[0].size(), plan.size());
  const glm::ivec2 corner = centre - size / 2;
  bool fits = map.holds(corner, 1) && map.holds(corner + size, 1);
  const CellRect whole{0, 0, 0, size.x, size.y};
  forEachCell(whole, [&](CellRef at) {
    const glm::ivec2 cell = corner + glm::ivec2(at.x, at.y);
    fits = fits && kRoadCosts[static_cast<int>(map.at(cell))] < 10;
  });
  if (!fits) return std::nullopt;
  glm::ivec2 gate = centre;
  forEachCell(whole, [&](CellRef at) {
    const glm::ivec2 cell = corner + glm::ivec2(at.x, at.y);
    const char letter = plan[at.y][at.x];
    if (letter != ' ') map.at(cell) = featureOfLetter(letter);
    const int soil = map.land.corners[map.pointOf(cell)].material();
    if (letter == 'w' && (soil == Dunes || soil == Snow))
      map.at(cell) = soil == Dunes ? Feature::Palms : Feature::Pines;
    if (letter == '*') gate = cell;
    // Paving reaches from wall to wall.
    if (plan[0][0] == '#' && at.x > 0 && at.y > 0 && at.y + 1 < size.y)
      map.land.lay(map.pointOf(cell), Paving);
  });
  return gate;
}

/// The cheapest way that never turns back. It crosses water only straight over one cell.
std::vector<glm::ivec2> routeBetween(FeatureMap& map, glm::ivec2 from, glm::ivec2 to) {
  constexpr int kTurn = 1;
  constexpr int kDearest = 280;
  const glm::ivec2 sense(to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1);
  const glm::ivec2 size = glm::abs(to - from) + 1;
  // For each cell, the cost of entering it along x and along y.
  Grid<glm::ivec2> costs(size.x, size.y, glm::ivec2(kBlocked));
  const auto costAfter = [&](glm::ivec2 before, int axis) {
    const glm::ivec2 cost = costs.at(before.x, before.y);
    const bool wet = map.isWater(from + before * sense);
    return glm::ivec2(cost[axis], cost[1 - axis] + (wet ? kBlocked : kTurn));
  };
  costs.at(0, 0) = {0, 0};
  forEachCell({0, 0, 0, size.x, size.y}, [&](CellRef at) {
    const glm::ivec2 cell = from + glm::ivec2(at.x, at.y) * sense;
    const int own =
        kRoadCosts[static_cast<int>(map.at(cell))] + hashOf(1, cell.x / 2, cell.y / 2) % 4;
    for (const int axis : {0, 1}) {
      glm::ivec2 before(at.x, at.y);
      if (--before[axis] < 0 || (map.isWater(cell) && map.isWater(from + before * sense))) continue;
      const glm::ivec2 ways = costAfter(before, axis);
      costs.at(at.x, at.y)[axis] = std::min(std::min(ways.x, ways.y) + own, kBlocked);
    }
  });
  glm::ivec2 at = size - 1;
  int axis = costs.at(at.x, at.y).y < costs.at(at.x, at.y).x ? 1 : 0;
  if (costs.at(at.x, at.y)[axis] > kDearest) return {};
  std::vector<glm::ivec2> route{to};
  while (at != glm::ivec2(0)) {
    --at[axis];
    route.push_back(from + at * sense);
    if (const glm::ivec2 ways = costAfter(at, axis); ways.y < ways.x) axis = 1 - axis;
  }
  return route;
}

void layTrack(FeatureMap& map, const std::vector<glm::ivec2>& route) {
  for (size_t i = 0; i < route.size(); ++i) {
    if (map.isWater(route[i])) {
      map.bridges.insert(map.bridges.end(), {route[i - 1], route[i], route[i + 1]});
    } else {
      map.at(route[i]) = Feature::Track;
    }
  }
}

}  // namespace

void addSettlements(FeatureMap& map) {
  // Towns stand in a loose lattice, with the capital in the middle.
  constexpr int kApart = 15;
  constexpr int kPlay = 3;
  const float settlement = map.land.options.settlement;
  if (settlement == 0) return;
  const uint32_t seed = map.land.seedFor("towns");
  const int reach = map.size() / 2 / kApart;
  Grid<std::optional<glm::ivec2>> gates(2 * reach + 1, 2 * reach + 1);
  const auto report = [&](CellRef at, float from) {
    if (at.x == 0)
      map.land.progress.report(
          "Settling", from + 0.1F * static_cast<float>(at.y) / static_cast<float>(gates.height));
  };
  const CellRect lattice{0, 0, 0, gates.width, gates.height};
  forEachCell(lattice, [&](CellRef at) {
    report(at, 0.65F);
    const glm::ivec2 step(at.x - reach, at.y - reach);
    const bool showpiece = step.y == 0 && std::abs(step.x) <= 1;
    const uint32_t hash = hashOf(seed, step.x, step.y);
    if (!showpiece && unitFloat(hash) > 0.55F * settlement) return;
    const bool city = showpiece ? step.x == 0 : hash % 13 == 0;
    const TownPlan villagePlan = kVillagePlans[scramble(hash) % std::size(kVillagePlans)];
    std::optional<glm::ivec2>& gate = gates.at(at.x, at.y);
    for (int attempt = 0; attempt < (showpiece ? 32 : 8) && !gate; ++attempt) {
      const glm::ivec2 play(hashOf(hash, attempt, 0) % (2 * kPlay + 1),
                            hashOf(hash, attempt, 1) % (2 * kPlay + 1));
      const glm::ivec2 offset =
          showpiece && attempt == 0 ? glm::ivec2(0, city ? -2 : 0) : play - kPlay;
      gate = buildTown(map, city ? TownPlan(kCityPlan) : villagePlan,
                       map.middle() + step * kApart + offset);
    }
  });
  forEachCell(lattice, [&](CellRef at) {
    report(at, 0.75F);
    const std::optional<glm::ivec2> from = gates.at(at.x, at.y);
    int roads = 0;
    for (const Offset step : {Offset{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
      if (!from || !PatchSize{gates.width, gates.height}.holds(at.x + step.x, at.y + step.y))
        continue;
      const std::optional<glm::ivec2> to = gates.at(at.x + step.x, at.y + step.y);
      if (!to || (roads > 0 && step.x * step.y != 0)) continue;
      const std::vector<glm::ivec2> route = routeBetween(map, *from, *to);
      layTrack(map, route);
      roads += route.empty() ? 0 : 1;
    }
  });
}

}  // namespace quadrel::generation

#include <map>
#include <queue>

#include "quadrel/base/parallel.hpp"
#include "quadrel/generate/stages.hpp"
#include "quadrel/tiling/rotation_field.hpp"
#include "quadrel/world/clearance.hpp"
#include "quadrel/world/regions.hpp"

namespace quadrel::generation {
namespace {

constexpr float kRoadHalfWidth = 2.3F;
constexpr float kVerge = 3.5F;
constexpr float kEasyGrade = 0.085F;

/// Calls `visit` for the cells round one, diagonals included.
template <typename Visit>
void forEachRound(const Surface& surface, CellRef cell, const Visit& visit) {
  for (const Edge edge : Edge::all()) {
    const std::optional<Neighbour> next = surface.across(cell, edge);
    if (!next) continue;
    visit(next->cell);
    if (const auto diagonal = surface.across(next->cell, next->edge + kQuarterTurn))
      visit(diagonal->cell);
  }
}

/// For the points near roads and squares: metres from the edge of them all, and negative on them.
using Verges = std::map<size_t, float>;

void makeBed(WorldBuilder& land, Verges& verges, size_t point, Offside side, float bank) {
  if (!land.heights.empty()) {
    land.heights[point] =
        graded(land.world, land.surface().pointAt(point), land.heights[point], side, bank);
  }
  if (side.beyond > kVerge) return;
  float& beyond = verges.try_emplace(point, side.beyond).first->second;
  beyond = std::min(beyond, side.beyond);
}

/// Gives `point` its clearance from a road's edge, which is `beyond` metres away. Points deep
/// inside the road get the largest.
void setRoadClearance(WorldBuilder& land, size_t point, float beyond) {
  land.cut(point, std::max(beyond, -0.9F * kClearanceReach * WorldBuilder::kCellSize));
}

void surfaceRoad(WorldBuilder& land, const RotationField& rotations, size_t point, float beyond) {
  setRoadClearance(land, point, beyond);
  if (beyond < 0) {
    // Dunes have turned their corners.
    const auto [cell, vertex] = cornerUnder(land.surface(), land.surface().pointAt(point));
    land.corners[point] = Corner(Track, rotations.at(cell, vertex));
    // Wheels keep the middle pale.
    const float wear = ramp(0, -2, beyond) + 0.3F * unitFloat(hashOf(land.options.seed, point));
    land.stain(point, glm::mix(glm::vec3(206, 218, 204), glm::vec3(240, 246, 240), wear));
  }
  if (land.uses[point] == Use::River) return;
  land.uses[point] = Use::Roadside;
  // Woods and rocks stand back from a road.
  const int soil = land.corners[point].material();
  if (beyond < 0 || beyond > 2.9F || (soil != Forest && soil != Rock)) return;
  land.lay(point, soil == Rock ? Gravel : Grass);
  if (soil == Forest) land.stain(point, {216, 228, 210});
}

/// Makes a cell at a road's edge legal at the cost of the verge, since the solver's repair might
/// take a bite out of the road.
void tidyVerge(WorldBuilder& land, CellRef cell) {
  const Surface& surface = land.surface();
  if (!surface.patch(cell.patch).holds(cell.x, cell.y)) return;
  const Corners corners = cornersOf(surface, land.corners, cell);
  const auto isRoad = [](Corner corner) { return corner.material() == Track; };
  if (badnessOf(corners) == 0 || std::ranges::none_of(corners.values, isRoad)) return;
  std::array<std::optional<size_t>, 2> firsts;  // Off the road, and on it.
  for (const Vertex vertex : Vertex::all()) {
    const size_t point = surface.pointIndexOf(cell, vertex);
    std::optional<size_t>& first = firsts[isRoad(corners[vertex]) ? 1 : 0];
    if (!first) first = point;
    land.corners[point] = land.corners[*first];
    land.tints[point] = land.tints[*first];
  }
}

}  // namespace

RoadPlanner::RoadPlanner(const WorldBuilder& land, Surface lattice)
    : land_(land), lattice_(std::move(lattice)), nodes_(lattice_.cellCount()) {
  land.progress.report("Building roads", 0.84F);
  parallelRanges(static_cast<int>(nodes_.size()), 1024, [&](int first, int end) {
    for (int node = first; node < end; ++node) nodes_[node] = survey(lattice_.cellAt(node));
  });
  // Uneven tolls bend roads that would otherwise run straight along the lattice.
  const PositionArray places(nodes_, &Node::place);
  const std::vector<float> whim = Noise{land.seedFor("tolls"), 70}(places);
  for (int i = 0; i < places.size(); ++i) nodes_[i].toll += 3 * ramp(-0.5F, 0.5F, whim[i]);
}

RoadPlanner::Node RoadPlanner::survey(CellRef node) const {
  const Surface& surface = land_.surface();
  const PatchSize fine = surface.patch(node.patch);
  const PatchSize coarse = lattice_.patch(node.patch);
  constexpr int kSamples = 5;
  const auto sample = [&](int x, int y) {
    return CellRef{node.patch, (node.x * kSamples + x) * fine.width / (coarse.width * kSamples),
                   (node.y * kSamples + y) * fine.height / (coarse.height * kSamples)};
  };
  const CellRef cell = sample(kSamples / 2, kSamples / 2);
  Node result{cell, land_.placeOf(cell), land_.altitudeOf(cell)};
  // A river can be forded, but not a lake.
  result.dry = result.altitude > std::max(0.8F, land_.world.waterLevelAt(cell) - 1.4F);
  if (!result.dry) return result;
  result.slope = land_.slopeAt(cell);
  forEachCell({0, 0, 0, kSamples, kSamples}, [&](CellRef at) {
    result.river |= land_.uses[surface.pointIndexOf(sample(at.x, at.y))] == Use::River;
  });
  const bool sandy = land_.corners[surface.pointIndexOf(cell)].material() <= Dunes;
  result.toll = 1 + 14 * square(result.slope) + (result.river ? 40 : 0) + (sandy ? 4 : 0);
  return result;
}

int RoadPlanner::nodeOf(CellRef cell) const {
  const PatchSize fine = land_.surface().patch(cell.patch);
  const PatchSize coarse = lattice_.patch(cell.patch);
  return static_cast<int>(
      lattice_.indexOf({cell.patch, (2 * cell.x + 1) * coarse.width / (2 * fine.width),
                        (2 * cell.y + 1) * coarse.height / (2 * fine.height)}));
}

std::vector<CellRef> RoadPlanner::chooseSites(int count, float apart) const {
  std::vector<std::pair<float, int>> ranked;
  const uint32_t seed = land_.seedFor("sites");
  for (int index = 0; index < std::ssize(nodes_); ++index) {
    const Node& node = nodes_[index];
    const int soil = land_.corners[land_.surface().pointIndexOf(node.cell)].material();
    if (!node.dry || node.slope > 0.25F || soil < Meadow || soil > Forest) continue;
    float cost = 0.25F * unitFloat(hashOf(seed, index));
    forEachRound(lattice_, lattice_.cellAt(index), [&](CellRef next) {
      const Node& other = nodes_[lattice_.indexOf(next)];
      cost += !other.dry || other.river ? 1 : other.slope / 8;
    });
    if (cost < 1) ranked.emplace_back(cost, index);
  }
  std::ranges::sort(ranked);
  std::vector<CellRef> sites;
  for (const auto& [cost, index] : ranked) {
    if (std::ssize(sites) == count) break;
    const Node& node = nodes_[index];
    const auto near = [&](CellRef site) {
      return glm::distance(land_.placeOf(site), node.place) < apart;
    };
    if (std::ranges::none_of(sites, near)) sites.push_back(node.cell);
  }
  return sites;
}

std::optional<CellRef> RoadPlanner::siteNear(glm::vec3 position) const {
  const Node& nearest = *std::ranges::min_element(nodes_, {}, [&](const Node& node) {
    const bool fit = node.dry && !node.river && node.slope < 0.3F;
    return fit ? glm::distance(land_.positionOf(node.cell), position) : 1e30F;
  });
  return nearest.dry ? std::optional(nearest.cell) : std::nullopt;
}

/// From the goal that is cheapest to reach back to `from`, or nothing.
std::vector<int> RoadPlanner::easiestWay(int from, const std::vector<bool>& goals) const {
  std::vector<float> costs(nodes_.size(), 1e30F);
  std::vector<int> cameFrom(nodes_.size(), -1);
  using Entry = std::pair<float, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  costs[from] = 0;
  for (queue.emplace(0, from); !queue.empty();) {
    const float cost = queue.top().first;
    const int at = queue.top().second;
    queue.pop();
    if (cost > costs[at]) continue;
    if (goals[at]) {
      std::vector<int> way;
      for (int node = at; node >= 0; node = cameFrom[node]) way.push_back(node);
      return way;
    }
    forEachRound(lattice_, lattice_.cellAt(at), [&](CellRef cell) {
      const auto next = static_cast<int>(lattice_.indexOf(cell));
      const Node& node = nodes_[next];
      if (!node.dry) return;
      const float length = glm::distance(node.place, nodes_[at].place) + 1e-3F;
      const float grade = (node.altitude - nodes_[at].altitude) / length;
      const float total = cost + length * (node.toll + square(grade / kEasyGrade));
      if (total >= costs[next]) return;
      costs[next] = total;
      cameFrom[next] = at;
      queue.emplace(total, next);
    });
  }
  return {};
}

std::vector<Polyline> RoadPlanner::connect(std::span<const CellRef> sites) const {
  std::vector<Polyline> roads;
  std::vector<bool> served(nodes_.size());
  for (const CellRef site : sites) {
    const int start = nodeOf(site);
    const std::vector<int> way = site == sites[0] ? std::vector<int>() : easiestWay(start, served);
    served[start] = true;
    if (way.size() < 2) continue;
    Polyline road;
    for (const int node : way) {
      served[node] = true;
      road.push_back({nodes_[node].place, 0, kRoadHalfWidth, nodes_[node].cell});
    }
    const float step = glm::distance(road[0].place, road[1].place);
    std::optional<ControlPoint> junction;
    if (std::ranges::find(sites, road[0].cell) == sites.end() && !roads.empty())
      road[0] = *(junction = findNearestControlPoint(roads, road[0].place));
    road = smoothed(land_, road, std::max(1.2F * step, 12.F));
    if (junction) road[0].level = junction->level;
    gradeRoad(land_.world, road, 14);
    roads.push_back(std::move(road));
  }
  return roads;
}

void buildRoads(WorldBuilder& land, std::span<const Polyline> roads, std::span<const CellRef> sites,
                float radius) {
  constexpr float kBank = kRoadBankCells * WorldBuilder::kCellSize;
  constexpr float kSquareBank = 12;
  constexpr float kRing = 3;  // The width of the road round a square.
  Corridor corridor(land.world);
  Verges verges;
  std::vector<std::pair<size_t, float>> squares;
  for (const Polyline& road : roads) {
    corridor.visit(road, kBank,
                   [&](size_t point, Offside side) { makeBed(land, verges, point, side, kBank); });
  }
  for (const CellRef site : sites) {
    const ControlPoint middle{land.placeOf(site), land.altitudeOf(site), radius + 2, site};
    corridor.visit({middle, middle}, kSquareBank, [&](size_t point, Offside side) {
      makeBed(land, verges, point, side, kSquareBank);
      if (side.beyond < 0) squares.emplace_back(point, side.beyond + kRing);
    });
  }
  const RotationField rotations(land.surface());
  // The verge creeps in and out a little.
  const PositionArray places(
      verges, [&](const auto& verge) { return land.placeOf(land.surface().pointAt(verge.first)); });
  const std::vector<float> creep = Noise{land.seedFor("verges"), 9}(places);
  for (int i = 0; const auto& [point, beyond] : verges)
    surfaceRoad(land, rotations, point, beyond - 0.1F + 0.3F * creep[i++]);
  for (const auto& [point, beyond] : squares) {
    if (land.uses[point] == Use::River) continue;
    land.uses[point] = Use::Square;
    setRoadClearance(land, point, beyond);
    if (beyond >= 0) continue;
    land.lay(point, Paving);
    land.stain(point, {245, 242, 236});
  }
  for (int pass = 0; pass < 3; ++pass) {
    for (const auto& [point, beyond] : verges) tidyVerge(land, land.surface().pointAt(point));
  }
}

}  // namespace quadrel::generation

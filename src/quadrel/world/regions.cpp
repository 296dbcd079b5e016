#include "quadrel/world/regions.hpp"

#include <algorithm>
#include <queue>

#include "quadrel/tiling/cell_set.hpp"

namespace quadrel {
namespace {

/// A cell, with its place on the surface unfolded from the first one.
struct Unfolded {
  Target target;
  Offset place;
  int steps = 0;

  std::optional<Unfolded> across(const Surface& surface, Edge edge) const {
    const std::optional<Neighbour> next = surface.across(target.cell, edge);
    if (!next) return std::nullopt;
    const Offset step = stepAcross(edge - target.turn);
    return Unfolded{
        {next->cell, target.turn + next->turn}, {place.x + step.x, place.y + step.y}, steps + 1};
  }
};

/// Breadth first. `enter(Unfolded)` says whether to take a cell, and must not take one twice.
template <typename Enter>
void grow(const Surface& surface, const Target& start, const Enter& enter) {
  enter(Unfolded{start});
  for (std::deque<Unfolded> queue{{start}}; !queue.empty(); queue.pop_front()) {
    for (const Edge edge : Edge::all()) {
      const std::optional<Unfolded> next = queue.front().across(surface, edge);
      if (next && enter(*next)) queue.push_back(*next);
    }
  }
}

/// A way round extraordinary points can go anywhere and still unfold inside, so it has a `reach`.
template <typename Inside>
std::vector<Target> growWithin(const Surface& surface, const Target& start, int reach,
                               const Inside& inside) {
  CellSet taken;
  std::vector<Target> region;
  grow(surface, start, [&](const Unfolded& at) {
    if (at.steps > reach || !inside(at.place) || !taken.insert(surface.indexOf(at.target.cell)))
      return false;
    region.push_back(at.target);
    return true;
  });
  return region;
}

/// A best-first search that keeps near the straight line in space.
std::vector<Unfolded> chainBetween(const World& world, const Target& from, CellRef to) {
  const bool level = world.geometry.isPlane();
  const auto placeOf = [&](CellRef cell) {
    return world.centreOf(cell) * glm::vec3(1, 1, level ? 0 : 1);
  };
  const glm::vec3 goal = placeOf(to);
  const glm::vec3 line = goal - placeOf(from.cell);
  const auto costOf = [&](CellRef cell) {
    const glm::vec3 left = goal - placeOf(cell);
    return glm::length(left) +
           0.6F * glm::length(glm::cross(left, line)) / (glm::length(line) + 1e-6F);
  };
  std::vector<std::pair<Unfolded, int>> found{{{from}, -1}};
  CellSet seen;
  seen.insert(world.surface.indexOf(from.cell));
  std::priority_queue<std::pair<float, int>> open;
  const auto budget = static_cast<size_t>(4096 + 64 * glm::length(line) / world.geometry.cellSize);
  for (open.emplace(0, 0); !open.empty() && found.size() < budget;) {
    int at = open.top().second;
    open.pop();
    if (found[at].first.target.cell == to) {
      std::vector<Unfolded> chain;
      for (; at >= 0; at = found[at].second) chain.push_back(found[at].first);
      return {chain.rbegin(), chain.rend()};
    }
    for (const Edge edge : Edge::all()) {
      const std::optional<Unfolded> next = found[at].first.across(world.surface, edge);
      if (!next || !seen.insert(world.surface.indexOf(next->target.cell))) continue;
      open.emplace(-costOf(next->target.cell), found.size());
      found.emplace_back(*next, at);
    }
  }
  return {{{to, from.turn}}};
}

}  // namespace

std::vector<Target> brushAt(const Surface& surface, const Target& centre, int radius,
                            BrushShape shape) {
  return growWithin(surface, centre,
                    shape == BrushShape::Square ? 2 * radius : (3 * radius + 1) / 2,
                    [&](Offset at) {
                      return shape == BrushShape::Square
                                 ? std::max(std::abs(at.x), std::abs(at.y)) <= radius
                                 : at.x * at.x + at.y * at.y <= radius * radius + radius / 2;
                    });
}

std::vector<Target> lineBetween(const World& world, const Target& from, CellRef to) {
  std::vector<Target> line;
  for (const Unfolded& link : chainBetween(world, from, to)) line.push_back(link.target);
  return line;
}

CellRect rectangleOf(CellRef a, CellRef b) {
  return {a.patch, std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1,
          std::max(a.y, b.y) + 1};
}

std::vector<Target> rectangleBetween(const World& world, const Target& from, CellRef to) {
  if (from.cell.patch == to.patch) {
    std::vector<Target> region;
    forEachCell(rectangleOf(from.cell, to), [&](CellRef cell) {
      region.push_back({cell, from.turn});
    });
    return region;
  }
  const Offset far = chainBetween(world, from, to).back().place;
  const auto between = [](int value, int end) {
    return value >= std::min(0, end) && value <= std::max(0, end);
  };
  return growWithin(world.surface, from, std::abs(far.x) + std::abs(far.y),
                    [&](Offset at) { return between(at.x, far.x) && between(at.y, far.y); });
}

// All that can be reached within a patch is taken before any link is crossed, so it has one frame.
std::vector<TargetRun> floodFrom(const Surface& surface, const Target& start,
                                 const std::function<bool(CellRef)>& belongs) {
  enum class State : uint8_t { Unseen, Open, Closed };
  std::vector<State> states(surface.cellCount());
  states[surface.indexOf(start.cell)] = State::Open;
  std::vector<TargetRun> region;
  std::vector<CellRef> seeds;
  for (std::deque<Target> entries{start}; !entries.empty(); entries.pop_front()) {
    const int patch = entries.front().cell.patch;
    const Rotation turn = entries.front().turn;
    const PatchSize size = surface.patch(patch);
    State* const own = &states[surface.indexOf({patch, 0, 0})];
    const auto isOpen = [&](int x, int y) {
      State& state = own[static_cast<size_t>(y) * size.width + x];
      if (state == State::Unseen) state = belongs({patch, x, y}) ? State::Open : State::Closed;
      return state == State::Open;
    };
    const auto cross = [&](CellRef cell, Edge edge) {
      if (const std::optional<Neighbour> next = surface.across(cell, edge))
        entries.push_back({next->cell, turn + next->turn});
    };
    for (seeds = {entries.front().cell}; !seeds.empty();) {
      const int y = seeds.back().y;
      int left = seeds.back().x;
      seeds.pop_back();
      if (!isOpen(left, y)) continue;
      int end = left + 1;
      while (left > 0 && isOpen(left - 1, y)) --left;
      while (end < size.width && isOpen(end, y)) ++end;
      std::fill_n(&own[static_cast<size_t>(y) * size.width + left], end - left, State::Closed);
      region.push_back({{{patch, left, y}, turn}, end - left});

      if (left == 0) cross({patch, left, y}, Edge(0));
      if (end == size.width) cross({patch, end - 1, y}, Edge(2));
      for (const Edge edge : {Edge(1), Edge(3)}) {
        const int next = y + stepAcross(edge).y;
        if (!size.holds(0, next)) {
          for (int x = left; x < end; ++x) cross({patch, x, y}, edge);
          continue;
        }
        for (int x = left; x < end; ++x) {
          if (isOpen(x, next)) seeds.push_back({patch, x, next});
          while (x < end && isOpen(x, next)) ++x;
        }
      }
    }
  }
  std::ranges::sort(region, {},
                    [&](const TargetRun& run) { return surface.indexOf(run.first.cell); });
  return region;
}

}  // namespace quadrel

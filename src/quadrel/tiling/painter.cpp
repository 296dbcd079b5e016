#include "quadrel/tiling/painter.hpp"

#include <cassert>
#include <unordered_map>

#include "quadrel/tiling/cell_set.hpp"

namespace quadrel {
namespace {

constexpr int kPatience = 60;
constexpr int kNearbyPatience = 3;

GroundEdit refused(const Refusal& refusal) { return {refusal}; }

/// Counts the cells that differ from `before`, and the points that have another corner in any cell.
void countRepairs(const CellChannel<Cell>& before, const Draft& draft, GroundEdit& edit) {
  CellSet points;
  draft.cells.forEachChange(before, [&](CellRef cell, auto oldCells, auto newCells) {
    edit.repairedCells += oldCells.size();
    for (size_t i = 0; i < oldCells.size(); ++i, ++cell.x) {
      const std::optional<Corners> oldCorners = draft.tiles.cornersOf(oldCells[i]);
      const std::optional<Corners> newCorners = draft.tiles.cornersOf(newCells[i]);
      for (const Vertex vertex : Vertex::all()) {
        if (oldCorners && newCorners && (*oldCorners)[vertex] != (*newCorners)[vertex] &&
            points.insert(draft.surface.identityOf(draft.surface.fanAt(cell, vertex))))
          ++edit.repairedCorners;
      }
    }
  });
}

struct Border {
  CellRef cell;
  Edge edge;
  Neighbour lock;
};

/// The edges from an extraordinary point that lie between an edit's cells and locked ones.
std::vector<Border> bordersWithLocks(const Draft& draft) {
  const Surface& surface = draft.surface;
  std::vector<Border> borders;
  if (surface.extraordinaryPoints().empty()) return borders;
  for (const CellRef cell : draft.touched()) {
    const auto [width, height] = surface.patch(cell.patch);
    if (cell.x > 0 && cell.y > 0 && cell.x < width - 1 && cell.y < height - 1) continue;
    for (const Edge edge : Edge::all()) {
      const std::optional<Neighbour> next = surface.across(cell, edge);
      if (next && draft.stored(next->cell).locked() &&
          (surface.fanAt(cell, startOf(edge)).extraordinary ||
           surface.fanAt(cell, endOf(edge)).extraordinary))
        borders.push_back({cell, edge, *next});
    }
  }
  return borders;
}

}  // namespace

std::vector<Target> carryTurns(const Surface& surface, std::span<const CellRef> cells) {
  std::unordered_map<size_t, std::optional<Rotation>> turns;
  for (const CellRef cell : cells) turns[surface.indexOf(cell)] = std::nullopt;
  std::vector<Target> targets;
  for (const CellRef cell : cells) {
    std::optional<Rotation>& own = turns[surface.indexOf(cell)];
    std::deque<Target> queue;
    if (!own) queue.push_back({cell, *(own = Rotation())});
    for (; !queue.empty(); queue.pop_front()) {
      for (const Edge edge : Edge::all()) {
        const auto next = surface.across(queue.front().cell, edge);
        const auto found = next ? turns.find(surface.indexOf(next->cell)) : turns.end();
        if (found == turns.end() || found->second) continue;
        found->second = queue.front().turn + next->turn;
        queue.push_back({next->cell, *found->second});
      }
    }
    targets.push_back({cell, *own});
  }
  return targets;
}

std::string_view describe(Refusal::Reason reason) {
  constexpr std::array kTexts{
      "four different corners would meet in one cell",
      "one material would meet itself turned by half",
      "two equal corners would touch only diagonally",
      "a locked cell would change",
      "the bank has no tile for this transition",
  };
  return kTexts[static_cast<int>(reason)];
}

GroundEdit Painter::place(std::span<const Target> targets, const Paint& paint) {
  assert(paint.corner.material() < draft_.tiles.materialCount());
  draft_.discard();
  if (!paint.continuesStroke) draft_.endStroke();
  std::vector<Target> fresh;
  for (const Target& target : targets) {
    if (draft_.inStroke(target.cell) || draft_.entry(target.cell).placed) continue;
    Draft::Entry& entry = draft_.touch(target.cell);
    entry.after = Corners::filledWith(paint.corner + target.turn);
    entry.serial = cycle_ + static_cast<uint32_t>(fresh.size());
    entry.filled = entry.placed = true;
    fresh.push_back(target);
  }
  if (fresh.empty()) return {};
  for (const Target& target : fresh) {
    for (const Vertex vertex : Vertex::all())
      spread(target.cell, vertex, draft_.corners(target.cell)[vertex]);
  }
  GroundEdit edit =
      commit(paint.variation, paint.strict ? Repair::None : Repair::Forced, &fresh.front());
  if (!edit.refusal) {
    if (paint.variation.cyclic) cycle_ += static_cast<uint32_t>(fresh.size());
    for (const Target& target : fresh) draft_.inStroke(target.cell) = true;
  }
  return edit;
}

void Painter::spread(CellRef cell, Vertex vertex, Corner value) {
  // Inside a patch, the three other cells are simply the ones next to this.
  const Offset at = offsetOf(vertex);
  const CellRef opposite{cell.patch, cell.x + 2 * at.x - 1, cell.y + 2 * at.y - 1};
  if (draft_.surface.patch(cell.patch).holds(opposite.x, opposite.y)) {
    const auto agrees = [&](int x, int y) {
      const Draft::Entry& other = draft_.entry({cell.patch, x, y});
      return other.after[vertexAt(cell.x + at.x - x, cell.y + at.y - y)] == value;
    };
    if (agrees(opposite.x, cell.y) && agrees(cell.x, opposite.y) && agrees(opposite.x, opposite.y))
      return;
  }
  const Fan fan = draft_.fanAt(cell, vertex);
  if (fan.extraordinary) return spreadRound(fan, value);
  for (const Fan::Blade& blade : fan) draft_.write(blade.cell, blade.vertex, value + blade.turn);
}

// Borders travel both ways round an extraordinary point, from the nearest placed cell on each side.
// A cell takes the one that reaches it first, and the higher rotation when they arrive together.
void Painter::spreadRound(const Fan& fan, Corner value) {
  struct Arrival {
    int distance = INT_MAX;
    Corner value;
  };
  const auto arrivalAt = [&](Fan::Blade at, bool forward) {
    for (int distance = 1; distance < fan.size; ++distance) {
      const auto next =
          draft_.surface.across(at.cell, forward ? edgeFrom(at.vertex) : edgeInto(at.vertex));
      if (!draft_.entry(next->cell).filled) break;
      at = {next->cell, forward ? endOf(next->edge) : startOf(next->edge), at.turn + next->turn};
      if (draft_.entry(at.cell).placed)
        return Arrival{distance, draft_.corners(at.cell)[at.vertex] - at.turn};
    }
    return Arrival{INT_MAX, value};
  };
  for (const Fan::Blade& blade : fan) {
    if (draft_.entry(blade.cell).placed) continue;
    const Arrival a = arrivalAt({blade.cell, blade.vertex, {}}, true);
    const Arrival b = arrivalAt({blade.cell, blade.vertex, {}}, false);
    const bool takeA = a.distance == b.distance ? orderOf(a.value, b.value) == Order::Over
                                                : a.distance < b.distance;
    draft_.write(blade.cell, blade.vertex, takeA ? a.value : b.value);
  }
}

GroundEdit Painter::erase(std::span<const Target> targets) {
  draft_.discard();
  for (const Target& target : targets) draft_.touch(target.cell).filled = false;
  return commit({}, Repair::None, nullptr);
}

GroundEdit Painter::reroll(std::span<const Target> targets, const Variation& variation) {
  draft_.discard();
  for (const Target& target : targets) {
    Draft::Entry& entry = draft_.touch(target.cell);
    entry.placed = entry.filled;
    entry.serial = cycle_++;
  }
  rewrite(draft_, seed_, variation);
  return {};
}

void Painter::setLocked(std::span<const Target> targets, bool locked) {
  for (const Target& target : targets) {
    Cell cell = draft_.stored(target.cell);
    cell.flags = locked && !cell.empty() ? cell.flags | Cell::kLocked : cell.flags & ~Cell::kLocked;
    draft_.cells.set(target.cell, cell);
  }
}

// Gives a point the corner that most of its cells hold. Locks outvote everything, and oriented art
// wins ties.
void Painter::vote(CellRef cell, Vertex vertex) {
  const Fan fan = draft_.fanAt(cell, vertex);
  const auto valueOf = [&](const Fan::Blade& blade) {
    const Corner value = draft_.corners(blade.cell)[blade.vertex] - blade.turn;
    return fan.extraordinary ? Corner(value.material()) : value;
  };
  const auto votesFor = [&](const Fan::Blade& candidate) {
    int votes = draft_.pin(candidate.cell, candidate.vertex) == Pin::Oriented ? 1 : 0;
    for (const Fan::Blade& blade : fan) {
      if (valueOf(blade) == valueOf(candidate))
        votes += draft_.stored(blade.cell).locked() ? 100 : 2;
    }
    return votes;
  };
  const Corner winner = valueOf(*std::ranges::max_element(fan, {}, votesFor));
  for (const Fan::Blade& blade : fan) {
    if (valueOf(blade) == winner || draft_.stored(blade.cell).locked()) continue;
    draft_.write(blade.cell, blade.vertex, winner + blade.turn);
  }
}

GroundEdit Painter::mendFaults(std::span<const Finding> findings, bool bothSides, Repair repair) {
  draft_.discard();
  for (const Finding& finding : findings) {
    if (finding.kind == Finding::Kind::IllegalCell) continue;
    vote(finding.cell, startOf(finding.edge));
    vote(finding.cell, endOf(finding.edge));
  }
  const auto redo = [&](CellRef cell) { draft_.touch(cell).stale = !draft_.stored(cell).locked(); };
  for (const Finding& finding : findings) {
    const bool isSeam = finding.kind != Finding::Kind::IllegalCell;
    const CellRef other =
        isSeam ? draft_.surface.across(finding.cell, finding.edge)->cell : finding.cell;
    if (bothSides || !draft_.entry(other).changed()) redo(finding.cell);
    if (bothSides) redo(other);
  }
  return commit({}, repair, nullptr);
}

GroundEdit Painter::mend() {
  const CellChannel<Cell> original = draft_.cells;
  GroundEdit total;
  draft_.endStroke();
  const auto attempt = [&](std::span<const Finding> findings, int round, Repair repair) {
    const GroundEdit edit = mendFaults(findings, round > 0, repair);
    if (!total.refusal) total.refusal = edit.refusal;
  };
  // The first round changes one side of a seam, so that it copies the other. Later rounds redo both
  // sides of what is left, since the copied side may itself have broken the rules.
  constexpr int kRounds = 8;
  constexpr size_t kFaultsAtOnce = 16;
  bool piecemeal = false;
  size_t before = SIZE_MAX;
  for (int round = 0;; ++round) {
    const std::vector<Finding> findings =
        audit(draft_.surface, draft_.tiles, draft_.cells, SIZE_MAX).findings;
    if (findings.empty()) total.refusal.reset();
    if (findings.empty() || round == kRounds || (piecemeal && findings.size() >= before)) break;
    before = findings.size();
    if (!piecemeal) attempt(findings, round, Repair::Forced);
    // A lock or a missing tile in one place must not keep the others from being mended.
    piecemeal = total.refusal.has_value();
    for (size_t first = 0; piecemeal && first < findings.size(); first += kFaultsAtOnce) {
      attempt(std::span(findings).subspan(first, std::min(kFaultsAtOnce, findings.size() - first)),
              round, Repair::Nearby);
    }
  }
  countRepairs(original, draft_, total);
  return total;
}

std::optional<Refusal> Painter::lockInTheWay() {
  for (const CellRef cell : draft_.touched()) {
    const Draft::Entry& entry = draft_.entry(cell);
    if (draft_.stored(cell).locked() && entry.old() != entry.now())
      return Refusal{Refusal::Reason::Locked, cell};
  }
  return std::nullopt;
}

Refusal Painter::refusalAt(CellRef cell) {
  constexpr std::array kReasons{Refusal::Reason::MissingTile, Refusal::Reason::FourKinds,
                                Refusal::Reason::HalfTurn, Refusal::Reason::Diagonal};
  return {kReasons[static_cast<int>(faultOf(draft_.corners(cell)))], cell};
}

// `lead` is the placed cell whose material and rotation repair should favour, if there is one.
GroundEdit Painter::commit(const Variation& variation, Repair repair, const Target* lead) {
  if (const auto lock = lockInTheWay()) return refused(*lock);
  std::vector<CellRef> illegal;
  for (const CellRef cell : draft_.touched()) {
    const Draft::Entry& entry = draft_.entry(cell);
    if (entry.filled && entry.changed() && draft_.badness(entry.after) != 0)
      illegal.push_back(cell);
  }

  GroundEdit edit;
  if (!illegal.empty()) {
    const Refusal first = refusalAt(illegal.front());
    if (repair == Repair::None) return refused(first);
    const Corner led = lead != nullptr ? draft_.corners(lead->cell)[Vertex()] : Corner();
    Search search(draft_.surface, draft_);
    illegal = search.run(illegal, repair == Repair::Nearby ? kNearbyPatience : kPatience);
    if (!illegal.empty()) {
      // Where no tile can end a material, forcing would spread it over the whole surface.
      if (repair == Repair::Nearby || !draft_.tiles.complete())
        return refused(refusalAt(illegal.front()));
      if (!rotations_) rotations_.emplace(draft_.surface);
      const Rotation offset =
          lead != nullptr ? led.rotation() - rotations_->at(lead->cell, {}) : Rotation();
      const auto legal = [&](CellRef cell, Vertex vertex) {
        return rotations_->at(cell, vertex) + offset;
      };
      if (search.force(illegal, lead != nullptr ? led.material() : -1, legal))
        return refused(first);
    }
    edit.repairedCorners = search.finish().size();
  }

  // A lock's crossing may be one that no tile beside it can meet at an extraordinary point.
  const std::vector<Border> borders = bordersWithLocks(draft_);
  const auto seamsWithLocks = [&] {
    std::vector<CellRef> locks;
    for (const auto& [cell, edge, lock] : borders) {
      if (!draft_.stored(cell).empty() && seamBetween(draft_.surface, draft_.tiles, draft_.cells,
                                                      cell, edge, lock) > Seam::Unavoidable)
        locks.push_back(lock.cell);
    }
    return locks;
  };
  const size_t seamsBefore = seamsWithLocks().size();
  const CellChannel<Cell> original = borders.empty() ? CellChannel<Cell>() : draft_.cells;
  rewrite(draft_, seed_, variation);
  if (const std::vector<CellRef> locks = seamsWithLocks(); locks.size() > seamsBefore) {
    draft_.cells = original;
    return refused({Refusal::Reason::Locked, locks.back()});
  }
  return edit;
}

}  // namespace quadrel

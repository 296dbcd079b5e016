#include "quadrel/tiling/overlay.hpp"

#include <algorithm>
#include <cassert>

#include "quadrel/base/parallel.hpp"
#include "quadrel/tiling/cell_set.hpp"

namespace quadrel {
namespace {

/// The cell in column `x` of the middle row, between columns `left` and `right`.
inline OverlayCell compare(const uint8_t* above, const uint8_t* row, const uint8_t* below, int left,
                           int x, int right) {
  const uint8_t kind = row[x];
  const auto bit = [kind](uint8_t other, Compass side) -> uint8_t {
    return other == kind ? side : 0;
  };
  const uint8_t neighbours = bit(above[left], NorthWest) | bit(above[x], North) |
                             bit(above[right], NorthEast) | bit(row[right], East) |
                             bit(below[right], SouthEast) | bit(below[x], South) |
                             bit(below[left], SouthWest) | bit(row[left], West);
  return {kind, static_cast<uint8_t>(neighbours & (kind != 0 ? 0xFF : 0))};
}

QUADREL_VECTORISED
void solveRow(const uint8_t* __restrict above, const uint8_t* __restrict row,
              const uint8_t* __restrict below, int width, OverlayCell* __restrict out) {
  for (int x = 1; x < width - 1; ++x) {
    const OverlayCell cell = compare(above, row, below, x - 1, x, x + 1);
    out[x].kind = cell.kind;
    out[x].neighbours = cell.neighbours;
  }
  for (const int x : {0, width - 1}) {
    out[x] = compare(above, row, below, std::max(x - 1, 0), x, std::min(x + 1, width - 1));
  }
}

/// Joins the columns of walls. `Cells` has the `get` and `set` of a channel.
template <typename Cells>
struct WallFitter {
  const Surface& surface;
  Cells& cells;
  Joinings joinings;

  bool hasAutotile(CellRef cell, uint8_t autotileId) const {
    return surface.patch(cell.patch).holds(cell.x, cell.y) && cells.get(cell).kind == autotileId;
  }

  /// Whether `left` and the cell to its right are both `autotileId`.
  bool isPairOf(CellRef left, uint8_t autotileId) const {
    return hasAutotile(left, autotileId) &&
           hasAutotile({left.patch, left.x + 1, left.y}, autotileId);
  }

  bool isWallPair(CellRef left) const {
    if (!surface.patch(left.patch).holds(left.x, left.y)) return false;
    const uint8_t autotileId = cells.get(left).kind;
    return joiningOf(joinings, autotileId) == Joining::Wall && isPairOf(left, autotileId);
  }

  /// If the wall pair at `top` is the first of its two columns, joins or separates the columns down
  /// to their last pair, and returns true. They join if both start at `top`.
  bool fitColumns(CellRef top) const {
    const uint8_t autotileId = cells.get(top).kind;
    const bool extendsLeft = hasAutotile({top.patch, top.x, top.y - 1}, autotileId);
    const bool extendsRight = hasAutotile({top.patch, top.x + 1, top.y - 1}, autotileId);
    if (extendsLeft && extendsRight) return false;
    const auto setSide = [&](CellRef cell, Compass side) {
      const int others = cells.get(cell).neighbours & ~side;
      cells.set(cell, {autotileId,
                       static_cast<uint8_t>(extendsLeft || extendsRight ? others : others | side)});
    };
    for (CellRef left = top; isPairOf(left, autotileId); ++left.y) {
      setSide(left, East);
      setSide({left.patch, left.x + 1, left.y}, West);
    }
    return true;
  }
};

/// The bulk solver's output, for `WallFitter`.
struct LinearCells {
  const Surface& surface;
  std::span<OverlayCell> values;

  OverlayCell get(CellRef cell) const { return values[surface.indexOf(cell)]; }
  void set(CellRef cell, OverlayCell value) const { values[surface.indexOf(cell)] = value; }
};

/// The steps to a cell's neighbours, in the order of their `Compass` bits.
constexpr std::array<Offset, 8> kAround{
    {{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};

bool isOnPatchBorder(const Surface& surface, CellRef at) {
  const PatchSize size = surface.patch(at.patch);
  return !size.holds(at.x - 1, at.y - 1) || !size.holds(at.x + 1, at.y + 1);
}

bool anySpills(Joinings joinings) {
  return std::ranges::any_of(joinings, [](const JoinRule& rule) { return rule.outside != 0; });
}

/// Whether a cell is free to show what spills from its neighbours.
bool isVacant(Joinings joinings, uint8_t kind) {
  return kind == 0 || ruleOf(joinings, kind).inside != 0;
}

/// The outside that spills into a cell, or 0. Of several it is the one that touches most corners.
template <typename KindAt>
uint8_t spillInto(const Surface& surface, CellRef at, const KindAt& kindAt, Joinings joinings) {
  const auto outsideOf = [&](CellRef cell) { return ruleOf(joinings, kindAt(cell)).outside; };
  if (!isOnPatchBorder(surface, at) && std::ranges::none_of(kAround, [&](Offset step) {
        return outsideOf({at.patch, at.x + step.x, at.y + step.y}) != 0;
      }))
    return 0;
  std::array<uint8_t, 256> touches{};
  uint8_t most = 0;
  for (const Vertex vertex : Vertex::all()) {
    for (const Fan::Blade& blade : surface.fanAt(at, vertex)) {
      const uint8_t outside = outsideOf(blade.cell);
      if (outside != 0 && std::pair(++touches[outside], outside) > std::pair(touches[most], most))
        most = outside;
    }
  }
  return most;
}

uint8_t backdropIn(const CellChannel<OverlayCell>& cells, Joinings joinings) {
  if (std::ranges::none_of(joinings, &JoinRule::backdrop)) return 0;
  uint8_t kind = 0;
  const bool found = cells.anyOf([&](OverlayCell cell) {
    kind = ruleOf(joinings, cell.kind).backdrop ? cell.kind : ruleOf(joinings, cell.kind).outside;
    return ruleOf(joinings, kind).backdrop;
  });
  return found ? kind : 0;
}

/// What takes the place of an erased cell.
uint8_t blankIn(const CellChannel<OverlayCell>& cells, Joinings joinings) {
  const bool filled = std::ranges::any_of(joinings, &JoinRule::backdrop) &&
                      !cells.anyOf([](OverlayCell cell) { return cell.kind == 0; });
  return filled ? backdropIn(cells, joinings) : 0;
}

/// Corrects the cells that the rows, which join only like kinds, got wrong.
void applyJoinings(const Surface& surface, std::span<const uint8_t> kinds,
                   std::span<OverlayCell> cells, Joinings joinings) {
  const auto kindAt = [&](CellRef cell) { return kinds[surface.indexOf(cell)]; };
  const std::vector<CellRect> bands = surface.bands();
  const bool spills = anySpills(joinings);
  std::bitset<256> joinsOthers;
  for (size_t index = 0; index < std::min<size_t>(joinings.size(), UINT8_MAX); ++index)
    joinsOthers[index + 1] =
        joinings[index].joining == Joining::Water || joinings[index].also.any();
  parallelFor(static_cast<int>(bands.size()), [&](int band) {
    forEachCell(bands[band], [&](CellRef at) {
      OverlayCell& cell = cells[surface.indexOf(at)];
      const bool vacant = spills && isVacant(joinings, cell.kind);
      if (const uint8_t spill = vacant ? spillInto(surface, at, kindAt, joinings) : 0; spill != 0)
        cell.kind = spill;
      if (cell.kind == 0) return;
      if (isOnPatchBorder(surface, at)) {
        const uint8_t own = cell.kind;
        cell = solveOverlayCell(
            surface, at, [&](CellRef other) { return other == at ? own : kindAt(other); },
            joinings);
      } else if (vacant || (joinsOthers[cell.kind] && cell.neighbours != UINT8_MAX)) {
        cell.neighbours = 0;
        for (int bit = 0; const Offset step : kAround) {
          const uint8_t other = kindAt({at.patch, at.x + step.x, at.y + step.y});
          cell.neighbours |= static_cast<int>(takesAsLike(joinings, cell.kind, other)) << bit++;
        }
      }
    });
  });
  if (std::ranges::find(joinings, Joining::Wall, &JoinRule::joining) == joinings.end()) return;
  LinearCells linearCells{surface, cells};
  const WallFitter<LinearCells> fitter{surface, linearCells, joinings};
  for (const CellRect& band : bands) {
    forEachCell(band, [&](CellRef at) {
      if (fitter.isWallPair(at)) fitter.fitColumns(at);
    });
  }
}

}  // namespace

void solveOverlay(const Surface& surface, std::span<const uint8_t> kinds,
                  std::span<OverlayCell> cells, Joinings joinings) {
  assert(kinds.size() == surface.cellCount() && cells.size() == surface.cellCount());
  const auto kindAt = [&](CellRef cell) { return kinds[surface.indexOf(cell)]; };
  const std::vector<CellRect> bands = surface.bands();
  parallelFor(static_cast<int>(bands.size()), [&](int index) {
    const CellRect& band = bands[index];
    const PatchSize size = surface.patch(band.patch);
    const auto rowAt = [&](int y) {
      return &kinds[surface.indexOf({band.patch, 0, std::clamp(y, 0, size.height - 1)})];
    };
    for (int y = band.y0; y < band.y1; ++y) {
      solveRow(rowAt(y - 1), rowAt(y), rowAt(y + 1), size.width,
               &cells[surface.indexOf({band.patch, 0, y})]);
    }
    // The rows took every edge as open.
    for (const Edge edge : Edge::all()) {
      for (int along = 0; surface.hasLinks(band.patch, edge) && along < size.along(edge); ++along) {
        const CellRef cell = surface.cellAlong(band.patch, edge, along);
        if (cell.y < band.y0 || cell.y >= band.y1) continue;
        cells[surface.indexOf(cell)] = solveOverlayCell(surface, cell, kindAt);
      }
    }
  });
  if (std::ranges::any_of(joinings, [](const JoinRule& rule) { return rule != kPlainRule; }))
    applyJoinings(surface, kinds, cells, joinings);
}

void fillWithBackdrop(CellChannel<OverlayCell>& cells, Joinings joinings) {
  const uint8_t backdrop = backdropIn(cells, joinings);
  if (backdrop == 0) return;
  CellChannel<OverlayCell>(cells).forEach([&](CellRef position, OverlayCell cell) {
    if (cell == OverlayCell{}) cells.set(position, {backdrop, UINT8_MAX});
  });
}

void paintOverlay(const Surface& surface, CellChannel<OverlayCell>& cells,
                  std::span<const Target> targets, uint8_t kind, Joinings joinings) {
  const bool spills = anySpills(joinings);
  const uint8_t blank = blankIn(cells, joinings);
  if (kind == 0) kind = blank;
  std::vector<CellRef> changed;
  for (const Target& target : targets) {
    if (cells.get(target.cell).kind == kind) continue;
    cells.set(target.cell, {kind, UINT8_MAX});
    changed.push_back(target.cell);
  }

  CellSet solved;
  std::vector<CellRef> walls;
  const auto kindAt = [&](CellRef cell) { return cells.get(cell).kind; };
  for (const CellRef cell : changed) {
    for (const Vertex vertex : Vertex::all()) {
      for (const Fan::Blade& blade : surface.fanAt(cell, vertex)) {
        if (!solved.insert(surface.indexOf(blade.cell))) continue;
        if (spills && isVacant(joinings, cells.get(blade.cell).kind)) {
          // An outside goes when the last cell that spilled into it does.
          const uint8_t spill = spillInto(surface, blade.cell, kindAt, joinings);
          if (spill != 0 || cells.get(blade.cell).neighbours != UINT8_MAX)
            cells.set(blade.cell, {spill != 0 ? spill : blank});
        }
        cells.set(blade.cell, solveOverlayCell(surface, blade.cell, kindAt, joinings));
        if (joiningOf(joinings, cells.get(blade.cell).kind) == Joining::Wall)
          walls.push_back(blade.cell);
      }
    }
  }

  const WallFitter<CellChannel<OverlayCell>> fitter{surface, cells, joinings};
  CellSet visited;
  for (const CellRef wall : walls) {
    for (CellRef at : {CellRef{wall.patch, wall.x - 1, wall.y}, wall}) {
      while (fitter.isWallPair(at) && visited.insert(surface.indexOf(at)) && !fitter.fitColumns(at))
        --at.y;
    }
  }
}

}  // namespace quadrel

// A surface: rectangular patches of cells, linked along their edges at any turn.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "quadrel/base/limits.hpp"
#include "quadrel/tiling/frame.hpp"

namespace quadrel {

struct PatchSize {
  int width = 0;
  int height = 0;

  /// How many cells lie along an edge.
  constexpr int along(Edge edge) const { return edge.index() % 2 == 0 ? height : width; }
  constexpr bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  /// Whether a point lies off the border, with four of the patch's cells round it.
  constexpr bool surrounds(int x, int y) const { return x > 0 && y > 0 && holds(x, y); }
  constexpr bool operator==(const PatchSize&) const = default;
};

struct CellRef {
  int patch = 0;
  int x = 0;
  int y = 0;
  constexpr bool operator==(const CellRef&) const = default;
};

/// Returns the point at a corner of `cell`.
constexpr CellRef getCornerPoint(CellRef cell, Vertex vertex) {
  return {cell.patch, cell.x + offsetOf(vertex).x, cell.y + offsetOf(vertex).y};
}

/// A cell to paint. A rotation r of the brush is r + `turn` in this cell's frame.
struct Target {
  CellRef cell;
  Rotation turn;
};

/// A rectangle of one patch's cells, from (x0, y0) up to but not including (x1, y1).
struct CellRect {
  int patch = 0;
  int x0 = 0;
  int y0 = 0;
  int x1 = 0;
  int y1 = 0;

  constexpr int width() const { return x1 - x0; }
  constexpr int height() const { return y1 - y0; }
  constexpr bool holds(CellRef cell) const {
    return cell.patch == patch && cell.x >= x0 && cell.y >= y0 && cell.x < x1 && cell.y < y1;
  }
  /// It may reach past the patch.
  constexpr CellRect widened(int by) const { return {patch, x0 - by, y0 - by, x1 + by, y1 + by}; }
  constexpr bool overlaps(const CellRect& other) const {
    return patch == other.patch && x0 < other.x1 && other.x0 < x1 && y0 < other.y1 && other.y0 < y1;
  }
  constexpr bool operator==(const CellRect&) const = default;
};

/// The least rectangle round two of one patch.
constexpr CellRect boundsOf(const CellRect& a, const CellRect& b) {
  return {a.patch, std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1),
          std::max(a.y1, b.y1)};
}

/// Joins `length` cells of one patch edge to as many of another. The two run in opposite
/// directions.
struct Link {
  struct End {
    int patch = 0;
    Edge edge;
    int start = 0;  ///< The first cell, counted along the edge.
    constexpr bool operator==(const End&) const = default;
  };
  std::array<End, 2> ends;
  int length = 0;
  constexpr bool operator==(const Link&) const = default;
};

/// Twice a link's index, plus the end that it is crossed from.
using Crossing = int;
inline constexpr Crossing kWithinPatch = -1;

/// The cell beyond an edge.
struct Neighbour {
  CellRef cell;
  Edge edge;      ///< Its side of the shared edge.
  Rotation turn;  ///< My rotation r is r + turn in its frame.
  Crossing crossing = kWithinPatch;
};

/// The cells round a point, in order.
struct Fan {
  struct Blade {
    CellRef cell;
    Vertex vertex;
    Rotation turn;                     ///< From the frame of the cell that was asked about.
    Crossing crossing = kWithinPatch;  ///< How it is entered from the blade before.
  };

  std::array<Blade, limits::kCellsAtPoint> blades;
  int size = 0;
  int origin = 0;  ///< The blade of the cell that was asked about.
  bool closed = false;
  bool extraordinary = false;  ///< Interior, with other than four cells.

  const Blade* begin() const { return blades.data(); }
  const Blade* end() const { return blades.data() + size; }

  /// The blades that can be reached from the origin through cells that pass `filled`.
  template <typename Filled>
  Fan reachable(const Filled& filled) const {
    const auto passes = [&](int i) {
      return (closed || (i >= 0 && i < size)) && filled(blades[(i + size) % size].cell);
    };
    int last = origin;
    int first = origin;
    while (last - first + 1 < size && passes(last + 1)) ++last;
    while (last - first + 1 < size && passes(first - 1)) --first;
    if (last - first + 1 == size) return *this;
    Fan part{.blades = {}, .origin = origin - first, .extraordinary = extraordinary};
    for (int i = first; i <= last; ++i) part.blades[part.size++] = blades[(i + size) % size];
    return part;
  }
};

/// It is immutable, and copies share their tables.
class Surface {
 public:
  Surface() : Surface(std::vector<PatchSize>(), {}) {}
  /// A flat map: one patch with open edges.
  Surface(int width, int height) : Surface(std::vector<PatchSize>{{width, height}}, {}) {}
  /// Throws for links that overlap or leave their edge, for two extraordinary points on one cell's
  /// edge, for patches too small for the turns between them, and past the limits.
  Surface(std::vector<PatchSize> patches, std::vector<Link> links);

  int patchCount() const { return static_cast<int>(patches_.size()); }
  const PatchSize& patch(int index) const { return patches_[index]; }
  std::span<const PatchSize> patches() const { return patches_; }
  std::span<const Link> links() const { return tables_->links; }
  /// Whether one is a copy of the other.
  bool isSharedWith(const Surface& other) const { return tables_ == other.tables_; }
  bool isFlatMap() const { return patchCount() == 1 && links().empty(); }
  CellRect wholePatch(int index) const {
    return {index, 0, 0, patch(index).width, patch(index).height};
  }

  /// Cells are stored patch after patch, row by row.
  size_t cellCount() const { return firstCell_.back(); }
  size_t indexOf(CellRef cell) const {
    return firstCell_[cell.patch] + static_cast<size_t>(cell.y) * patch(cell.patch).width + cell.x;
  }
  CellRef cellAt(size_t index) const;

  /// Points are stored likewise, (width + 1) x (height + 1) for each patch, each under the name of
  /// the cell whose top left it is. A point on a link is stored once for each side.
  size_t pointCount() const { return firstPoint_.back(); }
  size_t pointIndexOf(CellRef cell, Vertex vertex = {}) const {
    const Offset offset = offsetOf(vertex);
    return firstPoint_[cell.patch] +
           static_cast<size_t>(cell.y + offset.y) * (patch(cell.patch).width + 1) + cell.x +
           offset.x;
  }
  CellRef pointAt(size_t index) const;

  /// The cell at `position` along a patch's edge.
  CellRef cellAlong(int patch, Edge edge, int position) const;
  bool hasLinks(int patch, Edge edge) const {
    return !tables_->crossings[patch * 4 + edge.index()].empty();
  }

  /// The cell beyond an edge, or nothing where the edge is open.
  std::optional<Neighbour> across(CellRef cell, Edge edge) const {
    const Offset step = stepAcross(edge);
    const CellRef next{cell.patch, cell.x + step.x, cell.y + step.y};
    if (!patch(cell.patch).holds(next.x, next.y)) return acrossLink(cell, edge);
    return Neighbour{next, edge + kHalfTurn, {}, kWithinPatch};
  }

  /// A closed fan that crosses a link starts just after one.
  Fan fanAt(CellRef cell, Vertex vertex) const;

  /// The same number from every cell round a point.
  size_t identityOf(const Fan& fan) const;

  /// One fan for each extraordinary point.
  std::span<const Fan> extraordinaryPoints() const { return tables_->extraordinary; }

  /// Splits every patch into bands of whole rows, as units of parallel work. Bands start on even
  /// rows and do not depend on the number of threads.
  std::vector<CellRect> bands() const;

 private:
  void addLink(int index);
  void findExtraordinaryPoints();
  std::optional<Neighbour> acrossLink(CellRef cell, Edge edge) const;

  struct Tables {
    std::vector<PatchSize> patches;
    std::vector<Link> links;
    std::vector<std::vector<Crossing>> crossings{};  ///< For each edge of each patch.
    std::vector<size_t> firstCell{0};
    std::vector<size_t> firstPoint{0};
    std::vector<Fan> extraordinary{};
  };

  std::shared_ptr<Tables> tables_;
  // Views of `tables_`, which save a load in inner loops.
  std::span<const PatchSize> patches_;
  std::span<const size_t> firstCell_;
  std::span<const size_t> firstPoint_;
};

/// Calls `visit(CellRef)` for each cell of a rectangle, row by row.
template <typename Visit>
void forEachCell(const CellRect& rect, const Visit& visit) {
  for (int y = rect.y0; y < rect.y1; ++y) {
    for (int x = rect.x0; x < rect.x1; ++x) visit(CellRef{rect.patch, x, y});
  }
}

}  // namespace quadrel

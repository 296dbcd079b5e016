// An edit in progress: new corners laid over the cells, which stay untouched until `rewrite`.
#pragma once

#include <optional>
#include <vector>

#include "quadrel/tiling/cell_map.hpp"
#include "quadrel/tiling/channel.hpp"
#include "quadrel/tiling/search.hpp"
#include "quadrel/tiling/tile_set.hpp"

namespace quadrel {

/// A `CornerStore` over solved cells.
class Draft {
 public:
  struct Entry {
    Corners before;
    Corners after;
    uint32_t serial = 0;  ///< For a placed cell, its turn in the cycle of variants.
    bool loaded : 1 = false;
    bool wasFilled : 1 = false;
    bool filled : 1 = false;
    bool touched : 1 = false;
    bool placed : 1 = false;  ///< Takes a new variant, even if its corners stay.
    bool stale : 1 = false;   ///< Is to be rewritten, even if its corners stay.
    bool queued : 1 = false;
    bool locked : 1 = false;

    std::optional<Corners> old() const { return wasFilled ? std::optional(before) : std::nullopt; }
    std::optional<Corners> now() const { return filled ? std::optional(after) : std::nullopt; }
    bool changed() const { return placed || stale || old() != now(); }
  };

  Draft(const Surface& surface, const TileSet& tiles, CellChannel<Cell>& cells)
      : surface(surface),
        tiles(tiles),
        cells(cells),
        entries_(surface.cellCount()),
        stroke_(surface.cellCount()) {}

  [[gnu::always_inline]] Entry& entry(CellRef cell) {
    Entry& entry = entries_[surface.indexOf(cell)];
    if (!entry.loaded) [[unlikely]]
      load(entry, cell);
    return entry;
  }

  /// The entry of a cell that is about to be changed.
  Entry& touch(CellRef cell) {
    Entry& result = entry(cell);
    if (!result.touched) touched_.push_back(cell);
    result.touched = true;
    return result;
  }

  const std::vector<CellRef>& touched() const { return touched_; }
  const Cell& stored(CellRef cell) const { return cells.get(cell); }

  /// Whether the current stroke has painted a cell. This outlives `discard`.
  bool& inStroke(CellRef cell) { return stroke_[surface.indexOf(cell)]; }
  void addToStroke(CellRef first, int count) { stroke_.fill(surface.indexOf(first), count, true); }
  void endStroke() { stroke_.clear(); }

  void discard() {
    entries_.clear();
    touched_.clear();
  }

  /// Whether the bank lacks a tile that legal corners could need.
  bool lacksTile(const Corners& corners) const {
    if (tiles.complete()) return false;
    const Layering& layering = layeringOf(corners);
    bool lacks = !tiles.opaque(corners[layering.source[0]], {});
    for (const auto& shapes : layering.shapes) {
      for (int layer = 1; layer < layering.count; ++layer) {
        lacks = lacks || !tiles.transition(corners[layering.source[layer]], shapes[layer - 1], 0);
      }
    }
    return lacks;
  }

  Fan fanAt(CellRef cell, Vertex vertex) {
    return surface.fanAt(cell, vertex).reachable([&](CellRef other) {
      return entry(other).filled;
    });
  }
  Corners corners(CellRef cell) { return entry(cell).after; }
  int badness(const Corners& corners) const {
    const int badness = badnessOf(corners);
    return badness == 0 && lacksTile(corners) ? 1 : badness;
  }
  Pin pin(CellRef cell, Vertex vertex) {
    if (entry(cell).locked) return Pin::Locked;
    if (entry(cell).placed || inStroke(cell)) return Pin::Material;
    return tiles.material(corners(cell)[vertex].material()).oriented ? Pin::Oriented : Pin::Free;
  }
  void write(CellRef cell, Vertex vertex, Corner value) {
    if (corners(cell)[vertex] != value) touch(cell).after[vertex] = value;
  }

  const Surface& surface;
  const TileSet& tiles;
  CellChannel<Cell>& cells;

 private:
  // Kept out of line, so that `entry` is small enough to inline everywhere.
  [[gnu::noinline]] void load(Entry& entry, CellRef cell) const {
    const Cell& value = stored(cell);
    const std::optional<Corners> corners = tiles.cornersOf(value);
    entry.before = entry.after = corners.value_or(Corners{});
    entry.wasFilled = entry.filled = corners.has_value();
    entry.locked = value.locked();
    entry.loaded = true;
  }

  CellMap<Entry> entries_;
  CellMap<bool> stroke_;
  std::vector<CellRef> touched_;
};

}  // namespace quadrel

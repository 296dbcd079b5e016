#include "quadrel/tiling/rewrite.hpp"

namespace quadrel {
namespace {

class Rewriter {
 public:
  Rewriter(Draft& draft, uint32_t seed, const Variation& variation)
      : draft_(draft),
        surface_(draft.surface),
        tiles_(draft.tiles),
        seed_(seed),
        variation_(variation) {}

  void run() {
    for (const CellRef cell : draft_.touched()) {
      if (draft_.entry(cell).changed()) enqueueAround(cell);
    }
    // Crossings are read from the old cells, so nothing is written until all are known.
    std::vector<Cell> results;
    results.reserve(queue_.size());
    for (const CellRef cell : queue_) results.push_back(solve(cell));
    for (size_t i = 0; i < queue_.size(); ++i) draft_.cells.set(queue_[i], results[i]);
  }

 private:
  void enqueue(CellRef cell) {
    Draft::Entry& entry = draft_.entry(cell);
    if (!entry.queued && !entry.locked) queue_.push_back(cell);
    entry.queued = true;
  }

  template <typename Visit>
  void forEachInBlock(CellRef cell, const Visit& visit) const {
    const CellRef block = blockOf(cell);
    const PatchSize size = surface_.patch(cell.patch);
    forEachCell({cell.patch, block.x, block.y, std::min(block.x + 2, size.width),
                 std::min(block.y + 2, size.height)},
                visit);
  }

  /// A changed cell can form or break its block's large tile, and move a neighbour's crossing.
  void enqueueAround(CellRef cell) {
    forEachInBlock(cell, [&](CellRef partner) { enqueue(partner); });
    for (const Edge edge : Edge::all()) {
      const std::optional<Neighbour> next = surface_.across(cell, edge);
      if (next && isCrossed(draft_.corners(next->cell), next->edge)) enqueue(next->cell);
    }
  }

  static bool isCrossed(const Corners& corners, Edge edge) {
    return corners[startOf(edge)] != corners[endOf(edge)];
  }

  /// Whether everything that the crossing rules read from this side of an edge is as it was.
  bool isSteady(CellRef cell, Edge edge) {
    const Draft::Entry& entry = draft_.entry(cell);
    return entry.filled == entry.wasFilled &&
           entry.before[startOf(edge)] == entry.after[startOf(edge)] &&
           entry.before[endOf(edge)] == entry.after[endOf(edge)] &&
           (layeringOf(entry.before).count == 3) == (layeringOf(entry.after).count == 3);
  }

  /// Whether a stored cell's crossing lies in the first quarter of an edge, if it has one.
  std::optional<bool> crossesEarly(CellRef cell, Edge edge) {
    const Draft::Entry& entry = draft_.entry(cell);
    if (!entry.wasFilled || !isCrossed(entry.before, edge)) return std::nullopt;
    return tiles_.topmost(draft_.stored(cell), edge, 1) != entry.before[startOf(edge)];
  }

  bool risesAlong(CellRef cell, Edge edge) {
    const Corners corners = draft_.corners(cell);
    return orderOf(corners[startOf(edge)], corners[endOf(edge)]) == Order::Under;
  }

  bool isWide(CellRef cell, Edge edge) {
    const std::optional<Neighbour> next = surface_.across(cell, edge);
    const bool steady = isSteady(cell, edge) && (!next || isSteady(next->cell, next->edge));
    // What is copied is the crossing's place: at an extraordinary point, the two sides may differ
    // on which end is the higher.
    if (steady && !draft_.entry(cell).changed())
      return crossesEarly(cell, edge) == risesAlong(cell, edge);
    if (next &&
        (draft_.stored(next->cell).locked() || (steady && !draft_.entry(next->cell).changed()))) {
      if (const auto theirs = crossesEarly(next->cell, next->edge))
        return *theirs != risesAlong(cell, edge);
    }
    return crossingIsWide(surface_, seed_, cell, edge, draft_.corners(cell),
                          next ? draft_.entry(next->cell).now() : std::nullopt);
  }

  /// The cell's bottom tile, or nothing to keep the one that it has.
  std::optional<Choice> chooseBase(CellRef cell, int material) {
    bool anyChanged = false;
    bool anyLocked = false;
    const Draft::Entry* placed = nullptr;
    forEachInBlock(cell, [&](CellRef partner) {
      const Draft::Entry& entry = draft_.entry(partner);
      anyChanged = anyChanged || entry.changed();
      anyLocked = anyLocked || entry.locked;
      if (entry.placed && placed == nullptr) placed = &entry;
    });
    const Draft::Entry& own = draft_.entry(cell);
    const bool holdsLarge = tiles_[draft_.stored(cell).layers[0]].quarter != Tile::kNone;
    if (own.old() == own.now() && (!anyChanged || (anyLocked && holdsLarge))) return std::nullopt;

    const Variation variation = placed != nullptr ? variation_ : Variation{};
    const Dice block = Dice::at(seed_ + variation.reroll, blockOf(cell));
    const auto read = [&](CellRef other) { return draft_.entry(other).now(); };
    const MaterialTiles& counts = tiles_.material(material);
    if (variation.wantsLarge(block) && !anyLocked && blockIsUniform(surface_, cell, read)) {
      const Vertex place = vertexAt(cell.x, cell.y);
      return variation.cyclic
                 ? Choice::large((cell.x / 2 + cell.y / 2) % std::max(counts.large, 1), place)
                 : block.largeTile(place);
    }
    if (!own.placed) {
      // A material without large tiles drew a uniform block's small ones from the block's dice.
      const bool keeps = !own.changed() && !holdsLarge && counts.large > 0;
      return keeps ? std::nullopt : std::optional(Dice::at(seed_, cell).smallTile());
    }
    return variation.cyclic ? Choice::small(own.serial % std::max(counts.small, 1))
                            : Dice::at(seed_ + variation.reroll, cell).smallTile();
  }

  Cell solve(CellRef cell) {
    const Draft::Entry& entry = draft_.entry(cell);
    const Cell& old = draft_.stored(cell);
    if (!entry.filled) return {};
    const Layering& layering = layeringOf(entry.after);
    if (draft_.badness(entry.after) != 0) return old;  // Imported so, and only next to the edit.

    WideEdges wide = 0;
    for (const Edge edge : Edge::all()) {
      if (isCrossed(entry.after, edge) && isWide(cell, edge)) wide |= 1U << edge.index();
    }
    const std::optional<Choice> base = chooseBase(cell, entry.after[layering.source[0]].material());
    Cell result = composeCell(tiles_, entry.after, layering, wide, base.value_or(Choice{}),
                              Dice::at(seed_ + (entry.placed ? variation_.reroll : 0), cell));
    if (!base) result.layers[0] = old.layers[0];
    if (entry.changed()) return result;

    // A bystander keeps its own tiles, unless one of its crossings moved.
    for (const Edge edge : Edge::all()) {
      const std::optional<bool> early = crossesEarly(cell, edge);
      if (early && (*early == risesAlong(cell, edge)) != ((wide >> edge.index() & 1) != 0))
        return result;
    }
    return {{result.layers[0], old.layers[1], old.layers[2]}};
  }

  Draft& draft_;
  const Surface& surface_;
  const TileSet& tiles_;
  uint32_t seed_;
  Variation variation_;
  std::vector<CellRef> queue_;
};

}  // namespace

void rewrite(Draft& draft, uint32_t seed, const Variation& variation) {
  Rewriter(draft, seed, variation).run();
}

}  // namespace quadrel

// Rotations are treated as whole numbers ("lifts") rather than modulo four, so that a ring of
// 0, 1, 2, 3, which no cell could fill, cannot arise. `unfold` gives each patch a rotation and each
// link a jump. Lifts are then raised until each jump is spread into steps of one, a cell apart.
#include "quadrel/tiling/rotation_field.hpp"

#include <cstdlib>
#include <utility>

#include "quadrel/base/large_vector.hpp"
#include "quadrel/tiling/cell_set.hpp"
#include "quadrel/tiling/search.hpp"
#include "quadrel/tiling/unfolding.hpp"

namespace quadrel {
namespace {

using Lifts = std::unordered_map<size_t, int>;

/// Spreads jumps into single steps, as sand settles. Extraordinary points take no part.
class Slopes {
 public:
  Slopes(const Surface& surface, std::vector<int> jumps, Lifts& lifts)
      : surface_(surface), jumps_(std::move(jumps)), lifts_(lifts) {
    for (const int jump : jumps_) ceiling_ = std::max(ceiling_, 2 * jump + 1);
  }

  /// Returns every cell that it touched.
  std::vector<CellRef> settle() {
    for (Crossing c = 0; c < std::ssize(jumps_); ++c) {
      const Link::End& end = surface_.links()[c / 2].ends[c % 2];
      for (int along = 0; jumps_[c] != 0 && along < surface_.links()[c / 2].length; ++along) {
        const CellRef cell = surface_.cellAlong(end.patch, end.edge, end.start + along);
        raise(cell, startOf(end.edge), 0);
        raise(cell, endOf(end.edge), 0);
        touched_.push_back(cell);
      }
    }
    for (size_t next = 0; next < touched_.size();) level(touched_[next++]);
    return std::move(touched_);
  }

 private:
  int liftAt(CellRef cell, Vertex vertex) const {
    const auto found = lifts_.find(surface_.pointIndexOf(cell, vertex));
    return found == lifts_.end() ? 0 : found->second;
  }

  /// Lifts a point to at least `least`, and to the highest of its copies.
  void raise(CellRef cell, Vertex vertex, int least) {
    const Fan fan = surface_.fanAt(cell, vertex);
    if (fan.extraordinary || least > ceiling_) return;
    std::array<int, limits::kCellsAtPoint> offsets{};
    for (int i = 1; i < fan.size; ++i) {
      const Crossing crossing = fan.blades[i].crossing;
      offsets[i] = offsets[i - 1] + (crossing == kWithinPatch ? 0 : jumps_[crossing]);
    }
    int lift = least - offsets[fan.origin];
    for (int i = 0; i < fan.size; ++i) {
      lift = std::max(lift, liftAt(fan.blades[i].cell, fan.blades[i].vertex) - offsets[i]);
    }
    bool changed = false;
    for (int i = 0; i < fan.size; ++i) {
      int& stored = lifts_[surface_.pointIndexOf(fan.blades[i].cell, fan.blades[i].vertex)];
      changed = std::exchange(stored, lift + offsets[i]) != lift + offsets[i] || changed;
    }
    for (int i = 0; changed && i < fan.size; ++i) touched_.push_back(fan.blades[i].cell);
  }

  void level(CellRef cell) {
    std::array<int, 4> lifts{};
    for (const Vertex vertex : Vertex::all()) {
      const bool free = surface_.fanAt(cell, vertex).extraordinary;
      lifts[vertex.index()] = liftAt(cell, free ? vertex + kQuarterTurn : vertex);
      if (free) lifts_[surface_.pointIndexOf(cell, vertex)] = lifts[vertex.index()];
    }
    const int top = std::ranges::max(lifts);
    for (const Vertex vertex : Vertex::all()) {
      if (lifts[vertex.index()] < top - 1) raise(cell, vertex, top - 1);
    }
    if (lifts[0] == lifts[2] && lifts[1] == lifts[3] && lifts[0] != lifts[1]) {
      raise(cell, Vertex(lifts[0] < lifts[1] ? 0 : 1), top);
    }
  }

  const Surface& surface_;
  std::vector<int> jumps_;
  Lifts& lifts_;
  std::vector<CellRef> touched_;
  /// Patches too small for their jumps would rise for ever, and take all the others with them.
  int ceiling_ = 0;
};

/// Lets a search mend what is left: crowded lines, and extraordinary points that two cells of a
/// patch share.
struct LiftStore {
  const Surface& surface;
  const RotationField& field;
  const std::vector<Rotation>& patchRotations;
  Lifts& lifts;

  Fan fanAt(CellRef cell, Vertex vertex) const { return surface.fanAt(cell, vertex); }
  Corners corners(CellRef cell) const {
    Corners corners;
    for (const Vertex vertex : Vertex::all()) corners[vertex] = Corner(0, field.at(cell, vertex));
    return corners;
  }
  static Pin pin(CellRef /*cell*/, Vertex /*vertex*/) { return Pin::Free; }
  static int badness(const Corners& corners) { return badnessOf(corners); }
  void write(CellRef cell, Vertex vertex, Corner value) {
    lifts[surface.pointIndexOf(cell, vertex)] =
        (value.rotation() - patchRotations[cell.patch]).index();
  }
};

}  // namespace

RotationField::RotationField(const Surface& surface) : surface_(surface) {
  constexpr int kAttempts = 6;
  for (int attempt = 0; attempt < kAttempts && !legal_; ++attempt) lay(attempt);
}

void RotationField::lay(int attempt) {
  Unfolding unfolding = unfold(surface_, attempt);
  patchRotations_ = std::move(unfolding.rotations);
  lifts_.clear();
  std::vector<CellRef> touched = Slopes(surface_, std::move(unfolding.jumps), lifts_).settle();
  LiftStore store{surface_, *this, patchRotations_, lifts_};
  CellSet seen;
  std::erase_if(touched, [&](CellRef cell) {
    return !seen.insert(surface_.indexOf(cell)) || badnessOf(store.corners(cell)) == 0;
  });
  constexpr int kPatience = 200;
  legal_ = Search(surface_, store).run(touched, kPatience).empty();
}

Rotation RotationField::at(CellRef cell, Vertex vertex) const {
  const auto found = lifts_.find(surface_.pointIndexOf(cell, vertex));
  return patchRotations_[cell.patch] + Rotation(found == lifts_.end() ? 0 : found->second);
}

CornerField RotationField::corners() const {
  CornerField field;
  reserveLarge(field, surface_.pointCount());
  for (int patch = 0; patch < surface_.patchCount(); ++patch) {
    const auto [width, height] = surface_.patch(patch);
    field.insert(field.end(), static_cast<size_t>(width + 1) * (height + 1),
                 Corner(0, patchRotations_[patch]));
  }
  for (const auto& [point, lift] : lifts_) field[point] = field[point] + Rotation(lift);
  return field;
}

}  // namespace quadrel

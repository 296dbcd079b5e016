#include "quadrel/mesh/paint_transfer.hpp"

#include <atomic>

#include "quadrel/base/parallel.hpp"
#include "quadrel/tiling/painter.hpp"

namespace quadrel {

EarlierPainting::EarlierPainting(const World& earlier)
    : earlier_(earlier), points_(earlier.surface, earlier.geometry) {
  std::vector<Bounds> boxes;
  for (int patch = 0; patch < earlier.surface.patchCount(); ++patch) {
    forEachCell(earlier.surface.wholePatch(patch), [&](CellRef cell) {
      Bounds& box = boxes.emplace_back();
      for (const Vertex vertex : Vertex::all()) box.add(positionOf(cell, vertex));
      cells_.push_back(cell);
      normals_.push_back(earlier.geometry.normalOf(earlier.surface, cell));
    });
  }
  tree_ = BoxTree(boxes);
}

std::optional<EarlierPainting::Place> EarlierPainting::nearestTo(glm::vec3 position,
                                                                 glm::vec3 normal,
                                                                 bool toMiddles) const {
  const float cellSize = earlier_.geometry.cellSize;
  float least = std::max(points_.bounds.radius() / 4, 2 * cellSize);
  std::optional<Place> nearest;
  const auto visit = [&](int index) {
    const CellRef cell = cells_[index];
    if (!toMiddles && earlier_.cellAt(cell).empty()) return least;
    // The other side of a thin wall is further than it looks.
    const float detour = glm::dot(normal, normals_[index]) < -0.5F ? 8 * cellSize : 0;
    const auto consider = [&](glm::vec3 place, Vertex vertex) {
      const float distance = glm::distance(place, position) + detour;
      if (distance >= least) return;
      least = distance;
      nearest = {cell, vertex};
    };
    glm::vec3 middle(0);
    for (const Vertex vertex : Vertex::all()) {
      middle += positionOf(cell, vertex) / 4.F;
      if (!toMiddles) consider(positionOf(cell, vertex), vertex);
    }
    if (toMiddles) consider(middle, {});
    return least;
  };
  tree_.search([&](const Bounds& box) { return box.distanceTo(position); }, least, visit);
  return nearest;
}

size_t EarlierPainting::copyCorners(const SurfacePoints& points, const CornerField& field,
                                    std::span<Corner> corners) const {
  const CornerField oldField = RotationField(earlier_.surface).corners();
  std::atomic<size_t> copied = 0;
  parallelRanges(static_cast<int>(corners.size()), 1024, [&](int first, int end) {
    for (int point = first; point < end; ++point) {
      const Axes& axes = points.axes[point];
      const std::optional<Place> place = nearestTo(points.positions[point], axes.normal(), false);
      if (!place) continue;
      const Corner old = (*earlier_.tiles().cornersOf(earlier_.cellAt(place->cell)))[place->vertex];
      const size_t from = earlier_.surface.pointIndexOf(place->cell, place->vertex);
      const bool plain = old.rotation() == oldField[from].rotation() &&
                         !earlier_.tiles().material(old.material()).oriented;
      corners[point] =
          Corner(old.material(), plain ? field[point].rotation()
                                       : axes.towards(points_.axes[from].topOf(old.rotation())));
      ++copied;
    }
  });
  return copied;
}

void EarlierPainting::copyCells(World& world) const {
  const auto isMarked = [](const Cell& cell) { return cell.empty() || cell.locked(); };
  if (earlier_.overlays.empty() && !earlier_.ground.anyOf(isMarked)) return;
  const Surface& surface = world.surface;
  std::vector<std::optional<CellRef>> sources(surface.cellCount());
  parallelRanges(static_cast<int>(sources.size()), 1024, [&](int first, int end) {
    for (int index = first; index < end; ++index) {
      const CellRef cell = surface.cellAt(index);
      const std::optional<Place> place = nearestTo(
          world.geometry.positionAt(surface, cell.patch, glm::vec2(cell.x, cell.y) + 0.5F),
          world.geometry.normalOf(surface, cell), true);
      if (place) sources[index] = place->cell;
    }
  });

  std::vector<Target> holes;
  std::vector<Target> locks;
  for (size_t index = 0; index < sources.size(); ++index) {
    if (!sources[index] || !isMarked(earlier_.cellAt(*sources[index]))) continue;
    (earlier_.cellAt(*sources[index]).empty() ? holes : locks).push_back({surface.cellAt(index)});
  }
  Painter painter(surface, world.tiles(), world.seed, world.ground);
  painter.erase(holes);
  painter.setLocked(locks, true);
  std::vector<uint8_t> kinds(sources.size());
  for (const CellChannel<OverlayCell>& overlay : earlier_.overlays) {
    std::ranges::transform(sources, kinds.begin(), [&](const std::optional<CellRef>& source) {
      return source ? overlay.get(*source).kind : 0;
    });
    world.addOverlay(kinds);
  }
}

}  // namespace quadrel

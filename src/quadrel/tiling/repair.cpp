// Bands are mended in parallel with their borders held still. One search then takes what is left.
#include "quadrel/tiling/repair.hpp"

#include <algorithm>
#include <atomic>

#include "quadrel/base/error.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/tiling/bands.hpp"
#include "quadrel/tiling/rotation_field.hpp"
#include "quadrel/tiling/row_scan.hpp"
#include "quadrel/tiling/search.hpp"

namespace quadrel {
namespace {

constexpr int kBandPatience = 3;
constexpr int kRepairPatience = 60;

/// A bit for each point, which threads may set at once.
class PointFlags {
 public:
  explicit PointFlags(size_t count) : words_(count / 64 + 1) {}
  void set(size_t point) { words_[point / 64] |= uint64_t{1} << point % 64; }
  bool operator[](size_t point) const {
    return (words_[point / 64].load(std::memory_order_relaxed) >> point % 64 & 1) != 0;
  }

 private:
  std::vector<std::atomic<uint64_t>> words_;
};

struct FieldStore {
  const Surface& surface;
  std::span<Corner> field;
  const PointFlags* lines;  ///< Points that keep their material, if not null.

  Fan fanAt(CellRef cell, Vertex vertex) const { return surface.fanAt(cell, vertex); }
  Corners corners(CellRef cell) const { return cornersOf(surface, field, cell); }
  Pin pin(CellRef cell, Vertex vertex) const {
    return lines != nullptr && (*lines)[surface.pointIndexOf(cell, vertex)] ? Pin::Material
                                                                            : Pin::Free;
  }
  static int badness(const Corners& corners) { return badnessOf(corners); }
  void write(CellRef cell, Vertex vertex, Corner value) const {
    field[surface.pointIndexOf(cell, vertex)] = value;
  }
};

/// A field seen from one band, which reads and writes nothing that another band may write.
struct BandStore : FieldStore {
  CellRect band;

  bool isInner(CellRef cell, Vertex vertex) const {
    const int x = cell.x + offsetOf(vertex).x;
    const int y = cell.y + offsetOf(vertex).y;
    return x > band.x0 && x < band.x1 && y > band.y0 && y < band.y1;
  }
  Pin pin(CellRef cell, Vertex vertex) const {
    return isInner(cell, vertex) ? FieldStore::pin(cell, vertex) : Pin::Locked;
  }
  Fan fanAt(CellRef cell, Vertex vertex) const {
    Fan fan;
    fan.size = isInner(cell, vertex) ? 4 : 1;
    for (int i = 0; i < fan.size; ++i) {
      const Vertex theirs = vertex + Rotation(i);
      fan.blades[i].vertex = theirs;
      fan.blades[i].cell = {cell.patch, cell.x + offsetOf(vertex).x - offsetOf(theirs).x,
                            cell.y + offsetOf(vertex).y - offsetOf(theirs).y};
    }
    return fan;
  }
};

QUADREL_VECTORISED
void flagIllegal(const Corner* __restrict top, const Corner* __restrict bottom, int width,
                 uint8_t* __restrict flags) {
  for (int x = 0; x < width; ++x) {
    flags[x] = badnessOf(top[x], bottom[x], bottom[x + 1], top[x + 1]) != 0 ? 1 : 0;
  }
}

struct BandResult {
  std::vector<CellRef> unsolved;
  std::vector<PointChange> changes;
};

/// For an illegal cell, the material that its surroundings are mostly made of, if there is one. Its
/// other corners belong to lines or specks on that background, and repair should widen those.
std::optional<int> backgroundOf(const Surface& surface, std::span<const Corner> field,
                                CellRef cell) {
  const PatchSize size = surface.patch(cell.patch);
  const Corners corners = cornersOf(surface, field, cell);
  std::array<int, 4> counts{};
  int total = 0;
  const auto countWithin = [&](int reach) {
    const int left = std::max(cell.x - reach, 0);
    const int right = std::min(cell.x + 1 + reach, size.width);
    for (int y = std::max(cell.y - reach, 0); y <= std::min(cell.y + 1 + reach, size.height); ++y) {
      const Corner* row = &field[surface.pointIndexOf({cell.patch, 0, y})];
      for (int x = left; x <= right; ++x) {
        for (int i = 0; i < 4; ++i)
          counts[i] += row[x].material() == corners.values[i].material() ? 1 : 0;
      }
      total += right - left + 1;
    }
  };
  // Near points count twice, so that a line that leaves a wide area is still seen as one.
  countWithin(1);
  countWithin(2);
  const int most = std::ranges::max(counts);
  if (10 * most < 3 * total) return std::nullopt;  // Noise has no background.
  // Lines that meet at a low angle crowd the near points, and only a wider look shows the ground.
  if (4 * most < 3 * total) countWithin(5);
  return corners.values[std::ranges::max_element(counts) - counts.begin()].material();
}

/// Lists a band's illegal cells, and flags the points of the lines that pass through them.
std::vector<CellRef> survey(const Surface& surface, std::span<const Corner> field,
                            const CellRect& band, PointFlags& lines) {
  std::vector<uint8_t> flags(band.width() + kScanPadding);
  std::vector<CellRef> illegal;
  for (int y = band.y0; y < band.y1; ++y) {
    const Corner* top = &field[surface.pointIndexOf({band.patch, 0, y})];
    flagIllegal(top, top + band.width() + 1, band.width(), flags.data());
    forEachFlagged(flags.data(), band.width(), [&](int x) {
      illegal.push_back({band.patch, x, y});
    });
  }
  for (const CellRef cell : illegal) {
    const std::optional<int> background = backgroundOf(surface, field, cell);
    for (const Vertex vertex : Vertex::all()) {
      const size_t point = surface.pointIndexOf(cell, vertex);
      if (background && field[point].material() != *background) lines.set(point);
    }
  }
  return illegal;
}

BandResult repairBand(BandStore store, const std::vector<CellRef>& illegal) {
  if (illegal.empty()) return {};
  Search search(store.surface, store);
  std::vector<CellRef> unsolved = search.run(illegal, kBandPatience);
  return {std::move(unsolved), search.finish()};
}

/// Makes the copies of each point on a link agree. An extraordinary point shares only its material.
void joinLinks(const Surface& surface, std::span<Corner> field) {
  for (const Link& link : surface.links()) {
    for (const Link::End& end : link.ends) {
      for (int along = 0; along < link.length; ++along) {
        const CellRef cell = surface.cellAlong(end.patch, end.edge, end.start + along);
        const Fan fan = surface.fanAt(cell, startOf(end.edge));
        const auto indexOf = [&](const Fan::Blade& b) {
          return surface.pointIndexOf(b.cell, b.vertex);
        };
        const Fan::Blade& first = *std::ranges::min_element(fan, {}, indexOf);
        const Corner value = field[indexOf(first)] - first.turn;
        for (const Fan::Blade& blade : fan) {
          Corner& copy = field[indexOf(blade)];
          copy = fan.extraordinary ? Corner(value.material(), copy.rotation()) : value + blade.turn;
        }
      }
    }
  }
}

/// A field in which only some points may change, and those only in rotation.
struct ConfinedStore : FieldStore {
  Pin pin(CellRef cell, Vertex vertex) const {
    return (*lines)[surface.pointIndexOf(cell, vertex)] ? Pin::Material : Pin::Locked;
  }
};

}  // namespace

// A whirl is a half turn that its own cell's corners cannot mend.
void plugWhirls(const Surface& surface, std::span<Corner> corners,
                std::span<const std::optional<int>> plugs) {
  if (std::ranges::none_of(plugs, [](std::optional<int> plug) { return plug.has_value(); })) return;
  joinLinks(surface, corners);
  const auto pluggable = [&](CellRef cell) -> std::optional<Vertex> {
    const Corners own = cornersOf(surface, corners, cell);
    for (const Vertex vertex : Vertex::all()) {
      if (plugs[own[vertex].material()] &&
          std::ranges::count(own.values, own[vertex] + kHalfTurn) > 0)
        return vertex;
    }
    return std::nullopt;
  };
  PointFlags loose(corners.size());
  std::vector<CellRef> cells;
  for (const CellRect& band : surface.bands()) {
    forEachCell(band, [&](CellRef cell) {
      if (!pluggable(cell)) return;
      cells.push_back(cell);
      for (const Vertex vertex : Vertex::all()) {
        for (const Fan::Blade& blade : surface.fanAt(cell, vertex))
          loose.set(surface.pointIndexOf(blade.cell, blade.vertex));
      }
    });
  }
  ConfinedStore store{{surface, corners, &loose}};
  for (const CellRef cell : Search(surface, store).run(cells, kRepairPatience)) {
    const std::optional<Vertex> vertex = pluggable(cell);
    if (!vertex) continue;
    const int plug = *plugs[store.corners(cell)[*vertex].material()];
    for (const Fan::Blade& blade : surface.fanAt(cell, *vertex))
      store.write(blade.cell, blade.vertex, Corner(plug, blade.turn));
  }
}

size_t repairCorners(const Surface& surface, std::span<Corner> corners, const Progress& progress) {
  joinLinks(surface, corners);
  const std::vector<CellRect> bands = surface.bands();

  PointFlags lines(corners.size());
  std::vector<std::vector<CellRef>> illegal(bands.size());
  forEachBand(bands, progress, "Finding illegal cells",
              [&](int band) { illegal[band] = survey(surface, corners, bands[band], lines); });
  std::vector<BandResult> results(bands.size());
  forEachBand(bands, progress, "Repairing", [&](int band) {
    results[band] = repairBand({{surface, corners, &lines}, bands[band]}, illegal[band]);
  });

  std::vector<CellRef> unsolved;
  std::vector<PointChange> changes;
  for (const BandResult& result : results) {
    unsolved.insert(unsolved.end(), result.unsolved.begin(), result.unsolved.end());
    changes.insert(changes.end(), result.changes.begin(), result.changes.end());
  }
  FieldStore store{surface, corners, &lines};
  Search search(surface, store);
  unsolved = search.run(unsolved, kBandPatience);
  // Where lines cross or crowd, one has to give way.
  store.lines = nullptr;
  unsolved = search.run(unsolved, kRepairPatience);
  if (!unsolved.empty()) {
    const RotationField field(surface);
    const auto legal = [&](CellRef cell, Vertex vertex) { return field.at(cell, vertex); };
    search.force(unsolved, -1, legal);
  }

  // A point that both passes changed counts once, or not at all if it is back where it began.
  size_t count = changes.size();
  for (const PointChange& late : search.finish()) {
    const auto early = std::ranges::lower_bound(changes, late.point, {}, &PointChange::point);
    if (early == changes.end() || early->point != late.point) {
      ++count;
    } else if (corners[late.point] == early->before) {
      --count;
    }
  }
  return count;
}

}  // namespace quadrel

#include "quadrel/tiling/surface.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <unordered_set>

#include "quadrel/base/error.hpp"
#include "quadrel/tiling/rotation_field.hpp"

namespace quadrel {
namespace {

int positionAlong(PatchSize size, CellRef cell, Edge edge) {
  const std::array positions{cell.y, cell.x, size.height - 1 - cell.y, size.width - 1 - cell.x};
  return positions[edge.index()];
}

int lastAtOrBefore(std::span<const size_t> starts, size_t index) {
  return static_cast<int>(std::ranges::upper_bound(starts, index) - starts.begin()) - 1;
}

}  // namespace

Surface::Surface(std::vector<PatchSize> patches, std::vector<Link> links)
    : tables_(std::make_shared<Tables>(Tables{std::move(patches), std::move(links)})),
      patches_(tables_->patches) {
  if (patches_.size() > limits::kPatches) {
    throw Error(Cause::TooLarge,
                fmt::format("{} patches; the limit is {}", patches_.size(), limits::kPatches));
  }
  uint64_t cells = 0;
  for (const auto [width, height] : patches_) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::kCellsPerSide) {
      throw Error(std::min(width, height) < 1 ? Cause::Malformed : Cause::TooLarge,
                  fmt::format("a size of {}x{} cells; each side must be from 1 to {}", width,
                              height, limits::kCellsPerSide));
    }
    cells += static_cast<uint64_t>(width) * height;
    tables_->firstCell.push_back(tables_->firstCell.back() + static_cast<size_t>(width) * height);
    tables_->firstPoint.push_back(tables_->firstPoint.back() +
                                  static_cast<size_t>(width + 1) * (height + 1));
  }
  firstCell_ = tables_->firstCell;
  firstPoint_ = tables_->firstPoint;
  if (cells > limits::kCells) {
    throw Error(Cause::TooLarge, fmt::format("{} cells would not fit in memory; the limit is {}",
                                             cells, limits::kCells));
  }
  tables_->crossings.resize(patches_.size() * 4);
  for (size_t link = 0; link < tables_->links.size(); ++link) addLink(static_cast<int>(link));
  findExtraordinaryPoints();

  // Repair falls back on the rotation field, so with one it always ends.
  const auto turns = [](const Link& link) {
    return turnBetween(link.ends[0].edge, link.ends[1].edge) != Rotation();
  };
  if (std::ranges::any_of(tables_->links, turns) && !RotationField(*this).isLegal()) {
    throw Error(
        Cause::Unsupported,
        "no rotations fit this surface; its patches need more cells for the turns between them");
  }
}

void Surface::addLink(int index) {
  const Link& link = tables_->links[index];
  for (int side = 0; side < 2; ++side) {
    const Link::End& end = link.ends[side];
    if (end.patch < 0 || end.patch >= patchCount() || end.start < 0 || link.length < 1 ||
        link.length > patch(end.patch).along(end.edge) - end.start) {
      throw Error(Cause::Malformed, fmt::format("link {} does not lie on a patch's edge", index));
    }
    std::vector<Crossing>& siblings = tables_->crossings[end.patch * 4 + end.edge.index()];
    for (const Crossing sibling : siblings) {
      const Link& other = tables_->links[sibling / 2];
      const int start = other.ends[sibling % 2].start;
      if (start < end.start + link.length && end.start < start + other.length)
        throw Error(Cause::Malformed, fmt::format("links {} and {} overlap", sibling / 2, index));
    }
    siblings.push_back(index * 2 + side);
  }
}

// Only where a link ends can other than four cells meet, and one of its two sides starts there.
void Surface::findExtraordinaryPoints() {
  std::unordered_set<size_t> seen;
  for (const Link& link : tables_->links) {
    for (const Link::End& end : link.ends) {
      const Fan fan = fanAt(cellAlong(end.patch, end.edge, end.start), startOf(end.edge));
      if (!fan.extraordinary || !seen.insert(identityOf(fan)).second) continue;
      for (const Fan::Blade& blade : fan) {
        if (!fanAt(blade.cell, blade.vertex + kQuarterTurn).extraordinary) continue;
        throw Error(Cause::Unsupported,
                    fmt::format("patch {} has two extraordinary points one cell apart; they need "
                                "at least two cells between them",
                                blade.cell.patch));
      }
      tables_->extraordinary.push_back(fan);
    }
  }
}

CellRef Surface::cellAt(size_t index) const {
  const int owner = lastAtOrBefore(firstCell_, index);
  const auto offset = static_cast<int>(index - firstCell_[owner]);
  return {owner, offset % patch(owner).width, offset / patch(owner).width};
}

CellRef Surface::pointAt(size_t index) const {
  const int owner = lastAtOrBefore(firstPoint_, index);
  const auto offset = static_cast<int>(index - firstPoint_[owner]);
  return {owner, offset % (patch(owner).width + 1), offset / (patch(owner).width + 1)};
}

CellRef Surface::cellAlong(int patch, Edge edge, int position) const {
  const int right = patches_[patch].width - 1;
  const int bottom = patches_[patch].height - 1;
  const std::array<Offset, 4> places{
      {{0, position}, {position, bottom}, {right, bottom - position}, {right - position, 0}}};
  return {patch, places[edge.index()].x, places[edge.index()].y};
}

std::optional<Neighbour> Surface::acrossLink(CellRef cell, Edge edge) const {
  const int position = positionAlong(patch(cell.patch), cell, edge);
  for (const Crossing crossing : tables_->crossings[cell.patch * 4 + edge.index()]) {
    const Link& link = tables_->links[crossing / 2];
    const int offset = position - link.ends[crossing % 2].start;
    if (offset < 0 || offset >= link.length) continue;
    const Link::End& far = link.ends[1 - crossing % 2];
    return Neighbour{cellAlong(far.patch, far.edge, far.start + link.length - 1 - offset), far.edge,
                     turnBetween(edge, far.edge), crossing};
  }
  return std::nullopt;
}

Fan Surface::fanAt(CellRef cell, Vertex vertex) const {
  Fan fan;
  const Offset point{cell.x + offsetOf(vertex).x, cell.y + offsetOf(vertex).y};
  if (patch(cell.patch).surrounds(point.x, point.y)) {
    for (; fan.size < 4; vertex = endOf(edgeFrom(vertex) + kHalfTurn))
      fan.blades[fan.size++] = {
          {cell.patch, point.x - offsetOf(vertex).x, point.y - offsetOf(vertex).y},
          vertex,
          {},
          kWithinPatch};
    fan.closed = true;
    return fan;
  }

  const auto append = [&](const Fan::Blade& blade) {
    if (fan.size == limits::kCellsAtPoint) {
      throw Error(Cause::TooLarge, fmt::format("more than {} cells meet at a corner of patch {}",
                                               limits::kCellsAtPoint, cell.patch));
    }
    fan.blades[fan.size++] = blade;
  };
  const auto startAt = [&](int blade) {
    std::rotate(fan.blades.begin(), fan.blades.begin() + blade, fan.blades.begin() + fan.size);
    fan.origin = (fan.size - blade) % fan.size;
  };

  append({cell, vertex, {}, kWithinPatch});
  for (Fan::Blade at = fan.blades[0]; const auto next = across(at.cell, edgeFrom(at.vertex));) {
    at = {next->cell, endOf(next->edge), at.turn + next->turn, next->crossing};
    if (at.cell != cell || at.vertex != vertex) {
      append(at);
      continue;
    }
    fan.blades[0].crossing = at.crossing;
    fan.closed = true;
    fan.extraordinary = fan.size != 4;
    const auto* linked =
        std::ranges::find_if(fan, [](const auto& blade) { return blade.crossing != kWithinPatch; });
    if (linked != fan.end()) startAt(static_cast<int>(linked - fan.begin()));
    // Blades that now come before the origin are reached backward, without the turn of a full lap.
    for (int i = 0; i < fan.origin; ++i) fan.blades[i].turn = fan.blades[i].turn - at.turn;
    return fan;
  }

  // The fan is open: gather the other way round too, then put those blades first.
  const int forward = fan.size;
  for (int at = 0; const auto next = across(fan.blades[at].cell, edgeInto(fan.blades[at].vertex));
       at = fan.size - 1) {
    if (next->crossing != kWithinPatch) fan.blades[at].crossing = next->crossing ^ 1;
    append({next->cell, startOf(next->edge), fan.blades[at].turn + next->turn, kWithinPatch});
  }
  std::reverse(fan.blades.begin() + forward, fan.blades.begin() + fan.size);
  startAt(forward);
  return fan;
}

size_t Surface::identityOf(const Fan& fan) const {
  size_t least = SIZE_MAX;
  for (const Fan::Blade& blade : fan)
    least = std::min(least, pointIndexOf(blade.cell, blade.vertex));
  return least;
}

std::vector<CellRect> Surface::bands() const {
  constexpr int kRows = 64;
  std::vector<CellRect> bands;
  for (int index = 0; index < patchCount(); ++index) {
    const auto [width, height] = patch(index);
    for (int y = 0; y < height; y += kRows) {
      bands.push_back({index, 0, y, width, std::min(y + kRows, height)});
    }
  }
  return bands;
}

}  // namespace quadrel

#include "quadrel/formats/nel/nel_surface.hpp"

#include <map>
#include <tuple>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"

namespace quadrel::nel {
namespace {

class Linker {
 public:
  explicit Linker(std::span<const ZoneRecord> zones) : zones_(zones) {
    for (int index = 0; index < std::ssize(zones); ++index) {
      const ZoneRecord& zone = zones[index];
      if (const auto [other, isNew] = byId_.emplace(zone.id, index); !isNew) {
        throwFileError(Cause::Malformed, zone.path, "this and {} are both zone {}",
                       zones[other->second].path.string(), zone.id);
      }
    }
  }

  std::vector<Link> run(const Path& folder, Notices& notices) && {
    for (int zone = 0; zone < std::ssize(zones_); ++zone) {
      for (int patch = 0; patch < std::ssize(zones_[zone].patches); ++patch) {
        for (const Edge edge : Edge::all()) linkEdge({zone, patch, edge});
      }
    }
    const auto report = [&](const std::vector<Side>& sides, std::string_view why) {
      if (sides.empty()) return;
      addFileNotice(notices, folder,
                    "{} edges are left open because {}; the first is edge {} of patch {} in {}",
                    sides.size(), why, sides[0].edge.index(), sides[0].patch,
                    zones_[sides[0].zone].path.filename().string());
    };
    report(outward_, "they lead to zones that are absent");
    report(uneven_, "their two sides have different numbers of cells");
    report(oneWay_, "their other side does not link back");
    return std::move(links_);
  }

 private:
  struct Side {
    int zone = 0;
    int patch = 0;
    Edge edge;
    bool operator==(const Side&) const = default;
  };

  const PatchRecord& patchOf(Side side) const { return zones_[side.zone].patches[side.patch]; }
  const LinkRecord& linkOf(Side side) const { return patchOf(side).links[side.edge.index()]; }
  int lengthOf(Side side) const { return patchOf(side).size.along(side.edge); }
  Link::End endAt(Side side, int start) const {
    return {zones_[side.zone].firstPatch + side.patch, side.edge, start};
  }

  /// Nothing if that zone is absent.
  std::optional<Side> beyond(Side side, int part) const {
    const LinkRecord& link = linkOf(side);
    const auto zone = byId_.find(link.zone);
    if (zone == byId_.end()) return std::nullopt;
    const ZoneRecord& other = zones_[zone->second];
    if (link.patches[part] >= other.patches.size()) {
      throwFileError(Cause::Malformed, zones_[side.zone].path,
                     "byte {}: patch {} links to patch {} of {}, which has {}", link.offset,
                     side.patch, link.patches[part], other.path.filename().string(),
                     other.patches.size());
    }
    return Side{zone->second, link.patches[part], Edge(link.edges[part])};
  }

  void linkEdge(Side mine) {
    const int count = linkOf(mine).count;
    if (count == 0) return;
    if (!beyond(mine, 0)) {
      if (count != LinkRecord::kSmallSide) outward_.push_back(mine);
      return;
    }
    for (int part = 0; part < count && count != LinkRecord::kSmallSide; ++part) {
      const Side theirs = *beyond(mine, part);
      const bool mutual = theirs != mine && beyond(theirs, 0) == mine &&
                          linkOf(theirs).count == (count == 1 ? 1 : LinkRecord::kSmallSide);
      const int length = lengthOf(theirs);
      const bool isSecondSide = std::tuple(theirs.zone, theirs.patch, theirs.edge.index()) <
                                std::tuple(mine.zone, mine.patch, mine.edge.index());
      if (!mutual) {
        oneWay_.push_back(mine);
      } else if (count == 1 && isSecondSide) {
        continue;  // The first side has already handled this link.
      } else if (length * count != lengthOf(mine)) {
        uneven_.push_back(mine);
      } else {
        links_.push_back({{endAt(mine, part * length), endAt(theirs, 0)}, length});
      }
    }
  }

  std::span<const ZoneRecord> zones_;
  std::map<int, int> byId_;
  std::vector<Link> links_;
  std::vector<Side> outward_;
  std::vector<Side> uneven_;
  std::vector<Side> oneWay_;
};

float typicalCellSize(const Surface& surface, const Geometry& geometry) {
  double total = 0;
  for (int patch = 0; patch < surface.patchCount(); ++patch) {
    const auto& points = geometry.patches[patch].points;
    const auto [width, height] = surface.patch(patch);
    total += glm::distance(points[0], points[3]) * static_cast<double>(height) +
             glm::distance(points[0], points[12]) * static_cast<double>(width);
  }
  return std::max(static_cast<float>(total / 2 / static_cast<double>(surface.cellCount())), 0.001F);
}

}  // namespace

Zones readZones(const Path& folder, const std::vector<Path>& files, Notices& notices) {
  Zones zones;
  zones.records.resize(files.size());
  parallelFor(static_cast<int>(files.size()), [&](int index) {
    zones.records[index] = parseZone(readFile(files[index]), files[index]);
  });
  std::vector<PatchSize> sizes;
  for (ZoneRecord& zone : zones.records) {
    zone.firstPatch = static_cast<int>(sizes.size());
    for (const PatchRecord& patch : zone.patches) {
      sizes.push_back(patch.size);
      zones.geometry.patches.push_back(patch.curve);
    }
  }
  if (sizes.empty()) throw fileError(Cause::Malformed, folder, "the zones have no patches");
  std::vector<Link> links = Linker(zones.records).run(folder, notices);
  try {
    zones.surface = Surface(std::move(sizes), std::move(links));
  } catch (const Error& error) {
    throw fileError(error.cause(), folder, error.what());
  }
  zones.geometry.shape = Geometry::Shape::Bezier;
  zones.geometry.cellSize = typicalCellSize(zones.surface, zones.geometry);
  weld(zones.surface, zones.geometry.patches.edit(), zones.geometry.cellSize / 8);
  return zones;
}

}  // namespace quadrel::nel

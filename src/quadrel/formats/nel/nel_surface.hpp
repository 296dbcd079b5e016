// A landscape's zones, joined into one surface.
#pragma once

#include "quadrel/base/notices.hpp"
#include "quadrel/formats/nel/nel_records.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel::nel {

struct Zones {
  std::vector<ZoneRecord> records;
  Surface surface;  ///< It has the patches of `records` in order.
  Geometry geometry;
};

/// A link is left open if its zone is absent, if the two sides have different numbers of cells, or
/// if the other side does not link back. `folder` is for messages.
Zones readZones(const Path& folder, const std::vector<Path>& files, Notices& notices);

/// Each zone rounds its control points to a grid of its own, which leaves cracks of a few
/// centimetres between zones. This gives linked borders the same curve. It moves no point by more
/// than `reach`, so patches that really lie apart stay where they are.
void weld(const Surface& surface, std::span<BezierPatch> patches, float reach);

/// Zones store no cameras, so these are chosen from the shape of a world of curved
/// patches: from the air, from the ground, from the highest place, and of the whole.
std::vector<Viewpoint> chooseViewpoints(const World& world);

}  // namespace quadrel::nel

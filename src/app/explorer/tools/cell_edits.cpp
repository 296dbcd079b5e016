// The edits that the painting tools share.
#include <functional>
#include <utility>

#include "app/explorer/tools/abstract_tool.hpp"
#include "quadrel/world/geometry/upright.hpp"

namespace quadrel::app {
namespace {

std::vector<TargetRun> excludeCells(std::span<const TargetRun> region,
                                    const std::function<bool(CellRef)>& isExcluded) {
  std::vector<Target> targets = targetsOf(region);
  std::erase_if(targets, [&](const Target& target) { return isExcluded(target.cell); });
  return runsOf(targets);
}

/// Runs `edit` on `region`. If `Editor` refuses that because of a lock, and the brush is not
/// strict, runs it again on the cells that touch no lock.
void editAroundLocks(
    Stroke& stroke, std::span<const TargetRun> region,
    const std::function<std::optional<Refusal>(std::span<const TargetRun>)>& edit) {
  std::optional<Refusal> refusal = edit(region);
  if (refusal && refusal->reason == Refusal::Reason::Locked && !stroke.brush.strict) {
    refusal =
        edit(excludeCells(region, [&](CellRef cell) { return touchesLock(stroke.world, cell); }));
  }
  if (refusal) stroke.refusal = refusal;
}

}  // namespace

uint8_t getAutotileAt(const World& world, CellRef cell, int overlay) {
  if (overlay >= std::ssize(world.overlays)) return 0;
  const uint8_t autotileId = world.overlays[overlay].get(cell).kind;
  return autotileId != 0 && (*world.art.autotiles)[autotileId - 1].outsideOf == 0 ? autotileId : 0;
}

std::vector<TargetRun> applyLimit(const Stroke& stroke, std::vector<TargetRun> region) {
  if (!stroke.brush.limited) return region;
  return excludeCells(region,
                      [&](CellRef cell) { return !stroke.brush.limit.allows(stroke.world, cell); });
}

void paintRegion(Stroke& stroke, std::vector<TargetRun> region, const Progress& progress) {
  const World& world = stroke.world;
  Editor& editor = stroke.editor;
  Brush& brush = stroke.brush;
  region = applyLimit(stroke, std::move(region));
  if (brush.autotileId != 0)
    return editor.paintOverlay(targetsOf(region), brush.resolveOverlay(world), brush.autotileId);
  if (world.tiles().materialCount() == 0) return;
  if (world.capabilities.uprightPainting && world.tiles().material(brush.material).oriented) {
    std::vector<Target> targets = targetsOf(region);
    standUpright(world.surface, world.geometry, targets);
    region = runsOf(targets);
  }
  const Paint paint{Corner(brush.material, brush.rotation), brush.variation, brush.strict};
  editAroundLocks(stroke, region, [&](std::span<const TargetRun> cells) {
    return editor.paint(cells, paint, progress);
  });
}

void eraseRegion(Stroke& stroke, std::vector<TargetRun> region) {
  Editor& editor = stroke.editor;
  region = applyLimit(stroke, std::move(region));
  if (stroke.brush.autotileId != 0)
    return editor.eraseAutotile(targetsOf(region), stroke.brush.autotileId);
  editAroundLocks(stroke, region,
                  [&](std::span<const TargetRun> cells) { return editor.erase(targetsOf(cells)); });
}

}  // namespace quadrel::app

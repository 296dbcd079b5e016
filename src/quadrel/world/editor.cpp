#include "quadrel/world/editor.hpp"

#include <cassert>
#include <cmath>
#include <numeric>
#include <utility>

#include "quadrel/world/clearance.hpp"
#include "quadrel/world/editing/edit_steps.hpp"
#include "quadrel/world/editing/retile.hpp"
#include "quadrel/world/water/lakes.hpp"

namespace quadrel {
namespace {

/// Gives `world` new `heights`, except at locked points, and fits its water to them.
WaterLoss replaceHeights(World& world, std::span<const float> heights) {
  assert(world.geometry.takesHeights() && heights.size() == world.surface.pointCount());
  const World before = world;
  world.geometry.heights = {world.surface, std::vector(heights.begin(), heights.end())};
  restoreLockedPoints(before, world);
  return refitWaterBodies(before, world);
}

glm::ivec2 findNearestPoint(const World& world, glm::vec2 position) {
  const PatchSize size = world.surface.patch(0);
  return glm::clamp(glm::round(position), glm::vec2(0), glm::vec2(size.width, size.height));
}

}  // namespace

Editor::Editor(World& world, std::function<void(const ChangeSet&)> onChange)
    : world_(world), onChange_(std::move(onChange)) {
  resetPainter();
}

void Editor::resetPainter() {
  bank_ = world_.art.bank;
  painter_.emplace(world_.surface, bank_->tiles, world_.seed, world_.ground);
  defaultTints_ = usualTints(world_);
}

void Editor::notify(const ChangeSet& changes) {
  ++revision_;
  if (changes.needsRebuild()) resetPainter();
  tintsPainted_ = tintsPainted_ || (!changes.tints.empty() && changes.ground.empty());
  if (onChange_) onChange_(changes);
}

bool Editor::applyEdit(const std::function<void(const World& before)>& edit) {
  World before = world_;
  try {
    edit(before);
    restoreLockedPoints(before, world_);
  } catch (...) {
    world_ = std::move(before);
    throw;
  }
  const ChangeSet changes = findChanges(before, world_);
  if (changes.empty()) {
    world_ = std::move(before);  // The edit may have added a channel or copied a chunk.
    return false;
  }
  if (!strokeStart_) strokeStart_ = std::move(before);
  notify(changes);
  return true;
}

std::optional<Refusal> Editor::editGround(const std::function<std::optional<Refusal>()>& edit) {
  std::optional<Refusal> refusal;
  applyEdit([&](const World& before) {
    refusal = edit();
    if (refusal) world_.ground = before.ground;
    keepClearances(world_, before.ground);
    if (!world_.tints.empty() && world_.capabilities.dynamicLighting)
      retint(world_, before.ground, defaultTints_);
  });
  return refusal;
}

std::optional<Refusal> Editor::paint(std::span<const Target> targets, Paint paint,
                                     const Progress& progress) {
  return this->paint(runsOf(targets), paint, progress);
}

std::optional<Refusal> Editor::paint(std::span<const TargetRun> runs, Paint paint,
                                     const Progress& progress) {
  constexpr size_t kMinBulkCellCount = 1 << 12;
  progress.report("Painting", 0);
  if (std::exchange(tintsPainted_, false)) defaultTints_ = usualTints(world_);
  paint.continuesStroke = std::exchange(strokePaint_, paint.corner) == paint.corner;
  return editGround([&] {
    if (cellCountOf(runs) < kMinBulkCellCount)
      return painter_->place(targetsOf(runs), paint).refusal;
    // The painter counts parts that are rolled back as painted, so they must end its stroke.
    strokePaint_.reset();
    const std::optional<Refusal> refusal = paintInParts(*painter_, runs, paint, progress);
    if (!refusal) strokePaint_ = paint.corner;
    return refusal;
  });
}

std::optional<Refusal> Editor::erase(std::span<const Target> targets) {
  strokePaint_.reset();
  return editGround([&] { return painter_->erase(targets).refusal; });
}

void Editor::reroll(std::span<const Target> targets, const Variation& variation) {
  editGround([&] { return painter_->reroll(targets, variation).refusal; });
}

void Editor::setLocked(std::span<const Target> targets, bool locked) {
  applyEdit([&](const World& /*before*/) { painter_->setLocked(targets, locked); });
}

size_t Editor::mend() {
  size_t repairedCellCount = 0;
  editGround([&] {
    repairedCellCount = painter_->mend().repairedCells;
    return std::nullopt;  // The repairs are kept even if a fault remains.
  });
  return repairedCellCount;
}

void Editor::paintOverlay(std::span<const Target> targets, int overlay, uint8_t kind) {
  assert(overlay >= 0 && overlay < limits::kOverlays && kind <= world_.art.autotiles->size());
  applyEdit([&](const World& /*before*/) {
    while (overlay >= std::ssize(world_.overlays)) world_.overlays.emplace_back(world_.surface);
    quadrel::paintOverlay(world_.surface, world_.overlays[overlay],
                          excludeLockedCells(world_, targets), kind,
                          joiningsOf(*world_.art.autotiles));
  });
}

void Editor::eraseAutotile(std::span<const Target> targets, uint8_t autotileId) {
  for (int overlay = 0; overlay < std::ssize(world_.overlays); ++overlay) {
    std::vector<Target> matches;
    std::ranges::copy_if(targets, std::back_inserter(matches), [&](const Target& target) {
      return world_.overlays[overlay].get(target.cell).kind == autotileId;
    });
    paintOverlay(matches, overlay, 0);
  }
}

void Editor::sculpt(const Waypoint& centre, const Chisel& chisel) {
  assert(canSculpt());
  applyEdit([&](const World& before) {
    quadrel::sculpt(world_, centre, chisel, (strokeStart_ ? *strokeStart_ : before).geometry);
  });
}

void Editor::buildRamp(const Waypoint& from, const Waypoint& to, Falloff falloff,
                       const std::optional<Limit>& limit) {
  assert(canSculpt());
  applyEdit([&](const World& /*before*/) { quadrel::buildRamp(world_, from, to, falloff, limit); });
}

WaterLoss Editor::setHeights(std::span<const float> heights) {
  endStroke();
  World changed = world_;
  const WaterLoss loss = replaceHeights(changed, heights);
  if (!findChanges(world_, changed).empty()) replaceWorld(std::move(changed));
  return loss;
}

WaterLoss Editor::predictWaterLoss(std::span<const float> heights) const {
  World snapshot = world_;
  return world_.water.empty() ? WaterLoss() : replaceHeights(snapshot, heights);
}

void Editor::tint(const Waypoint& centre, Falloff falloff, glm::u8vec3 colour, float amount) {
  applyEdit([&](const World& /*before*/) { paintTint(world_, centre, falloff, colour, amount); });
}

void Editor::clearTint() {
  applyEdit([&](const World& before) {
    if (!before.tints.empty()) world_.tints = PointChannel<Tint>(world_.surface, kNoTint);
  });
}

std::optional<Refusal> Editor::layPath(std::span<const Waypoint> waypoints, float width,
                                       Corner paint) {
  endStroke();
  const PathPlan plan = planPath(world_, waypoints, width);
  if (plan.paved.empty()) return std::nullopt;
  const Surface& surface = world_.surface;
  // Where it joins a path of the same material, the nearer border of the two is no border.
  std::vector<int> digits;
  digits.reserve(plan.points.size());
  const auto isPaved = [&](CellRef point) {
    return world_.materialAt(point.patch, {point.x, point.y}) == paint.material();
  };
  for (const PathPlan::Point& point : plan.points) {
    const CellRef at = surface.pointAt(point.index);
    const int own = point.beyond < kClearanceReach ? clearanceFor(point.beyond) : 0;
    const int old = clearanceAt(world_, at);
    if (isPaved(at)) {
      digits.push_back(point.beyond >= 0 ? old : std::max(own, old));
    } else {
      digits.push_back(point.beyond < 0 || old == 0 ? own : own == 0 ? old : std::min(own, old));
    }
  }
  const std::optional<Refusal> refusal = runTransaction([&]() -> std::optional<Refusal> {
    if (const auto paintRefusal = this->paint(carryTurns(surface, plan.paved), {paint}))
      return paintRefusal;
    applyEdit([&](const World& /*before*/) {
      PointChannel<float>& heights = world_.geometry.heights;
      for (size_t i = 0; i < plan.points.size(); ++i) {
        const CellRef point = surface.pointAt(plan.points[i].index);
        setClearance(world_, point, digits[i]);
        if (!heights.empty()) heights.set(point, plan.points[i].height);
      }
    });
    const std::vector<Target> crossed = carryTurns(surface, plan.crossed);
    for (int overlay = 0; overlay < std::ssize(world_.overlays); ++overlay)
      paintOverlay(crossed, overlay, 0);
    return std::nullopt;
  });
  endStroke();
  return refusal;
}

void Editor::setSeaLevel(std::optional<float> level) {
  if (level && !std::isfinite(*level))
    throw Error(Cause::Malformed, "the sea level is not a finite number");
  applyEdit([&](const World& /*before*/) { world_.seaLevel = level; });
}

bool Editor::fillLake(glm::vec2 at) {
  if (!world_.geometry.isPlane()) return false;
  const std::optional<Lake> lake =
      lakeFrom(world_.surface.patch(0), world_.geometry.heights, world_.seaLevel.value_or(kNoWater),
               findNearestPoint(world_, at));
  return lake && applyEdit([&](const World& /*before*/) { quadrel::fillLake(world_, *lake); });
}

bool Editor::drain(glm::vec2 at) {
  return applyEdit([&](const World& before) { drainWater(world_, findNearestPoint(before, at)); });
}

void Editor::replaceWorld(World replacement, MaterialRemap undoRemap, MaterialRemap redoRemap) {
  endStroke();
  const ChangeSet changes = findChanges(world_, replacement);
  std::swap(world_, replacement);
  history_.push({std::move(replacement), std::move(undoRemap), std::move(redoRemap)}, world_);
  notify(changes);
}

MaterialRemap Editor::reorderMaterials(std::span<const int> newOrder) {
  endStroke();
  World changed = world_;
  quadrel::reorderMaterials(changed, newOrder);
  MaterialRemap remap = inverseOf(newOrder);
  replaceWorld(std::move(changed), inverseOf(remap), remap);
  return remap;
}

void Editor::retile(const Art& art) {
  endStroke();
  World changed = world_;
  quadrel::retile(changed, art);
  replaceWorld(std::move(changed));
}

MaterialRemap Editor::removeMaterial(int material, int substitute) {
  endStroke();
  MaterialRemap undoRemap(world_.tiles().materialCount());
  std::iota(undoRemap.begin(), undoRemap.end(), 0);
  std::erase(undoRemap, material);
  World changed = world_;
  MaterialRemap remap = quadrel::removeMaterial(changed, material, substitute);
  replaceWorld(std::move(changed), undoRemap, remap);
  return remap;
}

std::optional<Refusal> Editor::runTransaction(
    const std::function<std::optional<Refusal>()>& edits) {
  World before = world_;
  const bool wasStrokeOpen = isStrokeOpen();
  const auto rollBack = [&] {
    if (!wasStrokeOpen) strokeStart_.reset();
    swapWorld(before);
  };
  std::optional<Refusal> refusal;
  try {
    refusal = edits();
  } catch (...) {
    rollBack();
    throw;
  }
  if (refusal) rollBack();
  return refusal;
}

void Editor::swapWorld(World& snapshot) {
  strokePaint_.reset();  // The painter would otherwise skip the reverted cells as already painted.
  std::swap(world_, snapshot);
  if (const ChangeSet changes = findChanges(snapshot, world_); !changes.empty()) notify(changes);
}

void Editor::endStroke() {
  strokePaint_.reset();
  if (!strokeStart_) return;
  const ChangeSet changes = findChanges(*strokeStart_, world_);
  if (!changes.heights.empty() && !world_.water.empty()) {
    const CellRect moved = changes.rectangles(world_.surface)[0];
    applyEdit([&](const World& /*before*/) { settleLakes(world_, moved); });
  }
  World start = std::move(*strokeStart_);
  strokeStart_.reset();
  if (changes.empty()) {
    world_ = std::move(start);
  } else {
    history_.push({std::move(start)}, world_);
  }
}

void Editor::dropStroke() {
  strokePaint_.reset();
  if (std::optional<World> start = std::exchange(strokeStart_, std::nullopt)) swapWorld(*start);
}

MaterialRemap Editor::undo() {
  // An open stroke whose changes cancel out adds no step, and must not cost the step before it.
  const bool isEmptyStroke = strokeStart_ && findChanges(*strokeStart_, world_).empty();
  endStroke();
  if (isEmptyStroke || !history_.canUndo()) return {};
  UndoHistory::Step& step = history_.stepBack();
  swapWorld(step.snapshot);
  return step.undoRemap;
}

MaterialRemap Editor::redo() {
  endStroke();
  if (!history_.canRedo()) return {};
  UndoHistory::Step& step = history_.stepForward();
  swapWorld(step.snapshot);
  return step.redoRemap;
}

void Editor::markSaved() {
  endStroke();
  history_.markSaved();
}

}  // namespace quadrel

#include "app/explorer/tools/tool_manager.hpp"

#include <stdexcept>
#include <utility>

namespace quadrel::app {
namespace {

void moveLastPoint(std::vector<Waypoint>& from, std::vector<Waypoint>& to) {
  to.push_back(from.back());
  from.pop_back();
}

}  // namespace

void ToolManager::setDocument(Document& document) {
  document_ = &document;
  stroke_.reset();
  controlPoints_.clear();
  refusal_.reset();
  shownHint_ = {};
  brush_.rules = document.getSource().rules;
  brush_.overlayAutotileId = 0;
  adaptToWorld();
}

void ToolManager::adaptToWorld(const MaterialRemap& remap) {
  const World& world = document_->getWorld();
  brush_.adaptToWorld(world, remap);
  if (!activeTool_->findObstacle(world).empty()) activateTool(*tools_.front());
  undoneControlPoints_.clear();
  document_->finishEdit();
  sinceEdit_ = {};
}

AbstractTool& ToolManager::getTool(std::string_view name) const {
  for (const std::unique_ptr<AbstractTool>& tool : tools_)
    if (tool->getInfo().name == name) return *tool;
  throw std::out_of_range("no tool is named " + std::string(name));
}

void ToolManager::selectTool(std::string_view name) {
  endStroke();
  AbstractTool& tool = getTool(name);
  if (const std::string_view obstacle = tool.findObstacle(document_->getWorld()); !obstacle.empty())
    return ui_.messages.show(obstacle);
  if (&tool != activeTool_) activateTool(tool);
}

void ToolManager::activateTool(AbstractTool& tool) {
  controlPoints_.clear();
  undoneControlPoints_.clear();
  std::exchange(activeTool_, &tool)->deactivate(brush_);
  brush_.reversed = false;
  tool.activate(brush_, document_->getWorld());
}

Stroke ToolManager::createStroke(const Hit& hit, bool inverted) {
  return {*document_, document_->getWorld(), getEditor(), brush_, controlPoints_, inverted, hit};
}

void ToolManager::runStrokeStep(const Stroke& stroke, const Action& step) {
  const uint64_t revision = getEditor().revision();
  const Stopwatch watch;
  step();
  if (getEditor().revision() != revision) lastEditMilliseconds_ = watch.milliseconds();
  refusal_ = stroke.refusal;
}

void ToolManager::beginStroke(const Hit& hit, bool shiftDown) {
  endStroke();
  undoneControlPoints_.clear();
  Stroke& stroke = stroke_.emplace(createStroke(hit, shiftDown != brush_.reversed));
  runStrokeStep(stroke, [&] { activeTool_->beginStroke(stroke); });
  if (!stroke.message.empty()) ui_.messages.show(stroke.message);
  if (!stroke.hint.empty() && std::exchange(shownHint_, stroke.hint) != stroke.hint)
    ui_.messages.show(stroke.hint);
}

void ToolManager::updateStroke(const Hit& hit, float seconds) {
  stroke_->latest = hit;
  runStrokeStep(*stroke_, [&] { activeTool_->updateStroke(*stroke_, seconds); });
}

void ToolManager::endStroke() {
  if (!stroke_) return;
  Stroke stroke = *stroke_;
  stroke_.reset();
  runStrokeStep(stroke, [&] {
    try {
      ui_.dialogs.runWithProgress("Painting", WorkThread::Main, [&](const Progress& progress) {
        activeTool_->endStroke(stroke, progress);
      });
    } catch (...) {
      stroke.editor.dropStroke();
      throw;
    }
    stroke.editor.endStroke();
  });
  adaptToWorld();
}

std::optional<Hit> ToolManager::castRay(const Ray& ray) {
  return stroke_ ? activeTool_->castRay(*stroke_, ray) : document_->getPicker().cast(ray);
}

void ToolManager::removeLastControlPoint() {
  if (!controlPoints_.empty()) controlPoints_.pop_back();
}

void ToolManager::applyControlPoints() {
  if (controlPoints_.empty()) return;
  endStroke();
  Stroke stroke = createStroke({}, false);
  runStrokeStep(stroke, [&] { activeTool_->applyControlPoints(stroke); });
  adaptToWorld();
}

void ToolManager::runEdit(const std::function<void(Editor&)>& edit, bool isFinal) {
  endStroke();
  edit(getEditor());
  if (isFinal) getEditor().endStroke();
  adaptToWorld();
}

void ToolManager::replaceWorld(World replacement) {
  runEdit([&](Editor& editor) { editor.replaceWorld(std::move(replacement)); });
  controlPoints_.clear();
  refusal_.reset();
}

void ToolManager::reorderMaterials(std::span<const int> newOrder) {
  endStroke();
  adaptToWorld(getEditor().reorderMaterials(newOrder));
}

void ToolManager::removeMaterial(int materialIndex, int substituteIndex) {
  endStroke();
  adaptToWorld(getEditor().removeMaterial(materialIndex, substituteIndex));
}

bool ToolManager::canUndo() const {
  return stroke_ || !controlPoints_.empty() || getEditor().canUndo();
}

bool ToolManager::canRedo() const {
  return !stroke_ &&
         (!undoneControlPoints_.empty() || (controlPoints_.empty() && getEditor().canRedo()));
}

void ToolManager::undo() {
  const bool hadStroke = stroke_.has_value();
  stroke_.reset();
  refusal_.reset();
  if (!controlPoints_.empty()) return moveLastPoint(controlPoints_, undoneControlPoints_);
  if (!hadStroke || getEditor().isStrokeOpen()) adaptToWorld(getEditor().undo());
}

void ToolManager::redo() {
  if (!canRedo()) return;
  refusal_.reset();
  if (!undoneControlPoints_.empty()) return moveLastPoint(undoneControlPoints_, controlPoints_);
  adaptToWorld(getEditor().redo());
}

void ToolManager::appendMarkers(const std::optional<Hit>& cursor, std::vector<Marker>& markers) {
  const World& world = document_->getWorld();
  if (refusal_) markCell(world, refusal_->cell, kFaultColour, markers);
  if (!controlPoints_.empty()) markPath(world, controlPoints_, cursor, markers);
  if (cursor) activeTool_->appendCursor(world, brush_, stroke_, cursor->cell, markers);
}

}  // namespace quadrel::app

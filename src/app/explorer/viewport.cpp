#include "app/explorer/viewport.hpp"

#include <fmt/core.h>

#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/render/gl/gl.hpp"

namespace quadrel::app {

void Viewport::setDocument(Document& document) {
  scene_ = std::make_unique<Scene>(document.getWorld());
  needsRebuild_ = false;
  document_ = &document;
  clearSelection();
  document.getCamera().resize(Window::pixelSize());
  document.setChangeListener([this](const ChangeSet& changes) {
    if (changes.surfaceChanged) clearSelection();
    // The next frame rebuilds it. If the GPU cannot hold the result, the edit can still be undone.
    needsRebuild_ |= changes.needsRebuild();
    if (scene_ && !needsRebuild_) scene_->update(changes);
  });
}

void Viewport::clearSelection() {
  hovered.reset();
  selectedCell.reset();
  tilingErrorIndex_ = -1;
}

Scene& Viewport::getScene() {
  if (!scene_)
    scene_ = std::make_unique<Scene>(document_->getWorld());
  else if (needsRebuild_)
    scene_->update({.artChanged = true});
  needsRebuild_ = false;
  return *scene_;
}

FrameStats Viewport::draw(unsigned framebuffer, std::span<const Marker> markers) {
  if (document_ == nullptr) return {};
  const double seconds = fixedSeconds_.value_or(clock_.milliseconds() / 1000);
  return document_->getCamera().draw(getScene(), seconds, framebuffer, markers);
}

std::vector<Marker> Viewport::collectMarkers(ToolManager& tools) const {
  const World& world = document_->getWorld();
  std::vector<Marker> markers;
  if (inspection.showsPatchBorders) markPatchBorders(world, markers);
  if (inspection.showsExtraordinaryPoints) markExtraordinaryPoints(world, markers);
  if (inspection.showsTilingErrors && !tools.isStrokeActive())
    markFaults(world, document_->getAudit(), markers);
  if (selectedCell) outlineRegion(world, std::array{Target{*selectedCell}}, markers);
  const bool showsCursor = !tools.isExploring() || inspection.showsHoveredCell;
  tools.appendMarkers(showsCursor ? hovered : std::nullopt, markers);
  return markers;
}

Path Viewport::saveScreenshot() {
  Path path;
  for (int number = 1; path.empty() || exists(path); ++number)
    path = std::filesystem::current_path() / fmt::format("quadrel-{:03}.png", number);
  const gl::Framebuffer target(Window::pixelSize());
  draw(target.name());
  writePng(path, gl::readPixels(target.size()));
  return path;
}

void Viewport::selectTilingError(int step, MessageLog& messages) {
  const std::vector<Finding>& findings = document_->getAudit().findings;
  if (findings.empty()) return messages.show("There are no tiling errors.");
  const auto count = static_cast<int>(findings.size());
  tilingErrorIndex_ = (std::min(tilingErrorIndex_, count) + step + 2 * count) % count;
  const Finding& finding = findings[tilingErrorIndex_];
  inspection.showsTilingErrors = true;
  selectedCell = finding.cell;
  document_->getCamera().focusOn(finding.cell);
  messages.entries.clear();
  messages.show(
      fmt::format("Tiling error {} of {}: {}", tilingErrorIndex_ + 1, count, nameOf(finding.kind)));
}

}  // namespace quadrel::app

#include "app/explorer/document/document.hpp"

#include <utility>

namespace quadrel::app {

std::optional<FileStamp> FileStamp::read(const Path& path) {
  std::error_code error;
  const FileStamp stamp{last_write_time(path, error), file_size(path, error)};
  return error ? std::nullopt : std::optional(stamp);
}

Document::Document(Source source, World world)
    : source_(std::move(source)), world_(std::move(world)) {
  if (is_regular_file(source_.document) && extensionOf(source_.document) != ".json")
    file_ = source_.document;
}

void Document::handleChanges(const ChangeSet& changes) {
  audit_.reset();
  hasGroundMoved_ |= changes.surfaceChanged || changes.changesWater() || !changes.heights.empty();
  if (hasGroundMoved_) defaultRules_.reset();
  if (changes.surfaceChanged) {
    viewpoints_ = viewpointsOf(world_, picker_.emplace(world_));
  } else if (!changes.heights.empty()) {
    for (const CellRect& rect : changes.rectangles(world_.surface)) picker_->update(rect);
  }
  if (changeListener_) changeListener_(changes);
}

void Document::finishEdit() {
  if (std::exchange(hasGroundMoved_, false)) camera_.followGround();
}

bool Document::hasUserContent() const {
  return !file_.empty() || editor_.revision() > 0 || editor_.modified();
}

void Document::setFile(Path file, std::optional<FileStamp> stamp) {
  file_ = std::move(file);
  fileStamp_ = stamp;
}

std::string Document::getName() const {
  if (file_.empty() && !defaultName.empty()) return defaultName;
  for (const Path& path : {file_, source_.document, source_.surface,
                           source_.ground.empty() ? Path() : source_.ground[0], source_.height}) {
    if (!path.empty()) return (path.has_filename() ? path : path.parent_path()).filename().string();
  }
  return source_.isPreset() ? std::string(kPresetNames[static_cast<int>(source_.preset.preset)])
                            : "map";
}

void Document::visitViewpoint(int index) {
  const auto count = static_cast<int>(viewpoints_.size());
  viewpointIndex_ = (index + count) % count;
  camera_.visit(viewpoints_[viewpointIndex_]);
}

const Audit& Document::getAudit() const {
  if (!audit_) audit_ = audit(world_.surface, world_.tiles(), world_.ground);
  return *audit_;
}

const GroundRules& Document::getDefaultRules() const {
  if (!defaultRules_) defaultRules_ = rulesSuiting(world_, {});
  return *defaultRules_;
}

}  // namespace quadrel::app

#pragma once

#include "app/camera.hpp"
#include "quadrel/formats/source.hpp"
#include "quadrel/tiling/audit.hpp"
#include "quadrel/world/editor.hpp"

namespace quadrel::app {

/// Identifies a version of a file by its modification time and size.
struct FileStamp {
  std::filesystem::file_time_type time;
  uintmax_t size = 0;

  /// Returns nothing if `path` does not exist.
  static std::optional<FileStamp> read(const Path& path);
  bool operator==(const FileStamp&) const = default;
};

struct LoadStatistics {
  double milliseconds = 0;
  size_t repairedCornerCount = 0;
};

/// One open world, with its undo history, its file and the data that is derived from it. The world
/// changes only through `getEditor()`. It makes no OpenGL call, so any thread can construct it.
class Document {
 public:
  using ChangeListener = std::function<void(const ChangeSet&)>;

  Document(Source source, World world);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const World& getWorld() const { return world_; }
  Editor& getEditor() { return editor_; }
  const Editor& getEditor() const { return editor_; }
  /// `listener` is called for every edit, undo and redo.
  void setChangeListener(ChangeListener listener) { changeListener_ = std::move(listener); }
  /// Updates what is too slow to update for each dab of a stroke. Call it after an edit.
  void finishEdit();

  const Source& getSource() const { return source_; }
  void setSource(Source source) { source_ = std::move(source); }
  /// Whether the world has content that loading its source again would not restore.
  bool hasUserContent() const;

  /// Returns the path that Save writes to. It is empty until the user chooses one.
  const Path& getFile() const { return file_; }
  /// Returns the version of the file that this document last read or wrote.
  const std::optional<FileStamp>& getFileStamp() const { return fileStamp_; }
  void setFile(Path file, std::optional<FileStamp> stamp);
  /// Returns the name of the file, or else `defaultName`, or else that of the source.
  std::string getName() const;

  const Picker& getPicker() const { return *picker_; }
  Camera& getCamera() { return camera_; }
  const Camera& getCamera() const { return camera_; }
  const std::vector<Viewpoint>& getViewpoints() const { return viewpoints_; }
  /// Moves the camera to a viewpoint. `index` wraps around.
  void visitViewpoint(int index);
  int getViewpointIndex() const { return viewpointIndex_; }

  // These are cached until the world changes.
  const Audit& getAudit() const;
  const GroundRules& getDefaultRules() const;

  LoadStatistics loadStatistics;
  std::string defaultName;

 private:
  void handleChanges(const ChangeSet& changes);

  Source source_;
  Path file_;
  std::optional<FileStamp> fileStamp_;

  World world_;
  std::optional<Picker> picker_{std::in_place, world_};  ///< Never empty.
  Camera camera_{world_, *picker_};
  std::vector<Viewpoint> viewpoints_ = viewpointsOf(world_, *picker_);
  int viewpointIndex_ = 0;
  Editor editor_{world_, [this](const ChangeSet& changes) { handleChanges(changes); }};
  ChangeListener changeListener_;

  bool hasGroundMoved_ = false;
  mutable std::optional<GroundRules> defaultRules_;
  mutable std::optional<Audit> audit_;
};

}  // namespace quadrel::app

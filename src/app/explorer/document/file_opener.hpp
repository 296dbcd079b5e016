#pragma once

#include "app/explorer/document/document_manager.hpp"
#include "app/explorer/document/file_groups.hpp"
#include "app/explorer/document/world_commands.hpp"

namespace quadrel::app {

/// Watches the bank and the sheets of a source on disk.
class ArtWatcher {
 public:
  /// Returns true once after the files have changed and then stayed unchanged for one poll
  /// interval, so that the program that writes them has finished.
  bool pollChanges(const Source& source);

 private:
  using WriteTimes = std::vector<std::pair<Path, std::filesystem::file_time_type>>;

  Stopwatch sincePoll_;
  std::vector<Path> watchedPaths_;
  WriteTimes writeTimes_;
  bool isDirty_ = false;
};

/// Decides whether an incoming file replaces the open document or is added to it. Call it between
/// frames.
class FileOpener {
 public:
  FileOpener(DocumentManager& documents, WorldCommands& commands, UiState& ui)
      : documents_(documents), commands_(commands), ui_(ui) {}

  void askToOpen();
  void openFile(const Path& path);

  /// The files that are dropped within one frame are grouped by `selectPrimaryFiles`.
  void dropFile(Path path) { droppedPaths_.push_back(std::move(path)); }
  void enqueueFiles(std::span<const PrimaryFile> files);
  /// Opens the dropped and enqueued files in order, until one opens a dialog.
  void openQueuedFiles();

  /// Reloads the art of the document's source if its files have changed.
  void reloadChangedArt();

 private:
  DocumentManager& documents_;
  WorldCommands& commands_;
  UiState& ui_;
  std::vector<Path> droppedPaths_;
  std::deque<PrimaryFile> queuedFiles_;
  ArtWatcher artWatcher_;
};

}  // namespace quadrel::app

#pragma once

#include <atomic>
#include <future>
#include <optional>

#include "app/explorer/document/document.hpp"
#include "quadrel/base/platform/system.hpp"
#include "quadrel/base/stopwatch.hpp"

namespace quadrel::app {

/// Autosaves unsaved work to a recovery copy, which outlasts a crash. A running explorer holds a
/// lock on its own copy, so that another never offers it.
class Recovery {
 public:
  /// The state of a document that its world file lacks. It is a JSON file beside the copy.
  struct Metadata {
    std::string name = "recovered";
    Path file;
    std::optional<FileStamp> stamp;
    bool modified = true;
  };

  /// A copy, and the lock that excludes other explorers from it.
  struct Claim {
    Path copy;
    platform::LockedFile lock;

    /// Returns whether the lock is now held.
    bool tryLock();
    /// Deletes the copy, if the lock is held.
    void remove();
    /// Returns the defaults if the JSON file is missing or damaged.
    Metadata readMetadata() const;
  };
  using Claims = std::vector<std::shared_ptr<Claim>>;

  explicit Recovery(const Path& directory);
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;
  /// Cancels a running autosave, and leaves any complete copy on disk.
  ~Recovery() { cancelAutosave(); }

  /// Whether `document` would be lost without a copy: it has unsaved changes, or it was imported in
  /// a browser, where its input files do not outlast the page.
  static bool needsCopy(const Document& document);

  /// Returns the copies of explorers that are no longer running, newest first.
  Claims claimAbandoned();
  /// This explorer's own copy, which need not exist yet, and each that a live `Claim` holds.
  std::vector<Path> getClaimedCopies() const;
  /// Makes the copy of `claim` this explorer's own.
  void adopt(Claim claim);
  /// Cancels a running autosave, and deletes this explorer's copy.
  void discard();

  /// Starts writing a snapshot of the world on another thread, so editing can continue. It does
  /// nothing while an autosave is running. In a browser, `pollAutosave` does the writing.
  void startAutosave(const Document& document);
  /// Returns whether an autosave is still running. Throws, once, if one has failed.
  bool pollAutosave();
  /// Whether the latest autosave was started for the current state of `document`.
  bool isCurrent(const Document& document) const { return savedState_ == getState(document); }
  /// Whether the copy is so old that the next autosave must not wait for a pause in the editing.
  bool isOverdue(const World& world) const;

 private:
  /// The editor's revision, and whether that is unsaved.
  using State = std::pair<uint64_t, bool>;

  static State getState(const Document& document) {
    return {document.getEditor().revision(), document.getEditor().modified()};
  }
  void cancelAutosave();

  Claim own_;
  std::vector<std::weak_ptr<Claim>> abandoned_;
  std::optional<State> savedState_;
  Stopwatch sinceAutosave_;
  std::atomic<bool> isCancelled_ = false;
  std::future<void> autosave_;
};

}  // namespace quadrel::app

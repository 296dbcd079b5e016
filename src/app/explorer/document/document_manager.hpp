#pragma once

#include "app/explorer/document/recovery.hpp"
#include "app/explorer/tools/tool_manager.hpp"
#include "app/settings/preferences.hpp"

namespace quadrel {
struct ExportRequest;
}

namespace quadrel::app {

/// Reports an output file to the user. `verb` is "Saved" or "Exported".
void showFileWritten(MessageLog& messages, std::string_view verb, const Path& path);

/// Owns the open document, and opens, saves, exports, autosaves and recovers it. Call its commands
/// between frames. It needs no window.
class DocumentManager {
 public:
  /// Called with each document before it becomes the open one. If it throws, the old one stays.
  using OpenListener = std::function<void(Document&)>;

  DocumentManager(ToolManager& tools, UiState& ui, BuiltInArt& builtIn, Preferences& preferences,
                  const Path& recoveryDirectory, OpenListener onOpen = {})
      : tools_(tools),
        ui_(ui),
        builtIn_(builtIn),
        preferences_(preferences),
        onOpen_(std::move(onOpen)),
        recovery_(recoveryDirectory) {}

  bool hasDocument() const { return document_ != nullptr; }
  Document& getDocument() const { return *document_; }
  Recovery& getRecovery() { return recovery_; }

  /// Replaces the document, without asking.
  void open(const Source& source);
  /// The same, but asks first if there are unsaved changes. `onOpened` runs if it was replaced.
  void confirmAndOpen(const Source& source, const Action& onOpened = {});
  /// Asks for a blank map's size, material and water, and opens it ready to sculpt.
  void askForNewMap();
  /// Asks first if there are unsaved changes.
  void requestQuit();
  bool isQuitting() const { return isQuitting_; }

  // `onSaved` runs only after a successful save.
  void save(const Action& onSaved = {});
  void saveAs(const Action& onSaved = {});
  void askToExport();

  /// Call it every frame. It autosaves once editing has paused, or without a pause if `isUrgent`.
  void updateAutosave(bool isUrgent = false);
  /// Asks about each of `claims` in turn, until the user recovers one.
  void offerRecovery(Recovery::Claims claims);
  /// Replaces the document with the copy of `claim`, under its original name, without asking.
  void recoverCopy(Recovery::Claim& claim);

 private:
  std::unique_ptr<Document> loadDocument(const Source& source);
  void setDocument(std::unique_ptr<Document> document);
  void confirmDiscard(const Action& action);
  Path getSuggestedPath(const std::string& extension) const;
  void saveTo(const Path& path, bool keepsPrevious, const Action& onSaved);
  void exportTo(ExportRequest request);

  ToolManager& tools_;
  UiState& ui_;
  BuiltInArt& builtIn_;
  Preferences& preferences_;
  OpenListener onOpen_;
  std::unique_ptr<Document> document_;
  Recovery recovery_;
  bool isQuitting_ = false;
};

}  // namespace quadrel::app

// The widgets that show a `DialogStack` in the window.
#pragma once

#include "app/explorer/viewport.hpp"
#include "app/explorer/widgets/gui.hpp"

namespace quadrel::app {

/// With a `height`, it hangs where a dialog of that height would, so that its first controls keep
/// still as it grows. Call `ImGui::EndPopup` if it returns true.
bool beginModal(Gui& gui, const char* name, float width, float height = 0);
void closeModal(Gui& gui);
bool isPressed(ImGuiKey key);

/// Draws the top dialog, which must be a `Question`.
void drawQuestion(DialogStack& dialogs, Gui& gui);

/// Answers the `FileRequest` at the top of a `DialogStack` from the directories of this machine.
class FileDialog {
 public:
  void draw(DialogStack& dialogs, Gui& gui);

 private:
  void showFolder(const Path& path);
  void setName(const Path& name);
  Path chosenPath() const;
  /// Returns whether a file was double-clicked.
  bool drawEntries(const FileRequest& request, bool doubleClick);

  std::array<char, 4096> name_{};
  Path folder_;
  Path suggested_;
  std::vector<std::pair<Path, bool>> entries_;  ///< With whether each is a folder.
  int type_ = 0;                                ///< One past the request's types is every file.
  float otherHeight_ = 0;                       ///< Of all but the list, in the last frame.
};

/// Implements `DialogStack::runWithProgress` for the window.
void runProgressDialog(Gui& gui, Viewport& viewport, const std::string& title, WorkThread thread,
                       const LongTask& task);

}  // namespace quadrel::app

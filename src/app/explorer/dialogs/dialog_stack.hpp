#pragma once

#include <string>
#include <variant>
#include <vector>

#include "app/explorer/action_queue.hpp"
#include "quadrel/base/progress.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel::app {

/// A modal question. Enter chooses the first answer, and Escape the last.
struct Question {
  struct Answer {
    std::string label;
    Action action{};
  };
  std::string text;
  std::vector<Answer> answers;
  Action drawOptions{};  ///< Draws any further controls.
};

struct FileType {
  std::string name;
  std::vector<std::string> extensions;  ///< In lower case, with their dots.
};

FileType getFileType(std::string_view importerName);

/// A modal choice of a file.
struct FileRequest {
  std::string title;
  std::string hint{};
  Path suggestion;  ///< The dialog and `drawOptions` both keep its name up to date.
  bool forWriting = false;
  std::function<void(const Path&)> action;
  std::function<void(FileRequest&)> drawOptions{};  ///< Draws any further controls.
  std::vector<FileType> types{};                    ///< The first is the dialog's default filter.

  /// Returns the extension that the output file must have, or an empty string if there is none.
  std::string getRequiredExtension() const;
};

/// Work that calls OpenGL or edits the open world must run on the main thread.
enum class WorkThread : uint8_t { Background, Main };
using LongTask = std::function<void(const Progress&)>;

/// The open modal dialogs, of which only the top one is shown and can be answered. It holds no
/// widgets: the window, the browser or a test reads the top dialog and supplies the answer.
class DialogStack {
 public:
  using ProgressRunner = std::function<void(const std::string& title, WorkThread, const LongTask&)>;

  /// The action of an answer is deferred to `actions`.
  explicit DialogStack(ActionQueue& actions) : actions_(actions) {}

  /// If the top dialog is a question with the same text, `question` replaces it.
  void ask(Question question);
  void requestFile(FileRequest request) { dialogs_.emplace_back(std::move(request)); }
  bool isEmpty() const { return dialogs_.empty(); }
  /// Returns the top dialog, or null if there is none or it is not a `Dialog`.
  template <typename Dialog>
  Dialog* getTop() {
    return isEmpty() ? nullptr : std::get_if<Dialog>(&dialogs_.back());
  }

  /// Closes the top dialog, which must be a `Question`.
  void chooseAnswer(size_t answerIndex);
  /// Closes the top dialog, which must be a `FileRequest`. An output `path` gets the required
  /// extension, and needs a confirmation if it exists.
  void chooseFile(Path path);
  /// Closes the top dialog without an answer.
  void pop() { dialogs_.pop_back(); }
  void clear() { dialogs_.clear(); }

  /// Blocks until `task` ends, with a progress dialog that can cancel it. It rethrows the exception
  /// of `task`. Call it between frames.
  void runWithProgress(const std::string& title, WorkThread thread, const LongTask& task) const;
  /// Without a runner, tasks run on the calling thread and show nothing.
  void setProgressRunner(ProgressRunner runner) { progressRunner_ = std::move(runner); }

 private:
  ActionQueue& actions_;
  std::deque<std::variant<Question, FileRequest>> dialogs_;
  ProgressRunner progressRunner_;
};

}  // namespace quadrel::app

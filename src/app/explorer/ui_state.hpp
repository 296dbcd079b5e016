// What a command can show to the user. None of it needs a window.
#pragma once

#include <optional>
#include <stdexcept>

#include "app/explorer/dialogs/dialog_stack.hpp"
#include "quadrel/base/stopwatch.hpp"

namespace quadrel::app {

/// Runs `work`. If it throws, returns the message for the user, which is empty for a cancellation.
template <typename Work>
std::optional<std::string> catchErrorMessage(const Work& work) {
  constexpr const char* kNoMemory = "There is not enough memory for that.";
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return error.cause() == Cause::Cancelled ? "" : error.what();
  } catch (const std::bad_alloc&) {
    return kNoMemory;
  } catch (const std::length_error&) {
    return kNoMemory;
  } catch (const std::exception& error) {
    return error.what();
  }
}

/// The messages that are shown over the world for a few seconds.
struct MessageLog {
  static constexpr double kLifetimeMilliseconds = 8000;

  struct Entry {
    std::string text;
    Stopwatch age{};
  };
  std::deque<Entry> entries;  ///< Oldest first.

  /// A repeat of the latest message replaces it.
  void show(std::string_view text) {
    if (!entries.empty() && entries.back().text == text) entries.pop_back();
    entries.push_back({std::string(text)});
  }
  void show(const Notices& warnings) {
    for (const std::string& warning : warnings) show(warning);
  }
  void removeExpired() {
    while (!entries.empty() && entries.front().age.milliseconds() > kLifetimeMilliseconds)
      entries.pop_front();
  }
};

enum class SidePanel : uint8_t { None, World, Materials, Rendering, Solver, Performance };

struct PanelLayout {
  SidePanel sidePanel = SidePanel::None;
  bool showsPanels = true;
  bool showsHelp = false;

  bool operator==(const PanelLayout&) const = default;
};

struct UiState {
  ActionQueue actions;
  DialogStack dialogs{actions};
  MessageLog messages;
  PanelLayout layout;
};

}  // namespace quadrel::app

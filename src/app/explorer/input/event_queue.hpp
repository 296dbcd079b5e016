// The window's events, kept in order until the interface is ready for each.
#pragma once

#include <SDL_events.h>

#include <deque>
#include <functional>
#include <optional>

namespace quadrel::app {

/// Dear ImGui learns what lies under the mouse, and which dialog has the keys, only by drawing. So
/// an event that depends on either waits for a frame, however slow frames are, and none is lost.
class EventQueue {
 public:
  /// Fetches the new events. Those that `takes` uses up are not kept.
  void collect(const std::function<bool(const SDL_Event&)>& takes = {});
  /// The next event, unless it has to wait. With `busy`, all do.
  std::optional<SDL_Event> next(bool busy);
  bool empty() const { return waiting_.empty(); }
  /// Whether no event is waiting, and the next would not have to.
  bool isIdle() const { return empty() && held_ == 0; }

  /// Makes events wait until this many frames have been drawn.
  void holdFor(int frames) { held_ = std::max(held_, frames); }
  void frameDrawn();

 private:
  std::deque<SDL_Event> waiting_;
  int held_ = 3;  ///< The panels take their first frames to find their size.
  bool movedSinceFrame_ = false;
  SDL_Point mouse_{-1, -1};
};

}  // namespace quadrel::app

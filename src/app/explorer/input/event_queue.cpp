#include "app/explorer/input/event_queue.hpp"

#include <imgui.h>

#include "app/window.hpp"

namespace quadrel::app {

void EventQueue::collect(const std::function<bool(const SDL_Event&)>& takes) {
  for (SDL_Event event; Window::poll(event);) {
    if (!takes || !takes(event)) waiting_.push_back(event);
  }
}

std::optional<SDL_Event> EventQueue::next(bool busy) {
  if (waiting_.empty() || busy || held_ > 0) return std::nullopt;
  SDL_Event event = waiting_.front();
  const bool isButton = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
  if (isButton && (event.button.x != mouse_.x || event.button.y != mouse_.y)) {
    // The mouse gets there first.
    event.motion = {.type = SDL_MOUSEMOTION,
                    .windowID = event.button.windowID,
                    .x = event.button.x,
                    .y = event.button.y};
  } else {
    const bool aims = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL ||
                      (isButton && ImGui::GetIO().WantCaptureMouse);
    if (aims && movedSinceFrame_) return std::nullopt;
    waiting_.pop_front();
  }
  if (event.type == SDL_MOUSEMOTION) {
    mouse_ = {event.motion.x, event.motion.y};
    movedSinceFrame_ = true;
  }
  return event;
}

void EventQueue::frameDrawn() {
  held_ = std::max(held_ - 1, 0);
  movedSinceFrame_ = false;
}

}  // namespace quadrel::app

// Dear ImGui's set-up, input and frames.
#pragma once

#include <imgui.h>

#include <array>

#include "app/explorer/input/event_queue.hpp"
#include "app/window.hpp"
#include "quadrel/render/gl/gl.hpp"

namespace quadrel::app {

inline constexpr glm::vec4 kBackground{0.13F, 0.15F, 0.17F, 1};

class Gui {
 public:
  Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  EventQueue& getEvents() { return events_; }
  /// ImGui sees the mouse and the keys as these events leave them, and not as they are by now.
  void handle(const SDL_Event& event);
  void beginFrame() const;
  static void endFrame();
  /// Ends a frame that an exception cut short.
  static void abandonFrame();

  /// In the window's units.
  glm::ivec2 mouse() const { return mouse_; }
  bool shiftIsDown() const { return (modifiers_ & KMOD_SHIFT) != 0; }
  bool controlIsDown() const { return (modifiers_ & (KMOD_CTRL | KMOD_GUI)) != 0; }
  /// By the clock of the events, which slow frames do not upset.
  bool lastClickWasDouble() const { return doubleClick_; }

 private:
  EventQueue events_;
  glm::ivec2 mouse_{-1};
  std::array<bool, 3> buttons_{};
  int modifiers_ = 0;
  bool doubleClick_ = false;
};

}  // namespace quadrel::app

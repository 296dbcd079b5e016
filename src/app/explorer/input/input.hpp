#pragma once

#include <bitset>

#include "app/explorer/application.hpp"
#include "app/explorer/widgets/gui.hpp"

namespace quadrel::app {

/// Routes the window's events to the interface, the camera, the active tool and the shortcuts.
class Input {
 public:
  Input(Application& application, Gui& gui) : app_(application), gui_(gui) {}

  /// Handles the events that are ready, then advances the camera and the tool by `seconds`.
  void update(float seconds);

 private:
  Camera& getCamera() const { return app_.documents.getDocument().getCamera(); }
  bool isModal() const { return !app_.ui.dialogs.isEmpty(); }
  bool hasKeyboard() const { return !ImGui::GetIO().WantTextInput && !isModal(); }
  glm::vec2 getMousePixel() const;
  std::optional<Hit> castMouseRay() const;
  glm::vec3 getMoveDirection() const;

  void beginStroke();
  void handleMotion(const SDL_MouseMotionEvent& motion);
  void handleMouse(const SDL_Event& event);
  void handleKey(const SDL_KeyboardEvent& event);

  Application& app_;
  Gui& gui_;
  /// A click on the world ended the editing of a text field. The field's change is applied between
  /// frames, so the stroke begins in the next frame, after that change.
  bool isStrokeDeferred_ = false;
  bool isDraggingCamera_ = false;
  std::bitset<SDL_NUM_SCANCODES> heldKeys_;
  std::bitset<SDL_NUM_SCANCODES> pressedKeys_;  ///< In this frame, even if released again.
};

}  // namespace quadrel::app

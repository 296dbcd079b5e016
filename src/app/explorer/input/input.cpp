#include "app/explorer/input/input.hpp"

#include <utility>

#include "app/explorer/panels/menus.hpp"

namespace quadrel::app {
namespace {

constexpr float kRadiansPerUnit = 0.005F;

glm::vec2 toPixels(glm::ivec2 windowUnits) {
  return glm::vec2(windowUnits) * glm::vec2(Window::pixelSize()) / glm::vec2(Window::size());
}

}  // namespace

glm::vec2 Input::getMousePixel() const { return toPixels(gui_.mouse()) + 0.5F; }

std::optional<Hit> Input::castMouseRay() const {
  return app_.tools.castRay(getCamera().view().rayThrough(getMousePixel()));
}

void Input::beginStroke() {
  if (const std::optional<Hit> hit = getCamera().pick(getMousePixel()))
    app_.tools.beginStroke(*hit, gui_.shiftIsDown());
}

void Input::handleMotion(const SDL_MouseMotionEvent& motion) {
  Camera& camera = getCamera();
  if (app_.tools.isStrokeActive()) {
    if (const std::optional<Hit> hit = castMouseRay()) app_.tools.updateStroke(*hit, 0);
  } else if (!isDraggingCamera_ || motion.state == 0) {
    return;
  } else if (camera.mode() == Camera::Mode::Flat || (motion.state & SDL_BUTTON_MMASK) != 0 ||
             gui_.shiftIsDown()) {
    camera.pan(toPixels({motion.xrel, motion.yrel}));
  } else {
    camera.turn(glm::vec2(motion.xrel, motion.yrel) * kRadiansPerUnit);
  }
}

void Input::handleMouse(const SDL_Event& event) {
  const bool isOverWorld = !ImGui::GetIO().WantCaptureMouse && !isModal();
  if (event.type == SDL_MOUSEMOTION) handleMotion(event.motion);
  if (event.type == SDL_MOUSEWHEEL && isOverWorld)
    getCamera().zoom(std::exp2(-0.25F * event.wheel.preciseY), getMousePixel());
  if (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) return;
  // A panel sees one change of a button in a frame, and may look different in the next.
  if (!isOverWorld) gui_.getEvents().holdFor(event.type == SDL_MOUSEBUTTONUP ? 3 : 1);
  if (event.type == SDL_MOUSEBUTTONUP) {
    isDraggingCamera_ = false;
    if (event.button.button == SDL_BUTTON_LEFT) app_.tools.endStroke();
  }
  if (event.type != SDL_MOUSEBUTTONDOWN || !isOverWorld) return;
  isDraggingCamera_ = event.button.button != SDL_BUTTON_LEFT || app_.tools.isExploring();
  if (isDraggingCamera_) return;
  isStrokeDeferred_ = ImGui::GetIO().WantTextInput;
  if (!isStrokeDeferred_) beginStroke();
}

void Input::handleKey(const SDL_KeyboardEvent& event) {
  const SDL_Keysym key = event.keysym;
  const bool control = gui_.controlIsDown();
  const bool isPress = event.type == SDL_KEYDOWN && hasKeyboard();
  heldKeys_[key.scancode] = isPress && !control && (event.repeat == 0 || heldKeys_[key.scancode]);
  pressedKeys_ |= heldKeys_;
  // Text arrives as events of its own, but a dialog sees other keys only if they last for a frame.
  const bool isText =
      !control && key.sym >= ' ' && key.sym != SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
  if (!hasKeyboard() && !isText) gui_.getEvents().holdFor(1);
  // A drag on a slider is an unfinished edit, which an undo or a save must not interrupt.
  if (!isPress || (control && ImGui::IsAnyItemActive())) return;
  const auto getLayout = [&] {
    return std::tuple(&app_.tools.getActiveTool(), app_.ui.layout, app_.tour.getStopIndex());
  };
  const auto previousLayout = getLayout();
  runShortcut(app_, {Keymap().shortcutOn(key, control), control, gui_.shiftIsDown()});
  // A panel takes several frames to find its size.
  if (getLayout() != previousLayout) gui_.getEvents().holdFor(3);
}

glm::vec3 Input::getMoveDirection() const {
  const auto getWeight = [&](SDL_Scancode key, SDL_Scancode alternative) {
    return pressedKeys_[key] || pressedKeys_[alternative] ? 1.F : 0.F;
  };
  return {
      getWeight(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - getWeight(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
      getWeight(SDL_SCANCODE_W, SDL_SCANCODE_UP) - getWeight(SDL_SCANCODE_S, SDL_SCANCODE_DOWN),
      getWeight(SDL_SCANCODE_E, SDL_SCANCODE_PAGEUP) -
          getWeight(SDL_SCANCODE_Q, SDL_SCANCODE_PAGEDOWN)};
}

void Input::update(float seconds) {
  ToolManager& tools = app_.tools;
  EventQueue& events = gui_.getEvents();
  pressedKeys_ = heldKeys_;
  events.collect();
  const bool wasModal = isModal();
  if (std::exchange(isStrokeDeferred_, false) && !wasModal) beginStroke();
  const auto isBusy = [&] {
    return isStrokeDeferred_ || !app_.ui.actions.isEmpty() || isModal() != wasModal;
  };
  while (const std::optional<SDL_Event> event = events.next(isBusy())) {
    gui_.handle(*event);
    handleMouse(*event);
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) handleKey(event->key);
    if (event->type == SDL_QUIT) app_.documents.requestQuit();
    if (event->type == SDL_DROPFILE) app_.files.dropFile(Window::takeDropped(*event));
  }
  if (isModal()) tools.endStroke();

  if (hasKeyboard() && !gui_.controlIsDown())
    getCamera().move(getMoveDirection() * (seconds * (gui_.shiftIsDown() ? 4.F : 1.F)));
  const bool isOverWorld = (tools.isStrokeActive() || !ImGui::GetIO().WantCaptureMouse) &&
                           gui_.mouse() != glm::ivec2(-1) && !isDraggingCamera_;
  const std::optional<Hit> hit = isOverWorld ? castMouseRay() : std::nullopt;
  app_.viewport.hovered = hit;
  if (tools.isStrokeActive() && hit) tools.updateStroke(*hit, seconds);
}

}  // namespace quadrel::app

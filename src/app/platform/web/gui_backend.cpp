// The platform's half of Dear ImGui's back end. `Gui` tells it where the mouse is.
#include <imgui.h>

#include "app/platform/web/page.hpp"
#include "app/window.hpp"
#include "quadrel/base/stopwatch.hpp"

namespace quadrel::app {
namespace {

/// The keys that dialogs and text fields use.
constexpr std::pair<SDL_Keycode, decltype(ImGuiKey_Tab)> kGuiKeys[]{
    {SDLK_TAB, ImGuiKey_Tab},
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_UP, ImGuiKey_UpArrow},
    {SDLK_DOWN, ImGuiKey_DownArrow},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_a, ImGuiKey_A},
    {SDLK_c, ImGuiKey_C},
    {SDLK_x, ImGuiKey_X},
    {SDLK_y, ImGuiKey_Y},
    {SDLK_z, ImGuiKey_Z}};

Stopwatch sinceGuiFrame;

}  // namespace

void Window::attachGui() {
  ImGuiIO& io = ImGui::GetIO();
  io.SetClipboardTextFn = [](void* /*user*/, const char* text) {
    web::post({{"type", "copy"}, {"text", text}});
  };
#if IMGUI_VERSION_NUM < 18700
  for (const auto& [character, key] : kGuiKeys) io.KeyMap[key] = key;
#endif
}

void Window::detachGui() {}

void Window::feedGui(const SDL_Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (event.type == SDL_TEXTINPUT) io.AddInputCharactersUTF8(event.text.text);
  const bool isKey = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
  const auto* key = std::ranges::find_if(
      kGuiKeys, [&](const auto& entry) { return isKey && entry.first == event.key.keysym.sym; });
#if IMGUI_VERSION_NUM < 18700
  if (event.type == SDL_MOUSEWHEEL) io.MouseWheel += event.wheel.preciseY;
  if (key != std::end(kGuiKeys)) io.KeysDown[key->second] = event.type == SDL_KEYDOWN;
#else
  if (event.type == SDL_MOUSEWHEEL) io.AddMouseWheelEvent(0, event.wheel.preciseY);
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
    io.AddMouseButtonEvent(std::array{0, 0, 2, 1}[event.button.button],
                           event.type == SDL_MOUSEBUTTONDOWN);
  if (isKey) io.AddKeyEvent(ImGuiMod_Ctrl, (event.key.keysym.mod & KMOD_CTRL) != 0);
  if (isKey) io.AddKeyEvent(ImGuiMod_Shift, (event.key.keysym.mod & KMOD_SHIFT) != 0);
  if (key != std::end(kGuiKeys)) io.AddKeyEvent(key->second, event.type == SDL_KEYDOWN);
#endif
}

void Window::beginGuiFrame() {
  ImGuiIO& io = ImGui::GetIO();
  const glm::vec2 units(size());
  const glm::vec2 density = glm::vec2(pixelSize()) / units;
  io.DisplaySize = {units.x, units.y};
  io.DisplayFramebufferScale = {density.x, density.y};
  // A browser's clock is coarse, and ImGui needs time to pass.
  io.DeltaTime =
      static_cast<float>(std::max(std::exchange(sinceGuiFrame, {}).milliseconds(), 0.1) / 1000);
}

}  // namespace quadrel::app

#include "app/explorer/widgets/gui.hpp"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <span>

#include "app/explorer/widgets/widgets.hpp"

namespace quadrel::app {
namespace {

/// The TrueType file, if the build found one, and a final 0, because an array may not be empty.
constexpr uint8_t kFontBytes[] = {
#include "embedded_font.inc"
    0};

void setStyle(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
  style.WindowBorderSize = 0;
  style.WindowPadding = {10, 10};
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 5};
  style.ScaleAllSizes(scale);
  const auto colour = [&](std::initializer_list<ImGuiCol> parts, ImVec4 value) {
    for (const ImGuiCol part : parts) style.Colors[part] = value;
  };
  colour({ImGuiCol_WindowBg}, {0.085F, 0.095F, 0.11F, 0.95F});
  colour({ImGuiCol_MenuBarBg}, {0.065F, 0.07F, 0.085F, 1});
  colour({ImGuiCol_Separator, ImGuiCol_Border}, {0.25F, 0.27F, 0.3F, 1});
  colour({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, {0.1F, 0.11F, 0.13F, 0.98F});
  colour({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_Header},
         {0.2F, 0.22F, 0.25F, 1});
  colour({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered,
          ImGuiCol_HeaderHovered},
         {0.28F, 0.33F, 0.36F, 1});
  colour({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_TabActive, ImGuiCol_HeaderActive},
         {0.17F, 0.45F, 0.42F, 1});
  colour({ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram},
         {0.35F, 0.72F, 0.65F, 1});
  colour({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, {0.2F, 0.5F, 0.46F, 1});
  colour({ImGuiCol_TextDisabled}, {0.62F, 0.65F, 0.68F, 1});
  colour({ImGuiCol_ModalWindowDimBg}, {0, 0, 0, 0.35F});
}

}  // namespace

Gui::Gui() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;  // `EventQueue` paces them, and ImGui must keep up.
#endif
  const float density =
      static_cast<float>(Window::pixelSize().x) / static_cast<float>(Window::size().x);
  const float scale = Window::interfaceScale();
  setStyle(scale);

  ImFontConfig font;
  font.SizePixels = 15 * scale * density;
  io.FontGlobalScale = 1 / density;
  if (const std::span file(kFontBytes, std::size(kFontBytes) - 1); !file.empty()) {
    font.FontDataOwnedByAtlas = false;
    io.Fonts->AddFontFromMemoryTTF(const_cast<uint8_t*>(file.data()), static_cast<int>(file.size()),
                                   font.SizePixels, &font, io.Fonts->GetGlyphRangesCyrillic());
  } else {
    io.Fonts->AddFontDefault(&font);
  }
  Window::attachGui();
  ImGui_ImplOpenGL3_Init(gl::versionLine());
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  Window::detachGui();
  ImGui::DestroyContext();
}

void Gui::handle(const SDL_Event& event) {
  Window::feedGui(event);
  if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE && !buttons_[0])
    mouse_ = glm::ivec2(-1);
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
  if (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) return;
  mouse_ = {event.button.x, event.button.y};
  doubleClick_ = event.button.clicks == 2;
  constexpr std::array kButtons{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
  for (size_t i = 0; i < kButtons.size(); ++i) {
    if (event.button.button == kButtons[i]) buttons_[i] = event.type == SDL_MOUSEBUTTONDOWN;
  }
}

void Gui::beginFrame() const {
  ImGui_ImplOpenGL3_NewFrame();
  Window::beginGuiFrame();
  ImGuiIO& io = ImGui::GetIO();
  const glm::vec2 at = mouse_ == glm::ivec2(-1) ? glm::vec2(-FLT_MAX) : glm::vec2(mouse_);
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = {at.x, at.y};
  std::ranges::copy(buttons_, io.MouseDown);
  io.KeyShift = shiftIsDown();
  io.KeyCtrl = controlIsDown();
#else
  io.AddMousePosEvent(at.x, at.y);
#endif
  getWidgetReport().clear();
  ImGui::NewFrame();
}

void Gui::abandonFrame() {
  if (!ImGui::GetCurrentContext()->WithinFrameScope) return;
#if IMGUI_VERSION_NUM < 19130
  ImGui::ErrorCheckEndFrameRecover(nullptr);
#else
  ImGui::GetIO().ConfigErrorRecoveryEnableAssert = false;
#endif
  ImGui::EndFrame();
}

void Gui::endFrame() {
  ImGui::Render();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace quadrel::app

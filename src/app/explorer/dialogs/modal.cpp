#include "app/explorer/dialogs/modal.hpp"

#include <algorithm>

#include "app/explorer/widgets/widgets.hpp"

namespace quadrel::app {
namespace {

/// A dialog takes its size and the keys over its first frames.
constexpr int kFramesToSettle = 4;

}  // namespace

bool beginModal(Gui& gui, const char* name, float width, float height) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (!ImGui::IsPopupOpen(name)) {
    ImGui::OpenPopup(name);
    gui.getEvents().holdFor(kFramesToSettle);
  }
  ImGui::SetNextWindowPos({screen.x / 2, std::max(screen.y - height, em(1)) / 2}, ImGuiCond_Always,
                          {0.5F, height > 0 ? 0 : 0.5F});
  ImGui::SetNextWindowSize({std::min(width, screen.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  const bool open = ImGui::BeginPopupModal(
      name, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  return open;
}

bool isPressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#else
  return ImGui::IsKeyPressed(key, false);
#endif
}

void closeModal(Gui& gui) {
  ImGui::CloseCurrentPopup();
  gui.getEvents().holdFor(kFramesToSettle);
}

void drawQuestion(DialogStack& dialogs, Gui& gui) {
  if (!beginModal(gui, "Question", em(26))) return;
  const Question& question = *dialogs.getTop<Question>();
  text(question.text);
  ImGui::Spacing();
  if (question.drawOptions) {
    question.drawOptions();
    ImGui::Spacing();
  }
  std::vector<std::string> labels(question.answers.size());
  std::ranges::transform(question.answers, labels.begin(), &Question::Answer::label);
  int chosen = drawButtonGrid(labels, 0, 3);
  if (!ImGui::IsWindowAppearing() && isPressed(ImGuiKey_Enter)) chosen = 0;
  if (!ImGui::IsWindowAppearing() && isPressed(ImGuiKey_Escape))
    chosen = static_cast<int>(labels.size()) - 1;
  if (chosen >= 0) {
    dialogs.chooseAnswer(chosen);
    closeModal(gui);
  }
  ImGui::EndPopup();
}

}  // namespace quadrel::app

#include "app/explorer/panels/menus.hpp"
#include "app/explorer/panels/panels.hpp"

namespace quadrel::app {
namespace {

void helpLine(std::string_view meaning, const std::string& keys) {
  ImGui::TextUnformatted(meaning.data(), meaning.data() + meaning.size());
  ImGui::SameLine();
  endLineWith(keys);
  ImGui::TextDisabled("%s", keys.c_str());
}

}  // namespace

bool drawHelp(const ToolList& tools) {
  using Menu = MenuItem::Menu;
  const Keymap keymap;
  const auto section = [&](Menu menu) {
    heading(kMenuNames[static_cast<int>(menu)]);
    for (const MenuItem& item : getMenuItems()) {
      const std::string_view label = item.label;
      if (item.menu == menu && item.key.key != 0)
        helpLine(label.substr(0, label.find("...")), keymap.labelOf(item.key));
    }
    ImGui::Spacing();
  };
  ImGui::SetNextWindowBgAlpha(1);
  beginFloating("Help", {0.5F, 0.5F}, em(51), true);
  if (ImGui::IsWindowAppearing()) ImGui::SetWindowFocus();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.2F)});
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.9F), 0});
  if (ImGui::BeginTable("Keys", 4, ImGuiTableFlags_BordersInnerV)) {
    for (const float weight : {1.05F, 0.9F, 1.15F, 0.9F})
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, weight);
    ImGui::TableNextColumn();
    heading("Moving");
    helpLine("Look", "Right-drag");
    helpLine("Pan", "Middle-drag");
    helpLine("Pan too", "Shift+right-drag");
    helpLine("Zoom", "Wheel");
    helpLine("Move", keymap.labelled("W A S D, arrows"));
    helpLine("Down", keymap.labelled("Q, Page Down"));
    helpLine("Up", keymap.labelled("E, Page Up"));
    helpLine("Sprint", "Shift");
    ImGui::Spacing();
    section(Menu::View);
    ImGui::TableNextColumn();
    heading("Tools");
    for (const auto& tool : tools)
      helpLine(tool->getInfo().name, keymap.labelOf(tool->getInfo().key));
    ImGui::TableNextColumn();
    section(Menu::Brush);
    faintText("With Shift, a key that steps through a list goes back.");
    ImGui::TableNextColumn();
    for (const Menu menu : {Menu::File, Menu::Edit, Menu::Help}) section(menu);
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
  const bool isClosed = keyButton("Close", "F1", false);
  ImGui::End();
  return !isClosed;
}

}  // namespace quadrel::app

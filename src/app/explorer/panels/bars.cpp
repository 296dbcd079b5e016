#include <algorithm>
#include <cmath>

#include "app/explorer/panels/menus.hpp"
#include "app/explorer/widgets/widgets.hpp"

namespace quadrel::app {
namespace {

/// Begins a window across the top or the bottom of the work area, and leaves the rest.
void beginBar(const char* name, bool atTop, float height, float padding,
              ImGuiWindowFlags flags = 0) {
  ImGuiViewport& view = *ImGui::GetMainViewport();
  view.WorkSize.y -= height;
  ImGui::SetNextWindowPos({0, view.WorkPos.y + (atTop ? 0 : view.WorkSize.y)});
  ImGui::SetNextWindowSize({view.Size.x, height});
  if (atTop) view.WorkPos.y += height;
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), padding});
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(3);
}

/// Moves to where items of this width end at the right, unless the line is too full.
void alignRight(float width) {
  ImGui::SetCursorPosX(
      std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - em(0.6F) - width));
}

bool beginMenu(const char* label, bool isEnabled = true) {
  const bool isOpen = ImGui::BeginMenu(label, isEnabled);
  if (!isOpen) reportWidget(label);
  return isOpen;
}

bool drawMenuItem(const std::string& label, const std::string& shortcut = "", bool isTicked = false,
                  bool isEnabled = true) {
  const bool pressed = ImGui::MenuItem(label.c_str(), shortcut.c_str(), isTicked, isEnabled);
  reportWidget(label);
  return pressed;
}

void drawRecent(Application& app) {
  if (!beginMenu("Open recent", !app.preferences.recent.empty())) return;
  for (const Path& path : app.preferences.recent) {
    ImGui::PushID(&path);
    if (drawMenuItem((path.has_filename() ? path : path.parent_path()).filename().string()))
      app.ui.actions.push([&app, path] { app.files.openFile(path); });
    tooltip(path.string());
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void drawMenu(Application& app, MenuItem::Menu menu) {
  if (!beginMenu(kMenuNames[static_cast<int>(menu)])) return;
  const Keymap keymap;
  for (const MenuItem& item : getMenuItems()) {
    if (item.menu != menu) continue;
    if (item.startsGroup) ImGui::Separator();
    if (drawMenuItem(item.label, keymap.labelOf(item.key),
                     item.isTicked != nullptr && item.isTicked(app),
                     item.isEnabled == nullptr || item.isEnabled(app)))
      app.ui.actions.push([&app, &item] { item.run(app, 1); });
    if (item.key == Shortcut{'o', true}) drawRecent(app);
  }
  ImGui::EndMenu();
}

std::string groundUnder(const World& world, const Hit& hit) {
  const std::optional<int> material = world.materialAt(hit.cell.patch, hit.at);
  return material ? world.art.bank->materials[*material].name : "No ground";
}

}  // namespace

void drawMenuBar(Application& app) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.6F), std::round(em(0.3F))});
  beginBar("Menu bar", true, ImGui::GetFrameHeight(), 0, ImGuiWindowFlags_MenuBar);
  ImGui::PopStyleVar();
  if (ImGui::BeginMenuBar()) {
    using Menu = MenuItem::Menu;
    for (const Menu menu : {Menu::File, Menu::Edit, Menu::View, Menu::Help}) drawMenu(app, menu);

    const auto panels = std::span(kSidePanelNames).subspan(1);
    const float gap = 2 * ImGui::GetStyle().ItemSpacing.x;
    float width = -gap / 2;
    for (const char* name : panels) width += ImGui::CalcTextSize(name).x + gap;
    alignRight(width);
    for (int i = 1; i < std::ssize(kSidePanelNames); ++i) {
      const bool open = app.ui.layout.sidePanel == static_cast<SidePanel>(i);
      ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_HeaderActive));
      if (drawMenuItem(kSidePanelNames[i], "", open)) {
        app.ui.layout.sidePanel = open ? SidePanel::None : static_cast<SidePanel>(i);
        app.ui.layout.showsPanels = true;
      }
      ImGui::PopStyleColor();
    }
    ImGui::EndMenuBar();
  }
  ImGui::End();
}

void drawToolBar(ToolManager& tools, ActionQueue& actions) {
  const float padding = std::round(em(0.35F));
  beginBar("Tool bar", true, ImGui::GetFrameHeight() + 2 * padding, padding);
  Document& document = tools.getDocument();
  const Keymap keymap;
  std::string_view previousGroup;
  for (const auto& tool : tools.getTools()) {
    // The button of a group selects its first tool.
    const ToolInfo& info = tool->getInfo();
    if (std::exchange(previousGroup, info.group) == info.group) continue;
    const bool down = info.group == tools.getActiveTool().getInfo().group;
    // A tool that does not work on this world can still be pressed, to show the reason.
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha,
                        tool->findObstacle(document.getWorld()).empty() ? 1 : 0.45F);
    if (keyButton(info.group.c_str(), keymap.labelOf(info.key), down) && !down)
      actions.push([&tools, &info] { tools.selectTool(info.name); });
    ImGui::PopStyleVar();
    ImGui::SameLine();
  }
  ImGui::SameLine(0, em(1));
  for (const bool forward : {false, true}) {
    ImGui::BeginDisabled(forward ? !tools.canRedo() : !tools.canUndo());
    if (drawButton(forward ? "Redo" : "Undo"))
      actions.push([&tools, forward] { forward ? tools.redo() : tools.undo(); });
    tooltip(forward ? "Ctrl+Y" : "Ctrl+Z");
    ImGui::EndDisabled();
    ImGui::SameLine();
  }

  constexpr std::array kModes{"Orbit", "Fly", "Walk", "Flat"};
  const bool roomy = ImGui::GetContentRegionAvail().x > em(19);
  const float width = std::round(em(roomy ? 4.1F : 2.9F));
  alignRight(4 * width + 3);
  for (int i = 0; i < std::ssize(kModes); ++i) {
    const auto mode = static_cast<Camera::Mode>(i);
    const bool down = document.getCamera().mode() == mode;
    if (roomy ? keyButton(kModes[i], std::to_string(i + 1), down, width)
              : toggleButton(kModes[i], down, width))
      document.getCamera().setMode(mode);
    ImGui::SameLine(0, 1);
  }
  ImGui::End();
}

void drawStatusBar(const Document& document, bool isExploring, const std::optional<Hit>& hovered,
                   double frameMilliseconds) {
  const float padding = std::round(em(0.25F));
  beginBar("Status bar", false, ImGui::GetFontSize() + 2 * padding, padding);
  const World& world = document.getWorld();
  const bool flat = document.getCamera().mode() == Camera::Mode::Flat;
  ImGui::TextDisabled("%s", fmt::format("{} to {}  ·  Wheel to zoom  ·  {} to move  ·  F1: keys",
                                        isExploring ? "Drag" : "Right-drag", flat ? "pan" : "look",
                                        Keymap().labelled("W A S D"))
                                .c_str());
  // Each figure has a place of its own, so that the others keep still as it changes.
  const auto figure = [](float fromRight, const std::string& words) {
    ImGui::SameLine();
    alignRight(em(fromRight));
    ImGui::TextUnformatted(words.c_str());
  };
  if (hovered) {
    const std::string name = groundUnder(world, *hovered);
    figure(19.5F + ImGui::CalcTextSize(name.c_str()).x / em(1), name);
    const float height = std::round(10 * world.geometry.altitudeOf(hovered->position)) / 10;
    figure(18.3F, fmt::format("Height {:.1f} m", height + 0.F));
    figure(10.5F, fmt::format("Slope {:.0f}°", slopeOf(world, hovered->cell)));
  }
  const std::string frame = fmt::format("{:.1f} ms", frameMilliseconds);
  ImGui::SameLine();
  alignRight(ImGui::CalcTextSize(frame.c_str()).x);
  ImGui::TextDisabled("%s", frame.c_str());
  ImGui::End();
}

}  // namespace quadrel::app

#include "app/explorer/widgets/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace quadrel::app {
namespace {

/// Runs a slider or a drag unseen, and draws it as a bar, `filled` from 0 to 1, under its words.
template <typename Control, typename Filled>
bool numberBar(const char* label, float& value, float reset, std::string_view help,
               const char* format, const Control& control, const Filled& filled) {
  ImGui::PushID(label);
  const bool typing = ImGui::TempInputIsActive(ImGui::GetID("##value"));
  if (!typing) ImGui::PushStyleColor(ImGuiCol_Text, 0U);
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0U);
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0U);
  ImGui::PushStyleColor(ImGuiCol_FrameBgActive, ImGui::GetColorU32(ImGuiCol_FrameBgHovered));
  bool changed = control("##value");
  ImGui::PopStyleColor(typing ? 3 : 4);
  ImGui::PopID();
  reportWidget(label);
  if (typing) return changed;
  tooltip(fmt::format("{}\nCtrl and a click types it. A right click resets it", help));
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    value = reset;
    changed = true;
  }

  const ImGuiStyle& style = ImGui::GetStyle();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (const float part = std::min(filled(), 1.F); part > 0) {
    list.AddRectFilled(low, {low.x + part * (high.x - low.x), high.y},
                       ImGui::GetColorU32(ImGuiCol_SliderGrab, 0.75F), style.FrameRounding);
  }
  std::array<char, 64> number{};
  ImGui::DataTypeFormatString(number.data(), number.size(), ImGuiDataType_Float, &value, format);
  const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
  const float y = low.y + style.FramePadding.y;
  list.AddText({low.x + style.FramePadding.x, y}, ink, label, ImGui::FindRenderedTextEnd(label));
  list.AddText({high.x - style.FramePadding.x - ImGui::CalcTextSize(number.data()).x, y}, ink,
               number.data());
  return changed;
}

}  // namespace

void text(std::string_view words) {
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopTextWrapPos();
}

void faintText(std::string_view words) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  text(words);
  ImGui::PopStyleColor();
}

void endLineWith(const std::string& words) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                       ImGui::CalcTextSize(words.c_str()).x);
}

void tooltip(std::string_view words) {
  if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
  ImGui::SetTooltip("%.*s", static_cast<int>(words.size()), words.data());
}

std::string& getWidgetReport() {
  static std::string report;
  return report;
}

void reportWidget(std::string_view label) {
  const bool isDisabled = (ImGui::GetItemFlags() & ImGuiItemFlags_Disabled) != 0;
  if (label.empty() || isDisabled || !ImGui::IsItemVisible()) return;
  const ImVec2 centre = ImRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()).GetCenter();
  getWidgetReport() +=
      fmt::format("{}\t{}\t{:.0f}\t{:.0f}\n", ImGui::GetCurrentWindowRead()->RootWindow->Name,
                  label, centre.x, centre.y);
}

bool drawButton(const char* label, float width) {
  const bool pressed = ImGui::Button(label, {width, 0});
  reportWidget(label);
  return pressed;
}

bool drawCheckbox(const char* label, bool& value, std::string_view help) {
  const bool changed = ImGui::Checkbox(label, &value);
  reportWidget(label);
  if (!help.empty()) tooltip(help);
  return changed;
}

bool toggleButton(const char* label, bool down, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetStyleColorVec4(down ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool pressed = drawButton(label, width);
  ImGui::PopStyleColor();
  return pressed;
}

int drawButtonGrid(const std::vector<std::string>& labels, int selectedIndex, int columnCount) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width =
      (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columnCount) - gap;
  int pressed = -1;
  ImGui::PushID(labels.empty() ? "" : labels[0].c_str());
  for (int i = 0; i < std::ssize(labels); ++i) {
    if (i % columnCount != 0) ImGui::SameLine();
    ImGui::PushID(i);
    // The label is drawn by hand, since ImGui would cut it at any ##.
    if (toggleButton("", i == selectedIndex, width)) pressed = i;
    reportWidget(labels[i]);
    const ImVec2 corner = ImGui::GetItemRectMin();
    const float inset = std::max((width - ImGui::CalcTextSize(labels[i].c_str()).x) / 2, 0.F);
    ImGui::GetWindowDrawList()->AddText(
        {std::floor(corner.x + inset), corner.y + ImGui::GetStyle().FramePadding.y},
        ImGui::GetColorU32(ImGuiCol_Text), labels[i].c_str());
    ImGui::PopID();
  }
  ImGui::PopID();
  return pressed;
}

bool slider(const char* label, float& value, float least, float most, float reset,
            std::string_view help, const char* format, ImGuiSliderFlags flags) {
  const auto control = [&](const char* name) {
    return ImGui::SliderFloat(name, &value, least, most, format,
                              flags | ImGuiSliderFlags_AlwaysClamp);
  };
  return numberBar(label, value, reset, help, format, control, [&] {
    return (flags & ImGuiSliderFlags_Logarithmic) != 0
               ? std::log(value / least) / std::log(most / least)
               : (value - least) / (most - least);
  });
}

bool numberField(const char* label, float& value, float step, float reset, std::string_view help,
                 const char* format) {
  const auto control = [&](const char* name) {
    return ImGui::DragFloat(name, &value, step, -1e6F, 1e6F, format, ImGuiSliderFlags_AlwaysClamp);
  };
  return numberBar(label, value, reset, fmt::format("{}. Drag sideways to change it", help), format,
                   control, [] { return 0.F; });
}

void heading(std::string_view words) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_CheckMark));
  text(words);
  ImGui::PopStyleColor();
}

float columnWidth(int columns) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns) - gap);
}

void labelNext(std::string_view label) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label.data(), label.data() + label.size());
  ImGui::SameLine(em(6.5F));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool drawComboBox(const char* label, int& index, const std::vector<std::string>& names) {
  const auto nameAt = [](void* data, int at, const char** name) {
    *name = static_cast<const std::string*>(data)[at].c_str();
    return true;
  };
  labelNext(label);
  ImGui::PushID(label);
  const bool changed =
      ImGui::Combo("##choice", &index, nameAt, const_cast<std::string*>(names.data()),
                   static_cast<int>(names.size()), 12);
  reportWidget(label);
  ImGui::PopID();
  return changed;
}

bool keyButton(const char* name, const std::string& key, bool down, float width) {
  const ImVec2 padding(em(0.55F), ImGui::GetStyle().FramePadding.y);
  const float keyWidth = ImGui::CalcTextSize(key.c_str()).x;
  if (width == 0)
    width = ImGui::CalcTextSize(name).x + 2 * padding.x + (key.empty() ? 0 : keyWidth + em(0.5F));
  ImGui::PushID(name);
  const bool pressed = toggleButton("", down, width);
  reportWidget(name);
  ImGui::PopID();
  const ImVec2 low = ImGui::GetItemRectMin();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({low.x + padding.x, low.y + padding.y}, ImGui::GetColorU32(ImGuiCol_Text), name);
  list.AddText({low.x + width - padding.x - keyWidth, low.y + padding.y},
               ImGui::GetColorU32(ImGuiCol_Text, 0.55F), key.c_str());
  return pressed;
}

gl::Texture createThumbnail(const Image& image) {
  gl::Texture texture({.size = {64, 64}});
  texture.writeLevels(image.width < 64 ? resizedNearest(image, 64, 64) : resized(image, 64, 64));
  texture.filter(GL_LINEAR, GL_LINEAR);
  return texture;
}

void beginFloating(const char* name, ImVec2 anchor, float width, bool takesInput) {
  const ImGuiViewport& view = *ImGui::GetMainViewport();
  const float margin = em(0.6F);
  width = std::min(width, view.Size.x - 2 * margin);
  const float left = view.WorkPos.x + margin + anchor.x * (view.WorkSize.x - 2 * margin - width);
  const float room = view.WorkSize.y - 2 * margin;
  ImGui::SetNextWindowPos({std::max(std::min(left, view.Size.x - margin - width), margin),
                           view.WorkPos.y + margin + anchor.y * room},
                          ImGuiCond_Always, {0, anchor.y});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(room, em(3))});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                   (takesInput ? 0 : ImGuiWindowFlags_NoInputs));
}

}  // namespace quadrel::app

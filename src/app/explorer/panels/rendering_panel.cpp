#include <cmath>

#include "app/explorer/panels/panels.hpp"

namespace quadrel::app {
namespace {

void drawEffectToggles(Preferences& preferences, const SettingValues& costs) {
  if (!ImGui::BeginTable("Effects", costs.empty() ? 2 : 1, ImGuiTableFlags_SizingStretchProp))
    return;
  const Settings settings = preferences.getSettings();
  for (const Setting& effect : getSettingTable()) {
    if (effect.group != SettingGroup::Effects) continue;
    ImGui::TableNextColumn();
    bool enabled = effect.field.getValue(settings) > effect.offValue;
    const char* label = effect.toggleLabel != nullptr ? effect.toggleLabel : effect.label;
    if (drawCheckbox(label, enabled, effect.help)) preferences.setEffectEnabled(effect, enabled);
    if (!costs.contains(&effect)) continue;
    const float cost = costs.at(&effect);
    ImGui::SameLine();
    ImGui::TextDisabled("%+.*f", std::abs(cost) < 9.95F ? 1 : 0, cost);
    tooltip("Milliseconds a frame");
  }
  ImGui::EndTable();
}

/// Returns whether the user changed `value`.
bool drawSettingControl(const Setting& setting, float& value) {
  if (setting.field.type == SettingType::Integer || setting.field.type == SettingType::Number) {
    const bool isInteger = setting.field.type == SettingType::Integer;
    const int precision = isInteger || setting.max > 100 ? 0 : setting.max > 10 ? 1 : 2;
    const std::string format =
        fmt::format("%.{}f{}{}", precision, *setting.unit != 0 ? " " : "", setting.unit);
    const bool changed = slider(setting.label, value, setting.min, setting.max,
                                setting.getDefault(), setting.help, format.c_str());
    if (isInteger) value = std::round(value);
    return changed;
  }
  int index = static_cast<int>(value);
  std::vector<std::string> labels(setting.choices.begin(), setting.choices.end());
  for (std::string& label : labels) label[0] = std::toupper(label[0]);
  bool changed = false;
  if (setting.group == SettingGroup::Quality) {
    index = drawButtonGrid(labels, index, static_cast<int>(labels.size()));
    changed = index >= 0;
  } else {
    changed = labels.empty() ? ImGui::CheckboxFlags(setting.label, &index, 1)
                             : drawComboBox(setting.label, index, labels);
    tooltip(setting.help);
  }
  value = static_cast<float>(index);
  return changed;
}

}  // namespace

void drawSettingControls(Preferences& preferences, SettingGroup group) {
  const Settings settings = preferences.getSettings();
  for (const Setting& setting : getSettingTable()) {
    if (setting.group != group ||
        (group == SettingGroup::Effects && setting.field.type == SettingType::Boolean))
      continue;
    if (float value = setting.field.getValue(settings); drawSettingControl(setting, value))
      preferences.setValue(setting, value);
  }
}

void drawRenderingPanel(const EditContext& context, Preferences& preferences, Profiler& profiler) {
  drawSettingControls(preferences, SettingGroup::Quality);
  if (!preferences.getRequestedQuality()) {
    faintText(fmt::format("Chosen from the frame time: {}",
                          kQualityNames[static_cast<int>(preferences.automaticLevel)]));
  }
  drawSettingControls(preferences, SettingGroup::Rendering);
  drawSettingControls(preferences, SettingGroup::Effects);
  drawEffectToggles(preferences, profiler.timings.effectCosts);
  if (ImGui::Button("Measure costs", {columnWidth(2), 0}))
    context.actions.push([&profiler, &viewport = context.viewport] {
      profiler.measureEffects(viewport.getScene());
    });
  tooltip("Times this view with each effect on and off");
  ImGui::SameLine();
  if (ImGui::Button("Reset all", {columnWidth(1), 0})) preferences.resetValues();
}

}  // namespace quadrel::app

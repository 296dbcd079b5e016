#include "app/platform/web/address.hpp"

#include <fmt/core.h>

namespace quadrel::app::web {

Options optionsOf(const Address& address) {
  std::vector<std::string> words{"quadrel", "view"};
  for (const char* name : {"preset", "seed", "size", "mountains", "moisture", "settlement",
                           "cell-size", "base-material", "sea-level", "camera", "time"}) {
    if (address.contains(name)) words.push_back(fmt::format("--{}={}", name, address.at(name)));
  }
  for (const auto& [name, value] : address)
    if (findSetting(name) != nullptr) words.push_back(fmt::format("--set={}={}", name, value));
  std::vector<const char*> arguments(words.size());
  std::ranges::transform(words, arguments.begin(), [](const auto& word) { return word.c_str(); });
  Options options = *parseOptions(static_cast<int>(arguments.size()), arguments.data());
  options.ignoreStoredSettings = words.size() > 2;
  checkOptions(options);
  return options;
}

Address addressOf(const Application& application) {
  const Document& document = application.documents.getDocument();
  Address address{{"camera", document.getCamera().description()}};
  const auto add = [&](const char* name, const auto& value, const auto& usual) {
    if (value != usual) address[name] = fmt::format("{}", value);
  };
  for (const auto& [setting, value] : application.preferences.getValues()) {
    if (value != setting->getDefault() || setting->dependsOnQuality())
      address[setting->name] = setting->formatValue(value);
  }
  if (application.preferences.getSettings().dayCycle)
    address.erase("hour");  // It changes each frame.
  if (!document.getSource().isPreset()) return address;
  const PresetOptions& preset = document.getSource().preset;
  const PresetOptions usual;
  address["preset"] = kPresetNames[static_cast<int>(preset.preset)];
  address["seed"] = std::to_string(preset.seed);
  add("size", preset.size, usual.size);
  add("mountains", preset.mountains, usual.mountains);
  add("moisture", preset.moisture, usual.moisture);
  add("settlement", preset.settlement, usual.settlement);
  if (preset.preset != Preset::Blank) return address;
  add("cell-size", document.getSource().cellSize.value_or(preset.cellSize), usual.cellSize);
  add("base-material", document.getSource().baseMaterial, "");
  if (preset.seaLevel) address["sea-level"] = fmt::format("{}", *preset.seaLevel);
  return address;
}

}  // namespace quadrel::app::web

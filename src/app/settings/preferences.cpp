#include "app/settings/preferences.hpp"

#include <algorithm>
#include <cmath>

#include "app/settings/setting_formats.hpp"
#include "quadrel/formats/json.hpp"
#include "quadrel/formats/output.hpp"
#include "quadrel/scenery/scene.hpp"

namespace quadrel::app {
namespace {

constexpr const char* kEnabledSuffix = "_when_on";

void eraseQualityValues(SettingValues& values) {
  std::erase_if(values, [](const auto& entry) { return entry.first->dependsOnQuality(); });
}

/// Adds the value whose key in `file` is the name of `setting` plus `suffix`, if it is valid.
/// Numbers are clamped. Earlier versions stored a choice as its index.
void readStoredValue(const nlohmann::json& file, const Setting& setting, const std::string& suffix,
                     SettingValues& values) {
  auto stored = file.find(setting.name + suffix);
  if (stored == file.end() && setting.legacyName != nullptr)
    stored = file.find(setting.legacyName + suffix);
  if (stored == file.end()) return;
  const SettingType type = setting.field.type;
  if (type == SettingType::Boolean) {
    if (stored->is_boolean()) values[&setting] = stored->get<bool>() ? 1 : 0;
  } else if (stored->is_number()) {
    const double max = type == SettingType::Choice ? setting.choices.size() - 1 : setting.max;
    const double value = std::clamp<double>(stored->get<double>(), setting.min, max);
    values[&setting] = static_cast<float>(type == SettingType::Number ? value : std::floor(value));
  } else if (stored->is_string()) {
    const auto choice = std::ranges::find(setting.choices, stored->get<std::string>());
    if (choice != setting.choices.end()) values[&setting] = choice - setting.choices.begin();
  }
}

}  // namespace

Preferences Preferences::readFile(const Path& path) {
  Preferences preferences;
  nlohmann::json file;
  try {
    file = readJsonFile(path);
  } catch (const Error&) {
    return preferences;
  }
  SettingValues& values = preferences.storedValues_;
  for (const Setting& setting : getSettingTable()) {
    readStoredValue(file, setting, "", values);
    readStoredValue(file, setting, kEnabledSuffix, preferences.enabledValues_);
  }
  // Earlier versions stored a chosen quality only as its settings. The filter identifies it.
  if (const auto filtering = values.find(&getSetting("filtering")); filtering != values.end())
    values.try_emplace(&getSetting("quality"), std::max(filtering->second - 1, 0.F));
  preferences.values_ = values;
  if (file.contains("recent") && file["recent"].is_array()) {
    for (const nlohmann::json& name : file["recent"])
      if (name.is_string()) preferences.recent.emplace_back(name.get<std::string>());
  }
  return preferences;
}

void Preferences::writeFile(const Path& path) const {
  nlohmann::ordered_json object = convertToJson(storedValues_);
  for (const auto& [setting, value] : enabledValues_)
    object[std::string(setting->name) + kEnabledSuffix] = value;
  for (const Path& world : recent) object["recent"].push_back(world.string());
  AtomicFile file(path);
  file.write(object.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  file.commit();
}

Settings Preferences::getSettings() const {
  Settings base;
  base.scene.setQuality(automaticLevel);
  return applySettings(values_, base);
}

SettingValues Preferences::getBenchmarkValues() const {
  SettingValues values = values_;
  eraseQualityValues(values);
  values.erase(&getSetting("quality"));
  return values;
}

void Preferences::applyOverrides(const SettingValues& overrides, bool ignoreStored) {
  if (ignoreStored) values_.clear();
  if (overrides.contains(&getSetting("quality"))) eraseQualityValues(values_);
  for (const auto& [setting, value] : overrides) values_[setting] = value;
}

void Preferences::storeValue(const Setting& setting, float value) {
  values_[&setting] = value;
  if (setting.persistent) storedValues_[&setting] = value;
}

void Preferences::setValue(const Setting& setting, float value) {
  const Setting& quality = getSetting("quality");
  if (&setting == &quality) {
    eraseQualityValues(values_);
    eraseQualityValues(storedValues_);
  } else if (setting.dependsOnQuality()) {
    storeValue(quality, static_cast<float>(getRequestedQuality().value_or(automaticLevel)));
  }
  storeValue(setting, value);
}

void Preferences::setEffectEnabled(const Setting& effect, bool enabled) {
  const float value = effect.field.getValue(getSettings());
  if (effect.field.type == SettingType::Number && value > effect.offValue)
    enabledValues_[&effect] = value;
  const auto previous = enabledValues_.find(&effect);
  const float onValue = previous != enabledValues_.end() && previous->second > effect.offValue
                            ? previous->second
                        : effect.getDefault() > effect.offValue ? effect.getDefault()
                                                                : effect.offValue + 1;
  setValue(effect, enabled ? onValue : effect.offValue);
}

void Preferences::resetValues() {
  values_ = storedValues_ = enabledValues_ = {};
  automaticLevel = Quality::Low;
}

void Preferences::advanceDayCycle(float elapsedSeconds) {
  const Settings settings = getSettings();
  if (!settings.dayCycle) return;
  const float hour = settings.scene.hour + kHoursInDay * elapsedSeconds / settings.daySeconds;
  values_[&getSetting("hour")] = std::fmod(hour, kHoursInDay);
}

std::optional<Quality> Preferences::getRequestedQuality() const {
  const QualityPreset preset = getSettings().quality;
  if (preset == QualityPreset::Auto) return std::nullopt;
  return static_cast<Quality>(preset);
}

void Preferences::addRecent(const Path& world) {
  constexpr size_t kMaxRecentCount = 8;
  const Path absolutePath = absolute(world).lexically_normal();
  std::erase(recent, absolutePath);
  recent.insert(recent.begin(), absolutePath);
  recent.resize(std::min(recent.size(), kMaxRecentCount));
}

void Preferences::removeMissingRecent() {
  std::erase_if(recent, [](const Path& path) {
    std::error_code ignored;
    return !exists(path, ignored);
  });
}

}  // namespace quadrel::app

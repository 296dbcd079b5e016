#include "app/settings/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "quadrel/base/text.hpp"
#include "quadrel/formats/decimal.hpp"

namespace quadrel::app {
namespace {

/// The Levenshtein distance.
size_t computeEditDistance(std::string_view source, std::string_view target) {
  std::vector<size_t> row(target.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char character : source) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t substitution = diagonal + (character == target[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({substitution, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

float Setting::getDefault() const { return field.getValue(getDefaultSettings()); }

bool Setting::dependsOnQuality() const {
  Settings settings = getDefaultSettings();
  field.setValue(settings, getDefault() == min ? max : min);
  settings.scene.setQuality(Quality::High);
  return field.getValue(settings) == getDefault();
}

float Setting::parseValue(std::string_view text) const {
  const std::string word = lowerCase(std::string(text.substr(text.starts_with('+') ? 1 : 0)));
  if (field.type == SettingType::Boolean) {
    if (word == "true" || word == "on" || word == "1") return 1;
    if (word == "false" || word == "off" || word == "0") return 0;
  } else if (field.type == SettingType::Choice) {
    const auto choice = std::ranges::find(choices, word);
    if (choice != choices.end()) return static_cast<float>(choice - choices.begin());
  } else {
    const auto value = static_cast<float>(decimalIn(word).value_or(NAN));
    if (value >= min && value <= max &&
        (field.type == SettingType::Number || value == std::floor(value)))
      return value;
  }
  throw Error(Cause::Malformed,
              fmt::format("{} must be {}, not \"{}\"", name, describeValues(), text));
}

std::string Setting::formatValue(float value) const {
  if (field.type == SettingType::Boolean) return value != 0 ? "true" : "false";
  if (field.type == SettingType::Choice) return std::string(choices[static_cast<size_t>(value)]);
  return fmt::format("{}", value);
}

std::string Setting::describeValues() const {
  if (field.type == SettingType::Boolean) return "true or false";
  if (field.type == SettingType::Choice) return fmt::format("one of {}", fmt::join(choices, ", "));
  return fmt::format("{} from {} to {}{}{}",
                     field.type == SettingType::Integer ? "an integer" : "a number", min, max,
                     *unit != 0 ? " " : "", unit);
}

const Setting* findSetting(std::string_view name) {
  for (const Setting& setting : getSettingTable())
    if (setting.name == name) return &setting;
  return nullptr;
}

const Setting& getSetting(std::string_view name) {
  if (const Setting* setting = findSetting(name)) return *setting;
  // A part of a name, such as "fog", counts as one edit away from it.
  const auto computeDistance = [&](const Setting& setting) -> size_t {
    if (setting.legacyName != nullptr && setting.legacyName == name) return 0;
    if (std::string_view(setting.name).find(name) != std::string_view::npos) return 1;
    return computeEditDistance(name, setting.name);
  };
  throw Error(
      Cause::Malformed,
      fmt::format("unknown setting \"{}\"; the nearest is {}, and `quadrel settings` lists all",
                  name, std::ranges::min(getSettingTable(), {}, computeDistance).name));
}

Settings applySettings(const SettingValues& values, Settings base) {
  for (const auto& [setting, value] : values) setting->field.setValue(base, value);
  return base;
}

Settings getDefaultSettings() {
  Settings settings;
  settings.scene.setQuality(Quality::High);
  return settings;
}

}  // namespace quadrel::app

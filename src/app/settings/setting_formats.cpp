#include "app/settings/setting_formats.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace quadrel::app {
namespace {

/// A number goes through its text, since widening 15.7F to a double gives 15.699999809265137.
nlohmann::ordered_json convertValue(const Setting& setting, float value) {
  std::string text = setting.formatValue(value);
  if (setting.field.type == SettingType::Choice) return text;
  return nlohmann::ordered_json::parse(text);
}

}  // namespace

nlohmann::ordered_json convertToJson(const SettingValues& values) {
  nlohmann::ordered_json object = nlohmann::ordered_json::object();
  for (const auto& [setting, value] : values) object[setting->name] = convertValue(*setting, value);
  return object;
}

std::string formatSettingTableAsJson() {
  constexpr std::array kTypeNames{"boolean", "integer", "number", "choice"};
  nlohmann::ordered_json table;
  for (const Setting& setting : getSettingTable()) {
    nlohmann::ordered_json& row = table[setting.name];
    row["type"] = kTypeNames[static_cast<int>(setting.field.type)];
    row["default"] = convertValue(setting, setting.getDefault());
    if (setting.field.type == SettingType::Choice) {
      row["choices"] = setting.choices;
    } else if (setting.field.type != SettingType::Boolean) {
      row["min"] = convertValue(setting, setting.min);
      row["max"] = convertValue(setting, setting.max);
      row["unit"] = setting.unit;
    }
    row["depends_on_quality"] = setting.dependsOnQuality();
    row["label"] = setting.label;
    row["help"] = setting.help;
  }
  return table.dump(2) + "\n";
}

std::string formatSettingTableAsText() {
  std::string text;
  for (const Setting& setting : getSettingTable()) {
    text += fmt::format("{:20}{}\n{:20}{}; default {}{}\n", setting.name, setting.help, "",
                        setting.describeValues(), setting.formatValue(setting.getDefault()),
                        setting.dependsOnQuality() ? " at high quality" : "");
  }
  return text;
}

}  // namespace quadrel::app

// The table of settings, which drives the panels, `--set`, the settings file, the browser's address
// and the benchmark's report.
#pragma once

#include <map>
#include <span>
#include <string>

#include "app/settings/auto_quality.hpp"

namespace quadrel::app {

/// The first three equal those of `Quality`.
enum class QualityPreset : uint8_t { Low, Medium, High, Auto };

struct Settings {
  QualityPreset quality = QualityPreset::Auto;
  SceneSettings scene;
  bool dayCycle = false;
  float daySeconds = 60;
  bool vsync = true;
};

enum class SettingType : uint8_t { Boolean, Integer, Number, Choice };

/// Selects a setting's controls. `Effects` are the check boxes of the Rendering panel.
enum class SettingGroup : uint8_t { Quality, Rendering, Effects, Performance };

/// Accesses a member of `Settings` as a float. A boolean is 0 or 1, and a choice is its index.
struct SettingField {
  SettingType type;
  float (*getValue)(const Settings&);
  void (*setValue)(Settings&, float);
};

struct Setting {
  const char* name;
  const char* label;
  SettingGroup group;
  SettingField field;
  const char* help;
  float min = 0;  ///< The range of an integer or a number.
  float max = 1;
  const char* unit = "";
  std::span<const std::string_view> choices{};
  /// For an effect that is not a boolean: the label of the check box that sets it to `offValue`.
  const char* toggleLabel = nullptr;
  float offValue = 0;
  const char* legacyName = nullptr;  ///< Its key in the settings files of earlier versions.
  bool persistent = true;            ///< Whether the settings file stores it.

  float getDefault() const;
  /// Whether `SceneSettings::setQuality` assigns it.
  bool dependsOnQuality() const;
  /// Throws `Error` unless `text` is a valid value. It accepts all that `formatValue` returns.
  float parseValue(std::string_view text) const;
  std::string formatValue(float value) const;
  /// The valid values, as a phrase.
  std::string describeValues() const;
};

/// Values that replace defaults. They are ordered as the table is, so `quality` applies first.
using SettingValues = std::map<const Setting*, float>;

std::span<const Setting> getSettingTable();
/// Returns null for an unknown `name`.
const Setting* findSetting(std::string_view name);
/// Throws `Error` for an unknown `name`, with the nearest known one.
const Setting& getSetting(std::string_view name);

/// Returns `base` with `values` applied.
Settings applySettings(const SettingValues& values, Settings base);
/// What `quadrel render` uses: the highest quality level.
Settings getDefaultSettings();

}  // namespace quadrel::app

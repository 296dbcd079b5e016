// The explorer's current settings, and the settings file.
#pragma once

#include "app/settings/settings.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel::app {

class Preferences {
 public:
  /// A value that is missing from the file, or invalid, keeps its default.
  static Preferences readFile(const Path& path);
  void writeFile(const Path& path) const;

  /// The defaults at the automatic quality level, with `getValues()` applied.
  Settings getSettings() const;
  const SettingValues& getValues() const { return values_; }
  /// Those of `getValues()` that leave each benchmark case its own quality.
  SettingValues getBenchmarkValues() const;

  /// Applies `overrides` without storing them. With `ignoreStored`, no other value stays in effect.
  void applyOverrides(const SettingValues& overrides, bool ignoreStored);
  /// Applies and stores a user's choice. A choice of quality, or of a setting that depends on it,
  /// ends the automatic selection.
  void setValue(const Setting& setting, float value);
  /// Sets `effect` to its `offValue`, or restores its previous value.
  void setEffectEnabled(const Setting& effect, bool enabled);
  void resetValues();
  /// Advances the hour by `elapsedSeconds` of real time, if the day cycle is on.
  void advanceDayCycle(float elapsedSeconds);

  /// Empty for `QualityPreset::Auto`.
  std::optional<Quality> getRequestedQuality() const;
  /// Whether `automaticLevel` has any effect.
  bool usesAutomaticLevel() const { return !getRequestedQuality(); }

  void addRecent(const Path& world);
  void removeMissingRecent();

  Quality automaticLevel = Quality::Low;  ///< The result of `AutoQuality`.
  std::vector<Path> recent;               ///< Worlds, latest first.

 private:
  void storeValue(const Setting& setting, float value);

  SettingValues values_;
  SettingValues storedValues_;
  SettingValues enabledValues_;  ///< What `setEffectEnabled` restores.
};

}  // namespace quadrel::app

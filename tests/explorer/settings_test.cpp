#include <numeric>
#include <set>

#include "app/settings/preferences.hpp"
#include "support/files.hpp"

namespace quadrel::test {
namespace {

using app::getSetting;
using app::getSettingTable;
using app::Setting;
using app::SettingType;

/// Every choice, or the limits of the range and a value between them.
std::vector<float> listSampleValues(const Setting& setting) {
  if (setting.field.type == SettingType::Number)
    return {setting.min, setting.min + (setting.max - setting.min) / 7, setting.max};
  if (setting.field.type != SettingType::Choice) return {setting.min, setting.max};
  std::vector<float> indices(setting.choices.size());
  std::iota(indices.begin(), indices.end(), 0.F);
  return indices;
}

app::Preferences reloadPreferences(const app::Preferences& preferences) {
  const Scratch scratch;
  preferences.writeFile(scratch / "settings.json");
  return app::Preferences::readFile(scratch / "settings.json");
}

app::Preferences parsePreferences(std::string_view json) {
  const Scratch scratch;
  return app::Preferences::readFile(scratch.write("settings.json", json));
}

TEST_CASE("every setting round-trips through text and the settings file") {
  for (const Setting& setting : getSettingTable()) {
    INFO(std::string(setting.name));
    CHECK(setting.parseValue(setting.formatValue(setting.getDefault())) == setting.getDefault());
    for (const float value : listSampleValues(setting)) {
      CHECK(setting.parseValue(setting.formatValue(value)) == value);
      app::Preferences preferences;
      preferences.setValue(setting, value);
      CHECK(setting.field.getValue(preferences.getSettings()) == value);
      CHECK(setting.field.getValue(reloadPreferences(preferences).getSettings()) ==
            (setting.persistent ? value : setting.getDefault()));
    }
  }
}

TEST_CASE("every setting has its own name, label and field") {
  std::set<std::string> names;
  std::set<std::string> labels;
  for (const Setting& setting : getSettingTable()) {
    INFO(std::string(setting.name));
    CHECK(names.insert(setting.name).second);
    CHECK(labels.insert(setting.label).second);
    CHECK(setting.choices.empty() == (setting.field.type != SettingType::Choice));
    if (&setting == &getSetting("quality")) continue;
    for (const float value : listSampleValues(setting)) {
      const app::Settings changed = applySettings({{&setting, value}}, app::getDefaultSettings());
      for (const Setting& other : getSettingTable())
        CHECK(other.field.getValue(changed) == (&other == &setting ? value : other.getDefault()));
    }
  }
}

TEST_CASE("a setting rejects invalid text, and an unknown name gets the nearest known one") {
  for (const Setting& setting : getSettingTable()) {
    for (const char* text : {"", "nan", "inf", "-1", "1e9", "1e999", "0x1", "1 ", "maybe"})
      CHECK(failureOf([&] { setting.parseValue(text); }).mentions(setting.describeValues()));
  }
  CHECK(failureOf([] { getSetting("shadow_map_size").parseValue("512.5"); }).mentions("integer"));
  for (const auto& entry : {std::pair{"shadow", "is shadows,"},
                            {"reflectoins", "is reflections,"},
                            {"normal-maps", "is normal_maps,"},
                            {"fog", "is height_fog,"},
                            {"smooth_edges", "is msaa,"}})
    CHECK(failureOf([&] { getSetting(entry.first); }).mentions(entry.second));
}

TEST_CASE("a settings file from before the table loads every value") {
  app::Preferences preferences = parsePreferences(R"({
    "vsync": false, "vegetation_when_on": 1.5, "haze_when_on": 3, "hour": 7, "day_cycle": true,
    "day_seconds": 30, "shadow_side": 2048, "near_from_cells": true, "haze": 0, "vegetation": 0,
    "wind": 2, "plant_range": 70, "mesh_range": 4, "shadows": false, "occlusion": false,
    "mottle": false, "sea": false, "waves": false, "reflections": true, "clouds": false,
    "smooth_edges": true, "filtering": 2, "softness": 0.5, "height_blend": 1, "relief": false,
    "geometry_error": 5, "far_texel_pixels": 3, "recent": ["a.quadrel"]})");
  // The settings that the file lacks follow its quality.
  SceneSettings expected;
  expected.setQuality(Quality::Medium);
  expected.tiles = {.filtering = Filtering::Trilinear,
                    .softness = 0.5F,
                    .heightBlend = 1,
                    .normalMapping = false,
                    .geometryError = 5,
                    .farTexelPixels = 3,
                    .nearFromCells = true};
  expected.hour = 7;
  expected.heightFog = expected.vegetation = 0;
  expected.shadowMapSize = 2048;
  expected.wind = 2;
  expected.plantRange = 70;
  expected.meshRange = 4;
  expected.shadows = expected.ambientOcclusion = expected.macroVariation = expected.sea =
      expected.waves = expected.clouds = false;
  expected.reflections = expected.multisampling = true;
  for (int saveCount = 0; saveCount < 2; ++saveCount) {
    const app::Settings settings = preferences.getSettings();
    CHECK((settings.scene == expected));
    CHECK((!settings.vsync && settings.dayCycle && settings.daySeconds == 30));
    CHECK(!preferences.usesAutomaticLevel());
    CHECK(preferences.recent == std::vector<Path>{"a.quadrel"});
    preferences = reloadPreferences(preferences);
  }
  preferences.setEffectEnabled(getSetting("vegetation"), true);
  preferences.setEffectEnabled(getSetting("height_fog"), true);
  CHECK(preferences.getSettings().scene.vegetation == 1.5F);
  CHECK(preferences.getSettings().scene.heightFog == 3);
}

TEST_CASE("a damaged settings file keeps its valid values") {
  for (const std::string& json : {std::string("{"), std::string("[1]"), std::string(100000, '[')})
    CHECK(parsePreferences(json).getValues().empty());
  const app::Preferences preferences = parsePreferences(
      R"({"hour": 1e300, "wind": "x", "msaa": 3, "quality": "ultra", "recent": 4, "clouds": false})");
  CHECK(preferences.getValues() ==
        app::SettingValues{{&getSetting("hour"), 24.F}, {&getSetting("clouds"), 0.F}});
}

TEST_CASE("the settings file stores a chosen quality, and not a measured one") {
  app::Preferences preferences;
  preferences.automaticLevel = Quality::High;
  preferences.setValue(getSetting("hour"), 7);
  CHECK(reloadPreferences(preferences).usesAutomaticLevel());
  CHECK(!reloadPreferences(preferences).getSettings().scene.reflections);

  preferences.setEffectEnabled(getSetting("clouds"), false);
  CHECK(preferences.getSettings().scene.reflections);
  CHECK(!reloadPreferences(preferences).usesAutomaticLevel());
  CHECK((reloadPreferences(preferences).getSettings().scene == preferences.getSettings().scene));

  preferences.setValue(getSetting("quality"), getSetting("quality").parseValue("auto"));
  CHECK(reloadPreferences(preferences).usesAutomaticLevel());
  CHECK(reloadPreferences(preferences).getSettings().scene.clouds);
}

TEST_CASE("overrides last for one run, and a link ignores the stored settings") {
  app::Preferences preferences = parsePreferences(R"({"hour": 23, "wind": 2})");
  preferences.applyOverrides({{&getSetting("wind"), 0.F}, {&getSetting("shadows"), 0.F}}, false);
  preferences.automaticLevel = Quality::High;
  const SceneSettings scene = preferences.getSettings().scene;
  CHECK((scene.hour == 23 && scene.wind == 0 && !scene.shadows && scene.reflections));
  CHECK(preferences.usesAutomaticLevel());

  preferences.applyOverrides({}, true);
  CHECK(preferences.getSettings().scene.hour == SceneSettings().hour);
  CHECK(reloadPreferences(preferences).getValues() ==
        app::SettingValues{{&getSetting("hour"), 23.F}, {&getSetting("wind"), 2.F}});
}

TEST_CASE("each effect's check box turns it off and on again") {
  for (const Setting& effect : getSettingTable()) {
    if (effect.group != app::SettingGroup::Effects) continue;
    INFO(std::string(effect.name));
    app::Preferences preferences;
    preferences.setEffectEnabled(effect, false);
    CHECK(effect.field.getValue(preferences.getSettings()) == effect.offValue);
    preferences.setEffectEnabled(effect, true);
    CHECK(effect.field.getValue(preferences.getSettings()) > effect.offValue);
  }
}

}  // namespace
}  // namespace quadrel::test

// Settings as JSON and as text.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/settings/settings.hpp"

namespace quadrel::app {

/// An object with a boolean, a number or the name of a choice for each of `values`.
nlohmann::ordered_json convertToJson(const SettingValues& values);

/// The output of `quadrel settings`, with and without `--json`.
std::string formatSettingTableAsJson();
std::string formatSettingTableAsText();

}  // namespace quadrel::app

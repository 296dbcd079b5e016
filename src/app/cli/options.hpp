#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/settings/settings.hpp"
#include "quadrel/formats/registry/exporter.hpp"

namespace quadrel::app {

enum class Command : uint8_t { View, Render, Export, Check, Bench, Settings };

struct Options {
  Command command = Command::View;
  Source source;
  Path output;
  bool vegetation = true;
  glm::ivec2 resolution{1280, 720};
  std::string camera;
  std::optional<double> time;
  SettingValues settings;
  bool ignoreStoredSettings = false;  ///< For a shared link, which describes the whole view.
  int inspect = 0;
  bool json = false;

  std::vector<std::string> only;
  std::optional<int> frames;
  bool window = false;
  Path csv;
  Path compare;

  /// The export options that need no further processing. It has no output and no source.
  ExportRequest exportRequest;
  /// Each export option on the command line, by its flag.
  std::vector<std::pair<std::string, ExportOption>> givenExportOptions;
  std::string terrainSize;  ///< A number, "unity" or "unreal".
  std::optional<int> kind;
  std::string material;
  std::string over;
  Path zones;

  /// Whether an exported sheet is of an autotile, and not of a material.
  bool isAutotileSheet() const { return kind || (material.empty() && !source.autotiles.empty()); }
};

/// Nothing if the arguments only asked for help, which has then been printed.
std::optional<Options> parseOptions(int argc, const char* const* argv);

/// Throws for options that conflict, or that would have no effect. It reads no file.
void checkOptions(const Options& options);

}  // namespace quadrel::app

#pragma once

#include <fmt/core.h>

#include "app/cli/options.hpp"
#include "app/explorer/document/file_opener.hpp"
#include "app/explorer/panels/tour.hpp"
#include "app/explorer/profiler.hpp"

namespace quadrel::app {

/// Owns and connects the parts of the explorer that outlast its window. Only the code that routes
/// between them receives it: the frame loop, the input, the main window and its menus.
struct Application {
  Application(const Options& options, BuiltInArt& builtInArt)
      : builtIn(builtInArt),
        preferences(Preferences::readFile(settingsFolder() / "settings.json")),
        viewport(options.time),
        documents(tools, ui, builtIn, preferences, settingsFolder(),
                  [this](Document& document) { viewport.setDocument(document); }) {
    preferences.applyOverrides(options.settings, options.ignoreStoredSettings);
    viewport.inspection.cellFlags = options.inspect;
  }

  void saveSettings() const {
    try {
      preferences.writeFile(settingsFolder() / "settings.json");
    } catch (const Error& error) {
      fmt::print(stderr, "quadrel: the settings were not kept: {}\n", error.what());
    }
  }

  BuiltInArt& builtIn;
  Preferences preferences;
  UiState ui;
  ToolManager tools{ui};
  WorldCommands commands{tools, ui, builtIn};
  Viewport viewport;
  DocumentManager documents;
  FileOpener files{documents, commands, ui};
  Profiler profiler{documents, ui, builtIn, preferences};
  Tour tour{documents, tools, viewport, ui};
};

}  // namespace quadrel::app

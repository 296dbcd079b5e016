// The table of menu items and shortcuts, from which the help is drawn too, and the bars.
#pragma once

#include <span>

#include "app/explorer/application.hpp"

namespace quadrel::app {

struct MenuItem {
  /// The keys of `Brush` have their controls in the tool's panel, and no menu.
  enum class Menu : uint8_t { File, Edit, View, Help, Brush };

  Menu menu;
  const char* label;
  Shortcut key;
  /// Call it between frames. `step` is 1, or -1 with Shift.
  void (*run)(Application&, int step);
  bool (*isTicked)(const Application&) = nullptr;
  bool (*isEnabled)(const Application&) = nullptr;
  bool startsGroup = false;
};

inline constexpr std::array kMenuNames{"File", "Edit", "View", "Help", "Brush"};

std::span<const MenuItem> getMenuItems();

/// Selects the tool or runs the item that has this key.
void runShortcut(Application& app, Shortcut key);

/// In the order of `SidePanel`.
inline constexpr std::array kSidePanelNames{"",          "World",  "Materials",
                                            "Rendering", "Solver", "Performance"};

// Each bar subtracts its height from the work area.
void drawMenuBar(Application& app);
void drawToolBar(ToolManager& tools, ActionQueue& actions);
/// Shows how to move, the ground at `hovered`, and the frame time.
void drawStatusBar(const Document& document, bool isExploring, const std::optional<Hit>& hovered,
                   double frameMilliseconds);

}  // namespace quadrel::app

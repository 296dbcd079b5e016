#include "app/explorer/panels/menus.hpp"

#include <algorithm>
#include <vector>

namespace quadrel::app {
namespace {

using Menu = MenuItem::Menu;

int cycleIndex(int value, int by, size_t count) {
  return count == 0 ? 0 : static_cast<int>((value + count + by) % count);
}

void toggleFlag(bool& flag) { flag = !flag; }

constexpr Shortcut withControl(SDL_Keycode key) { return {key, true}; }

MenuItem startGroup(MenuItem item) {
  item.startsGroup = true;
  return item;
}

template <Camera::Mode Mode>
MenuItem makeCameraItem(const char* label) {
  return {
      Menu::View,
      label,
      {'1' + static_cast<int>(Mode)},
      [](Application& app, int) { app.tools.getDocument().getCamera().setMode(Mode); },
      [](const Application& app) { return app.tools.getDocument().getCamera().mode() == Mode; }};
}

const World& getOpenWorld(const Application& app) { return app.tools.getDocument().getWorld(); }

template <int Step>
void stepRadius(Application& app, int /*step*/) {
  int& radius = app.tools.getActiveTool().getRadius(app.tools.getBrush());
  radius = std::clamp(radius + Step * (1 + radius / 8), 0, Brush::kLargestRadius);
}

template <int Step>
void stepMaterial(Application& app, int /*step*/) {
  Brush& brush = app.tools.getBrush();
  if (std::exchange(brush.autotileId, 0) == 0)
    brush.material = cycleIndex(brush.material, Step, getOpenWorld(app).art.bank->materials.size());
}

void stepAutotile(Application& app, int step) {
  app.tools.selectTool("Brush");
  int& autotileId = app.tools.getBrush().autotileId;
  autotileId = cycleIndex(autotileId, step, getOpenWorld(app).art.autotiles->size() + 1);
}

void handleEscape(Application& app, int /*step*/) {
  if (std::exchange(app.ui.layout.showsHelp, false)) return;
  app.tools.selectTool("Explore");
  app.tools.setRefusal(std::nullopt);
  app.viewport.selectedCell.reset();
  app.tour.goToStop(-1);
}

// clang-format off
std::vector<MenuItem> makeMenuItems() {
  using App = Application;
  return {
    {Menu::File, "New map...", withControl('n'), [](App& app, int) { app.documents.askForNewMap(); }},
    {Menu::File, "Open...", withControl('o'), [](App& app, int) { app.files.askToOpen(); }},
    startGroup({Menu::File, "Save", withControl('s'), [](App& app, int) { app.documents.save(); }}),
    {Menu::File, "Save as...", {'s', true, true}, [](App& app, int) { app.documents.saveAs(); }},
    {Menu::File, "Export...", withControl('e'), [](App& app, int) { app.documents.askToExport(); }},
    {Menu::File, "Screenshot", {SDLK_F12},
     [](App& app, int) { showFileWritten(app.ui.messages, "Saved", app.viewport.saveScreenshot()); }},
    startGroup({Menu::File, "Quit", withControl('q'), [](App& app, int) { app.documents.requestQuit(); }}),

    {Menu::Edit, "Undo", withControl('z'), [](App& app, int step) { step < 0 ? app.tools.redo() : app.tools.undo(); },
     nullptr, [](const App& app) { return app.tools.canUndo(); }},
    {Menu::Edit, "Redo", withControl('y'), [](App& app, int) { app.tools.redo(); }, nullptr,
     [](const App& app) { return app.tools.canRedo(); }},
    startGroup({Menu::Edit, "Import texture...", {}, [](App& app, int) { app.commands.askToImportTexture(); }}),
    {Menu::Edit, "Import heightmap...", {}, [](App& app, int) { app.commands.askToImportHeightmap(); }, nullptr,
     [](const App& app) { return app.tools.getDocument().getEditor().canSculpt(); }},
    {Menu::Edit, "Auto-paint everywhere", {}, [](App& app, int) { app.commands.autoPaintAll(); }, nullptr,
     [](const App& app) { return app.tools.getTool("Auto-paint").findObstacle(getOpenWorld(app)).empty(); }},
    {Menu::Edit, "Clear all tint", {}, [](App& app, int) { app.commands.clearTint(); }, nullptr,
     [](const App& app) { return !getOpenWorld(app).tints.empty(); }},

    makeCameraItem<Camera::Mode::Orbit>("Orbit"),
    makeCameraItem<Camera::Mode::Fly>("Fly"),
    makeCameraItem<Camera::Mode::Walk>("Walk"),
    makeCameraItem<Camera::Mode::Flat>("Flat, from above"),
    {Menu::View, "Next viewpoint", {'v'}, [](App& app, int step) {
       Document& document = app.tools.getDocument();
       document.visitViewpoint(document.getViewpointIndex() + step);
     }},
    startGroup({Menu::View, "Inspect cells", {'i'},
                [](App& app, int) { toggleFlag(app.viewport.inspection.showsHoveredCell); },
                [](const App& app) { return app.viewport.inspection.showsHoveredCell; }}),
    {Menu::View, "Next tiling error", {'n'},
     [](App& app, int step) { app.viewport.selectTilingError(step, app.ui.messages); }},
    startGroup({Menu::View, "Bars and panels", {SDLK_TAB}, [](App& app, int) { toggleFlag(app.ui.layout.showsPanels); },
                [](const App& app) { return app.ui.layout.showsPanels; }}),

    {Menu::Help, "All keys", {SDLK_F1}, [](App& app, int) { toggleFlag(app.ui.layout.showsHelp); },
     [](const App& app) { return app.ui.layout.showsHelp; }},
    {Menu::Help, "Tour of the solver", {'t'},
     [](App& app, int step) { app.tour.goToStop(app.tour.getStopIndex() + step); }},
    {Menu::Help, "Run the benchmark", {}, [](App& app, int) { app.profiler.runBenchmark(); }},
    {Menu::Help, "Save its results...", {}, [](App& app, int) { app.profiler.askToSaveBenchmark(); }, nullptr,
     [](const App& app) { return app.profiler.timings.benchmark.has_value(); }},

    {Menu::Brush, "Smaller", {'['}, stepRadius<-1>},
    {Menu::Brush, "Larger", {']'}, stepRadius<1>},
    {Menu::Brush, "Previous material", {','}, stepMaterial<-1>},
    {Menu::Brush, "Next material", {'.'}, stepMaterial<1>},
    {Menu::Brush, "Next autotile", {'o'}, stepAutotile},
    {Menu::Brush, "Rotate the tiles", {'r'},
     [](App& app, int step) { app.tools.getBrush().rotation = app.tools.getBrush().rotation + Rotation(step); }},
    {Menu::Brush, "Small or large tiles", {'z'}, [](App& app, int step) {
       Variation::Size& size = app.tools.getBrush().variation.size;
       size = static_cast<Variation::Size>(cycleIndex(static_cast<int>(size), step, 3));
     }},
    {Menu::Brush, "Cycle variants", {'c'}, [](App& app, int) { toggleFlag(app.tools.getBrush().variation.cyclic); }},
    {Menu::Brush, "Apply the road", {SDLK_RETURN}, [](App& app, int) { app.tools.applyControlPoints(); }},
    {Menu::Brush, "Remove last point", {SDLK_BACKSPACE}, [](App& app, int) { app.tools.removeLastControlPoint(); }},
    {Menu::Brush, "Deselect the tool", {SDLK_ESCAPE}, handleEscape},
  };
}
// clang-format on

}  // namespace

std::span<const MenuItem> getMenuItems() {
  static const std::vector<MenuItem> kItems = [] {
    std::vector<MenuItem> items = makeMenuItems();
    if (!runsInBrowser()) return items;
    // A page cannot quit, and the browser keeps Ctrl+N for itself.
    items.erase(std::ranges::find(items, withControl('q'), &MenuItem::key));
    std::ranges::find(items, withControl('n'), &MenuItem::key)->key = {};
    return items;
  }();
  return kItems;
}

void runShortcut(Application& app, Shortcut key) {
  if (key.key == 0) return;
  if (key.key == SDLK_KP_ENTER) key.key = SDLK_RETURN;
  // Where Shift makes no other shortcut, it goes backwards.
  for (const Shortcut candidate : {key, Shortcut{key.key, key.control}}) {
    for (const auto& tool : app.tools.getTools())
      if (tool->getInfo().key == candidate) return app.tools.selectTool(tool->getInfo().name);
    if (const auto item = std::ranges::find(getMenuItems(), candidate, &MenuItem::key);
        item != getMenuItems().end())
      return item->run(app, candidate == key ? 1 : -1);
  }
}

}  // namespace quadrel::app

#include "app/explorer/main_window.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "app/explorer/panels/menus.hpp"

namespace quadrel::app {
namespace {

bool isPopupOpen() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

/// Draws a panel at the top of one side of the work area, and takes that side from it.
void drawAtSide(const char* name, bool isLeft, float width, const Action& drawContents) {
  beginFloating(name, {isLeft ? 0.F : 1.F, 0}, width, true);
  ImGui::PushItemWidth(-FLT_MIN);
  drawContents();
  ImGui::PopItemWidth();
  ImGui::End();
  ImGuiViewport& view = *ImGui::GetMainViewport();
  view.WorkSize.x -= width + em(0.6F);
  if (isLeft) view.WorkPos.x += width + em(0.6F);
}

void drawMessages(const MessageLog& messages, const std::optional<Refusal>& refusal) {
  if (messages.entries.empty() && !refusal) return;
  const float width = std::clamp(ImGui::GetMainViewport()->WorkSize.x - em(1.2F), em(12), em(32));
  beginFloating("Messages", {0.5F, 0}, width, false);
  if (!isPopupOpen()) ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  if (refusal) text(fmt::format("Refused at the marked cell: {}.", describe(refusal->reason)));
  for (const MessageLog::Entry& entry : messages.entries) text(entry.text);
  ImGui::End();
}

}  // namespace

void MainWindow::drawWelcome() {
  showsWelcome_ = showsWelcome_ && app_.tools.isExploring() && !app_.tour.isRunning() &&
                  app_.ui.layout.sidePanel == SidePanel::None && !app_.profiler.timings.benchmark;
  if (!showsWelcome_) return;
  beginFloating("Welcome", {0.5F, 1}, em(36), true);
  const int pressed = drawButtonGrid(
      {"Take the tour", "Change the world", "Make a level", "Run the benchmark"}, -1, 4);
  if (pressed == 0) app_.ui.actions.push([&app = app_] { app.tour.goToStop(0); });
  if (pressed == 1) app_.ui.layout.sidePanel = SidePanel::World;
  if (pressed == 2) app_.ui.actions.push([&app = app_] { app.documents.askForNewMap(); });
  if (pressed == 3) app_.ui.actions.push([&app = app_] { app.profiler.runBenchmark(); });
  ImGui::End();
}

void MainWindow::drawSidePanel(const EditContext& context) {
  switch (app_.ui.layout.sidePanel) {
    case SidePanel::None:
      return;
    case SidePanel::World:
      return worldPanel_.draw(context, app_.documents);
    case SidePanel::Materials:
      return materialsPanel_.draw(context);
    case SidePanel::Rendering:
      return drawRenderingPanel(context, app_.preferences, app_.profiler);
    case SidePanel::Solver:
      return drawSolverPanel(context, app_.ui.messages);
    case SidePanel::Performance:
      return drawPerformancePanel(context, app_.preferences, app_.profiler);
  }
}

void MainWindow::drawPanels() {
  Document& document = app_.documents.getDocument();
  PanelLayout& layout = app_.ui.layout;
  drawToolBar(app_.tools, app_.ui.actions);
  drawStatusBar(document, app_.tools.isExploring(), app_.viewport.hovered,
                percentile(app_.profiler.timings.frame, 0.5));
  if (layout.showsHelp) return;
  const EditContext context{document,        document.getWorld(), app_.tools.getBrush(),
                            app_.tools,      app_.commands,       app_.viewport,
                            app_.ui.actions, toolSwatches_};
  if (!app_.tools.isExploring()) drawAtSide("Tool", true, em(18), [&] { drawToolPanel(context); });
  if (layout.sidePanel != SidePanel::None) {
    drawAtSide(kSidePanelNames[static_cast<int>(layout.sidePanel)], false, em(20),
               [&] { drawSidePanel(context); });
  }
  drawWelcome();
  drawBenchmark(app_.profiler, app_.ui.messages);
}

void MainWindow::draw() {
  UiState& ui = app_.ui;
  ImGuiViewport& view = *ImGui::GetMainViewport();
  view.WorkPos = view.Pos;
  view.WorkSize = view.Size;
  // While the panels are hidden, the menu bar appears when the mouse reaches the top edge.
  const bool isMouseAtTop = ImGui::IsMousePosValid() && ImGui::GetIO().MousePos.y < em(1.6F) &&
                            !app_.tools.isStrokeActive();
  // A menu has just opened, and may go on to list the recent worlds.
  if (!std::exchange(wasPopupOpen_, isPopupOpen()) && wasPopupOpen_)
    app_.preferences.removeMissingRecent();
  if (ui.layout.showsPanels || isMouseAtTop || (isPopupOpen() && ui.dialogs.isEmpty()))
    drawMenuBar(app_);
  if (ui.layout.showsPanels) drawPanels();
  if (ui.layout.showsHelp) ui.layout.showsHelp = drawHelp(app_.tools.getTools());

  const Viewport& viewport = app_.viewport;
  if (const std::optional<CellRef> cell = viewport.inspection.showsHoveredCell && viewport.hovered
                                              ? viewport.hovered->cell
                                              : viewport.selectedCell)
    cellInspector_.draw(app_.documents.getDocument().getWorld(), *cell);
  drawLegend(viewport.inspection);
  app_.tour.draw();
  ui.messages.removeExpired();
  if (app_.tools.getIdleMilliseconds() > MessageLog::kLifetimeMilliseconds)
    app_.tools.setRefusal(std::nullopt);
  drawMessages(ui.messages, app_.tools.getRefusal());
  if (ui.dialogs.getTop<Question>() != nullptr) {
    drawQuestion(ui.dialogs, gui_);
  } else if (const FileRequest* request = ui.dialogs.getTop<FileRequest>();
             request != nullptr && (!runsInBrowser() || request->forWriting)) {
    fileDialog_.draw(ui.dialogs, gui_);
  }
}

}  // namespace quadrel::app

#pragma once

#include "app/explorer/application.hpp"
#include "app/explorer/dialogs/modal.hpp"
#include "app/explorer/panels/panels.hpp"

namespace quadrel::app {

/// Lays out all that ImGui draws over the world: bars, then panels, then what floats between them.
/// It gives each panel the parts of the application that it needs.
class MainWindow {
 public:
  MainWindow(Application& application, Gui& gui) : app_(application), gui_(gui) {}

  void draw();

 private:
  void drawPanels();
  void drawSidePanel(const EditContext& context);
  void drawWelcome();

  Application& app_;
  Gui& gui_;
  Swatches toolSwatches_;
  WorldPanel worldPanel_;
  MaterialsPanel materialsPanel_;
  CellInspector cellInspector_;
  FileDialog fileDialog_;
  bool showsWelcome_ = true;
  bool wasPopupOpen_ = false;
};

}  // namespace quadrel::app

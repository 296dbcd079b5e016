// The contents of the panels.
#pragma once

#include "app/explorer/profiler.hpp"
#include "app/explorer/tools/controls.hpp"

namespace quadrel::app {

class WorldPanel {
 public:
  void draw(const EditContext& context, DocumentManager& documents);

 private:
  /// The generator's options while a control is changing them. They apply when it is released.
  std::optional<PresetOptions> editedPreset_;
};
void drawSeaControls(const EditContext& context);

class MaterialsPanel {
 public:
  void draw(const EditContext& context);

 private:
  void drawFields(const EditContext& context, int material);

  Swatches swatches_;
  // These are ahead of the material's own while they are being edited.
  std::array<char, 128> name_{};
  float metres_ = 0;
  std::optional<int> editing_;
};

/// Draws a control for each setting of `group`. It omits the check boxes of `Effects`.
void drawSettingControls(Preferences& preferences, SettingGroup group);
void drawRenderingPanel(const EditContext& context, Preferences& preferences, Profiler& profiler);

void drawSolverPanel(const EditContext& context, MessageLog& messages);
/// What the colours of the solver's lines mean, while any are shown.
void drawLegend(const Inspection& inspection);

void drawPerformancePanel(const EditContext& context, Preferences& preferences, Profiler& profiler);

/// The last benchmark, in a window of its own.
void drawBenchmark(Profiler& profiler, MessageLog& messages);

/// Every key, in a window of its own. Returns whether it stays open.
bool drawHelp(const ToolList& tools);

/// One cell taken apart.
class CellInspector {
 public:
  void draw(const World& world, CellRef at);

 private:
  Art art_;
  Cell cell_;
  std::vector<OverlayCell> overlays_;
  std::vector<gl::Texture> thumbnails_;
};

}  // namespace quadrel::app

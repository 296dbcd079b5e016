// The controls that the settings of several tools share.
#pragma once

#include <string>

#include "app/explorer/document/world_commands.hpp"
#include "app/explorer/widgets/widgets.hpp"

namespace quadrel::app {

/// Returns a slider's format for a length in cells, which shows it in metres too.
std::string getCellLengthFormat(float cells, const World& world);

/// Two buttons that set `brush.reversed`.
void drawDirectionButtons(Brush& brush, const char* forwardLabel, const char* reverseLabel);
/// For the radius of the selected tool.
void drawRadiusSlider(const EditContext& context);
void drawLimitControls(const EditContext& context);

/// Labelled thumbnails of the materials and autotiles of a world.
class Swatches {
 public:
  /// Scrolls to leave space for `rowsBelow` controls. A click sets `brush`, and returns true.
  bool draw(const Art& art, Brush& brush, Rotation rotation, bool withAutotiles, int rowsBelow);

 private:
  Art art_;
  Rotation rotation_;
  std::vector<gl::Texture> thumbnails_;  ///< The materials, and then the autotiles.
};

/// The swatches of the Paint tools. Returns whether one was clicked.
bool drawPaintPalette(const EditContext& context);
/// The tile size, and whether variants cycle.
void drawVariationControls(Brush& brush);
/// For an autotile, its overlay. For a material, its rotation, variation and strictness.
void drawPaintControls(const EditContext& context);

/// The tools of the active tool's group, and its settings.
void drawToolPanel(const EditContext& context);

}  // namespace quadrel::app

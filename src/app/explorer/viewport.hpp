#pragma once

#include "app/explorer/tools/tool_manager.hpp"

namespace quadrel::app {

/// What the viewport shows of the solver's data.
struct Inspection {
  int cellFlags = 0;  ///< `Inspect` bits.
  bool showsHoveredCell = false;
  bool showsPatchBorders = false;
  bool showsExtraordinaryPoints = false;
  bool showsTilingErrors = false;
};

/// Draws the open document, and owns its `Scene`, which is all that it has on the GPU.
class Viewport {
 public:
  /// With `fixedSeconds`, animations stay at that time.
  explicit Viewport(std::optional<double> fixedSeconds) : fixedSeconds_(fixedSeconds) {}

  /// Uploads `document`, and then follows its changes. If that throws, nothing has changed.
  void setDocument(Document& document);
  /// Creates the scene if it was released.
  Scene& getScene();
  void releaseScene() { scene_.reset(); }

  /// Draws the world into `framebuffer`, with the scene's current settings.
  FrameStats draw(unsigned framebuffer, std::span<const Marker> markers = {});
  /// Returns the lines for the inspection, the selected cell and the active tool.
  std::vector<Marker> collectMarkers(ToolManager& tools) const;
  /// Writes the world, without the interface, to a new PNG file. Returns its path.
  Path saveScreenshot();

  /// Selects the tiling error that is `step` after the previous one, and moves the camera to it.
  void selectTilingError(int step, MessageLog& messages);

  Inspection inspection;
  std::optional<Hit> hovered;
  std::optional<CellRef> selectedCell;  ///< The subject of the tour, or a tiling error.

 private:
  void clearSelection();

  Document* document_ = nullptr;
  std::unique_ptr<Scene> scene_;
  bool needsRebuild_ = false;  ///< The art or the surface has changed since `scene_` was updated.
  int tilingErrorIndex_ = -1;
  Stopwatch clock_;
  std::optional<double> fixedSeconds_;
};

}  // namespace quadrel::app

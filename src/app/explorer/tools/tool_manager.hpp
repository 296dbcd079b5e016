#pragma once

#include "app/explorer/tools/abstract_tool.hpp"
#include "app/explorer/ui_state.hpp"

namespace quadrel::app {

/// Owns the tools and the brush. It routes input to the active tool, and keeps the brush and any
/// unfinished gesture consistent with the world and its undo history. It needs no window. Functions
/// that end a stroke may show progress, so call them between frames.
class ToolManager {
 public:
  explicit ToolManager(UiState& ui) : ui_(ui) {}

  /// Drops any unfinished gesture, and adapts the tool and the brush to `document`.
  void setDocument(Document& document);
  Document& getDocument() const { return *document_; }
  Brush& getBrush() { return brush_; }

  const ToolList& getTools() const { return tools_; }
  /// Throws `std::out_of_range` if no tool has that `name`.
  AbstractTool& getTool(std::string_view name) const;
  AbstractTool& getActiveTool() const { return *activeTool_; }
  /// Whether the left button moves the camera.
  bool isExploring() const { return activeTool_ == tools_.front().get(); }
  /// Ends any stroke, and discards the control points of the previous tool. If the tool does not
  /// work on the world, it shows the reason and the active tool is unchanged.
  void selectTool(std::string_view name);

  bool isStrokeActive() const { return stroke_.has_value(); }
  /// Ends any earlier stroke first.
  void beginStroke(const Hit& hit, bool shiftDown);
  /// There must be a stroke. See `AbstractTool::updateStroke`.
  void updateStroke(const Hit& hit, float seconds);
  /// Makes any stroke one undo step. If it throws, the stroke is over and has changed nothing.
  void endStroke();
  /// Returns the position that `ray` selects.
  std::optional<Hit> castRay(const Ray& ray);

  size_t getControlPointCount() const { return controlPoints_.size(); }
  void removeLastControlPoint();
  void applyControlPoints();

  /// Ends any stroke, runs `edit`, and adapts the tool and the brush to the result. It is one undo
  /// step, together with any calls before it whose `isFinal` was false.
  void runEdit(const std::function<void(Editor&)>& edit, bool isFinal = true);
  /// Also discards the control points and the refusal, which refer to the old surface.
  void replaceWorld(World replacement);
  // These run the `Editor` function of the same name, and the brush follows its material.
  void reorderMaterials(std::span<const int> newOrder);
  void removeMaterial(int materialIndex, int substituteIndex);

  bool canUndo() const;
  bool canRedo() const;
  /// Removes the last control point of an unfinished road or ramp, or else reverts the stroke in
  /// progress. Only with no unfinished gesture does it undo an earlier edit.
  void undo();
  /// Restores a control point that `undo` removed. Only with no unfinished gesture does it redo an
  /// edit.
  void redo();

  /// Returns where and why the latest edit was refused.
  const std::optional<Refusal>& getRefusal() const { return refusal_; }
  void setRefusal(const std::optional<Refusal>& refusal) { refusal_ = refusal; }
  /// Returns the duration of the latest part of a stroke that changed the world.
  std::optional<double> getLastEditMilliseconds() const { return lastEditMilliseconds_; }
  /// Returns the time since the latest stroke, edit, undo or redo.
  double getIdleMilliseconds() const { return stroke_ ? 0 : sinceEdit_.milliseconds(); }

  /// Appends the refused cell, the control points, and the outline round `cursor`.
  void appendMarkers(const std::optional<Hit>& cursor, std::vector<Marker>& markers);

 private:
  Editor& getEditor() const { return document_->getEditor(); }
  Stroke createStroke(const Hit& hit, bool inverted);
  /// Runs `step`, which is part of `stroke`, and records its duration and any refusal.
  void runStrokeStep(const Stroke& stroke, const Action& step);
  void activateTool(AbstractTool& tool);
  /// Call it after any change to the world that may affect its art or its surface.
  void adaptToWorld(const MaterialRemap& remap = {});

  UiState& ui_;
  Document* document_ = nullptr;
  Brush brush_;
  ToolList tools_ = createTools();
  AbstractTool* activeTool_ = tools_.front().get();
  std::optional<Stroke> stroke_;
  std::vector<Waypoint> controlPoints_;
  std::vector<Waypoint> undoneControlPoints_;  ///< The last is the next to be restored.
  std::optional<Refusal> refusal_;
  std::string_view shownHint_;
  std::optional<double> lastEditMilliseconds_;
  Stopwatch sinceEdit_;
};

}  // namespace quadrel::app

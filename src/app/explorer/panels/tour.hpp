#pragma once

#include "app/explorer/document/document_manager.hpp"
#include "app/explorer/viewport.hpp"

namespace quadrel::app {

/// A few stops that show what the solver does, on whatever world is open.
class Tour {
 public:
  Tour(DocumentManager& documents, ToolManager& tools, Viewport& viewport, UiState& ui)
      : documents_(documents), tools_(tools), viewport_(viewport), ui_(ui) {}

  bool isRunning() const { return stopIndex_ >= 0; }
  int getStopIndex() const { return stopIndex_; }
  /// An `index` that is out of range ends the tour. Call it between frames.
  void goToStop(int index);
  void draw();

 private:
  DocumentManager& documents_;
  ToolManager& tools_;
  Viewport& viewport_;
  UiState& ui_;
  int stopIndex_ = -1;
};

}  // namespace quadrel::app

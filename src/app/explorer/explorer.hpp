#pragma once

#include "app/bench/gpu_timer.hpp"
#include "app/explorer/input/input.hpp"
#include "app/explorer/main_window.hpp"
#include "app/settings/auto_quality.hpp"

namespace quadrel::app {

/// The window of an `Application`, and its frame loop. It owns the OpenGL context, so a browser
/// that loses the context destroys it and constructs another for the same application.
class Explorer {
 public:
  /// `application` must outlive it, and must have a document before the first frame.
  Explorer(Application& application, std::unique_ptr<Window> window);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;
  ~Explorer();

  /// Runs deferred actions, handles input, and draws. An error is shown, and the world stays open.
  void runFrame();
  /// Whether all input so far has been handled, and the last frame shows its result.
  bool isIdle() { return gui_.getEvents().isIdle() && app_.ui.actions.isEmpty(); }

 private:
  /// The document, and the base-2 logarithm of the viewport's pixel count.
  using Workload = std::pair<const Document*, int>;

  struct QualitySearch {
    AutoQuality quality;
    Workload workload{};
  };

  /// Shows any exception of `action` to the user. Returns whether there was none.
  bool runAndReport(const Action& action);
  /// Applies the automatic quality level. Returns its search if that needs this frame's time.
  AutoQuality* updateAutoQuality();
  void update(float seconds);
  void drawFrame();
  void drawScene(std::span<const Marker> markers);

  Application& app_;
  std::unique_ptr<Window> window_;
  Gui gui_;
  Input input_{app_, gui_};
  MainWindow mainWindow_{app_, gui_};
  GpuTimer gpuTimer_;
  /// For the 3D view and for the flat view, whose costs are unrelated.
  std::array<QualitySearch, 2> qualitySearches_;
  Stopwatch frameTimer_;
  std::string title_;
  bool vsync_ = false;
};

/// Runs the explorer until the user quits.
int explore(const Options& options, BuiltInArt& builtIn);

}  // namespace quadrel::app

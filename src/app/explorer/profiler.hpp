#pragma once

#include "app/bench/report.hpp"
#include "app/explorer/document/document_manager.hpp"
#include "app/explorer/viewport.hpp"

namespace quadrel::app {

struct Timings {
  std::vector<float> frame;  ///< The latest frames, oldest first, in milliseconds.
  std::vector<float> cpu;
  std::vector<float> gpu;
  bool gpuIsReal = false;
  FrameStats stats;
  SettingValues effectCosts;  ///< In milliseconds, once measured.
  std::optional<Report> benchmark;
  bool benchmarkShown = false;
};

/// The measurements that the user can start. Call them between frames.
class Profiler {
 public:
  Profiler(const DocumentManager& documents, UiState& ui, BuiltInArt& builtIn,
           const Preferences& preferences)
      : documents_(documents), ui_(ui), builtIn_(builtIn), preferences_(preferences) {}

  /// Times the current view with each effect on and off.
  void measureEffects(Scene& scene);
  /// Runs the cases of `quadrel bench` on a snapshot of the open world.
  void runBenchmark();
  void askToSaveBenchmark();

  Timings timings;

 private:
  const DocumentManager& documents_;
  UiState& ui_;
  BuiltInArt& builtIn_;
  const Preferences& preferences_;
};

}  // namespace quadrel::app

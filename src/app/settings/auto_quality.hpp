// Chooses the rendering quality from measured frame times. It makes no OpenGL call.
#pragma once

#include "quadrel/scenery/scene.hpp"

namespace quadrel::app {

/// Searches for the highest level whose frames fit `kFrameBudgetMilliseconds`. It starts at the
/// lowest level, so a slow device never draws a level that is two steps too expensive.
class AutoQuality {
 public:
  static constexpr double kFrameBudgetMilliseconds = 20;

  Quality getLevel() const { return level_; }
  /// Whether the search needs more frame times.
  bool isMeasuring() const { return measuring_; }

  /// `milliseconds` is the time to draw one frame at `getLevel()`, until the GPU has finished.
  void addFrameTime(double milliseconds);
  /// Searches again from the current level, after a change of the world or the viewport.
  void restartSearch();

 private:
  /// The frames that have been drawn at the current level.
  struct Trial {
    int fastFrameCount = 0;
    int slowFrameCount = 0;
    double slowMilliseconds = 0;
  };

  void startTrial(int levelOffset);

  Quality level_ = Quality::Low;
  Trial trial_;
  bool measuring_ = true;
  bool descending_ = false;  ///< The level above `level_` has failed its trial.
};

}  // namespace quadrel::app

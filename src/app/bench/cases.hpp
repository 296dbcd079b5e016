#pragma once

#include <functional>

#include "app/bench/report.hpp"
#include "quadrel/art/noise.hpp"
#include "quadrel/formats/source.hpp"

namespace quadrel::app {

class Window;

/// The inputs of every benchmark case.
struct BenchmarkContext {
  World& world;  ///< Any edit to it is undone.
  BuiltInArt& builtIn;
  glm::ivec2 resolution{1280, 720};
  int frames = 200;
  bool ownMap = false;  ///< The world is the user's, so cases use its cells and not standard ones.
  const Window* window = nullptr;  ///< To present to. Without it frames go to a framebuffer.
  Progress progress;
  SettingValues settings;

  /// Applies `settings` over the case's own, which are in `scene`.
  void overrideSettings(Scene& scene) const {
    scene.settings = applySettings(settings, {.scene = scene.settings}).scene;
  }
};

struct Case {
  std::string name;
  std::function<Samples(const BenchmarkContext&)> run;
  bool standard = false;  ///< Whether it runs without `--only`.
};

std::vector<Case> solverCases();
std::vector<Case> frameCases();
std::vector<Case> toolCases();
std::vector<Case> editCases();
std::vector<Case> featureCases();

/// Runs the cases that `only` names, or the standard ones, in the current context.
Report runCases(const BenchmarkContext& context, const std::vector<std::string>& only = {});

/// Times `work` after a warm-up, until the samples are enough or have taken long. `prepare` runs
/// untimed before each.
Samples repeat(const BenchmarkContext& context, const std::function<void()>& work,
               const std::function<void()>& prepare = {});

inline constexpr int kWarmUp = 10;

/// Times `draw(frame, framebuffer)` to completion. Frames count from -kWarmUp.
Samples timeFrames(const BenchmarkContext& context, const std::function<void(int, unsigned)>& draw);

/// Draws a tenth of the frames again, and returns the median time of each of the passes of `scene`.
/// It waits for the GPU between passes, so their sum is more than a frame's time.
std::vector<std::pair<std::string, double>> timePasses(
    const BenchmarkContext& context, Scene& scene, const std::function<void(int, unsigned)>& draw);

/// Value noise in [0, 1], with lattice points `spacing` cells apart.
inline float sampleCellNoise(CellRef cell, int spacing, uint32_t seed) {
  return 0.5F + 0.5F * sampleValueNoise(hashOf(seed, cell.patch), {cell.x, cell.y}, spacing);
}

/// Two kinds of autotile in blobs a dozen cells across, as `kinds` of an overlay.
std::vector<uint8_t> blobKinds(const Surface& surface);

}  // namespace quadrel::app

#include "app/explorer/profiler.hpp"

#include "app/bench/cases.hpp"
#include "quadrel/formats/output.hpp"
#include "quadrel/formats/registry/exporter.hpp"
#include "quadrel/render/gl/gl.hpp"

namespace quadrel::app {

void Profiler::measureEffects(Scene& scene) {
  const gl::Framebuffer target(Window::pixelSize());
  SettingValues costs;
  ui_.dialogs.runWithProgress("Measuring", WorkThread::Main, [&](const Progress& progress) {
    for (const Setting& effect : getSettingTable()) {
      if (effect.group != SettingGroup::Effects) continue;
      const auto timeWith = [&](bool on) {
        progress.report(effect.label, static_cast<float>(&effect - getSettingTable().data()) /
                                          getSettingTable().size());
        Preferences changed = preferences_;
        changed.setEffectEnabled(effect, on);
        scene.settings = changed.getSettings().scene;
        scene.settings.tiles.pageBudget = std::numeric_limits<int>::max();  // One sample a frame.
        std::vector<double> times;
        for (int frame = 0; frame < 9; ++frame) {
          const Stopwatch watch;
          documents_.getDocument().getCamera().draw(scene, 0, target.name());
          glFinish();
          times.push_back(watch.milliseconds());
        }
        return percentile(times, 0.3);
      };
      costs[&effect] = timeWith(true) - timeWith(false);
    }
  });
  timings.effectCosts = costs;
}

void Profiler::runBenchmark() {
  const Document& document = documents_.getDocument();
  World snapshot = document.getWorld();
  ui_.dialogs.runWithProgress("Benchmark", WorkThread::Main, [&](const Progress& progress) {
    timings.benchmark =
        runCases({snapshot, builtIn_, Window::pixelSize(), 100, !document.getSource().isPreset(),
                  nullptr, progress, preferences_.getBenchmarkValues()});
  });
  timings.benchmarkShown = true;
}

void Profiler::askToSaveBenchmark() {
  const auto saveReport = [this](const Path& path) {
    const Document& document = documents_.getDocument();
    protectInputs(document.getSource(), path, document.getFile());
    const Report& report = *timings.benchmark;
    AtomicFile file(path);
    file.write(extensionOf(path) == ".json"  ? report.json()
               : extensionOf(path) == ".csv" ? report.csv()
                                             : report.table());
    file.commit();
    showFileWritten(ui_.messages, "Saved", path);
  };
  ui_.dialogs.requestFile(
      {"Save",
       "End the name in .json for `bench --compare`, .csv for every sample, or .txt for the table",
       "benchmark.json", true, saveReport});
}

}  // namespace quadrel::app

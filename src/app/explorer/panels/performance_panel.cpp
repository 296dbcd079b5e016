#include "app/explorer/panels/panels.hpp"

namespace quadrel::app {
namespace {

void plot(const char* name, const std::vector<float>& times, float height) {
  const std::string label =
      fmt::format("{} {:.1f} ms   p95 {:.1f}   p99 {:.1f}", name, percentile(times, 0.5),
                  percentile(times, 0.95), percentile(times, 0.99));
  ImGui::PushID(name);
  ImGui::PlotLines("", times.data(), static_cast<int>(times.size()), 0, label.c_str(), 0,
                   2.2F * percentile(times, 0.95) + 0.1F,
                   {ImGui::GetContentRegionAvail().x, height});
  ImGui::PopID();
}

}  // namespace

void drawPerformancePanel(const EditContext& context, Preferences& preferences,
                          Profiler& profiler) {
  Timings& timings = profiler.timings;
  plot("Frame", timings.frame, em(2.6F));
  plot("CPU", timings.cpu, em(2.6F));
  plot(timings.gpuIsReal ? "GPU" : "GPU (wall time)", timings.gpu, em(2.6F));
  if (!timings.gpuIsReal)
    tooltip(
        "This driver draws on the CPU and its timers are not real,\nso this is the wait for the "
        "frame to finish");
  faintText(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  text(fmt::format("{} triangles in {} draw calls", timings.stats.triangles,
                   timings.stats.drawCalls));
  text(fmt::format("{} pages built, {} KB uploaded", timings.stats.pagesBuilt,
                   timings.stats.uploadedBytes / 1024));
  const LoadStatistics& statistics = context.document.loadStatistics;
  text(fmt::format("{} cells loaded in {:.0f} ms", context.world.surface.cellCount(),
                   statistics.milliseconds));
  if (context.world.solveMilliseconds > 0) {
    text(fmt::format("Solved in {:.1f} ms, with {} corners repaired",
                     context.world.solveMilliseconds, statistics.repairedCornerCount));
  }
  if (const auto milliseconds = context.tools.getLastEditMilliseconds())
    text(fmt::format("Last edit: {:.2f} ms", *milliseconds));
  drawSettingControls(preferences, SettingGroup::Performance);

  if (ImGui::Button("Run the benchmark"))
    context.actions.push([&profiler] { profiler.runBenchmark(); });
  tooltip("The cases of `quadrel bench`, on this world and at this window's size");
  if (!timings.benchmark) return;
  ImGui::SameLine();
  ImGui::Checkbox("Results", &timings.benchmarkShown);
}

}  // namespace quadrel::app

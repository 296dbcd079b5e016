#include "app/bench/cases.hpp"

#include "app/bench/gpu_timer.hpp"
#include "app/window.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/render/gl/stats.hpp"

namespace quadrel::app {

Samples repeat(const BenchmarkContext& context, const std::function<void()>& work,
               const std::function<void()>& prepare) {
  constexpr size_t kEnough = 41;
  constexpr double kLong = 1500;
  Samples samples;
  const Stopwatch total;
  for (bool warm = false; samples.milliseconds.size() < kEnough &&
                          (samples.milliseconds.empty() || total.milliseconds() < kLong);
       warm = true) {
    context.progress.report("", static_cast<float>(samples.milliseconds.size()) / kEnough);
    if (prepare) prepare();
    const Stopwatch watch;
    work();
    // Work that takes seconds needs no warming up.
    if (warm || watch.milliseconds() > kLong) samples.milliseconds.push_back(watch.milliseconds());
  }
  return samples;
}

Samples timeFrames(const BenchmarkContext& context,
                   const std::function<void(int, unsigned)>& draw) {
  const gl::Framebuffer offscreen =
      context.window != nullptr ? gl::Framebuffer() : gl::Framebuffer(context.resolution);
  GpuTimer gpu;
  Samples samples;
  std::array<std::vector<int64_t>, 3> sent;
  for (int frame = -kWarmUp; frame < context.frames; ++frame) {
    context.progress.report(
        "", static_cast<float>(frame + kWarmUp) / static_cast<float>(context.frames + kWarmUp));
    const gl::Traffic before = gl::traffic();
    gpu.begin();
    const Stopwatch watch;
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen.name());
    glViewport(0, 0, context.resolution.x, context.resolution.y);
    draw(frame, offscreen.name());
    gpu.end();
    if (context.window != nullptr) Window::present();
    glFinish();
    const double milliseconds = watch.milliseconds();
    const std::optional<double> onGpu = gpu.collect();
    if (frame < 0) continue;
    samples.milliseconds.push_back(milliseconds);
    if (onGpu) samples.gpuMilliseconds.push_back(*onGpu);
    const FrameStats stats = withTrafficSince(before, {});
    sent[0].push_back(stats.drawCalls);
    sent[1].push_back(stats.triangles);
    sent[2].push_back(stats.uploadedBytes);
  }
  for (int i = 0; const char* name : {"draw_calls", "triangles", "uploaded_bytes"})
    samples.facts[name] = static_cast<double>(percentile(sent[i++], 0.5));
  return samples;
}

std::vector<std::pair<std::string, double>> timePasses(
    const BenchmarkContext& context, Scene& scene, const std::function<void(int, unsigned)>& draw) {
  const gl::Framebuffer target(context.resolution);
  std::vector<std::pair<std::string, double>> medians;
  std::map<std::string, std::vector<double>> times;
  std::string passName;
  Stopwatch watch;
  scene.onPass = [&](std::string_view nextName) {
    glFinish();
    if (!passName.empty()) {
      if (!times.contains(passName)) medians.emplace_back(passName, 0);
      times[passName].push_back(watch.milliseconds());
    }
    passName = nextName;
    watch = {};
  };
  // Backwards from the last frame, so that the flight does not jump.
  for (int index = 0; index <= context.frames / 10; ++index)
    draw(context.frames - 1 - index, target.name());
  scene.onPass = nullptr;
  for (auto& [name, median] : medians) median = percentile(times[name], 0.5);
  return medians;
}

std::vector<uint8_t> blobKinds(const Surface& surface) {
  std::vector<uint8_t> kinds(surface.cellCount());
  const std::vector<CellRect> bands = surface.bands();
  parallelFor(static_cast<int>(bands.size()), [&](int band) {
    forEachCell(bands[band], [&](CellRef at) {
      kinds[surface.indexOf(at)] = 4 * sampleCellNoise(at, 12, 1) + 2 * sampleCellNoise(at, 6, 2) +
                                               sampleCellNoise(at, 3, 3) >
                                           3.5F
                                       ? 2
                                       : 1;
    });
  });
  return kinds;
}

}  // namespace quadrel::app

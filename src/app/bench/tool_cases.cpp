// Brushes at work, under a camera that is close enough for their cells to be on the GPU.
#include <fmt/core.h>

#include "app/bench/cases.hpp"
#include "app/camera.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/render/gl/gl.hpp"
#include "quadrel/world/editor.hpp"

namespace quadrel::app {
namespace {

struct EditingSession {
  EditingSession(const BenchmarkContext& context, Quality quality, float cellsAway)
      : world(context.world) {
    scene.settings.setQuality(quality);
    context.overrideSettings(scene);
    const Picker picker(world);
    Camera camera(world, picker);
    camera.resize(context.resolution);
    camera.setMode(Camera::Mode::Orbit);
    camera.focusOn({0, static_cast<int>(middle.x), static_cast<int>(middle.y)}, cellsAway);
    view = camera.view();
  }

  /// Returns how many cells the brush covers.
  size_t dab(glm::vec2 at, uint64_t material) {
    const std::vector<Target> targets = brushAt(
        world.surface, {{0, static_cast<int>(at.x), static_cast<int>(at.y)}}, 8, BrushShape::Round);
    editor.paint(targets, {Corner(static_cast<int>(material % world.tiles().materialCount()))});
    return targets.size();
  }

  World world;  ///< A snapshot, so the edits leave the original unchanged.
  glm::vec2 middle = glm::vec2(world.surface.patch(0).width, world.surface.patch(0).height) / 2.F;
  View view;
  Scene scene{world};
  Editor editor{world, [this](const ChangeSet& changes) { scene.update(changes); }};
};

/// Scattered dabs, with no frames between them.
Samples stroke(const BenchmarkContext& context) {
  if (context.world.tiles().materialCount() == 0) return {};
  EditingSession session(context, Quality::Low, 110);
  const gl::Framebuffer target(context.resolution);
  session.scene.draw(session.view, 0, target.name());
  glFinish();
  Samples samples;
  for (int dab = -kWarmUp; dab < context.frames; ++dab) {
    const float angle = static_cast<float>(dab) * 2.4F;
    const glm::vec2 at = session.middle + glm::min(session.middle * 0.9F, 36.F) *
                                              unitFloat(hashOf(3, dab)) *
                                              glm::vec2(std::cos(angle), std::sin(angle));
    const Stopwatch watch;
    const size_t cells = session.dab(at, hashOf(1, dab));
    glFinish();
    if (dab >= 0) samples.milliseconds.push_back(watch.milliseconds());
    samples.facts["brush_cells"] = static_cast<double>(cells);
    session.editor.endStroke();
  }
  return samples;
}

/// Works at a place, on a lap of the circle.
using BenchTool = std::function<void(EditingSession&, glm::vec2, int)>;

/// Whole frames, in each of which the tool moves on round a circle.
Samples framesWith(const BenchTool& tool, const BenchmarkContext& context) {
  constexpr int kFramesInLap = 125;
  if (!context.world.geometry.takesHeights() || context.world.tiles().materialCount() == 0)
    return {};
  EditingSession session(context, Quality::High, 40);
  const auto drawFrame = [&](int frame, unsigned framebuffer) {
    const float angle = glm::radians(360.F) * static_cast<float>(frame) / kFramesInLap;
    const glm::vec2 way =
        glm::min(0.3F * session.middle, 24.F) * glm::vec2(std::cos(angle), std::sin(angle));
    if (frame >= 0) tool(session, session.middle + way, frame / kFramesInLap);
    session.scene.draw(session.view, frame / 60., framebuffer);
    session.scene.settings.tiles.pageBudget = kInteractivePageBudget;
  };
  Samples samples = timeFrames(context, drawFrame);
  samples.passMilliseconds = timePasses(context, session.scene, drawFrame);
  return samples;
}

}  // namespace

std::vector<Case> toolCases() {
  std::vector<Case> cases{{"stroke", stroke, true}};
  const auto add = [&](const char* name, const BenchTool& tool) {
    cases.push_back({fmt::format("tool.{}", name), std::bind_front(framesWith, tool)});
  };
  add("none", [](EditingSession& /*session*/, glm::vec2 /*at*/, int /*lap*/) {});
  constexpr int kForest = 7;
  add("paint",
      [](EditingSession& session, glm::vec2 at, int lap) { session.dab(at, kForest + lap); });
  for (const auto& [name, how] :
       {std::pair("raise", Sculpt::Raise), {"smooth", Sculpt::Smooth}, {"erode", Sculpt::Erode}}) {
    add(name, [how = how](EditingSession& session, glm::vec2 at, int /*lap*/) {
      session.editor.sculpt({0, at}, {.how = how, .falloff = {12}, .amount = 0.1F});
    });
  }
  return cases;
}

}  // namespace quadrel::app

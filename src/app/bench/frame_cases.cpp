#include "app/bench/cases.hpp"
#include "app/camera.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/render/gl/gl.hpp"

namespace quadrel::app {
namespace {

Image noiseImage(int width, int height) {
  Image image(width, height);
  uint32_t noise = 0;
  for (Rgba& texel : image.values) {
    noise = hashOf(noise, 1);
    texel = Rgba(noise, noise >> 8, 77, 255);
  }
  return image;
}

Samples emptyFloor(const BenchmarkContext& context) {
  return timeFrames(context, [](int frame, unsigned /*framebuffer*/) {
    glClearColor(0.2F, static_cast<float>(frame & 63) / 255, 0.3F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  });
}

Samples fillFloor(const BenchmarkContext& context) {
  const gl::Program program(gl::loadShaders("bench/fill.vert", "bench/fill.frag"));
  const GLint offset = glGetUniformLocation(program.name(), "uOffset");
  const gl::Mesh nothing;
  const gl::Texture texture({.slot = gl::Slot::Noise, .size = {512, 512}, .wrap = GL_REPEAT});
  texture.writeLevels(noiseImage(512, 512));
  return timeFrames(context, [&](int frame, unsigned /*framebuffer*/) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    texture.filter(GL_LINEAR, GL_LINEAR);
    program.use();
    glUniform2f(offset, 3e-3F * static_cast<float>(frame), 1e-3F * static_cast<float>(frame));
    nothing.draw(GL_TRIANGLES, 3);
  });
}

/// 1024x1024 cells, with one overlay of two 32-pixel kinds.
World blobMap() {
  const Autotile kind{.quarterSize = 16, .frames = {noiseImage(96, 128)}};
  World world(Surface(1024, 1024), {.autotiles = std::make_shared<Autotiles>(2, kind)});
  world.addOverlay(blobKinds(world.surface));
  return world;
}

/// With `zooming` the scale changes on every frame too, so that no pixel can be kept.
Samples flat(const BenchmarkContext& context, double cellPixels, bool zooming) {
  const std::optional<World> standard = context.ownMap ? std::nullopt : std::optional(blobMap());
  const World& world = standard ? *standard : context.world;
  Scene scene(world);
  scene.settings.tiles.background = {0, 0, 0, 1};
  context.overrideSettings(scene);
  // The pan turns back before it leaves the map.
  const int reach = std::max(
      static_cast<int>(world.surface.patch(0).width * cellPixels - context.resolution.x) / 3, 16);
  return timeFrames(context, [&](int frame, unsigned framebuffer) {
    const int steps = reach - std::abs((frame + kWarmUp) % (2 * reach) - reach);
    const double scale = zooming ? 1 + 1e-3 * (frame & 63) : 1;
    scene.draw(FlatView{0, cellPixels * scale, glm::ivec2(3, 1) * steps, context.resolution},
               frame / 60., framebuffer);
  });
}

/// The camera circles the middle of the world at 30 cells a second, about 20 cells over the ground.
/// It looks ahead, or else turns by `spin` degrees on every frame.
std::vector<View> flightOver(const World& world, glm::ivec2 resolution, int frames, float spin) {
  const Picker picker(world);
  const Bounds bounds = roughBounds(world.surface, world.geometry);
  const float cell = world.geometry.cellSize;
  const float radius = std::min(
      0.22F * std::min(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y), 200 * cell);
  const auto groundAt = [&](int frame) {
    const float angle = static_cast<float>(frame) * 0.5F * cell / radius;
    const glm::vec3 above(
        glm::vec2(bounds.centre()) + radius * glm::vec2(std::cos(angle), std::sin(angle)),
        bounds.high.z + 10 * cell);
    const std::optional<Hit> hit = picker.cast({above});
    return hit ? hit->position : glm::vec3(glm::vec2(above), bounds.centre().z);
  };
  constexpr int kAhead = 90;
  std::vector<glm::vec3> track(frames + kAhead);
  for (int frame = 0; frame < std::ssize(track); ++frame) track[frame] = groundAt(frame);
  Camera camera(world, picker);
  camera.resize(resolution);
  std::vector<View> views;
  for (int frame = 0; frame < frames; ++frame) {
    const glm::vec3 up = world.geometry.upAt(track[frame]);
    float rise = 0;
    for (int ahead = 0; ahead < 40; ++ahead)
      rise += std::max(glm::dot(track[frame + ahead] - track[frame], up), 0.F) / 40;
    const glm::vec3 eye = track[frame] + up * (rise + 20 * cell);
    const glm::mat3 turn(
        glm::rotate(glm::mat4(1), glm::radians(spin * static_cast<float>(frame)), up));
    const glm::vec3 onward =
        turn * (track[frame + kAhead - 1] - track[frame] + glm::vec3(1e-3F * cell, 0, 0));
    camera.goTo(
        {"", eye,
         eye + (glm::normalize(onward - up * glm::dot(onward, up)) - 0.62F * up) * (50 * cell)});
    views.push_back(camera.view());
  }
  return views;
}

/// The part of the bound framebuffer that ground covers.
double groundShare(glm::ivec2 size) {
  Grid<float> depths(size.x, size.y);
  glReadPixels(0, 0, size.x, size.y, GL_DEPTH_COMPONENT, GL_FLOAT, depths.values.data());
  return static_cast<double>(
             std::ranges::count_if(depths.values, [](float depth) { return depth < 1 - 2e-6F; })) /
         static_cast<double>(depths.values.size());
}

struct Flight {
  Quality quality = Quality::High;
  bool multisampled = false;
  float spin = 0;   ///< Degrees a frame.
  float hours = 0;  ///< That pass in each frame.
  bool still = false;
};

Samples flyover(const BenchmarkContext& context, const Flight& flight) {
  const std::vector<View> views =
      flightOver(context.world, context.resolution, context.frames + kWarmUp, flight.spin);
  Scene scene(context.world);
  scene.settings.setQuality(flight.quality);
  scene.settings.multisampling = flight.multisampled;
  context.overrideSettings(scene);
  const float startHour = scene.settings.hour;
  scene.settings.tiles.pageBudget = kInteractivePageBudget;
  const auto drawFrame = [&](int frame, unsigned framebuffer) {
    // Back and forth through the afternoon, so that there are always long shadows.
    scene.settings.hour = startHour + std::abs(std::remainder(
                                          flight.hours * static_cast<float>(frame + kWarmUp), 4.F));
    scene.draw(views[flight.still ? 0 : frame + kWarmUp], frame / 60., framebuffer);
  };
  Samples samples = timeFrames(context, drawFrame);
  samples.passMilliseconds = timePasses(context, scene, drawFrame);
  if (gl::isEs()) return samples;  // It cannot read depths.
  double& least = samples.facts["least_ground_share"] = 1;
  const gl::Framebuffer target(context.resolution);
  scene.settings.multisampling = false;
  for (size_t frame = kWarmUp; frame < views.size(); frame += views.size() / 10) {
    scene.draw(views[frame], 0, target.name());
    least = std::min(least, groundShare(context.resolution));
  }
  return samples;
}

}  // namespace

std::vector<Case> frameCases() {
  std::vector<Case> cases{{"floor.fill", fillFloor, true}, {"floor.empty", emptyFloor, true}};
  for (const bool zooming : {false, true}) {
    for (const int pixels : {32, 8, 2}) {
      cases.push_back({(zooming ? "zoom." : "flat.") + std::to_string(pixels),
                       [=](auto& context) { return flat(context, pixels, zooming); }, !zooming});
    }
  }
  const auto addFlight = [&](const char* name, const Flight& flight, bool standard) {
    cases.push_back({name, [=](auto& context) { return flyover(context, flight); }, standard});
  };
  addFlight("flyover", {Quality::Low}, true);
  addFlight("flyover.high", {}, true);
  addFlight("flyover.sun", {.hours = 0.01F}, false);
  addFlight("flyover.still", {.still = true}, false);
  addFlight("flyover.msaa", {.quality = Quality::Low, .multisampled = true}, false);
  addFlight("flyover.spin", {.quality = Quality::Low, .spin = 3}, false);
  return cases;
}

}  // namespace quadrel::app

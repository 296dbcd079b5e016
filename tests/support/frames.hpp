// A context and small worlds for the image tests.
#pragma once

#include <map>

#include "app/camera.hpp"
#include "app/window.hpp"
#include "quadrel/render/gl/gl.hpp"
#include "quadrel/world/presets.hpp"
#include "support/compositor.hpp"
#include "support/files.hpp"

namespace quadrel::test {

inline void needContext() { static const app::Window window(app::Window::Kind::Headless); }

/// What `draw(framebuffer)` leaves in a framebuffer of this size.
template <typename Draw>
Image pictureOf(glm::ivec2 size, const Draw& draw) {
  needContext();
  const gl::Framebuffer target(size);
  glClearColor(0, 0, 0, 0);
  glDepthMask(GL_TRUE);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  draw(target.name());
  CHECK(glGetError() == GL_NO_ERROR);
  return gl::readPixels(size);
}

inline Image drawn(Scene& scene, const View& view) {
  return pictureOf(view.size, [&](unsigned target) { scene.draw(view, 0, target); });
}

/// The settings of `quality` with one sample for each pixel, which costs an eighth as much, and
/// without the effects that spread a change over the whole image.
inline SceneSettings makeAliasedSettings(Quality quality) {
  SceneSettings settings;
  settings.setQuality(quality);
  settings.temporalAntiAliasing = settings.bloom = settings.autoExposure = false;
  return settings;
}

inline View viewOf(const World& world, std::string_view viewpoint, glm::ivec2 size) {
  const Picker picker(world);
  app::Camera camera(world, picker);
  camera.resize(size);
  camera.goTo(viewpoint);
  return camera.view();
}

inline World preset(Preset which, int size) {
  needContext();
  static std::map<std::pair<Preset, int>, World> cache;
  if (!cache.contains({which, size}))
    cache.emplace(std::pair(which, size), generate({which, size}, builtIn().all()).world);
  return cache.at({which, size});
}

/// A flat world of one material.
inline World plain(int width, int height, int material) {
  needContext();
  World world(Surface(width, height), builtIn().all());
  CornerField corners(world.surface.pointCount(), Corner(material));
  world.solve(corners);
  return world;
}

}  // namespace quadrel::test

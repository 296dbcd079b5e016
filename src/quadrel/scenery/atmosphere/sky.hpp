// The sun, the moon and the atmosphere: the light for an hour, and the tables that shaders read.
#pragma once

#include "quadrel/render/drawing/frame_block.hpp"
#include "quadrel/scenery/scene.hpp"
#include "quadrel/scenery/scene_programs.hpp"

namespace quadrel {

/// Colours are irradiances over pi before any extinction, multiplied by the exposure.
struct SkyState {
  Atmosphere atmosphere;
  glm::vec3 solarColour{0};
  glm::vec3 lunarColour{0};     ///< The moon is full, and opposite the sun.
  glm::vec3 lightDirection{0};  ///< Of whichever of the two casts the shadows.
  glm::vec3 lightColour{0};
  float solarSine = 0;      ///< Of the sun's elevation at the eye.
  float tableAltitude = 0;  ///< Where the sky table is computed, in scale heights.
};

/// `bounds` are those of all the ground. The atmosphere is scaled to suit them.
SkyState computeSkyState(const World& world, const Bounds& bounds, glm::vec3 eye,
                         const SceneSettings& settings);

class Sky {
 public:
  Sky();

  /// Recomputes the tables that `state` changes, and binds them with the clouds' noise. `block`
  /// must have the atmosphere of `state`. It may change the bound framebuffer and the viewport.
  void updateTables(ScenePrograms& programs, const SkyState& state, const FrameBlock& block);

  /// Fills the pixels that are still at the far plane. `isJittered` varies the offsets of the
  /// clouds' steps, for temporal anti-aliasing to average.
  static void draw(ScenePrograms& programs, int cloudStepCount, bool isJittered);

 private:
  gl::Texture noise_;
  gl::RenderTarget multipleScattering_;
  gl::RenderTarget table_;
  gl::DataBuffer blockBuffer_;
  // The inputs that each table was computed for.
  std::array<float, 2> scatteringKey_{};
  std::array<float, 4> tableKey_{};
};

}  // namespace quadrel

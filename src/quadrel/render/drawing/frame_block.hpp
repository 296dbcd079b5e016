// The uniform block of `frame.glsl`, which describes each member.
#pragma once

#include "quadrel/render/gl/gl.hpp"
#include "quadrel/render/selection/selection.hpp"
#include "quadrel/render/settings.hpp"

namespace quadrel {

/// Each `vec3` is followed by a `float`, so that the layout is that of std140.
struct FrameBlock {
  void setTiles(const World& world, const RenderSettings& settings, bool lit);
  void setView(const World& world, const View& view, const Detail& detail);
  void setLighting(const World& world, const View& view, const Lighting& lighting, double time);
  /// Uploads it if it has changed, and binds it.
  void send(gl::DataBuffer& buffer) const;

  glm::mat4 eyeToClip{1};
  glm::vec3 eye{0};
  float lodPerspective = 0;
  glm::vec3 eyeRemainder{0};
  float minLodDistance = 0;
  glm::vec4 background{0};

  float softness = 0;
  float heightBlend = 0;
  float normalStrength = 0;
  float overlayCount = 0;
  float pageTexelSize = 0;
  float inspectBits = 0;
  float anisotropy = 0;
  float footprintScale = 1;
  float morphDistance = 0;
  float displacementScale = 0;
  float displacementRange = 0;
  float cellSize = 0;

  glm::vec3 sunDirection{0};
  float seconds = 0;
  glm::vec3 sunColour{0};
  float ditherOffset = 0;
  glm::vec3 skyColour{0};
  float waterEnabled = 0;
  glm::vec3 planetCentre{0};
  float seaLevel = 0;
  glm::vec3 waveOrigin{0};
  float shadowTexelSize = 0;

  Atmosphere atmosphere;

  glm::vec4 cascadeRadii{0};
  glm::vec4 cascadeBiases{0};
  std::array<glm::mat4, ShadowMaps::kCascades> eyeToShadow{};
  float maxLodBias = 0;
  glm::vec3 padding{0};
};
static_assert(sizeof(Atmosphere) == 3 * sizeof(glm::vec4));

}  // namespace quadrel

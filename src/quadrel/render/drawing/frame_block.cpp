#include "quadrel/render/drawing/frame_block.hpp"

namespace quadrel {

void FrameBlock::setTiles(const World& world, const RenderSettings& settings, bool lit) {
  const bool asStored = world.art.bank->asStored;
  background = settings.background;
  softness = asStored ? 1 : std::clamp(settings.softness, 0.01F, 1.F);
  heightBlend = lit && !asStored ? settings.heightBlend : 0;
  normalStrength = settings.normalMapping ? 1 : 0;
  overlayCount = static_cast<float>(world.overlays.size());
  inspectBits = static_cast<float>(settings.inspect);
  anisotropy = settings.filtering == Filtering::Anisotropic ? 1 : 0;
  footprintScale = settings.footprintScale;
  displacementScale = settings.displacement;
}

void FrameBlock::setView(const World& world, const View& view, const Detail& detail) {
  eyeToClip = view.eyeToClip();
  eye = view.eye();
  eyeRemainder = view.eye() - glm::dvec3(eye);
  lodPerspective = detail.perspective;
  minLodDistance = detail.nearest;
  maxLodBias = static_cast<float>(detail.maxBiasLevels);
  cellSize = world.geometry.cellSize;
  morphDistance = 2 * detail.ratio * std::ldexp(cellSize, detail.gridBits);
  // Nodes whose quads are whole cells begin beyond this, and are not displaced.
  displacementRange = detail.ratio * std::ldexp(cellSize, kMaxDisplacedLevel);
}

void FrameBlock::setLighting(const World& world, const View& view, const Lighting& lighting,
                             double time) {
  constexpr double kWavePeriod = 128;  // In metres. The period of each wave divides it.
  const glm::dvec3 origin = view.eye();
  const float level = world.seaLevel.value_or(-1e6F);
  sunDirection = lighting.sunDirection;
  sunColour = lighting.sunColour;
  skyColour = lighting.skyColour;
  seconds = static_cast<float>(std::fmod(time, 1e4));
  ditherOffset = lighting.ditherOffset;
  waterEnabled = lighting.sea ? 1 : 0;
  planetCentre = -origin;
  seaLevel = world.geometry.isPlanet() ? world.geometry.planetRadius() + level
                                       : static_cast<float>(level - origin.z);
  waveOrigin = glm::mod(origin, kWavePeriod);
  if (lighting.atmosphere != nullptr) atmosphere = *lighting.atmosphere;
  for (int i = 0; i < ShadowMaps::kCascades; ++i) {
    const ShadowMaps::Cascade cascade = lighting.shadows != nullptr
                                            ? lighting.shadows->cascades[i]
                                            : ShadowMaps::Cascade{glm::dmat4(0)};
    eyeToShadow[i] = glm::translate(cascade.toTexture, origin);
    cascadeRadii[i] = i + 1 < ShadowMaps::kCascades ? cascade.reach : 1e30F;
    cascadeBiases[i] = cascade.bias;
  }
  if (lighting.shadows != nullptr) shadowTexelSize = lighting.shadows->texelSize;
}

void FrameBlock::send(gl::DataBuffer& buffer) const {
  buffer.set<FrameBlock>({this, 1});
  // Binding a block also changes the host's general binding.
  const GLuint hostBuffer = gl::integer(GL_UNIFORM_BUFFER_BINDING);
  glBindBufferBase(GL_UNIFORM_BUFFER, gl::kFrameBinding, buffer.name());
  glBindBuffer(GL_UNIFORM_BUFFER, hostBuffer);
}

}  // namespace quadrel

#include "quadrel/scenery/lighting/shadows.hpp"

namespace quadrel {
namespace {

constexpr float kFirstRadiusInCells = 32;
constexpr float kCasterQuadsAcross = 64;
/// The cosine of the angle by which a cascade may lag behind the sun: two degrees.
constexpr float kMaxLagCosine = 0.9994F;

}  // namespace

const ShadowMaps& Shadows::update(const Frame& frame, const DrawCasters& drawCasters) {
  if (atlas_.size().x != 2 * frame.resolution) {
    atlas_ = gl::Texture({.slot = gl::Slot::Shadows,
                          .format = gl::kDepth,
                          .size = glm::ivec2(2 * frame.resolution)});
    atlas_.filter(GL_LINEAR, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    framebuffer_ = gl::Framebuffer({}, &atlas_);
    maps_.texture = atlas_.name();
    maps_.texelSize = 0.5F / static_cast<float>(frame.resolution);
    invalidate();
  }
  constexpr int kLastIndex = ShadowMaps::kCascades - 1;
  const float firstRadius = kFirstRadiusInCells * frame.cellSize;
  const float worldRadius = frame.worldBounds.radius();
  // Each radius is at least twice the one before, so that no node spans three cascades.
  const float ratio = std::max(std::cbrt(worldRadius / firstRadius), 2.F);
  phase_ = (phase_ + 1) % (2 * ShadowMaps::kCascades);
  for (int index = 0; index <= kLastIndex; ++index) {
    const float radius = firstRadius * std::pow(ratio, static_cast<float>(index));
    const float spacing = radius / (index == kLastIndex ? 8 : 4);
    const glm::vec3 viewer = glm::round(frame.eye / spacing) * spacing;
    CascadeState required{viewer, viewer, frame.sunDirection, radius + spacing};
    if (index == kLastIndex || required.radius > worldRadius) {
      required.centre = frame.worldBounds.centre();
      required.radius = 1.02F * worldRadius;
    }
    maps_.cascades[index].reach = radius;
    CascadeState& current = cascades_[index];
    const bool isDue = (current.isStale && phase_ % ShadowMaps::kCascades == index) ||
                       (current.sunDirection != required.sunDirection &&
                        (phase_ == 2 * index ||
                         glm::dot(current.sunDirection, required.sunDirection) < kMaxLagCosine));
    if (isDue || current.centre != required.centre || current.viewer != required.viewer ||
        current.radius != required.radius) {
      current = required;
      drawCascade(index, frame, drawCasters);
    }
  }
  return maps_;
}

void Shadows::drawCascade(int index, const Frame& frame, const DrawCasters& drawCasters) {
  const CascadeState& state = cascades_[index];
  const float radius = state.radius;
  const glm::dmat3 rotation(
      glm::lookAt(glm::dvec3(0), -glm::dvec3(state.sunDirection), glm::dvec3(0.01, 0.02, 1)));
  // The centre is on a whole texel, so that edges stay still when the cascade moves.
  const double texelSize = 2. * radius / frame.resolution;
  const glm::dvec3 centre = glm::round(rotation * glm::dvec3(state.centre) / texelSize) * texelSize;
  const float casterRange =
      glm::distance(state.centre, frame.worldBounds.centre()) + frame.worldBounds.radius() + radius;
  const View light{glm::translate(glm::dmat4(1), -centre) * glm::dmat4(rotation),
                   glm::ortho(-radius, radius, -radius, radius, -casterRange, radius),
                   glm::ivec2(frame.resolution)};

  const glm::ivec2 origin = glm::ivec2(index % 2, index / 2) * frame.resolution;
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glViewport(origin.x, origin.y, frame.resolution, frame.resolution);
  glScissor(origin.x, origin.y, frame.resolution, frame.resolution);
  glEnable(GL_SCISSOR_TEST);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);

  const float quadSize = std::max(2 * radius / kCasterQuadsAcross, frame.cellSize);
  const glm::dvec3 atlasCentre(0.25 + 0.5 * (index & 1), 0.25 + 0.5 * (index >> 1), 0.5);
  ShadowMaps::Cascade& cascade = maps_.cascades[index];
  cascade.toTexture =
      glm::scale(glm::translate(glm::dmat4(1), atlasCentre), glm::dvec3(0.25, 0.25, 0.5)) *
      glm::dmat4(light.projection) * light.view;
  cascade.bias = (index == 0 ? 0.4F : 1.5F) * quadSize;
  drawCasters({light, state.viewer, quadSize, cascade.bias + 0.02F * cascade.reach});
}

}  // namespace quadrel

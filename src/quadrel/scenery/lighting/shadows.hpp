// The direct light's shadows, as cascaded shadow maps round the eye.
#pragma once

#include "quadrel/render/gl/gl.hpp"
#include "quadrel/render/tile_renderer.hpp"

namespace quadrel {

/// Each cascade covers a sphere round the eye, snapped to a coarse lattice, so it is drawn again
/// only when the eye has moved far or the sun has moved. Turning the camera costs nothing.
class Shadows {
 public:
  /// The parameters for drawing the casters of one cascade.
  struct CasterPass {
    View light;                ///< Orthographic.
    glm::vec3 viewer{0};       ///< Near the eye. Plants that are too far from it cast no shadow.
    float minFeatureSize = 0;  ///< In metres.
    float depthBias = 0;       ///< How far receivers move towards the sun, in metres.
  };
  using DrawCasters = std::function<void(const CasterPass&)>;

  struct Frame {
    glm::vec3 eye{0};
    glm::vec3 sunDirection{0};
    Bounds worldBounds;
    float cellSize = 0;
    int resolution = 0;  ///< Of each cascade, in texels.
  };

  /// While the sun moves slowly, one cascade at a time follows it. It may change the bound
  /// framebuffer and the viewport.
  const ShadowMaps& update(const Frame& frame, const DrawCasters& drawCasters);
  /// Makes the next `update` draw every cascade.
  void invalidate() { cascades_ = {}; }
  /// Makes the next updates draw one cascade each, until all are current.
  void markStale() {
    for (CascadeState& cascade : cascades_) cascade.isStale = true;
  }

 private:
  struct CascadeState {
    glm::vec3 centre{0};
    glm::vec3 viewer{0};
    glm::vec3 sunDirection{0};
    float radius = 0;
    bool isStale = false;
  };

  void drawCascade(int index, const Frame& frame, const DrawCasters& drawCasters);

  gl::Texture atlas_;
  gl::Framebuffer framebuffer_;
  ShadowMaps maps_;
  std::array<CascadeState, ShadowMaps::kCascades> cascades_;
  int phase_ = 0;
};

}  // namespace quadrel

// The open sea, and the pass that shades all water when there are float targets.
#pragma once

#include "quadrel/scenery/scene.hpp"
#include "quadrel/scenery/scene_programs.hpp"

namespace quadrel {

class Water {
 public:
  /// `world` must outlive it.
  explicit Water(const World& world);

  /// Covers the pixels below the horizon that are at the far plane. The eye must be above the sea.
  void drawOpenSea(ScenePrograms& programs) const;

  /// Call after `PostProcessing::composite`.
  void shadeSurface(ScenePrograms& programs, const SceneSettings& settings, const View& view);

  void update(const ChangeSet& changes);

 private:
  const World& world_;
  gl::Mesh rings_{{sizeof(glm::vec3), {{3}}}};
  gl::Texture flowMap_;  ///< Empty if it is out of date.
};

}  // namespace quadrel

// Land round a map, so that it does not float as a slab. It carries on the map's own border
// coarsely, and either fades into the haze or shelves into the sea.
#pragma once

#include "quadrel/scenery/scene_programs.hpp"
#include "quadrel/world/storage/change_set.hpp"

namespace quadrel {

class BackgroundTerrain {
 public:
  explicit BackgroundTerrain(const World& world);

  /// Call after drawing the ground, with its uniform block still bound.
  void draw(ScenePrograms& programs, const Lighting& lighting, const Bounds& bounds);
  void update(const ChangeSet& changes);

 private:
  const World& world_;
  gl::Mesh mesh_;
  std::optional<int> indices_;  ///< In the mesh, unless it is out of date.
};

}  // namespace quadrel

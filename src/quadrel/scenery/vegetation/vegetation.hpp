// Draws what grows on the ground: meshes near the eye, and impostors beyond. Further still, the
// ground's own colour stands for it; see `Lighting::canopy`.
#pragma once

#include "quadrel/scenery/scene.hpp"
#include "quadrel/scenery/scene_programs.hpp"
#include "quadrel/scenery/vegetation/plant_art.hpp"
#include "quadrel/scenery/vegetation/vegetation_cache.hpp"
#include "quadrel/world/storage/change_set.hpp"

namespace quadrel {

class Vegetation {
 public:
  /// `world` must outlive it. Textures are made when they are first needed.
  explicit Vegetation(const World& world);

  /// Returns whether the plants have changed, and their shadows with them. It may change the bound
  /// framebuffer.
  bool beginFrame(ScenePrograms& programs, const SceneSettings& settings);
  /// Whether this frame has any. If not, drawing does nothing.
  bool hasPlants() const { return cache_.has_value(); }
  /// Call with the ground's uniform block and shadow maps bound, as `TileRenderer::draw` has them.
  void draw(ScenePrograms& programs, TileRenderer& ground, const View& view, bool isMultisampled);
  /// Call after `TileRenderer::drawShadowCasters`. Plants that are not drawn from `viewer` cast no
  /// shadow, and the rest move `depthBias` metres towards the sun.
  void drawShadowCasters(ScenePrograms& programs, TileRenderer& ground, const View& light,
                         glm::vec3 viewer, float depthBias);
  void update(const ChangeSet& changes);

 private:
  /// The runs round one cascade, which serve while only the sun moves.
  struct CasterList {
    glm::vec3 centre{0};
    std::optional<size_t> freed;  ///< `VegetationCache::freed` when it was made.
    std::vector<float> slots;
  };

  /// Uses `program`, with the textures and uniforms that all plants' programs have.
  const gl::Program& useProgram(ScenePrograms& programs, SceneProgram program, const View& view,
                                glm::vec3 viewer);

  const World& world_;
  std::shared_ptr<const Bank> bank_;  ///< Keeps the models alive.
  std::vector<const PlantModel*> models_;
  std::optional<PlantArt> art_;
  std::optional<VegetationCache> cache_;
  SceneSettings settings_;
  bool changed_ = false;
  gl::Mesh viewQuads_;
  gl::Mesh casterQuads_;
  std::map<float, CasterList> casterLists_;  ///< By the cascade's radius.

  // Kept for their memory.
  std::vector<const Run*> runs_;
  std::vector<std::pair<float, const Run*>> byDistance_;
  std::vector<float> slots_;
  std::vector<std::vector<float>> nearPlants_;
};

}  // namespace quadrel

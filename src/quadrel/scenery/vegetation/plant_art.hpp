// A bank's plant models on the GPU: their meshes, their pictures, and an impostor of each.
#pragma once

#include "quadrel/art/bank.hpp"
#include "quadrel/render/gl/gl.hpp"

namespace quadrel {

/// An impostor is a row of pictures of a model, from the side round to straight above.
inline constexpr int kImpostorFrames = 8;

class PlantArt {
 public:
  /// `baker` is the program of `plant_bake.vert`. It changes the bound framebuffer.
  PlantArt(std::vector<const PlantModel*> models, const gl::Program& baker);

  /// Returns `uModels` of `plants.glsl`.
  const std::vector<glm::vec4>& getModelTable() const { return table_; }
  void bind(bool trilinear) const;
  /// Draws a model once for each place in the pool of plants.
  void drawMeshes(int model, std::span<const float> plants);

 private:
  void bakeImpostors(const gl::Program& baker);

  std::vector<const PlantModel*> models_;
  std::vector<gl::Mesh> meshes_;
  std::vector<glm::vec4> table_;
  gl::Texture pictures_;
  gl::Texture impostors_;
};

}  // namespace quadrel

// A smooth surface of any topology, from a model made of cubes.
#pragma once

#include <functional>

#include "quadrel/tiling/quad_mesh.hpp"
#include "quadrel/world/geometry/geometry.hpp"

namespace quadrel::generation {

/// The exposed faces of some voxels. Positions are in voxels.
struct VoxelMesh {
  struct Face {
    std::array<int, 4> vertices{};  ///< Counter-clockwise from outside.
    bool rim = false;               ///< In the outermost columns, which only shape the others.
  };

  std::vector<glm::vec3> vertices;
  /// How far the cliffs round each vertex may bulge or sink.
  std::vector<float> roughness;
  std::vector<Face> faces;

  /// Solid voxels go on for ever below and to the sides, and the top layer must be empty. Where two
  /// would touch only along an edge or at a corner, more are added.
  VoxelMesh(glm::ivec3 size, const std::function<bool(glm::ivec3)>& isSolid);

  /// Moves each vertex by its share, from 0 to 1, of the way to the middle of its neighbours.
  void relax(std::span<const float> shares);
};

/// Bicubic patches that meet without gaps, and the way that they are joined.
class PatchMesh {
 public:
  /// One patch for each face within the rim, in a frame chosen by lot. Some are cut in two.
  PatchMesh(const VoxelMesh& mesh, uint32_t seed);

  const std::vector<BezierPatch>& patches() const { return patches_; }
  /// `cellsPerFace` must be even.
  Surface surface(int cellsPerFace) const;

 private:
  std::vector<BezierPatch> patches_;
  std::vector<Quad> quads_;  ///< Sized in halves of a face.
  std::vector<Split> splits_;
};

}  // namespace quadrel::generation

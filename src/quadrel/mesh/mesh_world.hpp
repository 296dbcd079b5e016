// A user's mesh as a world to paint.
#pragma once

#include "quadrel/base/progress.hpp"
#include "quadrel/mesh/input_mesh.hpp"
#include "quadrel/world/loaded.hpp"

namespace quadrel {

inline constexpr size_t kMostMeshCells = size_t{1} << 26;

struct MeshOptions {
  static constexpr float kSharpAngle = 80;

  std::optional<float> cellSize;  ///< Roughly, in the mesh's units. It is chosen if left out.
  /// Edges that bend by more degrees than this stay sharp. 0 keeps every face as it was modelled.
  float sharpAngle = kSharpAngle;
  uint32_t seed = 1;
  /// A world whose painting to keep, by nearest point. Its bank must have the same materials.
  const World* earlier = nullptr;
};

/// Mends the mesh, fits patches to it and covers them. The notices say what was done.
Loaded worldOfMesh(const InputMesh& file, const Art& art, const MeshOptions& options = {},
                   const Progress& progress = {});

}  // namespace quadrel

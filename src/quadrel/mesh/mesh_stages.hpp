// The stages of `worldOfMesh`: the surface, the initial materials and the viewpoints.
#pragma once

#include "quadrel/mesh/mesh_world.hpp"
#include "quadrel/mesh/surface_points.hpp"

namespace quadrel {

struct MeshSurface {
  Surface surface;
  Geometry geometry;
  std::vector<int> materials;  ///< For each patch, an index into `InputMesh::materials`.
};

/// Repairs `input`, fits patches to it, and divides them into cells.
MeshSurface fitSurface(const InputMesh& input, const MeshOptions& options, Notices& notices,
                       const Progress& progress);

/// Finds the bank material in a mesh material's `name`, ignoring case, numbers and other words:
/// "M_Rock.001" matches Rock.
std::optional<int> findMaterialByName(std::string_view name, const Bank& bank);

/// Sets the material of each of `corners`, and preserves its rotation. A patch uses the material
/// that `names[materials[patch]]` matches, or else those for its slope, height and overhead cover.
void assignMaterials(const World& world, const SurfacePoints& points,
                     std::span<const std::string> names, std::span<const int> materials,
                     std::span<Corner> corners, Notices& notices);

/// Opening, Ground, Air and Whole, and Inside if some floor has a roof. Back faces are culled, so
/// Opening is inside a mesh that faces inward.
std::vector<Viewpoint> chooseMeshViewpoints(const World& world, const SurfacePoints& points);

}  // namespace quadrel

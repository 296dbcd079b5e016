// Converts a polygon soup to an oriented manifold mesh.
#pragma once

#include <array>
#include <map>

#include "quadrel/world/geometry/polygon_mesh.hpp"

namespace quadrel {

enum class Defect : uint8_t {
  CoincidentVertex,   ///< It is welded.
  DegenerateFace,     ///< It is removed.
  DuplicateFace,      ///< It is removed.
  NonManifoldEdge,    ///< Two of its three or more faces stay joined.
  InvertedFace,       ///< It is flipped to match most of its connected component.
  NonOrientableEdge,  ///< It is cut.
  NonManifoldVertex,  ///< Each of its fans gets a separate vertex.
};

/// For each occurrence of a defect, the `origin` of a face that has it.
using DefectOrigins = std::map<Defect, std::vector<int>>;

/// The result's faces are convex and have up to eight corners, joined edges run in opposite
/// directions, and each vertex has one fan.
PolygonMesh repairMesh(PolygonMesh mesh, DefectOrigins& defects);

/// Whether `polygon` has no reflex corner and no repeated vertex.
bool isConvex(std::span<const glm::vec3> positions, std::span<const int> polygon);

/// Ear clipping, smallest ear first. A `polygon` of n vertices gives n - 2 triangles, which overlap
/// if it intersects itself.
std::vector<std::array<int, 3>> triangulate(std::span<const glm::vec3> positions,
                                            std::span<const int> polygon);

}  // namespace quadrel

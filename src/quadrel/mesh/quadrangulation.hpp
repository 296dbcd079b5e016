// Brings a mended mesh as near to plain quads as its shape allows.
#pragma once

#include "quadrel/world/geometry/polygon_mesh.hpp"

namespace quadrel {

/// Marks the edges that bend by more than this many degrees.
void markSharpEdges(PolygonMesh& mesh, float angle);

/// Joins triangles of one material into quads, across edges that are not sharp. Quads that an
/// exporter cut in two come back as they were.
PolygonMesh withTrianglesPaired(const PolygonMesh& mesh);

/// Where more faces meet than a `Surface` allows, moves some of them to new vertices close by.
/// Returns the label of a face at each such place.
std::vector<PolygonMesh::Label> thinOutFans(PolygonMesh& mesh);

/// The number of faces at each vertex, without the half-edges in `excluded`, which may hold
/// `kOpen`. Boundary vertices report 4, so any other value marks an extraordinary vertex.
std::vector<int> countValences(const PolygonMesh& mesh, std::span<const int> excluded = {});

}  // namespace quadrel

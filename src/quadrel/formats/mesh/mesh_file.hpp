// Reads OBJ and glTF files as polygons, just as they stand but for z being up.
#pragma once

#include "quadrel/formats/file.hpp"
#include "quadrel/mesh/input_mesh.hpp"

namespace quadrel {

inline constexpr int kMostMeshFaces = 1'000'000;
inline constexpr int kMostFaceCorners = 4096;

InputMesh readMeshFile(const Path& path);

}  // namespace quadrel

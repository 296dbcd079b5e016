// What `Source` does with a mesh.
#pragma once

#include "quadrel/formats/mesh/mesh_file.hpp"
#include "quadrel/formats/source.hpp"

namespace quadrel {

/// Whether the extension is .obj, .glb or .gltf.
bool isMeshFile(const Path& path);

/// Loads `source.surface`, with the painting of `earlier`, or else of the source's document if it
/// has one. That world also gives the art, the seed and whatever the source leaves out.
Loaded loadSurface(const Source& source, BuiltInArt& builtIn, const Progress& progress,
                   const World* earlier = nullptr);

/// The source's art on a mesh. Its options stay only if it is the same mesh.
Source withDroppedMesh(const Source& current, const Path& mesh);

/// Rotates `file`, which was read as y-up, if its up axis is z. Without an `upAxis`, it is z only
/// if the mesh then clearly fits the surface of `earlier`, which may be null.
void applyUpAxis(InputMesh& file, std::optional<UpAxis> upAxis, const World* earlier,
                 Notices& notices);

}  // namespace quadrel

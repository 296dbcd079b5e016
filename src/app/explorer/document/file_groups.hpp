// Groups the files that the user drops or chooses together.
#pragma once

#include <span>
#include <vector>

#include "quadrel/formats/file.hpp"

namespace quadrel::app {

/// A file or directory to open. Its reader finds the rest of its group beside it.
struct PrimaryFile {
  Path path;
  bool isTexture = false;  ///< It is the colour map of a texture set.

  bool operator==(const PrimaryFile&) const = default;
};

/// One entry for each group in `paths`, in their order. A group is a texture set, a mesh with its
/// buffers and images, a tile set with its images, a bank, a terrain, or a file with its sidecars.
/// With `expectTextures`, every colour map is a texture, even one that could be a sheet or a map.
/// A file that cannot be read stays in the result, so that opening it reports the cause.
std::vector<PrimaryFile> selectPrimaryFiles(std::span<const Path> paths,
                                            bool expectTextures = false);

}  // namespace quadrel::app

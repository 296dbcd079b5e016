// Sorts image files into colour, height, normal, roughness and occlusion maps by their names and
// contents.
#pragma once

#include <optional>
#include <span>

#include "quadrel/art/bank.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

/// One channel of an image file.
struct MapChannel {
  Path file;  ///< Empty if the set has no such map.
  int channel = 0;
  bool isInverted = false;
};

/// The files of one picture of the ground. Only the colour is required.
struct TextureSet {
  std::string name;  ///< What the files' names share.
  Path colour;
  Path height;
  Path normal;
  bool directX = false;      ///< The normal map's name says that green points down.
  std::vector<Path> copies;  ///< The colour map again, in other formats or sizes.
  MapChannel roughness;
  MapChannel occlusion;
};

/// What the user states about a set's maps. It takes precedence over their pixels and names.
struct MapConventions {
  std::optional<bool> directXNormals;
  std::optional<bool> invertHeight;
};

/// What a texture's pixels show about its role.
struct TextureContent {
  bool isGreyscale = false;
  /// The pixels are roughly unit vectors around +z. A photograph of blue water can be, too.
  bool mayBeNormalMap = false;
  /// They also vary as only the normals of a surface do.
  bool isNormalMap = false;
};

TextureContent classifyTexture(const Image& image);

/// The sets among `files`, in order. Previews, maps that Quadrel does not use and its own exports
/// are left out.
std::vector<TextureSet> findTextureSets(std::span<const Path> files, Notices& notices);

/// A colour map, with any maps of its set that lie beside it.
TextureSet textureSetOf(const Path& colour);

/// Returns OpenGL normals, and heights that rise with their value, at the size of the colour map.
/// Without a height map, or one packed in alpha, the height is constant. Throws if the colour map
/// is a normal map.
TileArt readTextureSet(const TextureSet& set, const MapConventions& conventions, Notices& notices);

}  // namespace quadrel

// Reads a .glb or .gltf file into plain triangles, in Quadrel's axes: z up, and north along y.
#pragma once

#include <glm/glm.hpp>

#include <memory>

#include "quadrel/art/image.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

/// glTF and OBJ have y up, and north along -z.
inline glm::vec3 fromYUp(glm::vec3 v) { return {v.x, -v.z, v.y}; }

struct GltfMaterial {
  enum class Alpha : uint8_t { Opaque, Mask, Blend };

  std::string name;
  glm::vec4 baseColour{1};  ///< Linear. It multiplies the picture and the vertex colours.
  Alpha alpha = Alpha::Opaque;
  float alphaCutoff = 0.5F;  ///< For `Alpha::Mask`.
  /// The base colour, in sRGB, if it has one and pictures were asked for. Materials may share one.
  std::shared_ptr<const Image> picture;
};

/// Triangles of one material, for all instances of one node, with their transforms applied.
struct GltfPrimitive {
  std::string name;  ///< Of its node, or else of its mesh.
  std::vector<glm::vec3> positions;
  // Each of these three has an element for each position, or is empty if the file has none.
  std::vector<glm::vec3> normals;  ///< Of unit length.
  std::vector<glm::vec2> uvs;      ///< For the material's picture, with (0, 0) at its top left.
  std::vector<glm::vec4> colours;  ///< Linear.
  std::vector<uint32_t> indices;   ///< Three for each triangle, counter-clockwise from the front.
  size_t material = 0;             ///< Always one of the model's.
};

struct GltfModel {
  std::vector<GltfPrimitive> primitives;
  std::vector<GltfMaterial> materials;  ///< The file's, then a plain one for primitives with none.
  std::vector<Path> sideFiles;          ///< The buffers and pictures that lie beside the file.
};

/// The limit for the total size of the images that one model decodes.
inline constexpr uint64_t kMaxGltfPixelCount = uint64_t{1} << 27;

struct GltfOptions {
  bool pictures = false;           ///< Decode the base colour pictures that the triangles use.
  size_t mostTriangles = 1 << 24;  ///< A scene with more is refused before they are read.
};

/// Whether the extension is .glb or .gltf.
bool isGltfFile(const Path& path);

/// Reads the default scene in its rest pose, without points and lines. Throws if it has no
/// triangles, or requires an unsupported extension that would affect the result.
GltfModel readGltfModel(const Path& path, const GltfOptions& options = {});

/// Returns a model's `sideFiles` without decoding it.
std::vector<Path> listGltfExternalFiles(const Path& path);

}  // namespace quadrel

// Decodes the accessors and the primitives of a glTF model.
#pragma once

#include "quadrel/formats/gltf/gltf_file.hpp"
#include "quadrel/formats/gltf/gltf_model.hpp"

namespace quadrel::gltf {

struct ComponentType {
  size_t size = 0;
  glm::dvec4 (*decode)(const uint8_t* bytes, int componentCount, bool normalized) = nullptr;
};

/// Bytes, and the layout of the elements in them.
struct ElementArray {
  ByteSpan bytes;  ///< If it is empty, every element is zero.
  ComponentType componentType;
  int componentCount = 1;
  bool normalized = false;
  size_t stride = componentType.size * componentCount;
};

/// Random access to an accessor's elements. Its memory use is independent of `count`.
struct Accessor {
  const File* file = nullptr;
  size_t count = 0;
  ElementArray dense;
  std::vector<double> sparseIndices;
  ElementArray sparseValues;

  /// Absent components are those of (0, 0, 0, 1). Throws if a component is not finite.
  glm::dvec4 getElement(size_t index) const;
};

/// Validates accessor `index`. Its type must have from `minComponentCount` to 4 components.
Accessor loadAccessor(File& file, const Json& index, int minComponentCount);

/// A decoded KHR_draco_mesh_compression buffer view.
struct DracoMesh {
  struct Attribute {
    Bytes bytes;                 ///< One tightly packed element for each vertex.
    uint32_t componentType = 0;  ///< As glTF numbers it.
    int componentCount = 0;
  };

  size_t vertexCount = 0;
  std::vector<uint32_t> indices;                 ///< A triangle list.
  std::map<uint64_t, Attribute> attributesById;  ///< Only those of a type that glTF has.
};

/// Throws before decoding if the header states more than `maxTriangleCount` triangles, and always
/// in a build without Draco.
DracoMesh decodeDracoMesh(const File& file, ByteSpan bytes, size_t maxTriangleCount);

/// Decodes an element of a mesh's `primitives` as a triangle list, in the mesh's own space, with
/// only the vertices that it references. `uvSet` is the n of TEXCOORD_n. The result has no indices
/// for points and lines. Returns nothing if there are more than `maxTriangleCount` triangles.
std::optional<GltfPrimitive> decodePrimitive(File& file, const Json& primitive, uint64_t uvSet,
                                             size_t maxTriangleCount);

}  // namespace quadrel::gltf

// Flattens a glTF scene. Each mesh is decoded once, and all limits are checked before it is copied
// for its nodes and instances.
#include "quadrel/formats/gltf/gltf_model.hpp"

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <set>

#include "quadrel/formats/gltf/glb_document.hpp"
#include "quadrel/formats/gltf/gltf_geometry.hpp"
#include "quadrel/formats/image/image_file.hpp"

namespace quadrel {
namespace gltf {
namespace {

constexpr auto kAcceptedExtensions = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",
     "KHR_draco_mesh_compression", "KHR_materials_pbrSpecularGlossiness", "KHR_mesh_quantization",
     "KHR_node_visibility", "KHR_texture_transform",
     // The rest are not implemented, but change neither the geometry nor the base colour.
     "EXT_lights_image_based", "KHR_animation_pointer", "KHR_lights_punctual",
     "KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_diffuse_transmission",
     "KHR_materials_dispersion", "KHR_materials_emissive_strength", "KHR_materials_ior",
     "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular",
     "KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_variants",
     "KHR_materials_volume", "KHR_xmp_json_ld"});

/// Image formats without a decoder here. They are irrelevant unless images are requested.
constexpr auto kImageFormatExtensions =
    std::to_array<std::string_view>({"EXT_texture_avif", "KHR_texture_basisu", "MSFT_texture_dds"});

void validateRequiredExtensions(const File& file, bool decodesImages) {
  for (const Json& entry : getMember(file.getRoot(), "extensionsRequired")) {
    const std::string name = entry.is_string() ? entry.get<std::string>() : entry.dump();
    const auto isIn = [&](const auto& names) { return std::ranges::count(names, name) > 0; };
    if (isIn(kAcceptedExtensions) || (isIn(kImageFormatExtensions) && !decodesImages)) continue;
    file.fail(fmt::format("it requires the unsupported extension {:.100}; export it without that "
                          "extension",
                          name),
              Cause::Unsupported);
  }
}

/// `rotation` is a quaternion in the order x, y, z, w.
glm::dmat4 composeTransform(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
  const glm::dquat quaternion(rotation.w, rotation.x, rotation.y, rotation.z);
  return glm::scale(
      glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(glm::normalize(quaternion)),
      scale);
}

glm::dmat4 getLocalTransform(const File& file, const Json& node) {
  glm::dmat4 matrix = composeTransform(file.getVector<3>(node, "translation", {0, 0, 0}),
                                       file.getVector<4>(node, "rotation", {0, 0, 0, 1}),
                                       file.getVector<3>(node, "scale", {1, 1, 1}));
  file.readNumbers(node, "matrix", {glm::value_ptr(matrix), 16});
  return matrix;
}

/// A node's EXT_mesh_gpu_instancing. Without the extension there is one untransformed instance.
struct Instances {
  size_t count = 1;
  Accessor translations;
  Accessor rotations;
  Accessor scales;

  Instances(File& file, const Json& node) {
    const Json& attributes = getMember(getExtension(node, "EXT_mesh_gpu_instancing"), "attributes");
    if (attributes.empty()) return;
    count = file.getUnsigned(file.getObject("accessors", "accessor", attributes.front()), "count");
    const auto loadAttribute = [&](const char* name, int componentCount, Accessor& accessor) {
      if (!attributes.contains(name)) return;
      accessor = loadAccessor(file, attributes[name], componentCount);
      if (accessor.count != count)
        file.fail("the attributes of EXT_mesh_gpu_instancing differ in length");
    };
    loadAttribute("TRANSLATION", 3, translations);
    loadAttribute("ROTATION", 4, rotations);
    loadAttribute("SCALE", 3, scales);
  }

  /// An empty accessor returns (0, 0, 0, 1), which is the identity translation and rotation.
  glm::dmat4 getTransform(size_t index) const {
    return composeTransform(translations.getElement(index), rotations.getElement(index),
                            scales.count > 0 ? scales.getElement(index) : glm::dvec4(1));
  }
};

/// The base colour of either workflow. Specular-glossiness takes precedence, as it specifies.
struct BaseColour {
  glm::vec4 factor{1};
  const Json* texture = nullptr;  ///< An index, or null.
  uint64_t uvSet = 0;
  glm::dmat3x2 uvTransform{1};
};

BaseColour readBaseColour(const File& file, const Json& material) {
  const Json& specularGlossiness = getExtension(material, "KHR_materials_pbrSpecularGlossiness");
  const bool isDiffuse = !specularGlossiness.is_null();
  const Json& workflow =
      isDiffuse ? specularGlossiness : getMember(material, "pbrMetallicRoughness");
  const Json& textureInfo = getMember(workflow, isDiffuse ? "diffuseTexture" : "baseColorTexture");
  const Json& transform = getExtension(textureInfo, "KHR_texture_transform");
  const double angle = file.getNumber(transform, "rotation", 0);
  const glm::dvec2 scale = file.getVector<2>(transform, "scale", {1, 1});
  return {.factor = file.getVector<4>(workflow, isDiffuse ? "diffuseFactor" : "baseColorFactor",
                                      {1, 1, 1, 1}),
          .texture = textureInfo.is_null() ? nullptr : &getMember(textureInfo, "index"),
          .uvSet =
              file.getUnsigned(transform, "texCoord", file.getUnsigned(textureInfo, "texCoord", 0)),
          .uvTransform = {scale.x * glm::dvec2(std::cos(angle), -std::sin(angle)),
                          scale.y * glm::dvec2(std::sin(angle), std::cos(angle)),
                          file.getVector<2>(transform, "offset", {0, 0})}};
}

class SceneReader {
 public:
  SceneReader(const Path& path, const GltfOptions& options) : file_(path), options_(options) {}

  GltfModel readModel() {
    validateRequiredExtensions(file_, options_.pictures);
    readMaterials();
    const std::vector<MeshNode> meshNodes = traverseScene();
    if (meshNodes.empty()) file_.fail("the scene has no triangles");
    for (const MeshNode& meshNode : meshNodes) appendMeshNode(meshNode);
    if (options_.pictures) decodeImages();
    model_.sideFiles = file_.listExternalFiles();
    return std::move(model_);
  }

 private:
  struct Mesh {
    std::string_view name;
    std::vector<GltfPrimitive> primitives;  ///< In the mesh's own space. None is empty.
    size_t triangleCount = 0;
  };

  struct MeshNode {
    const Json* node;
    const Mesh* mesh;
    glm::dmat4 transform;
  };

  [[noreturn]] void failTriangleLimit() const {
    file_.fail(fmt::format("it has more than {} triangles", options_.mostTriangles),
               Cause::TooLarge);
  }

  void readMaterials() {
    for (const Json& material : getMember(file_.getRoot(), "materials")) {
      const std::string_view alphaMode = getString(material, "alphaMode");
      model_.materials.push_back(
          {.name = std::string(getString(material, "name")),
           .baseColour = baseColours_.emplace_back(readBaseColour(file_, material)).factor,
           .alpha = alphaMode == "MASK"    ? GltfMaterial::Alpha::Mask
                    : alphaMode == "BLEND" ? GltfMaterial::Alpha::Blend
                                           : GltfMaterial::Alpha::Opaque,
           .alphaCutoff = static_cast<float>(file_.getNumber(material, "alphaCutoff", 0.5))});
    }
    model_.materials.emplace_back();
    baseColours_.emplace_back();
  }

  const Mesh& loadMesh(const Json& index) {
    const Json& source = file_.getObject("meshes", "mesh", index);
    const auto [entry, isNew] = meshes_.try_emplace(&source, Mesh{getString(source, "name")});
    Mesh& mesh = entry->second;
    if (!isNew) return mesh;
    for (const Json& primitive : getMember(source, "primitives")) {
      size_t material = model_.materials.size() - 1;
      if (primitive.contains("material")) {
        file_.getObject("materials", "material", getMember(primitive, "material"));
        material = file_.getUnsigned(primitive, "material");
      }
      const BaseColour& baseColour = baseColours_[material];
      std::optional<GltfPrimitive> decoded =
          decodePrimitive(file_, primitive, baseColour.uvSet,
                          options_.mostTriangles - triangleCount_ - mesh.triangleCount);
      if (!decoded) failTriangleLimit();
      if (decoded->indices.empty()) continue;
      decoded->material = material;
      for (glm::vec2& uv : decoded->uvs) {
        uv = baseColour.uvTransform * glm::dvec3(uv, 1);
        if (!std::isfinite(uv.x + uv.y)) file_.fail("a transformed UV is not finite");
      }
      mesh.triangleCount += decoded->indices.size() / 3;
      mesh.primitives.push_back(*std::move(decoded));
    }
    return mesh;
  }

  /// The default scene's nodes, or in a file without scenes every node that has no parent.
  std::vector<const Json*> findRootNodes() const {
    const Json& root = file_.getRoot();
    std::vector<const Json*> nodes;
    if (!getMember(root, "scenes").empty()) {
      const Json sceneIndex = file_.getUnsigned(root, "scene", 0);
      for (const Json& index : getMember(file_.getObject("scenes", "scene", sceneIndex), "nodes"))
        nodes.push_back(&file_.getObject("nodes", "node", index));
      return nodes;
    }
    std::set<const Json*> children;
    for (const Json& node : getMember(root, "nodes")) {
      nodes.push_back(&node);
      for (const Json& index : getMember(node, "children"))
        children.insert(&file_.getObject("nodes", "node", index));
    }
    std::erase_if(nodes, [&](const Json* node) { return children.contains(node); });
    return nodes;
  }

  bool isExcluded(const Json& node) const {
    const std::string_view name = getString(node, "name");
    return getMember(getExtension(node, "KHR_node_visibility"), "visible") == false ||
           ((name == kGlbWaterNode || name == kGlbPlantsNode) &&
            getString(getMember(file_.getRoot(), "asset"), "generator") == "Quadrel");
  }

  /// Returns the nodes that have triangles, breadth first, and adds those to `triangleCount_`.
  std::vector<MeshNode> traverseScene() {
    std::vector<std::pair<const Json*, glm::dmat4>> queue;
    std::set<const Json*> visited;
    const auto enqueue = [&](const Json& node, const glm::dmat4& parentTransform) {
      if (!visited.insert(&node).second) {
        file_.fail(fmt::format("node {} is in the scene twice",
                               &node - &getMember(file_.getRoot(), "nodes").front()));
      }
      queue.emplace_back(&node, parentTransform);
    };
    for (const Json* node : findRootNodes()) enqueue(*node, glm::dmat4(1));
    std::vector<MeshNode> meshNodes;
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows in the loop.
    for (size_t next = 0; next < queue.size(); ++next) {
      const Json& node = *queue[next].first;
      if (isExcluded(node)) continue;
      const glm::dmat4 transform = queue[next].second * getLocalTransform(file_, node);
      for (const Json& child : getMember(node, "children"))
        enqueue(file_.getObject("nodes", "node", child), transform);
      if (!node.contains("mesh")) continue;
      const uint64_t instanceCount = Instances(file_, node).count;
      if (instanceCount == 0) continue;
      const Mesh& mesh = loadMesh(getMember(node, "mesh"));
      if (instanceCount * mesh.triangleCount > options_.mostTriangles - triangleCount_)
        failTriangleLimit();
      triangleCount_ += instanceCount * mesh.triangleCount;
      if (mesh.triangleCount > 0) meshNodes.push_back({&node, &mesh, transform});
    }
    return meshNodes;
  }

  void appendInstance(const GltfPrimitive& source, const glm::dmat4& transform,
                      GltfPrimitive& target) const {
    const glm::dmat3 axes(transform);
    const bool isMirrored = glm::determinant(axes) < 0;
    const glm::dmat3 normalMatrix =
        (isMirrored ? -1. : 1.) * glm::dmat3(glm::cross(axes[1], axes[2]),
                                             glm::cross(axes[2], axes[0]),
                                             glm::cross(axes[0], axes[1]));
    const auto baseVertex = static_cast<uint32_t>(target.positions.size());
    for (size_t i = 0; i < source.indices.size(); i += 3) {
      for (const int corner : {0, isMirrored ? 2 : 1, isMirrored ? 1 : 2})
        target.indices.push_back(baseVertex + source.indices[i + corner]);
    }
    for (const glm::vec3 local : source.positions) {
      const glm::dvec3 position = transform * glm::dvec4(local, 1);
      if (!(glm::length(position) < 1e30)) file_.fail("a vertex position is not finite");
      target.positions.push_back(fromYUp(position));
    }
    for (const glm::vec3 local : source.normals) {
      const glm::dvec3 normal = normalMatrix * glm::dvec3(local);
      target.normals.push_back(glm::length(normal) > 0 ? fromYUp(glm::normalize(normal))
                                                       : glm::vec3(0, 0, 1));
    }
    target.uvs.insert(target.uvs.end(), source.uvs.begin(), source.uvs.end());
    target.colours.insert(target.colours.end(), source.colours.begin(), source.colours.end());
  }

  void appendMeshNode(const MeshNode& meshNode) {
    const std::string_view nodeName = getString(*meshNode.node, "name");
    // Truncated, because each primitive has a copy.
    const std::string name =
        fmt::format("{:.100}", nodeName.empty() ? meshNode.mesh->name : nodeName);
    const Instances instances(file_, *meshNode.node);
    for (const GltfPrimitive& source : meshNode.mesh->primitives) {
      GltfPrimitive target{.name = name, .material = source.material};
      for (size_t i = 0; i < instances.count; ++i)
        appendInstance(source, meshNode.transform * instances.getTransform(i), target);
      model_.primitives.push_back(std::move(target));
    }
  }

  /// Prefers the core `source`, which every build can decode.
  const Json& getImage(const Json& textureIndex) const {
    const Json& texture = file_.getObject("textures", "texture", textureIndex);
    const Json& source = getMember(
        texture.contains("source") ? texture : getExtension(texture, "EXT_texture_webp"), "source");
    if (source.is_null()) {
      file_.fail(fmt::format("texture {} has no PNG, JPEG or WebP image", textureIndex.dump()),
                 Cause::Unsupported);
    }
    return file_.getObject("images", "image", source);
  }

  /// Decodes each base colour image that a primitive uses, once.
  void decodeImages() {
    std::map<const Json*, std::set<size_t>> materialsByImage;
    for (const GltfPrimitive& primitive : model_.primitives) {
      if (const Json* texture = baseColours_[primitive.material].texture)
        materialsByImage[&getImage(*texture)].insert(primitive.material);
    }
    uint64_t pixelCount = 0;
    for (const auto& [image, materials] : materialsByImage) {
      const glm::ivec2 size = decodeImageInfo(file_.loadImage(*image), file_.getPath()).size;
      pixelCount += static_cast<uint64_t>(size.x) * size.y;
    }
    if (pixelCount > kMaxGltfPixelCount) {
      file_.fail(fmt::format("its base colour images have {} pixels in total; the limit is {}",
                             pixelCount, kMaxGltfPixelCount),
                 Cause::TooLarge);
    }
    for (const auto& [image, materials] : materialsByImage) {
      const auto decoded =
          std::make_shared<const Image>(decodeImage(file_.loadImage(*image), file_.getPath()));
      for (const size_t material : materials) model_.materials[material].picture = decoded;
    }
  }

  File file_;
  GltfOptions options_;
  GltfModel model_;
  std::vector<BaseColour> baseColours_;  ///< For each of `model_.materials`.
  std::map<const Json*, Mesh> meshes_;
  size_t triangleCount_ = 0;
};

}  // namespace
}  // namespace gltf

bool isGltfFile(const Path& path) {
  return extensionOf(path) == ".glb" || extensionOf(path) == ".gltf";
}

GltfModel readGltfModel(const Path& path, const GltfOptions& options) {
  return gltf::SceneReader(path, options).readModel();
}

std::vector<Path> listGltfExternalFiles(const Path& path) {
  return gltf::File(path).listExternalFiles();
}

}  // namespace quadrel

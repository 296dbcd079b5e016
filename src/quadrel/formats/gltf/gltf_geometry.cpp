#include "quadrel/formats/gltf/gltf_geometry.hpp"

#include <fmt/core.h>

namespace quadrel::gltf {
namespace {

// The values of a primitive's `mode`. Lower ones are points and lines.
constexpr uint64_t kModeTriangles = 4;
constexpr uint64_t kModeTriangleStrip = 5;
constexpr uint64_t kModeTriangleFan = 6;

template <typename Component>
glm::dvec4 decodeComponents(const uint8_t* bytes, int componentCount, bool normalized) {
  glm::dvec4 element(0, 0, 0, 1);
  for (int i = 0; i < componentCount; ++i) {
    Component value{};
    std::memcpy(&value, bytes + i * sizeof(value), sizeof(value));
    element[i] = value;
    if (normalized && std::is_integral_v<Component>)
      element[i] = std::max(element[i] / std::numeric_limits<Component>::max(), -1.);
  }
  return element;
}

/// `value` is a `componentType`, which is an OpenGL enumerant.
ComponentType getComponentType(const File& file, uint64_t value) {
  static const std::map<uint64_t, ComponentType> kTypes{
      {5120, {1, decodeComponents<int8_t>}},   {5121, {1, decodeComponents<uint8_t>}},
      {5122, {2, decodeComponents<int16_t>}},  {5123, {2, decodeComponents<uint16_t>}},
      {5125, {4, decodeComponents<uint32_t>}}, {5126, {4, decodeComponents<float>}}};
  if (!kTypes.contains(value)) file.fail(fmt::format("there is no component type {}", value));
  return kTypes.at(value);
}

glm::dvec4 decodeElement(const ElementArray& array, size_t index) {
  if (array.bytes.empty()) return {0, 0, 0, 1};
  return array.componentType.decode(&array.bytes[index * array.stride], array.componentCount,
                                    array.normalized);
}

/// Points the tightly packed `array` at the `bufferView` and `byteOffset` of `object`, which must
/// hold `count` elements.
ElementArray bindBufferView(File& file, const Json& object, uint64_t count, ElementArray array) {
  const Json& viewIndex = getMember(object, "bufferView");
  const Json& view = file.getObject("bufferViews", "buffer view", viewIndex);
  const ByteSpan bytes = file.loadBufferView(view);
  const uint64_t offset = file.getUnsigned(object, "byteOffset", 0);
  const uint64_t elementSize = array.stride;
  array.stride = std::max(file.getUnsigned(view, "byteStride", 0), elementSize);
  if (offset + (count == 0 ? 0 : (count - 1) * array.stride + elementSize) > bytes.size())
    file.fail(fmt::format("an accessor runs past the end of buffer view {}", viewIndex.dump()));
  array.bytes = bytes.subspan(offset);
  return array;
}

/// Returns the position in the index sequence of one corner of a triangle.
size_t getSequencePosition(uint64_t mode, size_t triangle, size_t corner) {
  if (mode == kModeTriangles) return 3 * triangle + corner;
  if (mode == kModeTriangleFan) return corner == 0 ? 0 : triangle + corner;
  return triangle + (triangle % 2 == 1 && corner < 2 ? 1 - corner : corner);
}

/// Renumbers `indices` without gaps, preserving their order. Returns the original of each new
/// index.
std::vector<uint32_t> compactIndices(std::vector<uint32_t>& indices) {
  std::vector<uint32_t> originals = indices;
  std::ranges::sort(originals);
  originals.erase(std::unique(originals.begin(), originals.end()), originals.end());
  for (uint32_t& index : indices)
    index = std::ranges::lower_bound(originals, index) - originals.begin();
  return originals;
}

}  // namespace

Accessor loadAccessor(File& file, const Json& index, int minComponentCount) {
  const Json& source = file.getObject("accessors", "accessor", index);
  constexpr std::array<std::string_view, 4> kTypes{"SCALAR", "VEC2", "VEC3", "VEC4"};
  const std::string_view type = getString(source, "type");
  const int componentCount = std::ranges::find(kTypes, type) - kTypes.begin() + 1;
  if (componentCount < minComponentCount || componentCount > 4) {
    file.fail(fmt::format("accessor {} has type \"{:.20}\"; expected {}", index.dump(), type,
                          kTypes[minComponentCount - 1]));
  }
  const size_t count = file.getUnsigned(source, "count");
  const ElementArray layout{
      .componentType = getComponentType(file, file.getUnsigned(source, "componentType")),
      .componentCount = componentCount,
      .normalized = getMember(source, "normalized") == true};
  Accessor accessor{&file, count};
  if (source.contains("bufferView")) accessor.dense = bindBufferView(file, source, count, layout);

  const Json& sparse = getMember(source, "sparse");
  if (sparse.is_null()) return accessor;
  const size_t sparseCount = file.getUnsigned(sparse, "count");
  const Json& indexSource = getMember(sparse, "indices");
  const ElementArray indices =
      bindBufferView(file, indexSource, sparseCount,
                     {{}, getComponentType(file, file.getUnsigned(indexSource, "componentType"))});
  accessor.sparseValues = bindBufferView(file, getMember(sparse, "values"), sparseCount, layout);
  for (size_t i = 0; i < sparseCount; ++i) {
    const double previous = i == 0 ? -1 : accessor.sparseIndices.back();
    const double current = accessor.sparseIndices.emplace_back(decodeElement(indices, i).x);
    if (current > previous && current < static_cast<double>(count)) continue;
    file.fail(fmt::format("the sparse indices of accessor {} must increase within [0, {})",
                          index.dump(), count));
  }
  return accessor;
}

glm::dvec4 Accessor::getElement(size_t index) const {
  const auto match = std::ranges::equal_range(sparseIndices, static_cast<double>(index));
  const glm::dvec4 element =
      match.empty() ? decodeElement(dense, index)
                    : decodeElement(sparseValues, match.begin() - sparseIndices.begin());
  if (!std::isfinite(element.x + element.y + element.z + element.w))
    file->fail("an accessor has a number that is not finite");
  return element;
}

std::optional<GltfPrimitive> decodePrimitive(File& file, const Json& primitive, uint64_t uvSet,
                                             size_t maxTriangleCount) {
  GltfPrimitive result;
  const Json& attributes = getMember(primitive, "attributes");
  const Json& positionIndex = getMember(attributes, "POSITION");
  uint64_t mode = file.getUnsigned(primitive, "mode", kModeTriangles);
  if (mode > kModeTriangleFan) file.fail(fmt::format("there is no primitive mode {}", mode));
  if (mode < kModeTriangles || positionIndex.is_null()) return result;

  // Where the extension is optional, the accessors hold the same data uncompressed.
  const Json& extension = getExtension(primitive, "KHR_draco_mesh_compression");
  std::optional<DracoMesh> draco;
  if (!extension.is_null() &&
      !file.getObject("accessors", "accessor", positionIndex).contains("bufferView")) {
    const Json& view =
        file.getObject("bufferViews", "buffer view", getMember(extension, "bufferView"));
    draco = decodeDracoMesh(file, file.loadBufferView(view), maxTriangleCount);
    if (mode == kModeTriangleStrip) mode = kModeTriangles;
  }
  const auto loadAttribute = [&](std::string_view name, int minComponentCount) -> Accessor {
    const Json& index = getMember(attributes, name);
    const Json& id = getMember(getMember(extension, "attributes"), name);
    if (!draco || id.is_null()) return loadAccessor(file, index, minComponentCount);
    const auto& [bytes, type, componentCount] = draco->attributesById[file.toUnsigned(id, name)];
    if (componentCount < minComponentCount)
      file.fail(fmt::format("a Draco mesh has no valid {} attribute", name));
    const bool normalized =
        getMember(file.getObject("accessors", "accessor", index), "normalized") == true;
    return {&file, draco->vertexCount,
            ElementArray{bytes, getComponentType(file, type), componentCount, normalized}};
  };

  const size_t vertexCount = loadAttribute("POSITION", 3).count;
  std::optional<Accessor> indices;
  if (!draco && primitive.contains("indices"))
    indices = loadAccessor(file, getMember(primitive, "indices"), 1);
  const size_t indexCount = draco ? draco->indices.size() : indices ? indices->count : vertexCount;
  const size_t triangleCount =
      mode == kModeTriangles ? indexCount / 3 : std::max<size_t>(indexCount, 2) - 2;
  if (triangleCount > maxTriangleCount) return std::nullopt;

  result.indices.resize(3 * triangleCount);
  for (size_t i = 0; i < result.indices.size(); ++i) {
    const size_t position = getSequencePosition(mode, i / 3, i % 3);
    const double index = indices ? indices->getElement(position).x
                                 : static_cast<double>(draco ? draco->indices[position] : position);
    if (index < 0 || index >= static_cast<double>(vertexCount))
      file.fail(fmt::format("vertex index {} is outside [0, {})", index, vertexCount));
    result.indices[i] = static_cast<uint32_t>(index);
  }

  const std::vector<uint32_t> vertices = compactIndices(result.indices);
  const auto readAttribute = [&](std::string_view name, int minComponentCount, auto& values) {
    if (getMember(attributes, name).is_null()) return;
    const Accessor accessor = loadAttribute(name, minComponentCount);
    if (accessor.count != vertexCount)
      file.fail(fmt::format("{} and POSITION differ in length", name));
    values.reserve(vertices.size());
    for (const uint32_t vertex : vertices) values.emplace_back(accessor.getElement(vertex));
  };
  readAttribute("POSITION", 3, result.positions);
  readAttribute("NORMAL", 3, result.normals);
  readAttribute(fmt::format("TEXCOORD_{}", uvSet), 2, result.uvs);
  readAttribute("COLOR_0", 3, result.colours);
  return result;
}

}  // namespace quadrel::gltf

#include "quadrel/formats/gltf/glb_document.hpp"

#include <nlohmann/json.hpp>
#include <stb_image_write.h>

#include <cmath>

#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/image/raster.hpp"

namespace quadrel {
namespace {

Bytes encodeJpeg(const Image& image, int quality) {
  Bytes bytes;
  const auto append = [](void* target, void* data, int size) {
    const auto* first = static_cast<const uint8_t*>(data);
    static_cast<Bytes*>(target)->insert(static_cast<Bytes*>(target)->end(), first, first + size);
  };
  stbi_write_jpg_to_func(append, &bytes, image.width, image.height, 4, image.values.data(),
                         quality);
  return bytes;
}

template <typename T>
Bytes bytesOf(const std::vector<T>& values) {
  const auto* first = reinterpret_cast<const uint8_t*>(values.data());
  return {first, first + values.size() * sizeof(T)};
}

/// Short numbers keep the text of many thousands of nodes small.
double roundedTo(double steps, float value) { return std::round(value * steps) / steps; }

}  // namespace

GlbPicture GlbPicture::ofColours(const Image& image, bool exact) {
  const bool opaque = std::ranges::all_of(image.values, [](Rgba pixel) { return pixel.a == 255; });
  if (!opaque) return {encodePng(bleedColours(image)), true, false};
  return {exact ? encodePng(image) : encodeJpeg(image, 88), exact, true};
}

// Above a quality of 90, the encoder keeps every pixel's own hue, which here is its slope.
GlbPicture GlbPicture::ofNormals(const Image& image, bool fine) {
  return {encodeJpeg(image, fine ? 91 : 78)};
}

struct GlbDocument::State {
  using Json = nlohmann::json;
  enum Component : uint16_t { Byte = 5121, Short = 5123, Int = 5125, Float = 5126 };

  int append(const char* list, Json item) {
    json[list].push_back(std::move(item));
    return static_cast<int>(json[list].size()) - 1;
  }

  int addView(Bytes bytes) {
    const int view = append("bufferViews",
                            {{"buffer", 0}, {"byteOffset", length}, {"byteLength", bytes.size()}});
    bytes.resize((bytes.size() + 3) / 4 * 4);
    length += bytes.size();
    parts.push_back(std::move(bytes));
    return view;
  }

  template <typename T>
  int addAccessor(const std::vector<T>& values, const char* type, Component component = Float) {
    const int view = addView(bytesOf(values));
    json["bufferViews"][view]["target"] =
        std::is_integral_v<T> ? 34963 : 34962;  // Indices or vertices.
    Json accessor{{"bufferView", view},
                  {"componentType", component},
                  {"count", values.size()},
                  {"type", type}};
    if (component == Byte) accessor["normalized"] = true;
    return append("accessors", accessor);
  }

  Json textureOf(GlbPicture picture, const GlbMaterial& material, const char* role) {
    constexpr int kNearest = 9728;
    constexpr int kLinear = 9729;
    constexpr int kTrilinear = 9987;
    const int wrap = material.repeats ? 10497 : 33071;
    const Json sampler{{"magFilter", material.hardPixels ? kNearest : kLinear},
                       {"minFilter", kTrilinear},
                       {"wrapS", wrap},
                       {"wrapT", wrap}};
    Json& samplers = json["samplers"];
    const auto known = std::find(samplers.begin(), samplers.end(), sampler) - samplers.begin();
    if (known == std::ssize(samplers)) samplers.push_back(sampler);
    const int image = append("images", {{"name", material.name + role},
                                        {"mimeType", picture.png ? "image/png" : "image/jpeg"},
                                        {"bufferView", addView(std::move(picture.bytes))}});
    return {{"index", append("textures", {{"source", image}, {"sampler", known}})}};
  }

  Json primitiveOf(const GlbPart& part) {
    const GlbMesh& mesh = part.mesh;
    triangles += mesh.indices.size() / 3;
    Json primitive{{"material", part.material}};
    primitive["indices"] =
        mesh.positions.size() < UINT16_MAX
            ? addAccessor(std::vector<uint16_t>(mesh.indices.begin(), mesh.indices.end()), "SCALAR",
                          Short)
            : addAccessor(mesh.indices, "SCALAR", Int);
    Json& attributes = primitive["attributes"];
    if (!mesh.colours.empty()) attributes["COLOR_0"] = addAccessor(mesh.colours, "VEC4", Byte);
    attributes["NORMAL"] = addAccessor(mesh.normals, "VEC3");
    attributes["TEXCOORD_0"] = addAccessor(mesh.uvs, "VEC2");
    attributes["POSITION"] = addAccessor(mesh.positions, "VEC3");
    Bounds bounds;
    for (const glm::vec3 position : mesh.positions) bounds.add(position);
    json["accessors"].back()["min"] = {bounds.low.x, bounds.low.y, bounds.low.z};
    json["accessors"].back()["max"] = {bounds.high.x, bounds.high.y, bounds.high.z};
    return primitive;
  }

  Json json = Json::parse(R"({"asset": {"version": "2.0", "generator": "Quadrel"}, "scene": 0})");
  std::vector<Bytes> parts;
  uint64_t length = 0;
  size_t triangles = 0;
};

GlbDocument::GlbDocument() : state_(std::make_unique<State>()) {}
GlbDocument::~GlbDocument() = default;

int GlbDocument::addMaterial(GlbMaterial material) {
  State::Json item{{"name", material.name},
                   {"alphaMode", material.colours.opaque ? "OPAQUE"
                                 : material.foliage      ? "MASK"
                                                         : "BLEND"}};
  if (material.foliage) item["doubleSided"] = true;
  item["pbrMetallicRoughness"] = {
      {"metallicFactor", 0},
      {"roughnessFactor", roundedTo(100, material.roughness)},
      {"baseColorTexture",
       state_->textureOf(std::exchange(material.colours, {}), material, " colour")}};
  if (!material.normals.bytes.empty())
    item["normalTexture"] =
        state_->textureOf(std::exchange(material.normals, {}), material, " normal");
  return state_->append("materials", item);
}

int GlbDocument::addMesh(std::string_view name, std::span<const GlbPart> parts) {
  State::Json primitives;
  for (const GlbPart& part : parts)
    if (!part.mesh.indices.empty()) primitives.push_back(state_->primitiveOf(part));
  return primitives.empty()
             ? kNone
             : state_->append("meshes", {{"name", name}, {"primitives", primitives}});
}

int GlbDocument::addNode(std::string_view name, int parent, int mesh,
                         const std::optional<GlbPlace>& place) {
  State::Json node{{"name", name}};
  if (mesh != kNone) node["mesh"] = mesh;
  if (place) {
    // To a thousandth of its size, or finer.
    const double steps = 1e3 * std::pow(10, std::max(std::ceil(-std::log10(place->scale)), 0.F));
    for (int axis = 0; axis < 3; ++axis) {
      node["translation"].push_back(roundedTo(steps, place->position[axis]));
      node["scale"].push_back(roundedTo(steps, place->scale));
    }
    const glm::quat turn = place->rotation;
    for (const float part : {turn.x, turn.y, turn.z, turn.w})
      node["rotation"].push_back(roundedTo(1e6, part));
  }
  const int index = state_->append("nodes", std::move(node));
  State::Json& json = state_->json;
  (parent == kNone ? json["scenes"][0]["nodes"] : json["nodes"][parent]["children"])
      .push_back(index);
  return index;
}

void GlbDocument::addObject(std::string_view name, int parent, std::span<const GlbPart> parts) {
  if (const int mesh = addMesh(name, parts); mesh != kNone) addNode(name, parent, mesh);
}

size_t GlbDocument::triangleCount() const { return state_->triangles; }

void GlbDocument::write(const Path& path,
                        const std::function<void(std::span<const uint8_t>)>& sink) {
  constexpr uint32_t kMagic = 0x46546C67;        // "glTF"
  constexpr uint32_t kJsonChunk = 0x4E4F534A;    // "JSON"
  constexpr uint32_t kBinaryChunk = 0x004E4942;  // "BIN"
  state_->json["buffers"][0]["byteLength"] = state_->length;
  const std::string dumped =
      state_->json.dump(-1, ' ', false, State::Json::error_handler_t::replace);
  Bytes text(dumped.begin(), dumped.end());
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const uint64_t total = 28 + text.size() + state_->length;
  if (total > UINT32_MAX) throw fileError(Cause::TooLarge, path, "a .glb can hold 4 GB at most");
  sink(bytesOf<uint32_t>(
      {kMagic, 2, static_cast<uint32_t>(total), static_cast<uint32_t>(text.size()), kJsonChunk}));
  sink(text);
  sink(bytesOf<uint32_t>({static_cast<uint32_t>(state_->length), kBinaryChunk}));
  for (const Bytes& part : state_->parts) sink(part);
}

}  // namespace quadrel

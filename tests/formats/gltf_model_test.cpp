#include "quadrel/formats/gltf/gltf_model.hpp"

#include <fmt/core.h>

#include <map>

#include "support/images.hpp"

namespace quadrel::test {
namespace {

/// A model of one textured triangle. Tests replace its top-level members and append accessors.
class GltfFixture : public Scratch {
 public:
  std::map<std::string, std::string> members{
      {"asset", R"({"version": "2.0"})"},
      {"nodes", R"([{"mesh": 0}])"},
      {"meshes", R"([{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1},
                                      "material": 0}]}])"},
      {"materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])"},
      {"textures", R"([{"source": 0}])"},
      {"images", R"([{"uri": "leaf.png"}])"}};
  std::string bufferUri = "data.bin";
  const Image image = noisePicture(6, 4);

  GltfFixture() {
    saved(*this / "leaf.png", image);
    addAccessor<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}, R"("componentType": 5126, "type": "VEC3")", 3);
    addAccessor<float>({0, 0, 1, 0, 0, 1}, R"("componentType": 5126, "type": "VEC2")", 3);
  }

  /// Appends a buffer view and an accessor, which have the same index.
  template <typename Component>
  void addAccessor(const std::vector<Component>& values, const std::string& format, int count) {
    const size_t length = values.size() * sizeof(Component);
    views_ += fmt::format(R"(,{{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", buffer_.size(),
                          length);
    accessors_ +=
        fmt::format(R"(,{{"bufferView": {}, "count": {}, {}}})", viewCount_++, count, format);
    buffer_.append(reinterpret_cast<const char*>(values.data()), length);
  }
  void addAccessorWithoutView(const std::string& json) { accessors_ += "," + json; }

  GltfModel readModel(const GltfOptions& options = {.pictures = true}) const {
    write("data.bin", buffer_);
    std::string text = fmt::format(
        R"({{"buffers": [{{"uri": "{}", "byteLength": {}}}], "bufferViews": [{}], "accessors": [{}])",
        bufferUri, buffer_.size(), views_.substr(1), accessors_.substr(1));
    for (const auto& [key, value] : members) text += fmt::format(R"(, "{}": {})", key, value);
    return readGltfModel(write("model.gltf", text + "}"), options);
  }
  Failure getFailure(const GltfOptions& options = {.pictures = true}) const {
    return failureOf([&] { readModel(options); });
  }

 private:
  std::string buffer_;
  std::string views_;
  std::string accessors_;
  int viewCount_ = 0;
};

template <typename Vector>
bool areNearlyEqual(const std::vector<Vector>& actual, const std::vector<Vector>& expected) {
  return std::ranges::equal(actual, expected,
                            [](Vector a, Vector b) { return glm::distance(a, b) < 1e-4F; });
}

/// The integrals of the normal and of the position. Neither depends on the order of the triangles.
std::pair<glm::vec3, glm::vec3> integrateSurface(const GltfModel& model) {
  glm::vec3 normalSum(0);
  glm::vec3 positionSum(0);
  for (const GltfPrimitive& primitive : model.primitives) {
    for (size_t i = 0; i < primitive.indices.size(); i += 3) {
      const auto getCorner = [&](size_t k) {
        return primitive.positions[primitive.indices[i + k]];
      };
      const glm::vec3 area =
          glm::cross(getCorner(1) - getCorner(0), getCorner(2) - getCorner(0)) / 2.F;
      normalSum += area;
      positionSum += glm::length(area) * (getCorner(0) + getCorner(1) + getCorner(2)) / 3.F;
    }
  }
  return {normalSum, positionSum};
}

/// Writes ramp.obj, 8x8 quads on the plane y = 0.75 x, and checks a model that was made from it.
struct RampFixture : Scratch {
  RampFixture() {
    std::string text;
    for (int i = 0; i < 81; ++i) text += fmt::format("v {} {} {}\n", i % 9, i % 9 * 0.75, -(i / 9));
    for (int i = 1; i < 72; ++i)
      if (i % 9 != 0) text += fmt::format("f {} {} {} {}\n", i, i + 1, i + 10, i + 9);
    write("ramp.obj", text);
  }

  void checkModel(const Path& name) const {
    const auto [normalSum, positionSum] = integrateSurface(readGltfModel(*this / name));
    CHECK(glm::distance(normalSum, glm::vec3(-48, 0, 64)) < 0.1F);
    CHECK(glm::distance(positionSum / 80.F, glm::vec3(4, 4, 3)) < 0.01F);
  }
};

TEST_CASE("a glTF texture transform scales, rotates and offsets the UV set that it names") {
  GltfFixture fixture;
  fixture.members["meshes"] =
      R"([{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_1": 1}, "material": 0}]}])";
  fixture.members["materials"] = R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
      "extensions": {"KHR_texture_transform":
        {"offset": [0.5, 0.25], "rotation": 1.5707963, "scale": [2, 3], "texCoord": 1}}}}}])";
  CHECK(areNearlyEqual(fixture.readModel().primitives.at(0).uvs,
                       {{0.5, 0.25}, {0.5, -1.75}, {3.5, 0.25}}));
}

TEST_CASE("a specular-glossiness material supplies the base colour") {
  GltfFixture fixture;
  fixture.members["materials"] = R"([{"extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseFactor": [0.25, 0.5, 0.75, 1], "diffuseTexture": {"index": 0}}}}])";
  const GltfMaterial material = fixture.readModel().materials.at(0);
  CHECK(material.baseColour == glm::vec4(0.25, 0.5, 0.75, 1));
  REQUIRE(material.picture != nullptr);
  CHECK(*material.picture == fixture.image);
}

TEST_CASE("glTF instances are transformed within their node, and count towards the limit") {
  GltfFixture fixture;
  fixture.addAccessor<float>({0, 0, 0, 5, 0, 0}, R"("componentType": 5126, "type": "VEC3")", 2);
  fixture.addAccessor<int16_t>({0, 0, 0, 32767, 0, 0, 23170, 23170},
                               R"("componentType": 5122, "normalized": true, "type": "VEC4")", 2);
  fixture.addAccessor<float>({-1, 1, 1, 3, 1, 1}, R"("componentType": 5126, "type": "VEC3")", 2);
  fixture.members["nodes"] = R"([{"mesh": 0, "scale": [2, 1, 1], "extensions":
      {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2, "ROTATION": 3, "SCALE": 4}}}}])";
  const GltfPrimitive primitive = fixture.readModel().primitives.at(0);
  CHECK(areNearlyEqual(primitive.positions,
                       {{0, 0, 0}, {-2, 0, 0}, {0, 0, 1}, {10, 0, 0}, {10, 0, 3}, {8, 0, 0}}));
  CHECK(primitive.indices == std::vector<uint32_t>{0, 2, 1, 3, 4, 5});
  CHECK(primitive.uvs.size() == 6);

  fixture.addAccessorWithoutView(R"({"componentType": 5126, "type": "VEC3", "count": 4000000000})");
  fixture.members["nodes"] = R"([{"mesh": 0, "extensions":
      {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 5}}}}])";
  CHECK(fixture.getFailure().cause == Cause::TooLarge);
}

TEST_CASE("a required glTF extension is refused by name unless it is implemented or irrelevant") {
  GltfFixture fixture;
  fixture.members["extensionsRequired"] = R"(["KHR_mesh_quantization", "KHR_materials_unlit"])";
  fixture.members["extensionsUsed"] = R"(["VENDOR_optional"])";
  CHECK(fixture.readModel().primitives.size() == 1);
  for (const std::string name : {"VENDOR_displacement", "KHR_texture_basisu"}) {
    fixture.members["extensionsRequired"] = fmt::format(R"(["{}"])", name);
    const Failure failure = fixture.getFailure();
    CHECK(failure.cause == Cause::Unsupported);
    CHECK(failure.mentions(name));
  }
  CHECK(fixture.readModel({.pictures = false}).primitives.size() == 1);

  fixture.members.erase("extensionsRequired");
  fixture.members["nodes"] =
      R"([{"mesh": 0}, {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}])";
  CHECK(fixture.readModel().primitives.size() == 1);
}

TEST_CASE("glTF URIs keep a plus sign, and may hold base64 of any media type") {
  GltfFixture fixture;
  saved(fixture / "a+b c%.png", fixture.image);
  fixture.members["images"] = R"([{"uri": "a+b%20c%.png"}])";
  CHECK(*fixture.readModel().materials[0].picture == fixture.image);

  // The floats 0, 0, 0, 2, 0, 0, 0, 2, 0, and then six zeros.
  fixture.bufferUri = "data:model/x-any;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAEAAAAAA" +
                      std::string(32, 'A');
  CHECK(areNearlyEqual(fixture.readModel().primitives[0].positions,
                       {{0, 0, 0}, {2, 0, 0}, {0, 0, 2}}));
}

TEST_CASE("sparse glTF indices need no buffer view") {
  GltfFixture fixture;
  fixture.addAccessor<uint8_t>({0, 2}, R"("componentType": 5121, "type": "SCALAR")", 2);
  fixture.addAccessor<uint16_t>({2, 1}, R"("componentType": 5123, "type": "SCALAR")", 2);
  fixture.addAccessorWithoutView(R"({"componentType": 5123, "type": "SCALAR", "count": 3, "sparse":
      {"count": 2, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}}})");
  fixture.members["meshes"] =
      R"([{"primitives": [{"attributes": {"POSITION": 0}, "indices": 4}]}])";
  CHECK(fixture.readModel().primitives.at(0).indices == std::vector<uint32_t>{2, 0, 1});
}

TEST_CASE("glTF strips and fans keep their winding") {
  GltfFixture fixture;
  fixture.addAccessor(std::vector<float>(12), R"("componentType": 5126, "type": "VEC3")", 4);
  fixture.members["meshes"] = R"([{"primitives": [{"attributes": {"POSITION": 2}, "mode": 5},
      {"attributes": {"POSITION": 2}, "mode": 1}, {"attributes": {"POSITION": 2}, "mode": 6}]}])";
  const GltfModel model = fixture.readModel();
  REQUIRE(model.primitives.size() == 2);
  CHECK(model.primitives[0].indices == std::vector<uint32_t>{0, 1, 2, 2, 1, 3});
  CHECK(model.primitives[1].indices == std::vector<uint32_t>{0, 1, 2, 0, 2, 3});
}

TEST_CASE("only the glTF vertices that triangles reference are stored") {
  GltfFixture fixture;
  fixture.addAccessor<uint32_t>({7, 90'000, 3}, R"("componentType": 5125, "type": "SCALAR")", 3);
  fixture.addAccessor(std::vector<float>(300'000), R"("componentType": 5126, "type": "VEC3")",
                      100'000);
  fixture.members["meshes"] =
      R"([{"primitives": [{"attributes": {"POSITION": 3}, "indices": 2}]}])";
  const GltfPrimitive primitive = fixture.readModel().primitives.at(0);
  CHECK(primitive.positions.size() == 3);
  CHECK(primitive.indices == std::vector<uint32_t>{1, 2, 0});
}

TEST_CASE("glTF with deep JSON or values of the wrong type is refused") {
  GltfFixture fixture;
  fixture.members["extras"] = fmt::format(R"([[[["\"{}"]]]])", std::string(1000, '['));
  CHECK(fixture.readModel().primitives.size() == 1);
  fixture.members["extras"] = std::string(200'000, '[') + std::string(200'000, ']');
  CHECK(fixture.getFailure().mentions("more than 128 levels"));
  fixture.members["extras"] = "[1,]";
  CHECK(fixture.getFailure().mentions("invalid JSON"));
  fixture.members.erase("extras");
  for (const char* nodes : {R"([{"mesh": -1}])", R"([{"mesh": "0"}])", R"([{"mesh": 1e300}])", "7",
                            R"([{"mesh": 0, "scale": [1, 1]}])", R"({"a": {"children": [0]}})"}) {
    fixture.members["nodes"] = nodes;
    CHECK_MESSAGE(fixture.getFailure().cause == Cause::Malformed, nodes);
  }
}

TEST_CASE("the images of a glTF model are limited before any is decoded") {
  GltfFixture fixture;
  // The header of a TGA image of 16384x16384 pixels.
  fixture.write("leaf.png", {"\0\0\2\0\0\0\0\0\0\0\0\0\0\x40\0\x40\x18\0", 18});
  CHECK(fixture.getFailure().mentions("268435456 pixels in total"));
}

TEST_CASE("a glTF texture may be WebP" * doctest::skip(kOnWindows)) {
  GltfFixture fixture;
  runIn(fixture, "cwebp -lossless leaf.png -o leaf.webp");
  fixture.members["images"] = R"([{"uri": "leaf.webp"}])";
  fixture.members["textures"] = R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])";
  fixture.members["extensionsRequired"] = R"(["EXT_texture_webp"])";
  CHECK(*fixture.readModel().materials[0].picture == fixture.image);
}

TEST_CASE("gltfpack's quantized and meshopt output is read" * doctest::skip(kOnWindows)) {
  const RampFixture fixture;
  for (const std::string flags : {"", "-c", "-cc", "-cc -noq"}) {
    CAPTURE(flags);
    for (const std::string name : {"ramp.glb", "ramp.gltf"}) {
      runIn(fixture, fmt::format("gltfpack -i ramp.obj -o {} {}", name, flags));
      fixture.checkModel(name);
    }
  }

  std::string text = textOf(fixture / "ramp.gltf");
  const std::string countKey = R"("count":)";
  text.insert(text.find(countKey, text.find("ATTRIBUTES")) + countKey.size(), "99999");
  CHECK(
      failureOf([&] { readGltfModel(fixture.write("ramp.gltf", text)); }).mentions("would expand"));
}

TEST_CASE("draco_encoder's output is read, within the triangle limit" * doctest::skip(kOnWindows)) {
  const RampFixture fixture;
  // Level 0 is the sequential encoding, and the others are Edgebreaker.
  for (const std::string flags : {"-cl 0", "-cl 7", "-cl 10 --metadata"}) {
    CAPTURE(flags);
    runIn(fixture, "draco_encoder -i ramp.obj -o ramp.drc -qp 16 " + flags);
    const auto writeModel = [&](uintmax_t byteLength) {
      return fixture.write("ramp.gltf",
                           R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
          "extensionsRequired": ["KHR_draco_mesh_compression"],
          "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "extensions":
            {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}],
          "accessors": [{"componentType": 5126, "count": 81, "type": "VEC3"},
                        {"componentType": 5123, "count": 384, "type": "SCALAR"}],)" +
                               fmt::format(R"("buffers": [{{"uri": "ramp.drc", "byteLength": {0}}}],
                         "bufferViews": [{{"buffer": 0, "byteLength": {0}}}]}})",
                                           byteLength));
    };
    const uintmax_t byteLength = sizeOfFile(fixture / "ramp.drc");
    const Path path = writeModel(byteLength);
    fixture.checkModel(path);
    CHECK(failureOf([&] {
            readGltfModel(path, {.mostTriangles = 127});
          }).mentions("has 128 triangles"));
    CHECK(failureOf([&] { readGltfModel(writeModel(byteLength / 2)); }).cause == Cause::Malformed);
  }
}

}  // namespace
}  // namespace quadrel::test

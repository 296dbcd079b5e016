#include <fmt/core.h>

#include "quadrel/formats/bank/bank_directory.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/formats/source_files.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

/// A bank of one material, with a model of one triangle that is 4 metres tall and has a picture.
class PlantedBank : public Scratch {
 public:
  explicit PlantedBank(const std::string& home = "models", glm::vec3 foot = {}) {
    saved(*this / "moss/moss.png", noisePicture(32, 32));
    saved(*this / home / "leaf.png", noisePicture(20, 12));
    const std::array<float, 15> values{foot.x - 1, foot.y, foot.z,     foot.x + 1, foot.y,
                                       foot.z,     foot.x, foot.y + 4, foot.z,     0,
                                       1,          1,      1,          0.5F,       0};
    write(Path(home) / "fir.bin", {reinterpret_cast<const char*>(values.data()), sizeof(values)});
    write(Path(home) / "fir.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}], "images": [{"uri": "leaf.png"}], "textures": [{"source": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
      "buffers": [{"uri": "fir.bin", "byteLength": 60}],
      "bufferViews": [{"buffer": 0, "byteLength": 60}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}]})");
  }

  Bank with(const std::string& keys) const {
    write("bank.toml", "[[material]]\nfolder = 'moss'\n[[material.plant]]\n" + keys);
    return readBankFolder(folder(), builtIn().maskFolder());
  }
};

TEST_CASE("a bank takes its own models and built-in ones, whose pictures are no materials") {
  for (const std::string home : {"models", ".", "moss"}) {
    INFO(home);
    const Bank bank = PlantedBank(home).with(
        fmt::format("model = '{}\\Fir.gltf'\nslope = 20\n[[material.plant]]\nmodel = 'oak'\nsize = "
                    "[9, 6]\ndensity = 2",
                    home));
    REQUIRE(bank.materials.size() == 1);
    CHECK(bank.materials[0].tiles.small == 1);
    const std::vector<Growth>& growths = bank.materials[0].growths;
    REQUIRE(growths.size() == 2);
    CHECK(growths[0].height == 4.F * glm::vec2(0.8F, 1.2F));
    CHECK(growths[0].slope == glm::vec2(0, 20));
    CHECK(growths[0].model->pictures[0].width == 20);
    CHECK((growths[1].height == glm::vec2(6, 9) && growths[1].density == 2));
  }
}

TEST_CASE("an unused model adds no material, and a used one hides none") {
  const PlantedBank folder("rock");
  saved(folder / "rock/granite.png", noisePicture(32, 32));
  create_directories(folder / "old/fir");
  for (const char* name : {"fir.gltf", "fir.bin", "leaf.png"})
    copy_file(folder / "rock" / name, folder / "old/fir" / name);
  const Bank bank = folder.with("model = 'rock/fir'");
  REQUIRE(bank.materials.size() == 2);
  CHECK((bank.materials[1].name == "rock" && bank.materials[1].tiles.small == 1));
}

TEST_CASE("a model stands on the ground wherever its origin was left") {
  const auto footOf = [](glm::vec3 modelled) {
    const Bank bank = PlantedBank("models", modelled).with("model = 'models/fir'");
    const auto& points = bank.materials[0].growths[0].model->points;
    return (points[0].position + points[1].position) / 2.F;
  };
  CHECK(footOf({0, 0, 0}) == glm::vec3(0));
  CHECK(footOf({30, 7, -5}) == glm::vec3(0));
  CHECK(footOf({0, -2, 0}) == glm::vec3(0));
  CHECK(footOf({0, -0.5F, 0}).z == doctest::Approx(-0.5 / 3.5));
}

TEST_CASE("a bad plant is named, with its cause") {
  const PlantedBank bank;
  bank.write("broken.glb", "not a model");
  bank.write("tree.fbx", "Kaydara");
  for (const auto& [keys, expected] : std::vector<std::pair<std::string, std::string>>{
           {"model = 'broken.glb'", "broken.glb"},
           {"model = 'tree.fbx'", "tree.fbx: a plant's model must be a .glb or .gltf"},
           {"model = 'palm'", "line 3: model \"palm\" is not a file here, nor one of birch"},
           {"density = 1", "it needs a model"},
           {"model = 'oak'\nheight = 3", "line 5: height: a plant's keys"},
           {"model = 'oak'\nsize = [1, 2, 3]", "line 5: size"},
           {"model = 'oak'\ndensity = 500", "the most for oak.gltf is a density of"}}) {
    const std::string given = keys;
    const Failure failure = failureOf([&] { bank.with(given); });
    CHECK_MESSAGE(failure.mentions(expected), failure.message);
  }
}

TEST_CASE("a saved world carries its bank's plants, and no export may replace a model") {
  const PlantedBank folder;
  const Bank bank = folder.with("model = 'models/fir'\nclumping = 0.5\nsway = 0\nslope = [5, 50]");
  const std::vector<Path> inputs = inputFilesOf({.bank = folder.folder()});
  for (const char* name : {"models/fir.gltf", "models/fir.bin"})
    CHECK(std::ranges::any_of(inputs,
                              [&](const Path& input) { return isSameFile(input, folder / name); }));

  writeWorldFile(World(Surface(2, 2), {std::make_shared<Bank>(bank)}), folder / "w.quadrel");
  remove_all(folder / "models");
  const Loaded loaded = readWorldFile(folder / "w.quadrel", builtIn());
  CHECK(loaded.notices.empty());
  const Growth& before = bank.materials[0].growths[0];
  const Growth& after = loaded.world.art.bank->materials[0].growths.at(0);
  const auto valuesOf = [](const Growth& g) {
    return std::tuple(g.density, g.height, g.slope, g.clumping, g.sway, g.model->name,
                      g.model->indices, g.model->pictures, g.model->extent, g.model->colour);
  };
  CHECK((valuesOf(after) == valuesOf(before)));
}

}  // namespace
}  // namespace quadrel::test

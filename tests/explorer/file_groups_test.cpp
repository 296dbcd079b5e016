#include "app/explorer/document/file_groups.hpp"

#include <fmt/format.h>

#include "support/images.hpp"

namespace quadrel::test {
namespace {

/// Files that the user drops together.
struct FileSelection {
  void addText(const Path& name, std::string_view text) {
    paths.push_back(scratch.write(name, text));
  }
  void addImage(const Path& name, const Image& image) {
    paths.push_back(saved(scratch / name, image));
  }
  void addPhotograph(const Path& name) { addImage(name, noisePicture(70, 50, paths.size())); }
  void addNormalMap(const Path& name) { addImage(name, Image(70, 50, Rgba(128, 128, 255, 255))); }
  void addGreyMap(const Path& name) {
    Image image = noisePicture(70, 50);
    for (Rgba& pixel : image.values) pixel = Rgba(pixel.r, pixel.r, pixel.r, 255);
    addImage(name, image);
  }

  /// The names of the primary files, with "+" before each texture.
  std::string listPrimaryFiles(bool expectTextures = false) const {
    std::vector<std::string> names;
    for (const app::PrimaryFile& file : app::selectPrimaryFiles(paths, expectTextures))
      names.push_back((file.isTexture ? "+" : "") + file.path.filename().string());
    return fmt::format("{}", fmt::join(names, " "));
  }

  Scratch scratch;
  std::vector<Path> paths;
};

TEST_CASE("each texture set among dropped files is one texture") {
  FileSelection selection;
  selection.addGreyMap("moss_height.png");
  selection.addNormalMap("moss_normal.png");
  selection.addPhotograph("moss_color.png");
  selection.addGreyMap("Rock023_1K_Color.png");
  selection.addNormalMap("Rock023_1K_NormalGL.png");
  selection.addGreyMap("Rock023_1K_Roughness.png");
  selection.addPhotograph("gravel.png");
  CHECK(selection.listPrimaryFiles() == "+moss_color.png +Rock023_1K_Color.png +gravel.png");
  selection.addGreyMap("valley_height.png");
  CHECK(selection.listPrimaryFiles().ends_with("+gravel.png valley_height.png"));
}

TEST_CASE("a ground map and a height map that are dropped together are not a texture set") {
  FileSelection selection;
  selection.addImage("ground.png", Image(70, 50, Rgba(0, 200, 0, 255)));
  selection.addGreyMap("height.png");
  CHECK(selection.listPrimaryFiles() == "ground.png height.png");
  CHECK(selection.listPrimaryFiles(true) == "+ground.png");
}

TEST_CASE("dropped files that another refers to, or that describe another, are not opened") {
  FileSelection selection;
  std::string expected;
  SUBCASE("glTF") {
    selection.addText("scene data.bin", std::string(36, '\0'));
    selection.addText("hill.gltf", R"({"asset": {"version": "2.0"},
      "buffers": [{"uri": "scene%20data.bin", "byteLength": 36}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}]})");
    expected = "hill.gltf";
  }
  SUBCASE("OBJ") {
    selection.addPhotograph("bark.png");
    selection.addText("library.mtl", "newmtl bark\nmap_Kd bark.png");
    selection.addText("hill.obj", "mtllib library.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    expected = "hill.obj";
  }
  SUBCASE("tile set") {
    selection.addPhotograph("tall-grass.png");
    selection.addPhotograph("grass.png");
    selection.addText(
        "tiles.tsx",
        R"(<tileset tilewidth="16" tileheight="16"><image source="tall-grass.png"/></tileset>)");
    expected = "grass.png tiles.tsx";
  }
  SUBCASE("height map") {
    selection.addText("dem.prj", "PROJCS[]");
    selection.addText("dem.pgw", "10\n0\n0\n-10\n0\n0\n");
    selection.addText("dem.png.aux.xml", "<PAMDataset/>");
    selection.addGreyMap("dem.png");
    expected = "dem.png";
  }
  SUBCASE("bank") {
    selection.addPhotograph("moss.png");
    selection.addText("bank.toml", "\n");
    expected = "bank.toml";
  }
  selection.addText("map.csv", "0,1\n1,1\n");
  CHECK(selection.listPrimaryFiles() == expected + " map.csv");
}

TEST_CASE("an unreadable dropped file stays in the selection, so that its error is reported") {
  FileSelection selection;
  selection.addText("broken.png", "not an image");
  selection.addPhotograph("moss.png");
  selection.addText("notes.doc", "text");
  CHECK(selection.listPrimaryFiles() == "broken.png +moss.png notes.doc");
}

}  // namespace
}  // namespace quadrel::test

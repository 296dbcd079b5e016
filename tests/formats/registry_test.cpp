#include <set>

#include "quadrel/formats/registry/exporter.hpp"
#include "quadrel/formats/registry/importer.hpp"
#include "support/check.hpp"
#include "support/files.hpp"
#include "support/nel_sample.hpp"
#include "support/presets.hpp"

namespace quadrel::test {
namespace {

/// Draws every cell in one colour.
class SolidRenderer : public ExportRenderer {
 public:
  Image renderCells(const CellRect& cells, int cellPixels) override {
    ++drawCount;
    return {cells.width() * cellPixels, cells.height() * cellPixels, Rgba(255)};
  }
  glm::ivec2 getImageSize(int cellPixels) const override { return glm::ivec2(8 * cellPixels); }
  Image renderRows(int cellPixels, int /*firstRow*/, int rowCount) override {
    ++drawCount;
    return {8 * cellPixels, rowCount, Rgba(255)};
  }

  int drawCount = 0;
};

ExportRequest makeSmallRequest(const Path& output, const std::string& format, const Source& source,
                               ExportRenderer& renderer) {
  return {output, format, source, &renderer, 16};
}

TEST_CASE("the registries have unique names, labels and default extensions") {
  std::set<std::string> names;
  std::set<std::string> labels;
  for (const Exporter& exporter : getExporters()) {
    CAPTURE(exporter.label);
    CHECK(labels.insert(exporter.label).second);
    REQUIRE(!exporter.names.empty());
    for (const std::string& name : exporter.names) CHECK(names.insert(name).second);
    // Only an exporter with several extensions may share them, since it is selected by name.
    if (exporter.extensions.size() == 1)
      CHECK(findExporterByExtension(exporter.extensions[0]) == &exporter);
    CHECK(exporter.hasOption(ExportOption::MaxPlantCount) == (exporter.defaultMaxPlantCount > 0));
  }
  for (const Importer& importer : getImporters()) CHECK(&getImporter(importer.name) == &importer);
}

TEST_CASE("every registered exporter writes a world that it supports, and rejects any other") {
  NelFolder landscape;
  const std::array sources{Source{.preset = {Preset::Overworld, 16}},
                           Source{.preset = {Preset::Planet, 8}},
                           Source{.document = landscape.write()}};
  std::vector<World> worlds;
  worlds.reserve(sources.size());
  for (const Source& source : sources) worlds.push_back(loadSource(source, builtIn()).world);

  for (const Exporter& exporter : getExporters()) {
    CAPTURE(exporter.label);
    bool wasWritten = false;
    for (size_t index = 0; index < worlds.size(); ++index) {
      const Scratch scratch;
      const Path output =
          scratch / ("out" + (exporter.extensions.empty() ? "" : exporter.extensions[0]));
      SolidRenderer renderer;
      const ExportRequest request =
          makeSmallRequest(output, exporter.names[0], sources[index], renderer);
      if (!exporter.supportsWorld(worlds[index], sources[index])) {
        CHECK(failureOf([&] { exportWorld(worlds[index], request); }).cause == Cause::Unsupported);
        CHECK(is_empty(scratch.folder()));
      } else if (!std::exchange(wasWritten, true)) {
        exportWorld(worlds[index], request);
        CHECK(is_directory(output) == exporter.extensions.empty());
        CHECK(!is_empty(output));
        CHECK((exporter.usesRenderer || renderer.drawCount == 0));
      }
    }
    CHECK(wasWritten);
  }
}

TEST_CASE("an exporter is selected by its name, or else by the output's extension") {
  CHECK(selectExporter({"a.PNG"}).label == "PNG");
  CHECK(selectExporter({"a.png", "dual"}).label == "Sheet");
  CHECK(selectExporter({"a.v2", "terrain"}).label == "Terrain");
  CHECK(failureOf([] { selectExporter({"a.bmp"}); }).mentions(".glb, .png"));
  CHECK(failureOf([] { selectExporter({"a.png", "jpeg"}); }).mentions("--format terrain"));
  CHECK(failureOf([] { selectExporter({"a.csv", "blob"}); }).mentions(".png or .tsx"));
  CHECK(failureOf([] { selectExporter({"a.glb", "terrain"}); }).mentions("name a directory"));
}

TEST_CASE("no exporter of a file replaces an input") {
  const Scratch scratch;
  for (const Exporter& exporter : getExporters()) {
    for (const std::string& extension : exporter.extensions) {
      const Path input = scratch.write("input" + extension, "0,1\n");
      const ExportRequest request{input, exporter.names[0], {.ground = {input}}};
      CHECK(failureOf([&] { checkExport(request); }).mentions("one of the inputs"));
    }
  }
}

TEST_CASE("a path is given to the first importer that detects it") {
  const Scratch scratch;
  const auto findName = [&](const char* fileName, const char* contents) {
    const Importer* importer = findImporter(scratch.write(fileName, contents));
    return importer != nullptr ? importer->name : "";
  };
  CHECK(findName("a.QUADREL", "x") == "world");
  CHECK(findName("a.obj", "v 0 0 0\n") == "mesh");
  CHECK(findName("table.txt", "0,1\n") == "map");
  CHECK(findName("grid.txt", "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n5\n") ==
        "height");
  CHECK(findName("other.json", "{}").empty());
  CHECK(selectDocumentImporter(scratch / "other.json").name == "world");
  CHECK(selectDocumentImporter(scratch.folder()).name == "directory");
  CHECK(findName("terrain.json", "{}") == "terrain");
  CHECK(selectDocumentImporter(scratch.folder()).name == "terrain");
}

}  // namespace
}  // namespace quadrel::test

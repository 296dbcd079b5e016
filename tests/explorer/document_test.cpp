#include <fmt/core.h>

#include "explorer/editor_fixture.hpp"

namespace quadrel::test {
namespace {

struct PaintedFixture : EditorFixture {
  PaintedFixture() {
    tools.selectTool("Brush");
    brush.material = Rock;
    click(4, 4);
  }
  bool isModified() const { return getDocument().getEditor().modified(); }
};

TEST_CASE_FIXTURE(PaintedFixture,
                  "a document takes the name of its file, and tracks the saved state") {
  CHECK((getDocument().getName() == "blank" && isModified()));
  documents.save();
  chooseFile(scratch / "level");
  CHECK((getDocument().getName() == "level.quadrel" && !isModified()));
  CHECK((readText(scratch / "level.quadrel") == serialiseWorld()));
  tools.undo();
  CHECK(isModified());
  tools.redo();
  CHECK(!isModified());
}

TEST_CASE_FIXTURE(PaintedFixture, "unsaved changes are discarded only with consent") {
  const std::string painted = serialiseWorld();
  documents.confirmAndOpen({.preset = {Preset::Planet, 8}});
  chooseAnswer("Cancel");
  documents.requestQuit();
  chooseAnswer("Save");
  ui.dialogs.pop();
  CHECK((!documents.isQuitting() && serialiseWorld() == painted));

  documents.confirmAndOpen({.preset = {Preset::Planet, 8}});
  chooseAnswer("Save");
  chooseFile(scratch / "level.quadrel");
  CHECK((readText(scratch / "level.quadrel") == painted));
  CHECK(getDocument().getName() == "planet");
  documents.requestQuit();
  CHECK(documents.isQuitting());
}

TEST_CASE_FIXTURE(PaintedFixture, "a file that cannot be opened leaves the document open") {
  const std::string painted = serialiseWorld();
  files.openFile(scratch.write("damaged.quadrel", "not a world"));
  CHECK_THROWS_AS(chooseAnswer("Discard"), Error);
  CHECK((serialiseWorld() == painted && isModified() && tools.canUndo()));
}

TEST_CASE_FIXTURE(EditorFixture, "the picker follows the heights") {
  const Ray ray{getHit(16, 16).position + glm::vec3(0, 0, 500)};
  tools.runEdit([&](Editor& editor) { editor.sculpt({16.5F, 16.5F}, 8, Sculpt::Raise, 100); });
  CHECK(getDocument().getPicker().cast(ray).value().position.z > 50);
  tools.undo();
  CHECK(getDocument().getPicker().cast(ray).value().position.z == doctest::Approx(0));
}

TEST_CASE_FIXTURE(PaintedFixture, "adding a sheet is one undo step, and the brush follows it") {
  const std::string painted = serialiseWorld();
  const auto autotileCount = static_cast<int>(getWorld().art.autotiles->size());
  files.openFile(QUADREL_SOURCE_DIR "/assets/autotiles/0-road.png");
  REQUIRE(std::ssize(*getWorld().art.autotiles) == autotileCount + 1);
  brush.autotileId = autotileCount + 1;
  click(20, 20);
  const std::string paintedWithSheet = serialiseWorld();
  tools.undo();
  tools.undo();
  CHECK((serialiseWorld() == painted));
  CHECK(brush.autotileId == autotileCount);
  tools.redo();
  tools.redo();
  CHECK((serialiseWorld() == paintedWithSheet));
}

TEST_CASE_FIXTURE(EditorFixture, "reloading art is one undo step") {
  const Path sheet =
      scratch.write("sheet.png", readText(QUADREL_SOURCE_DIR "/assets/autotiles/0-road.png"));
  documents.open({.preset = {Preset::Blank, 32}, .autotiles = {sheet}});
  tools.selectTool("Brush");
  brush.autotileId = 1;
  click(4, 4);
  const std::string painted = serialiseWorld();
  scratch.write("sheet.png", readText(QUADREL_SOURCE_DIR "/assets/autotiles/2-field.png"));
  commands.reloadArt();
  CHECK((serialiseWorld() != painted));
  tools.undo();
  CHECK((serialiseWorld() == painted));
  CHECK(tools.canUndo());
}

TEST_CASE_FIXTURE(EditorFixture, "refitting a mesh is one undo step, and the picker follows it") {
  const auto writeQuad = [&](int width, int height) {
    return scratch.write(
        "quad.obj", fmt::format("v 0 {1} 0\nv {0} {1} 0\nv {0} {1} -16\nv 0 {1} -16\nf 1 2 3 4\n",
                                width, height));
  };
  const auto castDown = [&](float x) { return getDocument().getPicker().cast({{x, 8, 100}}); };
  documents.open({.cellSize = 1, .surface = writeQuad(16, 0)});
  tools.selectTool("Brush");
  brush.material = Rock;
  click(4, 4);
  const std::string painted = serialiseWorld();
  const size_t cellCount = getWorld().surface.cellCount();

  tools.selectTool("Road");
  click(2, 2);
  files.openFile(writeQuad(32, 1));
  chooseAnswer("Carry it over");
  CHECK(tools.getControlPointCount() == 0);
  CHECK(getWorld().surface.cellCount() > cellCount);
  CHECK(castDown(24).value().position.z == doctest::Approx(1));
  tools.undo();
  CHECK((serialiseWorld() == painted));
  CHECK(!castDown(24));
  CHECK(castDown(8).value().position.z == doctest::Approx(0));
  tools.redo();
  CHECK(castDown(24));
}

}  // namespace
}  // namespace quadrel::test

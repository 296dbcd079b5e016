#include "app/explorer/tools/tool_manager.hpp"

#include "explorer/editor_fixture.hpp"
#include "quadrel/art/bank_edits.hpp"

namespace quadrel::test {
namespace {

struct ToolFixture : EditorFixture {
  int getAutotile(int overlay, int x, int y) const {
    return world.overlays[overlay][world.surface.indexOf({0, x, y})].kind;
  }
  std::string getBrushMaterialName() const {
    return world.art.bank->materials[brush.material].name;
  }
  void paintRow(int y, int overlay, int autotileId, int length = 32) {
    editor.paintOverlay(targetsOf(std::array{TargetRun{{{0, 0, y}}, length}}), overlay, autotileId);
    editor.endStroke();
  }
  bool isActive(std::string_view name) const {
    return tools.getActiveTool().getInfo().name == name;
  }

  Editor& editor = getDocument().getEditor();
  const World& world = getWorld();
};

TEST_CASE_FIXTURE(ToolFixture, "no tool changes a locked cell, with a material or an autotile") {
  paintRow(16, 0, Wall);
  tools.selectTool("Lock");
  click(16, 16);
  const World original = world;
  const size_t cell = world.surface.indexOf({0, 16, 16});
  const size_t point = world.surface.pointIndexOf({0, 16, 16});
  for (const auto& tool : tools.getTools()) {
    for (const int autotileId : {0, int{Wall}, int{Water}}) {
      const std::string& name = tool->getInfo().name;
      CAPTURE(name);
      CAPTURE(autotileId);
      tools.selectTool(name);
      REQUIRE(isActive(name));
      brush.autotileId = autotileId;
      drag({10, 16}, {22, 17});
      click(24, 15);
      tools.applyControlPoints();
      CHECK(world.ground[cell] == original.ground[cell]);
      CHECK(getAutotile(0, 16, 16) == Wall);
      CHECK((world.geometry.heights.empty() || world.geometry.heights[point] == 0));
      CHECK((world.tints.empty() || world.tints[point] == glm::u8vec3(255)));
      if (autotileId == Water && (name == "Brush" || name == "Fill" || name == "Rectangle"))
        CHECK(getAutotile(0, 11, 16) == Water);
      while (world.ground != original.ground || world.overlays != original.overlays) {
        REQUIRE(tools.canUndo());
        tools.undo();
      }
    }
  }
}

TEST_CASE_FIXTURE(ToolFixture, "Brush and Erase act on the overlay of the chosen autotile") {
  constexpr int kBridge = Road;
  paintRow(10, 0, Water);
  paintRow(10, 1, kBridge, 4);
  tools.selectTool("Brush");
  brush.paintRadius = 0;
  brush.autotileId = kBridge;
  click(20, 10);
  CHECK((getAutotile(0, 20, 10) == Water && getAutotile(1, 20, 10) == kBridge));
  brush.autotileId = Water;
  click(20, 11);
  CHECK((getAutotile(0, 20, 11) == Water && getAutotile(1, 20, 11) == 0));

  SUBCASE("erasing a bridge leaves the river, however often the stroke passes") {
    paintRow(20, 0, kBridge);  // Most cells of this autotile are now on the river's overlay.
    tools.selectTool("Holes / Erase");
    brush.autotileId = kBridge;
    drag({0, 10}, {31, 10});
    drag({31, 10}, {0, 10});
    CHECK((getAutotile(1, 2, 10) == 0 && getAutotile(1, 20, 10) == 0));
    CHECK((getAutotile(0, 2, 10) == Water && getAutotile(0, 20, 10) == Water));
  }
  SUBCASE("an unused autotile goes on the top overlay") {
    brush.autotileId = Wall;
    click(9, 10);
    CHECK((getAutotile(0, 9, 10) == Water && getAutotile(1, 9, 10) == Wall));
  }
  SUBCASE("the slider overrides the overlay, for that autotile only") {
    brush.overlay = 2;
    click(5, 5);
    CHECK(getAutotile(2, 5, 5) == Water);
    brush.autotileId = kBridge;
    click(6, 6);
    CHECK(getAutotile(1, 6, 6) == kBridge);
  }
}

TEST_CASE_FIXTURE(ToolFixture, "undo and redo during a gesture leave earlier edits alone") {
  tools.selectTool("Brush");
  click(4, 4);
  const CellChannel<Cell> painted = world.ground;
  click(28, 4);
  const CellChannel<Cell> paintedTwice = world.ground;
  tools.undo();

  SUBCASE("the control points of a road") {
    tools.selectTool("Road");
    click(4, 20);
    click(16, 20);
    tools.redo();
    tools.undo();
    CHECK(tools.getControlPointCount() == 1);
    tools.undo();
    CHECK((tools.getControlPointCount() == 0 && world.ground == painted));
    tools.redo();
    tools.redo();
    CHECK((tools.getControlPointCount() == 2 && !tools.canRedo() && world.ground == painted));
    click(16, 20);
    CHECK(world.materialAt(0, {10, 20}) == Track);
    tools.undo();
  }
  SUBCASE("the first point of a ramp") {
    tools.selectTool("Ramp");
    click(4, 20);
    tools.undo();
    CHECK(tools.getControlPointCount() == 0);
  }
  SUBCASE("a drag with any tool") {
    for (const auto& tool : tools.getTools()) {
      CAPTURE(tool->getInfo().name);
      tools.selectTool(tool->getInfo().name);
      tools.beginStroke(getHit(10, 20), false);
      tools.updateStroke(getHit(20, 24), 0.1F);
      tools.redo();
      CHECK(tools.isStrokeActive());
      tools.undo();
      tools.endStroke();
      CHECK((tools.getControlPointCount() == 0 && world.ground == painted));
    }
  }
  SUBCASE("a rectangle that is taken back keeps the redo history") {
    tools.selectTool("Rectangle");
    tools.beginStroke(getHit(10, 20), false);
    tools.undo();
    tools.redo();
    CHECK(world.ground == paintedTwice);
    tools.undo();
  }
  CHECK(world.ground == painted);
}

TEST_CASE_FIXTURE(ToolFixture, "the brush follows its material through removal, order and undo") {
  brush.material = Rock;
  SUBCASE("a lower material is removed") {
    tools.removeMaterial(Dunes, 0);
    CHECK(getBrushMaterialName() == "Rock");
    tools.undo();
    CHECK(getBrushMaterialName() == "Rock");
    tools.redo();
    CHECK(getBrushMaterialName() == "Rock");
  }
  SUBCASE("its own material is removed") {
    tools.removeMaterial(Rock, Paving);
    CHECK(getBrushMaterialName() == "Paving");
    tools.undo();
    CHECK(getBrushMaterialName() == "Paving");
    brush.material = Rock;
    tools.redo();
    CHECK(getBrushMaterialName() == "Paving");
  }
  SUBCASE("the Road tool holds it") {
    tools.selectTool("Road");
    tools.removeMaterial(Dunes, 0);
    tools.reorderMaterials(std::array{7, 10, 0, 1, 2, 3, 4, 5, 6, 8, 9});
    CHECK(getBrushMaterialName() == "Road");
    tools.selectTool("Brush");
    CHECK(getBrushMaterialName() == "Rock");
    tools.undo();
    CHECK(getBrushMaterialName() == "Rock");
  }
  SUBCASE("its addition is undone") {
    editor.retile({std::make_shared<Bank>(withMaterialAdded(*world.art.bank, *tinyBank(1), 0)),
                   world.art.autotiles});
    brush.material = Track + 1;
    tools.undo();
    CHECK(brush.material == Track);
  }
}

TEST_CASE_FIXTURE(ToolFixture, "a cancelled fill ends its stroke and changes nothing") {
  const CellChannel<Cell> original = world.ground;
  tools.selectTool("Fill");
  tools.beginStroke(getHit(5, 5), false);
  const Progress cancelling{[](std::string_view /*stage*/, float /*fraction*/) { return false; }};
  ui.dialogs.setProgressRunner(
      [&](const std::string&, app::WorkThread, const app::LongTask& task) { task(cancelling); });
  CHECK(failureOf([&] { tools.endStroke(); }).cause == Cause::Cancelled);
  CHECK((!tools.isStrokeActive() && !tools.canUndo() && world.ground == original));
}

TEST_CASE_FIXTURE(ToolFixture, "a new document resets a tool and a brush that do not fit it") {
  tools.selectTool("Lake");
  brush.material = Track;
  brush.autotileId = Wall;
  World planet = worldOf({Preset::Planet, 8});
  Editor(planet).removeMaterial(0, 1);
  planet.overlays.clear();
  planet.art.autotiles = std::make_shared<Autotiles>();
  app::Document document({}, std::move(planet));
  tools.setDocument(document);
  CHECK((tools.isExploring() && brush.material == Track - 1 && brush.autotileId == 0));
  tools.selectTool("Lake");
  CHECK(tools.isExploring());
  CHECK(ui.messages.entries.back().text == "Only a flat map can have lakes.");
}

TEST_CASE_FIXTURE(ToolFixture, "tools have distinct names and keys, and each group is contiguous") {
  const app::ToolList& list = tools.getTools();
  for (size_t index = 1; index < list.size(); ++index) {
    const app::ToolInfo& info = list[index]->getInfo();
    CAPTURE(info.name);
    const bool startsGroup = info.group != list[index - 1]->getInfo().group;
    for (const auto& earlier : std::span(list).first(index)) {
      CHECK(earlier->getInfo().name != info.name);
      CHECK((earlier->getInfo().key != info.key));
      if (startsGroup) CHECK(earlier->getInfo().group != info.group);
    }
  }
}

}  // namespace
}  // namespace quadrel::test

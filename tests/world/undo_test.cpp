#include <functional>
#include <numeric>
#include <set>

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/formats/mesh/mesh_file.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/generate/auto_paint.hpp"
#include "quadrel/mesh/mesh_world.hpp"
#include "quadrel/world/editing/retile.hpp"
#include "support/meshes.hpp"
#include "support/presets.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

Bytes saveToBytes(const World& world) {
  const Scratch scratch;
  writeWorldFile(world, scratch / "world");
  return readFile(scratch / "world");
}

/// Makes every type of edit, with random arguments.
class RandomEditor {
 public:
  RandomEditor(World& world, uint32_t seed) : editor(world), world_(world), random_(seed) {}

  /// Returns the name of the edit.
  std::string_view applyRandomEdit() {
    const auto& [name, edit] = edits_[random_.below(static_cast<int>(edits_.size()))];
    try {
      edit();
    } catch (const Error& error) {
      REQUIRE(error.cause() == Cause::Unsupported);  // Such as removing a locked material.
    }
    if (random_.below(3) == 0) editor.endStroke();
    return name;
  }
  size_t getEditTypeCount() const { return edits_.size(); }

  Editor editor;

 private:
  CellRef pickCell() {
    return world_.surface.cellAt(random_.below(static_cast<int>(world_.surface.cellCount())));
  }
  Waypoint pickWaypoint() {
    const CellRef cell = pickCell();
    return {cell.patch, glm::vec2(cell.x, cell.y) + 0.5F};
  }
  std::vector<Target> pickTargets(int maxRadius = 6) {
    const CellRef centre = pickCell();
    return brushAt(world_.surface, {centre, {}}, random_.below(maxRadius), BrushShape::Round);
  }
  int pickMaterial() { return random_.below(world_.tiles().materialCount()); }
  uint8_t pickAutotile() {
    return random_.below(static_cast<int>(world_.art.autotiles->size()) + 1);
  }
  void setBank(Bank bank) {
    editor.retile({std::make_shared<Bank>(std::move(bank)), world_.art.autotiles});
  }

  void paint() {
    const int material = pickMaterial();
    const Corner corner(material, Rotation(random_.below(4)));
    const bool strict = random_.below(4) == 0;
    editor.paint(pickTargets(strict ? 6 : 45), {.corner = corner, .strict = strict});
  }
  void paintOverlay() {
    const int overlay = random_.below(3);
    const uint8_t autotileId = pickAutotile();
    editor.paintOverlay(pickTargets(), overlay, autotileId);
  }
  void sculpt() {
    const auto mode = static_cast<Sculpt>(random_.below(6));
    if (editor.canSculpt())
      editor.sculpt(pickWaypoint(), {.how = mode, .falloff = {7}, .amount = 3});
  }
  void buildRamp() {
    const Waypoint from = pickWaypoint();
    if (editor.canSculpt()) editor.buildRamp(from, {from.patch, from.at / 2.F}, {3});
  }
  void scaleHeights() {
    if (!editor.canSculpt()) return;
    std::vector<float> heights = world_.geometry.heights.toVector();
    heights.resize(world_.surface.pointCount());
    for (float& height : heights) height = 0.8F * height + 1;
    editor.setHeights(heights);
  }
  void layRoad() {
    const Waypoint from = pickWaypoint();
    editor.layPath(std::array{from, Waypoint{from.patch, from.at / 2.F}}, 3,
                   Corner(pickMaterial()));
  }
  void editLake(bool drains) {
    if (!world_.geometry.isPlane()) return;
    const glm::vec2 position = pickWaypoint().at;
    editor.sculpt(position, 5, Sculpt::Lower, 8);
    if (editor.fillLake(position) && drains) editor.drain(position);
  }
  void reorderMaterials() {
    std::vector<int> order(world_.tiles().materialCount());
    std::iota(order.begin(), order.end(), 0);
    std::swap(order[0], order[pickMaterial()]);
    editor.reorderMaterials(order);
  }
  void removeMaterial() {
    if (const int material = pickMaterial(); material > 2) editor.removeMaterial(material, 0);
  }
  void addSheet() {
    World changed = world_;
    auto autotiles = std::make_shared<Autotiles>(*world_.art.autotiles);
    autotiles->push_back({"lava", 1, kRpgMakerPalette, {patterned(6, 8, random_.below(99))}});
    changed.art.autotiles = std::move(autotiles);
    editor.replaceWorld(std::move(changed));
  }
  void refitMesh() {
    if (!world_.capabilities.refitting) return;
    const float cellSize = 0.2F + 0.05F * static_cast<float>(random_.below(4));
    editor.replaceWorld(createMeshWorld(world_.art, cellSize, &world_));
  }

 public:
  static World createMeshWorld(const Art& art, float cellSize, const World* earlier = nullptr) {
    const Scratch scratch;
    const Path path = scratch.write("roof.obj",
                                    "v 0 0 0\nv 0 0 6\nv 5 2 6\nv 5 2 0\nv 10 0 6\nv 10 0 0\n"
                                    "f 1 2 3 4\nf 4 3 5 6\n");
    return worldOfMesh(readMeshFile(path), art, {.cellSize = cellSize, .earlier = earlier}).world;
  }

 private:
  World& world_;
  Random random_;
  int nameCount_ = 0;
  const std::vector<std::pair<std::string_view, std::function<void()>>> edits_{
      {"paint", [this] { paint(); }},
      {"erase", [this] { editor.erase(pickTargets(3)); }},
      {"reroll", [this] { editor.reroll(pickTargets(), {.reroll = 3}); }},
      {"lock", [this] { editor.setLocked(pickTargets(2), true); }},
      {"unlock", [this] { editor.setLocked(pickTargets(40), false); }},
      {"repair", [this] { editor.mend(); }},
      {"paint overlay", [this] { paintOverlay(); }},
      {"erase autotile", [this] { editor.eraseAutotile(pickTargets(30), 1); }},
      {"sculpt", [this] { sculpt(); }},
      {"ramp", [this] { buildRamp(); }},
      {"heights", [this] { scaleHeights(); }},
      {"tint",
       [this] {
         editor.tint(pickWaypoint(), {6}, {200, 40, 90}, 0.7F);
       }},
      {"clear tint", [this] { editor.clearTint(); }},
      {"road", [this] { layRoad(); }},
      {"sea", [this] { editor.setSeaLevel(static_cast<float>(random_.below(5))); }},
      {"no sea", [this] { editor.setSeaLevel(std::nullopt); }},
      {"lake", [this] { editLake(false); }},
      {"drain", [this] { editLake(true); }},
      {"auto-paint",
       [this] { RulePainter(world_, rulesSuiting(world_, {}), false).paintEverywhere(editor); }},
      {"reorder", [this] { reorderMaterials(); }},
      {"remove material", [this] { removeMaterial(); }},
      {"add material", [this] { setBank(withMaterialAdded(*world_.art.bank, *tinyBank(2), 1)); }},
      {"rename",
       [this] {
         setBank(withMaterialRenamed(*world_.art.bank, 0, "name " + std::to_string(++nameCount_)));
       }},
      {"rescale", [this] { setBank(withMaterialRescaled(*world_.art.bank, pickMaterial(), 3)); }},
      {"add sheet", [this] { addSheet(); }},
      {"refit", [this] { refitMesh(); }},
      {"drop stroke", [this] { editor.dropStroke(); }},
      {"undo", [this] { editor.undo(); }},
      {"redo", [this] { editor.redo(); }},
  };
};

World createStartingWorld(uint32_t seed) {
  const Art art{tinyBank(6), builtIn().autotiles()};
  if (seed % 4 == 0) return generate({Preset::Island, 96, seed}, art).world;
  if (seed % 4 == 1) return generate({Preset::Planet, 32, seed}, art).world;
  if (seed % 4 == 2) return RandomEditor::createMeshWorld(art, 0.25F);
  World level(Surface(70, 66), art);  // It has no heights, tints or overlays yet.
  CornerField corners(level.surface.pointCount());
  level.solve(corners);
  return level;
}

TEST_CASE("undoing a random sequence of every edit gives a file with the same bytes") {
  std::set<std::string_view> editNames;
  size_t editTypeCount = 0;
  for (uint32_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    World world = createStartingWorld(seed);
    const Bytes originalBytes = saveToBytes(world);
    RandomEditor random(world, seed);
    for (int step = 0; step < 60; ++step) editNames.insert(random.applyRandomEdit());
    editTypeCount = random.getEditTypeCount();
    Editor& editor = random.editor;
    editor.endStroke();
    const Bytes editedBytes = saveToBytes(world);
    REQUIRE((editedBytes != originalBytes));

    int stepCount = 0;
    for (; editor.canUndo(); ++stepCount) editor.undo();
    CHECK((saveToBytes(world) == originalBytes));
    CHECK(!editor.modified());
    for (; stepCount > 0; --stepCount) editor.redo();
    CHECK((saveToBytes(world) == editedBytes));
  }
  CHECK(editNames.size() == editTypeCount);
}

TEST_CASE("a change set is tight round the edit, and splits at chunk borders") {
  World world(Surface(200, 200), {tinyBank(2)});
  ChangeSet changes;
  Editor editor(world, [&](const ChangeSet& latest) { changes = latest; });
  std::vector<float> heights(world.surface.pointCount());
  for (const CellRef point : {CellRef{0, 60, 10}, {0, 62, 12}, {0, 64, 11}, {0, 200, 200}})
    heights[world.surface.pointIndexOf(point)] = 1;
  editor.setHeights(heights);
  const std::vector<CellRect> expected{
      {0, 59, 9, 63, 13}, {0, 63, 10, 65, 12}, {0, 199, 199, 200, 200}};
  CHECK(changes.heights == expected);
  CHECK((changes.ground.empty() && !changes.needsRebuild()));
  changes = {};
  editor.undo();
  CHECK(changes.heights == expected);
  CHECK(world.geometry.heights.empty());
}

TEST_CASE("undo drops its oldest steps at its budget, and the world then stays modified") {
  World world = worldOf({Preset::Blank, 256});
  Editor editor(world);
  constexpr size_t kBudget = 33'000;
  editor.setUndoBudget(kBudget);
  std::vector<World> states;
  for (int step = 0; step < 20; ++step) {
    states.push_back(world);
    editor.sculpt({30, 24}, 4, Sculpt::Raise, 1);
    editor.endStroke();
    REQUIRE(editor.getUndoByteCount() <= kBudget);
  }
  int undoCount = 0;
  for (; editor.canUndo(); ++undoCount) editor.undo();
  CHECK(undoCount == 5);  // A chunk of heights is 4,096 bytes, and its page 1,536.
  CHECK((world.geometry == states[20 - undoCount].geometry));
  CHECK(editor.modified());

  editor.setUndoBudget(0);
  editor.sculpt({90, 90}, 4, Sculpt::Raise, 1);
  editor.undo();
  CHECK((world.geometry == states[20 - undoCount].geometry));
}

TEST_CASE("renaming a material copies no image and no chunk") {
  World world = worldOf({Preset::Blank, 512});
  Editor editor(world);
  const std::shared_ptr<const Bank> original = world.art.bank;
  editor.retile(
      {std::make_shared<Bank>(withMaterialRenamed(*original, 3, "Ploughed")), world.art.autotiles});
  CHECK(world.art.bank->materials[3].blocks.begin() == original->materials[3].blocks.begin());
  CHECK(world.art.bank->masks.begin() == original->masks.begin());
  CHECK(editor.getUndoByteCount() < 8000);
}

}  // namespace
}  // namespace quadrel::test

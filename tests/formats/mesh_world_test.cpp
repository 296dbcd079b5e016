#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/formats/source_files.hpp"
#include "quadrel/mesh/mesh_stages.hpp"
#include "quadrel/world/picker.hpp"
#include "support/meshes.hpp"

namespace quadrel::test {
namespace {

int numberOfMaterial(std::string_view name) { return *findMaterialByName(name, *builtIn().bank()); }

CellRef cellUnder(const World& world, float x, float y) {
  return Picker(world).cast({{x, y, 50}}).value().cell;
}

std::string materialIn(const World& world, CellRef cell) {
  return world.art.bank->materials[world.materialAt(cell.patch, {cell.x, cell.y}).value()].name;
}

/// The share of cells whose sides are both within half as much again of `size`.
double shareNear(const World& world, float size) {
  double count = 0;
  for (size_t index = 0; index < world.ground.size(); ++index) {
    const Axes axes = Axes::ofCell(world.surface, world.geometry, world.surface.cellAt(index));
    const auto fits = [&](glm::vec3 twice) {
      return std::abs(std::log(glm::length(twice) / 2 / size)) < std::log(1.5F);
    };
    count += fits(axes.right) && fits(axes.down) ? 1 : 0;
  }
  return count / static_cast<double>(world.ground.size());
}

TEST_CASE("a mesh's surface is its subdivision limit, unless its edges are sharp") {
  const auto reachOf = [](float sharpAngle) {
    glm::vec2 range(9, 0);
    forEachPosition(
        cubeModel().load({.cellSize = 0.2F, .sharpAngle = sharpAngle}).world, [&](glm::vec3 at) {
          const float reach = std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)});
          range = {std::min(range.x, reach), std::max(range.y, reach)};
        });
    return range;
  };
  // A cube's corners go half way in.
  CHECK(reachOf(180).x == doctest::Approx(0.5));
  for (const float angle : {0.F, MeshOptions::kSharpAngle}) {
    CHECK(reachOf(angle).x == doctest::Approx(1));
    CHECK(reachOf(angle).y == doctest::Approx(1));
  }
  // On a ring, each direction is a uniform cubic B-spline.
  const float shrink = (4 + 2 * std::cos(glm::two_pi<float>() / 8)) / 6;
  float outermost = 0;
  forEachPosition(ringOf(8, 8).load({.cellSize = 1}).world,
                  [&](glm::vec3 at) { outermost = std::max(outermost, at.x); });
  CHECK(outermost == doctest::Approx((8 + 3 * shrink) * shrink));
}

TEST_CASE("with no smoothing, triangles and larger faces stay as they were modelled") {
  Model pyramid{{{0, 0, 4}}, {{5, 4, 3, 2, 1}}};
  for (int i = 0; i < 5; ++i)
    pyramid.faces.push_back({0, pyramid.add(aroundZ(i / 5.F, 5, 0)), (i + 1) % 5 + 1});
  const PolygonMesh mesh = pyramid.file().mesh;
  float furthest = 0;
  forEachPosition(pyramid.load({.cellSize = 0.4F, .sharpAngle = 0}).world, [&](glm::vec3 at) {
    float outside = -9;
    for (int face = 0; face < mesh.faceCount(); ++face)
      outside =
          std::max(outside, glm::dot(at - mesh.centreOf(face), directionOf(mesh.areaOf(face))));
    furthest = std::max(furthest, std::abs(outside));
  });
  CHECK(furthest < 1e-5F);
}

TEST_CASE("each loop of faces gets the cells that its width calls for") {
  const Model uneven =
      sheetOf(3, 1, [](float u, float v) { return glm::vec3(9 * u * u, 4 * v, 0); });
  const Loaded loaded = uneven.load({.cellSize = 0.5F, .sharpAngle = 0});
  const std::vector<PatchSize> expected{{2, 8}, {6, 8}, {10, 8}};
  CHECK(std::ranges::equal(loaded.world.surface.patches(), expected));
  CHECK(tells(loaded, "144 cells, with a cell size of 0.5"));
  CHECK(tells(fieldOf(2, 2).load({}), "cell size of 0.04"));
  CHECK(tells(fieldOf(2, 2).load({.cellSize = 50}), "too small for cells of 50"));
  CHECK(failureOf([] { fieldOf(2, 2).load({.cellSize = 1e-4F}); }).cause == Cause::TooLarge);
}

TEST_CASE("quads that an exporter cut in two come back") {
  Model cut = ringOf(12, 8);
  for (const std::vector<int>& quad : std::exchange(cut.faces, {})) {
    cut.faces.push_back({quad[0], quad[1], quad[2]});
    cut.faces.push_back({quad[0], quad[2], quad[3]});
  }
  const World world = cut.load({.cellSize = 1}, "Rock").world;
  CHECK(world.surface.patchCount() == 96);
  CHECK(world.surface.extraordinaryPoints().empty());
  CHECK(audit(world.surface, world.tiles(), world.ground).cellsByLayers[0] == world.ground.size());
}

TEST_CASE("slivers do not stretch the cells") {
  Model disc{.faces = {{}}};
  for (int i = 0; i < 48; ++i) disc.faces[0].push_back(disc.add(aroundZ(i / 48.F, 10, 2)));
  Loaded loaded = disc.load({.cellSize = 0.5F});
  CHECK(shareNear(loaded.world, 0.5F) > 0.8);
  float furthest = 0;
  forEachPosition(loaded.world, [&](glm::vec3 at) {
    furthest = std::max({furthest, glm::length(glm::vec2(at)), 10 + std::abs(at.z - 2)});
  });
  CHECK(furthest == doctest::Approx(10));
  Random random(1);
  checkSound(loaded.world, random);
}

TEST_CASE("a brush stays its size among many extraordinary points") {
  Model cut = fieldOf(40, 40);
  Random random(1);
  for (std::vector<int> quad : std::exchange(cut.faces, {})) {
    std::ranges::rotate(quad, quad.begin() + random.below(2));
    cut.faces.push_back({quad[0], quad[1], quad[2]});
    cut.faces.push_back({quad[0], quad[2], quad[3]});
  }
  // Bent, so that no triangles pair.
  for (glm::vec3& vertex : cut.vertices) vertex.z = 0.001F * random.below(300);
  const World world = cut.load({.cellSize = 0.8F, .sharpAngle = 0}).world;
  const auto placeOf = [&](CellRef cell) { return world.geometry.positionAt(world.surface, cell); };
  float furthest = 0;
  for (const float x : {30.3F, 40.3F, 50.3F}) {
    const CellRef centre = cellUnder(world, x, 40.5F);
    for (const Target& target : brushAt(world.surface, {centre}, 7, BrushShape::Round))
      furthest = std::max(furthest, glm::distance(placeOf(target.cell), placeOf(centre)));
  }
  CHECK(furthest > 7 * 0.8F * 0.8F);
  CHECK(furthest < 7 * 0.8F * 2.5F);
}

TEST_CASE("first materials follow names, and otherwise slope") {
  for (const char* name : {"rock", "Rock.001", "M_ROCK_02", "MossyRock", "rock and snow"})
    CHECK(builtIn().bank()->materials[numberOfMaterial(name)].name == "Rock");
  for (const char* name : {"", "Material.001", "Rocket", "sandstone"})
    CHECK_FALSE(findMaterialByName(name, *builtIn().bank()));
  const World named = ballOf(12, 8).load({.cellSize = 0.6F}, "Snow.001").world;
  CHECK(materialIn(named, cellUnder(named, 1, 1)) == "Snow");
  const World plain = ballOf(12, 8).load({.cellSize = 0.6F}, "Material").world;
  CHECK(materialIn(plain, cellUnder(plain, 1, 1)) == "Grass");
  CHECK(materialIn(plain, Picker(plain).cast({{1, 1, -50}, {0, 0, 1}})->cell) == "Rock");
}

TEST_CASE("oriented materials stand upright on walls") {
  auto bank = std::make_shared<Bank>(*builtIn().bank());
  bank->materials[numberOfMaterial("Rock")].tiles.oriented = true;
  bank->index();
  // On its side, a ring's own rows run every way.
  Model wheel = ringOf(16, 8);
  for (glm::vec3& vertex : wheel.vertices) vertex = {vertex.x, -vertex.z, vertex.y};
  const World world =
      worldOfMesh(wheel.file("Rock"), {bank, builtIn().autotiles()}, {.cellSize = 0.4F}).world;
  CHECK(faultsIn(world) == 0);
  int walls = 0;
  int upright = 0;
  for (size_t index = 0; index < world.ground.size(); ++index) {
    const Axes axes = Axes::ofCell(world.surface, world.geometry, world.surface.cellAt(index));
    if (std::abs(axes.normal().z) > 0.5F) continue;
    ++walls;
    upright += axes.topOf(world.ground[index].layers[0].rotation()).z > 0.5F ? 1 : 0;
  }
  CHECK(walls > 2000);
  CHECK(upright == walls);
}

TEST_CASE("a changed mesh keeps its painting") {
  World painted = fieldOf(10, 10).load({.cellSize = 0.5F}).world;
  Editor editor(painted);
  const auto dab = [&](float x, float y) {
    return brushAt(painted.surface, {cellUnder(painted, x, y)}, 3, BrushShape::Square);
  };
  editor.paint(dab(5, 5), {Corner(numberOfMaterial("Furrows"), kQuarterTurn)});
  editor.setLocked(dab(5, 5), true);
  editor.erase(dab(15, 5));
  editor.paintOverlay(dab(5, 15), 0, 2);
  editor.reroll(dab(15, 15), {.reroll = 5});

  CHECK(fieldOf(10, 10).load({.cellSize = 0.5F, .earlier = &painted}).world.ground ==
        painted.ground);

  // Longer, raised, and with other faces that run another way.
  const Model changed =
      sheetOf(7, 13, [](float u, float v) { return glm::vec3(40 * v, 20 - 20 * u, 0.5F + v); });
  const World world = changed.load({.cellSize = 0.4F, .earlier = &painted}, "Sand").world;
  CHECK(faultsIn(world) == 0);
  const CellRef furrows = cellUnder(world, 5, 5);
  CHECK(materialIn(world, furrows) == "Furrows");
  CHECK(Axes::ofCell(world.surface, world.geometry, furrows)
            .topOf(world.cellAt(furrows).layers[0].rotation())
            .x < -0.9F);
  CHECK(world.cellAt(furrows).locked());
  CHECK(world.cellAt(cellUnder(world, 15, 5)).empty());
  CHECK(world.overlays.at(0)[world.surface.indexOf(cellUnder(world, 5, 15))].kind == 2);
  CHECK(materialIn(world, cellUnder(world, 10, 10)) == "Grass");
  CHECK(materialIn(world, cellUnder(world, 35, 10)) == "Sand");

  Model moved = fieldOf(10, 10);
  for (glm::vec3& vertex : moved.vertices) vertex.z += 100;
  CHECK(failureOf([&] { moved.load({.earlier = &painted}); }).mentions("moved or scaled"));
}

TEST_CASE("a mesh's world is saved with the angle that it was made with") {
  const Scratch scratch;
  const Path mesh = scratch.write(
      "tent.obj",
      "v 0 0 0\nv 4 0 0\nv 4 1 -4\nv 0 1 -4\nv 4 0 -8\nv 0 0 -8\nf 1 2 3 4\nf 4 3 5 6\n");
  const World world =
      loadSource({.cellSize = 0.5F, .surface = mesh, .sharpAngle = 0}, builtIn()).world;
  writeWorldFile(world, scratch / "tent.quadrel");
  const Loaded again =
      loadSource({.document = scratch / "tent.quadrel", .surface = mesh}, builtIn());
  CHECK(again.world.geometry == world.geometry);
  CHECK(tells(again, "as it was"));
  CHECK(tells(loadSource({.cellSize = 1, .surface = mesh}, builtIn()), "starts afresh"));
  const Source dropped = withDroppedFile({.height = "hills.png", .cellSize = 30}, mesh);
  CHECK((dropped.surface == mesh && !dropped.hasMaps() && !dropped.cellSize));
}

TEST_CASE("OBJ files are read as other tools write them, or refused with the line") {
  const Scratch scratch;
  const auto read = [&](const std::string& text) {
    return readMeshFile(scratch.write("a.obj", text));
  };
  const InputMesh file = read(
      "\xEF\xBB\xBFv 1 2 3 # one\r\nv\t2e0 2 3 0.5 0.5 0.5\r\nv 1 \\\r\n3 3\r\nmtllib none.mtl\r\n"
      "usemtl Sand\r\nl 1 2\r\nf -3/1/1 2//1 3/2 # face");
  CHECK(file.mesh.positions == std::vector<glm::vec3>{{1, -3, 2}, {2, -3, 2}, {1, -3, 3}});
  REQUIRE(file.mesh.faceCount() == 1);
  CHECK(file.describeOrigin(file.mesh.faces[0].label.origin) == "line 8");
  CHECK(file.materials[file.mesh.faces[0].label.material] == "Sand");

  const std::string three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  for (const char* line : {"f 1 2 4", "f 0 1 2", "f 1 2", "f 1 2 -4", "f a b c", "v 1 nan 0",
                           "v 1,5 0 0", "v 1 2", "v 1e99 0 0"})
    CHECK_MESSAGE(failureOf([&] { read(three + line + "\n"); }).mentions("a.obj: line 4: "), line);
  const auto open = [&](const std::string& text) {
    return failureOf([&] { worldOfMesh(read(text), builtIn().all()); });
  };
  CHECK(open(three).mentions("no faces"));
  CHECK(open(three + "f 1 2 2\n").mentions("any area"));
  CHECK(open("v 5e6 0 0\nv 5000001 0 0\nv 5e6 1 0\nf 1 2 3\n").mentions("from the origin"));
}

TEST_CASE("a glTF scene is read in place, and a broken one is refused") {
  const Scratch scratch;
  const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 0, -1};
  scratch.write("a b.bin", {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
  const auto read = [&](const std::string& from, const std::string& to) {
    std::string text = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [10, 20, 30], "children": [1]},
                  {"name": "Cave", "scale": [-2, 1, 1], "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"name": "Sand"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "a%20b.bin", "byteLength": 36}]})";
    return readMeshFile(scratch.write("a.gltf", text.replace(text.find(from), from.size(), to)));
  };
  const InputMesh file = read("", "");
  CHECK(file.mesh.positions == std::vector<glm::vec3>{{10, -30, 20}, {8, -30, 20}, {10, -29, 20}});
  CHECK(file.mesh.areaOf(0) == glm::vec3(0, 0, 1));
  CHECK(file.materials[file.mesh.faces[0].label.material] == "Sand");
  CHECK(file.describeOrigin(0) == "triangle 1 of Cave");
  const auto failure = [&](const char* from, const char* to) {
    return failureOf([&] { read(from, to); });
  };
  CHECK(failure(R"("count": 3)", R"("count": 6)").mentions("past the end"));
  CHECK(failure("[1]", "[0]").mentions("twice"));
  CHECK(failure(R"("mesh": 0)", R"("mesh": 7)").mentions("no mesh 7"));
  CHECK(failure("a%20b", "lost").mentions("lost.bin"));
}

TEST_CASE("Suzanne can be painted" * RequiresData({"cases/meshes/suzanne.obj"})) {
  const Path path = getDataPath("cases/meshes/suzanne.obj");
  World world = loadSource({.surface = path}, builtIn()).world;
  Random random(1);
  paintAtRandom(world, random, 100);
  checkSound(world, random);
}

}  // namespace
}  // namespace quadrel::test

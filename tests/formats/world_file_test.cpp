#include "quadrel/formats/native/world_file.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <cmath>
#include <csignal>

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/native/block_file.hpp"
#include "support/channels.hpp"
#include "support/ground.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

const Path kKept = QUADREL_SOURCE_DIR "/tests/formats/kept";

World noisyWorld(const Surface& surface, const Art& art, Random& random) {
  World world(surface, art, random.below(1000));
  CornerField corners = whiteNoise(surface, random, world.tiles().materialCount(), 2);
  std::fill(corners.begin(), corners.begin() + static_cast<ptrdiff_t>(corners.size() / 2),
            Corner(1));
  world.solve(corners);
  fillHeights(world,
              [&](CellRef /*point*/) { return static_cast<float>(random.below(9999)) / 7 - 500; });
  return world;
}

/// What version-1.quadrel holds. No cell comes from the solver, so this never has to change.
World keptWorld() {
  auto bank = std::make_shared<Bank>();
  bank->tileSize = 1;
  bank->asStored = true;
  bank->masks = std::vector<Mask>{GreyImage(2, 2, 7), GreyImage(2, 2, 200)};
  const TileArt plain{patterned(2, 2, 1)};
  const TileArt full{patterned(2, 2, 2), patterned(2, 2, 3), patterned(2, 2, 4)};
  bank->materials = {
      {"雪", {.small = 2, .large = 1}, std::vector{plain, full}, 0.25F, 0, {1, 2, 3, 255}},
      {"rock",
       {1, 0, 1,
        std::vector<MaterialTiles::Transition>{
            {7, 4, 0, Rotation(0)}, {31, 0, 1, Rotation(2)}, {7, 0, 1, Rotation(1)}},
        true},
       std::vector{full, plain},
       0,
       0,
       {9, 8, 7, 255}}};
  bank->index();
  const Autotile lava{"lava", 1, kRpgMakerPalette, {patterned(6, 8, 5), patterned(6, 8, 6)}, 2.5F};
  World world({{{2, 1}, {1, 2}}, {{{{{0, Edge(1), 0}, {1, Edge(0), 0}}}, 2}}},
              {bank, std::make_shared<Autotiles>(1, lava)}, 0xC0FFEE);
  const TileSet& tiles = world.tiles();
  const Corner rock(1, Rotation(0));
  const std::vector<Cell> cells{
      {{tiles.opaque(Corner(0, Rotation(3)), Choice::small(1))}, Cell::kLocked},
      {{tiles.opaque(Corner(0, Rotation(1)), Choice::large(0, Vertex(3)))}},
      {},
      {{Layer(tiles.firstImage(1) + 4, Rotation(2)), tiles.transition(rock, 7, 1),
        tiles.transition(rock + kQuarterTurn, turnedShape(31, kQuarterTurn), 0)}}};
  world.ground = {world.surface, cells};
  world.overlays.emplace_back(world.surface,
                              std::vector<OverlayCell>{{1, 0x83}, {}, {}, {1, 0x10}});
  world.geometry.shape = Geometry::Shape::Bezier;
  world.geometry.cellSize = 1.5F;
  std::vector<BezierPatch>& patches = world.geometry.patches.edit();
  patches.resize(2);
  for (int i = 0; i < 32; ++i) patches[i / 16].points[i % 16] = {i, -i, i * 0.125};
  world.tints = PointChannel<Tint>(world.surface);
  for (int i = 0; i < 12; ++i) world.tints.set(world.surface.pointAt(i), Tint(i, 255 - i, 2 * i));
  std::vector<World::ShadowSamples> shadows(4);
  for (int i = 0; i < 64; ++i) shadows[i / 16][i % 16] = 4 * i;
  world.shadows = {world.surface, shadows};
  world.capabilities = kBakedCapabilities;
  world.seaLevel = -2.5F;
  world.viewpoints = {{"Air", {1, 2, 3}, {4, 5, 6}}};
  return world;
}

/// Each layer's material by name, its rotation and its shape.
std::vector<std::string> paintingOf(const World& world) {
  std::vector<std::string> painting;
  for (const Cell& cell : world.ground) {
    std::string& text = painting.emplace_back();
    for (const Layer layer : std::span(cell.layers).first(cell.layerCount())) {
      const Tile& tile = world.tiles()[layer];
      text += lowerCase(world.art.bank->materials[tile.material].name) + " " +
              std::to_string(layer.rotation().index()) + " " + std::to_string(tile.shape) + ";";
    }
  }
  return painting;
}

World reopened(const World& world) {
  const Scratch scratch;
  writeWorldFile(world, scratch / "我的 world.quadrel");
  return readWorldFile(scratch / "我的 world.quadrel", builtIn()).world;
}

Failure failureToOpen(const Path& path) {
  return failureOf([&] { readWorldFile(path, builtIn()); });
}

#ifndef _WIN32
/// Runs `work` in a process of its own, and gives the status that it ends with.
template <typename Work>
int statusOf(const Work& work) {
  const pid_t child = fork();
  // The child has none of the pool's threads.
  if (child == 0) withThreads(1, [&] { _exit(work()); });
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return status;
}
#endif

TEST_CASE("a world on any surface opens exactly as it was saved") {
  Random random(1);
  for (int kind = 0; kind < kMeshKinds; ++kind) {
    World world =
        noisyWorld(randomSurface(kind, random), {tinyBank(5), builtIn().autotiles()}, random);
    std::vector<uint8_t> kinds(world.ground.size());
    for (uint8_t& overlay : kinds) overlay = random.below(3);
    world.addOverlay(kinds);
    lockCell(world, {});
    world.ground.set(world.surface.cellAt(kinds.size() - 1), {});
    checkSameWorld(reopened(world), world);
  }
}

TEST_CASE("roughness and occlusion maps are saved, with or without a glow") {
  World world = keptWorld();
  const auto bank = std::make_shared<Bank>(*world.art.bank);
  for (TileArt& block : bank->materials[0].blocks.edit()) block.surface = patterned(2, 2, 7);
  world.art.bank = bank;
  CHECK(reopened(world).art.bank->materials[0].blocks[1].surface == patterned(2, 2, 7));
  checkSameWorld(reopened(world), world);
}

TEST_CASE("a world of many blocks gives the same file at any number of threads") {
  Random random(2);
  World world(surfaceOfQuads(cubeQuads(610), {}), {tinyBank(2)});
  world.geometry = {.shape = Geometry::Shape::Sphere, .radius = 300};
  for (size_t i = 0; i < world.ground.size(); i += 1 + random.below(99))
    world.ground.set(world.surface.cellAt(i),
                     {{world.tiles().opaque(Corner(1, Rotation(i)), Choice::small(i))}});
  const Scratch scratch;
  writeWorldFile(world, scratch / "all");
  withThreads(1, [&] { writeWorldFile(world, scratch / "one"); });
  CHECK((readFile(scratch / "all") == readFile(scratch / "one")));
  checkSameWorld(readWorldFile(scratch / "all", builtIn()).world, world);
}

TEST_CASE("the kept files of version 1 open") {
  BuiltInArt absent("/no such folder");
  checkSameWorld(readWorldFile(kKept / "version-1.quadrel", absent).world, keptWorld());

  const World world = readWorldFile(kKept / "version-1-built-in.quadrel", builtIn()).world;
  CHECK(paintingOf(world) == std::vector<std::string>{"rock 0 -1;sand 1 7;", "sand 2 -1;"});
  CHECK(world.geometry.heights.toVector() == std::vector<float>{0, 1, 2, -3, 4.5, 5});
  CHECK(lowerCase(world.art.autotiles->at(world.overlays.at(0)[1].kind - 1).name) == "water");
}

TEST_CASE("the kept file of version 2 opens, with its joinings") {
  BuiltInArt absent("/no such folder");
  const World world = readWorldFile(kKept / "version-2.quadrel", absent).world;
  checkSameWorld(world, keptWorld());
  CHECK(world.art.autotiles->at(0).joining == Joining::Wall);

  const Scratch scratch;
  writeWorldFile(world, scratch / "again");
  CHECK(readWorldFile(scratch / "again", absent).world.art.autotiles->at(0).joining ==
        Joining::Wall);
}

TEST_CASE("the kept files of version 3 open") {
  BuiltInArt absent("/no such directory");
  checkSameWorld(readWorldFile(kKept / "version-3.quadrel", absent).world, keptWorld());

  const Loaded mixed = readWorldFile(kKept / "version-3-mixed.quadrel", builtIn());
  CHECK(mixed.notices.empty());
  CHECK(paintingOf(mixed.world) == std::vector<std::string>{"rock 0 -1;beach 1 7;", "beach 2 -1;"});
  const Bank& bank = *mixed.world.art.bank;
  CHECK((bank.materials[materialNamed(bank, "Beach")].blocks[0].colour ==
         builtIn().bank()->materials[0].blocks[0].colour));
  const Material& lava = bank.materials.back();
  CHECK(lava.blocks[0].colour.at(9, 9) == Rgba(200, 60, 0, 255));
  CHECK(lava.growths.at(0).model->builtIn);
  CHECK(bank.masks[lava.tiles.transitions[0].mask] == builtIn().bank()->masks[0]);
}

TEST_CASE("a section from a later release is saved again unchanged, unless it is essential") {
  const Scratch scratch;
  const auto withSection = [&](uint8_t essential) {
    AtomicFile file(scratch / "later");
    BlockWriter out([&](std::span<const uint8_t> bytes) { file.write(bytes); }, 2);
    for (BlockReader in(kKept / "version-2.quadrel", 2); !in.atEnd();) out.write(in.read());
    out.write({'N', 'E', 'W', '!', essential, 1, 0, 0, 0, 42});
    out.write({1, 2, 3});
    out.finish();
    file.commit();
    return readWorldFile(scratch / "later", builtIn());
  };
  const Loaded loaded = withSection(0);
  checkSameWorld(loaded.world, keptWorld());
  CHECK(loaded.notices.at(0).find("NEW!") != std::string::npos);
  writeWorldFile(loaded.world, scratch / "saved");
  std::vector<Bytes> blocks;
  for (BlockReader in(scratch / "saved", kWorldFileVersion); !in.atEnd();)
    blocks.push_back(in.read());
  CHECK(blocks.at(blocks.size() - 2) == Bytes{'N', 'E', 'W', '!', 0, 1, 0, 0, 0, 42});
  CHECK(blocks.back() == Bytes{1, 2, 3});
  CHECK(failureOf([&] { withSection(1); }).cause == Cause::Unsupported);
}

TEST_CASE("water and cut edges that do not fit their world are refused") {
  const Scratch scratch;
  const auto failureWith = [&](const World& world, const Bytes& section, const Bytes& array) {
    writeWorldFile(world, scratch / "plain");
    AtomicFile file(scratch / "bad");
    BlockWriter out([&](std::span<const uint8_t> bytes) { file.write(bytes); }, kWorldFileVersion);
    for (BlockReader in(scratch / "plain", kWorldFileVersion); !in.atEnd();) out.write(in.read());
    out.write(section);
    out.write(array);
    out.finish();
    file.commit();
    return failureToOpen(scratch / "bad");
  };
  const World flat({1, 1}, {tinyBank(1)});
  const auto water = [](uint8_t blocks, uint8_t column) {
    return Bytes{'W', 'A', 'T', 'R', 0, blocks, 0, 0, 0, 1, 0, 0, 0, column, 0, 0, 0};
  };
  CHECK(failureWith(keptWorld(), water(1, 0), Bytes(4096)).mentions("flat map"));
  CHECK(failureWith(flat, water(1, 1), Bytes(4096)).mentions("column of water"));
  CHECK(failureWith(flat, water(2, 0), Bytes(4096)).mentions("number of blocks"));
  CHECK(failureWith(flat, water(1, 0), Bytes(4096)).mentions("water level"));
  CHECK(failureWith(flat, {'E', 'D', 'G', 'E', 0, 1, 0, 0, 0}, {255, 255}).mentions("clearance"));
}

TEST_CASE("built-in art is named, not carried") {
  const Scratch scratch;
  writeWorldFile(World({1, 1}, builtIn().all()), scratch / "w");
  CHECK(file_size(scratch / "w") < 10000);
  CHECK(readWorldFile(scratch / "w", builtIn()).world.art.bank == builtIn().bank());
}

TEST_CASE("a world that mixes its own art with built-in art embeds only its own") {
  Bank bank = withMaterialAdded(*builtIn().bank(), *tinyBank(1), 0);
  bank = withMaterialRenamed(std::move(bank), 7, "Woods");
  const Material lawn = bank.materials[6];
  bank = withMaterialReplaced(std::move(bank), 6, *tinyBank(1), 0);
  Random random(5);
  const World world =
      noisyWorld({9, 9}, {std::make_shared<Bank>(bank), builtIn().autotiles()}, random);
  const Scratch scratch;
  writeWorldFile(world, scratch / "mixed");
  CHECK(file_size(scratch / "mixed") < 300'000);

  const Loaded loaded = readWorldFile(scratch / "mixed", builtIn());
  CHECK(loaded.notices.empty());
  checkSameWorld(loaded.world, world);
  const std::vector<Growth>& plants = loaded.world.art.bank->materials[6].growths;
  REQUIRE(plants.size() == lawn.growths.size());
  CHECK(plants.at(0).model->indices == lawn.growths[0].model->indices);
  writeWorldFile(loaded.world, scratch / "again");
  CHECK((readFile(scratch / "again") == readFile(scratch / "mixed")));
}

TEST_CASE("the overworld's art is named too") {
  const World world = generate({Preset::Overworld, 64}, builtIn().overworld()).world;
  const Scratch scratch;
  writeWorldFile(world, scratch / "overworld");
  CHECK(file_size(scratch / "overworld") < 20'000);
  const World loaded = readWorldFile(scratch / "overworld", builtIn()).world;
  checkSameWorld(loaded, world);
  CHECK(joiningsOf(*loaded.art.autotiles) == joiningsOf(*world.art.autotiles));
}

TEST_CASE("a change to the built-in bank never changes the painting") {
  // An earlier bank: fewer materials, in another order, with more variants, and one now gone.
  const std::vector<Material>& today = builtIn().bank()->materials;
  const std::shared_ptr<Bank> earlier = tinyBank(4);
  earlier->builtIn = true;
  const std::array names{today[5].name, today[0].name, std::string("Gone"), today[2].name};
  for (int i = 0; i < 4; ++i) {
    Material& material = earlier->materials[i];
    material.name = names[i];
    material.tiles = {.small = 21, .large = 9};
    for (int round = 0; round < 2; ++round) material.addTransitions(0, 1);
  }
  earlier->index();
  Autotiles kinds{builtIn().autotiles()->back(), {.name = "Lost", .builtInName = "Lost"}};
  Random random(3);
  const World world = noisyWorld({30, 30}, {earlier, std::make_shared<Autotiles>(kinds)}, random);

  const Scratch scratch;
  writeWorldFile(world, scratch / "w");
  const Loaded loaded = readWorldFile(scratch / "w", builtIn());
  CHECK(paintingOf(loaded.world) == paintingOf(world));
  CHECK(sameMaterial(loaded.world.art.bank->materials[0], today[5]));
  CHECK((loaded.world.art.autotiles->front().frames == kinds.front().frames));
  CHECK(audit(world.surface, loaded.world.tiles(), loaded.world.ground).faults() == 0);
  REQUIRE(loaded.notices.size() == 2);
  CHECK(loaded.notices[0].find("Gone") != std::string::npos);
  CHECK(loaded.notices[1].find("Lost") != std::string::npos);
  checkSameWorld(reopened(loaded.world), loaded.world);
}

TEST_CASE("every cut and every flipped byte of a world file is refused with its cause") {
  const Scratch scratch;
  Bytes whole = readFile(kKept / "version-1.quadrel");
  for (size_t at = 0; at < whole.size(); ++at) {
    CAPTURE(at);
    const Failure cut = failureToOpen(writeBytes(scratch, "cut", std::span(whole).first(at)));
    CHECK(cut.cause == Cause::Truncated);
    CHECK(cut.mentions((scratch / "cut").string()));
    Bytes flipped = whole;
    flipped[at] ^= 1 << at % 8;
    CHECK(failureToOpen(writeBytes(scratch, "flipped", flipped)).cause ==
          (at < 8 ? Cause::Malformed : Cause::Corrupt));
  }
  whole.push_back(0);
  CHECK(failureToOpen(writeBytes(scratch, "longer", whole)).cause == Cause::Corrupt);
  CHECK(failureToOpen(scratch.folder()).cause == Cause::Unreadable);
  CHECK(failureToOpen(scratch / "absent").cause == Cause::Unreadable);
}

TEST_CASE("a world file with good checksums is still checked") {
  std::vector<Bytes> blocks;
  for (BlockReader in(kKept / "version-1.quadrel", 1); !in.atEnd();) blocks.push_back(in.read());
  const Scratch scratch;
  const auto failureWith = [&](uint32_t version) {
    ByteWriter file;
    BlockWriter out([&](std::span<const uint8_t> bytes) { file.append(bytes); }, version);
    for (const Bytes& block : blocks) out.write(block);
    out.finish();
    return failureToOpen(writeBytes(scratch, "w", file.bytes));
  };
  REQUIRE_FALSE(failureWith(1).cause);
  SUBCASE("a later version") {
    CHECK(failureWith(kWorldFileVersion + 1).cause == Cause::Unsupported);
  }
  SUBCASE("a description cut at any byte") {
    while (!blocks[0].empty()) {
      blocks[0].pop_back();
      CHECK(failureWith(1).cause == Cause::Truncated);
    }
  }
  SUBCASE("more cells than the blocks hold") {
    blocks[0][9] = blocks[0][13] = 0x3F;
    CHECK(failureWith(1).mentions("should hold"));
  }
  SUBCASE("a tile or an autotile out of range") {
    blocks[blocks.size() - 4][3] = 2;
    CHECK(failureWith(1).mentions("patch 1, cell (0, 1): there is no such autotile"));
    blocks[blocks.size() - 5][1] = 99;
    CHECK(failureWith(1).mentions("patch 0, cell (1, 0): the bank has no such tile"));
  }
}

TEST_CASE("a failed save leaves the old file whole") {
  const Scratch scratch;
  const Bytes old = readFile(kKept / "version-1.quadrel");
  const Path path = writeBytes(scratch, "w.quadrel", old);
  Random random(4);
  World world = noisyWorld({40, 40}, {tinyBank(3)}, random);
  const auto save = [&](const Progress& progress = {}) {
    return failureOf([&] { writeWorldFile(world, path, progress); }).cause;
  };
  const auto isLate = [](std::string_view stage) { return stage == "Saving geometry"; };
  size_t filesLeft = 1;
#ifndef _WIN32
  SUBCASE("a full disk") {
    CHECK(statusOf([&] {
            const rlimit limit{3000, 3000};
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &limit);
            return save() == Cause::Unwritable ? 0 : 1;
          }) == 0);
  }
  SUBCASE("a killed process") {
    const int status = statusOf([&] {
      save({[&](std::string_view stage, float) { return !isLate(stage) || raise(SIGKILL) == 0; }});
      return 0;
    });
    CHECK(WTERMSIG(status) == SIGKILL);
    filesLeft = 2;
  }
#endif
  SUBCASE("a cancelled save") {
    CHECK(save({[&](std::string_view stage, float) { return !isLate(stage); }}) ==
          Cause::Cancelled);
  }
  SUBCASE("a world that would not open again") {
    world.geometry.heights.set({0, 5, 0}, NAN);
    CHECK(save() == Cause::Malformed);
  }
  CHECK((readFile(path) == old));
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}) == filesLeft);
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/world/editing/retile.hpp"
#include "support/ground.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("reordering materials keeps every corner, empty cell and lock") {
  Random random(1);
  const std::array order{3, 0, 4, 2, 1};
  for (int kind = 0; kind < kMeshKinds; ++kind) {
    CAPTURE(kind);
    World before(randomSurface(kind, random), {tinyBank(5)});
    CornerField corners = whiteNoise(before.surface, random, 5, 2);
    before.solve(corners);
    Painter painter(before.surface, before.tiles(), before.seed, before.ground);
    const auto anywhere = [&] {
      const int index = random.below(static_cast<int>(before.ground.size()));
      return std::vector<Target>{{before.surface.cellAt(index)}};
    };
    painter.erase(anywhere());
    painter.setLocked(anywhere(), true);

    World after = before;
    reorderMaterials(after, order);
    CHECK(after.art.bank->materials[0].name == "m3");
    CHECK(audit(after.surface, after.tiles(), after.ground).faults() == 0);
    for (size_t i = 0; i < after.ground.size(); ++i) {
      std::optional<Corners> now = after.tiles().cornersOf(after.ground[i]);
      for (int vertex = 0; now && vertex < 4; ++vertex) {
        Corner& corner = now->values[vertex];
        corner = Corner(order[corner.material()], corner.rotation());
      }
      CHECK((now == before.tiles().cornersOf(before.ground[i])));
      CHECK(after.ground[i].flags == before.ground[i].flags);
    }
  }
}

TEST_CASE("reordering keeps the variants of plain cells") {
  World world({2, 1}, {tinyBank(2)});
  world.ground.set({}, {{world.tiles().opaque(Corner(1), Choice::large(1, Vertex(2)))}});
  reorderMaterials(world, std::array{1, 0});
  CHECK(world.ground[0].layers[0] == world.tiles().opaque(Corner(0), Choice::large(1, Vertex(2))));
}

TEST_CASE("reordering refuses a bad order and an incomplete bank") {
  const std::shared_ptr<Bank> bank = tinyBank(2);
  World world({2, 2}, {bank});
  CHECK(failureOf([&] { reorderMaterials(world, std::array{1, 1}); }).cause == Cause::Malformed);
  CHECK(failureOf([&] { reorderMaterials(world, std::array{0}); }).cause == Cause::Malformed);
  bank->materials[0].tiles.transitions = {};
  bank->index();
  CHECK(failureOf([&] { reorderMaterials(world, std::array{1, 0}); }).cause == Cause::Unsupported);
  CHECK(world.art.bank == bank);
}

}  // namespace
}  // namespace quadrel::test

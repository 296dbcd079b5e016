#include "quadrel/world/editing/retile.hpp"

#include "quadrel/tiling/audit.hpp"
#include "quadrel/world/presets.hpp"
#include "support/files.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("other art keeps the painting, whatever its order and its number of variants") {
  const World before = generate({Preset::Planet, 40}, builtIn().all()).world;
  Bank bank = *before.art.bank;
  std::ranges::reverse(bank.materials);
  bank.index();
  CHECK(haveSameTiles(*before.art.bank,
                      *artFor(before, {std::make_shared<Bank>(bank), before.art.autotiles}).bank));

  for (Material& material : bank.materials) {
    material.blocks.edit().pop_back();
    --material.tiles.large;
  }
  bank.index();
  World after = before;
  retile(after, artFor(after, {std::make_shared<Bank>(bank), before.art.autotiles}));
  CHECK(after.ground != before.ground);
  CHECK(audit(after.surface, after.tiles(), after.ground).faults() == 0);
  const auto sameLook = [&](const Cell& a, const Cell& b) {
    return before.tiles().cornersOf(a) == after.tiles().cornersOf(b) &&
           before.tiles()[a.layers[0]].quarter == after.tiles()[b.layers[0]].quarter &&
           before.tiles().coverOf(a.layers[1]) == after.tiles().coverOf(b.layers[1]);
  };
  CHECK(std::ranges::equal(before.ground, after.ground, sameLook));

  after.addOverlay(std::vector<uint8_t>(after.ground.size(), 1));
  CHECK(failureOf([&] { artFor(after, {.bank = before.art.bank}); }).mentions("autotiles"));
  // A material that the new art lacks stays, and one that is new goes on top.
  bank.materials.back().name = "Moss";
  const Art merged = artFor(before, {std::make_shared<Bank>(bank), before.art.autotiles});
  CHECK(merged.bank->materials.front().tiles.large == before.tiles().material(0).large);
  CHECK(merged.bank->materials[1].tiles.large == before.tiles().material(1).large - 1);
  CHECK((merged.bank->materials.back().name == "Moss" && !merged.bank->builtIn));
}

}  // namespace
}  // namespace quadrel::test

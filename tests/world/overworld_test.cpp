#include <set>

#include "quadrel/formats/source.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("the overworld opens on a coast, a wood, a range, a desert and a town, for any seed") {
  for (const uint32_t seed : {1, 2, 3, 4, 5}) {
    const World world = loadSource({.preset = {Preset::Overworld, 160, seed}}, builtIn()).world;
    CHECK(world.nativeCellPixels() == 16);
    std::set<std::string> seen;
    forEachCell({0, 60, 69, 100, 91}, [&](CellRef at) {
      seen.insert(world.art.bank->materials[*world.materialAt(0, {at.x, at.y})].name);
      for (const CellChannel<OverlayCell>& overlay : world.overlays) {
        if (const int kind = overlay[world.surface.indexOf(at)].kind; kind != 0)
          seen.insert((*world.art.autotiles)[kind - 1].name);
      }
    });
    for (const char* name :
         {"water", "forest", "mountain", "Dunes", "road", "bridge", "castle", "wall"})
      CHECK_MESSAGE(seen.contains(name), name, " with seed ", seed);
  }
}

}  // namespace
}  // namespace quadrel::test

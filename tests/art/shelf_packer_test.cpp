#include "quadrel/art/shelf_packer.hpp"

#include "quadrel/art/image.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/tiling/surface.hpp"
#include "support/check.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("packed rectangles are disjoint and within the used size") {
  for (const bool isSorted : {false, true}) {
    ShelfPacker packer({100, 60}, isSorted);
    Grid<int> useCounts(100, 60);
    int allocatedCount = 0;
    for (int index = 0; index < 400; ++index) {
      const int randomHeight = 1 + static_cast<int>(hashOf(2, index) % 8);
      const glm::ivec2 size(1 + hashOf(1, index) % 20, isSorted ? 8 - index / 50 : randomHeight);
      const std::optional<glm::ivec2> position = packer.allocate(size);
      if (!position) continue;
      ++allocatedCount;
      const glm::ivec2 end = *position + size;
      REQUIRE(glm::max(end, packer.getUsedSize()) == packer.getUsedSize());
      REQUIRE(glm::min(packer.getUsedSize(), {100, 60}) == packer.getUsedSize());
      forEachCell({0, position->x, position->y, end.x, end.y},
                  [&](CellRef texel) { ++useCounts.at(texel.x, texel.y); });
    }
    CHECK(std::ranges::max(useCounts.values) == 1);
    CHECK(allocatedCount > 50);
    CHECK(allocatedCount < 400);
  }
}

TEST_CASE("only sorted rectangles use a taller shelf, and one that is too wide is refused") {
  for (const bool isSorted : {false, true}) {
    ShelfPacker packer({10, 10}, isSorted);
    CHECK(!packer.allocate({11, 1}));
    CHECK(packer.allocate({4, 6}) == glm::ivec2(0, 0));
    CHECK(packer.allocate({4, 3}) == (isSorted ? glm::ivec2(4, 0) : glm::ivec2(0, 6)));
  }
}

}  // namespace
}  // namespace quadrel::test

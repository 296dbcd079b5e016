// The compositor against the reference in `support/compositor.hpp`, which the shader also matches.
#include "quadrel/art/compositor.hpp"

#include "quadrel/world/clearance.hpp"
#include "support/compositor.hpp"
#include "support/presets.hpp"

namespace quadrel::test {
namespace {

/// A cell of grass with a rotated transition of snow over it.
Cell makeTransitionCell(const Bank& bank, int shape, Rotation rotation) {
  constexpr int kGrass = 6;
  return {{bank.tiles.opaque(Corner(kGrass, rotation), Choice::small(1)),
           bank.tiles.transition(Corner(Snow, rotation + kQuarterTurn), shape, 0)}};
}

TEST_CASE("layer images, layer weights and composited cells agree with the reference") {
  // With equal heights, height blending has no effect.
  auto bank = std::make_shared<Bank>(*builtIn().all().bank);
  for (Material& material : bank->materials) {
    for (TileArt& block : material.blocks.edit())
      for (Rgba& pixel : block.colour.values) pixel.a = 128;
  }
  const int size = bank->tileSize;
  CellCompositor compositor({bank}, 2, [](const Growth&) { return false; });
  for (int shape = 0; shape < kShapeCount; shape += 5) {
    CAPTURE(shape);
    const Cell cell = makeTransitionCell(*bank, shape, Rotation(shape));
    REQUIRE(cell.layerCount() == 2);
    const Image expected = compositeGround(*bank, cell, kDefaultSoftness);

    compositor.prepare({cell}, size);
    CHECK(largestError(compositor.render({cell}, size).colour, expected) <= 1);

    const Image top = renderLayer(*bank, cell.layers[1]);
    Image stacked = renderLayer(*bank, cell.layers[0]);
    std::ranges::transform(top.values, stacked.values, stacked.values.begin(), over);
    CHECK(largestError(stacked, expected) <= 1);

    for (int i = 0; i < size; ++i) {
      const glm::vec2 uv = (glm::vec2(i, 7 * i % size) + 0.5F) / static_cast<float>(size);
      const std::array weights = computeLayerWeights(*bank, cell, uv);
      CHECK(std::abs(255 * weights[1] - top.at(i, 7 * i % size).a) < 0.51F);
      CHECK(weights[0] + weights[1] == doctest::Approx(1));
    }
  }
}

TEST_CASE("a cut edge lies where the clearances of a cell's corners put it") {
  const Art art = builtIn().all();
  const Bank& bank = *art.bank;
  const auto coversLeftHalf = [&](const Cell& cell) {
    const Cover cover = bank.tiles.coverOf(cell.layers[1]);
    return std::ranges::all_of(Vertex::all(), [&](Vertex vertex) {
      return cover.covers(vertex) == (offsetOf(vertex).x == 0);
    });
  };
  int shape = 0;
  while (!coversLeftHalf(makeTransitionCell(bank, shape, {}))) ++shape;
  Cell cell = makeTransitionCell(bank, shape, {});
  int code = 0;
  for (const Vertex vertex : Vertex::all())
    code +=
        clearanceFor(offsetOf(vertex).x == 0 ? 0.8F : 0.2F) * kClearanceDigitValues[vertex.index()];
  setClearances(cell, code);
  for (const float v : {0.1F, 0.5F, 0.9F}) {
    CHECK(computeLayerWeights(bank, cell, {0.7F, v})[1] == 1);
    CHECK(computeLayerWeights(bank, cell, {0.8F, v})[1] == doctest::Approx(0.5).epsilon(0.01));
    CHECK(computeLayerWeights(bank, cell, {0.9F, v})[1] == 0);
  }
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/art/noise.hpp"

#include "support/check.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("gradient noise keeps the values that the plants of saved worlds depend on") {
  const std::vector<glm::vec3> positions{{0.5F, -3, 0}, {-40, 17.25F, 6}, {1000, -2000, 35}};
  const std::vector<float> expected{-0.278950423F, -0.0557203144F, -0.182163686F};
  const std::vector<float> actual = Noise{7, 24, 2}({positions, std::identity()});
  CHECK(actual == expected);
}

TEST_CASE("value noise is continuous, and repeats only if it has a period") {
  constexpr int kSpacing = 8;
  constexpr int kPeriod = 4;
  int unboundedRepeatCount = 0;
  for (int x = 0; x < kSpacing * kPeriod; ++x) {
    const glm::ivec2 position(x, 3 * x);
    const glm::ivec2 repeat = position + kSpacing * kPeriod;
    const float value = sampleValueNoise(1, position, kSpacing, kPeriod);
    CHECK(value == sampleValueNoise(1, repeat, kSpacing, kPeriod));
    // Smoothstep's greatest slope is 1.5, and lattice values differ by less than 2.
    CHECK(std::abs(value - sampleValueNoise(1, {x + 1, 3 * x}, kSpacing, kPeriod)) <
          3.F / kSpacing);
    if (sampleValueNoise(1, position, kSpacing) == sampleValueNoise(1, repeat, kSpacing))
      ++unboundedRepeatCount;
  }
  CHECK(unboundedRepeatCount == 0);
}

}  // namespace
}  // namespace quadrel::test

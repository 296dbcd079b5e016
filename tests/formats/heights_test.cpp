#include "quadrel/formats/heights/fitting.hpp"
#include "quadrel/formats/heights/height_map.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

Grid<float> samplesOf(const Path& path, const HeightFileOptions& raw = {}) {
  Notices notices;
  return readHeightMap(path, raw, notices).samples;
}

TEST_CASE("a raw file too small to judge is square and little-endian unless told otherwise") {
  const Scratch scratch;
  const Path square = scratch.write("a.r16", "\1\2\3\4\5\6\7\10");
  CHECK(samplesOf(square).at(0, 1) == 0x0605 / 65535.F);
  CHECK(samplesOf(square, {.width = 4, .bigEndian = true}).at(2, 0) == 0x0506 / 65535.F);
  CHECK(samplesOf(square, {.height = 4}).width == 1);
  CHECK(failureOf([&] { samplesOf(square, {3, 3}); }).mentions("3x3"));
  CHECK(failureOf([&] { samplesOf(square, {.width = 9}); }).cause == Cause::Malformed);
  CHECK(failureOf([&] { samplesOf(scratch.write("b.RAW", "123456")); }).mentions("the size"));
}

TEST_CASE("the terraces of an 8-bit map become a slope") {
  const Scratch scratch;
  const Image steps = drawn(40, 3, [](int x, int /*y*/) { return Rgba(glm::u8vec3(x / 4), 255); });
  const Grid<float> map = samplesOf(saved(scratch / "a.png", steps));
  for (int x = 4; x < 36; ++x) {
    CHECK(std::abs(255 * map.at(x, 1) - steps.at(x, 1).r) <= 0.501F);
    CHECK(255 * (map.at(x + 1, 1) - map.at(x, 1)) == doctest::Approx(0.25).epsilon(0.01));
  }
}

TEST_CASE("heights lie on the corners, and are resampled when the size differs") {
  Grid<float> map(3, 1);
  map.values = {0, 0.2F, 1};
  CHECK(heightsAtPoints(map, 3, 1).crop(0, 1, 4, 1).values == std::vector<float>{0, 0.2F, 1, 1});
  CHECK(heightsAtPoints(map, 2, 1).crop(0, 0, 3, 1).values == std::vector<float>{0, 0.2F, 1});
  const Grid<float> fine = heightsAtPoints(map, 9, 9);
  CHECK(fine.at(4, 5) == doctest::Approx(0.2));
  CHECK(fine.at(6, 5) == doctest::Approx(0.6).epsilon(0.02));
  CHECK(heightsAtPoints(map, 1, 1).values.size() == 4);
}

TEST_CASE("a wide void in a slope is filled with the slope") {
  Grid<float> slope(101, 77);
  forEachCell({0, 0, 0, 101, 77}, [&](CellRef at) { slope.at(at.x, at.y) = 3 * at.x + at.y; });
  Grid<float> holed = slope;
  holed.paste(Grid<float>(45, 33, NAN), 21, 13);
  fillVoids(holed);
  for (size_t i = 0; i < slope.values.size(); ++i)
    REQUIRE(std::abs(holed.values[i] - slope.values[i]) < 3);
}

TEST_CASE("real height files give their metres" * RequiresData({"cases/heights"})) {
  const Path folder = getDataPath("cases/heights");
  for (const auto& [name, low, high] : {std::tuple("terrain-rgb.png", 1002.0F, 1164.2F),
                                        {"terrarium.png", 715.2F, 2489.0F},
                                        {"float.tif", 1008.6F * 0.3048F, 1264.9F * 0.3048F}}) {
    const auto range = std::ranges::minmax(samplesOf(folder / name).values);
    CHECK(std::abs(range.min - low) < 0.06F);
    CHECK(std::abs(range.max - high) < 0.06F);
  }
  const Grid<float> swapped = samplesOf(folder / "big-endian.raw");
  const Grid<float> floats = samplesOf(folder / "float.r32");
  CHECK(std::lround(65535 * std::ranges::max(swapped.values)) == 9144);
  REQUIRE(floats.width == 129);
  for (size_t i = 0; i < floats.values.size(); ++i)
    REQUIRE(std::abs(floats.values[i] - swapped.values[i]) < 1e-4F);
  CHECK(samplesOf(folder / "brush.exr").width == 100);
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/world/editor.hpp"
#include "quadrel/world/regions.hpp"
#include "support/channels.hpp"
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

/// Draws the lit ground alone, so that alpha is 0 wherever there is none.
Image drawDisplaced(TileRenderer& renderer, const View& view, float displacement) {
  const Lighting lighting;
  renderer.settings.displacement = displacement;
  return pictureOf(view.size, [&](unsigned /*target*/) { renderer.draw(view, &lighting); });
}

int countEmptyPixels(const Image& image) {
  return static_cast<int>(
      std::ranges::count_if(image.values, [](Rgba pixel) { return pixel.a == 0; }));
}

TEST_CASE("displacement opens no crack between cells, levels or slots") {
  // Rock in hills, seen from above the corner at which four slots of 128 cells meet.
  World world = plain(256, 256, 8);
  fillHeights(world, [](CellRef point) {
    return 3 * std::sin(static_cast<float>(point.x) / 2) *
           std::cos(static_cast<float>(point.y) / 3);
  });
  TileRenderer renderer(world);
  renderer.settings.geometryError = 3;
  for (const double height : {5., 11., 23.}) {
    const View view =
        View::lookingAt({250.3, -259.1, height}, {250.3 + height / 2, -259 + height / 2, 0},
                        {0, 0, 1}, {480, 270}, 0.2F, 500);
    const Image displaced = drawDisplaced(renderer, view, 3);
    CHECK(countEmptyPixels(displaced) == 0);
    CHECK(meanError(displaced, drawDisplaced(renderer, view, 0)) > 2);
  }
}

TEST_CASE("displacement opens no crack between nodes with and without transitions") {
  World world = plain(64, 64, 0);
  Editor(world).paint(brushAt(world.surface, {{0, 32, 32}}, 3, BrushShape::Square), {Corner(8)});
  TileRenderer renderer(world);
  renderer.settings.geometryError = 3;
  for (const glm::dvec3 eye : {glm::dvec3(55, -65, 4), {75, -65, 4}, {65, -55, 4}, {65, -75, 4}}) {
    const glm::dvec3 target = glm::mix(glm::dvec3(eye.x, eye.y, 0), glm::dvec3(65, -65, 0), 0.4);
    const View view = View::lookingAt(eye, target, {0, 0, 1}, {480, 270}, 0.2F, 500);
    CHECK(countEmptyPixels(drawDisplaced(renderer, view, 3)) == 0);
  }
}

TEST_CASE("displaced rock has an uneven silhouette, and never sinks") {
  World world = plain(16, 2, 8);
  TileRenderer renderer(world);
  const View view = View::lookingAt({16, -6, 0.02}, {16, 0, 0.02}, {0, 0, 1}, {480, 400}, 0.1F, 50);
  const auto listSilhouetteRows = [&](float displacement) {
    const Image image = drawDisplaced(renderer, view, displacement);
    std::vector<int> rows(image.width);
    for (int x = 0; x < image.width; ++x)
      while (rows[x] < image.height - 1 && image.at(x, rows[x]).a == 0) ++rows[x];
    return rows;
  };
  const auto [flatTop, flatBottom] = std::ranges::minmax(listSilhouetteRows(0));
  const auto [top, bottom] = std::ranges::minmax(listSilhouetteRows(3));
  CHECK(flatBottom - flatTop <= 1);
  CHECK(bottom - top >= 4);
  CHECK(bottom <= flatBottom);
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/base/hash.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/render/baker.hpp"
#include "quadrel/world/editor.hpp"
#include "quadrel/world/regions.hpp"
#include "support/frames.hpp"
#include "support/sheets.hpp"

namespace quadrel::test {
namespace {

constexpr int kTile = 128;

void addRandomOverlay(World& world, int kinds, uint32_t seed) {
  std::vector<uint8_t> values(world.surface.cellCount());
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = hashOf(seed, i) % 3 == 0 ? hashOf(seed, i, 1) % (kinds + 1) : 1;
  world.addOverlay(values);
}

double worstCellError(const Image& a, const Image& b, int cellPixels) {
  double worst = 0;
  forEachCell({0, 0, 0, a.width / cellPixels, a.height / cellPixels}, [&](CellRef at) {
    const auto cell = [&](const Image& image) {
      return image.crop(at.x * cellPixels, at.y * cellPixels, cellPixels, cellPixels);
    };
    worst = std::max(worst, meanError(cell(a), cell(b)));
  });
  return worst;
}

TEST_CASE("every shape in every rotation matches the compositor, in two and three layers") {
  World world = plain(kShapeCount / 2, 16, 0);
  const TileSet& tiles = world.tiles();
  for (int i = 0; i < 8 * kShapeCount; ++i) {
    const Rotation rotation(i / kShapeCount);
    Cell cell{{tiles.opaque(Corner(3, Rotation(i)), Choice::small(i)),
               tiles.transition(Corner(9, rotation), i % kShapeCount, i / 5)}};
    if (i >= 4 * kShapeCount)
      cell.layers[2] =
          tiles.transition(Corner(10, rotation + kQuarterTurn), i * 7 % kShapeCount, i / 3);
    world.ground.set(world.surface.cellAt(i), cell);
  }
  for (const float softness : {kDefaultSoftness, 1.F}) {
    const Image drawn = TileBaker(world, softness).bake(world.surface.wholePatch(0), kTile);
    CHECK(worstCellError(drawn, composite(world, kTile, softness), kTile) < 0.75);
  }
}

TEST_CASE("small and large tiles in every rotation come out exactly") {
  World world = plain(8, 8, 0);
  CornerField corners(world.surface.pointCount());
  for (const Rotation rotation : Rotation::all()) {
    std::ranges::fill(corners, Corner(10, rotation));
    world.solve(corners);
    CHECK(TileBaker(world).bake(world.surface.wholePatch(0), kTile) == composite(world, kTile));
  }
}

TEST_CASE("materials with a scale of their own match the compositor, beside one without") {
  World world = plain(132, 2, 0);
  auto bank = std::make_shared<Bank>(*world.art.bank);
  bank->materials[10].metres = 1;
  bank->materials[8].metres = 1;
  world.art.bank = bank;
  CornerField corners(world.surface.pointCount());
  for (size_t i = 0; i < corners.size(); ++i) {
    const int x = world.surface.pointAt(i).x;
    corners[i] = x < 124 ? Corner(4) : x < 130 ? Corner(10, kQuarterTurn) : Corner(8);
  }
  world.solve(corners);
  // These cells cross the end of a node, and of the lattice.
  const Image drawn = TileBaker(world).bake(CellRect{0, 122, 0, 132, 2}, kTile);
  const Image expected = composite(world, kTile).crop(122 * kTile, 0, 10 * kTile, 2 * kTile);
  CHECK(worstCellError(drawn, expected, kTile) < 1);
  world.art.bank = builtIn().bank();
  CHECK(worstCellError(TileBaker(world).bake(CellRect{0, 122, 0, 132, 2}, kTile), expected, kTile) >
        5);
}

TEST_CASE("stacked overlays match the compositor") {
  World world = plain(9, 9, 6);
  addRandomOverlay(world, 4, 1);
  addRandomOverlay(world, 4, 2);
  CHECK(worstCellError(TileBaker(world).bake(world.surface.wholePatch(0), kTile),
                       composite(world, kTile), kTile) < 0.5);
}

TEST_CASE("pixel art comes out exactly, with its transparency, across nodes and at whole zooms") {
  needContext();
  Image sheet(48, 64);
  for (size_t i = 0; i < sheet.values.size(); ++i) {
    sheet.values[i] = hashOf(1, i) % 4 == 0
                          ? Rgba(0)
                          : Rgba(hashOf(2, i), hashOf(3, i), hashOf(4, i), hashOf(5, i) | 1);
  }
  World world(Surface(131, 67), {.autotiles = std::make_shared<Autotiles>(
                                     2, Autotile{"", 8, kRpgMakerPalette, {sheet}})});
  addRandomOverlay(world, 2, 3);
  for (const int pixels : {16, 48})
    CHECK(TileBaker(world).bake(world.surface.wholePatch(0), pixels) == composite(world, pixels));
}

void checkShaderDrawsSheet(const SheetCase& shape, const Path& file) {
  needContext();
  const GreyImage map = randomFilling(40, 16);
  const World world = worldOfMap(readSheet(file, shape.layout), map);
  CHECK_MESSAGE(TileBaker(world).bake(world.surface.wholePatch(0), world.nativeCellPixels()) ==
                    lookedUp(shape, readImage(file), map),
                file);
}

TEST_CASE("the shader draws sheets of whole tiles as a plain lookup does") {
  const Scratch scratch;
  for (const SheetCase& shape : kSheetCases) {
    Image sheet(8 * shape.columns, 8 * shape.rows);
    for (size_t i = 0; i < sheet.values.size(); ++i)
      sheet.values[i] = Rgba(hashOf(1, i), i, i / 256, 255);
    writePng(scratch / "noise.png", sheet);
    checkShaderDrawsSheet(shape, scratch / "noise.png");
  }
}

TEST_CASE("the shader draws real sheets as a plain lookup does" * RequiresData({"cases/sheets"})) {
  for (const SheetCase& shape : kSheetCases)
    if (shape.real != nullptr)
      checkShaderDrawsSheet(shape, getDataPath("cases/sheets") / shape.real);
}

TEST_CASE("the overworld is drawn with hard pixels, its ground's transitions too") {
  needContext();
  const World world = generate({Preset::Overworld, 48}, builtIn().overworld()).world;
  TileBaker baker(world);
  const CellRect middle{0, 16, 16, 44, 34};
  const Image plain = baker.bake(middle, 16);
  CHECK(largestError(baker.bake(middle, 48),
                     resizedNearest(plain, 3 * plain.width, 3 * plain.height)) <= 1);
}

TEST_CASE("each zoom is the full-size picture scaled down, with no grid lines") {
  World world = preset(Preset::Overworld, 64);
  TileBaker baker(world);
  const CellRect middle{0, 16, 16, 48, 48};
  Image expected = baker.bake(middle, 64);
  for (int pixels = 32; pixels >= 1; pixels /= 2) {
    expected = halved(expected);
    const Image drawn = baker.bake(middle, pixels);
    CHECK_MESSAGE(meanError(drawn, expected) < (pixels > 2 ? 2 : 6), pixels, " pixels a cell");
  }

  // At a scale that is not whole, the step between pixels on a border is like any other.
  const World sand = plain(40, 40, 0);
  for (const double pixels : {11.3, 45.7, 301.9}) {
    const Image drawn = TileBaker(sand).bake({0, pixels, {0, 0}, {450, 450}});
    std::array<double, 2> steps{};
    std::array<int, 2> counts{};
    for (int x = 1; x < drawn.width; ++x) {
      const int border =
          static_cast<int>((x - 0.5) / pixels) != static_cast<int>((x + 0.5) / pixels) ? 1 : 0;
      steps[border] +=
          meanError(drawn.crop(x - 1, 0, 1, drawn.height), drawn.crop(x, 0, 1, drawn.height));
      ++counts[border];
    }
    CHECK_MESSAGE(steps[1] / counts[1] < 1.4 * steps[0] / counts[0], pixels, " pixels a cell");
  }
}

TEST_CASE("the flat view's pages follow panning, edits and animation") {
  World world = preset(Preset::Overworld, 200);
  TileRenderer renderer(world);
  Editor editor(world, [&](const ChangeSet& changes) { renderer.update(changes); });
  Random random(1);
  for (const double pixels : {16., 2.}) {
    FlatView view{0, pixels, {-20, -10}, {200, 120}};
    for (int frame = 0; frame < 12; ++frame) {
      view.origin +=
          glm::ivec2(random.between(-30, 60), random.between(-20, 40)) * (frame == 9 ? -6 : 1);
      const glm::ivec2 cell =
          glm::clamp(glm::ivec2(glm::dvec2(view.origin + view.size / 2) / pixels), 0, 199);
      const std::vector<Target> dab =
          brushAt(world.surface, {{0, cell.x, cell.y}}, 2, BrushShape::Round);
      if (frame % 3 == 0) editor.paint(dab, {Corner(frame % 11)});
      if (frame % 3 == 1) editor.paintOverlay(dab, frame / 6, 2);
      const double seconds = frame / 10.;
      const Image kept = pictureOf(view.size, [&](unsigned) { renderer.draw(view, seconds); });
      const Image fresh = pictureOf(view.size, [&](unsigned) {
        TileRenderer direct(world);
        direct.settings.composites = false;
        direct.draw(view, seconds);
      });
      REQUIRE_MESSAGE(meanError(kept, fresh) < 0.05, "frame ", frame, " at ", pixels);
    }
  }
}

TEST_CASE("with rotations and variants off, every cell of a material looks the same") {
  World world = plain(6, 6, 0);
  CornerField corners(world.surface.pointCount(), Corner(10, Rotation(3)));
  world.solve(corners);
  TileRenderer renderer(world);
  renderer.settings.rotations = renderer.settings.variants = false;
  renderer.settings.filtering = Filtering::Nearest;
  const Image drawn = pictureOf({768, 768}, [&](unsigned) {
    renderer.draw(FlatView{0, kTile, {0, 0}, {768, 768}});
  });
  world.ground = CellChannel<Cell>(world.surface, Cell{{world.tiles().opaque(Corner(10), {})}});
  CHECK(drawn == composite(world, kTile));
}

}  // namespace
}  // namespace quadrel::test

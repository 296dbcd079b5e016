#include <map>

#include "quadrel/formats/gltf/glb_document.hpp"
#include "quadrel/formats/gltf/glb_export.hpp"
#include "quadrel/formats/gltf/gltf_model.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/tiling/quad_mesh.hpp"
#include "support/compositor.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {
namespace {

/// Plain red under plain blue, with the built-in masks. Blue lies in turned stripes.
World stripedWorld(Surface surface) {
  auto bank = std::make_shared<Bank>();
  bank->tileSize = 16;
  bank->masks = builtIn().bank()->masks;
  for (const Rgba colour : {Rgba(255, 0, 0, 0), Rgba(0, 0, 255, 0)}) {
    const std::vector<TileArt> tiles{{Image(16, 16, colour)}};
    bank->materials.push_back(Material::fromTiles("plain", 16, tiles, tiles));
    bank->materials.back().addTransitions(0, 1);
  }
  bank->index();
  World world(std::move(surface), {bank});
  CornerField corners(world.surface.pointCount());
  for (size_t i = 0; i < corners.size(); ++i) {
    const CellRef at = world.surface.pointAt(i);
    const bool inside = at.x > 2 && at.y > 2 && at.x < 12 && at.y < 12;
    const bool blue = inside && (at.x + 2 * at.y) % 11 < 4;
    corners[i] =
        blue ? Corner(1, kHalfTurn) : Corner(0, Rotation(world.surface.isFlatMap() ? 1 : 0));
  }
  world.solve(corners);
  return world;
}

GltfModel groundOfScene(const World& world) {
  const Scratch scratch;
  writeGlbScene(world, scratch / "a.glb", {}, nullptr);
  return readGltfModel(scratch / "a.glb", {.pictures = true, .mostTriangles = 1 << 20});
}

TEST_CASE("the transparent texels of a cut-out texture have the colour of the visible ones") {
  Image leaf(7, 5, Rgba(0));
  leaf.at(6, 4) = Rgba(20, 180, 40, 255);
  const Scratch scratch;
  const Bytes png = GlbPicture::ofColours(leaf, true).bytes;
  Image expected(7, 5, Rgba(20, 180, 40, 0));
  expected.at(6, 4).a = 255;
  CHECK(readDataImage(scratch.write("leaf.png", std::string(png.begin(), png.end()))) == expected);
}

TEST_CASE("shared tiles show each cell as the compositor does, and plain cells merge") {
  const World world = stripedWorld(Surface(140, 64));
  const Image expected = composite(world, 16);
  const GltfModel model = groundOfScene(world);
  size_t triangles = 0;
  float area = 0;
  for (const GltfPrimitive& part : model.primitives) {
    const Image& texture = *model.materials[part.material].picture;
    for (size_t first = 0; first < part.indices.size(); first += 3, ++triangles) {
      const auto corner = [&](int i) { return part.indices[first + i]; };
      const glm::vec3 a = part.positions[corner(0)];
      area += glm::cross(part.positions[corner(1)] - a, part.positions[corner(2)] - a).z / 2;
      const auto inside = [&](const auto& values) {
        return values[corner(0)] * 0.27F + values[corner(1)] * 0.33F + values[corner(2)] * 0.4F;
      };
      const glm::vec2 uv = glm::fract(inside(part.uvs)) * glm::vec2(texture.width, texture.height);
      const glm::vec3 place = inside(part.positions) * 8.F;
      REQUIRE(std::abs(texture.at(uv.x, uv.y).b - expected.at(place.x, -place.y).b) <= 1);
    }
  }
  CHECK(area == doctest::Approx(280 * 128));
  CHECK(triangles < world.ground.size() / 4);
}

TEST_CASE("a planet of shared tiles has no cracks where quads of different sizes meet") {
  World world = stripedWorld(surfaceOfQuads(cubeQuads(40)));
  world.geometry = {.shape = Geometry::Shape::Sphere, .cellSize = 2, .radius = 50};
  world.seaLevel = 0.5F;
  using Spot = std::array<long, 3>;
  std::map<std::pair<Spot, Spot>, int> balance;
  size_t triangles = 0;
  for (const GltfPrimitive& part : groundOfScene(world).primitives) {
    triangles += part.indices.size() / 3;
    const auto spotOf = [&](size_t i) {
      const glm::vec3 at = part.positions[part.indices[i]] * 4.F;
      return Spot{std::lround(at.x), std::lround(at.y), std::lround(at.z)};
    };
    for (size_t i = 0; i < part.indices.size(); ++i) {
      const Spot from = spotOf(i);
      const Spot to = spotOf(i % 3 == 2 ? i - 2 : i + 1);
      balance[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  CHECK(triangles < world.ground.size() * 3 / 2);
  CHECK(std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; }) == 0);
}

}  // namespace
}  // namespace quadrel::test

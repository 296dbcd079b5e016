#include <map>

#include "quadrel/formats/gltf/glb_export.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/tiling/quad_mesh.hpp"
#include "support/channels.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

/// Each cell's colour is its place. Being translucent keeps the texture lossless.
Image bakePlaces(const CellRect& rect, int pixels) {
  return drawn(rect.width() * pixels, rect.height() * pixels, [&](int x, int y) {
    return Rgba(rect.x0 + x / pixels, rect.y0 + y / pixels, rect.patch, 200);
  });
}

struct Point {
  glm::vec3 position;
  glm::vec2 uv;
  glm::vec3 normal;
};

struct Triangle {
  std::array<Point, 3> points;
  int material = 0;  ///< From 0.
};

/// The triangles as assimp sees them, by way of an OBJ file.
std::vector<Triangle> exported(const World& world, const Scratch& scratch,
                               const GlbBudget& budget) {
  writeGlbScene(world, scratch / "a.glb",
                {.baked = true, .water = false, .plants = 0, .budget = budget}, bakePlaces);
  runIn(scratch, "assimp export a.glb a.obj -vds");
  std::map<std::string, std::vector<glm::vec3>> lists;
  std::vector<Triangle> triangles;
  int material = -1;
  std::ifstream file(scratch / "a.obj");
  for (std::string line, word; std::getline(file, line);) {
    std::ranges::replace(line, '/', ' ');
    std::istringstream words(line);
    if (!(words >> word)) continue;
    if (word == "usemtl") ++material;
    if (glm::vec3 v(0); word[0] == 'v' && words >> v.x >> v.y >> v.z) lists[word].push_back(v);
    if (word != "f") continue;
    for (Point& point : triangles.emplace_back(Triangle{{}, material}).points) {
      glm::ivec3 at;
      words >> at.x >> at.y >> at.z;
      point = {lists["v"].at(at.x - 1), lists["vt"].at(at.y - 1), lists["vn"].at(at.z - 1)};
    }
  }
  return triangles;
}

glm::vec3 faceNormal(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.points;
  return glm::normalize(glm::cross(b.position - a.position, c.position - a.position));
}

TEST_CASE("assimp reads a landscape with y up, and each triangle shows its own cell" *
          doctest::skip(kOnWindows)) {
  const Scratch scratch;
  World world(Surface(70, 3), {});
  fillHeights(world, [](CellRef point) { return point.x; });
  const std::vector<Triangle> triangles = exported(world, scratch, {.cellPixels = 32});
  REQUIRE(triangles.size() == 2 * 70 * 3);
  runIn(scratch, "assimp extract a.glb");
  const Image texture = readImage(scratch / "a_img0.png");
  for (const Triangle& triangle : triangles) {
    const auto& [a, b, c] = triangle.points;
    const glm::vec3 middle = (a.position + b.position + c.position) / 3.F;
    const glm::vec2 uv = (a.uv + b.uv + c.uv) / 3.F;
    const glm::ivec2 texel(uv.x * texture.width, (1 - uv.y) * texture.height);
    REQUIRE(texture.at(texel.x, texel.y) == Rgba(middle.x / 2, middle.z / 2, 0, 200));
    REQUIRE(a.position.y == a.position.x / 2);
    REQUIRE(glm::dot(faceNormal(triangle), a.normal) > 0.999F);
    REQUIRE(a.normal.y > 0);
  }
}

TEST_CASE("a coarsened planet faces outward and has no cracks" * doctest::skip(kOnWindows)) {
  const Scratch scratch;
  World world(surfaceOfQuads(cubeQuads(23)), {});
  world.geometry = {.shape = Geometry::Shape::Sphere, .radius = 100};
  const std::vector<Triangle> triangles = exported(world, scratch, {.quads = 150, .texels = 1000});
  CHECK(triangles.size() < world.surface.cellCount() / 2);
  // On a closed surface, each edge is run once in each direction.
  using Place = std::array<long, 3>;
  const auto placeOf = [](const Point& point) {
    const glm::vec3 at = point.position * 4.F;
    return Place{std::lround(at.x), std::lround(at.y), std::lround(at.z)};
  };
  std::map<std::pair<Place, Place>, int> balance;
  for (const Triangle& triangle : triangles) {
    REQUIRE(glm::dot(faceNormal(triangle), triangle.points[0].position) > 0);
    for (int i = 0; i < 3; ++i) {
      const Place from = placeOf(triangle.points[i]);
      const Place to = placeOf(triangle.points[(i + 1) % 3]);
      balance[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  CHECK(std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; }) == 0);
}

TEST_CASE("thousands of patches share a few textures" * doctest::skip(kOnWindows)) {
  const Scratch scratch;
  World world(Surface(std::vector<PatchSize>(3000, {2, 1}), {}), {});
  world.geometry.shape = Geometry::Shape::Bezier;
  for (int index = 0; index < 3000; ++index) {
    BezierPatch& patch = world.geometry.patches.edit().emplace_back();
    for (int i = 0; i < 16; ++i) patch.points[i] = glm::ivec3(3 * index + i % 4, -i / 4, 0);
  }
  const std::vector<Triangle> triangles = exported(world, scratch, {.cellPixels = 24});
  REQUIRE(triangles.size() == 4 * 3000);
  CHECK(triangles.back().material == 1);
}

}  // namespace
}  // namespace quadrel::test

#include "support/frames.hpp"

namespace quadrel::test {
namespace {

// The site selects the first vertex where WEBGL_provoking_vertex allows it, and OpenGL the last.
TEST_CASE("flat varyings are equal at all vertices of a triangle") {
  const World world = preset(Preset::Island, 128);
  Scene scene(world);
  scene.settings = makeAliasedSettings(Quality::High);
  for (const char* viewpoint : {"ground", "air"}) {
    const View view = viewOf(world, viewpoint, {240, 135});
    const Image expected = drawn(scene, view);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    const Image actual = drawn(scene, view);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    CHECK(meanError(actual, expected) < 0.01);
  }
}

}  // namespace
}  // namespace quadrel::test

#include "quadrel/world/editor.hpp"
#include "support/channels.hpp"
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("the host's pixel buffers and offsets do not reach uploads or reads") {
  World world = plain(8, 8, 0);
  TileRenderer renderer(world);
  Editor editor(world, [&](const ChangeSet& changes) { renderer.update(changes); });
  const FlatView view{0, 8, {0, 0}, {64, 64}};
  const auto draw = [&] {
    return pictureOf(view.size, [&](unsigned /*target*/) { renderer.draw(view); });
  };
  const Image before = draw();

  const auto buffer = gl::create<gl::Buffer>(glGenBuffers);
  for (const GLenum target : {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER})
    glBindBuffer(target, buffer.name());
  glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
  editor.paint(std::array{Target{{0, 3, 3}}}, {Corner(9)});
  const Image after = draw();
  CHECK(after != before);
  CHECK(after ==
        pictureOf(view.size, [&](unsigned /*target*/) { TileRenderer(world).draw(view); }));
}

TEST_CASE("a renderer follows a change in the order of layers") {
  World world = preset(Preset::Overworld, 32);
  Scene scene(world);
  Editor editor(world, [&](const ChangeSet& changes) { scene.update(changes); });
  const auto draw = [&] {
    return pictureOf({128, 128}, [&](unsigned target) {
      scene.draw(FlatView{0, 4, {0, 0}, {128, 128}}, 0, target);
    });
  };
  const Image before = draw();
  editor.reorderMaterials(std::array{11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
  CHECK(draw() != before);
  editor.undo();
  CHECK(draw() == before);
}

TEST_CASE("viewpoints stay above ground that is raised over them") {
  World world = preset(Preset::Island, 64);
  fillHeights(world, [&](CellRef point) { return world.geometry.getHeight(point) + 300; });
  const Picker picker(world);
  for (const Viewpoint& viewpoint : world.viewpoints) {
    const glm::vec3 eye = viewOf(world, viewpoint.name, {64, 64}).eye();
    CHECK(!picker.cast({eye, {0, 0, 1}}));
  }
}

}  // namespace
}  // namespace quadrel::test

#pragma once

#include <memory>

#include "quadrel/render/tile_renderer.hpp"

namespace quadrel {

namespace gl {
class Framebuffer;
}

/// Unlit pictures of a world, of any size, with straight alpha. It needs a current context, and
/// changes the bound framebuffer and the viewport.
class TileBaker {
 public:
  explicit TileBaker(const World& world, float softness = kDefaultSoftness);
  TileBaker(const TileBaker&) = delete;
  TileBaker& operator=(const TileBaker&) = delete;
  ~TileBaker();

  /// The pixels of `view`. Art at its own size comes out exactly.
  Image bake(const FlatView& view);
  Image bake(const CellRect& cells, int cellPixels);

  /// Some rows of the whole world from above. A curved world is drawn as if from far overhead.
  Image bakeFromAbove(double cellPixels, int firstRow, int rows);

 private:
  template <typename Draw>
  Image inPieces(glm::ivec2 size, const Draw& draw);

  const World& world_;
  Bounds bounds_;
  TileRenderer renderer_;
  std::unique_ptr<gl::Framebuffer> target_;
};

glm::ivec2 sizeFromAbove(const World& world, double cellPixels);

}  // namespace quadrel

#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include "quadrel/art/art.hpp"
#include "quadrel/render/gl/gl.hpp"
#include "quadrel/render/settings.hpp"

namespace quadrel {

/// A bank on the GPU: an array layer for each block of four images, the masks and the tile table.
class BankTextures {
 public:
  BankTextures(const Bank& bank, float cellSize);

  /// The arrays other than the colours are made the first time that they are needed.
  void bind(Filtering filtering, const Lighting* lighting);
  /// Returns `defines` with the sizes that `cells.glsl` is compiled for.
  gl::Defines appendDefines(gl::Defines defines) const;

 private:
  template <typename ImageOf>
  gl::Texture blocks(gl::Slot slot, const ImageOf& imageOf) const;

  void writeTiles();

  const Bank& bank_;
  float cellSize_;
  float canopy_ = 0;
  gl::Texture colours_;
  gl::Texture normals_;
  bool hasOcclusionMaps_ = false;
  gl::Texture occlusion_;
  gl::Texture masks_;
  gl::Texture tiles_;
};

/// Autotiles on the GPU: an atlas of quarter-tile pieces, and a table that gives the four pieces
/// of each kind and set of neighbours in the current frame of its animation.
class AutotileTextures {
 public:
  explicit AutotileTextures(const Autotiles& kinds);

  void bind(Filtering filtering, double seconds);
  gl::Defines appendDefines(gl::Defines defines) const;

 private:
  const Autotiles& kinds_;
  int pieceSize_ = 4;
  int columnBits_ = 0;
  int levels_ = 1;
  /// For each kind and frame, each piece's place in the atlas.
  std::vector<std::vector<std::array<uint16_t, UINT8_MAX + 1>>> places_;
  std::vector<int> shownFrames_;
  gl::Texture pieces_;
  gl::Texture table_;
};

}  // namespace quadrel

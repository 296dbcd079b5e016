// Where the terrain is so rough that its mesh should be finer than its distance alone requires.
//
// The bias is a smooth function of position, and not a property of a node. Each vertex therefore
// still morphs by its own position alone, and neighbouring nodes meet with no crack and no skirt.
#pragma once

#include "quadrel/render/gl/gl.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

class LodBiasMap {
 public:
  /// Cells between its texels.
  static constexpr int kSpacing = 32;

  /// Whether `world` has a map. Any other has no bias.
  static bool appliesTo(const World& world) {
    return world.geometry.isPlane() && world.surface.isFlatMap();
  }

  /// `world` must outlive it.
  explicit LodBiasMap(const World& world);

  /// Returns the greatest bias over `cells`, from 0 to 1.
  float getMaxBias(const CellRect& cells) const;
  /// Follows a change of the heights of `cells`.
  void update(const CellRect& cells);
  /// Uploads it if it has changed, and binds it as `uLodBias`.
  void bind();

 private:
  uint8_t measureRoughness(int column, int row) const;

  const World& world_;
  GreyImage roughness_{1, 1};  ///< Of the squares between the texels of `bias_`.
  GreyImage bias_{1, 1};
  gl::Texture texture_;  ///< Empty if it is out of date.
};

}  // namespace quadrel

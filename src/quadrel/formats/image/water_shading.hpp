// The unlit colour of water in exports, by its depth.
#pragma once

#include <optional>

#include "quadrel/world/picker.hpp"

namespace quadrel {

/// Colour and opacity from depth 0 at the left to `kOpaqueDepth` at the right. The upper half is
/// the sea, and the lower half fresh water. It approximates `shaders/render/lighting/water.glsl`.
Image makeWaterRamp();

/// Blends a world's water over the image that `TileBaker::bakeFromAbove` draws.
class WaterShader {
 public:
  /// `world` must outlive it.
  WaterShader(const World& world, int cellPixels);

  /// `strip` holds whole rows of that image, from `firstRow`. Transparent pixels stay transparent.
  void shadeStrip(Image& strip, int firstRow) const;

 private:
  struct Sample {
    float depth = 0;  ///< Metres; negative on dry ground.
    bool fresh = false;
  };

  /// `point` is in cells from the image's top left corner.
  Sample sampleWater(glm::ivec2 point) const;

  const World& world_;
  int cellPixels_;
  Image ramp_;
  Bounds bounds_;
  std::optional<Picker> picker_;  ///< For a curved world.
};

}  // namespace quadrel

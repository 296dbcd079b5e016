#include "quadrel/formats/image/water_shading.hpp"

#include <cmath>

#include "quadrel/base/parallel.hpp"

namespace quadrel {

Image makeWaterRamp() {
  Image ramp(256, 4);
  forEachCell({0, 0, 0, ramp.width, ramp.height}, [&](CellRef at) {
    const bool fresh = at.y >= ramp.height / 2;
    const float depth =
        kOpaqueDepth * static_cast<float>(at.x) / static_cast<float>(ramp.width - 1);
    const float shallowness = 1 - depth / kOpaqueDepth;
    const glm::vec3 shallowColour =
        fresh ? glm::vec3(0.02F, 0.1F, 0.115F) : glm::vec3(0.05F, 0.33F, 0.33F);
    const glm::vec3 colour =
        glm::mix(glm::vec3(0.008F, 0.05F, 0.115F), shallowColour, std::pow(shallowness, 4.F));
    const float transmittance = 0.8F * std::pow(shallowness, 6.F) / (fresh ? 1 + 2.5F * depth : 1);
    ramp.at(at.x, at.y) =
        Rgba(255.F * glm::vec4(glm::pow(colour, glm::vec3(1 / 2.2F)), 1 - transmittance) + 0.5F);
  });
  return ramp;
}

WaterShader::WaterShader(const World& world, int cellPixels)
    : world_(world),
      cellPixels_(cellPixels),
      ramp_(makeWaterRamp()),
      bounds_(roughBounds(world.surface, world.geometry)) {
  if (!world.geometry.isPlane()) picker_.emplace(world);
}

WaterShader::Sample WaterShader::sampleWater(glm::ivec2 point) const {
  const Geometry& geometry = world_.geometry;
  const float seaLevel = world_.seaLevel.value_or(kNoWater);
  if (picker_) {
    const glm::vec2 offset = glm::vec2(point) * geometry.cellSize;
    const std::optional<Hit> hit = picker_->cast(
        {{bounds_.low.x + offset.x, bounds_.high.y - offset.y, bounds_.high.z + bounds_.radius()},
         {0, 0, -1}});
    return {hit ? seaLevel - geometry.altitudeOf(hit->position) : 0};
  }
  const PatchSize size = world_.surface.patch(0);
  const CellRef clamped{0, std::min(point.x, size.width), std::min(point.y, size.height)};
  const float level = world_.waterLevelAt(clamped);
  if (level == kNoWater) return {-geometry.cellSize};
  return {level - geometry.positionAt(world_.surface, clamped).z, level > seaLevel};
}

void WaterShader::shadeStrip(Image& strip, int firstRow) const {
  const int firstSampleRow = firstRow / cellPixels_;
  Grid<Sample> samples((strip.width - 1) / cellPixels_ + 2,
                       (firstRow + strip.height - 1) / cellPixels_ - firstSampleRow + 2);
  parallelFor(samples.height, [&](int y) {
    for (int x = 0; x < samples.width; ++x) samples.at(x, y) = sampleWater({x, firstSampleRow + y});
  });
  const auto getFraction = [&](int pixel) {
    return (static_cast<float>(pixel) + 0.5F) / static_cast<float>(cellPixels_);
  };
  const float texelsPerMetre = static_cast<float>(ramp_.width - 1) / kOpaqueDepth;
  parallelFor(strip.height, [&](int y) {
    const Sample* upper = &samples.at(0, (firstRow + y) / cellPixels_ - firstSampleRow);
    const Sample* lower = upper + samples.width;
    const float rowFraction = getFraction((firstRow + y) % cellPixels_);
    for (int cell = 0; cell + 1 < samples.width; ++cell) {
      const float leftDepth = glm::mix(upper[cell].depth, lower[cell].depth, rowFraction);
      const float rightDepth = glm::mix(upper[cell + 1].depth, lower[cell + 1].depth, rowFraction);
      if (leftDepth <= 0 && rightDepth <= 0) continue;
      const Rgba* colours = &ramp_.at(0, upper[cell].fresh ? ramp_.height - 1 : 0);
      Rgba* pixels = &strip.at(cell * cellPixels_, y);
      for (int x = 0; x < std::min(cellPixels_, strip.width - cell * cellPixels_); ++x) {
        const float depth = glm::mix(leftDepth, rightDepth, getFraction(x));
        if (depth <= 0) continue;
        const glm::ivec4 water(
            colours[static_cast<int>(std::min(depth, kOpaqueDepth) * texelsPerMetre)]);
        pixels[x] = Rgba(
            (glm::ivec3(water) * water.a + glm::ivec3(pixels[x]) * (255 - water.a) + 127) / 255,
            pixels[x].a);
      }
    }
  });
}

}  // namespace quadrel

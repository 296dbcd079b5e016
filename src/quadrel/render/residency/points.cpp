// Computes the ground's shape at each point between the samples of a node.
#include "quadrel/art/noise.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/render/residency/cell_atlas.hpp"

namespace quadrel {
namespace {

constexpr float kTintRange = 1.25F;

glm::vec3 unitOr(glm::vec3 vector, glm::vec3 otherwise) {
  const float squared = glm::dot(vector, vector);
  return squared > 0 ? vector * (1 / std::sqrt(squared)) : otherwise;
}

/// `levels` run from 0 to 255.
Rgba quantised(glm::vec4 levels) { return {glm::ivec4(glm::clamp(levels, 0.F, 255.F) + 0.5F)}; }
glm::vec3 levelsOf(glm::vec3 direction) { return direction * 127.F + 128.F; }

constexpr int kRowsAtOnce = 36;

/// Noise with features from a few cells to a few dozen wide. Tiles average to flat colours at that
/// scale, and this hides their repetition in the middle distance.
struct MacroVariation {
  float brightness = 0;  ///< From about -1 to 1.
  float height = 0;      ///< In cell widths.
};

/// Adds three octaves to `variations`, less those that would alias on samples `step` cells apart.
void addMacroVariation(std::span<const glm::vec3> positions, float cellSize, int step,
                       MacroVariation* variations) {
  const PositionArray array(positions, std::identity());
  for (const float featureSize : {1.7F, 4.6F, 13.F}) {
    const float weight = std::min(featureSize / static_cast<float>(step) - 0.4F, 1.F);
    if (weight <= 0) continue;
    const Noise noise{static_cast<uint32_t>(featureSize), 1.35F * featureSize * cellSize};
    for (int i = 0; const float value : noise(array)) {
      variations[i].brightness += 0.55F * weight * value;
      variations[i++].height -= 0.42F * weight * featureSize * std::abs(value);
    }
  }
}

}  // namespace

Points computePoints(const World& world, const Node& node, const PointOptions& options) {
  const Geometry& geometry = world.geometry;
  const int step = 1 << node.sampleBits();
  const glm::ivec2 steps = node.stepsOf(node.sampleBits());
  const CellRect cells = node.edited.value_or(node.cells);
  const auto sampleNear = [&](glm::ivec2 point, int margin) {
    return glm::clamp(((point - node.origin()) >> node.sampleBits()) + margin, glm::ivec2(0),
                      steps);
  };
  const glm::ivec2 first = sampleNear({cells.x0, cells.y0}, -kPointReach - 1);
  const glm::ivec2 last = sampleNear({cells.x1, cells.y1}, kPointReach + 1) - first;
  const auto pointAt = [&](int x, int y) {
    const glm::ivec2 index = first + glm::ivec2(x, y);
    const glm::ivec2 at =
        node.origin() + glm::min(index * step, node.extent()) + glm::max(index - steps, 0) * step;
    return CellRef{node.cells.patch, at.x, at.y};
  };

  // Further from a mesh's small patches, two of them would not find the same points.
  const int apron = options.occlusion && world.capabilities.simplification ? kPointReach : 1;
  const PatchSize size = world.surface.patch(node.cells.patch);
  Grid<glm::vec3> positions(last.x + 1 + 2 * apron, last.y + 1 + 2 * apron);
  Grid<MacroVariation> variations(positions.width, positions.height);
  parallelRanges(positions.height, kRowsAtOnce, [&](int top, int bottom) {
    for (int y = top; y < bottom; ++y) {
      const bool besideRow = y < apron || y > last.y + apron;
      for (int x = besideRow ? apron : 0; x < positions.width - (besideRow ? apron : 0); ++x) {
        const CellRef point = pointAt(x - apron, y - apron);
        positions.at(x, y) = size.holds(point.x, point.y)
                                 ? geometry.positionAt(world.surface, point)
                                 : geometry.positionNear(world.surface, point);
      }
    }
    if (options.macroVariation > 0)
      addMacroVariation(
          {&positions.at(0, top), static_cast<size_t>(bottom - top) * positions.width},
          geometry.cellSize, step, &variations.at(0, top));
  });

  const float samplesPerMetre = 1 / (static_cast<float>(step) * geometry.cellSize);
  PointLayers layers;
  layers.fill(Image(last.x + 1, last.y + 1));
  const auto fillRow = [&](int y) {
    const int pitch = positions.width;
    for (int x = 0; x <= last.x; ++x) {
      const glm::vec3* at = &positions.at(x + apron, y + apron);
      const MacroVariation* variation = &variations.at(x + apron, y + apron);
      const glm::vec3 up = geometry.upAt(*at);
      const glm::vec3 across = at[1] - at[-1];
      const glm::vec3 down = at[pitch] - at[-pitch];
      const glm::vec3 normal = unitOr(glm::cross(down, across), up);
      // Only steep ground is lit as if it were rough.
      const float roughness = options.macroVariation * ramp(0.03F, 0.3F, 1 - glm::dot(normal, up));
      const glm::vec3 lift = normal * (roughness * geometry.cellSize);
      const glm::vec3 rough =
          glm::cross(down + lift * (variation[pitch].height - variation[-pitch].height),
                     across + lift * (variation[1].height - variation[-1].height));

      float sky = 0.75F + 0.25F * glm::dot(normal, up);
      if (options.occlusion) {
        // How far the ground round about rises over the tangent plane.
        const glm::vec3 around =
            at[apron] + at[-apron] + at[apron * pitch] + at[-apron * pitch] - 4.F * *at;
        sky *= std::clamp(1 - 0.6F * glm::dot(around, normal) /
                                  (static_cast<float>(apron * step) * geometry.cellSize),
                          0.45F, 1.F);
      }
      glm::vec3 tint(world.getTint(pointAt(x, y)));
      tint *= (1 + (0.07F * options.macroVariation + 0.08F * roughness) * variation->brightness) /
              kTintRange;
      const float overSea = geometry.altitudeOf(*at) - world.waterLevelAt(pointAt(x, y));

      layers[0].at(x, y) = quantised({levelsOf(unitOr(rough, up)), 255 * sky});
      layers[1].at(x, y) = quantised({tint, 192 + 16 * overSea});
      // The tiles' larger copy starts afresh in each patch, which on a mesh would show them all.
      layers[2].at(x, y) = quantised({levelsOf(unitOr(across, {1, 0, 0})),
                                      world.capabilities.simplification ? 255 * roughness : 0});
      layers[3].at(x, y) = {0, 0, 128, 128};
      if (!geometry.takesHeights()) continue;
      const auto getAltitude = [&](int offset) {
        return geometry.altitudeOf(at[offset]) * samplesPerMetre;
      };
      const auto altitude = static_cast<int64_t>(64 * getAltitude(0));
      const glm::vec2 gradient =
          glm::vec2(getAltitude(1) - getAltitude(-1), getAltitude(pitch) - getAltitude(-pitch)) /
          2.F;
      layers[3].at(x, y) = quantised({glm::vec2(altitude >> 8 & 255, altitude & 255),
                                      128.F + 127.F * gradient / (1.F + glm::abs(gradient))});
    }
  };
  parallelRanges(last.y + 1, kRowsAtOnce, [&](int top, int bottom) {
    for (int y = top; y < bottom; ++y) fillRow(y);
  });
  return {first, std::move(layers)};
}

}  // namespace quadrel

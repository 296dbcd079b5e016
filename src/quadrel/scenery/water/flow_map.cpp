#include "quadrel/scenery/water/flow_map.hpp"

namespace quadrel {
namespace {

/// In metres a second, east and north. Water runs faster where it falls more steeply.
glm::vec2 currentAt(const World& world, glm::ivec2 point) {
  const auto fallAlong = [&](glm::ivec2 step) {
    const float before = world.water.at(point - step);
    const float after = world.water.at(point + step);
    return before == kNoWater || after == kNoWater ? 0 : before - after;
  };
  const glm::vec2 fall =
      glm::vec2(fallAlong({1, 0}), fallAlong({0, -1})) / (2 * world.geometry.cellSize);
  const float slope = glm::length(fall);
  if (slope < 1e-4F) return glm::vec2(0);
  return fall / slope * (0.5F + std::min(12 * slope, 2.F));
}

/// A level, then a current.
Grid<glm::vec3> streamsOf(const World& world) {
  const InlandWater& water = world.water;
  if (water.empty()) return {1, 1, {kNoWater, 0, 0}};
  const int step = getFlowMapStep(world);
  const PatchSize size = world.surface.patch(0);
  Grid<glm::vec3> means(size.width / step + 2, size.height / step + 2, {kNoWater, 0, 0});
  Grid<float> weights(means.width, means.height);
  for (const glm::ivec2 point : water.listPoints()) {
    const glm::vec3 stream(water.at(point), currentAt(world, point));
    for (const Vertex vertex : Vertex::all()) {
      const glm::ivec2 texel = point / step + glm::ivec2(offsetOf(vertex).x, offsetOf(vertex).y);
      const glm::vec2 share = step + 1 - glm::abs(point - texel * step);
      float& total = weights.at(texel.x, texel.y);
      glm::vec3& mean = means.at(texel.x, texel.y);
      mean = total == 0
                 ? stream
                 : mean + (stream - mean) * (share.x * share.y / (total + share.x * share.y));
      total += share.x * share.y;
    }
  }
  return means;
}

}  // namespace

int getFlowMapStep(const World& world) {
  const PatchSize size = world.surface.patch(0);
  return std::max(std::max(size.width, size.height) / 1024 + 1, 4);
}

gl::Texture makeFlowMap(const World& world) {
  return gl::makeTexture(gl::Slot::FlowMap, gl::kRgb32Float, streamsOf(world));
}

}  // namespace quadrel

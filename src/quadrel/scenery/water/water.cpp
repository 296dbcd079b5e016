#include "quadrel/scenery/water/water.hpp"

#include <numbers>

#include "quadrel/scenery/water/flow_map.hpp"

namespace quadrel {
namespace {

constexpr int kSectorCount = 48;
constexpr int kRingCount = 24;
constexpr int kReflectionStepCount = 14;

}  // namespace

Water::Water(const World& world) : world_(world) {
  std::vector<glm::vec3> vertices;
  std::vector<uint16_t> indices;
  for (int ring = 0; ring <= kRingCount; ++ring) {
    for (int sector = 0; sector < kSectorCount; ++sector) {
      const double angle = 2 * std::numbers::pi * sector / kSectorCount;
      vertices.emplace_back(std::cos(angle), std::sin(angle), (ring - 1.) / (kRingCount - 1));
      const int a = ring * kSectorCount + sector;
      const int b = ring * kSectorCount + (sector + 1) % kSectorCount;
      for (const int index : {a, a + kSectorCount, b + kSectorCount, a, b + kSectorCount, b})
        if (ring < kRingCount) indices.push_back(index);
    }
  }
  rings_.vertices.set<glm::vec3>(vertices);
  rings_.setIndices(indices);
}

void Water::drawOpenSea(ScenePrograms& programs) const {
  programs.use(SceneProgram::Sea);
  glEnable(GL_CULL_FACE);
  rings_.draw(GL_TRIANGLES, 6 * kRingCount * kSectorCount);
}

void Water::shadeSurface(ScenePrograms& programs, const SceneSettings& settings, const View& view) {
  if (!flowMap_) flowMap_ = makeFlowMap(world_);
  flowMap_.bind();
  const float flowMapSpacing =
      static_cast<float>(getFlowMapStep(world_)) * world_.geometry.cellSize;
  programs.use(SceneProgram::Water)
      .set("uFlowMapDensity", 1 / flowMapSpacing)
      .set("uWaveStrength", settings.waves ? 1.F : 0.F)
      .set("uReflectionStepCount", settings.reflections ? kReflectionStepCount : 0)
      .set("uReflectionJitter", settings.temporalAntiAliasing ? 1.F : 0.F)
      .set("uPixelAngle", 1 / view.focalLength());
  programs.drawFullscreen();
}

void Water::update(const ChangeSet& changes) {
  if (!changes.water.empty()) flowMap_ = {};
}

}  // namespace quadrel

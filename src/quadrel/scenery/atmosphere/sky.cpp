#include "quadrel/scenery/atmosphere/sky.hpp"

#include <numbers>

#include "quadrel/render/residency/noise_textures.hpp"

namespace quadrel {
namespace {

/// The sizes of `atmosphere.glsl`.
constexpr glm::ivec2 kSkyViewTexels(64, 64);
constexpr int kLightRowCount = 2;

/// The moon's irradiance over the sun's. It is far brighter and bluer than the real one, so that
/// the night can be seen.
constexpr glm::vec3 kLunarRatio(3.3e-4F, 4.8e-4F, 7.8e-4F);
/// Below this sine of its elevation, no sunlight reaches the ground or the clouds.
constexpr float kSunsetSine = -0.035F;

/// The sun's path at an equinox, in middle northern latitudes.
glm::vec3 computeSolarDirection(float hour) {
  const float angle = 2 * std::numbers::pi_v<float> * (hour - 6) / kHoursInDay;
  return glm::normalize(
      glm::vec3(std::cos(angle), -0.62F * std::sin(angle), 0.78F * std::sin(angle) + 0.02F));
}

/// The exposure that an incident-light meter would choose for the sun at `solarSine`, with less
/// compensation as the light fails. It is interpolated in stops.
float computeExposure(float solarSine) {
  constexpr std::array<glm::vec2, 9> kStops{{{-0.8F, 9.4F},
                                             {-0.25F, 10.4F},
                                             {-0.14F, 10.2F},
                                             {-0.07F, 8.3F},
                                             {0, 4.4F},
                                             {0.1F, 2.6F},
                                             {0.25F, 2},
                                             {0.5F, 1.55F},
                                             {0.8F, 1.25F}}};
  size_t index = 1;
  while (index + 1 < kStops.size() && kStops[index].x < solarSine) ++index;
  const glm::vec2 low = kStops[index - 1];
  const glm::vec2 high = kStops[index];
  return std::exp2(glm::mix(low.y, high.y, (solarSine - low.x) / (high.x - low.x)));
}

/// The sine of the elevation of a ray that grazes a sphere of `sphereRadius`, from outside it.
float computeGrazingSine(float sphereRadius, float eyeRadius) {
  const float ratio = sphereRadius / eyeRadius;
  return -std::sqrt(std::max(1 - ratio * ratio, 0.F));
}

}  // namespace

SkyState computeSkyState(const World& world, const Bounds& bounds, glm::vec3 eye,
                         const SceneSettings& settings) {
  constexpr float kTopAltitude = 6;  // As in `scattering.glsl`.
  const Geometry& geometry = world.geometry;
  const float baseAltitude = world.seaLevel.value_or(geometry.isPlanet() ? 0 : bounds.low.z);
  SkyState state;
  Atmosphere& air = state.atmosphere;
  air.solarDirection = computeSolarDirection(settings.hour);
  air.eyeAltitude = geometry.altitudeOf(eye) - baseAltitude;
  air.aerosolDensity = std::max(settings.heightFog, 0.F);
  state.lightDirection = air.solarDirection;
  state.solarSine = glm::dot(geometry.upAt(eye), air.solarDirection);

  if (geometry.isPlanet()) {
    // The air is deep for the planet's size, so that the sky is blue from a mountain too. The haze
    // is reduced to match.
    air.groundRadius = 24;
    air.scaleHeight = std::max(geometry.planetRadius() + baseAltitude, 1e-3F) / air.groundRadius;
    air.hazeScale = 0.16F;
    state.tableAltitude = std::max(air.eyeAltitude / air.scaleHeight, 0.01F);
    // One exposure serves both sides, so the night side has a much brighter moon.
    state.lightColour = state.solarColour = glm::vec3(computeExposure(0.6F));
    state.lunarColour = 300.F * kLunarRatio * state.solarColour;
  } else {
    const float size = std::max(bounds.radius(), 500 * geometry.cellSize);
    air.groundRadius = 795;  // The Earth's.
    air.scaleHeight = 2.2F * size;
    air.cloudCover = settings.clouds ? settings.cloudCover : 0;
    air.cloudAltitude = std::max(0.8F * size, 1.5F * (bounds.high.z - baseAltitude));
    state.tableAltitude = 0.03F;
    state.lightColour = state.solarColour = glm::vec3(computeExposure(state.solarSine));
    state.lunarColour = kLunarRatio * state.solarColour;
    if (state.solarSine < kSunsetSine) {
      state.lightDirection = -air.solarDirection;
      state.lightColour =
          state.lunarColour * glm::smoothstep(-kSunsetSine, 0.15F, -state.solarSine);
    }
  }
  const float eyeRadius = air.groundRadius + state.tableAltitude;
  air.horizonSine = computeGrazingSine(air.groundRadius, eyeRadius);
  if (state.tableAltitude > kTopAltitude)
    air.limbSine = computeGrazingSine(air.groundRadius + kTopAltitude, eyeRadius) + 1e-6F;
  return state;
}

Sky::Sky()
    : noise_(makeNoiseTexture()),
      multipleScattering_(gl::Slot::MultipleScattering, gl::kRgb10, {64, 12}),
      table_(gl::Slot::SkyTable, gl::kRgb10, kSkyViewTexels + glm::ivec2(0, kLightRowCount)) {}

void Sky::updateTables(ScenePrograms& programs, const SkyState& state, const FrameBlock& block) {
  const Atmosphere& air = state.atmosphere;
  const std::array scatteringKey{air.groundRadius, air.aerosolDensity};
  const std::array tableKey{air.groundRadius, air.aerosolDensity, state.solarSine,
                            state.tableAltitude};
  if (std::exchange(tableKey_, tableKey) != tableKey) {
    block.send(blockBuffer_);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    if (std::exchange(scatteringKey_, scatteringKey) != scatteringKey) {
      multipleScattering_.framebuffer.bind();
      programs.use(SceneProgram::MultipleScattering);
      programs.drawFullscreen();
    }
    multipleScattering_.texture.bind();
    table_.framebuffer.bind();
    for (const bool isLightRows : {false, true}) {
      glViewport(0, isLightRows ? kSkyViewTexels.y : 0, kSkyViewTexels.x,
                 isLightRows ? kLightRowCount : kSkyViewTexels.y);
      programs.use(isLightRows ? SceneProgram::SkyLight : SceneProgram::SkyView)
          .set("uSolarColour", state.solarColour)
          .set("uLunarColour", state.lunarColour)
          .set("uTableAltitude", state.tableAltitude);
      programs.drawFullscreen();
    }
  }
  table_.texture.bind();
  noise_.bind();
}

void Sky::draw(ScenePrograms& programs, int cloudStepCount, bool isJittered) {
  programs.use(SceneProgram::Sky)
      .set("uCloudStepCount", std::max(cloudStepCount, 1))
      .set("uCloudJitter", isJittered ? 1.F : 0.F);
  glDepthFunc(GL_LEQUAL);
  programs.drawFullscreen();
}

}  // namespace quadrel

// The light that arrives at a surface, and what the air does to it on its way to the eye.
// Fetches with ATMOSPHERE: 3, and 1 for the clouds of a flat world.
#ifndef LIGHT_GLSL
#define LIGHT_GLSL
#include "render/lighting/atmosphere.glsl"
#include "render/lighting/cloud_cover.glsl"

// `sun` and `sky` are already multiplied by the transmittance to the eye.
struct Light {
  vec3 sun;
  vec3 sky;
  vec4 haze;  // The radiance that is scattered into the view ray, then the mean transmittance.
};

// The direct light and the sky's, at `coordinate` in [0, 1] along the sky table's last two rows.
void sampleIrradiance(float coordinate, out vec3 sun, out vec3 sky) {
  float column = clamp(coordinate, 0.0, 1.0) * (kSkyTableSize.x - 1.0);
  sun = uSunColour * fetchSkyTable(vec2(column, kSkyViewSize.y));
  sky = fetchSkyTable(vec2(column, kSkyViewSize.y + 1.0));
}

Light computeLight(vec3 position) {
  Light light = Light(uSunColour, uSkyColour, vec4(0.0, 0.0, 0.0, 1.0));
#ifdef ATMOSPHERE
  float sunSine = dot(getUp(position), uSunDirection);
#ifdef PLANET
  sampleIrradiance(0.5 + 0.5 * sunSine, light.sun, light.sky);
#else
  sampleIrradiance((uEyeAltitude + position.z) / (kMaxLightAltitude * uScaleHeight), light.sun, light.sky);
#endif
  light.sky += light.sun * (0.07 * max(sunSine, 0.0));  // One bounce from the surroundings.
#ifndef PLANET
  light.sun *= sampleCloudShadow(position);
#endif
  float distance = max(length(position), 1e-9);
  vec3 transmittance = computeTransmittance(position / distance, distance);
  light.sun *= transmittance;
  light.sky *= transmittance;
  light.haze = vec4(sampleHazeColour(position / distance) * (1.0 - transmittance), transmittance.g);
#endif
  return light;
}

// The same for ground that may lie under the sea, where the air ends at the water's surface.
Light computeGroundLight(vec3 position) {
#if defined(WATER) && !defined(PLANET)
  if (uWaterEnabled > 0.0) position *= uSeaLevel / min(position.z, min(uSeaLevel, -1e-6));
#endif
  return computeLight(position);
}

#endif

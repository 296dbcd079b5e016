// Fills the table that `atmosphere.glsl` describes.
#include "scenery/atmosphere/scattering.glsl"

uniform vec3 uSolarColour;  // Irradiances over pi, before any extinction. The moon is opposite the sun.
uniform vec3 uLunarColour;
uniform float uTableAltitude;  // In scale heights.

layout(location = 0) out vec4 oColour;

// The radiance along a ray from both lights, and in `opacity` one minus its transmittance.
vec3 computeRadiance(float altitude, vec3 direction, float solarSine, int stepCount, out vec3 opacity) {
  vec3 radiance = vec3(0.0);
#ifdef PLANET
  const int lightCount = 2;
#else
  int lightCount = solarSine < 0.1 ? 2 : 1;  // The moon counts only when the sun is low.
#endif
  for (int index = 0; index < lightCount; ++index) {
    vec3 toLight = makeDirection(solarSine, 0.0) * (index == 0 ? 1.0 : -1.0);
    Scattering ray = integrateScattering(altitude, direction, toLight, stepCount);
    radiance += kPi * ray.radiance * (index == 0 ? uSolarColour : uLunarColour);
    opacity = 1.0 - ray.transmittance;
  }
  return radiance;
}

vec3 computeViewTexel(vec2 texel, float solarSine) {
  bool isHaze = texel.x >= kSkyViewSize.x;
  vec2 uv = vec2(mod(texel.x, kSkyViewSize.x), texel.y) / (kSkyViewSize - 1.0);
  float root = 2.0 * uv.y - 1.0;
  float sine = mix(uHorizonSine, root > 0.0 ? uLimbSine : -1.0, root * root);
  vec3 opacity;
  vec3 radiance = computeRadiance(uTableAltitude, makeDirection(sine, 2.0 * asin(uv.x)), solarSine, 12, opacity);
#ifndef PLANET
  isHaze = isHaze || root < 0.0;  // A flat world has no ground beyond its edge.
#endif
  // The tone curve has no local adaptation, so the dark upper sky is raised as an eye would see it.
  return isHaze ? radiance / max(opacity, 1e-6) : radiance * (1.0 + 1.2 * (1.0 - opacity.b) * (1.0 - opacity.b));
}

// `coordinate` is that of `sampleIrradiance`.
vec3 computeLightTexel(float coordinate, bool isSky, float solarSine) {
#ifdef PLANET
  const float altitude = 0.1;
  solarSine = 2.0 * coordinate - 1.0;
  float lightSine = solarSine;
#else
  float altitude = 0.02 + coordinate * kMaxLightAltitude;
  float lightSine = uSunDirection.z;
#endif
  if (!isSky) return computeTransmittanceToSpace(altitude, lightSine);
  // Cosine-weighted directions, so their mean radiance is the irradiance over pi.
  const int kDirectionCount = 12;
  vec3 sum = vec3(0.0);
  for (int index = 0; index < kDirectionCount; ++index) {
    vec3 direction = makeDirection(sqrt((float(index) + 0.5) / float(kDirectionCount)), 2.4 * float(index) + 0.9);
    vec3 opacity;
    sum += computeRadiance(altitude, direction, solarSine, 6, opacity);
  }
  return sum / float(kDirectionCount);
}

void main() {
  vec2 texel = floor(gl_FragCoord.xy);
  float solarSine = dot(getUp(vec3(0.0)), uSolarDirection);
#ifdef LIGHT_ROWS
  vec3 value = computeLightTexel(texel.x / (kSkyTableSize.x - 1.0), texel.y > kSkyViewSize.y, solarSine);
#else
  vec3 value = computeViewTexel(texel, solarSine);
#endif
  oColour = vec4(sqrt(value / kSkyTableRange), 1.0);
}

// The sky, the sun or the moon, the stars and the clouds. Fetches: 1, and those of `clouds.glsl`.
#include "render/lighting/colour.glsl"
#include "scenery/atmosphere/clouds.glsl"

uniform int uCloudStepCount;
uniform float uCloudJitter;  // 1 if temporal anti-aliasing averages the steps' offsets, otherwise 0.

in vec3 vRay;
flat in vec3 vGroundSun;

layout(location = 0) out vec4 oColour;

// The brightness of the stars: one in some cells of a lattice round the eye.
float sampleStars(vec3 direction) {
  vec3 position = direction * 90.0;
  vec3 hash = fract(floor(position) * vec3(0.1031, 0.1030, 0.0973));
  hash += dot(hash, hash.yxz + 33.33);
  hash = fract((hash.xxy + hash.yxx) * hash.zyx);
  vec3 offset = fract(position) - 0.2 - 0.6 * hash;
  return max(1.0 - 60.0 * dot(offset, offset), 0.0) * hash.x * hash.y * hash.y;
}

void main() {
  vec3 direction = normalize(vRay);
  vec3 radiance = sampleSky(direction);
#ifdef PLANET
  vec3 sun = uSunColour;
  float starBrightness = 0.3 * clamp(1.0 - 30.0 * radiance.b, 0.0, 1.0);
#else
  vec3 sun = vGroundSun * clamp(200.0 * direction.z, 0.0, 1.0);
  float starBrightness = 0.6 * smoothstep(0.06, 0.25, -uSolarDirection.z) * clamp(6.0 * direction.z, 0.0, 1.0);
#endif
  // A disc of about twice the sun's diameter, and its aureole.
  float versine = max(1.0 - dot(direction, uSunDirection), 0.0);
  radiance += sun * (60.0 * clamp(4.0 - 6e4 * versine, 0.0, 1.0) + 2e-4 / (versine + 1e-4) * max(1.0 - 12.0 * versine, 0.0));
  radiance += starBrightness * sampleStars(direction);
  float dither = getDither(gl_FragCoord.xy);
  radiance = addClouds(radiance, direction, uCloudStepCount, mix(0.3, dither, uCloudJitter));
  oColour = vec4(encodeOutput(radiance), 1.0);
#ifndef HDR
  oColour.rgb += (dither - 0.5) / 255.0;  // Prevents banding.
#endif
}

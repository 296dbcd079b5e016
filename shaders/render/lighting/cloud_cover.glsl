// The horizontal shape of the cloud layer, for the sky and for the clouds' shadows.
#ifndef CLOUD_COVER_GLSL
#define CLOUD_COVER_GLSL
#include "frame.glsl"

uniform sampler2D uNoise;  // See `makeNoiseTexture`.

// The noise coordinates of `position`, which drift with the wind.
vec2 getCloudUv(vec3 position) { return (position.xy + uEye.xy) * (0.11 / uCloudAltitude) + uSeconds * 0.0004; }

// Positive within a cloud, and up to about 1 in its middle. Fetches: 1.
float sampleCloudShape(vec2 uv) { return 4.0 * textureLod(uNoise, uv, 0.0).b - 3.0 + 1.9 * uCloudCover; }

// The fraction of the direct light that the clouds transmit to `position`.
float sampleCloudShadow(vec3 position) {
  float distance = max(uCloudAltitude - uEyeAltitude - position.z, 0.0) / max(uSunDirection.z, 0.1);
  float shape = sampleCloudShape(getCloudUv(position + uSunDirection * distance));
  return 1.0 - min(8.0 * uCloudCover, 0.6) * smoothstep(0.0, 0.4, shape);
}

#endif

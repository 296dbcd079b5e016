// Receiving shadows from the cascaded shadow maps. Fetches: 1, or 2 with SOFT_SHADOWS.
//
// A vertex shader projects a position into two cascades, and the fragment shader chooses one.
#ifndef SHADOWS_GLSL
#define SHADOWS_GLSL
#include "frame.glsl"

uniform sampler2DShadow uShadows;  // Has one mipmap level, so `texture` needs no derivatives.

// The nearer of the two cascades that serve at `distance` metres from the eye.
int selectCascade(float distance) { return int(dot(step(uCascadeRadii.xy, vec2(distance)), vec2(1.0))); }

// `extraBias` moves the receiver towards the sun, in metres.
vec3 projectToCascade(int cascade, vec3 position, float extraBias) {
  return (uEyeToShadow[cascade] * vec4(position + uSunDirection * (uCascadeBiases[cascade] + extraBias), 1.0)).xyz;
}

// At most 0 where `cascade` serves alone, and at least 1 where the next one does.
float getNextCascadeWeight(int cascade, vec3 position) {
  return (length(position) / max(uCascadeRadii[cascade], 1e-9) - 0.8) * 5.0;
}

// The visible fraction of the sun. `near.w` is the weight of `far`, and `dither` chooses by it.
float sampleHardShadow(vec4 near, vec3 far, float dither) { return texture(uShadows, near.w > dither ? far : near.xyz); }

// With SOFT_SHADOWS, two bilinear comparisons on a diagonal that `dither` chooses.
float sampleShadow(vec4 near, vec3 far, float dither) {
#ifdef SOFT_SHADOWS
  vec3 coordinates = near.w > dither ? far : near.xyz;
  vec3 offset = (fract(2.0 * dither) < 0.5 ? vec3(0.9, 0.35, 0.0) : vec3(-0.35, 0.9, 0.0)) * uShadowTexelSize;
  return 0.5 * (texture(uShadows, coordinates + offset) + texture(uShadows, coordinates - offset));
#else
  return sampleHardShadow(near, far, dither);
#endif
}

#endif

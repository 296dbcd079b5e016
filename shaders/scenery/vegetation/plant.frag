// A plant's mesh or impostor: LIT, BAKING into an impostor, or else in a shadow map. Fetches: 1, or
// 2 with SOFT_SHADOWS. Images have premultiplied alpha.
// WebGL wants a buffer behind every block that is declared, and baking has none.
#ifdef LIT
#include "render/lighting/colour.glsl"
#include "render/lighting/shadows.glsl"
#endif

#ifdef IMPOSTOR
uniform sampler2D uImpostors;
in vec2 vUv;
flat in vec3 vPicture;
#else
uniform sampler2DArray uFoliage;
in vec3 vUv;
#endif

#ifdef LIT
centroid in vec3 vAmbient;
centroid in vec3 vHaze;
#ifdef SOFT_SHADOWS
centroid in vec3 vSun;
in vec4 vNearShadow;
in vec3 vFarShadow;
#endif
#ifdef PLANET
in float vSeaClearance;
#endif
flat in vec3 vFade;
#elif defined(BAKING)
in vec3 vColour;
in float vHeight;
#endif

#if defined(LIT) || defined(BAKING)
layout(location = 0) out vec4 oColour;
#endif

void main() {
#ifdef LIT
  float dither = getDither(gl_FragCoord.xy);
#else
  const float dither = 0.5;
#endif
#ifdef IMPOSTOR
  vec4 texel = textureLod(uImpostors, vUv + vec2(vPicture.y > dither ? vPicture.z : 0.0, 0.0), vPicture.x);
#else
  vec4 texel = texture(uFoliage, vUv);
#endif
  // The cut is a little under a half, or thin leaves would waste away in the smaller mipmaps.
  float cover = clamp(2.5 * (texel.a - 0.45) + 0.5, 0.0, 1.0);
  vec3 colour = texel.rgb / max(texel.a, 0.01);
#ifdef LIT
#ifdef PLANET
  if (vSeaClearance < 0.0) discard;
#endif
  // Where a mesh gives way to its impostor, each takes the pixels that the other leaves.
#ifdef IMPOSTOR
  if (cover < vFade.y || dither < vFade.x) discard;
#else
  if (cover < vFade.y || dither >= vFade.x) discard;
#endif
  vec3 light = vAmbient;
#ifdef SOFT_SHADOWS
  light += vSun * sampleHardShadow(vNearShadow, vFarShadow, dither);  // The leaves break up its edge.
#endif
  oColour = vec4(encodeOutput(decodeSrgb(colour) * light + vHaze), max(cover, vFade.z));
#elif defined(BAKING)
  if (cover < 0.5 || vHeight < 0.0) discard;
  oColour = vec4(colour * vColour, 1.0);
#else
  if (cover < 0.5) discard;
#endif
}

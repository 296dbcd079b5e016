// The tile shader: the ground's properties at a position, before any light is applied.
// Fetches: those of `cells.glsl`; when LIT, those of `projection.glsl` and 3 more.
#include "frame.glsl"

flat in vec4 vSlot;     // The node's position in the atlas, then its last sample.
flat in vec4 vBlend;    // `uSoftness`, `uHeightBlend`, `uNormalStrength` and `uOverlayCount`.
flat in float vStride;  // Cells from one sample to the next.

#include "render/projection.glsl"
#include "render/inspect.glsl"

#ifdef BAKED
uniform sampler2D uBaked;
#endif

// Returns the sRGB colour at `position`, which is in the node's samples, with straight alpha.
// `filtering` is `uAnisotropy` and `uFootprintScale`.
//
// When LIT, alpha is multiplied by 0.6 + 0.4 * roughness. `normalAndHeight` then gets the normal,
// whose squared length is the visible fraction of the sky, and the signed square root of the height
// above the water over OPAQUE_DEPTH; with BAKED, the baked light instead.
vec4 sampleSurface(vec2 position, vec2 filtering, out vec4 normalAndHeight) {
  vec2 dx = dFdx(position);
  vec2 dy = dFdy(position);
  Footprint footprint = makeFootprint(position, dx, dy, filtering);
  CellPosition location = locateCell(position);

#if defined(NO_GROUND)
  Ground ground = kNoGround;
#elif defined(LIT)
  Ground ground = sampleProjectedGround(location, dx, dy, filtering);
#else
  Ground ground = sampleGround(location.cell, location.uv, footprint);
#endif
  vec4 colour = vec4(ground.colour, 1.0);
#ifdef HOLES
  if (location.cell.x == 0u) colour = vec4(0.0);
#endif

#ifdef LIT
  vec4 normalAndSky = textureLod(uPoints, vec3(location.pointUv, 0.0), 0.0);
  vec4 tintAndHeight = textureLod(uPoints, vec3(location.pointUv, 1.0), 0.0);
  vec4 tangentAndMacroWeight = textureLod(uPoints, vec3(location.pointUv, 2.0), 0.0);
  vec3 macro = ground.macro * (tangentAndMacroWeight.w + ground.canopy);
  colour.rgb *= 1.0 + 1.1 * macro.z;
  vec2 slope = ground.slope * vBlend.z + 0.9 * macro.xy;
  float skyVisibility = normalAndSky.w * ground.skyVisibility;
  float roughness = mix(ground.roughness, 1.0, ground.canopy);  // A canopy has no highlight.
#endif

#ifdef OVERLAYS
  vec4 overlay = sampleOverlays(location.texel, location.uv, footprint);
  colour = overlay + colour * (1.0 - overlay.a);
#ifdef LIT
  slope *= 1.0 - overlay.a;
  skyVisibility = mix(skyVisibility, normalAndSky.w, overlay.a);
  roughness = mix(roughness, 0.9, overlay.a);
#endif
#endif
#ifdef INSPECTING
  colour = inspected(colour, location.cell, location.texel, location.uv, abs(dx) + abs(dy) + 1e-6);
#endif

  normalAndHeight = vec4(0.0);
#ifdef LIT
  colour.rgb *= tintAndHeight.rgb * 1.25;
  vec3 normal = decodeDirection(normalAndSky);
  vec3 tangent = decodeDirection(tangentAndMacroWeight);
  normal = normal * sqrt(max(1.0 - dot(slope, slope), 0.1)) + tangent * slope.x + cross(tangent, normal) * slope.y;
  normal *= sqrt(skyVisibility / dot(normal, normal));
  float height = (tintAndHeight.w * 255.0 - 192.0) / (16.0 * OPAQUE_DEPTH);
  normalAndHeight = (vec4(normal, sign(height) * sqrt(abs(height))) * 127.0 + 128.0) / 255.0;
#ifdef BAKED
  vec2 bakedTexel = vSlot.xy + clamp(position, vec2(0.125), vSlot.zw + 0.875);
  normalAndHeight.w = textureLod(uBaked, 4.0 * bakedTexel / vec2(textureSize(uBaked, 0)), 0.0).r;
#endif
#elif defined(HOLES)
  colour += vec4(uBackground.rgb * uBackground.a, uBackground.a) * (1.0 - colour.a);
#endif
#ifdef HOLES
  colour.rgb /= max(colour.a, 1e-6);
#endif
#ifdef LIT
  colour.a *= 0.6 + 0.4 * roughness;
#endif
  return colour;
}

// The ground in 3D: from its page with PAGED, and otherwise directly from the tile shader. Only this
// shader lights it. Fetches: those of `pages.glsl` or `surface.glsl`, and of `shadows.glsl`.
#ifdef DEPTH_ONLY
void main() {}
#else
#include "render/lighting/shadows.glsl"
#include "render/lighting/water.glsl"

in vec3 vPosition;
in vec2 vUv;
flat in vec2 vFiltering;
#ifdef LIT
flat in vec3 vSunDirection;
centroid in vec3 vSun;
centroid in vec3 vSky;
centroid in vec4 vHaze;
in vec4 vNearShadow;
in vec3 vFarShadow;
#endif

#ifdef PAGED
#include "render/pages.glsl"
#else
#define DIRECT
#ifdef DISTANT
#undef DETAIL
#endif
#include "render/surface.glsl"
#endif

layout(location = 0) out vec4 oColour;

void main() {
  vec4 normalAndHeight;  // `sampleSurface` describes both values.
#ifdef PAGED
  vec4 colour = samplePage(vUv, vFiltering, normalAndHeight);
#else
  vec4 colour = sampleSurface(vUv, vFiltering, normalAndHeight);
#endif

#ifdef LIT
  vec3 albedo = decodeSrgb(min(colour.rgb, 1.0));
#ifdef BAKED
  // Baked light includes the sun's angle. At its brightest it shows the art almost unchanged.
  oColour = vec4(encodeOutput(albedo * (0.8 * vSky + 0.5 * normalAndHeight.w * vSun) + vHaze.rgb), 1.0);
#else
  vec3 normal = (normalAndHeight.xyz * 255.0 - 128.0) / 127.0;
  float skyVisibility = dot(normal, normal);
  normal *= inversesqrt(skyVisibility + 1e-6);
  float roughness = clamp(2.5 * colour.a - 1.5, 0.25, 1.0);
  float shadow = sampleShadow(vNearShadow, vFarShadow, getDither(gl_FragCoord.xy));
#ifdef WATER
  float root = (128.0 - 255.0 * normalAndHeight.w) / 127.0;
  float depth = uWaterEnabled > 0.0 ? root * abs(root) * OPAQUE_DEPTH : -1.0;
#ifdef HDR
  // A shore is wet for a few decimetres above the water: darker, and smoother.
  float wetness = clamp(1.3 + depth / WET_SHORE_HEIGHT * 1.3, 0.0, 1.0);
  albedo *= 1.0 - 0.35 * wetness;
  roughness = depth > 0.0 ? 1.0 : mix(roughness, 0.4, wetness);
#endif
#endif
  vec3 radiance = shadeSurface(albedo, roughness, normal, -normalize(vPosition), vSunDirection, shadow * vSun, skyVisibility * vSky);
#ifdef WATER
  // The shadow is that of the bed, so it fades as the water hides the bed.
  Light light = Light(vSun * mix(shadow, 1.0, clamp(depth / OPAQUE_DEPTH, 0.0, 1.0)), vSky, vHaze);
  oColour = writeSubmergedSurface(radiance, vPosition, depth, vPosition.z + depth, light);
#else
  oColour = vec4(encodeOutput(radiance + vHaze.rgb), 1.0);
#endif
#endif
#ifdef HOLES
  if (colour.a < 0.45) discard;
#endif
#else
  oColour = colour;
#endif
}
#endif

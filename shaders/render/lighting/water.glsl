// The optics of all water: the sea, lakes and rivers.
//
// With HDR, lit passes write only the water's depth, and `scenery/water/water.frag` shades it with
// waves and reflections. Otherwise they shade calm water themselves, at the cost of 1 fetch.
#ifndef WATER_GLSL
#define WATER_GLSL
#include "render/lighting/brdf.glsl"
#include "render/lighting/colour.glsl"
#include "render/lighting/light.glsl"

struct WaterSurface {
  vec3 position;
  vec3 normal;
  float depth;      // Vertically to the bed, in metres, up to OPAQUE_DEPTH.
  float freshness;  // From 0 at sea to 1 inland.
  float foam;
};

// Where the view ray to `bed` meets the sea of a planet, or otherwise water whose height from the
// eye is `level`. `depth` is that of the bed, and is not positive on land.
WaterSurface findWaterSurface(vec3 bed, float depth, float level) {
  float distance = length(bed);
#ifdef PLANET
  vec2 chord = intersectSphere(bed / distance, uSeaLevel);
  if (2.0 * distance > chord.x + chord.y) depth = OPAQUE_DEPTH;  // The bed is beyond the sea's bulge.
  if (chord.y <= chord.x || chord.x < 0.0) depth = 0.0;
  vec3 position = bed * (chord.x / distance);
  const float freshness = 0.0;
#else
  // A river can be above the eye, and then has no intersection before its bed.
  vec3 position = bed * (level < 0.0 && bed.z < 0.0 ? clamp(level / bed.z, 0.01, 1.0) : 1.0);
  float freshness = clamp((level - uSeaLevel) / (0.75 + 0.01 * distance) - 0.7, 0.0, 1.0);
#endif
  return WaterSurface(position, getUp(position), clamp(depth, 0.0, OPAQUE_DEPTH), freshness, 0.0);
}

// The coverage of the surf. `agitation` is 0.5 on average. Distant surf is thinner than a pixel, so
// it is weakened.
float computeSurf(WaterSurface water, float agitation) {
  return max(0.7 - 1.5e-3 * length(water.position), 0.4) * (1.0 - water.freshness) *
         clamp(1.6 * agitation - 0.25 - 3.2 * water.depth, 0.0, 1.0);
}

// The reflected view ray, kept above the horizon.
vec3 getReflectedRay(WaterSurface water) {
  vec3 ray = reflect(normalize(water.position), water.normal);
  vec3 up = getUp(water.position);
  return ray + up * max(0.01 - dot(ray, up), 0.0);
}

// The radiance of the sky along `ray`, as it reaches the eye from the water.
vec3 sampleReflectedSky(vec3 ray, Light light) {
#if defined(ATMOSPHERE) && !defined(PLANET)
  return sampleSky(ray) * light.haze.a;
#else
  return light.sky;
#endif
}

// The radiance at the eye. `bed` and `reflection` are radiances that have crossed the air, without
// its haze. `light.sun` includes the shadow on the water.
vec3 shadeWater(WaterSurface water, vec3 bed, vec3 reflection, Light light) {
  float distance = length(water.position);
  vec3 toEye = -water.position / distance;
  float cosine = clamp(dot(toEye, water.normal), 0.0, 1.0);
  vec3 irradiance = light.sky + light.sun * max(dot(getUp(water.position), uSunDirection), 0.0);

  // Beer-Lambert extinction, for each metre down to the bed and up the refracted ray. Fresh water
  // carries peat, which absorbs blue.
  vec3 extinction = mix(vec3(0.36, 0.085, 0.075), vec3(0.6, 0.36, 0.42), water.freshness);
  vec3 transmittance = exp(-extinction * (water.depth * (2.5 - 0.5 * cosine))) * (1.0 - smoothstep(0.3, 1.0, water.depth / OPAQUE_DEPTH));
  vec3 volumeAlbedo = mix(vec3(0.003, 0.026, 0.058), vec3(0.005, 0.026, 0.04), water.freshness);
  vec3 radiance = mix(volumeAlbedo * irradiance, bed, transmittance);

  // Waves that are smaller than a pixel act as roughness, which also limits the grazing reflectance.
  float alpha = mix(0.05, 0.2 - 0.12 * water.freshness, distance / (distance + 150.0));
  radiance = mix(radiance, reflection, evaluateFresnel(cosine, 0.025, 1.0 - 2.2 * alpha));
  radiance += light.sun * min(evaluateGgx(water.normal, toEye, uSunDirection, alpha, 0.02), 40.0);
  radiance = mix(radiance, 0.8 * irradiance, water.foam);
  // The shore's ramp widens with distance, so that it stays about a pixel wide.
  return mix(bed, radiance, min(water.depth / min(0.04 + 8e-4 * distance, 0.3), 1.0)) + light.haze.rgb;
}

// Approximates a sine with a period of 1.
vec2 evaluateRipple(vec2 phase) {
  phase = fract(phase) - 0.5;
  return phase * (8.0 - 16.0 * abs(phase));
}

// The output of a lit pass for a surface with `radiance`, which lies `depth` metres under water at
// `level`. With HDR, alpha falls from 1 on land to 0 at OPAQUE_DEPTH.
vec4 writeSubmergedSurface(vec3 radiance, vec3 position, float depth, float level, Light light) {
  WaterSurface water = findWaterSurface(position, depth, level);
#ifdef HDR
  return vec4(radiance + light.haze.rgb, 1.0 - water.depth / OPAQUE_DEPTH);
#else
  vec3 dry = radiance + light.haze.rgb;
#ifdef PLANET
  light = computeLight(water.position);  // Vertices are too far apart for a shell of air.
#else
  // Two crossing ripples, each bent by the other, need no fetch.
  vec2 uv = uWaveOrigin.xy + water.position.xy;
  vec2 bend = evaluateRipple(vec2(0.25 * uv.x - 0.125 * uv.y, 0.09375 * uv.x + 0.203125 * uv.y));
  vec2 ripple = evaluateRipple(vec2(uv.x + 0.375 * uv.y, 0.875 * uv.y - 0.625 * uv.x) + 0.35 * bend - uSeconds * vec2(0.5, 0.37));
  water.normal.xy = (ripple * (1.3 + bend.yx) + bend) * max(0.012 - 1.4e-4 * length(water.position), 0.0);
#endif
  water.foam = computeSurf(water, 0.5);
  vec3 wet = shadeWater(water, radiance, sampleReflectedSky(getReflectedRay(water), light), light);
  return vec4(applyToneMapping(water.depth > 0.0 ? wet : dry), 1.0);
#endif
}

#endif

// Shades the water whose depth the lit passes left in alpha. `composite.frag` masks the pixels.
// Fetches: about 24, and those of the reflected ray.
#include "render/lighting/shadows.glsl"
#include "render/lighting/water.glsl"
#include "scenery/atmosphere/clouds.glsl"
#include "scenery/water/flow_map.glsl"
#include "scenery/water/reflections.glsl"

uniform sampler2D uSceneColour;
uniform float uWaveStrength;  // 0 or 1.
uniform int uReflectionStepCount;
uniform float uReflectionJitter;  // 1 if temporal anti-aliasing averages the steps' offsets, otherwise 0.
uniform float uPixelAngle;        // In radians.

in vec2 vUv;
in vec3 vRay;

layout(location = 0) out vec4 oColour;

// The slope and the height of noise that repeats after `period` metres, filtered to `pixelSize`.
vec3 sampleWave(vec2 position, float period, vec2 velocity, float pixelSize) {
  return textureLod(uNoise, position / period + uSeconds * velocity, log2(256.0 * pixelSize / period)).rgb - 0.5;
}

// Sets the normal and the foam of `water`. Returns the relative brightness of the caustics under it.
float addWaves(inout WaterSurface water, vec2 current) {
  float distance = length(water.position);
  // Between the lengths of the pixel's two axes on the water.
  float pixelSize = uPixelAngle * distance * inversesqrt(abs(dot(water.position, water.normal)) / distance + 0.01);
  vec3 position = uWaveOrigin + water.position;
#ifdef PLANET
  position.xy += position.z * vec2(1.0, -1.0);
#endif
  vec3 swell = sampleWave(position.xy, 128.0, vec2(0.004, 0.002), pixelSize);
  vec3 ripple = sampleWave(position.yx, 16.0, vec2(-0.011, 0.014), pixelSize);
  // Two copies drift with the current, and each restarts while the other is shown.
  vec2 ages = fract(0.7 * uSeconds + vec2(0.25, 0.75)) * 2.0 - 1.0;
  const vec2 kBreeze = vec2(0.021, -0.017);
  vec3 eddy = mix(sampleWave(position.xy - 0.7 * ages.x * current, 4.0, kBreeze, pixelSize),
                  sampleWave(position.xy - 0.7 * ages.y * current, 4.0, kBreeze, pixelSize), abs(ages.x));
  float speed = length(current);
  vec3 slopes = uWaveStrength * mix(vec3(0.3, 0.35, 0.16), vec3(0.02, 0.04 + 0.06 * speed, 0.07 + 0.16 * speed), water.freshness);
  water.normal = normalize(water.normal + vec3(slopes.x * swell.xy + slopes.y * ripple.yx + slopes.z * eddy.xy, 0.0));

  float agitation = swell.z + 1.2 * ripple.z + 0.9 * eddy.z + 0.2 * sin(1.1 * uSeconds + 9.0 * water.depth);
  float rapids = clamp(0.3 * (speed - 1.7) + 1.8 * eddy.z + 0.9 * ripple.z, 0.0, 0.6) * clamp(speed - 1.2, 0.0, 1.0);
  water.foam = max(computeSurf(water, 0.5 + uWaveStrength * agitation), uWaveStrength * rapids);
  float ridge = max(1.0 - 9.0 * abs(eddy.z + ripple.z), 0.0);
  return 1.0 + uWaveStrength * (0.7 * ridge * ridge - 0.2) * min(2.0 * water.depth, 1.0) * clamp(1.0 - 12.0 * pixelSize, 0.0, 1.0);
}

void main() {
  vec4 scene = texelFetch(uSceneColour, ivec2(gl_FragCoord.xy), 0);
  float depth = (1.0 - scene.a) * OPAQUE_DEPTH;
  float inverseDepth = fetchInverseDepth(vUv, getDepthTransform());
  bool isFar = inverseDepth <= kInfinitelyFar;

#ifdef PLANET
  vec3 bed = vRay / max(inverseDepth, 0.1 / length(uPlanetCentre));
  const vec3 flow = vec3(0.0);
  const float level = 0.0;
#else
  vec3 bed = vRay * (isFar ? uSeaLevel / min(vRay.z, -1e-5) : 1.0 / inverseDepth);
  vec3 flow = isFar ? vec3(uSeaLevel, 0.0, 0.0) : sampleFlowMap(bed);
  // The bed and its depth give the level too, to within the mesh's error. The flow map is coarse.
  float tolerance = 0.15 + 0.01 * length(bed);
  float level = isFar ? uSeaLevel : clamp(flow.x, bed.z + depth - tolerance, depth > 0.9 * OPAQUE_DEPTH ? 1e30 : bed.z + depth + tolerance);
#endif
  WaterSurface water = findWaterSurface(bed, depth, level);
  vec3 up = water.normal;
  float caustics = addWaves(water, flow.yz);
  float distance = length(water.position);
  float dither = getDither(gl_FragCoord.xy);

  Light light = computeLight(water.position);
  int cascade = selectCascade(distance);
  float shadow = sampleShadow(vec4(projectToCascade(cascade, water.position, 0.0), getNextCascadeWeight(cascade, water.position)),
                              projectToCascade(cascade + 1, water.position, 0.0), dither);
  // The last cascade covers only the world, and the open sea lies beyond it.
  light.sun *= isFar ? 1.0 : mix(shadow, 1.0, smoothstep(0.7, 1.0, depth / OPAQUE_DEPTH) * (1.0 - water.freshness));

  // Refraction shifts the bed, unless that would sample something above the water.
  vec2 shift = (uEyeToClip * vec4(water.normal - up, 0.0)).xy * (0.35 * min(depth, 2.0) / (distance + 1.0));
  vec4 refracted = textureLod(uSceneColour, vUv + shift, 0.0);
  vec3 bedRadiance = max((refracted.a < 1.0 - 0.5 * (1.0 - scene.a) ? refracted.rgb : scene.rgb) - light.haze.rgb, 0.0);

  vec3 ray = getReflectedRay(water);
  vec3 reflection = sampleReflectedSky(ray, light);
#ifndef PLANET
  // The sea's waves blur the clouds away.
  reflection = mix(reflection, addClouds(reflection, ray, 1, 0.3), 0.2 + 0.8 * water.freshness);
#endif
  // Distant waves are smaller than a pixel, and would only scatter the hits.
  vec3 calmRay = reflect(water.position / distance, up);
  float tracedWeight = clamp(5.0 - 8.0 * dot(calmRay, up), 0.0, 1.0);
  vec3 hit = traceReflection(water.position, mix(calmRay, ray, 0.15 + 0.7 / (1.0 + 0.02 * distance)),
                             tracedWeight > 0.0 ? uReflectionStepCount : 0, uReflectionJitter * dither);
  vec4 reflected = textureLod(uSceneColour, hit.xy, 0.0);
  reflection = mix(reflection, max(reflected.rgb - light.haze.rgb, 0.0), hit.z * tracedWeight * step(0.9, reflected.a));

  oColour = vec4(shadeWater(water, bedRadiance * mix(1.0, caustics, shadow), reflection, light), 1.0);
}

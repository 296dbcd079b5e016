// The atmosphere's constants, and lookups in the sky table that `sky_table.frag` fills.
//
// The table's left half has the sky's radiance by azimuth and elevation. Its right half has the mean
// source function along the same rays: the colour that an infinitely deep haze would have. Two more
// rows have the direct light's transmittance and the sky's irradiance over pi.
#ifndef ATMOSPHERE_GLSL
#define ATMOSPHERE_GLSL
#include "frame.glsl"

uniform sampler2D uSkyTable;

// Vertical optical depths, near those of the Earth's air.
const vec3 kRayleighDepth = vec3(0.05, 0.122, 0.3);
const float kAerosolDepth = 0.035;
const float kAerosolFalloff = 5.0;  // The air's scale height over the aerosol's.

const vec2 kSkyViewSize = vec2(32.0, 64.0);
const vec2 kSkyTableSize = kSkyViewSize * vec2(2.0, 1.0) + vec2(0.0, 2.0);
const float kSkyTableRange = 8.0;   // Texels hold the square root of a value over this.
const float kMaxLightAltitude = 0.5;  // Of the last two rows on a flat world, in scale heights.

vec3 fetchSkyTable(vec2 texel) {
  vec3 root = textureLod(uSkyTable, (texel + 0.5) / kSkyTableSize, 0.0).rgb;
  return root * root * kSkyTableRange;
}

// Texels are densest at the horizon and at the sun's azimuth.
vec2 getSkyTexel(vec3 direction) {
  vec3 up = getUp(vec3(0.0));
  float sine = dot(direction, up);
  float solarSine = dot(uSolarDirection, up);
  float azimuthCosine = (dot(direction, uSolarDirection) - sine * solarSine) *
                        inversesqrt(max((1.0 - sine * sine) * (1.0 - solarSine * solarSine), 1e-8));
  float rise = sine - uHorizonSine;
  float fraction = sqrt(min(rise / ((rise > 0.0 ? uLimbSine : -1.0001) - uHorizonSine), 1.0));
  vec2 uv = vec2(sqrt(clamp(0.5 - 0.5 * azimuthCosine, 0.0, 1.0)), 0.5 + (rise > 0.0 ? 0.5 : -0.5) * fraction);
  return uv * (kSkyViewSize - 1.0);
}

vec3 sampleSky(vec3 direction) { return fetchSkyTable(getSkyTexel(direction)); }
vec3 sampleHazeColour(vec3 direction) { return fetchSkyTable(getSkyTexel(direction) + vec2(kSkyViewSize.x, 0.0)); }

// The distances at which a ray from the eye enters and leaves a sphere round the planet's centre.
// They are equal if it misses.
vec2 intersectSphere(vec3 direction, float radius) {
  float closest = dot(uPlanetCentre, direction);
  vec3 offset = uPlanetCentre - direction * closest;
  float halfChord = sqrt(max(radius * radius - dot(offset, offset), 0.0));
  return vec2(closest - halfChord, closest + halfChord);
}

// The transmittance from the eye over `distance` metres along `direction`.
vec3 computeTransmittance(vec3 direction, float distance) {
  const vec2 kFalloffs = vec2(1.0, kAerosolFalloff);
#ifdef PLANET
  // Three-point Gauss quadrature within the shell, for the air and the aerosol.
  vec2 span = clamp(intersectSphere(direction, (uGroundRadius + 4.0) * uScaleHeight), 0.0, distance);
  vec3 steps = span.x + (span.y - span.x) * vec3(0.113, 0.5, 0.887);
  vec3 radii = sqrt(dot(uPlanetCentre, uPlanetCentre) + steps * (steps - 2.0 * dot(uPlanetCentre, direction)));
  vec3 altitudes = max(radii / uScaleHeight - uGroundRadius, 0.0);
  const vec3 kWeights = vec3(0.278, 0.444, 0.278);
  vec2 columns = (span.y - span.x) * vec2(dot(kWeights, exp(-altitudes)), dot(kWeights, exp(-kAerosolFalloff * altitudes)));
#else
  vec2 ends = max(uEyeAltitude + vec2(0.0, direction.z * distance), 0.0) / uScaleHeight;
  vec2 rises = max(abs(ends.y - ends.x), 1e-3) * kFalloffs;
  vec2 columns = distance * exp(-min(ends.x, ends.y) * kFalloffs) * (1.0 - exp(-rises)) / rises;
#endif
  columns *= kFalloffs * (uHazeScale / uScaleHeight);
  return exp(-kRayleighDepth * columns.x - kAerosolDepth * uAerosolDensity * columns.y);
}

#endif

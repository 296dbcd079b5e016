// Scattering in a spherical atmosphere of air, aerosol and ozone, after Hillaire, "A Scalable and
// Production Ready Sky and Atmosphere Rendering Technique" (2020). Lengths are in scale heights, z is
// up, and the light's irradiance is 1.
#include "render/lighting/atmosphere.glsl"

uniform sampler2D uMultipleScattering;  // Fourth roots, by the light's sine and the altitude.

const float kPi = 3.14159265;
const float kTopAltitude = 6.0;
const vec3 kOzoneDepth = vec3(0.026, 0.046, 0.002);
const vec3 kFalloffs = vec3(1.0, kAerosolFalloff, 1.0 / 3.0);  // Of the air, the aerosol and the ozone.

// `columns` are the amounts of the three components, over those above a point on the ground.
vec3 computeOpticalDepth(vec3 columns) {
  return kRayleighDepth * columns.x + kAerosolDepth * uAerosolDensity * columns.y + kOzoneDepth * columns.z;
}

// The transmittance from `altitude` to space, along a ray whose elevation has `sine`. It uses
// Schüler's approximation of the Chapman function, so it needs no table.
vec3 computeTransmittanceToSpace(float altitude, float sine) {
  vec3 radii = (uGroundRadius + altitude) * kFalloffs;
  vec3 horizontal = sqrt(0.5 * kPi * radii);
  vec3 columns = exp(-altitude * kFalloffs) * horizontal / ((horizontal - 1.0) * abs(sine) + 1.0);
  if (sine < 0.0) {
    vec3 lowest = radii * sqrt(max(1.0 - sine * sine, 1e-4));
    columns = 2.0 * sqrt(0.5 * kPi * lowest) * exp(min(uGroundRadius * kFalloffs - lowest, 20.0)) - columns;
  }
  return exp(-computeOpticalDepth(columns));
}

struct Scattering {
  vec3 radiance;
  vec3 transmittance;
  vec3 transfer;  // The radiance that a uniform field of radiance 1 would scatter into the ray.
};

// Integrates a ray from `altitude` until it meets the ground or leaves the atmosphere.
Scattering integrateScattering(float altitude, vec3 direction, vec3 toLight, int stepCount) {
  float radius = uGroundRadius + altitude;
  float closest = -radius * direction.z;
  float toTop = closest * closest + (kTopAltitude - altitude) * (radius + uGroundRadius + kTopAltitude);
  float toGround = closest * closest - altitude * (radius + uGroundRadius);
  bool hitsGround = toGround > 0.0 && closest > 0.0;
  float start = max(closest - sqrt(max(toTop, 0.0)), 0.0);
  float span = max((hitsGround ? closest - sqrt(toGround) : closest + sqrt(max(toTop, 0.0))) - start, 1e-3);

#ifdef ISOTROPIC
  const vec2 phases = vec2(0.25 / kPi);
#else
  const float kAsymmetry = 0.7;
  float cosine = dot(direction, toLight);
  vec2 phases = vec2(0.75 * (1.0 + cosine * cosine),
                     (1.0 - kAsymmetry * kAsymmetry) * pow(1.0 + kAsymmetry * (kAsymmetry - 2.0 * cosine), -1.5)) * (0.25 / kPi);
#endif

  Scattering result = Scattering(vec3(0.0), vec3(1.0), vec3(0.0));
  for (int index = 0; index < stepCount; ++index) {
    // From within the atmosphere, the steps are shortest near the eye, where it is densest.
    vec2 ends = (float(index) + vec2(0.0, 1.0)) / float(stepCount);
    ends = start + span * (start > 0.0 ? ends : ends * ends);
    vec3 position = vec3(0.0, 0.0, radius) + direction * (0.5 * (ends.x + ends.y));
    float sampleAltitude = max(length(position) - uGroundRadius, 0.0);
    float lightSine = dot(normalize(position), toLight);
    // The last factor fades the air out, so that a planet's halo has no edge.
    vec3 densities = exp(-sampleAltitude * kFalloffs) * kFalloffs * (1.0 - smoothstep(0.4, 1.0, sampleAltitude / kTopAltitude));
    vec3 air = kRayleighDepth * densities.x;
    float aerosol = 0.92 * kAerosolDepth * uAerosolDensity * densities.y;
    vec3 source = (air * phases.x + aerosol * phases.y) * computeTransmittanceToSpace(sampleAltitude, lightSine);
#ifndef ISOTROPIC
    vec3 root = textureLod(uMultipleScattering, vec2(0.5 + 0.5 * sign(lightSine) * sqrt(abs(lightSine)), sampleAltitude / kTopAltitude), 0.0).rgb;
    source += (air + aerosol) * (root * root * root * root);
#endif
    vec3 extinction = computeOpticalDepth(densities) + 1e-9;
    vec3 transmittance = exp(-extinction * (ends.y - ends.x));
    vec3 weight = result.transmittance * (1.0 - transmittance) / extinction;
    result.radiance += source * weight;
    result.transfer += (air + aerosol) * weight;
    result.transmittance *= transmittance;
  }
#ifdef ISOTROPIC
  const float kGroundAlbedo = 0.2;
  if (hitsGround) result.radiance += result.transmittance * computeTransmittanceToSpace(0.0, toLight.z) * (max(toLight.z, 0.0) * kGroundAlbedo / kPi);
#endif
  return result;
}

// A unit vector from the sine of its elevation and its azimuth in radians.
vec3 makeDirection(float sine, float azimuth) {
  return vec3(sqrt(max(1.0 - sine * sine, 0.0)) * vec2(cos(azimuth), sin(azimuth)), sine);
}

// A layer of cumulus over a flat world, marched as a volume. Fetches: 4 for each step.
#include "render/lighting/light.glsl"

flat in vec3 vCloudSun;
flat in vec3 vCloudAmbient;

// Returns `sky` as it appears through the clouds along `direction`. `dither` offsets the steps.
vec3 addClouds(vec3 sky, vec3 direction, int stepCount, float dither) {
#ifdef PLANET
  return sky;
#else
  const float kThickness = 0.3;  // Over the layer's altitude.
  float baseHeight = uCloudAltitude - uEyeAltitude;
  float fade = smoothstep(0.0, 0.1, direction.z) * clamp(4.0 * baseHeight / uCloudAltitude, 0.0, 1.0) * min(20.0 * uCloudCover, 1.0);
  if (fade <= 0.0) return sky;
  vec3 ray = direction / (direction.z + 0.04);  // The offset stands for the layer's curvature.
  // A few steps cannot resolve a dense cloud, so it is thinner and softer then.
  float resolution = float(stepCount) / (float(stepCount) + 3.0);
  float opticalStep = 8.0 * mix(1.3, min(length(ray), 3.0), resolution) * resolution / float(stepCount);
  float level = log2(length(ray)) - 0.5;  // Distant billows would alias.
  float forward = max(dot(direction, uSunDirection), 0.0);
  vec3 sun = vCloudSun * (0.85 + 0.12 * forward / (1.06 - forward));

  float transmittance = 1.0;
  vec2 weights = vec2(0.0);  // Of the sun and of the ambient light.
  for (int index = 0; index < stepCount && transmittance > 0.02; ++index) {
    float height = (float(index) + dither) / float(stepCount);
    vec2 uv = getCloudUv(ray * (baseHeight + height * kThickness * uCloudAltitude));
    // Billows erode the shape. It narrows towards the top, and is rounded at the base.
    float billows = 0.75 * textureLod(uNoise, 3.1 * uv + vec2(0.05, -0.04) * height, level - 1.0).a + 0.3 * textureLod(uNoise, 9.7 * uv - vec2(0.45, 0.3) * height, level + 0.7).a - 0.55;
    float shape = sampleCloudShape(uv) + billows;
    float density = clamp((1.0 + 3.0 * resolution) * (shape - 0.8 * height * height - 0.25 * max(1.0 - 6.0 * height, 0.0)), 0.0, 1.0);
    float sunwardHeight = height + 0.3 * uSunDirection.z;
    float sunward = sampleCloudShape(uv + 0.012 * uSunDirection.xy) + 0.5 * billows - 0.8 * sunwardHeight * sunwardHeight;
    float opacity = 1.0 - exp(-density * opticalStep);
    weights += transmittance * opacity * vec2(1.0 / (1.0 + 5.0 * max(sunward, 0.0)), 0.9 + 0.6 * height);
    transmittance *= 1.0 - opacity;
  }
  vec3 visibility = fade * computeTransmittance(direction, 0.6 * baseHeight * length(ray));
  return mix(sky, sky * transmittance + sun * weights.x + vCloudAmbient * weights.y, visibility);
#endif
}

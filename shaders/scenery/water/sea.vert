// The open sea: rings round the point under the eye, out to the horizon. They only select the
// pixels, and carry the light.
#include "render/lighting/light.glsl"

layout(location = 0) in vec3 aRing;  // A direction, then the ring in [0, 1]. Below 0 is the centre.

out vec3 vPosition;
out vec3 vSun;
out vec3 vSky;
out vec4 vHaze;

void main() {
  vec3 up = getUp(vec3(0.0));
#ifdef PLANET
  float radius = uSeaLevel;
  float height = length(uPlanetCentre) - radius;
  float horizon = radius * (acos(radius / (radius + height)) + 0.02);
#else
  float height = -uSeaLevel;
  float horizon = 2e3 * height + 1e5;
#endif
  float nearest = min(height / 2.0, horizon / 8.0);
  float distance = aRing.z < 0.0 ? 0.0 : nearest * pow(horizon / nearest, aRing.z);
  vec3 east = normalize(cross(up, vec3(0.3, 0.9, 0.01)));
  vec3 outward = east * aRing.x + cross(up, east) * aRing.y;
#ifdef PLANET
  // Lifted a little, so that flat facets do not cut into the sphere.
  float lifted = radius + 0.02 * height + 0.06 * distance * distance / radius;
  vPosition = lifted * (outward * sin(distance / radius) + up * cos(distance / radius)) + uPlanetCentre;
#else
  vPosition = outward * distance - up * height;
#endif
  Light light = computeLight(vPosition);
  vSun = light.sun;
  vSky = light.sky;
  vHaze = light.haze;
  gl_Position = uEyeToClip * vec4(vPosition, 1.0);
  gl_Position.z = gl_Position.w * (1.0 - 1.0 / 1048576.0);  // Behind all ground, before the sky.
}

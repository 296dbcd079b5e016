#include "render/lighting/water.glsl"

in vec3 vPosition;
centroid in vec3 vRadiance;
centroid in vec3 vSun;
centroid in vec3 vSky;
centroid in vec4 vHaze;

layout(location = 0) out vec4 oColour;

void main() {
#ifdef WATER
  oColour = writeSubmergedSurface(vRadiance, vPosition, uSeaLevel - vPosition.z, uSeaLevel, Light(vSun, vSky, vHaze));
#else
  oColour = vec4(encodeOutput(vRadiance + vHaze.rgb), 1.0);
#endif
}

#include "render/lighting/water.glsl"

in vec3 vPosition;
in vec3 vSun;
in vec3 vSky;
in vec4 vHaze;

layout(location = 0) out vec4 oColour;

void main() {
  oColour = writeSubmergedSurface(vec3(0.0), vPosition, OPAQUE_DEPTH, uSeaLevel, Light(vSun, vSky, vHaze));
#ifdef PLANET
  vec2 chord = intersectSphere(normalize(vPosition), uSeaLevel);
  if (chord.y <= chord.x) discard;
#endif
}

// The isotropic radiance from all orders of scattering after the first, as a geometric series.
#define ISOTROPIC
#include "scenery/atmosphere/scattering.glsl"

in vec2 vUv;

layout(location = 0) out vec4 oColour;

void main() {
  const int kDirectionCount = 24;
  float root = 2.0 * vUv.x - 1.0;
  vec3 toLight = makeDirection(root * abs(root), 0.0);
  vec3 radiance = vec3(0.0);
  vec3 transfer = vec3(0.0);
  for (int index = 0; index < kDirectionCount; ++index) {
    vec3 direction = makeDirection((2.0 * float(index) + 1.0) / float(kDirectionCount) - 1.0, 2.4 * float(index));
    Scattering ray = integrateScattering(vUv.y * kTopAltitude, direction, toLight, 10);
    radiance += ray.radiance / float(kDirectionCount);
    transfer += ray.transfer / float(kDirectionCount);
  }
  oColour = vec4(sqrt(sqrt(radiance / (1.0 - transfer))), 1.0);
}

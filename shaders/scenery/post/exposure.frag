// Meters the frame, and returns a gain for its exposure. Fetches: 64, for one pixel.
#include "render/lighting/colour.glsl"

uniform sampler2D uSceneColour;  // A small copy.

layout(location = 0) out vec4 oColour;

void main() {
  float mean = 0.0;
  for (int index = 0; index < 64; ++index)
    mean += min(getLuminance(textureLod(uSceneColour, (vec2(index & 7, index >> 3) + 0.5) / 8.0, 0.0).rgb), 2.0) / 64.0;
  // The correction is partial, so snow stays bright and the night stays dark.
  oColour = vec4(vec3(clamp(sqrt(0.3 / max(mean, 1e-6)), 0.7, 1.25)), 1.0);
}

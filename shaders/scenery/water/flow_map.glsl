// The level and the current of inland water, from `makeFlowMap`. Fetches: 4.
#include "frame.glsl"

uniform sampler2D uFlowMap;
uniform float uFlowMapDensity;  // Texels a metre.

// The water's height from the eye near `position`, then its current in metres a second.
vec3 sampleFlowMap(vec3 position) {
  vec2 coordinates = (position.xy + uEye.xy) * vec2(uFlowMapDensity, -uFlowMapDensity);
  ivec2 last = textureSize(uFlowMap, 0) - 1;
  vec4 sum = vec4(0.0);
  for (int corner = 0; corner < 4; ++corner) {
    vec2 texel = floor(coordinates) + vec2(corner & 1, corner >> 1);
    vec3 flow = texelFetch(uFlowMap, clamp(ivec2(texel), ivec2(0), last), 0).xyz;
    vec2 weights = 1.001 - abs(coordinates - texel);
    sum += flow.x > -1e29 ? vec4(flow.x - uEye.z, flow.yz, 1.0) * (weights.x * weights.y) : vec4(0.0);
  }
  // The current is not normalised, so it slows where the map's water ends, as at a river's mouth.
  return vec3(max(sum.w > 0.0 ? sum.x / sum.w : position.z, uSeaLevel), sum.yz);
}

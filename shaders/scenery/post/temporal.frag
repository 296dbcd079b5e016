// Temporal anti-aliasing, after Karis, "High Quality Temporal Supersampling" (2014). Fetches: 11, or
// 2 with STILL, which averages frames whose view is the same.
#include "render/lighting/colour.glsl"
#include "scenery/post/depth.glsl"

uniform sampler2D uSceneColour;
uniform sampler2D uHistory;
uniform float uHistoryWeight;
uniform mat4 uEyeToPreviousClip;  // With the current frame's jitter.

in vec2 vUv;
in vec3 vRay;

layout(location = 0) out vec4 oColour;

// Samples are averaged after this compression, so that one bright sample cannot dominate a pixel.
vec3 compressRange(vec3 colour) { return colour / (1.0 + getLuminance(colour)); }
vec3 expandRange(vec3 colour) { return colour / max(1.0 - getLuminance(colour), 1e-3); }

vec3 fetchCurrent(ivec2 offset) {
  ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(uSceneColour, 0) - 1);
  return compressRange(texelFetch(uSceneColour, pixel, 0).rgb);
}

// A Catmull-Rom filter from five bilinear fetches, which omits the corners. A bilinear one alone
// would blur the history a little more on every frame.
vec3 sampleHistory(vec2 uv) {
  vec2 size = vec2(textureSize(uHistory, 0));
  vec2 texel = floor(uv * size - 0.5) + 0.5;
  vec2 t = uv * size - texel;
  vec2 before = -0.5 * t * (1.0 - t) * (1.0 - t);
  vec2 after = -0.5 * t * t * (1.0 - t);
  vec2 inner = 1.0 - before - after;
  vec2 middle = (texel + t * (0.5 + t * (2.0 - 1.5 * t)) / inner) / size;
  vec4 outer = vec4(texel - 1.0, texel + 2.0) / size.xyxy;
  vec4 weights = vec4(before, after) * inner.yxyx;
  vec3 sum = textureLod(uHistory, middle, 0.0).rgb * (inner.x * inner.y) +
             textureLod(uHistory, vec2(outer.x, middle.y), 0.0).rgb * weights.x +
             textureLod(uHistory, vec2(middle.x, outer.y), 0.0).rgb * weights.y +
             textureLod(uHistory, vec2(outer.z, middle.y), 0.0).rgb * weights.z +
             textureLod(uHistory, vec2(middle.x, outer.w), 0.0).rgb * weights.w;
  return max(sum / (inner.x * inner.y + dot(weights, vec4(1.0))), 0.0);
}

void main() {
  vec3 current = fetchCurrent(ivec2(0));
  float weight = uHistoryWeight;
#ifdef STILL
  vec3 history = compressRange(texelFetch(uHistory, ivec2(gl_FragCoord.xy), 0).rgb);
#else
  vec4 previous = uEyeToPreviousClip * vec4(vRay, fetchInverseDepth(vUv, getDepthTransform()));
  vec2 uv = 0.5 * previous.xy / max(previous.w, 1e-6) + 0.5;
  // Resampling blurs the history, and fast motion hides aliasing, so the history then counts less.
  weight *= 1.0 - min(0.04 * length((uv - vUv) * vec2(textureSize(uHistory, 0))), 0.6);
  if (uv != clamp(uv, 0.0, 1.0)) weight = 0.0;
  vec3 history = compressRange(sampleHistory(clamp(uv, 0.0, 1.0)));

  // History outside the range of the current neighbourhood belongs to something else.
  vec3 minimum = current;
  vec3 maximum = current;
  for (int index = 0; index < 4; ++index) {
    vec3 neighbour = fetchCurrent(2 * ivec2(index & 1, index >> 1) - 1);
    minimum = min(minimum, neighbour);
    maximum = max(maximum, neighbour);
  }
  history = clamp(history, minimum, maximum);
#endif
  oColour = vec4(expandRange(weight > 0.0 ? mix(current, history, weight) : current), 1.0);
}

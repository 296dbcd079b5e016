// Screen-space reflections: follows a ray across the depth buffer. Fetches: up to `stepCount` + 4.
#include "scenery/post/depth.glsl"

// A position's texture coordinates, then its inverse depth.
vec3 projectToScreen(vec4 clip) { return vec3(0.5 * clip.xy + 0.5 * clip.w, 1.0) / clip.w; }

// Returns the texture coordinates of what the ray hits, then a confidence that is 0 for a miss.
vec3 traceReflection(vec3 origin, vec3 direction, int stepCount, float dither) {
  vec2 depthTransform = getDepthTransform();
  vec3 start = projectToScreen(uEyeToClip * vec4(origin, 1.0));
  vec4 vanishingPoint = uEyeToClip * vec4(direction, 0.0);
  if (vanishingPoint.w < 0.01) return vec3(0.0);
  vec3 span = vec3(projectToScreen(vanishingPoint).xy, 0.0) - start;
  span *= clamp((step(0.0, span.y) - start.y) / (span.y + 1e-9), 0.0, 1.0);

  float before = 0.0;
  float after = 0.0;
  bool isHit = false;
  for (int index = 1; index <= stepCount && !isHit; ++index) {
    float fraction = (float(index) - dither) / float(stepCount);
    before = after;
    after = fraction * (0.25 + 0.75 * fraction);
    vec3 point = start + span * after;
    float surface = fetchInverseDepth(point.xy, depthTransform);
    // A surface that is well in front of the ray only hides it.
    isHit = surface > max(point.z, 2.0 * kInfinitelyFar) && surface < min(1.02 * start.z, 1.6 * (start.z + span.z * before));
  }
  for (int index = 0; index < 4 && isHit; ++index) {
    float middle = 0.5 * (before + after);
    vec3 point = start + span * middle;
    if (fetchInverseDepth(point.xy, depthTransform) > max(point.z, 2.0 * kInfinitelyFar)) after = middle; else before = middle;
  }
  vec2 uv = start.xy + span.xy * after;
  return vec3(uv, isHit ? smoothstep(0.0, 0.06, min(uv.y, 1.0 - uv.y)) : 0.0);
}

// Reads the scene's depth buffer.
#ifndef DEPTH_GLSL
#define DEPTH_GLSL
#include "frame.glsl"

uniform sampler2D uSceneDepth;

// The scale and the offset that turn a depth into one over the distance along the view's axis.
vec2 getDepthTransform() {
  mat4 rows = transpose(uEyeToClip);
  return vec2(2.0, -1.0 - dot(rows[2].xyz, rows[3].xyz)) / rows[2].w;
}

const float kInfinitelyFar = 1e-9;

// One over that distance, which is linear across a plane on the screen. The sky, the open sea and
// whatever was clamped to the far plane are `kInfinitelyFar`.
float fetchInverseDepth(vec2 uv, vec2 depthTransform) {
  float depth = textureLod(uSceneDepth, uv, 0.0).r;
  return depth > 1.0 - 1.0 / 65536.0 ? kInfinitelyFar : depthTransform.x * depth + depthTransform.y;
}

#endif

// A rectangle of ground, square on; see `CellQuad`.
#include "frame.glsl"

layout(location = 0) in vec2 aCorner;
layout(location = 1) in vec4 aTarget;
layout(location = 2) in vec4 aSource;
layout(location = 3) in vec4 aSlot;
layout(location = 4) in vec2 aStride;

out vec2 vUv;
#ifndef PAGED
flat out vec4 vSlot;
flat out vec4 vBlend;
flat out float vStride;
#endif

void main() {
  bvec2 far = greaterThan(aCorner, vec2(0.5));
  gl_Position = vec4(mix(aTarget.xy, aTarget.zw, far), 0.0, 1.0);
  vUv = mix(aSource.xy, aSource.zw, far);
#ifdef PAGED
  vUv *= uPageTexelSize;
#else
  vSlot = aSlot;
  vBlend = vec4(uSoftness, uHeightBlend, uNormalStrength, uOverlayCount);
  vStride = aStride.x;
#endif
}

// A model as it looks from each elevation, side by side: the frames of its impostor.
#include "scenery/vegetation/impostor.glsl"

uniform vec2 uShape;  // Its radius and extent.

layout(location = 0) in vec3 aPosition;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec4 aColour;
layout(location = 4) in float aFrame;

out vec3 vUv;
out vec3 vColour;
out float vHeight;

void main() {
  float elevation = radians(90.0) * aFrame / (FRAMES - 1.0);
  vec3 toEye = vec3(0.0, -cos(elevation), sin(elevation));
  vec3 from = aPosition - vec3(0.0, 0.0, 0.5);
  vec2 at = vec2(from.x, dot(from, vec3(0.0, toEye.z, -toEye.y))) / impostorReach(uShape, toEye.z);
  gl_Position = vec4((at.x + 1.0 + 2.0 * aFrame) / FRAMES - 1.0, at.y, -dot(from, toEye) / uShape.y, 1.0);
  vUv = vec3(aUv, aColour.a);
  vColour = aColour.rgb / 255.0;
  vHeight = aPosition.z;
}

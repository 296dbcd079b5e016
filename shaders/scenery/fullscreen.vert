// One triangle over the whole viewport, at the far plane.
#include "render/lighting/light.glsl"

out vec2 vUv;
out vec3 vRay;  // The view ray, scaled so that it advances one metre along the view's axis.
#ifdef SKY_LIGHT
flat out vec3 vGroundSun;  // The direct light at the ground's level, with no shadow.
flat out vec3 vCloudSun;
flat out vec3 vCloudAmbient;
#endif

void main() {
#ifdef SKY_LIGHT
  sampleIrradiance(0.0, vGroundSun, vCloudAmbient);
  sampleIrradiance(1.0, vCloudSun, vCloudAmbient);
#endif
  vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(2.0 * vUv - 1.0, 1.0, 1.0);
  mat4 rows = transpose(uEyeToClip);
  vRay = inverse(transpose(mat3(rows[0].xyz, rows[1].xyz, rows[3].xyz))) * gl_Position.xyw;
}

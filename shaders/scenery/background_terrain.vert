// The generated land round a map. It is lit here, since it has no finer detail than its vertices.
#include "render/lighting/colour.glsl"
#include "render/lighting/light.glsl"

layout(location = 0) in vec4 aPosition;  // Then how far it is lifted, for each metre from the eye.
layout(location = 1) in vec4 aNormal;    // Then the opacity of the mist that hides it.
layout(location = 2) in vec4 aColour;

out vec3 vPosition;
centroid out vec3 vRadiance;
centroid out vec3 vSun;
centroid out vec3 vSky;
centroid out vec4 vHaze;

void main() {
  vPosition = toEyeSpace(aPosition.xyz);
  vPosition.z += aPosition.w * length(vPosition);
  Light light = computeGroundLight(vPosition);
  vSun = light.sun;
  vSky = light.sky;
  vHaze = light.haze;
  vRadiance = decodeSrgb(aColour.rgb / 255.0) * ((0.75 + 0.25 * aNormal.z) * light.sky + max(dot(aNormal.xyz, uSunDirection), 0.0) * light.sun);
#ifdef SPECULAR
  vRadiance += 0.03 * light.sky + 0.01 * light.sun;  // About what the ground's specular lobe adds.
#endif
#ifndef WATER
  vRadiance *= 1.0 - aNormal.w;
  vHaze.rgb = mix(vHaze.rgb, sampleSky(normalize(vPosition)), aNormal.w);
#endif
  // The near and far planes are fitted to the map alone, and must not clip this.
  gl_Position = uEyeToClip * vec4(vPosition, 1.0);
  gl_Position.z = max(min(gl_Position.z, gl_Position.w * (1.0 - 1.0 / 65536.0)), -0.999 * gl_Position.w - 1e-5);
}

// From linear light to the display, with the scene's depth. Fetches: 4.
#include "frame.glsl"
#include "render/lighting/colour.glsl"

uniform sampler2D uSceneColour;
uniform sampler2D uSceneDepth;
uniform sampler2D uBloom;
uniform sampler2D uExposure;
uniform float uBloomWeight;

in vec2 vUv;

layout(location = 0) out vec4 oColour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 radiance = mix(texelFetch(uSceneColour, pixel, 0).rgb, textureLod(uBloom, vUv, 0.0).rgb, uBloomWeight);
  // The dither prevents banding. It is constant in time, so that a still view does not flicker.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
  oColour = vec4(applyToneMapping(radiance * texelFetch(uExposure, ivec2(0), 0).r) + dither / 255.0, 1.0);
  gl_FragDepth = texelFetch(uSceneDepth, pixel, 0).r;
}

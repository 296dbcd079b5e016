// Multiplies the scene by its ambient occlusion, which two bilinear fetches blur. The depth is a
// mask: 1 where there is water, so that an early depth test skips the rest. Fetches: 3.
uniform sampler2D uSceneColour;
uniform sampler2D uOcclusion;

in vec2 vUv;

layout(location = 0) out vec4 oColour;

void main() {
  vec2 offset = 0.6 / vec2(textureSize(uOcclusion, 0));
  float occlusion = 0.5 * (textureLod(uOcclusion, vUv - offset, 0.0).r + textureLod(uOcclusion, vUv + offset, 0.0).r);
  vec4 scene = texelFetch(uSceneColour, ivec2(gl_FragCoord.xy), 0);
  oColour = vec4(scene.rgb * occlusion, 1.0);
  gl_FragDepth = scene.a < 1.0 ? 1.0 : 0.0;
}

// Blurs one level of the bloom pyramid, and mixes in the blurred level below it. Fetches: 8.
uniform sampler2D uSceneColour;
uniform sampler2D uBloom;

in vec2 vUv;

layout(location = 0) out vec4 oColour;

vec4 sampleBlurred(sampler2D level) {
  vec2 texelSize = 1.0 / vec2(textureSize(level, 0));
  vec2 first = vec2(0.9, 0.4) * texelSize;
  vec2 second = vec2(-0.4, 0.9) * texelSize;
  return 0.25 * (textureLod(level, vUv + first, 0.0) + textureLod(level, vUv - first, 0.0) +
                 textureLod(level, vUv + second, 0.0) + textureLod(level, vUv - second, 0.0));
}

void main() { oColour = mix(sampleBlurred(uSceneColour), sampleBlurred(uBloom), 0.6); }

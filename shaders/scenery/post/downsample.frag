// A box filter that divides the size by four. Fetches: 4.
uniform sampler2D uSceneColour;

in vec2 vUv;

layout(location = 0) out vec4 oColour;

void main() {
  vec2 texelSize = 1.0 / vec2(textureSize(uSceneColour, 0));
  oColour = vec4(0.0);
  for (int index = 0; index < 4; ++index)
    oColour += 0.25 * textureLod(uSceneColour, vUv + texelSize * (2.0 * vec2(index & 1, index >> 1) - 1.0), 0.0);
}

uniform sampler2D uNoise;

in vec2 vAt;

layout(location = 0) out vec4 oColour;

void main() { oColour = texture(uNoise, vAt); }

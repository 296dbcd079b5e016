in vec4 vColour;

layout(location = 0) out vec4 oColour;

void main() { oColour = vColour; }

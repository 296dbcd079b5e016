// Lines that lie on the ground. Pulling them a little towards the eye keeps them above it.
uniform mat4 uMarkerToClip;  // From positions relative to the eye, with no jitter.

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec4 aColour;

out vec4 vColour;

void main() {
  gl_Position = uMarkerToClip * vec4(aPosition * 0.97, 1.0);
  vColour = aColour / 255.0;
}

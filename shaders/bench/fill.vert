// The benchmark's floor: one triangle over the whole viewport.
uniform vec2 uOffset;

out vec2 vAt;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
  vAt = corner + uOffset;
}

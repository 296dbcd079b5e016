#include "canvas.hpp"

namespace quadrel::art {

void Canvas::raise(const Field& field, float amount) {
  for (int i = 0; i < count(); ++i) height[i] += amount * field[i];
}

void Canvas::mottle(const Field& field, vec3 amount) {
  for (int i = 0; i < count(); ++i) colour[i] *= glm::max(1.0F + amount * field[i], 0.1F);
}

void Canvas::stain(const Field& field, float from, float to, vec3 paint, float opacity) {
  for (int i = 0; i < count(); ++i) {
    colour[i] = mix(colour[i], paint, opacity * smoothstep(from, to, field[i]));
  }
}

void Canvas::occlude(float radius, float depth, vec3 shade) {
  const Field surroundings = blurred(height, static_cast<int>(radius * samplesPerCell() / 2));
  for (int i = 0; i < count(); ++i) {
    colour[i] *= mix(vec3(1), shade, smoothstep(-0.5F * depth, depth, surroundings[i] - height[i]));
  }
}

}  // namespace quadrel::art

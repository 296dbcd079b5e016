// A plant near the eye, as its mesh.
#include "scenery/vegetation/plants.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec4 aColour;  // Then its picture.
layout(location = 4) in float aPlant;

out vec3 vUv;

void main() {
  Plant plant = plantAt(int(aPlant));
  vec3 east = normalize(cross(vec3(0.3, 0.9, 0.01), plant.up));
  east = east * cos(plant.turn) + cross(plant.up, east) * sin(plant.turn);
  mat3 frame = mat3(east, cross(plant.up, east), plant.up);
  vec3 position = placeOn(plant, frame * aPosition * plant.height);
  // Leaves flutter as the boughs bend.
  position += plant.up * (0.25 * length(plant.bend) * length(aPosition.xy) * sin(5.0 * uSeconds + dot(aPosition, vec3(31.0, 23.0, 17.0))));
  gl_Position = uEyeToClip * vec4(position, 1.0);
  vUv = vec3(aUv, aColour.a);
  shadePlant(plant, position, position, mix(plant.ground, frame * aNormal, plant.model.z), aColour.rgb / 255.0);
}

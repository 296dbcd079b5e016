// A run of plants, each as a picture on a quad. Without LIT they face the sun, to cast shadows.
#include "scenery/vegetation/impostor.glsl"
#include "scenery/vegetation/plants.glsl"

uniform float uMinCasterExtent;  // In metres.
uniform float uCasterBias;       // Moves a caster towards the sun, in metres.

layout(location = 0) in vec4 aVertex;  // The corner, and the plant's place in its run.
layout(location = 1) in float aRun;

out vec2 vUv;
flat out vec3 vPicture;  // The mipmap level, the share of the next frame, and the step to that.

void main() {
  Plant plant = plantAt(int(aRun) * RUN_LENGTH + int(aVertex.z));
  mat4 rows = transpose(uEyeToClip);
  vec3 middle = plant.foot + plant.up * (0.5 * plant.height);
  float extent = plant.height * plant.model.y;
#ifdef LIT
  vec3 toEye = -normalize(middle);
  float pixels = uFocalLength / length(middle);
  bool shown = plant.meshShare < 1.0;
#else
  vec3 toEye = -normalize(rows[2].xyz);
  float pixels = uFocalLength;
  bool shown = extent >= uMinCasterExtent;
#endif
  // From straight above, the picture's top is the screen's.
  float rise = dot(toEye, plant.up);
  vec3 right = normalize(cross(plant.up + 0.3 * max(rise - 0.7, 0.0) * normalize(rows[1].xyz), toEye) + 1e-6);
  vec3 upward = cross(toEye, right);
  vec2 corner = 2.0 * aVertex.xy - 1.0;
  vec2 reach = impostorReach(plant.model.xy, rise) * plant.height;
  vec3 offset = right * (corner.x * reach.x) + upward * (corner.y * reach.y);
  // Grass leans with the ground under it, and a crown does not.
  vec3 position = middle + offset + plant.bend * aVertex.y * 0.7 +
                  plant.up * (dot(plant.slope, right) * corner.x * reach.x * clamp(1.3 - plant.height / (3.0 * uPlantScale), 0.0, 1.0));
#ifdef LIT
  // Brought forward, so that the ground does not cut off what stands in front of the middle.
  position *= max(1.0 - 0.7 * plant.model.x * plant.height / length(middle), 0.3);
#else
  position += toEye * uCasterBias;
#endif
  gl_Position = shown && extent > 0.0 ? uEyeToClip * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);

  float frame = asin(clamp(rise, 0.0, 1.0)) / radians(90.0) * (FRAMES - 1.0);
  float lower = min(floor(frame), FRAMES - 2.0);
  // Half of them are mirrored, for variety.
  vec2 within = vec2(plant.turn < 3.14 ? aVertex.x : 1.0 - aVertex.x, aVertex.y);
  float level = log2(plant.model.w / (2.0 * sqrt(reach.x * reach.y) * pixels + 1e-9));
  // Samples stay half a texel inside their frame, at the coarser of the two levels.
  float inset = 0.5 * exp2(clamp(level + 1.0, 0.0, 5.0)) / plant.model.w;
  vUv = (vec2(lower, 0.0) + mix(vec2(inset), vec2(1.0 - inset), within)) * plant.frames.xy + vec2(0.0, plant.frames.z);
  vPicture = vec3(level, 10.0 * (frame - lower) - 4.5, plant.frames.x);
#ifdef LIT
  // A crown is lit as a ball.
  vec3 ball = 0.9 * (right * corner.x + upward * corner.y) + 0.6 * toEye + 0.15 * plant.up;
  shadePlant(plant, position, middle + 0.55 * offset, mix(plant.ground, ball, plant.model.z), vec3(1.0));
#endif
}

// A plant of the pool, for the vertex shaders of meshes and impostors. Fetches: 2, and when LIT those
// of `light.glsl`.
#include "render/lighting/colour.glsl"
#include "render/lighting/light.glsl"
#include "render/lighting/shadows.glsl"
#include "render/lod_bias.glsl"

uniform usampler2D uPlants;  // See `PooledPlant`.
// For each model: its radius, extent and roundness, and the texels across an impostor's frame; then
// a frame's size and the row's start in the atlas.
uniform vec4 uModels[2 * MODELS];
uniform float uPlantScale;   // See `plantScaleOf`.
uniform float uPlantRange;   // See `SceneSettings`.
uniform float uMeshRange;
uniform float uWind;
uniform float uFocalLength;  // In pixels.
uniform float uAlphaToCoverage;  // 0 or 1.
uniform vec3 uViewer;        // In world space. In a shadow pass it is not the eye.

struct Plant {
  vec3 foot;  // From the eye.
  vec3 up;
  vec3 slope;  // The ground rises by its dot product with a step.
  vec3 ground;  // The normal there.
  vec3 tint;
  vec3 bend;  // Where the wind takes its top.
  vec4 model;
  vec4 frames;
  float height;
  float turn;
  float translucency;
  float meshShare;  // From 1 where it is a mesh, to 0 where it is an impostor.
};

vec4 bytesOf(uint word) { return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u); }
vec4 signedBytesOf(uint word) { return bytesOf(word ^ 0x80808080u) - 128.0; }

// How much higher the ground is drawn than it is, as its mesh coarsens with distance.
float riseOfMesh(uvec4 bytes, float distance) {
  float level = max(ceil(log2(distance / uMorphDistance)), 0.0);
  float part = clamp(distance / (uMorphDistance * exp2(level)) * 3.0 - 2.0, 0.0, 1.0);
  float morphed = min(level + part, 6.0);
  vec2 first = signedBytesOf(bytes.z).zw * vec2(2.0, 4.0) * max(1.0 - abs(morphed - vec2(1.0, 2.0)), 0.0);
  vec4 rest = signedBytesOf(bytes.w) * vec4(8.0, 16.0, 32.0, 64.0);
  return (first.x + first.y + dot(rest, max(1.0 - abs(morphed - vec4(3.0, 4.0, 5.0, 6.0)), 0.0))) * uCellSize / 128.0;
}

Plant plantAt(int index) {
  int row = textureSize(uPlants, 0).x / 2;
  ivec2 texel = ivec2(2 * (index & (row - 1)), int((float(index) + 0.5) / float(row)));
  vec4 place = uintBitsToFloat(texelFetch(uPlants, texel, 0));
  uvec4 bytes = texelFetch(uPlants, texel + ivec2(1, 0), 0);
  vec4 traits = bytesOf(bytes.x);

  Plant plant;
  plant.foot = toEyeSpace(place.xyz);
#ifdef PLANET
  plant.up = normalize(place.xyz + vec3(0.0, 0.0, 1e-9));
#else
  plant.up = vec3(0.0, 0.0, 1.0);
#endif
  plant.ground = vec3(signedBytesOf(bytes.y).w, signedBytesOf(bytes.z).xy) / 127.0;
  plant.slope = plant.up - plant.ground / max(dot(plant.ground, plant.up), 0.5);
  plant.tint = bytesOf(bytes.y).rgb / 225.0;
  plant.model = uModels[2 * int(traits.x)];
  plant.frames = uModels[2 * int(traits.x) + 1];
  plant.height = place.w;
  plant.turn = traits.y * radians(360.0 / 256.0);
  plant.bend = vec3(0.0);
  plant.meshShare = 0.0;
  // It shrinks away over the last quarter of its range, and so does its shadow.
  plant.height *= clamp(4.0 - 4.0 * length(place.xyz - uViewer) / (uPlantRange * place.w * traits.w / 128.0 + 1e-9), 0.0, 1.0);
  plant.translucency = traits.z > 0.0 ? 1.0 : 0.0;  // Whatever sways has leaves.
#ifdef LIT
  float distance = length(plant.foot) + 1e-9;
  plant.meshShare = clamp((1.0 - distance / (uMeshRange * place.w * plant.model.y + 1e-9)) * 8.0, 0.0, 1.0);
  plant.foot += plant.up * riseOfMesh(bytes, distance * sampleLodScale(plant.foot));

  // Gusts cross the land, and each plant also rocks at a pace that suits its size.
  const vec3 downwind = vec3(0.8, 0.6, 0.0);
  float tall = place.w / uPlantScale;
  float gust = 0.5 + 0.5 * sin(1.3 * uSeconds - dot(place.xyz, vec3(0.19, 0.11, 0.1)) / uPlantScale);
  float rock = sin(uSeconds * 3.4 * inversesqrt(1.0 + 0.4 * tall) + 5.0 * plant.turn);
  plant.bend = (downwind - plant.up * dot(downwind, plant.up)) * (gust * gust + 0.3 * rock) *
               (uWind * traits.z / 127.0 * plant.height * 0.34 / (1.0 + 0.8 * tall));
#endif
  return plant;
}

// `offset` is from its foot, in metres. Its lowest part follows the ground, and its top the wind.
vec3 placeOn(Plant plant, vec3 offset) {
  float above = dot(offset, plant.up);
  float part = clamp(above / max(plant.height, 1e-9), 0.0, 1.0);
  float follows = clamp(1.3 - above / (3.0 * uPlantScale), 0.0, 1.0);
  return plant.foot + offset + plant.up * (follows * dot(plant.slope, offset)) + plant.bend * (part * part);
}

#ifdef LIT
// What the light contributes to a white texel. With SOFT_SHADOWS, each pixel shadows `vSun` itself.
// Otherwise the vertex does, and adds it to `vAmbient`.
centroid out vec3 vAmbient;
centroid out vec3 vHaze;
#ifdef SOFT_SHADOWS
centroid out vec3 vSun;
out vec4 vNearShadow;
out vec3 vFarShadow;
#endif
#ifdef PLANET
out float vSeaClearance;  // How far the view ray clears the sea's bulge, which has no depth of its own.
#endif
flat out vec3 vFade;  // `meshShare`, the minimum coverage that is drawn, and the minimum alpha written.

// Lights a vertex at `position`. `shadowPosition` receives the shadows of other objects.
void shadePlant(Plant plant, vec3 position, vec3 shadowPosition, vec3 normal, vec3 colour) {
  Light light = computeLight(position);
  vec3 albedo = decodeSrgb(colour * plant.tint);
  float roundness = plant.model.z;
  // Leaves scatter light round a crown. They also transmit it, most of all towards an eye that faces
  // the sun, and what they transmit is yellower.
  float facing = dot(normal, uSunDirection);
  float reflected = clamp(mix(facing, 0.7, 0.22 * roundness), 0.0, 1.0);
  float forward = max(dot(normalize(position), uSunDirection), 0.0);
  float transmitted = plant.translucency * (0.25 * (1.0 - roundness) * (1.0 - reflected) + 0.7 * forward * forward * forward * forward);
  vec3 sun = albedo * light.sun * (reflected + transmitted * vec3(1.2, 1.1, 0.4));
  vAmbient = albedo * light.sky * (0.9 + 0.2 * dot(normal, plant.up) + 0.5 * roundness * plant.translucency);
  vHaze = light.haze.rgb;

  // The bias takes the receiver clear of its own plant's flat caster.
  int cascade = selectCascade(length(plant.foot));
  vec2 biases = 0.55 * plant.height * plant.model.y + 0.02 * vec2(uCascadeRadii[cascade], min(uCascadeRadii[cascade + 1], 3.0 * uCascadeRadii.z));
  vec4 near = vec4(projectToCascade(cascade, shadowPosition, biases.x), getNextCascadeWeight(cascade, shadowPosition));
  vec3 far = projectToCascade(cascade + 1, shadowPosition, biases.y);
#ifdef SOFT_SHADOWS
  vSun = sun;
  vNearShadow = near;
  vFarShadow = far;
#else
  vAmbient += sun * mix(texture(uShadows, near.xyz), texture(uShadows, far), clamp(near.w, 0.0, 1.0));
#endif
#ifdef PLANET
  vec3 lowest = position * clamp(dot(uPlanetCentre, position) / dot(position, position), 0.0, 1.0);
  vSeaClearance = uWaterEnabled > 0.0 ? length(lowest - uPlanetCentre) - uSeaLevel : 1.0;
#endif
  vFade = vec3(plant.meshShare, uAlphaToCoverage > 0.0 ? vec2(0.06, 0.0) : vec2(0.5, 1.0));
}
#endif

// Rough terrain counts as nearer than it is, so it keeps a finer mesh; see `LodBiasMap`. Fetches: 1.
#include "frame.glsl"

uniform sampler2D uLodBias;

// The distance that chooses the mesh's level of detail at `position`, over the true distance.
float sampleLodScale(vec3 position) {
#ifdef LOD_BIAS_SPACING
  vec2 texel = (position.xy + uEye.xy) * vec2(1.0, -1.0) / (LOD_BIAS_SPACING * uCellSize);
  float bias = textureLod(uLodBias, (texel + 0.5) / vec2(textureSize(uLodBias, 0)), 0.0).r;
  // It fades out where quads become as large as the map's texels.
  float fade = clamp(2.0 - 2.0 * length(position) / (LOD_BIAS_SPACING * uMorphDistance), 0.0, 1.0);
  return exp2(-max(uMaxLodBias - 2.0 * (1.0 - bias), 0.0) * fade);
#else
  return 1.0;
#endif
}

// The uniforms of one frame; `FrameBlock` is the C++ side. Positions are in metres from the eye,
// and colours are linear and multiplied by the exposure.
#ifndef FRAME_GLSL
#define FRAME_GLSL

layout(std140) uniform Frame {
  mat4 uEyeToClip;
  vec3 uEye;               // In world space.
  float uLodPerspective;   // 1 if the level of detail falls with distance, otherwise 0.
  vec3 uEyeRemainder;      // The rounding error of `uEye`.
  float uMinLodDistance;
  vec4 uBackground;

  float uSoftness;
  float uHeightBlend;
  float uNormalStrength;
  float uOverlayCount;
  float uPageTexelSize;    // In the page atlas's texture coordinates.
  float uInspectBits;
  float uAnisotropy;       // 0 or 1.
  float uFootprintScale;   // Multiplies the area that a texture sample filters.
  float uMorphDistance;    // Where quads have morphed to two cells. They double when it doubles.
  float uDisplacementScale;
  float uDisplacementRange;
  float uCellSize;

  vec3 uSunDirection;      // Towards the direct light, which at night is the moon.
  float uSeconds;
  vec3 uSunColour;         // Irradiance over pi. With ATMOSPHERE, before any extinction.
  float uDitherOffset;     // In [0, 1). Temporal anti-aliasing changes it on every frame.
  vec3 uSkyColour;         // The uniform sky's radiance, without ATMOSPHERE.
  float uWaterEnabled;     // 0 or 1.
  vec3 uPlanetCentre;
  float uSeaLevel;         // The sea's height from the eye, or on a planet its radius.
  vec3 uWaveOrigin;        // `uEye` modulo the period of the waves.
  float uShadowTexelSize;  // In the shadow atlas's texture coordinates.

  vec3 uSolarDirection;    // Towards the sun, even below the horizon.
  float uScaleHeight;      // The altitude over which the air's density falls by a factor of e.
  float uGroundRadius;     // In scale heights.
  float uEyeAltitude;
  float uAerosolDensity;
  float uHazeScale;        // Multiplies the optical depth between the eye and a surface.
  float uHorizonSine;      // Sines of elevations in the sky table: of the horizon,
  float uLimbSine;         // and of the highest ray that passes through air.
  float uCloudCover;
  float uCloudAltitude;

  vec4 uCascadeRadii;
  vec4 uCascadeBiases;
  mat4 uEyeToShadow[4];
  float uMaxLodBias;       // The levels of detail that the roughest terrain gains.
};

// The position of `worldPosition` relative to the eye.
vec3 toEyeSpace(vec3 worldPosition) { return worldPosition - uEye - uEyeRemainder; }

// The vertical at `position`.
vec3 getUp(vec3 position) {
#ifdef PLANET
  return normalize(position - uPlanetCentre);
#else
  return vec3(0.0, 0.0, 1.0);
#endif
}

// A low-discrepancy value in [0, 1) for `pixel` (Roberts's R2 sequence).
float getDither(vec2 pixel) { return fract(dot(pixel, vec2(0.7549, 0.5698)) + uDitherOffset); }

#endif

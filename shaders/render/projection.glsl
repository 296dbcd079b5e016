// Projects the materials on to the ground: from above, and on cliffs from the side, where cells are
// stretched. Projections overlap, and blend by their heights. Fetches: 4, then those of
// `sampleGround` for each projection, and with DETAIL 1 more for each.
#include "cells.glsl"

uniform sampler2DArray uPoints;  // See `PointLayers`.
uniform sampler2D uDetail;       // See `makeDetailTexture`.

// A position among the samples of a node's cells.
struct CellPosition {
  vec2 position;  // In samples.
  vec2 uv;        // Within the sample.
  ivec2 texel;    // In `uCells`.
  uvec4 cell;
  vec2 pointUv;   // In `uPoints`.
};

CellPosition locateCell(vec2 position) {
  vec2 corner = clamp(floor(position), vec2(0.0), vSlot.zw);
  ivec2 texel = ivec2(vSlot.xy + corner);
  vec2 pointUv = (vSlot.xy + clamp(position, vec2(0.0), vSlot.zw + 1.0) + 0.5) / vec2(textureSize(uPoints, 0).xy);
  return CellPosition(position, position - corner, texel, texelFetch(uCells, texel, 0), pointUv);
}

vec3 decodeDirection(vec4 texel) { return (texel.xyz * 255.0 - 128.0) / 127.0; }

// The altitude of a point in sample widths, modulo 1024.
float fetchAltitude(ivec2 texel) { return dot(texelFetch(uPoints, ivec3(texel, 3), 0).xy, vec2(255.0 * 4.0, 255.0 / 64.0)); }

// The gradient of the triangle that is drawn at `location`, then its altitude there.
vec3 interpolateAltitude(CellPosition location) {
  bool isLower = location.uv.x + location.uv.y > 1.0;
  ivec2 apex = ivec2(isLower ? 1 : 0);
  float altitude = fetchAltitude(location.texel + apex);
  vec2 rises = vec2(fetchAltitude(location.texel + ivec2(1 - apex.x, apex.y)),
                    fetchAltitude(location.texel + ivec2(apex.x, 1 - apex.y))) - altitude;
  vec2 gradient = (mod(rises + 512.0, 1024.0) - 512.0) * (isLower ? -1.0 : 1.0);
  return vec3(gradient, altitude + dot(gradient, location.uv - vec2(apex)));
}

// `sampleGround`, with generated grain where the materials' own texels are magnified.
Ground sampleDetailedGround(CellPosition location, Footprint footprint) {
#if defined(DETAIL) && defined(DIRECT)
  float level = footprint.level + log2(256.0 * DETAIL_REPEATS);
  vec4 detail = (textureLod(uDetail, footprint.centre * DETAIL_REPEATS, level) - 0.5) * clamp(2.0 - 0.5 * level, 0.0, 1.0);
  footprint.warp = 2.0 * detail.zw;
#endif
  Ground ground = sampleGround(location.cell, location.uv, footprint);
#if defined(DETAIL) && defined(DIRECT)
  ground.colour *= 1.0 + (0.5 - 0.4 * ground.colour.g) * detail.z;
  ground.slope += 0.5 * detail.xy;
#endif
  if (footprint.downward != vec2(0.0)) {
    mat2 toCell = mat2(abs(footprint.downward.yx), footprint.downward);
    ground.slope = toCell * ground.slope;
    ground.macro.xy = toCell * ground.macro.xy;
  }
  return ground;
}

// `dx` and `dy` are the changes of `location.position` across a pixel.
Ground sampleProjectedGround(CellPosition location, vec2 dx, vec2 dy, vec2 filtering) {
#ifdef AS_STORED
  return sampleGround(location.cell, location.uv, makeFootprint(location.position, dx, dy, filtering));
#else
  vec2 packedGradient = (textureLod(uPoints, vec3(location.pointUv, 3.0), 0.0).zw * 255.0 - 128.0) / 128.0;
  vec3 weights = vec3(abs(packedGradient) / (1.001 - abs(packedGradient)), 1.15);
  weights = max(weights / max(weights.x, max(weights.y, weights.z)) - 0.85, 0.0);
  vec3 plane = interpolateAltitude(location);
  vec2 altitudeSteps = vec2(dot(plane.xy, dx), dot(plane.xy, dy));

  Ground ground = kNoGround;
  float weightSum = 0.0;
  do {
    // The side that faces x, then the side that faces y, then the top.
    vec3 axis = weights.x > 0.0 ? vec3(1.0, 0.0, 0.0) : weights.y > 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    bool isTop = axis.z > 0.0;
    Footprint footprint = makeFootprint(isTop ? location.position : vec2(dot(axis.yx, location.position), -plane.z),
                                        isTop ? dx : vec2(dot(axis.yx, dx), -altitudeSteps.x),
                                        isTop ? dy : vec2(dot(axis.yx, dy), -altitudeSteps.y), filtering);
    footprint.downward = -sign(packedGradient) * axis.xy;
    footprint.uphill = isTop ? 1.5 * packedGradient : vec2(0.0, -1.0);
    Ground projected = sampleDetailedGround(location, footprint);
    float weight = dot(weights, axis) * (0.1 + projected.height);
    weightSum += weight * weight + 1e-12;
    ground = mixGround(ground, projected, (weight * weight + 1e-12) / weightSum);
    weights *= 1.0 - axis;
  } while (weights.x + weights.y + weights.z > 0.0);
  return ground;
#endif
}

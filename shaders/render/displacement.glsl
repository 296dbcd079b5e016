// Displaces a near vertex along the normal by the materials' blended height. Fetches: 2, and those of
// `projection.glsl`.
//
// The result depends only on the position, so neighbouring nodes agree. Nodes that have different
// slots cannot read each other's cells, so the displacement falls to 0 at a slot's border.
#define DISPLACING
#ifndef BLENDS
#define BLENDS  // A vertex on a node's border can read a transition cell of the next node.
#endif
#include "render/projection.glsl"

// `position` is relative to the eye, and `samplePosition` is the same point among the node's samples.
vec3 computeDisplacement(vec3 position, vec2 samplePosition) {
  float distance = length(position);
  vec2 toBorder = min(samplePosition, vSlot.zw + 1.0 - samplePosition);
  float fade = clamp(2.0 - 2.0 * distance / uDisplacementRange, 0.0, 1.0) * clamp(2.0 * min(toBorder.x, toBorder.y), 0.0, 1.0);
  CellPosition location = locateCell(samplePosition);
  float quadSize = max(2.0 * distance / uMorphDistance, 1.0 / 16.0);
  Ground ground = sampleProjectedGround(location, vec2(quadSize, 0.0), vec2(0.0, quadSize), vec2(0.0, 1.0));
  float macroWeight = textureLod(uPoints, vec3(location.pointUv, 2.0), 0.0).w;
  // It is never negative, so that no plant floats, and it leaves room for the eye.
  float metres = uDisplacementScale * uCellSize * ground.relief * (ground.height + 8.0 * macroWeight * max(ground.macro.z - 0.35, 0.0));
  return decodeDirection(textureLod(uPoints, vec3(location.pointUv, 0.0), 0.0)) * (fade * min(metres, 0.4 * distance));
}

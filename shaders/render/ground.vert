// A node's grid; see `GridInstance`. Fetches: 3 to 5 positions with their biases, 2 more with
// SKIRTS, and when LIT those of `light.glsl` and `displacement.glsl`.
//
// As the eye recedes, each odd vertex slides on to its even neighbour, until the grid is that of the
// level above. A vertex's position depends only on itself, so nodes agree along their borders.
#include "render/lighting/light.glsl"
#include "render/lighting/shadows.glsl"
#include "render/lod_bias.glsl"

uniform sampler2D uPositions;

layout(location = 0) in vec4 aVertex;  // Its x and y in the grid; in a skirt, the edge's index plus 1.
layout(location = 1) in vec4 aGrid;    // The grid's texel in `uPositions`, then its extent in cells.
layout(location = 2) in vec4 aSlot;
layout(location = 3) in vec4 aWindow;  // The origin and scale of `vUv`, then where morphing ends.
// Log2 of a quad's size in 64ths of a cell; the linked edges; the cascade, plus 4 for each level of bias.
layout(location = 4) in vec4 aBits;

out vec3 vPosition;
out vec2 vUv;  // In samples of the cells, or with PAGED in texels of its page.
flat out vec4 vSlot;
flat out vec2 vFiltering;
#ifdef PAGED
flat out float vTexelSize;
#else
flat out vec4 vBlend;
flat out float vStride;
#endif
#ifdef LIT
flat out vec3 vSunDirection;
centroid out vec3 vSun;
centroid out vec3 vSky;
centroid out vec4 vHaze;
out vec4 vNearShadow;
out vec3 vFarShadow;
#endif

#if defined(DISPLACEMENT) && defined(LIT) && !defined(PAGED) && !defined(DISTANT)
#include "render/displacement.glsl"
#endif

invariant gl_Position;

struct Point {
  vec3 position;
  vec2 cell;
};

// In cells. The shift keeps it an exact power of two.
float getQuadSize() { return float(1 << int(aBits.x)) / 64.0; }

Point fetchPoint(ivec2 index) {
  return Point(toEyeSpace(texelFetch(uPositions, ivec2(aGrid.xy) + index, 0).xyz), min(vec2(index) * getQuadSize(), aGrid.zw));
}

// Exact at both ends, which `mix` is not. Quads within a cell are for displacement, and have no bias.
Point morphPoint(Point from, Point to, float morphEnd, float quadSize) {
  float distance = length(from.position) * (quadSize < 1.0 ? 1.0 : sampleLodScale(from.position));
  distance = max(distance * uLodPerspective, uMinLodDistance);
  float weight = max(distance / morphEnd * 3.0 - 2.0, 0.0);
  if (weight >= 1.0) return to;
  return Point(from.position + (to.position - from.position) * weight, from.cell + (to.cell - from.cell) * weight);
}

// Clears the bits of `mask` in `index`. A patch's last row and column belong to every level.
ivec2 snapIndex(ivec2 index, ivec2 last, int mask) {
  return ivec2(index.x == last.x ? last.x : index.x & ~mask, index.y == last.y ? last.y : index.y & ~mask);
}

// Linked patches need not agree on their vertices, so each hangs a skirt under its neighbour.
vec3 computeSkirtOffset(ivec2 index, ivec2 last, vec3 position) {
  int edge = int(aVertex.z) - 1;
  if (edge < 0 || (int(aBits.y) >> edge & 1) == 0) return vec3(0.0);
  ivec2 signs = ivec2(index.x == last.x ? -1 : 1, index.y == last.y ? -1 : 1);
  vec3 across = (fetchPoint(index + ivec2(signs.x, 0)).position - position) * float(signs.x);
  vec3 down = (fetchPoint(index + ivec2(0, signs.y)).position - position) * float(signs.y);
  vec3 outward = ((edge & 1) == 0 ? across : down) * (edge == 0 || edge == 3 ? -1.0 : 1.0);
  vec3 normal = cross(down, across);
  float width = max(length(across), length(down));
  return 0.25 * outward - normal * (0.6 * width / max(length(normal), 1e-30));
}

void main() {
  ivec2 last = ivec2(ceil(aGrid.zw / getQuadSize()));
  ivec2 index = min(ivec2(aVertex.xy), last);
  // From the coarsest level that the node can reach, down to its own.
  int levelCount = 2 + (int(aBits.z) >> 2);
  Point point = fetchPoint(snapIndex(index, last, (1 << levelCount) - 1));
  Point own;
  for (int level = levelCount - 1; level >= 0; --level) {
    float scale = float(1 << level);
    own = fetchPoint(snapIndex(index, last, (1 << level) - 1));
    point = morphPoint(own, point, scale * aWindow.w, scale * getQuadSize());
  }

  vUv = aWindow.xy + point.cell * aWindow.z;
  vFiltering = vec2(uAnisotropy, uFootprintScale);
#ifdef PAGED
  vSlot = aSlot * vec4(1.0, 1.0, 1.0, 0.5) * uPageTexelSize;
  vTexelSize = uPageTexelSize;
#else
  vSlot = aSlot;
  vBlend = vec4(uSoftness, uHeightBlend, uNormalStrength, uOverlayCount);
  vStride = 1.0 / aWindow.z;
#endif

  vPosition = point.position;
#ifdef DISPLACING
  vPosition += computeDisplacement(point.position, vUv);
#endif
#ifdef SKIRTS
  vPosition += computeSkirtOffset(index, last, own.position);
#endif
  gl_Position = uEyeToClip * vec4(vPosition, 1.0);

#ifdef LIT
  Light light = computeGroundLight(vPosition);
  vSunDirection = uSunDirection;
  vSun = light.sun;
  vSky = light.sky;
  vHaze = light.haze;
  int cascade = int(aBits.z) & 3;
  float meshError = 0.03 * length(vPosition);
  vNearShadow = vec4(projectToCascade(cascade, vPosition, meshError), getNextCascadeWeight(cascade, vPosition));
  vFarShadow = projectToCascade(cascade + 1, vPosition, meshError);
#endif
}

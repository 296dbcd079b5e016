// From the tile buffer to a colour. `art/compositor.hpp` is the CPU equivalent, and the constants
// of both are in `art/blend.hpp`. `uv` is the position within a cell, with y downward.
//
// Fetches: 1 for the bottom layer's image; 3 for each further layer (table, mask, image); 3 for each
// overlay (cell, table, piece). When LIT, each layer adds 2 normals, and the bottom one its table.
// DIRECT reads each image twice. With SCALED, each layer adds its lattice, and 1 normal when LIT.
// DETAIL and OCCLUSION_MAPS each add 1 to a lit layer.
uniform usampler2D uCells;          // Three layers, each a tile and a rotation; then flags.
uniform usampler2DArray uOverlays;  // Kind and neighbours, a layer for each overlay.
// By tile: image; mask; the mask's turn, its corners and whether the canopy is tall; the material's
// block. The third bytes hold the colour and the cover of the material's canopy, and the top byte of
// x its relief. The last row has each material's lattice, as `texture_scale.hpp` describes it: the
// blocks along LATTICE_CELLS or else 0, the first block, and the block count.
uniform usampler2D uTiles;
uniform sampler2DArray uColours;    // Blocks of 2x2 images, with heights in alpha.
uniform sampler2DArray uNormals;    // Normal x and y, roughness, brightness. With AS_STORED, glow.
uniform sampler2DArray uMasks;      // One in each channel.
uniform usampler2D uPieceTable;     // By neighbours and kind: the four quarters' pieces.
uniform sampler2D uPieces;
#if defined(OCCLUSION_MAPS) && !defined(BAKED)
uniform sampler2DArray uBaked;  // Ambient occlusion in green.
#endif

#include "render/cut_edges.glsl"

// What a pixel covers, in cells. It comes from the continuous position: derivatives taken after
// `fract` or a rotation would jump at every border and draw the grid.
struct Footprint {
  vec2 centre;
  vec2 spread;    // From `centre` to each of two samples, along the major axis.
  float level;    // Log2 of the width that one sample should filter.
  vec2 downward;  // In a side projection, the downhill direction in the cell's frame. Otherwise 0.
  vec2 uphill;    // The same frame as `centre`. Its length rises to 1 with the steepness.
  vec2 warp;      // Offsets the images, in their texels.
};

// `dx` and `dy` are the changes of `centre` across a pixel. `filtering` is `uAnisotropy` and
// `uFootprintScale`.
Footprint makeFootprint(vec2 centre, vec2 dx, vec2 dy, vec2 filtering) {
  vec2 major = dot(dx, dx) > dot(dy, dy) ? dx : dy;
  // Slightly sharp, since an isotropic sample blurs whatever is seen at an angle.
  float minArea = max(dot(major, major), 1e-12) / (3.0 + 9.0 * filtering.x);
  float area = filtering.y * max(abs(dx.x * dy.y - dx.y * dy.x) / (1.0 + filtering.x), minArea);
  vec2 spread = clamp(0.25 * filtering.x * filtering.y * major, -0.25, 0.25);
  return Footprint(centre, spread, 0.5 * log2(area), vec2(0.0), vec2(0.0), vec2(0.0));
}

// A vector in the frame of an image that is drawn at `rotation`.
vec2 rotateUv(vec2 v, uint rotation) {
  v = (rotation & 1u) != 0u ? vec2(-v.y, v.x) : v;
  return (rotation & 2u) != 0u ? -v : v;
}

struct Ground {
  vec3 colour;
  float height;
  vec2 slope;  // The normal's x and y, in the cell's frame.
  // The slope and the change in brightness of a copy of the material that is eight times as large.
  // With DISPLACING, z is that copy's height.
  vec3 macro;
  float canopy;
  float roughness;
  float skyVisibility;
  float relief;  // The range of `height`, in cells.
};

const Ground kNoGround = Ground(vec3(0.0), 0.0, vec2(0.0), vec3(0.0), 0.0, 1.0, 1.0, 0.0);

Ground mixGround(Ground a, Ground b, float weight) {
  return Ground(mix(a.colour, b.colour, weight), mix(a.height, b.height, weight), mix(a.slope, b.slope, weight),
                mix(a.macro, b.macro, weight), mix(a.canopy, b.canopy, weight),
                mix(a.roughness, b.roughness, weight), mix(a.skyVisibility, b.skyVisibility, weight),
                mix(a.relief, b.relief, weight));
}

uvec4 tileOf(uint layer) {
  uint tile = layer >> TILE_SHIFT;
  return texelFetch(uTiles, ivec2(tile & 255u, tile >> 8), 0);
}

#ifdef SCALED
uvec4 latticeOf(uvec4 tile) {
  return texelFetch(uTiles, ivec2((tile.z >> 8) & 255u, textureSize(uTiles, 0).y - 1), 0);
}

// The block that a square of a lattice shows.
float blockAt(vec2 square, uvec4 lattice) {
  uvec2 wrapped = uvec2(mod(square + 0.5, float(lattice.x)));
  uint dice = wrapped.x * 0x9E3779B1u + wrapped.y * 0x85EBCA6Bu;
  dice = (dice ^ (dice >> 15)) * 0x2C1B3C6Du;
  return float(lattice.y + (((dice >> 16) * lattice.z) >> 16));
}

// A copy of a block that grows with distance, so that it is always seen as grain. `least` is log2
// of its least width, in samples.
vec4 grainAt(Footprint footprint, float block, float least) {
  float level = footprint.level + log2(2.0 * TILE_PIXELS);
  float size = min(max(level - 1.5, least), log2(LATTICE_CELLS) - 0.001);
  float smaller = floor(size);
  vec2 at = footprint.centre * exp2(-smaller);
  return mix(textureLod(uNormals, vec3(at, block), level - smaller),
             textureLod(uNormals, vec3(0.5 * at, block), level - smaller - 1.0), size - smaller);
}
#endif

Ground sampleImage(uint image, uvec4 tile, uint rotation, vec2 uv, Footprint footprint) {
  vec2 centred = rotateUv(uv - 0.5, rotation);
#ifdef AS_STORED
  centred *= 1.0 - 1.0 / TILE_PIXELS;
#endif
  vec2 quadrant = vec2((image >> 1) & 1u, (image ^ (image >> 1)) & 1u);
  vec3 at = vec3((quadrant + centred) * 0.5 + 0.25, image >> 2);
  float level = footprint.level + log2(TILE_PIXELS);
  float block = float(tile.w & 0xFFFFu);
  bool cliff = footprint.downward != vec2(0.0);
  if (cliff) {
    at = vec3(0.5 * footprint.centre, block);
    rotation = 0u;
  }
  float repeats = 1.0;  // Tiles along a sample.
#ifdef SCALED
  uvec4 lattice = latticeOf(tile);
  if (lattice.x != 0u) {
    repeats = float(lattice.x) * vStride * (2.0 / LATTICE_CELLS);
    vec2 place = rotateUv(footprint.centre, rotation) * (0.5 * repeats);
    at = vec3(fract(place), cliff ? block : blockAt(floor(place), lattice));
    level += log2(repeats);
  }
#endif
#if defined(DETAIL) && defined(DIRECT)
  at.xy += footprint.warp * (0.5 / TILE_PIXELS);
#endif
#if defined(DIRECT) && !defined(AS_STORED)  // NeL's blocks do not tile.
  vec3 spread = vec3(0.5 * repeats * rotateUv(footprint.spread, rotation), 0.0);
  vec4 texel = 0.5 * (textureLod(uColours, at - spread, level) + textureLod(uColours, at + spread, level));
#else
  vec4 texel = textureLod(uColours, at, level);
#endif
  float relief = float(tile.x >> 24) / (RELIEF_STEPS * repeats);
  Ground ground = Ground(texel.rgb, texel.a, vec2(0.0), vec3(0.0), 0.0, 1.0, 1.0, relief);
  // A few cells away a tile is one flat colour, and this larger copy still shows its grain.
  vec3 macroUv = vec3(footprint.centre * (vStride / 16.0), block);
  float macroLevel = footprint.level + log2(TILE_PIXELS * vStride) - 3.0;
#if defined(AS_STORED)
  ground.colour += textureLod(uNormals, at, level).rgb;
#elif defined(DISPLACING)
  ground.macro.z = repeats == 1.0 ? textureLod(uColours, macroUv, macroLevel).a : 0.0;
#elif defined(LIT)
  vec3 normal = textureLod(uNormals, at, level + 0.2).xyz;
  ground.slope = rotateUv(vec2(2.0, -2.0) * (normal.xy - 0.5), 4u - (rotation & 3u));
  ground.roughness = normal.z;
  ground.skyVisibility = min(0.65 + 0.7 * texel.a, 1.0);  // The low parts see less of the sky.
#if defined(OCCLUSION_MAPS) && !defined(BAKED)
  ground.skyVisibility = clamp(textureLod(uBaked, at, level).g, 0.1, ground.skyVisibility);
#endif
#if defined(DETAIL) && defined(DIRECT)
  // Where the tile is magnified, a copy four times finer supplies the missing frequencies. The
  // tile's own slopes warp the large copy, which would otherwise show its blurred texels.
  vec4 fine = (textureLod(uNormals, vec3(4.0 * at.xy, at.z), level + 2.0) - 0.5) * clamp(0.6 - 0.6 * level, 0.0, 1.0);
  ground.slope += rotateUv(vec2(1.5, -1.5) * fine.xy, 4u - (rotation & 3u));
  ground.colour *= 1.0 + 1.2 * fine.w;
  macroUv.xy += (2.0 * (normal.xy - 0.5) + texel.a - 0.5) * (2.0 / TILE_PIXELS);
#endif
  vec4 grain = textureLod(uNormals, macroUv, macroLevel);
#ifdef SCALED
  if (lattice.x != 0u) {
    grain = grainAt(footprint, block, 4.0 - log2(repeats));
    // It takes over as the tiles themselves blur to one colour.
    ground.colour *= 1.0 + (grain.w - 0.5) * clamp(0.5 * level - 1.0, 0.0, 1.5);
  }
#endif
  ground.macro = (grain.xyw * 2.0 - 1.0) * vec3(1.0, -1.0, 1.0);
  // The ground takes the colour of what grows on it: under trees, only as it gets far away.
  vec4 canopy = vec4((tile >> 16u) & 255u) / 255.0;
  float distant = clamp(0.16 * (footprint.level + log2(vStride) + CELL_LEVEL) + 1.0, 0.0, 1.0);
  ground.canopy = canopy.a * ((tile.z & 64u) != 0u ? distant : MAX_CANOPY_WEIGHT);
  ground.colour = mix(ground.colour, canopy.rgb, ground.canopy);
#endif
  return ground;
}

float sampleMask(uint mask, uint rotation, vec2 uv, Footprint footprint) {
#ifdef PIXEL_ART
  uv = (floor(uv * TILE_PIXELS) + 0.5) / TILE_PIXELS;
#endif
  vec2 at = rotateUv(uv - 0.5, rotation) * (1.0 - 1.0 / MASK_PIXELS) + 0.5;
  vec4 four = textureLod(uMasks, vec3(at, mask >> 2), footprint.level + log2(MASK_PIXELS) - 1.0);
  vec2 two = (mask & 2u) != 0u ? four.ba : four.rg;
  return (mask & 1u) != 0u ? two.y : two.x;
}

Ground sampleGround(uvec4 cell, vec2 uv, Footprint footprint) {
  // A bottom layer's tile is its own image.
  Ground ground = sampleImage(cell.x >> TILE_SHIFT, tileOf(cell.x), cell.x, uv, footprint);
#ifdef BLENDS
  // A mask's ramp rises by about 2.5 a cell. No edge is sharpened to less than a pixel.
  float softness = clamp(2.5 * exp2(footprint.level), vBlend.x, 1.0);
  uint layer = cell.y;
  uint next = cell.z;
  Cut cut = cutOf(cell.w, uv);
  do {
    uvec4 tile = tileOf(layer);
    float mask = layer != 0u ? sampleMask(tile.y & 0xFFFFu, layer + tile.z, uv, footprint) : 0.0;
#ifdef LIT
    mask = cutMask(mask, cut, (tile.z >> 2) & 15u, layer);
#endif
    Ground top = sampleImage(tile.x & 0xFFFFu, tile, layer, uv, footprint);
    float advantage = top.height - ground.height;
#ifdef LIT
    // On a slope, the smoother material collects on the ledges of the rougher, as snow does on rock.
    vec2 tilt = top.relief < ground.relief ? ground.macro.xy + 0.3 * ground.slope : -top.macro.xy - 0.3 * top.slope;
    advantage += clamp(5.0 * dot(tilt, footprint.uphill), -1.0, 1.0) * min(30.0 * abs(top.relief - ground.relief), 1.0);
#endif
    mask += vBlend.y * advantage * 4.0 * mask * (1.0 - mask);
    float opacity = clamp((mask - 0.5) / softness + 0.5, 0.0, 1.0);
    ground = mixGround(ground, top, opacity);
    layer = next;
    next = 0u;
  } while (layer != 0u);
#endif
  return ground;
}

uint pieceOf(uvec2 overlay, vec2 uv) {
  uvec4 pieces = texelFetch(uPieceTable, ivec2(overlay.yx), 0);
  uvec2 row = uv.y < 0.5 ? pieces.xy : pieces.zw;
  return uv.x < 0.5 ? row.x : row.y;
}

// One quarter-tile, with straight alpha. Samples stay half a texel inside their piece.
vec4 samplePiece(uint piece, vec2 uv, Footprint footprint) {
  const vec2 scale = 1.0 / vec2(1u << PIECE_COLUMN_BITS, PIECE_ROWS);
  float level = clamp(footprint.level + log2(2.0 * PIECE_PIXELS), 0.0, PIECE_LEVELS - 1.0);
  float inset = min(0.5 / PIECE_PIXELS * exp2(ceil(level - 0.01)), 0.5);
  vec2 corner = vec2(piece & ((1u << PIECE_COLUMN_BITS) - 1u), piece >> PIECE_COLUMN_BITS);
  vec2 within = 2.0 * uv - step(0.5, uv);
  return textureLod(uPieces, (corner + clamp(within, inset, 1.0 - inset)) * scale, level);
}

// All overlays of a cell, with premultiplied alpha.
vec4 sampleOverlays(ivec2 texel, vec2 uv, Footprint footprint) {
  vec4 sum = vec4(0.0);
  int count = int(vBlend.w);
  int index = 0;
  do {
    uvec2 overlay = texelFetch(uOverlays, ivec3(texel, index), 0).xy;
    if (index >= count) overlay = uvec2(0u);
    vec4 top = samplePiece(pieceOf(overlay, uv), uv, footprint);
    sum = vec4(top.rgb * top.a, top.a) + sum * (1.0 - top.a);
  } while (++index < count);
  return sum;
}

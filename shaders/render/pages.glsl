// Reads a lit page; see `PageCache`. Fetches: 2, or 6 with ANISOTROPIC.
uniform sampler2D uPageColours;
uniform sampler2D uPageNormals;

flat in vec4 vSlot;        // The page's position in the atlas, then the offset of its smaller levels.
flat in float vTexelSize;  // Both are in the atlas's texture coordinates.

// `texel` is in the page's first level, and `area` is how many of its texels a sample should cover.
vec2 getAtlasUv(vec2 texel, float area) {
  vec2 uv = vSlot.xy + texel * (area < 2.0 ? vTexelSize : area < 8.0 ? 0.5 * vTexelSize : 0.25 * vTexelSize);
  return uv + vec2(area < 2.0 ? 0.0 : vSlot.z, area < 8.0 ? 0.0 : vSlot.w);
}

// Returns what `sampleSurface` returned when the page was filled.
vec4 samplePage(vec2 texel, vec2 filtering, out vec4 normalAndHeight) {
  vec2 dx = dFdx(texel);
  vec2 dy = dFdy(texel);
  texel = (floor(texel * 32.0) + 0.51) / 32.0;  // Rounds alike wherever the page lies.
#ifdef ANISOTROPIC
  // Four samples along the pixel's major axis. Each changes level at its own distance, which blends
  // the levels too. They stay within the page's border.
  vec2 major = dot(dx, dx) > dot(dy, dy) ? dx : dy;
  float area = filtering.y * max(abs(dx.x * dy.y - dx.y * dy.x) / 3.0, dot(major, major) / (3.0 + 13.0 * filtering.x));
  vec2 spread = clamp(major * (0.125 * filtering.x * filtering.y), -1.3, 1.3);
  vec2 innerUv0 = getAtlasUv(texel - spread, 0.6 * area);
  vec2 innerUv1 = getAtlasUv(texel + spread, 1.7 * area);
  normalAndHeight = 0.5 * (textureLod(uPageNormals, innerUv0, 0.0) + textureLod(uPageNormals, innerUv1, 0.0));
  return 0.25 * (textureLod(uPageColours, innerUv0, 0.0) + textureLod(uPageColours, innerUv1, 0.0) +
                 textureLod(uPageColours, getAtlasUv(texel - 3.0 * spread, 1.2 * area), 0.0) +
                 textureLod(uPageColours, getAtlasUv(texel + 3.0 * spread, 0.85 * area), 0.0));
#else
  // One sample blurs whatever is seen at an angle, so its level is biased towards the finer one.
  vec2 uv = getAtlasUv(texel, max(dot(dx, dx), dot(dy, dy)) / 2.4);
  normalAndHeight = textureLod(uPageNormals, uv, 0.0);
  return textureLod(uPageColours, uv, 0.0);
#endif
}

// Borders without steps, from the clearances that `clearance.hpp` describes. Fetches: none.

struct Cut {
  vec4 pulls;   // Each corner's clearance digit, times its weight here.
  float share;  // The weight of the corners that have one.
};

Cut cutOf(uint flags, vec2 uv) {
  const uint base = CLEARANCE_BASE;
  vec4 digits = vec4(uvec4(flags >> 1) / uvec4(1u, base, base * base, base * base * base) % base);
  vec4 weights = vec4(1.0 - uv.x, 1.0 - uv.x, uv.x, uv.x) * vec4(1.0 - uv.y, uv.y, uv.y, 1.0 - uv.y);
  return Cut(digits * weights, dot(min(digits, 1.0), weights));
}

// `corners` has a bit for each corner that the layer covers before it is turned.
float cutMask(float mask, Cut cut, uint corners, uint layer) {
  uvec4 covered = uvec4(corners * 17u >> (4u - (layer & 3u))) >> uvec4(0u, 1u, 2u, 3u) & 1u;
  float inside = dot(cut.pulls, vec4(covered) * 2.0 - 1.0);
  return layer == 0u ? 0.0 : mix(mask, clamp(0.5 + CUT_EDGE_SLOPE * inside, 0.0, 1.0), cut.share);
}

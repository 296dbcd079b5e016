// The solver's workings, drawn over a cell. The bits are those of `Inspect`.


// How much of a pixel of this width a line covers, at this distance from it.
float line(float distance, float pixel) { return clamp(1.2 - distance / pixel, 0.0, 1.0); }

vec3 hueOf(uint number) { return 0.5 + 0.5 * cos(2.4 * float(number) + vec3(0.0, 2.1, 4.2)); }

// An arrow towards the top of the image that a layer draws.
float arrow(uint layer, vec2 uv, float pixel) {
  vec2 at = rotateUv(uv - 0.5, layer);
  float shaft = max(abs(at.x), abs(at.y) - 0.25);
  float head = max(abs(at.y + 0.25 - abs(at.x)) * 0.7, abs(at.x) - 0.15);
  return line(min(shaft, head) - 0.01, pixel);
}

vec4 inspected(vec4 colour, uvec4 cell, ivec2 texel, vec2 uv, vec2 pixel) {
  int views = int(uInspectBits);
  uint top = cell.z != 0u ? cell.z : cell.y != 0u ? cell.y : cell.x;
  float legible = clamp(0.25 / max(pixel.x, pixel.y) - 0.8, 0.0, 1.0);
  if ((views & 4) != 0 && cell.y != 0u) {
    colour.rgb = mix(colour.rgb, cell.z != 0u ? vec3(1.0, 0.1, 0.1) : vec3(1.0, 0.85, 0.1), 0.5);
  }
  if ((views & 8) != 0) {
    for (int index = 0; index < int(vBlend.w); ++index) {
      uvec2 overlay = texelFetch(uOverlays, ivec3(texel, index), 0).xy;
      vec2 toBorder = abs(fract(2.0 * uv + 0.5) - 0.5) / (2.0 * pixel);
      vec3 shade = hueOf(pieceOf(overlay, uv)) * (1.0 - line(min(toBorder.x, toBorder.y), 1.0));
      if (overlay.x != 0u) colour = mix(colour, vec4(shade, 1.0), 0.5);
    }
  }
  if ((views & 16) != 0 && (cell.w & LOCKED_FLAG) != 0u) {
    colour.rgb = mix(colour.rgb, vec3(0.2, 0.5, 1.0), fract(2.0 * (uv.x + uv.y)) < 0.5 ? 0.6 : 0.25);
  }
  if ((views & 2) != 0 && top != 0u) {
    colour.rgb = mix(colour.rgb, hueOf(top & 3u), legible * arrow(top, uv, max(pixel.x, pixel.y)));
  }
  if ((views & 1) != 0) {
    vec2 toBorder = min(uv, 1.0 - uv) / pixel;
    colour = mix(colour, vec4(0.0, 0.0, 0.0, 1.0), 0.6 * legible * line(min(toBorder.x, toBorder.y), 1.0));
  }
  return colour;
}

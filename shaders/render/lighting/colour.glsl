// Conversions between texture colours, linear light and display colours.
#ifndef COLOUR_GLSL
#define COLOUR_GLSL

// A cubic fit of the sRGB transfer function, within 0.003 of it.
vec3 decodeSrgb(vec3 colour) { return colour * (0.012 + colour * (0.685 + 0.303 * colour)); }

float getLuminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

// The sigmoid x / sqrt(x^2 + 1) for each channel, then a gamma of 2, which is a little more contrast
// than sRGB has. A radiance of 0.18 gives 0.42, 1 gives 0.84, and 4 gives 0.985.
vec3 applyToneMapping(vec3 radiance) { return sqrt(radiance * inversesqrt(radiance * radiance + 1.0)); }

// What a lit pass writes: linear light to a float target with HDR, and otherwise a display colour.
vec3 encodeOutput(vec3 radiance) {
#ifdef HDR
  return radiance;
#else
  return applyToneMapping(radiance);
#endif
}

#endif

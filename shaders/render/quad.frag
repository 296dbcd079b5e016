// The flat view, or a page as it is filled. With PAGED, a page is copied to the flat view.
in vec2 vUv;

layout(location = 0) out vec4 oColour;

#ifdef PAGED
uniform sampler2D uPageColours;

void main() { oColour = textureLod(uPageColours, vUv, 0.0); }
#else
#include "render/surface.glsl"

layout(location = 1) out vec4 oNormalAndHeight;

#ifdef LIT
// Snapped to where its texels truly are, so that a page is the same wherever it lies.
void main() { oColour = sampleSurface(round(vUv * 512.0) / 512.0, vec2(0.0, 1.0), oNormalAndHeight); }
#else
void main() { oColour = sampleSurface(vUv, vec2(0.0, 1.0), oNormalAndHeight); }
#endif
#endif

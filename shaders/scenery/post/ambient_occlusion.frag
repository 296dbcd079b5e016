// Screen-space ambient occlusion at half resolution, after McGuire et al., "Scalable Ambient
// Obscurance" (2012). Temporal anti-aliasing averages its noise. Fetches: 11.
#include "scenery/post/depth.glsl"

in vec2 vUv;
in vec3 vRay;

layout(location = 0) out vec4 oColour;

const int kSampleCount = 6;

void main() {
  vec2 depthTransform = getDepthTransform();
  vec2 texelSize = 1.0 / vec2(textureSize(uSceneDepth, 0));
  vec2 uv = (2.0 * floor(gl_FragCoord.xy) + 0.5) * texelSize;
  float centre = fetchInverseDepth(uv, depthTransform);
  // The change in inverse depth for each pixel, from whichever neighbour is on the same surface.
  vec2 forward = vec2(fetchInverseDepth(uv + vec2(texelSize.x, 0.0), depthTransform),
                      fetchInverseDepth(uv + vec2(0.0, texelSize.y), depthTransform)) - centre;
  vec2 backward = centre - vec2(fetchInverseDepth(uv - vec2(texelSize.x, 0.0), depthTransform),
                                fetchInverseDepth(uv - vec2(0.0, texelSize.y), depthTransform));
  vec2 gradient = mix(forward, backward, lessThan(abs(backward), abs(forward)));

  vec3 rayDx = 0.5 * dFdx(vRay);
  vec3 rayDy = 0.5 * dFdy(vRay);
  vec3 position = vRay / centre;
  vec3 normal = normalize(cross(rayDx - vRay * (gradient.x / centre), rayDy - vRay * (gradient.y / centre)));
  normal = faceforward(normal, vRay, normal);
  // The radius grows with distance: from the gaps between stones to those between trees.
  float radius = min(0.5 * uCellSize, 1.0) * 0.4 + 0.03 / centre;
  float radiusPixels = min(radius * centre / length(rayDy), 0.08 / texelSize.y);

  float dither = getDither(gl_FragCoord.xy);
  vec2 direction = vec2(cos(6.2832 * dither), sin(6.2832 * dither));
  float occlusion = 0.0;
  for (int index = 0; index < kSampleCount; ++index) {
    vec2 offset = round(direction * (1.5 + radiusPixels * (float(index) + fract(7.0 * dither)) / float(kSampleCount)));
    direction = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * direction;  // The golden angle.
    vec3 toSample = (vRay + rayDx * offset.x + rayDy * offset.y) / fetchInverseDepth(uv + offset * texelSize, depthTransform) - position;
    float distance = length(toSample) + 1e-9;
    occlusion += max(dot(toSample, normal) / distance - 0.15, 0.0) * clamp(2.0 - distance / radius, 0.0, 1.0);
  }
  // The result multiplies the haze too, so it fades with distance.
  float strength = 1.5 * clamp(1.0 - 4.0 / (centre * uScaleHeight) * uHazeScale, 0.0, 1.0);
  oColour = vec4(max(1.0 - strength * occlusion / float(kSampleCount), 0.4));
}

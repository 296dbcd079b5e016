// Transition masks: the signed distance to a wandering outline, eased into fixed border profiles.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "outputs.hpp"
#include "quadrel/tiling/shapes.hpp"
#include "tile.hpp"

namespace quadrel::art {
namespace {

constexpr int kSize = 64;
constexpr int kLast = kSize - 1;
constexpr int kVariants = 4;
constexpr float kRampWidth = 0.2F;  // On each side of the outline, in cells.

struct Style {
  const char* name;
  float roughness;  ///< The deviation of the outline from a smooth curve, in cells.
  int frequency;
  float gain;
};

constexpr std::array<Style, 2> kStyles{{{"soft", 0.04F, 3, 0.3F}, {"ragged", 0.07F, 4, 0.48F}}};

float ramp(float distance) { return saturate(0.5F + distance / (2 * kRampWidth)); }

int coveredQuarters(Cover cover, Edge edge) {
  return std::popcount(cover.bits >> (4 * edge.index()) & 15U);
}

/// The value that every mask has `step` pixels along an edge with this cover.
float borderProfile(Cover cover, Edge edge, int step) {
  const int quarters = coveredQuarters(cover, edge);
  if (quarters % 4 == 0) return quarters == 0 ? 0 : 1;
  const int fromCoveredEnd = cover.covers(startOf(edge)) ? step : kLast - step;
  return ramp(quarters / 4.0F - static_cast<float>(fromCoveredEnd) / kLast);
}

vec2 toVector(Offset offset) { return {offset.x, offset.y}; }

struct Crossing {
  vec2 at;
  vec2 inward;
};

/// Where the cover ends, or begins, on a counter-clockwise walk round the cell.
Crossing findCrossing(Cover cover, bool ends) {
  for (const Edge edge : Edge::all()) {
    if (cover.covers(startOf(edge)) != ends || cover.covers(endOf(edge)) == ends) continue;
    const float share = coveredQuarters(cover, edge) / 4.0F;
    return {mix(toVector(offsetOf(startOf(edge))), toVector(offsetOf(endOf(edge))),
                ends ? share : 1 - share),
            -toVector(stepAcross(edge))};
  }
  return {};
}

/// A curve between the two crossings that meets both borders squarely, so that any two masks join
/// without a kink. The variants bow differently, so that a long boundary has no rhythm.
std::vector<vec2> traceOutline(Cover cover, int variant, Random& random) {
  constexpr int kPoints = 48;
  constexpr std::array<vec2, kVariants> kBowAndTwist{
      {{1, 0.2F}, {-1, -0.2F}, {0.3F, -1}, {-0.2F, 1}}};
  const Crossing from = findCrossing(cover, true);
  const Crossing to = findCrossing(cover, false);
  const vec2 chord = to.at - from.at;
  const vec2 aside(-chord.y, chord.x);
  const vec2 leave = from.at + from.inward * glm::length(chord) * random.between(0.15F, 0.35F);
  const vec2 arrive = to.at + to.inward * glm::length(chord) * random.between(0.15F, 0.35F);
  const vec2 sway = kBowAndTwist[variant] * random.between(0.09F, 0.16F);

  std::vector<vec2> points;
  for (int index = 0; index <= kPoints; ++index) {
    const float t = static_cast<float>(index) / kPoints;
    const vec2 middle = mix(leave, arrive, t);
    const vec2 point =
        mix(mix(mix(from.at, leave, t), middle, t), mix(middle, mix(arrive, to.at, t), t), t);
    const float arch = std::sin(t * kTau / 2);
    const vec2 shift = aside * arch * arch * (sway.x + sway.y * std::cos(t * kTau / 2));
    // Sway less towards a near border, which needs room for the ramp.
    const vec2 room = mix(point, 1.0F - point, glm::step(0.0F, shift));
    points.push_back(point + shift * smoothstep(0.1F, 0.42F, room));
  }
  return points;
}

/// Positive on the covered side.
float signedDistance(const std::vector<vec2>& outline, vec2 point) {
  float nearest = 2;
  for (size_t index = 1; index < outline.size(); ++index) {
    const vec2 segment = outline[index] - outline[index - 1];
    const vec2 offset = point - outline[index - 1];
    const float along = saturate(glm::dot(offset, segment) / glm::dot(segment, segment));
    const float distance = glm::length(offset - along * segment);
    if (distance < std::abs(nearest)) {
      nearest = std::copysign(distance, segment.y * offset.x - segment.x * offset.y);
    }
  }
  return nearest;
}

/// Eases `value` into the border profiles. It arrives with no slope across the border, so
/// neighbours meet without a crease.
float easeIntoBorders(Cover cover, int x, int y, float value) {
  constexpr float kBand = 9;
  const std::array<int, 4> distances{x, kLast - y, kLast - x, y};
  const std::array<int, 4> steps{y, x, kLast - y, kLast - x};
  float weights = 1;
  for (const Edge edge : Edge::all()) {
    const float profile = borderProfile(cover, edge, steps[edge.index()]);
    if (distances[edge.index()] == 0) return profile;
    const float weight = 1 / smoothstep(0.0F, kBand, 1.0F * distances[edge.index()]) - 1;
    value += weight * profile;
    weights += weight;
  }
  return value / weights;
}

Field drawMask(Cover cover, const Style& style, int variant) {
  const uint32_t seed = hashOf(cover.bits, style.frequency, variant);
  Random random(seed);
  const std::vector<vec2> outline = traceOutline(cover, variant, random);
  const Field noise = shrunk(
      Tile(seed, variant, 1, kSize).noise(ivec2(style.frequency), 3, style.gain), kSupersampling);

  Field mask(kSize, kSize);
  for (int y = 0; y < kSize; ++y) {
    for (int x = 0; x < kSize; ++x) {
      const float distance = signedDistance(outline, vec2(x, y) / static_cast<float>(kLast));
      const float nearOutline = 1 - smoothstep(0.1F, 0.4F, std::abs(distance));
      const float rough = distance + style.roughness * noise(x, y) * nearOutline;
      mask(x, y) = easeIntoBorders(cover, x, y, ramp(rough));
    }
  }
  return mask;
}

}  // namespace

void writeMasks(const std::filesystem::path& folder) {
  for (const Style& style : kStyles) {
    for (const BaseShape& base : kBaseShapes) {
      for (int variant = 0; variant < kVariants; ++variant) {
        writePng(folder / style.name / fmt::format("mask-{:02}-{}.png", base.number, variant),
                 drawMask(kShapes[base.number].cover, style, variant));
      }
    }
  }
}

}  // namespace quadrel::art

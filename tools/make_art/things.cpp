#include "things.hpp"

namespace quadrel::art {
namespace {

float smoothMin(float a, float b, float width) {
  const float overlap = std::max(width - std::abs(a - b), 0.0F);
  return std::min(a, b) - overlap * overlap / (4 * width);
}

/// The spot of something that grows `length` from `root`.
Spot sprout(vec2 root, float angle, float length) {
  return {root + heading(angle) * length / 2.0F, length / 2};
}

}  // namespace

Outline::Outline(Random& random) {
  float step = 0;
  for (vec3& side : sides_) {
    const vec2 normal = heading((step++ + random.spread(0.4F)) * kTau / sides_.size());
    side = vec3(normal, random.between(0.62F, 0.92F));
  }
}

float Outline::depthAt(vec2 at, float rounding) const {
  float depth = 1 - glm::dot(at, at);
  for (const vec3 side : sides_) {
    depth = smoothMin(depth, side.z - glm::dot(vec2(side), at), rounding);
  }
  return depth;
}

void drawStone(Canvas& canvas, Spot spot, const Stone& stone, Random& random) {
  const Outline outline(random);
  const vec2 tilt{random.spread(0.3F), random.spread(0.3F)};
  const Box box{spot.centre, spot.radius * vec2(1, random.between(0.62F, 0.95F)),
                heading(random.angle())};
  canvas.cover(box, [&](int index, vec2 at) {
    const float depth = outline.depthAt(at, stone.rounding);
    if (depth <= 0) return;
    const float dome = std::sqrt(std::min(depth * 1.8F, 1.0F));
    const float rise = stone.thickness * spot.radius * dome * (1 + glm::dot(tilt, at));
    canvas.plot(index, stone.base + rise, stone.colour * mix(0.72F, 1.05F, dome));
  });
}

void drawBlade(Canvas& canvas, Spot spot, const Blade& blade) {
  const float sag = blade.bend * spot.radius;
  const Box box{spot.centre, {spot.radius, std::abs(sag) + blade.width / 2}, heading(blade.angle)};
  canvas.cover(box, [&](int index, vec2 at) {
    const float along = (at.x + 1) / 2;
    const float aside = at.y * box.halfSize.y - sag * (1 - at.x * at.x);
    if (2 * std::abs(aside) > blade.width * (1 - blade.taper * along * along)) return;
    const float arch = along * (2 - along);
    canvas.plot(index, mix(blade.rootHeight, blade.tipHeight, arch),
                blade.colour * mix(blade.rootShade, 1.0F, arch));
  });
}

void drawTuft(Canvas& canvas, Spot spot, const Tuft& tuft, Random& random) {
  const float comb = random.angle();
  for (int index = 0; index < tuft.blades; ++index) {
    const float angle = comb + random.spread(tuft.fan);
    const float vigour = random.unit();
    const float length = spot.radius * random.between(0.7F, 1.25F);
    const vec2 stray = heading(random.angle()) * 0.24F;
    const vec2 root = spot.centre + (stray - heading(comb) * 0.5F) * spot.radius;
    const Spot blade = sprout(root, angle, length);
    if (glm::distance(blade.centre, spot.centre) + blade.radius > spot.radius) continue;
    drawBlade(canvas, blade,
              {.colour = tuft.colour * random.between(0.8F, 1.2F) * mix(0.65F, 1.35F, vigour),
               .angle = angle,
               .width = tuft.bladeWidth,
               .rootHeight = tuft.height * 0.45F,
               .tipHeight = tuft.height * mix(0.55F, 1.0F, vigour),
               .bend = random.spread(0.3F),
               .rootShade = 0.6F});
  }
}

void drawLeaf(Canvas& canvas, Spot spot, vec3 colour, float angle, float level) {
  const Box box{spot.centre, spot.radius * vec2(1, 0.58F), heading(angle)};
  canvas.cover(box, [&](int index, vec2 at) {
    const float fromRib = std::abs(at.y);
    if (fromRib > (1 - at.x * at.x) * (0.95F - 0.3F * at.x)) return;
    const float curl = spot.radius * (0.2F * fromRib + 0.1F * at.x);
    canvas.plot(index, level + curl, colour * (at.y < 0 ? 0.88F : 1.08F));
  });
}

void drawWhorl(Canvas& canvas, Spot spot, int leaves, vec3 colour, float angle, float level) {
  for (int leaf = 0; leaf < leaves; ++leaf) {
    const float way = angle + kTau * leaf / leaves;
    drawLeaf(canvas, sprout(spot.centre, way, spot.radius), colour, way + kTau / 2, level);
  }
}

void drawFrond(Canvas& canvas, Spot spot, vec3 colour, float level, Random& random) {
  constexpr int kPairs = 9;
  const float curl = random.spread(0.1F);
  float angle = random.angle();
  vec2 at = spot.centre - heading(angle + curl * kPairs / 2) * spot.radius * 0.8F;
  for (int pair = 0; pair < kPairs; ++pair) {
    const float along = static_cast<float>(pair) / kPairs;
    const float length = spot.radius * 0.45F * (1 - along * along) * std::min(0.7F + along, 1.0F);
    const float top = level * (0.8F + 0.8F * along * (1 - along));
    for (const float way : {angle - 1.1F, angle + 1.1F}) {
      drawBlade(canvas, sprout(at, way, length),
                {colour * (0.85F + 0.4F * along), way, spot.radius * 0.13F, top, top * 0.93F});
    }
    at += heading(angle) * spot.radius * 1.8F / static_cast<float>(kPairs);
    angle += curl;
  }
}

void drawMoss(Canvas& canvas, Spot spot, vec3 colour, Random& random) {
  constexpr float kShoot = 0.008F;
  const int shoots = static_cast<int>(26000 * spot.radius * spot.radius);
  for (int shoot = 0; shoot < shoots; ++shoot) {
    const float out = std::pow(random.unit(), 0.8F);
    const vec2 at = spot.centre + heading(random.angle()) * out * (spot.radius - kShoot);
    const float vigour = random.unit();
    const float level = 0.004F + 0.003F * vigour + 0.1F * spot.radius * (1 - out);
    drawLeaf(canvas, {at, kShoot}, colour * mix(0.65F, 1.4F, vigour), random.angle(), level);
  }
}

void drawMound(Canvas& canvas, Spot spot, float rise) {
  canvas.cover({spot.centre, vec2(spot.radius), {1, 0}}, [&](int index, vec2 at) {
    const float inside = saturate(1 - glm::dot(at, at));
    canvas.height[index] += rise * inside * inside;
  });
}

void drawFacets(Canvas& canvas, Spot spot, float rise, Random& random) {
  const Outline outline(random);
  const Box box{spot.centre, spot.radius * vec2(1, 0.7F), heading(random.spread(1))};
  canvas.cover(box, [&](int index, vec2 at) {
    canvas.height[index] += rise * saturate(outline.depthAt(at, 0.01F));
  });
}

void drawCrack(Canvas& canvas, Spot spot, float angle, float width, float depth, Random& random) {
  constexpr int kSegments = 10;
  std::array<float, kSegments + 2> path{};
  for (int knot = 1; knot <= kSegments; ++knot) {
    path[knot] = 0.8F * path[knot - 1] + random.spread(0.35F);
  }
  const Box box{spot.centre, spot.radius * vec2(0.95F, 0.3F), heading(angle)};
  canvas.cover(box, [&](int index, vec2 at) {
    const float along = (at.x + 1) / 2 * kSegments;
    const auto knot = static_cast<size_t>(along);
    const float aside = (at.y - mix(path[knot], path[knot + 1], along - knot)) * box.halfSize.y;
    const float opening = 1 - at.x * at.x;
    const float cut = saturate(opening - std::abs(aside) / width);
    canvas.height[index] -= depth * cut;
    canvas.colour[index] *= 1 - 0.75F * cut;
  });
}

}  // namespace quadrel::art

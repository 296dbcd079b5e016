// Grassland and forest floor, grown in layers from the earth upward.
#include "materials.hpp"
#include "things.hpp"

namespace quadrel::art {
namespace {

using Palette = std::span<const vec3>;

/// Loose blades or needles that lie every which way, up to `height`.
void strewBlades(Canvas& canvas, const Crowd& crowd, Palette palette, float width, float height) {
  canvas.scatter(crowd, [&](Spot spot, Random& random) {
    const float top = height * random.between(0.4F, 1);
    drawBlade(canvas, spot,
              {.colour = random.colour(palette, 0.25F),
               .angle = random.angle(),
               .width = width,
               .rootHeight = top / 2,
               .tipHeight = top,
               .bend = random.spread(0.25F),
               .rootShade = 0.7F});
  });
}

/// Tufts like `model`, each with a colour and a height of its own.
void growTufts(Canvas& canvas, const Crowd& crowd, Palette palette, const Tuft& model) {
  canvas.scatter(crowd, [&](Spot spot, Random& random) {
    Tuft tuft = model;
    tuft.colour = random.colour(palette, 0.14F);
    tuft.height *= random.between(0.7F, 1);
    drawTuft(canvas, spot, tuft, random);
  });
}

/// Patches of small plants with `leaves` leaves or petals of length `size`.
struct Herb {
  int perPatch;
  int leaves;
  float size;
  float height;
};

void growHerbs(Canvas& canvas, const Crowd& patches, Palette palette, const Herb& herb) {
  canvas.scatter(patches, [&](Spot patch, Random& random) {
    for (int plant = 0; plant < herb.perPatch; ++plant) {
      const vec2 way = heading(random.angle());
      const vec2 at = patch.centre + way * (patch.radius - herb.size) * std::sqrt(random.unit());
      const vec3 colour = random.colour(palette, 0.15F);
      const float level = herb.height * random.between(0.75F, 1);
      drawWhorl(canvas, {at, herb.size}, herb.leaves, colour, random.angle(), level);
    }
  });
}

}  // namespace

void paintMeadow(Canvas& canvas) {
  const std::array thatch{rgb(0x74703F), rgb(0x8A814E), rgb(0x9E9160)};
  const std::array green{rgb(0x7A8948), rgb(0x8C9551), rgb(0x9E9F5B), rgb(0xAEA568)};
  const std::array straw{rgb(0xA9A264), rgb(0xC2B57E)};
  canvas.fill(rgb(0x5C5436));
  strewBlades(canvas, {3600, 0.02F, 0.04F}, thatch, 0.005F, 0.016F);
  growTufts(canvas, {620, 0.04F, 0.07F}, green, {{}, 9, 0.0055F, 0.026F, 0.9F});
  growTufts(canvas, {90, 0.075F, 0.125F}, green, {{}, 22, 0.006F, 0.038F, 0.8F});
  strewBlades(canvas, {150, 0.03F, 0.065F}, straw, 0.0045F, 0.042F);
  canvas.occlude(0.025F, 0.012F, {0.54F, 0.55F, 0.5F});
  growHerbs(canvas, {3, 0.03F, 0.08F}, std::array{rgb(0xD0CCB4), rgb(0xDEDACA)},
            {3, 6, 0.009F, 0.042F});
  growHerbs(canvas, {4, 0.03F, 0.08F}, std::array{rgb(0xD2B440), rgb(0xDCC65A)},
            {3, 5, 0.009F, 0.042F});
  canvas.mottle(canvas.noise({6, 6}, 2), {0.06F, 0.03F, 0.05F});
}

void paintGrass(Canvas& canvas) {
  const std::array under{rgb(0x41582C), rgb(0x506834), rgb(0x66703F)};
  const std::array green{rgb(0x57763E), rgb(0x638141), rgb(0x708A46), rgb(0x7F934D)};
  const std::array clover{rgb(0x587E48), rgb(0x688C52)};
  canvas.fill(rgb(0x343F22));
  strewBlades(canvas, {3400, 0.02F, 0.04F}, under, 0.006F, 0.016F);
  growTufts(canvas, {620, 0.04F, 0.07F}, green, {{}, 9, 0.007F, 0.028F, 0.9F});
  growHerbs(canvas, {6, 0.04F, 0.08F}, clover, {9, 3, 0.014F, 0.031F});
  growTufts(canvas, {125, 0.07F, 0.12F}, green, {{}, 17, 0.008F, 0.04F, 0.8F});
  strewBlades(canvas, {90, 0.03F, 0.055F}, std::array{rgb(0x879C54), rgb(0x9FA463)}, 0.006F,
              0.044F);
  canvas.occlude(0.025F, 0.012F, {0.48F, 0.53F, 0.5F});
  canvas.mottle(canvas.noise({6, 6}, 2), {0.07F, 0.04F, 0.02F});
}

void paintForest(Canvas& canvas) {
  const std::array needles{rgb(0x3C3F26), rgb(0x514A2E), rgb(0x655A39)};
  const std::array litter{rgb(0x57472F), rgb(0x6E5B39), rgb(0x68643B), rgb(0x4E5E34)};
  const std::array moss{rgb(0x334A2B), rgb(0x3E552E), rgb(0x506132)};
  const std::array foliage{rgb(0x425F39), rgb(0x4D6A3E), rgb(0x5B7443)};
  canvas.fill(rgb(0x2A2B1C));
  strewBlades(canvas, {3600, 0.01F, 0.022F}, needles, 0.004F, 0.007F);
  canvas.scatter({144, 0.045F, 0.09F}, [&](Spot spot, Random& random) {
    drawMoss(canvas, spot, random.colour(moss, 0.12F), random);
  });
  strewBlades(canvas, {600, 0.014F, 0.028F}, needles, 0.0045F, 0.017F);
  canvas.scatter({130, 0.017F, 0.032F}, [&](Spot spot, Random& random) {
    const vec3 colour = random.colour(litter, 0.25F);
    const float level = random.between(0.007F, 0.018F);
    drawLeaf(canvas, spot, colour, random.angle(), level);
  });
  strewBlades(canvas, {12, 0.05F, 0.11F}, std::array{rgb(0x524634), rgb(0x6A5E4A)}, 0.01F, 0.026F);
  growHerbs(canvas, {10, 0.05F, 0.09F}, foliage, {5, 3, 0.024F, 0.022F});
  canvas.scatter({17, 0.08F, 0.14F}, [&](Spot spot, Random& random) {
    const vec3 colour = random.colour(foliage, 0.15F);
    const float level = random.between(0.02F, 0.028F);
    drawFrond(canvas, spot, colour, level, random);
  });
  canvas.occlude(0.03F, 0.008F, {0.48F, 0.52F, 0.5F});
}

}  // namespace quadrel::art

#include "quadrel/base/parallel.hpp"
#include "quadrel/generate/stages.hpp"

namespace quadrel::generation {
namespace {

/// Below this altitude there is only sand.
constexpr float kSeaBed = -0.5F;

/// Noise at a point, which frays every border.
struct Mottle {
  float broad;   ///< Over a hundred metres or so.
  float clumps;  ///< Over tens of metres.
  float grain;   ///< Over a few cells.
  float speck;   ///< From one point to the next.
  float strata;  ///< In tilted layers.
};

struct Cover {
  Soil soil;
  glm::vec3 tint;
  Rotation turn{};
};

Cover sandCover(const Site& site, const Mottle& mottle, bool windblown) {
  const float damp =
      ramp(0.7F, 0.1F, site.altitude + 0.12F * mottle.clumps) * ramp(-3, -0.3F, site.altitude);
  const glm::vec3 tint = glm::mix(glm::vec3(248, 247, 245), glm::vec3(196, 194, 190), damp) +
                         mottle.clumps * 6 + mottle.broad * glm::vec3(0, 4, 9);
  // The wind veers from place to place, with plain sand between two directions.
  const float wind = mottle.broad * 2.5F + 8;
  const auto quarter = static_cast<int>(wind);
  if (!windblown || wind - quarter < 0.15F) return {Sand, tint};
  return {Dunes, tint, Rotation(quarter)};
}

glm::vec3 rockTint(const Site& site, const Mottle& mottle) {
  const glm::vec3 hue = glm::mix(glm::vec3(196, 206, 218), glm::vec3(228, 226, 214),
                                 ramp(-0.6F, 0.6F, mottle.broad + 0.6F * mottle.strata));
  const float spray = ramp(2, 0.3F, site.altitude);
  return hue * (1 + 0.13F * mottle.strata + 0.08F * mottle.grain + 0.1F * mottle.speck -
                0.2F * site.hollow - 0.25F * spray);
}

Cover plantCover(const Site& site, const Mottle& mottle, float wet, float cold) {
  const float woods = wet + 0.3F * mottle.clumps + 0.2F * mottle.grain + 0.07F * mottle.speck +
                      0.45F * ramp(0.1F, 0.45F, site.slope) - 2 * ramp(0.35F, 0.75F, cold) -
                      ramp(site.beach + 3, site.beach, site.altitude);
  const float salt = ramp(site.beach + 1.5F, site.beach, site.altitude);
  if (woods > 0.62F) {
    const glm::vec3 hue = glm::mix(glm::vec3(205, 232, 222), glm::vec3(250, 250, 205),
                                   ramp(-0.7F, 0.7F, mottle.clumps - mottle.broad));
    return {Forest, hue * (1 + 0.15F * mottle.grain + 0.13F * mottle.speck)};
  }
  const float lush = wet + 0.3F * mottle.clumps + 0.25F * mottle.grain - 0.17F - 0.7F * salt -
                     0.8F * ramp(0.4F, 1, cold);
  // Each of the two is tinted towards the other where they meet, and both darken towards woods.
  const float shade = 1 + 0.045F * mottle.clumps + 0.05F * mottle.grain + 0.04F * mottle.speck -
                      0.16F * ramp(0.3F, 0.62F, woods);
  if (lush > -0.1F) {
    const float depth = ramp(-0.1F, 0.55F, lush);
    return {Grass, glm::mix(glm::vec3(255, 244, 236), glm::vec3(216, 232, 214), depth) * shade};
  }
  const float drought = ramp(-0.1F, -0.8F, lush);
  return {Meadow, glm::mix(glm::vec3(200, 222, 205), glm::vec3(236, 226, 218), drought) * shade};
}

Cover coverOf(const Site& site, const Mottle& mottle) {
  const float fray = 0.6F * mottle.clumps + 0.4F * mottle.grain;
  const float cold = site.cold + 0.07F * mottle.broad + 0.05F * fray;
  const float wet = site.wet + 0.42F * mottle.broad + 0.25F * site.hollow;
  const float outcrop =
      ramp(0.3F, 0.8F, 0.55F * (mottle.grain - mottle.clumps) + 0.1F * mottle.speck) *
      ramp(0.06F, 0.3F, site.slope);
  const float bare =
      site.slope + 1.1F * outcrop + 0.1F * fray - 0.22F * site.hollow + 0.4F * ramp(0.4F, 1, cold);

  const float snow =
      cold + 0.2F * site.hollow - 0.5F * ramp(1, 2.8F, site.slope) - 0.05F * mottle.strata;
  if (snow > 0.92F && site.altitude > 0) return {Snow, glm::vec3(248, 250, 253) + 3 * fray};
  if (site.altitude < kSeaBed) return sandCover(site, mottle, false);
  if (bare > 1.08F) return {Rock, rockTint(site, mottle)};
  if (site.altitude < site.beach * (1 + 0.45F * fray)) {
    if (site.slope + 0.1F * fray > 0.42F) return {Gravel, rockTint(site, mottle)};
    return sandCover(site, mottle, site.altitude > 0.9F + 0.3F * fray);
  }
  const float scree = bare + 0.42F * site.hollow * ramp(0.2F, 0.6F, cold) + 0.1F * mottle.broad;
  if (scree > 1.08F) return {Gravel, rockTint(site, mottle) * 0.97F};
  if (wet + 0.15F * fray < -1) {
    if (bare > 0.5F) return {Rock, rockTint(site, mottle) * glm::vec3(1.12F, 0.96F, 0.8F)};
    return sandCover(site, mottle, wet < -1.15F);
  }
  if (bare > 0.96F && outcrop > 0.4F && mottle.speck > 0)
    return {Earth, glm::vec3(225, 240, 235) + 12 * fray};
  return plantCover(site, mottle, wet, cold);
}

}  // namespace

void layCover(WorldBuilder& land, const Batch& batch, std::span<const Site> sites) {
  const auto lay = [&](size_t i, const Cover& cover) {
    land.lay(batch.first + i, cover.soil, cover.turn);
    land.tints[batch.first + i] = glm::clamp(cover.tint, 0.F, 255.F);
  };
  const std::vector<float> broad = Noise{land.seedFor("broad"), 190, 3}(batch.places);
  const std::vector<float> clumps = Noise{land.seedFor("clumps"), 30, 2, 0.6F}(batch.places);
  if (std::ranges::all_of(sites, [](const Site& site) { return site.altitude < kSeaBed; })) {
    for (size_t i = 0; i < sites.size(); ++i)
      lay(i, sandCover(sites[i], {broad[i], clumps[i]}, false));
    return;
  }
  const std::vector<float> grain = Noise{land.seedFor("grain"), 7}(batch.places);
  PositionArray layers(sites.size());
  for (int i = 0; i < layers.size(); ++i) {
    const glm::vec3 place = batch.places[i];
    layers.set(i, {place.x / 20, place.y / 20, sites[i].altitude + 9 * broad[i] + clumps[i]});
  }
  const std::vector<float> strata = Noise{land.seedFor("strata"), 9, 2, 0.8F}(layers);

  for (int i = 0; i < layers.size(); ++i) {
    const float speck = 2 * unitFloat(hashOf(land.options.seed, batch.first + i)) - 1;
    lay(i, coverOf(sites[i], {broad[i], clumps[i], grain[i], speck, strata[i]}));
  }
}

void roughen(WorldBuilder& land) {
  const uint32_t seed = land.seedFor("lumps");
  land.progress.report("Covering the land", 0.75F);
  parallelRanges(static_cast<int>(land.heights.size()), 1 << 16, [&](size_t first, size_t end) {
    for (size_t point = first; point < end; ++point) {
      const int soil = land.corners[point].material();
      if (soil != Rock && soil != Forest) continue;
      land.heights[point] +=
          (0.2F + 0.7F * unitFloat(hashOf(seed, point))) * (soil == Rock ? 1 : 0.4F);
    }
  });
}

}  // namespace quadrel::generation

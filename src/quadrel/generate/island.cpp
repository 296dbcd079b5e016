// The island preset. Its large shapes are made on a grid of at most 512 nodes a side, and then
// stretched over the map.

#include <bit>

#include "quadrel/base/parallel.hpp"
#include "quadrel/generate/stages.hpp"

namespace quadrel::generation {
namespace {

/// The island's large shape, in map widths from the middle. A headland looks over a bay to the
/// mountains, and the rest is a spine with lobes and gulfs round it.
class Outline {
 public:
  explicit Outline(uint32_t seed) {
    auto between = [seed, draw = 0](float low, float high) mutable {
      return glm::mix(low, high, unitFloat(hashOf(seed, draw++)));
    };
    const auto towards = [](float angle) { return glm::vec2(std::cos(angle), std::sin(angle)); };
    const float facing = between(-2.5F, -1.2F);
    bay_ = 0.29F * towards(facing);
    headland = 0.35F * towards(facing + (between(-1, 1) < 0 ? -0.5F : 0.5F));
    axis_ = towards(between(0, 3.14F));
    slimness_ = between(1, 1.3F);
    const float first = between(0, 6.28F);
    for (size_t i = 0; i < lobes_.size(); ++i) {
      const float angle =
          first + 6.28F * (static_cast<float>(i) + between(0, 0.7F)) / lobes_.size();
      const bool gulf = between(0, 1) < 0.45F;
      const float out = between(0.36F, 0.47F);
      const float radius = between(0.13F, 0.25F);
      lobes_[i] = {out * towards(angle), radius, gulf ? -0.2F : 0.15F};
    }
  }

  /// Roughly the distance from the coast, and negative at sea.
  float inlandAt(glm::vec2 at) const {
    const glm::vec2 own(glm::dot(at, axis_) * 0.88F, glm::dot(at, {-axis_.y, axis_.x}) * slimness_);
    float inland = 0.405F - glm::length(own);
    for (const Lobe& lobe : lobes_)
      inland += lobe.rise * ramp(lobe.radius, 0, glm::distance(at, lobe.centre));
    return glm::mix(inland, std::min(inland, 0.08F), bayAt(at));
  }

  /// From 1 along the middle of the bay, which opens to the edge of the map, to 0 outside it.
  float bayAt(glm::vec2 at) const {
    const glm::vec2 nearest = bay_ * std::max(glm::dot(at, bay_) / glm::dot(bay_, bay_), 1.F);
    return ramp(0.16F, 0, glm::distance(at, nearest));
  }

  glm::vec2 headland;

 private:
  struct Lobe {
    glm::vec2 centre;
    float radius;
    float rise;
  };

  glm::vec2 bay_;
  glm::vec2 axis_;
  float slimness_;
  std::array<Lobe, 7> lobes_;
};

/// The island before erosion.
struct Plan {
  Grid<float> inland;  ///< Roughly the distance from the coast, in map widths. Negative at sea.
  Grid<float> uplift;
  glm::vec2 headland;
};

/// A range runs across the north-east, so that the sun lights the side that faces the lowlands.
Plan planOf(const WorldBuilder& land, int side) {
  const Outline outline(land.seedFor("outline"));
  Plan plan{{side, side}, {side, side}, outline.headland};
  const float tilt = 1.4F * unitFloat(land.seedFor("range")) - 0.2F;
  const glm::vec2 across = glm::normalize(glm::vec2(tilt, 1));
  parallelFor(side, [&](int y) {
    PositionArray places(side);
    for (int x = 0; x < side; ++x)
      places.set(x, {(x + 0.5F) / side - 0.5F, 0.5F - (y + 0.5F) / side, 0});
    const std::vector<float> coast = Noise{land.seedFor("coast"), 0.27F, 5, 0.52F}(places);
    const std::vector<float> bend = Noise{land.seedFor("bend"), 0.35F, 2}(places);
    const std::vector<float> hills = Noise{land.seedFor("hills"), 0.17F, 3}(places);
    const std::vector<float> peaks = Noise{land.seedFor("peaks"), 0.17F, 2, 0.6F, true}(places);
    for (int x = 0; x < side; ++x) {
      const glm::vec2 at = places[x];
      const float edge = 0.5F - std::max(std::abs(at.x), std::abs(at.y));
      const float bay = outline.bayAt(at);
      const float headland = ramp(0.11F, 0, glm::distance(at, outline.headland));
      const float inland = outline.inlandAt(at) - 0.18F * bay + 0.12F * headland +
                           0.15F * coast[x] - 0.16F * square(ramp(0.17F, 0, edge));
      const float offAxis = glm::dot(at, across) - 0.13F + 0.09F * bend[x];
      const float range = ramp(0.3F, 0.02F, std::abs(offAxis)) * ramp(-0.06F, 0.16F, inland);
      const float lowland =
          0.02F + 0.1F * ramp(0.005F, 0.04F, inland) +
          1.4F * square(ramp(-0.45F, 0.8F, hills[x])) * ramp(-0.02F, 0.06F, inland);
      const float highland =
          range * (0.9F + 7 * range * (0.3F + square(ramp(-0.6F, 0.9F, peaks[x]))));
      plan.inland.at(x, y) = std::min(inland, 1.6F * edge - 0.09F);
      plan.uplift.at(x, y) = plan.inland.at(x, y) > 0 ? lowland * (1 - bay) + 1.3F * headland +
                                                            land.options.mountains * highland
                                                      : 0;
    }
  });
  return plan;
}

/// The eroded island, in the map's units.
class Terrain {
 public:
  Terrain(WorldBuilder& land, const Plan& plan, const Relief& relief)
      : land_(land),
        width_(land.surface().patch(0).width * WorldBuilder::kCellSize),
        nodeSize_(width_ / relief.heights.width),
        headland_(plan.headland),
        heights_(relief.heights),
        rugged_(plan.uplift),
        damp_(relief.drained) {
    // Soil creeps and rounds the lowlands, while rock keeps its edges.
    const Grid<float> sharp = blurred(relief.heights);
    const Grid<float> round = blurred(blurred(blurred(blurred(sharp))));
    // High ground is stretched, so that every seed has a summit of about the same height.
    const float top = std::ranges::max(relief.heights.values) + 1e-6F;
    const float stretch =
        std::clamp(0.14F * std::sqrt(land.options.mountains) / top - 1, 0.F, 0.7F) / top;
    for (size_t node = 0; node < heights_.values.size(); ++node) {
      const float rugged = ramp(0.4F, 2, plan.uplift.values[node]);
      const float inland = plan.inland.values[node];
      const float shelf = inland > 0 ? 2.6F * inland / (inland + 0.014F)
                                     : inland * 110 - 19 * ramp(-0.01F, -0.14F, inland);
      const float crisp = glm::mix(sharp.values[node], relief.heights.values[node], 0.3F);
      const float height = glm::mix(round.values[node], crisp, rugged);
      heights_.values[node] = height * (1 + stretch * height) * width_ + shelf - 0.3F;
      const float stream = ramp(0, 0.03F, std::sqrt(relief.drained.values[node]));
      rugged_.values[node] = rugged * (1 - stream);
      damp_.values[node] = stream;
    }
    snowLine_ = 0.36F * std::ranges::max(heights_.values) + 0.02F * width_ + 10;
    rugged_ = blurred(rugged_);
    damp_ = blurred(blurred(blurred(damp_)));
  }

  void shape(const Batch& batch) const {
    const float scale = std::max(nodeSize_, 4.F);
    const int octaves = nodeSize_ > 8 ? 6 : 4;
    const std::vector<float> swell = Noise{land_.seedFor("swell"), 22, 2, 0.4F}(batch.places);
    float* const heights = &land_.heights[batch.first];
    std::vector<float> cragginess(swell.size());
    Bicubic heightAt(heights_);
    for (int i = 0; i < batch.places.size(); ++i) {
      const glm::vec2 node = nodeOf(batch.places[i]);
      heights[i] = heightAt(node);
      cragginess[i] = 0.06F * ramp(3, 12, heights[i]) + rugged_.interpolated(node.x, node.y);
    }
    const std::vector<float> crags =
        Noise{land_.seedFor("crags"), 12 * scale, std::ranges::max(cragginess) > 0 ? octaves : 0,
              0.58F, true}(batch.places);
    for (int i = 0; i < batch.places.size(); ++i) {
      heights[i] = heights[i] + crags[i] * cragginess[i] * 1.15F * nodeSize_ +
                   swell[i] * (0.06F + 0.45F * ramp(0.3F, 3, heights[i]));
    }
  }

  void cover(const Batch& batch) const {
    const bool atSea =
        std::ranges::max(std::span(&land_.heights[batch.first], batch.points.size())) < -4;
    const std::vector<float> regions =
        Noise{land_.seedFor("regions"), width_ / 5, atSea ? 0 : 1}(batch.places);
    std::vector<Site> sites(batch.points.size());
    for (int i = 0; i < batch.places.size(); ++i) {
      Site& site = sites[i];
      site.altitude = land_.heights[batch.first + i];
      if (site.altitude < -4) continue;
      const glm::vec2 node = nodeOf(batch.places[i]);
      const float damp = damp_.interpolated(node.x, node.y);
      site.slope = land_.slopeAt(batch.points[i]);
      site.hollow = std::clamp(3.5F * land_.hollowAt(batch.points[i], 4), -1.F, 1.F);
      site.cold = site.altitude / snowLine_;
      site.wet = 0.55F * (land_.options.moisture - 1) + 0.12F + 0.55F * regions[i] + 0.7F * damp -
                 0.6F * ramp(0.1F, 0.02F,
                             glm::distance(node / static_cast<float>(heights_.width),
                                           headland_ * glm::vec2(1, -1) + 0.5F));
      site.beach = 1.9F - 0.7F * regions[i];
    }
    layCover(land_, batch, sites);
  }

 private:
  glm::vec2 nodeOf(glm::vec3 place) const {
    return glm::vec2(place.x, -place.y) / nodeSize_ - 0.5F;
  }

  WorldBuilder& land_;
  float width_;
  float nodeSize_;
  float snowLine_;
  glm::vec2 headland_;
  Grid<float> heights_;
  Grid<float> rugged_;  ///< How craggy the ground is, from 0 to 1.
  Grid<float> damp_;    ///< How near running water is, likewise.
};

/// Makes a square, flat map into a settled island.
void raiseIsland(WorldBuilder& land) {
  const int size = land.surface().patch(0).width;
  const auto side = static_cast<int>(std::bit_ceil<unsigned>(std::clamp(size / 2, 16, 512)));
  const Plan plan = planOf(land, side);
  const Relief relief = erode(plan.uplift, 1 / square(512), land.seedFor("erosion"), land.progress);
  const Terrain terrain(land, plan, relief);
  land.forEachBatch("Shaping the land", 0.2F, 0.45F, [&](const Batch& b) { terrain.shape(b); });
  land.forEachBatch("Covering the land", 0.45F, 0.75F, [&](const Batch& b) { terrain.cover(b); });
  roughen(land);

  const std::vector<Polyline> rivers = carveRivers(land, relief);
  const int nodes = std::clamp(size / 5, 1, 200);
  const RoadPlanner planner(land, Surface(nodes, nodes));
  const float settlement = land.options.settlement;
  const float count = settlement * 9 * std::sqrt(size / 1024.F);
  const float apart = std::max(0.45F * size * WorldBuilder::kCellSize / std::sqrt(count + 1), 60.F);
  const std::vector<CellRef> sites = planner.chooseSites(static_cast<int>(std::ceil(count)), apart);
  const std::vector<Polyline> roads = planner.connect(sites);
  buildRoads(land, roads, sites, 8);
  layFarms(land, sites, static_cast<int>(45 + 25 * settlement));
  land.world.viewpoints = findIslandViewpoints(land, rivers, roads);
}

}  // namespace

Generated island(const PresetOptions& options, const Art& art, const Progress& progress) {
  WorldBuilder land(Surface(options.size, options.size), {}, art, options, progress);
  raiseIsland(land);
  Generated generated = land.finish();
  viewAmongTrees(generated.world);
  return generated;
}

}  // namespace quadrel::generation

#include <bit>
#include <numbers>

#include "quadrel/base/parallel.hpp"
#include "quadrel/generate/stages.hpp"
#include "quadrel/tiling/quad_mesh.hpp"

namespace quadrel::generation {
namespace {

constexpr int kLeastSize = 4;

/// The middle of the largest continent, which is in the morning sun.
glm::vec3 homeland() { return glm::normalize(glm::vec3(-0.3F, -0.85F, 0.42F)); }

/// The planet before erosion, at some places on a sphere.
struct PlanetPlan {
  std::vector<float> inland;  ///< Rises from 0 at the coast, and is negative at sea.
  std::vector<float> uplift;

  PlanetPlan(const WorldBuilder& land, const PositionArray& places) {
    const float radius = land.world.geometry.radius;
    inland = Noise{land.seedFor("continents"), 0.7F * radius, 6, 0.47F}(places);
    uplift = Noise{land.seedFor("faults"), 0.8F * radius, 2}(places);
    for (int i = 0; i < places.size(); ++i) {
      const glm::vec3 up = places[i] / radius;
      inland[i] += 0.5F * ramp(0.75F, 1, glm::dot(up, homeland())) +
                   0.25F * ramp(0.94F, 1, glm::dot(up, homeland())) +
                   0.9F * ramp(0.88F, 0.98F, std::abs(up.z)) - 0.17F;
      const float fault = uplift[i] * (1 - 0.8F * ramp(0.97F, 1, glm::dot(up, homeland())));
      const float range = square(ramp(0.36F, 0, std::abs(fault))) * ramp(0.05F, 0.45F, inland[i]) *
                          ramp(0.92F, 0.75F, std::abs(up.z));
      uplift[i] = inland[i] > 0
                      ? 0.2F + 1.1F * ramp(0, 0.6F, inland[i]) + 8 * land.options.mountains * range
                      : 0;
    }
  }
};

/// Eroded land round one axis, on a stereographic map. Six of these overlap to cover the planet.
class Chart {
 public:
  Chart() = default;
  Chart(const WorldBuilder& land, int face) : axis_(face % 3), sign_(face < 3 ? 1 : -1) {
    const auto side =
        static_cast<int>(std::bit_ceil<unsigned>(std::clamp(land.options.size * 3 / 4, 16, 256)));
    PositionArray places(side * side);
    for (int i = 0; i < places.size(); ++i) {
      const glm::vec2 at =
          ((glm::vec2(i % side, i / side) + 0.5F) / static_cast<float>(side) - 0.5F) * kSpan;
      glm::vec3 direction;
      direction[axis_] = sign_ * (1 - glm::dot(at, at));
      direction[(axis_ + 1) % 3] = 2 * at.x;
      direction[(axis_ + 2) % 3] = 2 * at.y;
      places.set(i, glm::normalize(direction) * land.world.geometry.radius);
    }
    Grid<float> uplift(side, side);
    uplift.values = PlanetPlan(land, places).uplift;
    heights_ = erode(uplift, 1 / square(1600), hashOf(land.options.seed, face), {}).heights;
    const Grid<float> soft = blurred(heights_);
    for (size_t i = 0; i < soft.values.size(); ++i)
      heights_.values[i] = glm::mix(heights_.values[i], soft.values[i], 0.6F);
  }

  /// The height in radii times the chart's weight there, and that weight.
  glm::vec2 weightedHeight(glm::vec3 up) const {
    const float facing = sign_ * up[axis_];
    const glm::vec2 aside(up[(axis_ + 1) % 3], up[(axis_ + 2) % 3]);
    const float weight = ramp(-0.1F, 0.1F, facing - std::max(std::abs(aside.x), std::abs(aside.y)));
    if (weight == 0) return {0, 0};
    const glm::vec2 at = aside / ((1 + facing) * kSpan) + 0.5F;
    return {weight * kSpan * Bicubic(heights_)(at * static_cast<float>(heights_.width) - 0.5F),
            weight};
  }

 private:
  static constexpr float kSpan = 1.2F;

  int axis_ = 0;
  float sign_ = 1;
  Grid<float> heights_;
};

void shape(WorldBuilder& land, std::span<const Chart> charts, const Batch& batch) {
  const float radius = land.world.geometry.radius;
  const PlanetPlan plan(land, batch.places);
  const std::vector<float> crags = Noise{land.seedFor("crags"), 0.06F * radius,
                                         radius > 1000 ? 6 : 3, 0.62F, true}(batch.places);
  for (int i = 0; i < batch.places.size(); ++i) {
    glm::vec2 sum(0);
    for (const Chart& chart : charts) sum += chart.weightedHeight(batch.places[i] / radius);
    const float inland = plan.inland[i];
    const float shelf = inland > 0 ? 0.006F * inland / (inland + 0.12F) : 0.07F * inland;
    const float eroded = 1.3F * sum.x / sum.y;
    land.heights[batch.first + i] =
        (shelf + eroded + 0.16F * std::min(eroded, 0.03F) * crags[i]) * radius;
  }
}

void cover(WorldBuilder& land, const Batch& batch) {
  const float radius = land.world.geometry.radius;
  const std::vector<float> climate = Noise{land.seedFor("climate"), 0.7F * radius, 3}(batch.places);
  std::vector<Site> sites(batch.points.size());
  for (int i = 0; i < batch.places.size(); ++i) {
    const float latitude = std::abs(batch.places.z[i]) / radius;
    const float altitude = land.heights[batch.first + i];
    const float tropic = ramp(0.26F, 0.05F, std::abs(latitude - 0.08F));
    sites[i] = {.altitude = altitude,
                .slope = 1.25F * land.slopeAt(batch.points[i]),
                .hollow = std::clamp(5 * land.hollowAt(batch.points[i], 2), -1.F, 1.F),
                .cold = altitude / (0.072F * radius) +
                        1.4F * ramp(0.7F, 1.02F, latitude + 0.05F * climate[i]),
                .wet = 0.6F * land.options.moisture - 0.25F + 0.4F * climate[i] -
                       1.7F * tropic * ramp(0.3F, -0.25F, climate[i]) *
                           ramp(0.04F, 0.015F, altitude / radius),
                .beach = 0.0016F * radius + 0.3F};
  }
  layCover(land, batch, sites);
}

/// The best of a sample of the planet's points.
CellRef bestPoint(const WorldBuilder& land, const std::function<float(CellRef)>& scoreOf) {
  CellRef best;
  float most = -1e30F;
  const size_t stride = land.heights.size() / 50000 + 1;
  for (size_t index = 0; index < land.heights.size(); index += stride) {
    const CellRef point = land.surface().pointAt(index);
    const float score = scoreOf(point);
    if (score <= most) continue;
    most = score;
    best = point;
  }
  return best;
}

std::vector<Viewpoint> findPlanetViewpoints(const WorldBuilder& land,
                                            std::span<const Polyline> roads) {
  const float radius = land.world.geometry.radius;
  const CellRef top = bestPoint(land, [&](CellRef point) {
    return land.altitudeOf(point) - 0.12F * glm::distance(land.placeOf(point), homeland() * radius);
  });
  const glm::vec3 summit = land.positionOf(top);
  const glm::vec3 up = glm::normalize(summit);
  const glm::vec3 east = glm::normalize(glm::cross(glm::vec3(0.01F, 0, 1), up));
  const glm::vec3 north = glm::cross(up, east);
  const auto aside = [&](float eastward, float northward) {
    return glm::normalize(up + east * eastward + north * northward);
  };
  // A grassy knoll about `away` radii from the summit, on its sunny side if there is one.
  const auto perch = [&](float away) {
    const CellRef knoll = bestPoint(land, [&](CellRef point) {
      const int soil = land.corners[land.surface().pointIndexOf(point)].material();
      const glm::vec3 offset = land.placeOf(point) / radius - up;
      return (soil == Meadow || soil == Grass ? 1 : 0) - 3 * land.hollowAt(point, 12) -
             20 * std::max(land.altitudeOf(point) / radius - 0.1F * (0.65F - away), 0.F) -
             8 * std::abs(glm::length(offset) - away) - glm::dot(offset, north + east) / 2;
    });
    return land.positionOf(knoll) + 5.F * glm::normalize(land.placeOf(knoll));
  };
  const glm::vec3 slope = perch(0.12F);
  const float ceiling = radius + std::max(std::ranges::max(land.heights), 0.F) + 2;
  return {{"Opening", perch(0.3F), glm::mix(up * radius, summit, 0.35F)},
          standOnRoad(land, roads, summit + up, 0.4F * radius, top),
          {"Hillside", slope, glm::normalize(glm::normalize(slope) * 3.F - up * 2.F) * radius},
          {"Air", aside(-0.45F, -0.6F) * (ceiling + 0.25F * radius),
           aside(-0.1F, -0.1F) * radius * 0.96F},
          {"Whole", homeland() * (2.45F * ceiling), glm::vec3(0)}};
}

}  // namespace

Generated planet(const PresetOptions& options, const Art& art, const Progress& progress) {
  const int size = std::max(options.size, kLeastSize);
  Geometry sphere;
  sphere.shape = Geometry::Shape::Sphere;
  sphere.radius = 2 * size * WorldBuilder::kCellSize / std::numbers::pi_v<float>;
  WorldBuilder land(surfaceOfQuads(cubeQuads(size)), sphere, art, options, progress);
  progress.report("Eroding", 0.1F);
  std::array<Chart, 6> charts;
  parallelFor(charts.size(), [&](int face) { charts[face] = Chart(land, face); });
  land.forEachBatch("Shaping the land", 0.2F, 0.45F,
                    [&](const Batch& b) { shape(land, charts, b); });
  land.forEachBatch("Covering the land", 0.45F, 0.75F, [&](const Batch& b) { cover(land, b); });
  roughen(land);

  const RoadPlanner planner(land, surfaceOfQuads(cubeQuads(std::clamp(size / 4, 2, 64))));
  const auto count = static_cast<int>(std::ceil(14 * options.settlement));
  const std::vector<CellRef> sites =
      planner.chooseSites(count, std::max(0.4F * sphere.radius, 40.F));
  const std::vector<Polyline> roads = planner.connect(sites);
  buildRoads(land, roads, sites, 6);
  layFarms(land, sites, std::min(size / 10, 60));
  land.world.viewpoints = findPlanetViewpoints(land, roads);
  return land.finish();
}

}  // namespace quadrel::generation

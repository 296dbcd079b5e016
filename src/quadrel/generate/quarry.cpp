// A terraced pit in a hill by the sea, entered from the south through a gorge under an arch.
#include "quadrel/art/image.hpp"
#include "quadrel/generate/stages.hpp"
#include "quadrel/generate/voxel_mesh.hpp"

namespace quadrel::generation {
namespace {

constexpr int kLeastVoxels = 32;
constexpr int kLayers = 10;

/// The model. Lengths are in voxels, from the middle of the map and the floor of the pit.
class Pit {
 public:
  static constexpr float kArchY = -7.5F;
  static constexpr glm::vec2 kMiddle{0, 1.5F};

  Pit(const PresetOptions& options, int side) : options_(options), side_(side), tops_(side, side) {
    PositionArray places(tops_.values.size());
    for (int i = 0; i < places.size(); ++i) places.set(i, {placeOf({i % side, i / side}), 0});
    const std::vector<float> hills = Noise{hashOf(options.seed, 1), 9, 2}(places);
    const std::vector<float> bays = Noise{hashOf(options.seed, 2), 5}(places);
    for (int i = 0; i < places.size(); ++i) {
      const glm::vec2 at = places[i];
      const float away = glm::length(at - glm::vec2(0, 0.5F)) + 1.2F * hills[i];
      const float hill = (3.2F + options.mountains + 0.16F * at.y) * ramp(14, 5.5F, away);
      const float bench = (fromFloor(at) + 1.1F * bays[i]) / 1.5F + 1;
      const bool abutment = std::abs(at.y - kArchY) < 1.5F && std::abs(at.x) < 5;
      const float top =
          abutment ? 5.9F - 0.8F * std::max(std::abs(at.x), 1.5F) : std::min(hill + 0.5F, bench);
      tops_.values[i] = inGorge(at) ? 0 : std::clamp(static_cast<int>(top), 0, kLayers - 2);
    }
    // A column that stands alone would be smoothed into a pimple.
    for (int pass = 0; pass < 2; ++pass) {
      forEachCell({0, 1, 1, side - 1, side - 1}, [&](CellRef at) {
        std::array round{tops_.at(at.x - 1, at.y), tops_.at(at.x + 1, at.y),
                         tops_.at(at.x, at.y - 1), tops_.at(at.x, at.y + 1)};
        std::ranges::sort(round);
        tops_.at(at.x, at.y) = std::min(tops_.at(at.x, at.y), round[2]);
      });
    }
  }

  VoxelMesh mesh(float voxelSize) const {
    VoxelMesh mesh({side_, side_, kLayers}, [&](glm::ivec3 voxel) { return isSolid(voxel); });
    std::vector<float> shares;
    for (glm::vec3& vertex : mesh.vertices) {
      vertex -= glm::vec3(glm::vec2(side_ / 2.F), 1);
      const bool edge = std::max(std::abs(vertex.x), std::abs(vertex.y)) > side_ / 2.F - 1.5F;
      mesh.roughness[shares.size()] = 0.2F * voxelSize * worked(vertex);
      shares.push_back(edge ? 0
                            : 0.6F * (1 - worked(vertex)) +
                                  0.07F * ramp(2.5F, 1, std::abs(vertex.y - kArchY)));
    }
    // The hillside loses its steps, and the pit keeps them.
    for (int pass = 0; pass < 7; ++pass) mesh.relax(shares);

    const PositionArray places(mesh.vertices, std::identity());
    const auto noise = [&](int draw, float wavelength) {
      return Noise{hashOf(options_.seed, draw), wavelength, 2, 0.7F}(places);
    };
    const std::array shifts{noise(3, 2.6F), noise(4, 2.6F), noise(5, 5)};
    for (int i = 0; i < places.size(); ++i) {
      const glm::vec3 at = places[i];
      const float shore = ramp(11.5F, 16, glm::length(glm::vec2(at)) + 1.5F * shifts[2][i]);
      const float pool =
          ramp(3.2F, 0.8F,
               glm::distance(at, glm::vec3(kMiddle + glm::vec2(1.8F, 1), 0)) + 0.8F * shifts[0][i]);
      const glm::vec3 shift(
          0.24F * shifts[0][i], 0.24F * shifts[1][i],
          (0.04F + 0.1F * ramp(0, 2, at.z)) * shifts[2][i] + 0.2F - 0.9F * shore - 0.42F * pool);
      const glm::vec3 lift(0, 0, 0.15F * (options_.mountains - 1) * at.z);
      mesh.vertices[i] = (at + shift + lift) * voxelSize;
    }
    return mesh;
  }

  /// 1 where the rock has been cut, and 0 on the untouched hillside.
  static float worked(glm::vec2 at) {
    const float gorge = ramp(5.5F, 3, std::abs(at.x)) * ramp(-11.5F, -9, at.y) * ramp(1, 0, at.y);
    return std::max(ramp(6, 4.6F, fromFloor(at)), gorge);
  }

 private:
  static float fromFloor(glm::vec2 at) {
    return glm::length((at - kMiddle) * glm::vec2(0.9F, 1)) - 3.4F;
  }
  static bool inGorge(glm::vec2 at) { return at.y < kMiddle.y && std::abs(at.x) < 1.75F; }
  glm::vec2 placeOf(glm::ivec2 column) const { return glm::vec2(column) + 0.5F - side_ / 2.F; }

  bool isSolid(glm::ivec3 voxel) const {
    const glm::vec2 at = placeOf(voxel);
    if (inGorge(at) && std::abs(at.y - kArchY) < 0.75F) {
      const bool haunch = std::abs(at.x) > 0.75F && voxel.z == 3;
      if (voxel.z == 4 || haunch) return true;
    }
    return voxel.z <= tops_.at(voxel.x, voxel.y);
  }

  const PresetOptions& options_;
  int side_;
  Grid<int> tops_;  ///< The highest solid layer of each column.
};

void cover(WorldBuilder& land, const Batch& batch, float voxelSize) {
  const std::vector<float> spoil =
      Noise{land.seedFor("spoil"), 1.8F * voxelSize, 3, 0.6F}(batch.places);
  std::vector<Site> sites(batch.points.size());
  for (int i = 0; i < batch.places.size(); ++i) {
    sites[i] = {.altitude = batch.places.z[i],
                .slope = 0.7F * land.slopeAt(batch.points[i]),
                .wet = 0.55F * land.options.moisture - 0.55F,
                .beach = 0.09F * voxelSize};
  }
  layCover(land, batch, sites);
  PositionArray beds = batch.places;
  for (int i = 0; i < beds.size(); ++i) beds.set(i, batch.places[i] * glm::vec3(0.08F, 0.08F, 1));
  const std::vector<float> bands = Noise{land.seedFor("beds"), 7, 2, 0.8F}(beds);
  // Plants have taken back the old, high benches, but not the floor.
  for (int i = 0; i < batch.places.size(); ++i) {
    const glm::vec3 at = batch.places[i] / voxelSize;
    const float bare = Pit::worked(at) * (1 - 0.42F * at.z) + 0.45F * spoil[i];
    const size_t point = batch.first + i;
    if (land.corners[point].material() == Rock) {
      const float pale = ramp(-0.7F, 0.4F, bands[i] + 0.3F * spoil[i]);
      land.stain(point, glm::mix(glm::vec3(205, 196, 180), glm::vec3(255, 255, 246), pale), 0.85F);
    } else if (bare > 0.64F && at.z > 0.09F && sites[i].slope < 0.3F + 0.5F * ramp(-7, -5, at.y)) {
      land.lay(point, bare < 0.68F ? Earth : Gravel);
      land.stain(point, glm::vec3(238, 238, 230) + 8 * spoil[i]);
    }
  }
}

}  // namespace

Generated quarry(const PresetOptions& options, const Art& art, const Progress& progress) {
  const int cellsPerFace = std::max(4, options.size / (2 * kLeastVoxels) * 2);
  const int side = std::max(kLeastVoxels, options.size / cellsPerFace) / 2 * 2 + 2;
  const float voxelSize = cellsPerFace * WorldBuilder::kCellSize;
  const PatchMesh mesh(Pit(options, side).mesh(voxelSize), options.seed);
  Geometry geometry;
  geometry.shape = Geometry::Shape::Bezier;
  geometry.patches = mesh.patches();
  WorldBuilder land(mesh.surface(cellsPerFace), std::move(geometry), art, options, progress);
  land.forEachBatch("Covering the land", 0.1F, 0.8F,
                    [&](const Batch& b) { cover(land, b, voxelSize); });

  const RoadPlanner planner(land, mesh.surface(4));
  const auto at = [&](float x, float y, float z) { return glm::vec3(x, y, z) * voxelSize; };
  const std::array stops{at(-1.2F, 1.5F, 0), at(0, -11.5F, 0), at(-10, -3, 1), at(10, -3, 1),
                         at(0, 11, 4)};
  const int count = options.settlement > 0 ? 2 + static_cast<int>(1.5F * options.settlement) : 0;
  std::vector<CellRef> sites;
  for (const glm::vec3 stop : std::span(stops).first(count)) {
    if (const std::optional<CellRef> site = planner.siteNear(stop)) sites.push_back(*site);
  }
  const std::vector<Polyline> roads = planner.connect(sites);
  buildRoads(land, roads, sites, std::min(0.45F * voxelSize, 12.F));

  const CellRef floor = planner.siteNear(stops[0]).value_or(CellRef());
  land.world.viewpoints = {
      {"Opening", at(-0.7F, -14.6F, 0.75F), at(0.3F, Pit::kArchY, 1.75F)},
      standOnRoad(land, roads, at(0, 4, 1), 14 * voxelSize, floor),
      {"Hillside", at(-5.5F, -3.5F, 3.6F + 1.3F * options.mountains), at(2, 3, 1)},
      {"Air", at(-5, -18, 11), at(0, -2, 1)},
      {"Whole", at(5, -23, 19), at(0, -2, 0)}};
  Generated generated = land.finish();
  generated.size = (side - 2) * cellsPerFace;  // Inside the rim.
  return generated;
}

}  // namespace quadrel::generation

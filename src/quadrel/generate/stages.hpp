// The stages that the presets apply to shaped land: cover, rivers, roads, farms and viewpoints.
#pragma once

#include "quadrel/generate/erosion.hpp"
#include "quadrel/generate/polyline.hpp"

namespace quadrel::generation {

/// The conditions at a point.
struct Site {
  float altitude = 0;  ///< Metres above the sea.
  float slope = 0;
  float hollow = 0;  ///< Up to 1 in a gully, and down to -1 on a crest.
  float cold = 0;    ///< 0 on a temperate coast, and 1 at the snow line.
  float wet = 0;     ///< Desert below -1, meadow below 0, then grass, and forest above 0.5.
  float beach = 0;   ///< The altitude up to which sand reaches.
};

/// Gives each point of a batch the material and tint that suit its site.
void layCover(WorldBuilder& land, const Batch& batch, std::span<const Site> sites);

/// Makes rock and thickets stand out of the ground, once all of the cover is laid.
void roughen(WorldBuilder& land);

/// Carves a river along each of the main valleys of a flat map that was shaped from `relief`.
/// Some pass through lakes. No water ever rises on its way to the sea.
std::vector<Polyline> carveRivers(WorldBuilder& land, const Relief& relief);

/// Plans roads on a lattice: the land's own patches and links, with fewer cells.
class RoadPlanner {
 public:
  RoadPlanner(const WorldBuilder& land, Surface lattice);

  /// Up to `count` flat, dry sites, well apart and the best first.
  std::vector<CellRef> chooseSites(int count, float apart) const;

  /// The dry site that is nearest to a position.
  std::optional<CellRef> siteNear(glm::vec3 position) const;

  /// Joins each site to the roads before it by the easiest way, if there is one over land.
  std::vector<Polyline> connect(std::span<const CellRef> sites) const;

 private:
  struct Node {
    CellRef cell;  ///< On the land.
    glm::vec3 place{0};
    float altitude = 0;
    float slope = 0;
    float toll = 0;  ///< What a metre of level road costs here.
    bool dry = false;
    bool river = false;
  };

  Node survey(CellRef node) const;
  int nodeOf(CellRef cell) const;
  std::vector<int> easiestWay(int from, const std::vector<bool>& goals) const;

  const WorldBuilder& land_;
  Surface lattice_;
  std::vector<Node> nodes_;
};

/// Levels a bed for each road, and paves a square of `radius` metres at each site.
void buildRoads(WorldBuilder& land, std::span<const Polyline> roads, std::span<const CellRef> sites,
                float radius);

/// Divides the gentle, unclaimed ground within `reach` cells of each site into crops, ploughland
/// and pasture, with walls or hedges between them. A farm keeps to its site's patch.
void layFarms(WorldBuilder& land, std::span<const CellRef> sites, int reach);

/// Standing on a road and looking along it, where the ground is varied and the road leads towards
/// `sight` from about `distance` away. Without roads it stands at `otherwise`.
Viewpoint standOnRoad(const WorldBuilder& land, std::span<const Polyline> roads, glm::vec3 sight,
                      float distance, CellRef otherwise);

/// Tries many cameras on a flat map, and keeps those that see most.
std::vector<Viewpoint> findIslandViewpoints(const WorldBuilder& land,
                                            std::span<const Polyline> rivers,
                                            std::span<const Polyline> roads);

/// On a finished flat map: moves the views from high ground a little, so that trees frame them and
/// do not block them, and adds one from inside a wood if there is any.
void viewAmongTrees(World& world);

}  // namespace quadrel::generation

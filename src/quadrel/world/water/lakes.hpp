// Filling and draining the hollows of a flat map.
#pragma once

#include "quadrel/world/water/water_loss.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// The points that lie under a lake, and those of its shore.
struct Lake {
  float level = 0;
  std::vector<glm::ivec2> points;
};

/// The lake that rain at `start` would run into and fill, until it spilled off the map or into the
/// sea. Nothing if the rain runs away.
std::optional<Lake> lakeFrom(PatchSize map, const PointChannel<float>& heights, float seaLevel,
                             glm::ivec2 start);

/// Water that already stands higher is left.
void fillLake(World& world, const Lake& lake);

/// Removes the lake at a point, or the whole of a river.
void drainWater(World& world, glm::ivec2 start);

/// Fits the lakes that touch `moved` to the current heights. Each keeps its level and finds its new
/// shore, or sinks to where it now spills. Rivers are unchanged, and the lakes that they join only
/// spread into new bays.
void settleLakes(World& world, const CellRect& moved);

/// Fits the lakes and rivers to the heights of `world`, which had those of the snapshot `before`. A
/// body whose bed has not moved is unchanged. Otherwise a lake is settled as by `settleLakes`, and
/// a river is removed.
WaterLoss refitWaterBodies(const World& before, World& world);

}  // namespace quadrel

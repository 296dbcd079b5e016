// Adds the ground, the water and the plants of a world to a `GlbDocument`.
#pragma once

#include "quadrel/formats/gltf/glb_export.hpp"
#include "quadrel/formats/gltf/glb_tiles.hpp"
#include "quadrel/world/vegetation.hpp"

namespace quadrel {

/// Adds chunks of up to 128x128 cells under `parent`, textured with the shared `tiles`.
void addTiledGround(GlbDocument& document, int parent, const World& world, const GlbTiles& tiles,
                    const Progress& progress);

/// Adds a chunk under `parent` for each texture rendered by `bake`. Returns the pixels per cell.
float addBakedGround(GlbDocument& document, int parent, const World& world, const Baker& bake,
                     const GlbBudget& budget, const Progress& progress);

/// Adds the surface of the sea, lakes and rivers, if there are any. Its texture is a colour ramp
/// indexed by depth.
void addWater(GlbDocument& document, const World& world);

/// Adds `model` at a height of one metre, and returns its mesh index.
int addPlantModel(GlbDocument& document, const PlantModel& model);

/// Adds each model once, and a node for each plant. Every importer supports nodes that share a
/// mesh, and several lack EXT_mesh_gpu_instancing.
void addPlants(GlbDocument& document, const World& world, std::span<const Plant> plants);

}  // namespace quadrel

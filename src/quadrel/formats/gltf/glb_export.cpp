#include "quadrel/formats/gltf/glb_export.hpp"

#include <cmath>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/export_transaction.hpp"
#include "quadrel/formats/gltf/glb_scene.hpp"

namespace quadrel {
namespace {

constexpr size_t kMostTiledCells = size_t{2048} * 2048;

GlbBudget budgetFor(const World& world, std::optional<float> cellPixels, GlbBudget budget) {
  if (cellPixels && *cellPixels < 1)
    budget.texels = std::pow(*cellPixels, 2) * static_cast<double>(world.surface.cellCount());
  if (cellPixels >= 1.F) budget.cellPixels = static_cast<int>(std::lround(*cellPixels));
  return budget;
}

}  // namespace

bool canShareTiles(const World& world) {
  return !world.art.bank->asStored && world.surface.cellCount() <= kMostTiledCells &&
         world.hasGround();
}

Notices writeGlbScene(const World& world, const Path& path, const GlbOptions& options,
                      const Baker& bake, const Progress& progress) {
  ExportTransaction transaction(folderOf(path));
  AtomicFile& file = transaction.addFile(path);
  const float cellSize = world.geometry.cellSize;
  std::optional<float> cellPixels(options.cellPixels);
  if (options.texelDensity) cellPixels = *options.texelDensity * cellSize;
  const PlantList plants = listPlants(world, options.plants, progress);

  GlbDocument document;
  const int terrain = document.addNode("Terrain");
  std::string textures;
  if (!options.baked && canShareTiles(world)) {
    const GlbTiles tiles(document, world, cellPixels, options.plants > 0 ? &plants : nullptr,
                         progress);
    addTiledGround(document, terrain, world, tiles, progress);
    textures = tiles.summary();
  } else {
    const float pixels = addBakedGround(document, terrain, world, bake,
                                        budgetFor(world, cellPixels, options.budget), progress);
    textures = fmt::format("{:.3g} texels a metre, baked with no normal maps", pixels / cellSize);
    if (!options.baked && world.surface.cellCount() > kMostTiledCells)
      textures += fmt::format(", since it has over {} cells", kMostTiledCells);
  }
  Notices notices{fmt::format("{}: {} triangles of ground at {}", path.string(),
                              document.triangleCount(), textures)};
  if (options.water) addWater(document, world);
  addPlants(document, world, plants.plants);
  if (!plants.summary.empty()) addFileNotice(notices, path, "{}", plants.summary);
  progress.report("Writing", 1);
  document.write(file.path(), [&](std::span<const uint8_t> bytes) { file.write(bytes); });
  return transaction.commit(notices);
}

}  // namespace quadrel

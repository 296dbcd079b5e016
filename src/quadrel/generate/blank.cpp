// A level map of one material, to sculpt and paint.
#include <fmt/format.h>

#include <cmath>

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/generate/world_builder.hpp"

namespace quadrel::generation {

Generated blank(const PresetOptions& options, const Art& art, const Progress& progress) {
  const auto least = static_cast<float>(limits::kCellSizes[0]);
  if (const bool inRange = options.cellSize >= least && options.cellSize <= limits::kCellSizes[1];
      !inRange || !std::isfinite(options.seaLevel.value_or(0)))
    throw Error(Cause::Malformed, "the cell size or the sea level is out of range");
  const int material = options.material.value_or(findMaterial(*art.bank, "Grass").value_or(0));
  if (material < 0 || material >= std::ssize(art.bank->materials))
    throw Error(Cause::Malformed, fmt::format("the bank has no material {}", material));
  Generated generated{World(Surface(options.size, options.size), art, options.seed)};
  World& world = generated.world;
  world.geometry.cellSize = options.cellSize;
  world.geometry.heights = PointChannel<float>(world.surface);
  world.seaLevel = options.seaLevel;
  progress.report("Solving", 0.5F);
  CornerField corners(world.surface.pointCount(), Corner(material));
  world.solve(corners, progress);

  const float side = static_cast<float>(options.size) * options.cellSize;
  const glm::vec3 middle(side / 2, -side / 2, std::max(options.seaLevel.value_or(0), 0.F));
  const glm::vec3 standing =
      middle +
      glm::vec3(0, 0,
                std::max(0.9F * options.cellSize, std::min(4 * options.cellSize, kEyeHeight)));
  const float near = std::min(side, 256 * options.cellSize);
  world.viewpoints = {{"Opening", middle + glm::vec3(0, -0.4F, 0.27F) * near, middle},
                      {"Ground", standing, standing + glm::vec3(0, 0.2F, -0.02F) * near},
                      {"Air", middle + glm::vec3(0.25F, -0.55F, 0.3F) * side, middle},
                      {"Whole", middle + glm::vec3(0, -0.95F, 0.85F) * side, middle}};
  return generated;
}

}  // namespace quadrel::generation

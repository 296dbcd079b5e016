// An OBJ or a glTF file, through mending and fitting to solved cells.
#include "quadrel/formats/mesh/mesh_file.hpp"
#include "quadrel/mesh/mesh_world.hpp"
#include "quadrel/tiling/audit.hpp"
#include "support/harness.hpp"

/// What is accepted must have no fault.
void quadrel::fuzz::exercise(std::span<const uint8_t> input) {
  static const Art kArt = BuiltInArt(QUADREL_SOURCE_DIR "/assets").overworld();
  if (input.empty()) return;
  const InputMesh file = readMeshFile(scratchFile(input[0] == '{' ? "a.gltf" : "a.obj", input));
  // Coarse cells keep a run short.
  float reach = 0;
  for (const glm::vec3 point : file.mesh.positions) reach = std::max(reach, glm::length(point));
  const World world =
      worldOfMesh(file, kArt, {.cellSize = std::clamp(reach / 4, 1e-3F, 1e5F)}).world;
  if (audit(world.surface, world.tiles(), world.ground).faults() != 0) std::abort();
}

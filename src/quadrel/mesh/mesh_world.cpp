#include "quadrel/mesh/mesh_world.hpp"

#include <fmt/core.h>

#include "quadrel/mesh/mesh_stages.hpp"
#include "quadrel/mesh/paint_transfer.hpp"
#include "quadrel/tiling/repair.hpp"
#include "quadrel/tiling/rotation_field.hpp"
#include "quadrel/world/clearance.hpp"

namespace quadrel {
namespace {

bool hasSameShape(const World& a, const World& b) {
  return a.geometry.patches == b.geometry.patches &&
         std::ranges::equal(a.surface.patches(), b.surface.patches()) &&
         std::ranges::equal(a.surface.links(), b.surface.links());
}

void standOrientedUpright(const TileSet& tiles, const SurfacePoints& points,
                          std::span<Corner> corners) {
  for (size_t point = 0; point < corners.size(); ++point) {
    const int material = corners[point].material();
    if (tiles.material(material).oriented && points.axes[point].isWall())
      corners[point] = Corner(material, points.axes[point].upright());
  }
}

/// Upright rotations whirl round each top and bottom of a mesh. The nearest colour plugs them.
std::vector<std::optional<int>> plugsFor(const std::vector<Material>& materials) {
  std::vector<std::optional<int>> plugs(materials.size());
  for (size_t own = 0; own < materials.size(); ++own) {
    const auto distanceTo = [&](size_t other) {
      return colourDistance(materials[own].mapColour, materials[other].mapColour);
    };
    for (size_t other = 0; other < materials.size() && materials[own].tiles.oriented; ++other) {
      if (other != own && (!plugs[own] || distanceTo(other) < distanceTo(*plugs[own])))
        plugs[own] = other;
    }
  }
  return plugs;
}

}  // namespace

Loaded worldOfMesh(const InputMesh& file, const Art& art, const MeshOptions& options,
                   const Progress& progress) {
  if (art.bank->materials.empty() || !art.bank->tiles.complete()) {
    throw file.makeError(Cause::Unsupported,
                         "a mesh needs a bank whose materials have all their transitions");
  }
  Loaded loaded;
  MeshSurface shape = fitSurface(file, options, loaded.notices, progress);
  World& world = loaded.world = World(std::move(shape.surface), art, options.seed);
  world.geometry = std::move(shape.geometry);
  world.capabilities = kMeshCapabilities;
  const World* earlier = options.earlier;
  if (earlier != nullptr && hasSameShape(*earlier, world)) {
    world = *earlier;
    world.art = art;
    loaded.notices.push_back(
        fmt::format("{}: its shape is as it was, and so is the painting", file.name));
    return loaded;
  }

  progress.report("Covering the mesh", 0.6F);
  const SurfacePoints points(world.surface, world.geometry);
  const CornerField field = RotationField(world.surface).corners();
  CornerField corners = field;
  Notices firstGround;
  assignMaterials(world, points, file.materials, shape.materials, corners, firstGround);
  standOrientedUpright(world.tiles(), points, corners);

  std::optional<EarlierPainting> painting;
  size_t kept = 0;
  if (earlier != nullptr) {
    progress.report("Carrying the painting over", 0.7F);
    // A change of units leaves all of the smaller surface near one spot of the larger.
    const float ratio = roughBounds(world.surface, world.geometry).radius() /
                        roughBounds(earlier->surface, earlier->geometry).radius();
    if (std::max(ratio, 1 / ratio) > 20) {
      throw file.makeError(
          Cause::Malformed,
          fmt::format("it is {:.3g} times the size of the painted surface; was it scaled?", ratio));
    }
    if (earlier->ground.anyOf(clearancesOf))
      loaded.notices.emplace_back("roads keep their place, but their edges are no longer smooth");
    kept = painting.emplace(*earlier).copyCorners(points, field, corners);
    if (100 * kept < corners.size()) {
      throw file.makeError(Cause::Malformed,
                           "it lies nowhere near the painted surface; was it moved or scaled?");
    }
    loaded.notices.push_back(
        fmt::format("{}: {}% of it lies near the earlier surface, and keeps that painting",
                    file.name, 100 * kept / corners.size()));
  }
  if (kept < corners.size())
    loaded.notices.insert(loaded.notices.end(), firstGround.begin(), firstGround.end());
  progress.report("Solving", 0.8F);
  plugWhirls(world.surface, corners, plugsFor(art.bank->materials));
  loaded.repairedCorners = world.solve(corners);
  if (painting) painting->copyCells(world);
  world.viewpoints = chooseMeshViewpoints(world, points);
  return loaded;
}

}  // namespace quadrel

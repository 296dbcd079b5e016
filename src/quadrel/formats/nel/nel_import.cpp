#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/nel/nel_directory.hpp"
#include "quadrel/formats/nel/nel_landscape.hpp"
#include "quadrel/formats/nel/nel_surface.hpp"
#include "quadrel/formats/nel/nel_tiles.hpp"

namespace quadrel {
namespace {

/// Fills the ground, tints and shadows of `world`. Patches without tints or shadows are white and
/// sunlit, if any other has them.
void importChannels(World& world, const nel::BankPlan& plan,
                    std::span<const nel::ZoneRecord> zones) {
  const Surface& surface = world.surface;
  std::vector<Cell> ground(surface.cellCount());
  std::vector<Tint> tints;
  std::vector<World::ShadowSamples> shadows;
  World::ShadowSamples sunlit{};
  sunlit.fill(255);
  for (const nel::ZoneRecord& zone : zones) {
    for (const nel::PatchRecord& patch : zone.patches) {
      if (!patch.tints.empty()) tints.resize(surface.pointCount(), kNoTint);
      if (!patch.shadows.empty()) shadows.resize(surface.cellCount(), sunlit);
    }
  }
  parallelFor(static_cast<int>(zones.size()), [&](int zoneIndex) {
    const nel::ZoneRecord& zone = zones[zoneIndex];
    for (int patch = 0; patch < std::ssize(zone.patches); ++patch) {
      const nel::PatchRecord& source = zone.patches[patch];
      const size_t cell = surface.indexOf({zone.firstPatch + patch});
      const size_t point = surface.pointIndexOf({zone.firstPatch + patch});
      for (int i = 0; i < std::ssize(source.cells); ++i)
        ground[cell + i] = plan.cellOf(zone, patch, i);
      for (size_t i = 0; i < source.shadows.size(); ++i)
        shadows[cell + i] = nel::unpackShadows(source.shadows[i]);
      for (size_t i = 0; i < source.tints.size(); ++i) tints[point + i] = source.tints[i];
    }
  });
  world.ground = {surface, std::move(ground)};
  world.tints = {surface, std::move(tints)};
  world.shadows = {surface, std::move(shadows)};
}

}  // namespace

Loaded readNelLandscape(const Path& folder, const Path& bank, const Progress& progress) {
  Loaded loaded;
  progress.report("Reading art", 0);
  const nel::LandscapeFiles files = nel::findLandscape(folder, bank, loaded.notices);
  const nel::BankPlan plan = nel::planBank(files.bank);
  const Art art{std::make_shared<Bank>(nel::paintedBank(plan, loaded.notices))};

  progress.report("Reading zones", 0.3F);
  nel::Zones zones = nel::readZones(folder, files.zones, loaded.notices);
  World& world = loaded.world = World(std::move(zones.surface), art);
  world.geometry = std::move(zones.geometry);
  progress.report("Reading zones", 0.6F);
  importChannels(world, plan, zones.records);
  if (!world.shadows.empty()) world.capabilities = kBakedCapabilities;
  world.viewpoints = nel::chooseViewpoints(world);
  return loaded;
}

}  // namespace quadrel

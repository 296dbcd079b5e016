// Reads a zone, joins its patches, and mends its cells.
#include "quadrel/formats/nel/nel_records.hpp"
#include "quadrel/formats/nel/nel_surface.hpp"
#include "quadrel/formats/nel/nel_tiles.hpp"
#include "quadrel/tiling/painter.hpp"
#include "support/harness.hpp"
#include "support/nel_files.hpp"

void quadrel::fuzz::exercise(std::span<const uint8_t> input) {
  static const nel::BankPlan kPlan =
      nel::planBank(scratchFile("tiles.bank", test::bankBytes(test::sampleBank())));
  static const auto kBank = std::make_shared<const Bank>(Bank{.tiles = kPlan.tiles});
  Notices notices;
  const nel::Zones zones = nel::readZones("zones", {scratchFile("a.zone", input)}, notices);
  const nel::ZoneRecord& zone = zones.records[0];
  World world(zones.surface, {kBank});
  world.geometry = zones.geometry;
  size_t cellIndex = 0;
  for (int patch = 0; patch < std::ssize(zone.patches); ++patch) {
    for (int i = 0; i < std::ssize(zone.patches[patch].cells); ++i)
      world.ground.set(world.surface.cellAt(cellIndex++), kPlan.cellOf(zone, patch, i));
    for (const auto& block : zone.patches[patch].shadows) nel::unpackShadows(block);
  }
  nel::chooseViewpoints(world);
  Painter(world.surface, world.tiles(), world.seed, world.ground).mend();
}

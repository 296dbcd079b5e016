#include <fmt/core.h>

#include "quadrel/formats/export_transaction.hpp"
#include "quadrel/formats/nel/nel_directory.hpp"
#include "quadrel/formats/nel/nel_landscape.hpp"
#include "quadrel/formats/nel/nel_surface.hpp"
#include "quadrel/formats/nel/nel_tiles.hpp"

namespace quadrel {
namespace {

void checkPatches(const World& world, const nel::Zones& zones, const Path& folder) {
  const auto refuse = [&](const Path& path, const std::string& how) {
    throw fileError(Cause::Malformed, path, "the world was not read from this landscape: " + how);
  };
  const size_t count = zones.geometry.patches.size();
  if (world.geometry.patches.size() != count)
    refuse(folder,
           fmt::format("it has {} curved patches, not {}", world.geometry.patches.size(), count));
  for (const nel::ZoneRecord& zone : zones.records) {
    for (int patch = 0; patch < std::ssize(zone.patches); ++patch) {
      const int index = zone.firstPatch + patch;
      const auto near = [](glm::vec3 a, glm::vec3 b) { return glm::distance(a, b) < 0.25F; };
      if (world.surface.patch(index) != zones.surface.patch(index) ||
          !std::ranges::equal(world.geometry.patches[index].points,
                              zones.geometry.patches[index].points, near)) {
        refuse(zone.path, fmt::format("patch {} has another size or shape", patch));
      }
    }
  }
  if (!std::ranges::equal(world.surface.links(), zones.surface.links()))
    refuse(folder, "its patches are linked in another way");
}

void checkBank(const Bank& bank, const nel::BankPlan& plan) {
  const auto fields = [](const Tile& tile) {
    return std::tie(tile.image, tile.material, tile.shape, tile.quarter);
  };
  if (!std::ranges::equal(bank.materials, plan.sets, {}, &Material::name,
                          &nel::BankPlan::Set::name))
    throw fileError(Cause::Malformed, plan.path,
                    "the world's materials are not this bank's sets in order");
  const auto counts = [](const TileSet& tiles, int material) {
    return std::pair(tiles.material(material).small, tiles.material(material).large);
  };
  bool same = std::ranges::equal(bank.tiles.tiles(), plan.tiles.tiles(), {}, fields, fields);
  for (int material = 0; material < plan.tiles.materialCount(); ++material)
    same = same && counts(bank.tiles, material) == counts(plan.tiles, material);
  if (!same) {
    throw fileError(Cause::Malformed, plan.path,
                    "the bank's tiles, or the images that are found for them, are not as they were "
                    "when the world was read");
  }
}

Bytes withCellsOf(Bytes bytes, const World& world, const nel::BankPlan& plan,
                  const nel::ZoneRecord& zone) {
  if (bytes.size() != zone.fileSize)
    throw fileError(Cause::Unreadable, zone.path, "the file changed while it was being read");
  for (int patch = 0; patch < std::ssize(zone.patches); ++patch) {
    const nel::PatchRecord& stored = zone.patches[patch];
    const Cell* cells = &world.cellAt({zone.firstPatch + patch});
    for (int i = 0; i < std::ssize(stored.cells); ++i) {
      const nel::CellRecord record =
          plan.recordOf(cells[i], stored.cells[i], plan.cellOf(zone, patch, i));
      std::memcpy(&bytes[stored.cellsOffset + i * sizeof record], &record, sizeof record);
    }
  }
  return bytes;
}

/// Where a path leads, whether or not it exists yet.
Path resolved(const Path& path) {
  std::error_code ignored;
  return platform::realPath(path, ignored);
}

/// A file's place beneath a folder, or an empty path.
Path placeIn(const Path& folder, const Path& file) {
  const Path place =
      (resolved(folderOf(file)) / file.filename()).lexically_relative(resolved(folder));
  return place.empty() || *place.begin() == ".." ? Path() : place;
}

}  // namespace

Notices writeNelZones(const World& world, const Path& sourceFolder, const Path& outputFolder,
                      bool overwriteSource, const Path& bank, const Progress& progress) {
  if (outputFolder.empty()) throw Error(Cause::Unwritable, "the output folder has no name");
  Notices repeated;
  const nel::LandscapeFiles files = nel::findLandscape(sourceFolder, bank, repeated);
  const nel::BankPlan plan = nel::planBank(files.bank);
  const nel::Zones zones = nel::readZones(sourceFolder, files.zones, repeated);
  checkPatches(world, zones, sourceFolder);
  checkBank(*world.art.bank, plan);

  std::vector<Path> sources = files.zones;
  if (!placeIn(sourceFolder, files.bank).empty()) {
    sources.push_back(files.bank);
    std::ranges::copy(plan.files(), std::back_inserter(sources));
  }
  std::set<Path> originals;
  for (const Path& source : sources) originals.insert(resolved(source));
  const auto targetOf = [&](const Path& file) {
    return outputFolder / placeIn(sourceFolder, file);
  };
  const auto replacesSource = [&](const Path& file) {
    return isSameFile(folderOf(file), folderOf(targetOf(file))) ||
           originals.contains(resolved(targetOf(file)));
  };
  for (const Path& source : sources) {
    if (overwriteSource || !replacesSource(source)) continue;
    throw fileError(Cause::Unwritable, targetOf(source),
                    "this is a file of the source; choose another folder, or ask to overwrite it");
  }

  ExportTransaction transaction(outputFolder);
  Manifest manifest = Manifest::Keep;
  for (size_t i = 0; i < sources.size(); ++i) {
    progress.report("Writing zones", static_cast<float>(i) / static_cast<float>(sources.size()));
    const Path target = targetOf(sources[i]);
    const Bytes original = readFile(sources[i]);
    const Bytes bytes =
        i < files.zones.size() ? withCellsOf(original, world, plan, zones.records[i]) : original;
    // A copy of the source is recognised without the manifest, and the source itself is not output.
    if (bytes != original && !replacesSource(sources[i])) manifest = Manifest::Update;
    std::error_code error;
    const Bytes existing = exists(target, error) && !is_empty(target) ? readFile(target) : Bytes();
    if (existing == bytes) continue;
    create_directories(target.parent_path(), error);
    if (error) throw fileError(Cause::Unwritable, target.parent_path(), error.message());
    AtomicFile& file =
        transaction.addFile(target, replacesSource(sources[i]) || existing == original);
    file.write(bytes);
    file.close();
  }
  Notices warnings;
  if (world.kindsInUse().any())
    warnings.emplace_back(
        "NeL zones cannot hold overlays, so they were left out; a .quadrel file keeps them");
  return transaction.commit(warnings, manifest);
}

}  // namespace quadrel

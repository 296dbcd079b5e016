#include "quadrel/formats/source_files.hpp"

#include "quadrel/formats/bank/bank_directory.hpp"
#include "quadrel/formats/bank/bank_plants.hpp"
#include "quadrel/formats/bank/texture_set.hpp"
#include "quadrel/formats/heights/height_file.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/maps/map_file.hpp"
#include "quadrel/formats/mesh/mesh_source.hpp"
#include "quadrel/formats/nel/nel_directory.hpp"
#include "quadrel/formats/registry/importer.hpp"
#include "quadrel/formats/sheet/tsx_file.hpp"
#include "quadrel/formats/terrain/terrain_import.hpp"

namespace quadrel {
namespace {

/// The folder and all that it holds, three levels down.
void addContents(const Path& folder, std::vector<Path>& paths, int levels = 3) {
  paths.push_back(folder);
  if (levels == 0 || !isFolder(folder) || !platform::canList(folder)) return;
  for (const Path& entry : listFolder(folder)) addContents(entry, paths, levels - 1);
}

/// A splat map, and those beside it whose names differ only in their numbers, in order, if their
/// weights show that they are one set.
std::vector<Path> splatMapsWith(const Path& one) {
  const auto lettersOf = [](const Path& path) {
    std::string name = path.filename().string();
    std::erase_if(name, [](unsigned char letter) { return std::isdigit(letter) != 0; });
    return name;
  };
  std::vector<Path> maps = listFolder(folderOf(one));
  std::erase_if(maps, [&](const Path& other) { return lettersOf(other) != lettersOf(one); });
  return maps.size() > 1 && formOneSplatSet(maps) ? maps : std::vector{one};
}

/// The source's sheets, and the images of those that are Tiled tile sets.
std::vector<Path> listSheetFiles(const Source& source) {
  std::vector<Path> files = source.autotiles;
  for (const Path& sheet : source.autotiles)
    std::ranges::copy(listTsxImages(sheet), std::back_inserter(files));
  return files;
}

void addOnce(std::vector<Path>& paths, const Path& path) {
  if (std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
}

}  // namespace

Source withDroppedFile(Source current, const Path& dropped) {
  const Importer* importer = findImporter(dropped);
  if (importer == nullptr) {
    throw fileError(
        Cause::Unsupported, dropped,
        "this is not a world, a mesh, a directory of materials, an image, a CSV or a height map");
  }
  const SourceRole role = importer->classify(current, dropped);
  if (role == SourceRole::Surface) return withDroppedMesh(current, dropped);
  if (role == SourceRole::Document) return {.document = dropped};
  // A NeL landscape may be waiting for its bank. Anything else starts from a preset or from maps.
  if (!nel::isBankFile(dropped) || !isFolder(current.document)) {
    if (!current.document.empty()) current = {};
  }
  if (role == SourceRole::Bank) {
    current.bank = isBankSettingsFile(dropped) ? folderOf(dropped) : dropped;
    current.baseMaterial.clear();
    if (nel::isBankFile(dropped)) current.tileSize.reset();
  } else if (role == SourceRole::Sheet) {
    if (current.layout || current.gaps != SheetGaps()) current.autotiles.clear();
    if (current.autotiles.empty()) current.joins.clear();
    current.layout.reset();
    current.gaps = {};
    addOnce(current.autotiles, dropped);
  } else if (role == SourceRole::Height) {
    current.height = dropped;
    current.raw = {};
    current.heightScale.reset();
  } else {
    const auto differs = [&](const Path& map) { return !mayHaveSameSize(map, dropped); };
    std::erase_if(current.overlays, differs);
    if (role != SourceRole::Overlay)
      current.ground = role == SourceRole::Splat ? splatMapsWith(dropped) : std::vector{dropped};
    if (role == SourceRole::Overlay) addOnce(current.overlays, dropped);
    if (!current.ground.empty() && differs(current.ground[0])) current.ground.clear();
  }
  if (current.hasMaps() && !std::exchange(current.surface, {}).empty()) current.cellSize.reset();
  if (current.hasMaps()) current.preset = {.seed = current.preset.seed};
  return current;
}

std::vector<Path> artFilesOf(const Source& source) {
  std::vector<Path> files = listSheetFiles(source);
  if (isImageFile(source.bank) && !isFolder(source.bank)) {
    const TextureSet set = textureSetOf(source.bank);
    files.insert(files.end(),
                 {set.colour, set.height, set.normal, set.roughness.file, set.occlusion.file});
  } else {
    addContents(source.bank, files);
  }
  std::erase(files, Path());
  return files;
}

std::vector<Path> inputFilesOf(const Source& source) {
  std::vector<Path> files;
  if (isFolder(source.document)) addContents(source.document, files, nel::kDeepestFolder);
  if (nel::isBankFile(source.bank)) addContents(folderOf(source.bank), files, nel::kDeepestFolder);
  std::ranges::copy(artFilesOf(source), std::back_inserter(files));
  // A folder may hold other things too, such as the last export.
  std::erase_if(files, [](const Path& file) {
    const std::string extension = extensionOf(file);
    return isImageFile(file) ? isOwnPng(file)
                             : !isBankSettingsFile(file) && !nel::isBankFile(file) &&
                                   extension != ".dds" && !extension.starts_with(".zone");
  });
  for (const std::vector<Path>& named :
       {{source.document, source.height, source.bank, source.surface},
        source.ground,
        source.overlays,
        listSheetFiles(source),
        listHeightDependencies(source.height),
        terrainFilesOf(source.document),
        modelFilesUnder(source.surface, 0),
        isFolder(source.bank) ? filesNamedIn(source.bank) : std::vector<Path>()})
    files.insert(files.end(), named.begin(), named.end());
  std::erase(files, Path());
  return files;
}

}  // namespace quadrel

// One row for each export format, and the adapters from an `ExportRequest` to each writer.
#include "quadrel/formats/gltf/glb_export.hpp"
#include "quadrel/formats/image/png_export.hpp"
#include "quadrel/formats/maps/map_file.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/formats/nel/nel_landscape.hpp"
#include "quadrel/formats/registry/exporter.hpp"
#include "quadrel/formats/terrain/terrain_directory.hpp"
#include "quadrel/formats/terrain/terrain_export.hpp"
#include "quadrel/formats/terrain/terrain_import.hpp"
#include "quadrel/formats/tiled/tiled_map.hpp"

namespace quadrel {
namespace {

Notices exportTerrain(const World& world, const ExportRequest& request, const Progress& progress) {
  const int maxPlantCount = request.maxPlantCount.value_or(TerrainOptions().plants);
  return writeTerrain(world, request.output, {request.terrainSize, maxPlantCount}, progress);
}

Notices exportGlb(const World& world, const ExportRequest& request, const Progress& progress) {
  const GlbOptions options{request.texelDensity, request.cellPixels, request.bake, request.water,
                           request.maxPlantCount.value_or(GlbOptions().plants)};
  const auto bake = [&](const CellRect& cells, int cellPixels) {
    return request.getRenderer().renderCells(cells, cellPixels);
  };
  return writeGlbScene(world, request.output, options, bake, progress);
}

Notices exportTmx(const World& world, const ExportRequest& request, const Progress& progress) {
  return writeTmx(world, request.output, progress, request.cellPixels);
}

Notices exportTsx(const World& world, const ExportRequest& request, const Progress& progress) {
  return writeTsx(*world.art.autotiles, request.output, 0, progress);
}

Notices exportSheet(const World& world, const ExportRequest& request, const Progress& progress) {
  SheetRequest sheet = request.sheet;
  for (const SheetLayout layout : kWholeTileLayouts)
    if (nameOf(layout) == request.format) sheet.layout = layout;
  if (request.cellPixels) sheet.tileSize = request.cellPixels;
  return writeSheet(world.art, sheet, request.output, progress);
}

Notices exportCsv(const World& world, const ExportRequest& request, const Progress& /*progress*/) {
  return writeGroundCsv(world, request.output);
}

Notices exportCopy(const World& world, const ExportRequest& request, const Progress& progress) {
  ExportTransaction transaction(folderOf(request.output));
  writeWorld(world, transaction.addFile(request.output), progress);
  return transaction.commit({}, Manifest::Keep);
}

Notices exportNel(const World& world, const ExportRequest& request, const Progress& progress) {
  return writeNelZones(world, request.source.document, request.output, request.overwriteSource,
                       request.source.bank, progress);
}

std::vector<Path> listTerrainOutputs(const ExportRequest& request,
                                     std::span<const Path> /*inputs*/) {
  std::vector<Path> outputs;
  for (const char* name : {kTerrainFile, "height.png", "height.r16", "height.exr", "splat-0.png"})
    outputs.push_back(request.output / name);
  return outputs;
}

/// The number of tile set images depends on the world, so only those named like an input are
/// listed.
std::vector<Path> listTiledOutputs(const ExportRequest& request, std::span<const Path> inputs) {
  const std::string stem = request.output.stem().string();
  const std::string extension = extensionOf(request.output);
  std::vector<Path> outputs{request.output};
  for (const Path& input : inputs) {
    const std::string name = input.filename().string();
    const auto hasInfix = [&](const char* infix) { return name.starts_with(stem + infix); };
    if (name.ends_with("-tiles.png") &&
        (extension == ".tsx"
             ? hasInfix("-tiles.png") || hasInfix("-part-")
             : extension == ".tmx" && (hasInfix("-autotiles-") || hasInfix("-ground-"))))
      outputs.push_back(request.output.parent_path() / name);
  }
  return outputs;
}

/// A world may replace its own file, since the previous version is kept.
std::vector<Path> listCopyOutputs(const ExportRequest& request, std::span<const Path> /*inputs*/) {
  if (isSameFile(request.source.document, request.output)) return {};
  return {request.output};
}

/// `writeNelZones` protects the source itself, as `overwriteSource` says.
std::vector<Path> listNelOutputs(const ExportRequest& request, std::span<const Path> /*inputs*/) {
  if (isFolder(request.source.document)) return {};
  throw fileError(Cause::Unsupported, request.output,
                  "zones are written over a copy of the NeL directory that the world came from; "
                  "name it with --zones");
}

bool isFromNel(const World& world, const Source& source) {
  return !world.capabilities.materialEditing ||
         (isFolder(source.document) && !isTerrain(source.document));
}

}  // namespace

std::span<const Exporter> getExporters() {
  using Option = ExportOption;
  static const std::vector<Exporter> kExporters{
      {.names = {"terrain"},
       .label = "Terrain",
       .extensions = {},
       .description = "Heights, splat maps, textures and plants, for Unity, Unreal or Terrain3D.",
       .write = exportTerrain,
       .options = {Option::TerrainSize, Option::MaxPlantCount},
       .supportsWorld = [](const World& world, const Source&) { return canWriteTerrain(world); },
       .defaultMaxPlantCount = TerrainOptions().plants,
       .listOutputs = listTerrainOutputs},
      {.names = {"glb"},
       .label = "glTF",
       .extensions = {".glb"},
       .description = "Meshes with plain materials, for Blender or any engine.",
       .write = exportGlb,
       .options = {Option::TexelDensity, Option::CellPixels, Option::MaxPlantCount, Option::Water,
                   Option::Bake},
       .usesRenderer = true,
       .defaultMaxPlantCount = GlbOptions().plants},
      {.names = {"png"},
       .label = "PNG",
       .extensions = {".png"},
       .description = "The world from above, unlit. By default it stays within 16,384 pixels.",
       .write = exportPng,
       .options = {Option::CellPixels, Option::Water},
       .usesRenderer = true},
      {.names = {"tmx"},
       .label = "Tiled map",
       .extensions = {".tmx"},
       .description = "A map for Tiled, with its tile sets beside it.",
       .write = exportTmx,
       .options = {Option::CellPixels, Option::TileSize},
       .supportsWorld = [](const World& world, const Source&) { return world.surface.isFlatMap(); },
       .listOutputs = listTiledOutputs},
      {.names = {"tsx"},
       .label = "Tile set",
       .extensions = {".tsx"},
       .description = "The autotiles alone, for Tiled.",
       .write = exportTsx,
       .content = ExportContent::Autotiles,
       .supportsWorld = [](const World& world,
                           const Source&) { return !world.art.autotiles->empty(); },
       .listOutputs = listTiledOutputs},
      {.names = {"blob", "tilesetter", "dual", "wang"},
       .label = "Sheet",
       .extensions = {".png", ".tsx"},
       .description = "The whole tiles of one autotile or material.",
       .write = exportSheet,
       .options = {Option::Sheet, Option::CellPixels},
       .content = ExportContent::Art,
       .supportsWorld =
           [](const World& world, const Source&) {
             return !world.art.bank->materials.empty() || !world.art.autotiles->empty();
           },
       .listOutputs = listTiledOutputs},
      {.names = {"csv"},
       .label = "CSV",
       .extensions = {".csv"},
       .description = "A row for each layer of each cell.",
       .write = exportCsv,
       .content = ExportContent::Cells},
      {.names = {"quadrel"},
       .label = "Save a copy",
       .extensions = {".quadrel"},
       .description = "The whole world. In the explorer, the open one keeps its name.",
       .write = exportCopy,
       .listOutputs = listCopyOutputs},
      {.names = {"nel"},
       .label = "NeL zones",
       .extensions = {},
       .description = "Zones, written over a copy of those that the world came from.",
       .write = exportNel,
       .options = {Option::Zones},
       .content = ExportContent::Cells,
       .supportsWorld = isFromNel,
       .listOutputs = listNelOutputs},
  };
  return kExporters;
}

}  // namespace quadrel

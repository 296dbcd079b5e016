#include "quadrel/formats/terrain/terrain_import.hpp"

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/formats/bank/mask_set.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/fitting.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/terrain/terrain_description.hpp"
#include "quadrel/tiling/painter.hpp"

namespace quadrel {
namespace {

Path getTerrainDirectory(const Path& path) { return isFolder(path) ? path : folderOf(path); }

bool takesBankByName(const TerrainDescription& terrain, const Source& source) {
  return !source.bank.empty() || terrain.json.value("built_in_materials", true);
}

/// A texture holds four small tiles, and then three large ones.
Material readLayerMaterial(const TerrainDescription& terrain, const nlohmann::json& layer,
                           const std::string& name, int& tileSize) {
  const Path path = terrain.getPath(layer.at("color"));
  Image colour = readImage(path);
  if (tileSize == 0) tileSize = std::clamp(colour.width / 4, 1, limits::kTilePixels);
  const int side = 4 * tileSize;
  colour = resized(colour, side, side);
  const GreyImage heights = resized(readGreyBytes(terrain.getPath(layer.at("height"))), side, side);
  for (size_t i = 0; i < heights.values.size(); ++i) colour.values[i].a = heights.values[i];
  const Image normals = resized(readDataImage(terrain.getPath(layer.at("normal"))), side, side);
  const auto cropTile = [&](Vertex vertex, int size) {
    const Offset at = offsetOf(vertex);
    return TileArt{colour.crop(at.x * size, at.y * size, size, size),
                   normals.crop(at.x * size, at.y * size, size, size)};
  };
  std::vector<TileArt> smallTiles;
  std::vector<TileArt> largeTiles;
  for (const Vertex vertex : Vertex::all()) {
    smallTiles.push_back(cropTile(vertex, tileSize));
    if (vertex != Vertex()) largeTiles.push_back(cropTile(vertex, 2 * tileSize));
  }
  return Material::fromTiles(name, tileSize, smallTiles, largeTiles);
}

/// Sets `layerMaterials` to the bank's index for each layer. A bank that is taken by name also
/// gets back the unused materials that the export left out.
std::shared_ptr<const Bank> loadLayerBank(const TerrainDescription& terrain, const Source& source,
                                          BuiltInArt& builtIn, float cellSize,
                                          std::vector<int>& layerMaterials, Notices& notices) {
  const auto layerNames = terrain.json.at("materials").get<std::vector<std::string>>();
  if (layerNames.empty() || layerNames.size() > limits::kMaterials)
    throw terrain.makeError(
        fmt::format("there must be from 1 to {} materials", limits::kMaterials));
  const nlohmann::json layers = terrain.json.value("layers", nlohmann::json::array());
  auto bank = std::make_shared<Bank>();
  if (takesBankByName(terrain, source)) {
    const std::shared_ptr<const Bank> sourceBank =
        loadBank({.bank = source.bank, .tileSize = source.tileSize}, builtIn, notices);
    *bank = *sourceBank;
    bank->materials.clear();
    for (const std::string& name : terrain.json.value("bank_materials", layerNames)) {
      const size_t layer = layerMaterials.size();
      const bool isLayer = layer < layerNames.size() && layerNames[layer] == name;
      if (isLayer) layerMaterials.push_back(static_cast<int>(bank->materials.size()));
      if (const std::optional<int> index = findMaterial(*sourceBank, name)) {
        bank->materials.push_back(sourceBank->materials[*index]);
      } else if (isLayer) {
        throw terrain.makeError(
            fmt::format("the bank has no material named {}; name one that does with --bank", name));
      }
      if (bank->materials.size() > limits::kMaterials) break;
    }
    if (layerMaterials.size() < layerNames.size())
      throw terrain.makeError("bank_materials must contain all of materials, in the same order");
  } else {
    MaskSet masks = readMaskSet(builtIn.maskFolder() / "ragged", notices);
    bank->masks = std::vector<Mask>(masks.masks.begin(), masks.masks.end());
    bank->tileSize = 0;
    for (size_t index = 0; index < layerNames.size(); ++index) {
      bank->materials.push_back(
          readLayerMaterial(terrain, layers.at(index), layerNames[index], bank->tileSize));
      layerMaterials.push_back(static_cast<int>(index));
      bank->materials.back().addTransitions(0, masks.variants, masks.perShape);
    }
  }
  for (size_t index = 0; index < std::min(layerNames.size(), layers.size()); ++index) {
    const float metres = layers.at(index).value("metres", 0.F) / 4;
    if (metres > 0 && metres < kMaxHeight)
      bank->materials[layerMaterials[index]].metres = metres == cellSize ? 0 : metres;
  }
  bank->index();
  return bank;
}

/// Names each edited file that is output only.
void reportIgnoredEdits(const TerrainDescription& terrain, bool readsTextures, Notices& notices) {
  for (const auto& [name, checksum] : terrain.checksums) {
    const bool ignored = name == "control.exr" || name.starts_with("terrain3d-") ||
                         name.starts_with("plant") ||
                         (!readsTextures && name.starts_with("texture-"));
    if (ignored && terrain.isEdited(terrain.directory / name)) {
      addFileNotice(notices, terrain.directory / name,
                    "it was edited, but a terrain is not read from this file");
    }
  }
}

void readExtras(const TerrainDescription& terrain, World& world) {
  const auto readColours = [](const Path& path) { return readImage(path); };
  if (terrain.json.contains("sea_level"))
    world.seaLevel = terrain.getNumber("sea_level", -kMaxHeight, kMaxHeight);
  if (terrain.json.contains("tint")) {
    const Image tints = terrain.readSamples(terrain.getPath(terrain.json["tint"]), readColours);
    world.tints = {world.surface, tints.converted([](Rgba tint) { return Tint(tint); }).values};
  }
  if (terrain.json.contains("water")) {
    const Grid<float> levels =
        terrain.readSamples(terrain.getPath(terrain.json["water"]),
                            [](const Path& path) { return readRaster(path).channels[0]; });
    forEachCell({0, 0, 0, terrain.size.x, terrain.size.y}, [&](CellRef at) {
      if (std::abs(levels.at(at.x, at.y)) <= kMaxHeight)
        world.water.set(world.surface.patch(0), {at.x, at.y}, levels.at(at.x, at.y));
    });
  }
  if (terrain.json.contains("holes")) {
    const GreyImage solid =
        terrain.readSamples(terrain.getPath(terrain.json["holes"]), readGreyBytes);
    std::vector<Target> holes;
    forEachCell(world.surface.wholePatch(0), [&](CellRef at) {
      if (solid.at(at.x, at.y) < 128) holes.push_back({at});
    });
    Painter(world.surface, world.tiles(), world.seed, world.ground).erase(holes);
  }
}

}  // namespace

bool isTerrain(const Path& path) {
  std::error_code absent;
  return isFolder(path) ? is_regular_file(path / kTerrainFile, absent)
                        : path.filename() == kTerrainFile;
}

std::vector<Path> terrainFilesOf(const Path& path) {
  if (!isTerrain(path)) return {};
  const Path directory = getTerrainDirectory(path);
  std::vector<Path> files{directory / kTerrainFile};
  for (const auto& [name, checksum] : readTerrainChecksums(directory))
    files.push_back(directory / name);
  return files;
}

Loaded readTerrain(const Source& source, BuiltInArt& builtIn, const Progress& progress) {
  const Path directory = getTerrainDirectory(source.document);
  recoverInterruptedExports(directory);
  const TerrainDescription terrain(directory);
  try {
    Loaded loaded;
    World& world = loaded.world;
    const auto cellSize = static_cast<float>(
        terrain.getNumber("cell_size", limits::kCellSizes[0], limits::kCellSizes[1]));
    progress.report("Reading art", 0);
    std::vector<int> layerMaterials;
    const Art art{loadLayerBank(terrain, source, builtIn, cellSize, layerMaterials, loaded.notices),
                  builtIn.autotiles()};
    progress.report("Reading maps", 0.3F);
    std::vector<float> heights = readTerrainHeights(terrain).values;
    world =
        World(Surface(terrain.size.x - 1, terrain.size.y - 1), art, terrain.json.value("seed", 1U));
    world.geometry.cellSize = cellSize;
    world.geometry.heights = {world.surface, std::move(heights)};
    CornerField corners = readStrongestLayers(terrain, static_cast<int>(layerMaterials.size()))
                              .converted([&](int layer) { return Corner(layerMaterials[layer]); })
                              .values;
    progress.report("Solving", 0.8F);
    loaded.repairedCorners = world.solve(corners);
    readExtras(terrain, world);
    reportIgnoredEdits(terrain, !takesBankByName(terrain, source), loaded.notices);
    return loaded;
  } catch (const nlohmann::json::exception& exception) {
    throw terrain.makeError(exception);
  }
}

}  // namespace quadrel

#include "quadrel/formats/tiled/tiled_map.hpp"

#include <pugixml.hpp>

#include <numeric>

#include "quadrel/art/compositor.hpp"
#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {
namespace {

constexpr uint32_t kFlipX = 1U << 31;
constexpr uint32_t kFlipY = 1U << 30;
constexpr uint32_t kTranspose = 1U << 29;
/// Tiled's flags for each counter-clockwise quarter turn.
constexpr std::array<uint32_t, 4> kTurnFlags{0, kTranspose | kFlipY, kFlipX | kFlipY,
                                             kTranspose | kFlipX};

struct MapUsage {
  std::bitset<limits::kMaterials> materials;
  std::bitset<256> autotiles;
  int groundLayerCount = 0;
};

bool isPixelArt(const Bank& bank) {
  return Autotile{.quarterSize = bank.tileSize / 2}.isPixelArt();
}

MapUsage computeMapUsage(const World& world) {
  MapUsage usage{.autotiles = world.kindsInUse()};
  usage.autotiles[0] = false;
  std::vector<uint8_t> usedTiles(world.tiles().tiles().size());
  world.ground.forEach([&](CellRef /*position*/, const Cell& cell) {
    usage.groundLayerCount = std::max(usage.groundLayerCount, cell.layerCount());
    for (const Layer layer : cell.layers) usedTiles[layer.tile()] = 1;
  });
  for (size_t id = 1; id < usedTiles.size(); ++id) {
    if (usedTiles[id] != 0) usage.materials.set(world.tiles().tiles()[id].material);
  }
  return usage;
}

/// Returns `requestedSize` if it is given, or else a size that loses no detail.
int chooseTileSize(const World& world, const MapUsage& usage, std::optional<int> requestedSize,
                   const Path& path, Notices& notices) {
  std::vector<int> artSizes;
  for (int id = 0; const Autotile& autotile : *world.art.autotiles) {
    if (usage.autotiles[++id]) artSizes.push_back(2 * autotile.quarterSize);
  }
  if (usage.materials.any() && isPixelArt(*world.art.bank))
    artSizes.push_back(world.art.bank->tileSize);
  const int tileSize = requestedSize.value_or(commonTileSize(artSizes, world.nativeCellPixels()));
  if (requestedSize && (tileSize < 1 || tileSize > limits::kTilePixels)) {
    throwFileError(Cause::Malformed, path, "the tile size ({}) must be from 1 to {} pixels",
                   tileSize, limits::kTilePixels);
  }
  const int pixelArtSize = computeCommonMultiple(artSizes, true);
  if (tileSize % pixelArtSize != 0) {
    throwFileError(Cause::Malformed, path,
                   "the tile size ({}) must be a multiple of the pixel art's ({})", tileSize,
                   pixelArtSize);
  }
  if (!requestedSize && pixelArtSize > 1 && tileSize > pixelArtSize) {
    addFileNotice(notices, path,
                  "pixel art is enlarged to {} pixels a tile, to match the largest art in use; "
                  "--cell-pixels {} keeps its size",
                  tileSize, pixelArtSize);
  }
  return tileSize;
}

/// Every tile of a material, whether or not the map uses it.
TileRun makeMaterialRun(const World& world, int material, int tileSize) {
  const Bank& bank = *world.art.bank;
  TileRun run{.name = bank.materials[material].name};
  for (int id = TileSet::kReservedImages; id < std::ssize(bank.tiles.tiles()); ++id) {
    if (bank.tiles.tiles()[id].material == material) run.numbers.push_back(id);
  }
  run.draw = [&bank, material, tileSize, cellSize = world.geometry.cellSize](int id,
                                                                             int /*frame*/) {
    Image image =
        scaledTile(renderLayer(bank, Layer(id, {}), cellSize), tileSize, isPixelArt(bank));
    // Masked pixels get one colour, which compresses well.
    const Rgba masked(glm::u8vec3(bank.materials[material].mapColour), 0);
    std::ranges::replace_if(
        image.values, [](Rgba pixel) { return pixel.a == 0; }, masked);
    return image;
  };
  return run;
}

/// Every tile of each autotile, in order. An unused autotile whose frames do not fit in an image
/// gets no tiles, so that it does not fail the export.
std::vector<TileRun> makeAutotileRuns(const Autotiles& autotiles, const MapUsage& usage,
                                      int tileSize) {
  std::vector<TileRun> runs;
  for (int id = 1; id <= std::ssize(autotiles); ++id) {
    TileRun& run = runs.emplace_back(runOfKind(autotiles, id, false, tileSize));
    if (autotiles[id - 1].outsideOf != 0 || outsideOfKind(autotiles, id) != nullptr) {
      // A cell of a dual grid depends on all eight neighbours.
      run.terrain = TileRun::Terrain::None;
      run.numbers.resize(256);
      std::iota(run.numbers.begin(), run.numbers.end(), 0);
    }
    const int rowHeight = TilePage{.tileSize = tileSize}.pitch();
    if (!usage.autotiles[id] && run.frames * rowHeight > kLargestTileSetSide) run.numbers.clear();
  }
  return runs;
}

/// `idAt` gives the global tile id, with its flags, for a cell's index.
template <typename IdAt>
void addLayer(pugi::xml_node map, const std::string& name, PatchSize size, const IdAt& idAt) {
  std::string text;
  forEachCell({0, 0, 0, size.width, size.height}, [&](CellRef cell) {
    if (cell.x == 0) text += '\n';
    const fmt::format_int id(idAt(cell));
    text.append(id.data(), id.size()) += ',';
  });
  text.back() = '\n';
  pugi::xml_node layer = map.append_child("layer");
  const int id = map.attribute("nextlayerid").as_int();
  map.attribute("nextlayerid") = id + 1;
  layer.append_attribute("id") = id;
  layer.append_attribute("name") = name.c_str();
  layer.append_attribute("width") = size.width;
  layer.append_attribute("height") = size.height;
  pugi::xml_node data = layer.append_child("data");
  data.append_attribute("encoding") = "csv";
  data.text() = text.c_str();
}

}  // namespace

Notices writeTmx(const World& world, const Path& path, const Progress& progress,
                 std::optional<int> tileSize) {
  if (!world.surface.isFlatMap()) {
    throw fileError(Cause::Unsupported, path,
                    "a Tiled map is one rectangle, and this world is not; export it as .glb");
  }
  ExportTransaction transaction(folderOf(path));
  AtomicFile& file = transaction.addFile(path);
  const PatchSize size = world.surface.patch(0);
  const MapUsage usage = computeMapUsage(world);
  Notices notices;
  tileSize = chooseTileSize(world, usage, tileSize, path, notices);
  pugi::xml_document document;
  pugi::xml_node map = document.append_child("map");
  map.append_attribute("version") = "1.8";
  map.append_attribute("orientation") = "orthogonal";
  map.append_attribute("renderorder") = "right-down";
  map.append_attribute("width") = size.width;
  map.append_attribute("height") = size.height;
  map.append_attribute("tilewidth") = *tileSize;
  map.append_attribute("tileheight") = *tileSize;
  map.append_attribute("nextlayerid") = 1;

  // Every page gets a range of ids, so that painting moves none. Only pages in use are written.
  uint32_t nextId = 1;
  std::vector<TileSetFile> sets;
  const auto planTileSets = [&](std::span<const TileRun> runs, const std::string& suffix,
                                const auto& isRunUsed, const auto& setId) {
    const std::vector<TilePage> pages = packTiles(runs, *tileSize, path);
    for (size_t index = 0; index < pages.size(); ++index) {
      const TilePage& page = pages[index];
      const uint32_t firstId = std::exchange(nextId, nextId + page.columns * page.rows);
      bool used = false;
      for (uint32_t id = firstId; const TilePage::Slot slot : page.slots) {
        setId(slot.run - runs.data(), slot.run->numbers[slot.index], id++);
        used = used || isRunUsed(slot.run - runs.data());
      }
      if (!used) continue;
      sets.push_back({page, pathOfPage(path.parent_path() /
                                           fmt::format("{}-{}.tsx", path.stem().string(), suffix),
                                       index)});
      pugi::xml_node set = map.append_child("tileset");
      set.append_attribute("firstgid") = firstId;
      set.append_attribute("source") = sets.back().path.filename().string().c_str();
    }
  };
  const std::vector<TileRun> autotileRuns =
      makeAutotileRuns(*world.art.autotiles, usage, *tileSize);
  Grid<uint32_t> overlayIds(256, 256);
  planTileSets(
      autotileRuns, "autotiles", [&](ptrdiff_t run) { return usage.autotiles[run + 1]; },
      [&](ptrdiff_t run, int neighbours, uint32_t id) {
        overlayIds.at(neighbours, static_cast<int>(run) + 1) = id;
      });
  std::vector<uint32_t> groundIds(world.tiles().tiles().size());
  std::vector<TileRun> materialRuns(world.tiles().materialCount());
  for (int material = 0; material < std::ssize(materialRuns); ++material) {
    materialRuns[material] = makeMaterialRun(world, material, *tileSize);
    planTileSets(
        {&materialRuns[material], 1}, fmt::format("ground-{}", material),
        [&](ptrdiff_t /*run*/) { return usage.materials[material]; },
        [&](ptrdiff_t /*run*/, int tile, uint32_t id) { groundIds[tile] = id; });
  }
  addTileSets(transaction, sets, progress);

  for (int level = 0; level < usage.groundLayerCount; ++level) {
    addLayer(map, fmt::format("Ground {}", level + 1), size, [&](CellRef position) {
      const Layer layer = world.cellAt(position).layers[level];
      return groundIds[layer.tile()] | kTurnFlags[layer.rotation().index()];
    });
  }
  for (size_t level = 0; level < world.overlays.size(); ++level) {
    addLayer(map, fmt::format("Overlay {}", level + 1), size, [&](CellRef position) {
      const OverlayCell cell = world.overlays[level].get(position);
      const uint32_t id = overlayIds.at(cell.neighbours, cell.kind);
      return id != 0 ? id : overlayIds.at(withoutLoneDiagonals(cell.neighbours), cell.kind);
    });
  }
  saveXml(document, file);
  progress.report("Writing the map", 1);
  if (world.hasWater()) {
    addFileNotice(notices, path,
                  "a Tiled map has no heights, so the sea, lakes and rivers are left out");
  }
  return transaction.commit(notices);
}

}  // namespace quadrel

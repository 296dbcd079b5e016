#include "quadrel/formats/terrain/terrain_export.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "quadrel/art/texture_scale.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/gltf/glb_scene.hpp"
#include "quadrel/formats/image/codecs.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/terrain/terrain3d_maps.hpp"
#include "quadrel/formats/terrain/terrain_directory.hpp"
#include "quadrel/formats/terrain/weights.hpp"
#include "quadrel/world/vegetation/plant_list.hpp"

namespace quadrel {
namespace {

int longestSideOf(const World& world) {
  return std::max(world.surface.patch(0).width, world.surface.patch(0).height);
}

constexpr size_t kHdrpMaxLayers = 8;

/// The cells that a terrain of `requestedSize` samples a side covers, from the top left corner.
glm::ivec2 getExportedCells(const World& world, int requestedSize) {
  const PatchSize map = world.surface.patch(0);
  if (requestedSize == longestSideOf(world) + 1) return {map.width, map.height};
  return getNativeTerrainSize(world) - 1;
}

/// The materials that become layers, in order. Unused ones are left out, from the last, until
/// Unity's HDRP can take the rest. So as many as possible have the same index as in the bank.
std::vector<int> selectLayerMaterials(const World& world) {
  std::array<bool, limits::kMaterials> used{};
  world.ground.forEach([&](CellRef /*position*/, const Cell& cell) {
    for (const Layer layer : cell.layers)
      if (layer) used[world.tiles()[layer].material] = true;
  });
  used[0] = used[0] || world.hasHoles();  // As `weightsOn` fills holes.
  std::vector<int> materials(world.tiles().materialCount());
  std::iota(materials.begin(), materials.end(), 0);
  for (int material = materials.back(); material >= 0 && materials.size() > kHdrpMaxLayers;
       --material)
    if (!used[material]) std::erase(materials, material);
  return materials;
}

/// A number and a name, as any file system takes them.
std::string fileStemOf(size_t number, const std::string& name) {
  constexpr size_t kLongest = 40;
  std::string stem = lowerCase(name.substr(0, kLongest));
  std::ranges::replace_if(
      stem,
      [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); },
      '-');
  return fmt::format("{:02}-{}", number, stem);
}

/// The number that was meant, rather than the float's every digit.
double asWritten(float value) { return nlohmann::json::parse(fmt::format("{}", value)); }

template <typename Convert>
auto convertedOnAllThreads(const Grid<Weights>& weights, const Convert& convert) {
  Grid<decltype(convert(Weights()))> result(weights.width, weights.height);
  parallelFor(weights.height, [&](int y) {
    std::transform(&weights.at(0, y), &weights.at(0, y) + weights.width, &result.at(0, y), convert);
  });
  return result;
}

class TerrainWriter {
 public:
  TerrainWriter(const World& world, const Path& folder, int size)
      : world_(world),
        bank_(*world.art.bank),
        map_(world.surface.patch(0)),
        files_(folder),
        cells_(getExportedCells(world, size)),
        grid_{cells_ + 1},
        layerMaterials_(selectLayerMaterials(world)) {
    if (size > 0) grid_ = {glm::ivec2(size), 0, std::max(cells_.x, cells_.y) / (size - 1.)};
    const glm::ivec2 unpaddedSize =
        glm::max(glm::ivec2(glm::round(glm::dvec2(cells_) / grid_.step)), 1) + 1;
    json_ = {{"generator", "Quadrel"},
             {"version", 1},
             {"width", grid_.size.x},
             {"height", grid_.size.y},
             {"unpadded_width", unpaddedSize.x},
             {"unpadded_height", unpaddedSize.y},
             {"cell_size", asWritten(world.geometry.cellSize) * grid_.step},
             {"min_height", 0},
             {"max_height", 0},
             {"materials", Json::array()},
             {"seed", world.seed},
             {"built_in_materials", bank_.builtIn}};
    for (const int material : layerMaterials_)
      json_["materials"].push_back(bank_.materials[material].name);
    for (const Material& material : bank_.materials)
      json_["bank_materials"].push_back(material.name);
  }

  void writeHeights() {
    Grid<float> heights =
        sampled([&](glm::vec2 at) { return world_.geometry.positionAt(world_.surface, 0, at).z; });
    const auto [lowest, highest] = std::ranges::minmax(heights.values);
    const double low = lowest;
    const double high = highest > lowest ? highest : low + 1;
    json_["min_height"] = low;
    json_["max_height"] = high;
    const Grid<uint16_t> levels = heights.converted([&](float height) {
      return static_cast<uint16_t>(std::lround((height - low) / (high - low) * UINT16_MAX));
    });
    files_.addFile("height.png", encodePng(levels));
    files_.addFile("height.r16", {reinterpret_cast<const uint8_t*>(levels.values.data()),
                                  2 * levels.values.size()});
    if (suitsTerrain3d()) addExr("terrain3d-height.exr", fitToTerrain3dRegions(heights));
    addExr("height.exr", std::move(heights));
    // Unreal's 16 bits span 512 units at a scale of 1, with the actor in the middle.
    json_["unreal"] = {{"scale_xy", 100 * cellSize()},
                       {"scale_z", 100 * (high - low) / 512},
                       {"location_z", 100 * (low + high) / 2}};
  }

  /// Splat maps are finer than the heights, since a mask's edge runs within a cell.
  void writeSplats(const Progress& progress) {
    constexpr int kPixelsInCell = 4;
    constexpr int kLargestSide = 4096;
    const glm::ivec2 spans = grid_.size - 1;
    int fineness = 1;
    while (fineness < kPixelsInCell * grid_.step &&
           2 * fineness * std::max(spans.x, spans.y) <= kLargestSide)
      fineness *= 2;
    const double step = grid_.step / fineness;
    const Grid<Weights> weights = computeLayerWeights({spans * fineness, step / 2, step}, 1);
    json_["splat_width"] = weights.width;
    json_["splat_height"] = weights.height;
    const auto count = static_cast<int>(layerMaterials_.size());
    for (int first = 0; first < count; first += 4) {
      progress.report("Writing splat maps", static_cast<float>(first) / static_cast<float>(count));
      const Image splat = convertedOnAllThreads(weights, [first](const Weights& some) {
        Rgba pixel(0);
        for (size_t i = 0; i < some.amounts.size(); ++i)
          if (some.materials[i] / 4 == first / 4) pixel[some.materials[i] % 4] += some.amounts[i];
        return pixel;
      });
      json_["splats"].push_back(
          files_.addFile(fmt::format("splat-{}.png", first / 4), encodePng(splat)));
    }
  }

  void writeLayers(const Progress& progress) {
    const Grid<Weights> weights = computeLayerWeights(grid_, grid_.step < 0.6 ? 2 : 3);
    for (size_t index = 0; index < layerMaterials_.size(); ++index) {
      progress.report("Writing layers",
                      static_cast<float>(index) / static_cast<float>(layerMaterials_.size()));
      const Material& material = bank_.materials[layerMaterials_[index]];
      const std::string stem = fileStemOf(index, material.name);
      const GreyImage grey = convertedOnAllThreads(
          weights, [&](const Weights& some) { return some.of(static_cast<int>(index)); });
      Json layer{{"name", material.name},
                 {"used", std::ranges::max(grey.values) > 0},
                 {"weights", files_.addFile(fmt::format("layer-{}.png", stem), encodePng(grey))}};
      writeTextures(material, stem, layer);
      json_["layers"].push_back(layer);
    }
    if (!suitsTerrain3d()) return;
    Grid<float> control(weights.width, weights.height);
    forEachCell({0, 0, 0, control.width, control.height}, [&](CellRef at) {
      control.at(at.x, at.y) =
          encodeTerrain3dControl(weights.at(at.x, at.y), isHole(grid_.placeOf({at.x, at.y}, map_)));
    });
    addExr("terrain3d-control.exr",
           fitToTerrain3dRegions<float>(control, encodeTerrain3dControl({}, true)));
    addExr("control.exr", std::move(control));
  }

  void writeExtras() {
    if (world_.seaLevel) json_["sea_level"] = asWritten(*world_.seaLevel);
    if (world_.water.levels.anyOf([](float level) { return level != kNoWater; })) {
      json_["no_water"] = kDry;
      Grid<float> levels = sampled([&](glm::vec2 at) {
        return std::max(world_.water.at(glm::ivec2(glm::round(at))), kDry);
      });
      json_["water"] = addExr("water.exr", std::move(levels));
    }
    if (!world_.tints.empty()) {
      const Image tints = sampled([&](glm::vec2 at) {
        const glm::ivec2 point(glm::round(at));
        return Rgba(world_.tints.get({0, point.x, point.y}), kTerrain3dNeutralAlpha);
      });
      json_["tint"] = files_.addFile("tint.png", encodePng(tints));
      if (suitsTerrain3d())
        files_.addFile("terrain3d-color.png", encodePng(fitToTerrain3dRegions(tints)));
    }
    if (world_.hasHoles()) {
      const GreyImage solid =
          sampled([&](glm::vec2 at) -> uint8_t { return isHole(at) ? 0 : 255; });
      json_["holes"] = files_.addFile("holes.png", encodePng(solid));
    }
  }

  /// Every model is written, so that an engine can scatter those that are too many to list.
  void writePlants(std::span<const Plant> plants) {
    std::map<const PlantModel*, std::string> stems;
    for (const PlantModel* model : bank_.plantModels()) {
      const std::string stem = "plant-" + fileStemOf(stems.size(), shortNameOf(*model));
      stems[model] = stem;
      GlbDocument document;
      document.addNode(shortNameOf(*model), GlbDocument::kNone, addPlantModel(document, *model));
      ByteWriter glb;
      document.write(stem, [&](std::span<const uint8_t> part) { glb.append(part); });
      files_.addFile(stem + ".glb", glb.bytes);
    }
    for (size_t index = 0; index < layerMaterials_.size(); ++index) {
      for (const Growth& growth : bank_.materials[layerMaterials_[index]].growths) {
        json_["layers"][index]["plants"].push_back(
            {{"model", stems[growth.model.get()]},
             {"density", asWritten(growth.density)},
             {"height", {asWritten(growth.height.x), asWritten(growth.height.y)}}});
      }
    }
    std::string table = "model,east,south,altitude,height,turn\n";
    const glm::vec2 extent = glm::vec2(cells_) * world_.geometry.cellSize;
    for (const Plant& plant : plants) {
      if (plant.position.x > extent.x || -plant.position.y > extent.y) continue;
      table +=
          fmt::format("{},{:.3f},{:.3f},{:.3f},{:.3f},{:.0f}\n", stems[plant.growth->model.get()],
                      plant.position.x, std::abs(plant.position.y), plant.position.z, plant.height,
                      360 * plant.turn);
    }
    json_["plants"] = files_.addFile(
        "plants.csv", {reinterpret_cast<const uint8_t*>(table.data()), table.size()});
  }

  Notices commit(const Notices& warnings) {
    std::vector<Bytes> encoded(exrs_.size());
    parallelFor(static_cast<int>(exrs_.size()),
                [&](int i) { encoded[i] = encodeExr(std::exchange(exrs_[i].second, {})); });
    for (size_t i = 0; i < exrs_.size(); ++i) files_.addFile(exrs_[i].first, encoded[i]);
    json_["files"] = files_.checksums();
    return files_.commit(json_.dump(2, ' ', false, Json::error_handler_t::replace) + "\n",
                         warnings);
  }

  /// What an engine's importer will ask for, and what the terrain lacks.
  Notices summarize() const {
    const glm::dvec2 metres = glm::dvec2(grid_.size - 1) * cellSize();
    Notices notices{fmt::format(
        "{}x{} heights over {:.6g} by {:.6g} m, from {:.2f} to {:.2f} m; splat maps of {}x{}",
        grid_.size.x, grid_.size.y, metres.x, metres.y, json_["min_height"].get<double>(),
        json_["max_height"].get<double>(), json_["splat_width"].get<int>(),
        json_["splat_height"].get<int>())};
    if (cells_.x < map_.width) {
      notices.push_back(fmt::format(
          "the last row and column of cells are left out, for a size that engines take; "
          "--terrain-size {} keeps them",
          longestSideOf(world_) + 1));
    }
    if (layerMaterials_.size() > kHdrpMaxLayers) {
      notices.push_back(fmt::format("{} materials are in use; Unity's HDRP takes {}",
                                    layerMaterials_.size(), kHdrpMaxLayers));
    }
    return notices;
  }

 private:
  using Json = nlohmann::ordered_json;
  static constexpr float kDry = -1e7F;

  double cellSize() const { return json_["cell_size"]; }
  bool isHole(glm::vec2 at) const { return world_.cellAt(cellUnder(world_, at)).empty(); }

  bool suitsTerrain3d() const { return layerMaterials_.size() <= kTerrain3dMaxTextures; }

  /// As `weightsOn`, with layer indices in place of material indices.
  Grid<Weights> computeLayerWeights(const SampleGrid& grid, int tapCount) const {
    std::array<uint8_t, limits::kMaterials> layers{};
    for (uint8_t layer = 0; const int material : layerMaterials_) layers[material] = layer++;
    Grid<Weights> weights = weightsOn(world_, grid, tapCount);
    parallelFor(weights.height, [&](int y) {
      for (Weights& sample : std::span(&weights.at(0, y), weights.width))
        for (uint8_t& material : sample.materials) material = layers[material];
    });
    return weights;
  }

  /// The encoder takes one thread, so these wait to be encoded together. Returns the name.
  std::string addExr(const char* name, Grid<float> values) {
    return exrs_.emplace_back(name, std::move(values)).first;
  }

  template <typename ValueAt>
  Grid<std::invoke_result_t<ValueAt, glm::vec2>> sampled(const ValueAt& valueAt) const {
    Grid<std::invoke_result_t<ValueAt, glm::vec2>> values(grid_.size.x, grid_.size.y);
    parallelFor(values.height, [&](int y) {
      for (int x = 0; x < values.width; ++x) values.at(x, y) = valueAt(grid_.placeOf({x, y}, map_));
    });
    return values;
  }

  void writeTextures(const Material& material, const std::string& stem, Json& layer) {
    constexpr int kBlocks = 2;
    if (tilingBlocksOf(material) == 0) return;
    const TileArt picture = tilingPictureOf(material, kBlocks);
    const auto add = [&](const char* role, const auto& image) {
      layer[role] = files_.addFile(fmt::format("texture-{}_{}.png", stem, role), encodePng(image));
    };
    // Unity reads a colour map's alpha as smoothness.
    const auto dropAlpha = [](Rgba pixel) { return glm::u8vec3(pixel); };
    add("color", picture.colour.converted(dropAlpha));
    add("normal", picture.normal.converted(dropAlpha));
    add("height", picture.colour.converted([](Rgba pixel) { return pixel.a; }));
    const float cell = world_.geometry.cellSize;
    layer["metres"] = asWritten(2 * kBlocks * cell / repeatsOf(bank_, material, cell));
  }

  const World& world_;
  const Bank& bank_;
  PatchSize map_;
  TerrainDirectory files_;
  glm::ivec2 cells_;
  SampleGrid grid_;
  std::vector<int> layerMaterials_;
  Json json_;
  std::vector<std::pair<std::string, Grid<float>>> exrs_;
};

}  // namespace

glm::ivec2 getNativeTerrainSize(const World& world) {
  const auto isEngineSize = [](int size) {
    return (size >= kUnitySizes[0] && std::has_single_bit(size - 1U)) ||
           std::ranges::count(kUnrealSizes, size) > 0;
  };
  const auto [width, height] = world.surface.patch(0);
  return glm::ivec2(width, height) + (isEngineSize(width) && isEngineSize(height) ? 0 : 1);
}

int nearestTerrainSize(const World& world, std::span<const int> sizes) {
  const auto found = std::ranges::lower_bound(sizes, longestSideOf(world) * 9 / 10);
  return found == sizes.end() ? sizes.back() : *found;
}

bool canWriteTerrain(const World& world) {
  return world.geometry.isPlane() && world.surface.isFlatMap() &&
         !world.art.bank->materials.empty();
}

Notices writeTerrain(const World& world, const Path& folder, const TerrainOptions& options,
                     const Progress& progress) {
  if (!canWriteTerrain(world)) {
    throw fileError(Cause::Unsupported, folder,
                    "a terrain is one rectangle of heights and materials, and this world is not; "
                    "export it as .glb");
  }
  if (options.size < 0 || options.size == 1 || options.size > limits::kImageSide)
    throw Error(Cause::Malformed,
                fmt::format("a terrain's size is from 2 to {} samples", limits::kImageSide));
  TerrainWriter writer(world, folder, options.size);
  progress.report("Writing heights", 0);
  writer.writeHeights();
  writer.writeSplats(progress);
  writer.writeLayers(progress);
  writer.writeExtras();
  const PlantList plants = listPlants(world, options.plants, progress);
  if (options.plants > 0) writer.writePlants(plants.plants);

  Notices notices = writer.summarize();
  if (const auto [width, height] = world.surface.patch(0); options.size > 0 && width != height)
    notices.push_back(fmt::format("the map is not square, so its {} border is drawn out",
                                  width > height ? "south" : "east"));
  if (!plants.summary.empty()) notices.push_back(plants.summary);
  if (world.kindsInUse().any())
    notices.emplace_back("a terrain cannot hold overlays, so they are left out; a .glb keeps them");
  for (std::string& notice : notices) notice = fmt::format("{}: {}", folder.string(), notice);
  return writer.commit(notices);
}

}  // namespace quadrel

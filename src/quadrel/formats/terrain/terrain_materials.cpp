#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/terrain/terrain_description.hpp"

namespace quadrel {
namespace {

/// The weights at one sample, on a scale where 255 is all.
struct WeightSummary {
  float sum = 0;
  float maxWeight = 0;
  uint8_t strongestLayer = 0;

  void addWeight(int layer, float weight) {
    sum += weight;
    if (weight <= maxWeight) return;
    maxWeight = weight;
    strongestLayer = layer;
  }
};

/// Throws if more than `allowedCount` samples have under half of their weight.
void requireWeight(const Grid<WeightSummary>& summaries, ptrdiff_t allowedCount, const Path& path,
                   std::string_view advice) {
  const auto lacksWeight = [](const WeightSummary& summary) { return summary.sum < 127; };
  if (std::ranges::count_if(summaries.values, lacksWeight) <= allowedCount) return;
  const auto index = std::ranges::find_if(summaries.values, lacksWeight) - summaries.values.begin();
  throwFileError(Cause::Malformed, path, "most of the weight is missing at height sample {},{}; {}",
                 index % summaries.width, index / summaries.width, advice);
}

Path getSplatPath(const TerrainDescription& terrain, int layer) {
  return terrain.directory / fmt::format("splat-{}.png", layer / 4);
}

/// Each sample takes the mean of the four pixels round it.
Grid<WeightSummary> readSplatWeights(const TerrainDescription& terrain, int layerCount) {
  Grid<WeightSummary> summaries(terrain.size.x, terrain.size.y);
  Path editedPath;
  Path pathWithoutAlpha;
  for (int firstLayer = 0; firstLayer < layerCount; firstLayer += 4) {
    const Path path = getSplatPath(terrain, firstLayer);
    const Image splat = readDataImage(path);
    int channelCount = std::min(4, layerCount - firstLayer);
    if (terrain.isEdited(path)) editedPath = path;
    // Alpha is a weight, so an opaque image has lost it, unless nothing else has any weight.
    if (channelCount == 4 &&
        std::ranges::all_of(splat.values, [](Rgba pixel) { return pixel.a == UINT8_MAX; }) &&
        (editedPath == path ||
         std::ranges::count(splat.values, Rgba(0, 0, 0, UINT8_MAX)) < std::ssize(splat.values))) {
      channelCount = 3;
      pathWithoutAlpha = path;
    }
    const glm::dvec2 scale = glm::dvec2(splat.width, splat.height) / glm::dvec2(terrain.size - 1);
    parallelFor(summaries.height, [&](int y) {
      for (int x = 0; x < summaries.width; ++x) {
        const glm::ivec2 pixel(glm::round(glm::dvec2(x, y) * scale));
        glm::vec4 weights(0);
        for (int i = 0; i < 4; ++i)
          weights += glm::vec4(splat.clamped(pixel.x - i % 2, pixel.y - i / 2)) / 4.F;
        for (int channel = 0; channel < channelCount; ++channel)
          summaries.at(x, y).addWeight(firstLayer + channel, weights[channel]);
      }
    });
  }
  if (!pathWithoutAlpha.empty()) {
    requireWeight(summaries, 0, pathWithoutAlpha,
                  "save this splat map with its alpha channel, which is a material's weight");
  } else if (!editedPath.empty()) {
    requireWeight(summaries, std::ssize(summaries.values) / 100, editedPath,
                  "the channels of all the splat maps must add up to 255");
  }
  return summaries;
}

/// Edited layers keep their weights, and the others share what remains of 255. So painting one
/// layer white is enough to cover the others.
Grid<WeightSummary> readLayerWeights(const TerrainDescription& terrain,
                                     std::span<const Path> paths) {
  Grid<WeightSummary> edited(terrain.size.x, terrain.size.y);
  Grid<WeightSummary> unedited = edited;
  for (int layer = 0; layer < std::ssize(paths); ++layer) {
    const GreyImage weights = terrain.readSamples(paths[layer], readGreyBytes);
    Grid<WeightSummary>& summaries = terrain.isEdited(paths[layer]) ? edited : unedited;
    for (size_t i = 0; i < weights.values.size(); ++i)
      summaries.values[i].addWeight(layer, weights.values[i]);
  }
  for (size_t i = 0; i < edited.values.size(); ++i) {
    WeightSummary& summary = edited.values[i];
    const WeightSummary& rest = unedited.values[i];
    if (rest.sum == 0 || summary.sum >= UINT8_MAX) continue;
    summary.addWeight(rest.strongestLayer, (UINT8_MAX - summary.sum) * rest.maxWeight / rest.sum);
    summary.sum = UINT8_MAX;
  }
  return edited;
}

}  // namespace

GreyImage readStrongestLayers(const TerrainDescription& terrain, int layerCount) {
  std::vector<Path> layerPaths;
  Path editedLayer;
  Path editedSplat;
  const nlohmann::json layers = terrain.json.value("layers", nlohmann::json::array());
  for (int layer = 0; layer < std::min<ptrdiff_t>(layerCount, std::ssize(layers)); ++layer) {
    const Path& path =
        layerPaths.emplace_back(terrain.getPath(layers.at(layer).value("weights", "")));
    if (terrain.isEdited(path)) editedLayer = path;
    if (layer % 4 == 0 && terrain.isEdited(getSplatPath(terrain, layer)))
      editedSplat = getSplatPath(terrain, layer);
  }
  const auto getStrongest = [](const WeightSummary& summary) { return summary.strongestLayer; };
  if (editedLayer.empty()) return readSplatWeights(terrain, layerCount).converted(getStrongest);

  const Grid<WeightSummary> fromLayers = readLayerWeights(terrain, layerPaths);
  if (editedSplat.empty()) {
    requireWeight(fromLayers, std::ssize(fromLayers.values) / 100, editedLayer,
                  "paint another layer where this one was erased");
    return fromLayers.converted(getStrongest);
  }
  // The two are sampled differently, so they can be compared only where neither is a blend.
  const auto agree = [](const WeightSummary& a, const WeightSummary& b) {
    return a.strongestLayer == b.strongestLayer || std::min(a.maxWeight, b.maxWeight) < UINT8_MAX;
  };
  const Grid<WeightSummary> fromSplats = readSplatWeights(terrain, layerCount);
  if (std::ranges::equal(fromSplats.values, fromLayers.values, agree))
    return fromSplats.converted(getStrongest);
  throwFileError(Cause::Malformed, editedLayer,
                 "this and {} were both edited, and they differ; move away the "
                 "layer- files to read the splat maps",
                 editedSplat.filename().string());
}

}  // namespace quadrel

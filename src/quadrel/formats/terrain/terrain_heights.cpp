#include <cstring>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/fitting.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/terrain/terrain_description.hpp"
#include "quadrel/formats/terrain/terrain_import.hpp"

namespace quadrel {
namespace {

constexpr std::array<std::string_view, 3> kHeightMapNames{"height.png", "height.r16", "height.exr"};

/// The altitudes of the 16-bit values 0 and 65535.
glm::dvec2 getHeightRange(const TerrainDescription& terrain) {
  const double min = terrain.getNumber("min_height", -kMaxHeight, kMaxHeight);
  return {min, terrain.getNumber("max_height", min, kMaxHeight + 1)};
}

bool hasDescribedSize(const TerrainDescription& terrain, const Path& path) {
  if (path.extension() != ".r16") return infoOfImage(path).size == terrain.size;
  return sizeOfFile(path) == uintmax_t{2} * terrain.size.x * terrain.size.y;
}

Grid<float> readDescribedHeights(const TerrainDescription& terrain, const Path& path) {
  if (!hasDescribedSize(terrain, path)) {
    throwFileError(Cause::Malformed, path, "its size is not the {}x{} samples that {} says",
                   terrain.size.x, terrain.size.y, kTerrainFile);
  }
  if (path.extension() == ".exr") {
    Grid<float> heights = std::move(readRaster(path).channels[0]);
    requireHeightsWithinLimit(heights, path);
    return heights;
  }
  Grid<uint16_t> levels;
  if (path.extension() == ".r16") {
    levels = Grid<uint16_t>(terrain.size.x, terrain.size.y);
    const std::vector<uint8_t> bytes = readFile(path, 2 * levels.values.size());
    std::memcpy(levels.values.data(), bytes.data(), bytes.size());
  } else {
    levels = terrain.readSamples(path, readGreyImage);
  }
  const glm::dvec2 range = getHeightRange(terrain);
  return levels.converted([&](uint16_t level) {
    return static_cast<float>(range.x + (range.y - range.x) * level / UINT16_MAX);
  });
}

}  // namespace

Grid<float> readTerrainHeights(const TerrainDescription& terrain) {
  std::vector<Path> paths;
  for (const std::string_view name : kHeightMapNames)
    if (terrain.isEdited(terrain.directory / name)) paths.push_back(terrain.directory / name);
  if (paths.empty()) paths.push_back(terrain.directory / kHeightMapNames[0]);

  Grid<float> heights = readDescribedHeights(terrain, paths[0]);
  const glm::dvec2 range = getHeightRange(terrain);
  const auto isNear = [tolerance = 2 * (range.y - range.x) / UINT16_MAX](float a, float b) {
    return std::abs(a - b) <= tolerance;
  };
  for (const Path& path : std::span(paths).subspan(1)) {
    if (std::ranges::equal(heights.values, readDescribedHeights(terrain, path).values, isNear))
      continue;
    throwFileError(Cause::Malformed, path,
                   "this and {} were both edited, and they differ; move away the one "
                   "that is not to be read",
                   paths[0].filename().string());
  }
  return heights;
}

std::optional<HeightMap> readExportedHeightMap(const Path& path) {
  const std::string name = path.filename().string();
  if (std::ranges::count(kHeightMapNames, name) == 0 ||
      !readTerrainChecksums(folderOf(path)).contains(name))
    return std::nullopt;
  const TerrainDescription terrain(folderOf(path));
  if (!hasDescribedSize(terrain, path)) return std::nullopt;
  const auto getUnpaddedSize = [&](const char* key, int size) {
    return terrain.json.contains(key) ? static_cast<int>(terrain.getNumber(key, 2, size)) : size;
  };
  return HeightMap{.samples = readDescribedHeights(terrain, path)
                                  .crop(0, 0, getUnpaddedSize("unpadded_width", terrain.size.x),
                                        getUnpaddedSize("unpadded_height", terrain.size.y)),
                   .inMetres = true,
                   .spacing = glm::dvec2(terrain.getNumber("cell_size", limits::kCellSizes[0],
                                                           limits::kCellSizes[1]))};
}

}  // namespace quadrel

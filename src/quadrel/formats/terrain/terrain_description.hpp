// The description of a terrain export, and the readers of the maps that it describes.
#pragma once

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include "quadrel/art/image.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/terrain/terrain_directory.hpp"

namespace quadrel {

/// A parsed `terrain.json`.
struct TerrainDescription {
  /// Throws if the file is not JSON, or has no valid size.
  explicit TerrainDescription(const Path& terrainDirectory);

  Error makeError(std::string_view message) const;
  Error makeError(const nlohmann::json::exception& exception) const;
  /// Throws unless `key` is a number in [`min`, `max`].
  double getNumber(const char* key, double min, double max) const;
  /// The file that a JSON string names. It is always in `directory`.
  Path getPath(const nlohmann::json& name) const;
  /// Whether a file of the export exists and no longer has its checksum. It reads each file once.
  bool isEdited(const Path& path) const;

  /// Returns `readGrid(path)`, and throws unless that has `size`.
  template <typename ReadGrid>
  auto readSamples(const Path& path, const ReadGrid& readGrid) const {
    auto grid = readGrid(path);
    if (glm::ivec2(grid.width, grid.height) == size) return grid;
    throwFileError(Cause::Malformed, path, "{}x{} pixels, but {} says {}x{}", grid.width,
                   grid.height, kTerrainFile, size.x, size.y);
  }

  Path directory;
  nlohmann::json json;
  glm::ivec2 size{0};       ///< In height samples.
  FileChecksums checksums;  ///< Empty unless Quadrel wrote the file.

 private:
  mutable std::map<Path, bool> editedCache_;
};

/// The heights in metres, from whichever of the three height maps was edited, or else from
/// `height.png`. Throws if edited maps disagree.
Grid<float> readTerrainHeights(const TerrainDescription& terrain);

/// The index of the strongest of the `layerCount` layers at each height sample. The weights are the
/// `layer-` files' if only those were edited, and otherwise the splat maps'. Throws if weight is
/// missing, or if both were edited and they disagree.
GreyImage readStrongestLayers(const TerrainDescription& terrain, int layerCount);

}  // namespace quadrel

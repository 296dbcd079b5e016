// Reads what `writeTerrain` wrote, with any changes that were made to its pictures since.
#pragma once

#include "quadrel/formats/source.hpp"

namespace quadrel {

/// Whether this is a `terrain.json`, or a folder that holds one.
bool isTerrain(const Path& path);

/// The files of a terrain, or none if it is not one.
std::vector<Path> terrainFilesOf(const Path& path);

/// The source's document. Its materials come by name from the source's bank, if it has one.
Loaded readTerrain(const Source& source, BuiltInArt& builtIn, const Progress& progress);

/// If the `terrain.json` beside `path` describes it as a height map of its present size, returns
/// its heights in metres, without any padding.
std::optional<HeightMap> readExportedHeightMap(const Path& path);

}  // namespace quadrel

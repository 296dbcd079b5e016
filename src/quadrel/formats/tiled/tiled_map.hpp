// Maps for the Tiled map editor.
#pragma once

#include "quadrel/base/progress.hpp"
#include "quadrel/formats/tiled/tiled_tile_set.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// Writes a flat world as up to three ground layers and a layer for each overlay. Beside `NAME.tmx`
/// go the tile sets `NAME-autotiles` and, for each material in use, `NAME-ground-N`. A tile's id
/// depends only on the art and the tile size, and not on what is painted.
///
/// Tiles are `tileSize` pixels wide. By default they have the size of the largest art in use, or a
/// little more where pixel art needs a whole multiple. It commits as `ExportTransaction` does.
Notices writeTmx(const World& world, const Path& path, const Progress& progress = {},
                 std::optional<int> tileSize = {});

}  // namespace quadrel

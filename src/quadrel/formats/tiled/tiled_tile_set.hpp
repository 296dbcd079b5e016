// Tile sets for the Tiled map editor: a `.tsx` file, and beside it a PNG named `...-tiles.png`.
#pragma once

#include "quadrel/art/art.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/base/progress.hpp"
#include "quadrel/formats/export_transaction.hpp"
#include "quadrel/formats/tiled/tile_packing.hpp"
#include "quadrel/tiling/cell.hpp"

namespace pugi {
class xml_document;
}

namespace quadrel {

/// Writes each kind as 47 whole tiles, or a dual grid as 16, with a Wang set and any animation.
/// Tiles have a size that suits every kind, or else `tileSize`. What one picture cannot hold goes
/// to `NAME-part-2.tsx` and on, and a notice says so.
Notices writeTsx(const Autotiles& kinds, const Path& path, int tileSize = 0,
                 const Progress& progress = {});

/// Writes a tile set for each page, all or none of them. The result starts with `notices`.
Notices writeTilePages(std::span<const TilePage> pages, const Path& path, const Progress& progress,
                       Notices notices = {});

struct TileSetFile {
  TilePage page;
  Path path;
};

/// Writes tile sets on all threads, as part of a larger export.
void addTileSets(ExportTransaction& transaction, std::span<const TileSetFile> sets,
                 const Progress& progress);

/// `path` for page 0, and then `NAME-part-2.tsx` and on.
Path pathOfPage(const Path& path, size_t page);

inline constexpr int kTilesPerKind = 47;

/// Where `writeTsx` puts the first frames of kinds that have 47 tiles.
int tsxTileOf(OverlayCell cell);

void saveXml(const pugi::xml_document& document, AtomicFile& file);

}  // namespace quadrel

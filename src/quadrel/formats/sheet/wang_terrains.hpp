// Splits a Wang set into terrains. An autotile has one edge, so each colour is drawn over a single
// background: another colour, or nothing.
#pragma once

#include "quadrel/formats/sheet/tsx_file.hpp"

namespace quadrel {

struct OrientedTile {
  int tileId = 0;
  int orientation = 1;  ///< As in Exif.
};

struct WangTerrain {
  std::string name;
  /// By corner mask in a corner set, and otherwise by neighbour mask, as in `TileRun::numbers`.
  /// Never empty.
  std::map<int, OrientedTile> tiles;
  bool hasEdges = false;  ///< Otherwise `tiles` holds only the fill.
  /// The index of the terrain that is the background, if that terrain has a background too.
  std::optional<size_t> parentIndex;
};

/// Returns the terrains in the order of the colours. A colour that empty cells show has no terrain,
/// and gets an entry in `notices`.
std::vector<WangTerrain> splitWangSet(const TsxFile& file, const WangSet& set,
                                      TsxTileCache& tileCache, Notices& notices);

}  // namespace quadrel

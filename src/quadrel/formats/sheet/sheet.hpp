// Autotile sheets.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "quadrel/art/autotile.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

enum class SheetLayout : uint8_t {
  Quadrel,  ///< 6x8 quarters, of which the five-piece palette uses twenty.
  Xp,       ///< RPG Maker XP's block of 3x4 tiles.
  Chipset,  ///< RPG Maker 2000 and 2003.
  A1,       ///< The four sheets of RPG Maker VX, VX Ace, MV and MZ.
  A2,
  A3,
  A4,
  Floor,  ///< One block of an A2 sheet.
  Wall,   ///< One block of an A3 sheet.
  Strip,  ///< Frames of a whole tile, with no edges.
  Blob,   ///< 47 whole tiles, as in Godot's template.
  Tilesetter,
  Dual,  ///< 16 whole tiles, each centred on the point between four cells.
  Wang,
  Lpc,  ///< Liberated Pixel Cup: a dual grid without its empty and diagonal tiles.
};

inline constexpr std::array<std::string_view, 15> kSheetLayoutNames{
    "quadrel", "xp",    "chipset", "a1",         "a2",   "a3",   "a4", "floor",
    "wall",    "strip", "blob",    "tilesetter", "dual", "wang", "lpc"};

constexpr std::string_view nameOf(SheetLayout layout) {
  return kSheetLayoutNames[static_cast<int>(layout)];
}

/// The layouts that can be exported.
inline constexpr std::array kWholeTileLayouts{SheetLayout::Blob, SheetLayout::Tilesetter,
                                              SheetLayout::Dual, SheetLayout::Wang};

/// Pixels round a sheet's tiles and between them, as in Tiled.
struct SheetGaps {
  int margin = 0;
  int spacing = 0;
  bool operator==(const SheetGaps&) const = default;
};

inline constexpr size_t kMostFrames = 64;

/// Returns the layout in which the tile borders of `sheet` match. The name in `path` only breaks a
/// tie. Throws if no layout matches or a tie remains. `tileSize` is in pixels, or 0 if unknown.
SheetLayout detectSheetLayout(const Path& path, const Image& sheet, int tileSize = 0);

// For telling sheets from other pictures. Strips do not count.
bool hasSizeOfSheet(const Image& picture);
bool isWholeTileSheet(const Image& picture);
bool isNamedAsSheet(const Path& path);

/// The kinds of a sheet, in order. A dual grid is one kind and then its outside. A notice says how
/// the sheet was read. `path` is an image, or a Tiled `.tsx`, which ignores `layout` and `gaps`.
Autotiles readSheet(const Path& path, std::optional<SheetLayout> layout = std::nullopt,
                    Notices* notices = nullptr, SheetGaps gaps = {});

}  // namespace quadrel

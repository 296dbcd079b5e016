// Ground and overlay maps, from CSV or images, and the CSV export of the ground.
#pragma once

#include "quadrel/formats/source.hpp"

namespace quadrel {

/// In a ground map, a cell with no ground.
inline constexpr uint8_t kNoGround = 255;

/// A material for each value. In a picture, a colour is the material with the nearest map colour;
/// if all are greys below the number of materials, they are indices. Several files must be splat
/// maps, and one may be.
GreyImage readGroundMap(std::span<const Path> paths, const Bank& bank, Notices& notices);

/// A kind for each value, likewise. Transparent and black pixels are no kind. A CSV with -1 is
/// Tiled's, and holds tile numbers from 0: a tile for each kind, or those of `writeTsx`.
GreyImage readOverlayMap(const Path& path, const Autotiles& kinds, Notices& notices);

/// Whether two maps of either sort can have the same size. A CSV's first row or column may prove to
/// be a header once the number of materials is known. Throws if either is not a map.
bool mayHaveSameSize(const Path& first, const Path& second);

/// The colour that stands for a kind in maps: the mean of its inner tile.
Rgba mapColourOf(const Autotile& kind);

/// Makes `loaded` a flat world from a source's ground, overlays and heights. The ground sets the
/// size, or else the first overlay, or else the heights.
void loadMaps(const Source& source, const Art& art, const Progress& progress, Loaded& loaded);

/// Writes a row for each ground layer: `patch,x,y,layer,material,rotation,shape,variant`.
Notices writeGroundCsv(const World& world, const Path& path);

// Splat maps have the weights of four materials in each image's channels.

/// Whether `image` holds weights rather than colours. The name in `path` decides only where the
/// pixels allow both, as opaque areas of pure red, green and blue do. If the name says weights and
/// the pixels cannot be, that is added to `warnings`.
bool isSplatMap(const Path& path, const Image& image, Notices* warnings = nullptr);

/// Whether the images have one size, and weights that add up to no more than one over all of them.
bool formOneSplatSet(std::span<const Path> paths);

/// The strongest material of each pixel. Throws where weights are missing, or the strongest is not
/// among the first `materials`.
GreyImage readSplatMaps(std::span<const Path> paths, int materials, Notices& notices);

}  // namespace quadrel

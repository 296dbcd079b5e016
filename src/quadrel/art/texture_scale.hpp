// Materials whose pictures have a width of their own, apart from the cells'.
//
// Such a material ignores its cells' images. Its blocks lie on a lattice that is turned as its
// layer is, and each square of the lattice picks one. `shaders/cells.glsl` does this for each
// pixel.
#pragma once

#include <array>
#include <memory>

#include "quadrel/art/bank.hpp"

namespace quadrel {

/// The lattice repeats after this many cells, so the renderer needs no place beyond a node's.
inline constexpr int kLatticeCells = 128;
/// The least and the most for a `Material::metres` that is not 0.
inline constexpr std::array kTextureMetres{0.01, 1e4};

/// How many small tiles lie along a cell: 1, unless the material has a width of its own. It is
/// rounded so that `kLatticeCells` hold whole blocks. A bank that is drawn as stored always has 1.
float repeatsOf(const Bank& bank, const Material& material, float cellSize);
bool hasScaledMaterial(const Bank& bank, float cellSize);

/// How many of a material's blocks, from the first, may lie side by side in any order.
inline int tilingBlocksOf(const Material& material) { return material.tiles.firstExtraImage() / 4; }

/// Gives every material this width.
std::shared_ptr<const Bank> withTextureMetres(const Bank& bank, float metres);
/// On cells so wide that they would magnify the ground's pictures, gives a natural width to each
/// material that has none. Pixel art stays as it is.
std::shared_ptr<const Bank> withNaturalScale(std::shared_ptr<const Bank> bank, float cellSize);

/// A square of `pixels` that holds a tile `repeats` times along each side.
Image repeated(const Image& tile, float repeats, int pixels);

/// A picture that tiles, with its normals, of `side` by `side` of a material's blocks. The top left
/// one holds small tiles.
TileArt tilingPictureOf(const Material& material, int side);

}  // namespace quadrel

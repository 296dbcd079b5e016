// Ground art in memory.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "quadrel/art/blend.hpp"
#include "quadrel/art/image.hpp"
#include "quadrel/art/plant.hpp"
#include "quadrel/base/copy_on_write.hpp"
#include "quadrel/tiling/tile_set.hpp"

namespace quadrel {

/// One tile's pictures, all of one size. Only the colour is required.
struct TileArt {
  Image colour;  ///< Alpha holds the height.
  Image normal;  ///< OpenGL convention: green points to the top of the picture.
  Image glow;    ///< Light that the tile adds.
  /// Red is the roughness, or 0 where it is unknown. Green is the ambient occlusion, with 255 for
  /// none.
  Image surface;

  /// Each image, in the order of a saved world.
  static constexpr std::array<Image TileArt::*, 4> getImages() {
    return {&TileArt::colour, &TileArt::normal, &TileArt::glow, &TileArt::surface};
  }
};

/// A texel of `TileArt::surface` for a tile with neither map.
inline constexpr Rgba kUnknownSurface{0, 255, 0, 255};

struct Material {
  std::string name;
  MaterialTiles tiles;
  /// Squares of 2x2 cells, each holding four of the material's images with image i at vertex i.
  /// Because tiles have matching borders, a block is a picture that tiles, and filters rightly at
  /// every mipmap level.
  SharedVector<TileArt> blocks;
  float relief = 0.02F;  ///< The full range of the heights, in cell widths.
  /// The width of one small tile's picture on the ground. With 0 it is one cell, however wide.
  float metres = 0;
  Rgba mapColour{0};  ///< Stands for the material in maps and thumbnails.
  std::vector<Growth> growths;
  /// Set if the tiles are those of a built-in material, which saved worlds then only name.
  std::string builtInName;

  /// Packs tiles of `tileSize` pixels, large ones of twice that and any extra images into blocks,
  /// scaling those of another size. The map colour is the mean colour.
  static Material fromTiles(std::string name, int tileSize, std::span<const TileArt> small,
                            std::span<const TileArt> large, std::span<const TileArt> extras = {});

  /// Adds all 48 transitions in each of `variants` mask sets, drawn with the small tiles. Each set
  /// has a mask for every base shape, or with `perShape` for every shape, from `firstMask` on.
  void addTransitions(int firstMask, int variants, bool perShape = false);
};

struct Mask : GreyImage {
  Mask(GreyImage image, std::string name = {})
      : GreyImage(std::move(image)), builtInName(std::move(name)) {}

  std::string builtInName;  ///< As for a material.
};

/// Copies share their images.
struct Bank {
  int tileSize = 128;
  std::vector<Material> materials;  ///< In layer order, lowest first.
  /// Square and all of one size. Neighbouring masks repeat their border pixels.
  SharedVector<Mask> masks;
  /// NeL's conventions: tiles repeat their border pixels too, and masks are opacities to be used as
  /// they are. Otherwise masks are ramps, which the renderer sharpens and shifts by height.
  bool asStored = false;
  bool builtIn = false;  ///< Every material is the built-in bank's, under its own name.
  TileSet tiles;

  /// Builds `tiles`. Call it after changing `materials`.
  void index();
  /// A copy in which material i is the one that was `order[i]`.
  Bank inOrder(std::span<const int> order) const;

  /// The models that grow on any material, each once.
  std::vector<const PlantModel*> plantModels() const;

  const TileArt& blockOf(int image) const;
  /// The colour and height of one image.
  Image imageAt(int image) const;
  bool isPixelArt() const { return tileSize <= 48; }
  /// What to give `opacityOf` unless the user says otherwise.
  float softness() const { return asStored ? 1 : kDefaultSoftness; }
};

/// For each material, its place in `order`.
std::vector<int> inverseOf(std::span<const int> order);

/// A block's normal map: its own, or one worked out from its heights.
Image normalsOf(const TileArt& block, float relief);

}  // namespace quadrel

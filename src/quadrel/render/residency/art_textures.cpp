#include "quadrel/render/residency/art_textures.hpp"

#include <fmt/format.h>

#include <bit>

#include "quadrel/art/texture_scale.hpp"
#include "quadrel/base/error.hpp"
#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

constexpr float kHeadHeight = 2.5F;
constexpr unsigned kTallCanopyBit = 64;

int levelsFor(int size) { return std::bit_width(static_cast<unsigned>(size)); }

void apply(const gl::Texture& texture, Filtering filtering, bool pixelArt) {
  constexpr std::array<GLenum, 4> kMinifying{GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
                                             GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
  texture.filter(kMinifying[static_cast<int>(filtering)],
                 pixelArt || filtering == Filtering::Nearest ? GL_NEAREST : GL_LINEAR);
}

/// Steps of a material's relief in the tile table, for each cell width.
constexpr float kReliefSteps = 1000;

/// Returns a block's layer of `uNormals`: the normal's x and y, the roughness, and the brightness
/// over the mean, where 128 is the mean.
Image packSurfaceTexels(const TileArt& block, float relief) {
  Image normals = normalsOf(block, relief);
  const auto brightnessOf = [](Rgba colour) { return colour.r + 2 * colour.g + colour.b; };
  int64_t sum = 1;
  for (const Rgba colour : block.colour.values) sum += brightnessOf(colour);
  const float scale = 128.F * static_cast<float>(normals.values.size()) / static_cast<float>(sum);
  for (size_t i = 0; i < normals.values.size(); ++i) {
    const int brightness = brightnessOf(block.colour.values[i]);
    Rgba& texel = normals.values[i];
    // Without a roughness map, what is bright and stands high is the smoothest.
    const int roughness = block.surface.empty() ? 0 : block.surface.values[i].r;
    texel.b =
        roughness > 0 ? roughness : 245 - brightness * (128 + block.colour.values[i].a) / 3000;
    texel.a = static_cast<uint8_t>(std::min(static_cast<float>(brightness) * scale, 255.F));
  }
  return normals;
}

/// A picture's mipmaps, with the colour of each clear pixel taken from the level above, so that
/// filtering straight alpha leaves no fringe.
std::vector<Image> bledLevels(Image image) {
  std::vector<Image> levels{std::move(image)};
  while (levels.back().width > 1) levels.push_back(halved(levels.back(), true));
  for (size_t level = levels.size() - 1; level-- > 0;) {
    for (int y = 0; y < levels[level].height; ++y) {
      for (int x = 0; x < levels[level].width; ++x) {
        Rgba& pixel = levels[level].at(x, y);
        if (pixel.a == 0) pixel = Rgba(glm::u8vec3(levels[level + 1].clamped(x / 2, y / 2)), 0);
      }
    }
  }
  return levels;
}

}  // namespace

template <typename ImageOf>
gl::Texture BankTextures::blocks(gl::Slot slot, const ImageOf& imageOf) const {
  const int size = 2 * bank_.tileSize;
  const int count = bank_.tiles.imageCount() / 4;
  gl::Texture texture({.slot = slot,
                       .size = {size, size},
                       .layers = count,
                       .levels = levelsFor(size),
                       .wrap = GL_REPEAT});
  std::vector<std::vector<Image>> levels(count);
  parallelFor(count, [&](int block) {
    const int image = 4 * block;
    Image top;
    if (image >= TileSet::kReservedImages)
      top = imageOf(bank_.blockOf(image), bank_.materials[bank_.tiles.tiles()[image].material]);
    levels[block].push_back(top.empty() ? Image(size, size, Rgba(0)) : std::move(top));
    while (levels[block].back().width > 1) levels[block].push_back(halved(levels[block].back()));
  });
  for (int block = 0; block < count; ++block) {
    for (int level = 0; const Image& image : levels[block])
      texture.write(image, {}, block, level++);
  }
  return texture;
}

BankTextures::BankTextures(const Bank& bank, float cellSize) : bank_(bank), cellSize_(cellSize) {
  for (const Material& material : bank.materials) {
    for (const TileArt& block : material.blocks)
      hasOcclusionMaps_ |=
          std::ranges::any_of(block.surface.values, [](Rgba texel) { return texel.g < 255; });
  }
  colours_ =
      blocks(gl::Slot::Colours, [](const TileArt& block, const Material&) { return block.colour; });

  const int maskSize = bank.masks.empty() ? 1 : bank.masks[0].width;
  const int maskCount = static_cast<int>(bank.masks.size());
  // Four masks to a layer, so that the 256 layers that OpenGL promises are enough.
  masks_ = gl::Texture({.slot = gl::Slot::Masks,
                        .size = {maskSize, maskSize},
                        .layers = maskCount / 4 + 1,
                        .levels = levelsFor(maskSize)});
  for (int first = 0; first < maskCount; first += 4) {
    Image packed(maskSize, maskSize, Rgba(0));
    for (int mask = first; mask < std::min(first + 4, maskCount); ++mask) {
      for (size_t i = 0; i < packed.values.size(); ++i)
        packed.values[i][mask - first] = bank.masks[mask].values[i];
    }
    masks_.writeLevels(packed, first / 4);
  }

  writeTiles();
}

void BankTextures::writeTiles() {
  const TileSet& set = bank_.tiles;
  // For each material, the block that stands for it (a large tile if it has one), and its canopy.
  std::array<glm::uvec4, limits::kMaterials> shared{};
  for (int index = 0; index < set.materialCount(); ++index) {
    const MaterialTiles& tiles = set.material(index);
    const std::vector<Growth>& growths = bank_.materials[index].growths;
    shared[index] = glm::uvec4(canopyOf(growths, canopy_) * 255.F) << 16U;
    if (std::ranges::any_of(growths,
                            [](const Growth& growth) { return growth.height.y > kHeadHeight; }))
      shared[index].z |= kTallCanopyBit;
    const float relief = std::clamp(bank_.materials[index].relief * kReliefSteps, 0.F, 255.F);
    shared[index].x |= static_cast<unsigned>(relief) << 24U;
    shared[index].z |= index << 8;
    shared[index].w |=
        (set.firstImage(index) + (tiles.large > 0 ? tiles.firstLargeImage() : 0)) / 4;
  }
  Grid<glm::uvec4> table(256, static_cast<int>(set.tiles().size()) / 256 + 2);
  for (int index = 0; index < set.materialCount(); ++index) {
    const Material& material = bank_.materials[index];
    const float repeats = repeatsOf(bank_, material, cellSize_);
    table.at(index, table.height - 1) =
        glm::uvec4(repeats == 1 ? 0 : repeats * kLatticeCells / 2, set.firstImage(index) / 4,
                   tilingBlocksOf(material), 0);
  }
  std::ranges::transform(set.tiles(), table.values.begin(), [&](const Tile& tile) {
    int turnAndCorners = tile.maskTurn.index();
    for (const Vertex vertex : Vertex::all()) {
      if (tile.shape != Tile::kNone && kShapes[tile.shape].cover.covers(vertex))
        turnAndCorners |= 4 << vertex.index();
    }
    return shared[tile.material] | glm::uvec4(tile.image, tile.mask, turnAndCorners, 0);
  });
  tiles_ = gl::makeTexture(gl::Slot::Tiles, gl::kRgba32Integer, table);
}

void BankTextures::bind(Filtering filtering, const Lighting* lighting) {
  const bool lit = lighting != nullptr;
  if (lit && std::exchange(canopy_, lighting->canopy) != lighting->canopy) writeTiles();
  if ((lit || bank_.asStored) && !normals_) {
    normals_ = blocks(gl::Slot::Normals, [&](const TileArt& block, const Material& material) {
      return bank_.asStored ? block.glow : packSurfaceTexels(block, material.relief);
    });
  }
  if (lit && hasOcclusionMaps_) {
    if (!occlusion_) {
      occlusion_ = blocks(gl::Slot::Baked, [](const TileArt& block, const Material& /*material*/) {
        return block.surface.empty()
                   ? Image(block.colour.width, block.colour.height, kUnknownSurface)
                   : block.surface;
      });
    }
    apply(occlusion_, std::min(filtering, Filtering::Bilinear), bank_.isPixelArt());
  }
  apply(colours_, filtering, bank_.isPixelArt());
  if (normals_) apply(normals_, std::min(filtering, Filtering::Bilinear), bank_.isPixelArt());
  masks_.filter(GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
  tiles_.bind();
}

gl::Defines BankTextures::appendDefines(gl::Defines defines) const {
  defines.insert(defines.end(),
                 {fmt::format("TILE_PIXELS {}.0", bank_.tileSize),
                  fmt::format("MASK_PIXELS {}.0", masks_.size().x),
                  fmt::format("RELIEF_STEPS {:f}", kReliefSteps),
                  fmt::format("DETAIL_REPEATS {:f}", std::max(std::round(cellSize_), 2.F))});
  if (bank_.isPixelArt()) defines.emplace_back("PIXEL_ART");
  if (hasOcclusionMaps_) defines.emplace_back("OCCLUSION_MAPS");
  if (bank_.asStored) defines.emplace_back("AS_STORED");
  if (hasScaledMaterial(bank_, cellSize_))
    defines.insert(defines.end(), {"SCALED", fmt::format("LATTICE_CELLS {}.0", kLatticeCells)});
  return defines;
}

AutotileTextures::AutotileTextures(const Autotiles& kinds) : kinds_(kinds), places_(kinds.size()) {
  // Place 0 stays clear, for cells without a kind.
  std::vector<Image> pieces{Image(1, 1, Rgba(0))};
  for (size_t index = 0; index < kinds.size(); ++index) {
    const Autotile& kind = kinds[index];
    pieceSize_ = std::max(pieceSize_, kind.quarterSize);
    for (size_t frame = 0; frame < kind.frames.size(); ++frame) {
      auto& places = places_[index].emplace_back();
      for (const Quarters& quarters : kind.palette) {
        for (const uint8_t piece : quarters) {
          if (places[piece] != 0) continue;
          places[piece] = static_cast<uint16_t>(pieces.size());
          pieces.push_back(kind.piece(static_cast<int>(frame), piece));
        }
      }
    }
  }
  if (pieces.size() > UINT16_MAX)
    throw Error(Cause::TooLarge, "the autotiles have over 65,535 pieces in all their frames");
  // A mipmap level exists only while pieces are whole pixels, and at least two are wanted.
  while (pieceSize_ % 4 != 0) pieceSize_ *= 2;
  levels_ = std::countr_zero(static_cast<unsigned>(pieceSize_)) + 1;
  columnBits_ = (levelsFor(static_cast<int>(pieces.size())) + 1) / 2;
  const int columns = 1 << columnBits_;
  const glm::ivec2 grid(columns, (pieces.size() + columns - 1) / columns);
  pieces_ = gl::Texture({.slot = gl::Slot::Pieces, .size = grid * pieceSize_, .levels = levels_});

  std::vector<std::vector<Image>> levels(pieces.size());
  parallelFor(static_cast<int>(pieces.size()), [&](int i) {
    levels[i] = bledLevels(resizedNearest(pieces[i], pieceSize_, pieceSize_));
  });
  for (int index = 0; index < std::ssize(pieces); ++index) {
    const glm::ivec2 position(index % columns, index / columns);
    for (int level = 0; level < levels_; ++level)
      pieces_.write(levels[index][level], position * (pieceSize_ >> level), 0, level);
  }
  table_ = gl::makeTexture(gl::Slot::PieceTable, gl::kRgba16Integer, Grid<glm::u16vec4>(256, 256));
  shownFrames_.assign(kinds.size(), -1);
}

void AutotileTextures::bind(Filtering filtering, double seconds) {
  for (int kind = 0; kind < std::ssize(kinds_); ++kind) {
    const int frame = kinds_[kind].frameAt(seconds);
    if (std::exchange(shownFrames_[kind], frame) == frame) continue;
    std::array<glm::u16vec4, 256> row{};
    for (int neighbours = 0; neighbours < 256; ++neighbours) {
      for (int quarter = 0; quarter < 4; ++quarter)
        row[neighbours][quarter] = places_[kind][frame][kinds_[kind].palette[neighbours][quarter]];
    }
    table_.write(row.data(), {0, kind + 1}, {256, 1});
  }

  table_.bind();
  apply(pieces_, std::min(filtering, Filtering::Trilinear),
        std::ranges::all_of(kinds_, &Autotile::isPixelArt));
}

gl::Defines AutotileTextures::appendDefines(gl::Defines defines) const {
  defines.push_back(fmt::format("PIECE_PIXELS {}.0", pieceSize_));
  defines.push_back(fmt::format("PIECE_LEVELS {}.0", levels_));
  defines.push_back(fmt::format("PIECE_COLUMN_BITS {}u", columnBits_));
  defines.push_back(fmt::format("PIECE_ROWS {}.0", pieces_.size().y / pieceSize_));
  return defines;
}

}  // namespace quadrel

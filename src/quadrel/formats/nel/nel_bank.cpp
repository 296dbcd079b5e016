// NeL's `.bank` files as art.

#include <map>

#include "quadrel/base/hash.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/nel/nel_landscape.hpp"
#include "quadrel/formats/nel/nel_tiles.hpp"

namespace quadrel {
namespace nel {
namespace {

constexpr uint8_t kLevelHeight = 128;
constexpr int kDrawnMaskSize = 64;

using Pictures = std::map<Path, Image>;

Pictures readPictures(const std::set<Path>& files) {
  const std::vector<Path> paths(files.begin(), files.end());
  Pictures pictures{{Path(), Image()}};
  for (const Path& path : paths) pictures[path] = {};
  parallelFor(static_cast<int>(paths.size()), [&](int index) {
    const Path& path = paths[index];
    pictures.at(path) =
        extensionOf(path) == ".dds" ? parseDds(readFile(path), path) : readImage(path);
  });
  return pictures;
}

/// The power of two that holds a picture of this width.
int sideFor(int width) {
  return std::clamp(static_cast<int>(std::bit_ceil<unsigned>(width)), 16, limits::kTilePixels);
}

int tileSizeOf(const BankPlan& plan, const Pictures& pictures) {
  int widest = 0;
  for (const BankPlan::Set& set : plan.sets) {
    for (const auto& tile : set.small) widest = std::max(widest, pictures.at(tile.colour).width);
    for (const auto& tile : set.large)
      widest = std::max(widest, pictures.at(tile.colour).width / 2);
  }
  return widest == 0 ? Bank().tileSize : sideFor(widest);
}

/// Magenta checks on a colour that tells the materials apart.
Image placeholder(int material, int tileSize, int cells) {
  const uint32_t hash = hashOf(0, material);
  const Rgba own(hash & 0xFF, hash >> 8 & 0x3F, hash >> 16 & 0xFF, kLevelHeight);
  Image image(cells * tileSize, cells * tileSize, own);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if ((4 * x / tileSize + 4 * y / tileSize) % 2 == 0)
        image.at(x, y) = {255, 0, 255, kLevelHeight};
    }
  }
  return image;
}

/// Blends the cover of the sixteen quarter-edges by their nearness.
GreyImage drawnMask(int shape, int size) {
  GreyImage mask(size, size);
  for (int i = 0; i < size * size; ++i) {
    const glm::vec2 at = glm::vec2(i % size, i / size) / static_cast<float>(size - 1);
    glm::vec2 sums(0);
    for (int part = 0; part < 16; ++part) {
      const Edge edge(part / 4);
      const Offset from = offsetOf(startOf(edge));
      const Offset to = offsetOf(endOf(edge));
      const glm::vec2 away = at - glm::mix(glm::vec2(from.x, from.y), glm::vec2(to.x, to.y),
                                           (static_cast<float>(part % 4) + 0.5F) / 4);
      const float distance = glm::dot(away, away) + 0.002F;
      sums += glm::vec2(kShapes[shape].cover.covers(edge, part % 4), 1) / (distance * distance);
    }
    mask.values[i] = static_cast<uint8_t>(255 * glm::smoothstep(0.2F, 0.8F, sums.x / sums.y));
  }
  return mask;
}

/// The alpha channel, or the grey levels of a picture that is opaque all over.
GreyImage maskOf(const Image& picture) {
  const bool opaque = std::ranges::all_of(picture.values, [](Rgba p) { return p.a == 255; });
  return picture.converted([&](Rgba pixel) { return opaque ? pixel.g : pixel.a; });
}

std::vector<Mask> masksOf(const BankPlan& plan, const Pictures& pictures) {
  int widest = 0;
  for (const auto& mask : plan.masks) widest = std::max(widest, pictures.at(mask.file).width);
  const int size = widest == 0 ? kDrawnMaskSize : sideFor(widest);
  std::vector<Mask> masks;
  masks.reserve(plan.masks.size());
  for (const BankPlan::Mask& mask : plan.masks) {
    masks.emplace_back(mask.file.empty() ? drawnMask(mask.shape, size)
                                         : resized(maskOf(pictures.at(mask.file)), size, size));
  }
  return masks;
}

Material materialOf(const BankPlan& plan, int index, const Pictures& pictures, int tileSize) {
  const auto artOf = [&](const std::vector<BankPlan::Picture>& sources, int cells) {
    std::vector<TileArt> tiles;
    for (const BankPlan::Picture& source : sources) {
      TileArt& tile = tiles.emplace_back(
          TileArt{.colour = pictures.at(source.colour), .glow = pictures.at(source.glow)});
      for (Rgba& pixel : tile.colour.values) pixel.a = kLevelHeight;
      if (tile.colour.empty()) tile.colour = placeholder(index, tileSize, cells);
    }
    return tiles;
  };
  const BankPlan::Set& set = plan.sets[index];
  Material material = Material::fromTiles(set.name, tileSize, artOf(set.small, 1),
                                          artOf(set.large, 2), artOf(set.extras, 1));
  material.tiles = plan.tiles.material(index);
  material.relief = 0;
  return material;
}

std::string missingNotice(const BankPlan& plan) {
  constexpr size_t kMostListed = 40;
  std::vector<std::string> names(plan.missing.begin(), plan.missing.end());
  if (names.size() > kMostListed) {
    names.resize(kMostListed);
    names.push_back(fmt::format("and {} more", plan.missing.size() - kMostListed));
  }
  return fmt::format("{}: placeholders stand for images that are not in its folder: {}",
                     plan.path.string(), fmt::join(names, ", "));
}

/// Takes the mask of any transition of the same base shape, or else draws one.
MaterialTiles::Transition standInFor(int shape, Bank& bank) {
  for (const Material& material : bank.materials) {
    for (const MaterialTiles::Transition& other : material.tiles.transitions) {
      if (kShapes[other.shape].base != kShapes[shape].base) continue;
      return {shape, 0, other.mask,
              other.maskTurn + kShapes[shape].turn - kShapes[other.shape].turn};
    }
  }
  bank.masks.edit().emplace_back(
      drawnMask(shape, bank.masks.empty() ? kDrawnMaskSize : bank.masks[0].width));
  return {shape, 0, static_cast<int>(bank.masks.size()) - 1};
}

/// Returns whether the material lacked anything.
bool complete(Bank& bank, int index) {
  Material& material = bank.materials[index];
  MaterialTiles& tiles = material.tiles;
  const size_t before = tiles.transitions.size();
  const bool bare = tiles.small + tiles.large == 0;
  if (bare) {
    std::vector<TileArt>& blocks = material.blocks.edit();
    blocks.insert(blocks.begin(), {placeholder(index, bank.tileSize, 2)});
    material.mapColour = Rgba(glm::u8vec3(material.blocks[0].colour.values.back()), 255);
    tiles.small = 1;
    for (MaterialTiles::Transition& transition : tiles.transitions.edit()) transition.image += 4;
  }
  for (int shape = 0; shape < kShapeCount; ++shape) {
    if (std::ranges::count(tiles.transitions, shape, &MaterialTiles::Transition::shape) == 0)
      tiles.transitions.push_back(standInFor(shape, bank));
  }
  return bare || tiles.transitions.size() > before;
}

}  // namespace

Bank paintedBank(const BankPlan& plan, Notices& notices) {
  const Pictures pictures = readPictures(plan.files());
  Bank bank;
  bank.tileSize = tileSizeOf(plan, pictures);
  bank.asStored = true;
  bank.masks = masksOf(plan, pictures);
  bank.tiles = plan.tiles;
  bank.materials.resize(plan.sets.size());
  parallelFor(static_cast<int>(plan.sets.size()), [&](int index) {
    bank.materials[index] = materialOf(plan, index, pictures, bank.tileSize);
  });
  if (!plan.missing.empty()) notices.push_back(missingNotice(plan));
  return bank;
}

}  // namespace nel

Bank lendNelBank(const Path& path, Notices& notices) {
  Bank bank = nel::paintedBank(nel::planBank(path), notices);
  if (bank.materials.empty()) throw fileError(Cause::Malformed, path, "the bank has no sets");
  std::vector<std::string> completed;
  for (int index = 0; index < std::ssize(bank.materials); ++index) {
    if (nel::complete(bank, index)) completed.push_back(bank.materials[index].name);
  }
  if (!completed.empty())
    addFileNotice(notices, path, "stand-ins complete the tiles of {}", fmt::join(completed, ", "));
  bank.index();
  return bank;
}

}  // namespace quadrel

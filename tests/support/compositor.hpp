// A plain CPU compositor, written from the tiling rules, that images are compared with.
#pragma once

#include <cmath>

#include "quadrel/art/blend.hpp"
#include "quadrel/art/texture_scale.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel::test {

inline glm::vec2 turnedBy(glm::vec2 uv, Rotation rotation) {
  const std::array<glm::vec2, 4> reads{uv, {1 - uv.y, uv.x}, 1.F - uv, {uv.y, 1 - uv.x}};
  return reads[rotation.index()];
}

/// The mean of a material's lattice over the pixel of a patch whose top left is `pixel`.
inline glm::vec3 latticeColour(const Bank& bank, Layer layer, glm::ivec2 pixel, float repeats) {
  const Material& material = bank.materials[bank.tiles[layer].material];
  const int taps = static_cast<int>(std::ceil(repeats));
  glm::vec3 sum(0);
  forEachCell({0, 0, 0, taps, taps}, [&](CellRef tap) {
    const glm::vec2 cells =
        (glm::vec2(pixel) + (glm::vec2(tap.x, tap.y) + 0.5F) / static_cast<float>(taps)) /
        static_cast<float>(bank.tileSize);
    const glm::vec2 place =
        (turnedBy(cells, layer.rotation()) - turnedBy({0, 0}, layer.rotation())) * repeats / 2.F;
    const glm::uvec2 square(glm::mod(glm::floor(place), repeats * kLatticeCells / 2));
    uint32_t dice = square.x * 0x9E3779B1U + square.y * 0x85EBCA6BU;
    dice = (dice ^ dice >> 15) * 0x2C1B3C6DU;
    const Image& block = material.blocks[(dice >> 16) * tilingBlocksOf(material) >> 16].colour;
    const glm::ivec2 texel(glm::fract(place) * static_cast<float>(block.width));
    sum += glm::vec3(block.at(texel.x, texel.y));
  });
  return sum / static_cast<float>(taps * taps);
}

/// The unlit ground of a cell at its tiles' own size. Only a scaled material needs to know where.
inline Image compositeGround(const Bank& bank, const Cell& cell, float softness, CellRef where = {},
                             float cellSize = 2) {
  const int size = bank.tileSize;
  Grid<glm::vec4> sum(size, size, glm::vec4(0));
  for (int index = 0; index < cell.layerCount(); ++index) {
    const Layer layer = cell.layers[index];
    const Tile& tile = bank.tiles[layer];
    const Image image = bank.imageAt(tile.image);
    const float repeats = repeatsOf(bank, bank.materials[tile.material], cellSize);
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) {
        const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / static_cast<float>(size);
        float opacity = 1;
        if (index > 0) {
          const GreyImage& mask = bank.masks[tile.mask];
          const glm::vec2 at = turnedBy(uv, layer.rotation() + tile.maskTurn) * (mask.width - 1.F);
          opacity = opacityOf(mask.interpolated(at.x, at.y) / 255, softness);
        }
        const glm::ivec2 texel(turnedBy(uv, layer.rotation()) * static_cast<float>(size));
        const glm::vec3 colour =
            repeats == 1
                ? glm::vec3(image.at(texel.x, texel.y))
                : latticeColour(bank, layer, {where.x * size + x, where.y * size + y}, repeats);
        sum.at(x, y) = glm::mix(sum.at(x, y), glm::vec4(colour, 255), opacity);
      }
    }
  }
  Image result(size, size);
  std::ranges::transform(sum.values, result.values.begin(),
                         [](glm::vec4 c) { return Rgba(c + 0.5F); });
  return result;
}

inline Rgba over(Rgba top, Rgba under) {
  const float a = top.a / 255.F;
  const float b = under.a / 255.F * (1 - a);
  if (a + b == 0) return Rgba(0);
  return {(glm::vec3(top) * a + glm::vec3(under) * b) / (a + b) + 0.5F, (a + b) * 255 + 0.5F};
}

/// A flat world from above. Art of another size than `cellPixels` is scaled without filtering.
inline Image composite(const World& world, int cellPixels, float softness = kDefaultSoftness) {
  const auto [width, height] = world.surface.patch(0);
  Image picture(width * cellPixels, height * cellPixels, Rgba(0));
  forEachCell(world.surface.wholePatch(0), [&](CellRef at) {
    Image tile(cellPixels, cellPixels, Rgba(0));
    if (!world.cellAt(at).empty()) {
      tile = resizedNearest(
          compositeGround(*world.art.bank, world.cellAt(at), softness, at, world.geometry.cellSize),
          cellPixels, cellPixels);
    }
    for (const CellChannel<OverlayCell>& overlay : world.overlays) {
      const OverlayCell cell = overlay[world.surface.indexOf(at)];
      if (cell.kind == 0) continue;
      const Image top = resizedNearest(
          (*world.art.autotiles)[cell.kind - 1].tile(0, cell.neighbours), cellPixels, cellPixels);
      std::ranges::transform(top.values, tile.values, tile.values.begin(), over);
    }
    picture.paste(tile, at.x * cellPixels, at.y * cellPixels);
  });
  return picture;
}

/// The mean difference of the colour channels, in levels of 255.
inline double meanError(const Image& a, const Image& b) {
  double sum = 0;
  for (size_t i = 0; i < a.values.size(); ++i) {
    const glm::ivec3 difference = glm::abs(glm::ivec3(a.values[i]) - glm::ivec3(b.values[i]));
    sum += difference.r + difference.g + difference.b;
  }
  return sum / 3 / static_cast<double>(a.values.size());
}

/// The most that any channel of any pixel differs.
inline int largestError(const Image& a, const Image& b) {
  glm::ivec4 most(0);
  for (size_t i = 0; i < a.values.size(); ++i)
    most = glm::max(most, glm::abs(glm::ivec4(a.values[i]) - glm::ivec4(b.values[i])));
  return std::max({most.r, most.g, most.b, most.a});
}

}  // namespace quadrel::test

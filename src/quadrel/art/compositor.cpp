#include "quadrel/art/compositor.hpp"

#include <glm/glm.hpp>

#include "quadrel/art/texture_scale.hpp"
#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

/// The mask of a layer of `cell` at `uv`, in [0, 1], with any cut edge applied.
float sampleMask(const Bank& bank, const Cell& cell, int layerIndex, glm::vec2 uv) {
  const Layer layer = cell.layers[layerIndex];
  const Tile& tile = bank.tiles[layer];
  if (layerIndex == 0 || tile.shape == Tile::kNone) return 1;
  const GreyImage& image = bank.masks[tile.mask];
  const glm::vec2 texel = (rotateUv(uv - 0.5F, layer.rotation() + tile.maskTurn) + 0.5F) *
                          static_cast<float>(image.width - 1);
  const float mask = image.interpolated(texel.x, texel.y) / 255;
  if (clearancesOf(cell) == 0) return mask;

  const Cover cover = bank.tiles.coverOf(layer);
  float signedClearance = 0;
  float cutWeight = 0;
  for (const Vertex vertex : Vertex::all()) {
    const int digit = clearanceOf(cell, vertex);
    const glm::vec2 weight = 1.F - glm::abs(uv - glm::vec2(offsetOf(vertex).x, offsetOf(vertex).y));
    signedClearance +=
        weight.x * weight.y * static_cast<float>(cover.covers(vertex) ? digit : -digit);
    cutWeight += digit > 0 ? weight.x * weight.y : 0;
  }
  return glm::mix(mask, std::clamp(0.5F + kCutEdgeSlope * signedClearance, 0.F, 1.F), cutWeight);
}

QUADREL_VECTORISED
void interpolateOpacities(const float* __restrict above, const float* __restrict below,
                          float fraction, float softness, std::span<uint8_t> row) {
  uint8_t* __restrict const out = row.data();
  for (size_t x = 0; x < row.size(); ++x) {
    const float opacity = opacityOf((above[x] + (below[x] - above[x]) * fraction) / 255, softness);
    out[x] = static_cast<uint8_t>(static_cast<int>(510 * opacity + 1) / 2);
  }
}

/// The opacities of a whole tile of `size` pixels a side. It interpolates as `sampleMask` does, but
/// one axis at a time so that the loop vectorises.
GreyImage renderOpacities(const GreyImage& mask, int size, float softness) {
  const auto splitCoordinate = [&](int pixel) {
    const float texel = (static_cast<float>(pixel) + 0.5F) *
                        (static_cast<float>(mask.width - 1) / static_cast<float>(size));
    return std::pair(static_cast<int>(texel), glm::fract(texel));
  };
  Grid<float> rows(size, mask.height);
  for (int x = 0; x < size; ++x) {
    const auto [left, fraction] = splitCoordinate(x);
    for (int y = 0; y < mask.height; ++y) {
      const float first = mask.at(left, y);
      rows.at(x, y) = first + (static_cast<float>(mask.clamped(left + 1, y)) - first) * fraction;
    }
  }
  GreyImage opacities(size, size);
  for (int y = 0; y < size; ++y) {
    const auto [top, fraction] = splitCoordinate(y);
    interpolateOpacities(&rows.clamped(0, top), &rows.clamped(0, top + 1), fraction, softness,
                         std::span(&opacities.at(0, y), size));
  }
  return opacities;
}

Rgba encodeNormal(glm::vec2 slope) {
  const float up = std::sqrt(std::max(1 - glm::dot(slope, slope), 0.F));
  return {glm::clamp(glm::vec3(slope.x, -slope.y, up), -1.F, 1.F) * 127.F + 128.5F, 255};
}

glm::vec2 decodeSlope(Rgba normal) { return glm::vec2(normal.x - 128, 128 - normal.y) / 127.F; }

/// The "over" operator on straight alpha. The overlay flattens the normals that it covers.
void blendOverlay(const Image& overlay, TileArt& target) {
  for (size_t i = 0; i < overlay.values.size(); ++i) {
    Rgba& under = target.colour.values[i];
    const float alpha = static_cast<float>(overlay.values[i].a) / 255;
    if (alpha == 0) continue;
    const float sum = alpha + static_cast<float>(under.a) / 255 * (1 - alpha);
    under = Rgba(glm::mix(glm::vec3(under), glm::vec3(overlay.values[i]), alpha / sum) + 0.5F,
                 255 * sum + 0.5F);
    target.normal.values[i] = encodeNormal(decodeSlope(target.normal.values[i]) * (1 - alpha));
  }
}

}  // namespace

std::array<float, kMaxLayers> computeLayerWeights(const Bank& bank, const Cell& cell,
                                                  glm::vec2 uv) {
  std::array<float, kMaxLayers> weights{};
  float uncovered = 1;
  for (int layer = cell.layerCount() - 1; layer >= 0; --layer) {
    weights[layer] = uncovered * opacityOf(sampleMask(bank, cell, layer, uv), bank.softness());
    uncovered -= weights[layer];
  }
  return weights;
}

Image renderLayer(const Bank& bank, Layer layer, float cellSize) {
  const Tile& tile = bank.tiles[layer];
  const int size = bank.tileSize;
  const float repeats = std::round(repeatsOf(bank, bank.materials[tile.material], cellSize));
  const Image source =
      repeats > 1 ? repeated(bank.imageAt(bank.tiles.firstImage(tile.material)), repeats, size)
                  : bank.imageAt(tile.image);
  const GreyImage opacities = tile.shape == Tile::kNone
                                  ? GreyImage(size, size, 255)
                                  : renderOpacities(bank.masks[tile.mask], size, bank.softness());
  // Returns the first texel of a row of a rotated image, and the stride to each further one.
  const auto getRow = [&](const auto& image, Rotation rotation, int y) {
    const Offset first = sourceTexel({0, y}, rotation, size);
    const Offset second = sourceTexel({1, y}, rotation, size);
    return std::pair(&image.at(first.x, first.y), (second.y - first.y) * size + second.x - first.x);
  };
  Image result(size, size);
  for (int y = 0; y < size; ++y) {
    const auto [colours, colourStride] = getRow(source, layer.rotation(), y);
    const auto [alphas, alphaStride] = getRow(opacities, layer.rotation() + tile.maskTurn, y);
    Rgba* const row = &result.at(0, y);
    for (int x = 0; x < size; ++x) {
      row[x] = colours[x * colourStride];
      row[x].a = alphas[x * alphaStride];
    }
  }
  return result;
}

CellCompositor::CellCompositor(Art art, float cellSize,
                               const std::function<bool(const Growth&)>& isBakedIn)
    : art_(std::move(art)), cellSize_(cellSize) {
  for (const Material& material : art_.bank->materials) {
    std::vector<Growth> baked;
    std::ranges::copy_if(material.growths, std::back_inserter(baked), isBakedIn);
    canopies_.push_back(canopyOf(baked, 1));
  }
}

void CellCompositor::applyCanopy(Image& colours, int material) const {
  const glm::vec4 canopy = canopies_[material];
  for (Rgba& pixel : colours.values) {
    pixel = Rgba(
        glm::mix(glm::vec3(pixel), 255.F * glm::vec3(canopy), kMaxCanopyWeight * canopy.a) + 0.5F,
        pixel.a);
  }
}

void CellCompositor::prepare(const CellContents& contents, int resolution) {
  const Bank& bank = *art_.bank;
  for (int layer = 0; layer < contents.cell.layerCount(); ++layer) {
    const Tile& tile = bank.tiles[contents.cell.layers[layer]];
    TileArt& cached = images_[{tile.image, resolution}];
    if (!cached.colour.empty()) continue;
    const Material& material = bank.materials[tile.material];
    const float repeats = repeatsOf(bank, material, cellSize_);
    const int size = bank.tileSize;
    const Offset quadrant = offsetOf(Vertex(tile.image));
    const Image normals = normalsOf(bank.blockOf(tile.image), material.relief)
                              .crop(quadrant.x * size, quadrant.y * size, size, size);
    cached = {repeated(bank.imageAt(tile.image), repeats, resolution),
              repeated(normals, repeats, resolution)};
    applyCanopy(cached.colour, tile.material);
  }
}

void CellCompositor::renderGround(const Cell& cell, TileArt& target) const {
  const Bank& bank = *art_.bank;
  const int resolution = target.colour.width;
  const int layerCount = cell.layerCount();
  std::array<const TileArt*, kMaxLayers> sources{};
  for (int layer = 0; layer < layerCount; ++layer)
    sources[layer] = &images_.at({bank.tiles[cell.layers[layer]].image, resolution});
  forEachCell({0, 0, 0, resolution, resolution}, [&](CellRef pixel) {
    const glm::vec2 uv = (glm::vec2(pixel.x, pixel.y) + 0.5F) / static_cast<float>(resolution);
    glm::vec4 colour(0);  // Alpha holds the height.
    glm::vec2 slope(0);
    for (int layer = 0; layer < layerCount; ++layer) {
      const Rotation rotation = cell.layers[layer].rotation();
      const Offset texel = sourceTexel({pixel.x, pixel.y}, rotation, resolution);
      const glm::vec4 top(sources[layer]->colour.at(texel.x, texel.y));
      const float mask = sampleMask(bank, cell, layer, uv);
      const float opacity =
          opacityOf(mask + kDefaultHeightBlend * (top.a - colour.a) / 255 * 4 * mask * (1 - mask));
      if (opacity == 0) continue;
      const glm::vec2 topSlope = decodeSlope(sources[layer]->normal.at(texel.x, texel.y));
      colour = glm::mix(colour, top, opacity);
      slope = glm::mix(slope, rotateUv(topSlope, Rotation() - rotation), opacity);
    }
    target.colour.at(pixel.x, pixel.y) = Rgba(glm::vec3(colour) + 0.5F, 255);
    target.normal.at(pixel.x, pixel.y) = encodeNormal(slope);
  });
}

TileArt CellCompositor::render(const CellContents& contents, int resolution) const {
  TileArt result{Image(resolution, resolution, Rgba(0)),
                 Image(resolution, resolution, encodeNormal({0, 0}))};
  if (!contents.cell.empty()) renderGround(contents.cell, result);
  for (const OverlayCell overlay : contents.overlays) {
    if (overlay.kind == 0) continue;
    Image tile = (*art_.autotiles)[overlay.kind - 1].tile(0, overlay.neighbours);
    while (tile.width >= 2 * resolution) tile = halved(tile, true);
    blendOverlay(resizedNearest(tile, resolution, resolution), result);
  }
  return result;
}

}  // namespace quadrel

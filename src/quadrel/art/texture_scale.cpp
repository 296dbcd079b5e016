#include "quadrel/art/texture_scale.hpp"

#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/glm.hpp>

#include <cmath>

#include "quadrel/base/hash.hpp"

namespace quadrel {

float repeatsOf(const Bank& bank, const Material& material, float cellSize) {
  constexpr float kSteps = kLatticeCells / 2.F;
  constexpr float kMost = 1024;  // Past this, a float cannot place a texel.
  if (material.metres <= 0 || bank.asStored) return 1;
  return std::clamp(std::round(kSteps * cellSize / material.metres) / kSteps, 1 / kSteps, kMost);
}

bool hasScaledMaterial(const Bank& bank, float cellSize) {
  return std::ranges::any_of(bank.materials, [&](const Material& material) {
    return repeatsOf(bank, material, cellSize) != 1;
  });
}

std::shared_ptr<const Bank> withTextureMetres(const Bank& bank, float metres) {
  auto scaled = std::make_shared<Bank>(bank);
  for (Material& material : scaled->materials) material.metres = metres;
  return scaled;
}

std::shared_ptr<const Bank> withNaturalScale(std::shared_ptr<const Bank> bank, float cellSize) {
  constexpr float kNaturalMetres = 2;
  if (cellSize <= 2 * kNaturalMetres || bank->asStored || bank->isPixelArt()) return bank;
  auto scaled = std::make_shared<Bank>(*bank);
  for (Material& material : scaled->materials)
    if (material.metres == 0) material.metres = kNaturalMetres;
  return scaled;
}

Image repeated(const Image& tile, float repeats, int pixels) {
  const auto share = [](int side, float part) {
    return std::max(static_cast<int>(std::lround(static_cast<float>(side) * part)), 1);
  };
  if (repeats < 1) {
    const int side = share(tile.width, repeats);
    return resizedClamped(tile.crop(0, 0, side, side), pixels, pixels);
  }
  const int side = share(pixels, 1 / repeats);
  const Image one = resized(tile, side, side);
  Image picture(pixels, pixels);
  for (int y = 0; y < pixels; ++y) {
    for (int x = 0; x < pixels; ++x) picture.at(x, y) = one.at(x % side, y % side);
  }
  return picture;
}

TileArt tilingPictureOf(const Material& material, int side) {
  const int size = material.blocks[0].colour.width;
  const int count = tilingBlocksOf(material);
  TileArt picture{Image(side * size, side * size), Image(side * size, side * size)};
  std::vector<Image> normals(count);
  for (int place = 0; place < side * side; ++place) {
    // Each block comes once, from both ends of the list in turn, before any comes again.
    const int block = place >= count   ? static_cast<int>(hashOf(1, place) % count)
                      : place % 2 == 0 ? place / 2
                                       : count - 1 - place / 2;
    if (normals[block].empty()) normals[block] = normalsOf(material.blocks[block], material.relief);
    picture.colour.paste(material.blocks[block].colour, place % side * size, place / side * size);
    picture.normal.paste(normals[block], place % side * size, place / side * size);
  }
  return picture;
}

}  // namespace quadrel

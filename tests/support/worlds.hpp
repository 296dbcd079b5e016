// Comparing worlds, and files as bytes.
#pragma once

#include "quadrel/formats/bytes.hpp"
#include "quadrel/world/world.hpp"
#include "support/channels.hpp"
#include "support/files.hpp"

namespace quadrel::test {

inline Path writeBytes(const Scratch& scratch, const Path& name, std::span<const uint8_t> bytes) {
  // Replacing a file is much quicker than truncating it on some file systems.
  std::filesystem::remove(scratch / name);
  return scratch.write(name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

inline bool sameMaterial(const Material& a, const Material& b) {
  const auto counts = [](const Material& m) {
    return std::tie(m.name, m.relief, m.metres, m.mapColour, m.tiles.small, m.tiles.large,
                    m.tiles.extraImages, m.tiles.oriented);
  };
  const auto fields = [](const MaterialTiles::Transition& t) {
    return std::tie(t.shape, t.image, t.mask, t.maskTurn);
  };
  const auto pictures = [](const TileArt& t) {
    return std::tie(t.colour, t.normal, t.glow, t.surface);
  };
  return counts(a) == counts(b) &&
         std::ranges::equal(a.tiles.transitions, b.tiles.transitions, {}, fields, fields) &&
         std::ranges::equal(a.blocks, b.blocks, {}, pictures, pictures);
}

inline void checkSameWorld(const World& a, const World& b) {
  const auto bank = [](const Bank& x) {
    return std::tie(x.tileSize, x.masks, x.asStored, x.builtIn);
  };
  const auto kind = [](const Autotile& x) {
    return std::tie(x.name, x.quarterSize, x.palette, x.frames, x.framesPerSecond, x.builtInName);
  };
  CHECK(std::ranges::equal(a.surface.patches(), b.surface.patches()));
  CHECK(std::ranges::equal(a.surface.links(), b.surface.links()));
  CHECK((a.geometry == b.geometry));
  CHECK(a.seed == b.seed);
  CHECK((a.capabilities == b.capabilities));
  CHECK((a.ground == b.ground));
  CHECK((a.overlays == b.overlays));
  CHECK((a.tints == b.tints));
  CHECK((a.shadows == b.shadows));
  CHECK((a.seaLevel == b.seaLevel));
  CHECK((a.water == b.water));
  CHECK((a.viewpoints == b.viewpoints));
  CHECK((bank(*a.art.bank) == bank(*b.art.bank)));
  CHECK(std::ranges::equal(a.art.bank->materials, b.art.bank->materials, sameMaterial));
  CHECK(std::ranges::equal(*a.art.autotiles, *b.art.autotiles, {}, kind, kind));
}

/// A picture whose every byte follows from `seed`.
inline Image patterned(int width, int height, int seed) {
  Image image(width, height);
  for (size_t i = 0; i < image.values.size(); ++i) image.values[i] = Rgba(seed, i, 3 * i, seed + i);
  return image;
}

/// A bank of 2-pixel tiles with every transition. Only the odd materials have large tiles.
inline std::shared_ptr<Bank> tinyBank(int materials) {
  auto bank = std::make_shared<Bank>();
  bank->tileSize = 2;
  for (int i = 0; i < kBaseShapeCount; ++i)
    bank->masks.edit().emplace_back(GreyImage(2, 2, 20 * i));
  for (int i = 0; i < materials; ++i) {
    const std::vector<TileArt> small{{patterned(2, 2, i)}, {patterned(2, 2, 50 + i)}};
    const std::vector<TileArt> large(i % 2 * 2, {patterned(4, 4, 100 + i)});
    bank->materials.push_back(Material::fromTiles("m" + std::to_string(i), 2, small, large));
    bank->materials.back().addTransitions(0, 1);
  }
  bank->index();
  return bank;
}

}  // namespace quadrel::test

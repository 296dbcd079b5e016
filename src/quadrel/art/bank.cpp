#include "quadrel/art/bank.hpp"

#include <glm/glm.hpp>

#include <utility>

namespace quadrel {
namespace {

constexpr Rgba kFlatNormal{128, 128, 255, 255};

void place(TileArt& block, const TileArt& tile, int blockSize, int size, Offset at) {
  const auto paste = [&](Image& target, const Image& source, Rgba blank) {
    if (source.empty()) return;
    if (target.empty()) target = Image(blockSize, blockSize, blank);
    target.paste(resized(source, size, size), at.x * size, at.y * size);
  };
  paste(block.colour, tile.colour, Rgba(0));
  paste(block.normal, tile.normal, kFlatNormal);
  paste(block.glow, tile.glow, Rgba(0));
  paste(block.surface, tile.surface, kUnknownSurface);
}

Rgba meanColour(const Image& image) {
  glm::dvec3 sum(0);
  for (const Rgba pixel : image.values) sum += glm::dvec3(pixel);
  return {glm::round(sum / static_cast<double>(image.values.size())), 255};
}

}  // namespace

Material Material::fromTiles(std::string name, int tileSize, std::span<const TileArt> small,
                             std::span<const TileArt> large, std::span<const TileArt> extras) {
  Material material{std::move(name)};
  material.tiles.small = static_cast<int>(small.size());
  material.tiles.large = static_cast<int>(large.size());
  material.tiles.extraImages = static_cast<int>(extras.size());
  const auto packInFours = [&](std::span<const TileArt> tiles) {
    for (size_t first = 0; first < tiles.size(); first += 4) {
      TileArt& block = material.blocks.edit().emplace_back();
      for (const Vertex vertex : Vertex::all()) {
        place(block, tiles[(first + vertex.index()) % tiles.size()], 2 * tileSize, tileSize,
              offsetOf(vertex));
      }
    }
  };
  packInFours(small);
  for (const TileArt& tile : large)
    place(material.blocks.edit().emplace_back(), tile, 2 * tileSize, 2 * tileSize, {});
  packInFours(extras);
  if (!material.blocks.empty()) material.mapColour = meanColour(material.blocks[0].colour);
  return material;
}

void Material::addTransitions(int firstMask, int variants, bool perShape) {
  // With fewer mask sets than variants, the variants still differ by their image.
  for (int shape = 0; shape < kShapeCount; ++shape) {
    for (int variant = 0; variant < TileSet::kTransitionVariants; ++variant) {
      const int set = firstMask + variant % variants * (perShape ? kShapeCount : kBaseShapeCount);
      tiles.transitions.push_back({.shape = shape,
                                   .image = (shape + variant) % tiles.small,
                                   .mask = set + (perShape ? shape : kShapes[shape].base),
                                   .maskTurn = perShape ? Rotation() : kShapes[shape].turn});
    }
  }
}

void Bank::index() {
  std::vector<MaterialTiles> all;
  all.reserve(materials.size());
  for (const Material& material : materials) all.push_back(material.tiles);
  tiles = TileSet(std::move(all));
}

Bank Bank::inOrder(std::span<const int> order) const {
  Bank result = *this;
  std::vector<Material> old = std::exchange(result.materials, {});
  for (const int material : order) result.materials.push_back(std::move(old[material]));
  result.index();
  return result;
}

std::vector<const PlantModel*> Bank::plantModels() const {
  std::vector<const PlantModel*> models;
  for (const Material& material : materials) {
    for (const Growth& growth : material.growths) {
      if (std::ranges::find(models, growth.model.get()) == models.end())
        models.push_back(growth.model.get());
    }
  }
  return models;
}

std::vector<int> inverseOf(std::span<const int> order) {
  std::vector<int> places(order.size());
  for (int place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
  return places;
}

const TileArt& Bank::blockOf(int image) const {
  const int material = tiles.tiles()[image].material;
  return materials[material].blocks[(image - tiles.firstImage(material)) / 4];
}

Image Bank::imageAt(int image) const {
  const Offset at = offsetOf(Vertex(image));
  return blockOf(image).colour.crop(at.x * tileSize, at.y * tileSize, tileSize, tileSize);
}

Image normalsOf(const TileArt& block, float relief) {
  if (!block.normal.empty()) return block.normal;
  const Image& heights = block.colour;
  const int size = heights.width;
  // A central difference spans two pixels, and a cell is half the block.
  const float scale = relief / 255 * static_cast<float>(size) / 4;
  Image normals(size, size);
  for (int y = 0; y < size; ++y) {
    const Rgba* above = &heights.wrapped(0, y - 1);
    const Rgba* row = &heights.at(0, y);
    const Rgba* below = &heights.wrapped(0, y + 1);
    for (int x = 0; x < size; ++x) {
      const int left = row[x == 0 ? size - 1 : x - 1].a;
      const int right = row[x == size - 1 ? 0 : x + 1].a;
      const glm::vec3 normal = glm::normalize(
          glm::vec3(left - right, below[x].a - above[x].a, 0) * scale + glm::vec3(0, 0, 1));
      normals.at(x, y) = Rgba(normal * 127.F + 128.5F, 255);
    }
  }
  return normals;
}

}  // namespace quadrel

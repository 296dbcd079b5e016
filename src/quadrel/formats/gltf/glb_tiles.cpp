#include "quadrel/formats/gltf/glb_tiles.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "quadrel/art/shelf_packer.hpp"
#include "quadrel/art/texture_scale.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/gltf/glb_export.hpp"
#include "quadrel/world/clearance.hpp"

namespace quadrel {
namespace {

constexpr int kRepeatBlocks = 4;  // Along a repeating texture.
constexpr int kAtlasSide = 2048;
constexpr int kAtlasGutter = 4;

double texelsFor(int pixels) { return std::pow(pixels + 2 * kAtlasGutter, 2); }

glm::vec2 fromCentre(Vertex vertex) {
  return glm::vec2(offsetOf(vertex).x, offsetOf(vertex).y) - 0.5F;
}

/// A cell's clearances, in the frame of an image that is drawn at `rotation`. Unless `exact`, only
/// odd digits are used, which moves an edge by a tenth of a cell at most.
int clearancesInFrameOf(const Cell& cell, Rotation rotation, bool exact) {
  int code = 0;
  for (int index = 3; index >= 0; --index) {
    const glm::vec2 place = rotateUv(fromCentre(Vertex(index)), Rotation() - rotation);
    const int digit = clearanceOf(cell, vertexAt(place.x > 0 ? 1 : 0, place.y > 0 ? 1 : 0));
    code = kClearanceBase * code + (exact || digit == 0 ? digit : (digit - 1) | 1);
  }
  return code;
}

/// Where every corner has a clearance no mask shows, so one shape stands for all that cover the
/// same corners.
int cutShapeFor(int shape) {
  const auto cornersOfShape = [](const Shape& other) {
    std::array<bool, 4> covered{};
    for (const Vertex vertex : Vertex::all()) covered[vertex.index()] = other.cover.covers(vertex);
    return covered;
  };
  return static_cast<int>(
      std::ranges::find(kShapes, cornersOfShape(kShapes[shape]), cornersOfShape) - kShapes.begin());
}

}  // namespace

glm::vec2 GlbTiles::Window::uvOf(Vertex vertex) const {
  return centre + size * rotateUv(fromCentre(vertex), rotation);
}

GlbTiles::GlbTiles(GlbDocument& document, const World& world, std::optional<float> cellPixels,
                   const PlantList* plants, const Progress& progress)
    : world_(world),
      bank_(*world.art.bank),
      compositor_(
          world.art, world.geometry.cellSize,
          [&](const Growth& growth) { return plants != nullptr && !plants->holds(growth); }),
      pixelArt_(bank_.tileSize <= 48),
      cellPixels_(world.nativeCellPixels()) {
  progress.report("Finding tiles", 0);
  if (cellPixels) {
    const int most =
        hasScaledMaterial(bank_, world.geometry.cellSize) ? limits::kTilePixels : cellPixels_;
    cellPixels_ =
        static_cast<int>(std::clamp<float>(std::round(*cellPixels), 1, static_cast<float>(most)));
  }
  const auto texels = [&] { return static_cast<double>(looks_.size()) * texelsFor(cellPixels_); };
  countLooks();
  if (texels() > GlbBudget().texels) {
    exactEdges_ = false;
    countLooks();
  }
  if (!cellPixels) {
    shrinkRareLooks();
  } else if (texels() > kMostGlbTexels) {
    const double most =
        std::sqrt(kMostGlbTexels / static_cast<double>(looks_.size())) - 2 * kAtlasGutter;
    throw Error(Cause::TooLarge,
                fmt::format("this world has {} different transitions, so one .glb can hold {:.3g} "
                            "texels a metre at most",
                            looks_.size(), std::floor(most - 1) / world.geometry.cellSize));
  }
  addRepeating(document, cellPixels);
  addAtlases(document, progress);
}

std::optional<Corner> GlbTiles::plainCornerOf(CellRef cell) const {
  for (const CellChannel<OverlayCell>& overlay : world_.overlays)
    if (overlay.get(cell).kind != 0) return std::nullopt;
  if (world_.cellAt(cell).layerCount() != 1) return std::nullopt;
  return bank_.tiles.cornerOf(world_.cellAt(cell).layers[0]);
}

bool GlbTiles::repeatsOver(CellRef cell) const {
  const Corner corner = *plainCornerOf(cell);
  const Material& material = bank_.materials[corner.material()];
  if (material.tiles.large == 0 || repeatsOf(bank_, material, world_.geometry.cellSize) != 1)
    return true;
  return std::ranges::all_of(std::array{1, 2, 3}, [&](int flips) {
    const CellRef other{cell.patch, cell.x ^ (flips & 1), cell.y ^ (flips >> 1)};
    return world_.surface.patch(cell.patch).holds(other.x, other.y) &&
           plainCornerOf(other) == corner;
  });
}

std::optional<GlbTiles::Window> GlbTiles::windowOf(CellRef cell) const {
  if (const std::optional<Corner> corner = plainCornerOf(cell)) {
    const glm::vec2 size(0.5F / kRepeatBlocks);
    const Vertex tile(static_cast<int>(hashOf(world_.seed, world_.surface.indexOf(cell))));
    return Window{repeating_[corner->material()], size * (fromCentre(tile) + 1.F), size,
                  corner->rotation()};
  }
  const auto [key, rotation] = keyOf(cell);
  const auto found = looks_.find(key);
  if (found == looks_.end()) return std::nullopt;
  Window window = found->second.window;
  window.rotation = rotation;
  return window;
}

double GlbTiles::uvStepOf(int material) const {
  return repeatsOf(bank_, bank_.materials[material], world_.geometry.cellSize) /
         (2. * kRepeatBlocks);
}

std::pair<GlbTiles::Key, Rotation> GlbTiles::keyOf(CellRef cell) const {
  const Cell& ground = world_.cellAt(cell);
  const TileSet& tiles = bank_.tiles;
  CellContents look;
  Rotation turn = ground.layers[0].rotation();
  for (size_t level = 0; level < world_.overlays.size(); ++level) {
    if (world_.overlays[level].get(cell).kind == 0) continue;
    look.overlays[level] = world_.overlays[level].get(cell);
    turn = {};
  }
  const bool cut =
      clearancesOf(ground) != 0 && std::ranges::all_of(Vertex::all(), [&](Vertex vertex) {
        return clearanceOf(ground, vertex) > 0;
      });
  for (int layer = ground.layerCount() - 1; layer >= 0; --layer) {
    Layer twin = ground.layers[layer];
    const Tile& tile = tiles[twin];
    const Corner corner(tile.material);
    if (tile.shape == Tile::kNone) {
      // The bottom tile varies only with the one above, which adds no looks.
      twin = tiles.opaque(corner, Choice::small(look.cell.layers[1].tile()));
    } else if (tiles.complete() && (cut || !exactEdges_)) {
      twin = tiles.transition(corner, cut ? cutShapeFor(tile.shape) : tile.shape, 0);
    }
    look.cell.layers[layer] = Layer(twin.tile(), ground.layers[layer].rotation() - turn);
  }
  if (ground.layerCount() > 1)
    setClearances(look.cell, clearancesInFrameOf(ground, turn, exactEdges_));
  return {std::bit_cast<Key>(look), turn};
}

void GlbTiles::countLooks() {
  looks_.clear();
  repeating_.assign(bank_.materials.size(), GlbDocument::kNone);
  world_.ground.forEach([&](CellRef cell, const Cell& /*value*/) {
    if (const std::optional<Corner> corner = plainCornerOf(cell)) {
      repeating_[corner->material()] = 0;
    } else {
      ++looks_.try_emplace(keyOf(cell).first, Entry{.pixels = cellPixels_}).first->second.uses;
    }
  });
  looks_.erase(Key{});
}

// All are halved until they fit, and the commonest then take back what room is left. The edges of
// roads are the rarest, and are seen close to, so a second halving waits for twice the budget.
void GlbTiles::shrinkRareLooks() {
  constexpr int kLeastPixels = 16;
  const auto count = static_cast<double>(looks_.size());
  int pixels = cellPixels_;
  while (pixels >= 2 * kLeastPixels &&
         count * texelsFor(pixels) > GlbBudget().texels * (pixels < cellPixels_ ? 2 : 1))
    pixels /= 2;
  std::vector<Entry*> entries;
  entries.reserve(looks_.size());
  for (auto& [key, entry] : looks_) entries.push_back(&entry);
  std::ranges::stable_sort(entries, std::greater(), &Entry::uses);
  const int larger = std::min(2 * pixels, cellPixels_);
  double room = GlbBudget().texels - count * texelsFor(pixels);
  for (Entry* entry : entries) {
    room -= texelsFor(larger) - texelsFor(pixels);
    entry->pixels = room >= 0 ? larger : pixels;
  }
}

GlbMaterial GlbTiles::materialOf(std::string name, const TileArt& picture, bool repeats) const {
  return {.name = std::move(name),
          .colours = GlbPicture::ofColours(picture.colour, pixelArt_),
          .normals = pixelArt_ ? GlbPicture() : GlbPicture::ofNormals(picture.normal, repeats),
          .repeats = repeats,
          .hardPixels = pixelArt_};
}

void GlbTiles::addRepeating(GlbDocument& document, std::optional<float> cellPixels) {
  std::vector<GlbMaterial> made(bank_.materials.size());
  std::vector<float> densities(made.size());
  parallelFor(static_cast<int>(made.size()), [&](int index) {
    if (repeating_[index] == GlbDocument::kNone) return;
    const Material& material = bank_.materials[index];
    const float repeats = repeatsOf(bank_, material, world_.geometry.cellSize);
    const auto native = static_cast<float>(bank_.tileSize);
    const float pixels =
        cellPixels ? std::clamp(std::round(*cellPixels / repeats), 1.F, native) : native;
    const int side = 2 * kRepeatBlocks * static_cast<int>(pixels);
    const TileArt whole = tilingPictureOf(material, kRepeatBlocks);
    TileArt picture{resized(whole.colour, side, side), resized(whole.normal, side, side)};
    compositor_.applyCanopy(picture.colour, index);
    for (Rgba& pixel : picture.colour.values) pixel.a = 255;
    made[index] = materialOf(material.name, picture, true);
    densities[index] = pixels * repeats / world_.geometry.cellSize;
  });
  for (size_t index = 0; index < made.size(); ++index) {
    if (repeating_[index] == GlbDocument::kNone) continue;
    repeating_[index] = document.addMaterial(std::move(made[index]));
    densities_ = {std::min(densities_.x, densities[index]),
                  std::max(densities_.y, densities[index])};
  }
}

void GlbTiles::addAtlases(GlbDocument& document, const Progress& progress) {
  using Look = std::pair<const Key, Entry>;
  std::map<int, std::vector<Look*>, std::greater<>> bySize;
  for (Look& look : looks_) {
    bySize[look.second.pixels].push_back(&look);
    compositor_.prepare(std::bit_cast<CellContents>(look.first), look.second.pixels);
  }
  std::vector<std::span<Look*>> atlases;
  for (auto& [pixels, looks] : bySize) {
    const size_t columns = kAtlasSide / (pixels + 2 * kAtlasGutter);
    for (size_t first = 0; first < looks.size(); first += columns * columns)
      atlases.emplace_back(&looks[first], std::min(columns * columns, looks.size() - first));
  }
  const auto drawAtlas = [&](size_t number) {
    const std::span<Look*> looks = atlases[number];
    const int pixels = looks[0]->second.pixels;
    const int pitch = pixels + 2 * kAtlasGutter;
    // Engines compress and filter best at powers of two.
    const auto count = static_cast<int>(looks.size());
    const auto width = static_cast<int>(
        std::bit_ceil<unsigned>(pitch * static_cast<int>(std::ceil(std::sqrt(count)))));
    ShelfPacker packer({width, kAtlasSide});
    std::vector<glm::ivec2> positions(count);
    for (glm::ivec2& position : positions) position = packer.allocate(glm::ivec2(pitch)).value();
    const auto height = static_cast<int>(std::bit_ceil<unsigned>(packer.getUsedSize().y));
    TileArt atlas{Image(width, height, Rgba(96, 96, 96, 255)),
                  Image(width, height, Rgba(128, 128, 255, 255))};
    for (int place = 0; place < count; ++place) {
      const glm::ivec2 at = positions[place];
      const TileArt picture =
          compositor_.render(std::bit_cast<CellContents>(looks[place]->first), pixels);
      atlas.colour.pasteExtruded(picture.colour, at.x, at.y, kAtlasGutter);
      atlas.normal.pasteExtruded(picture.normal, at.x, at.y, kAtlasGutter);
      Window& window = looks[place]->second.window;
      window.centre = (glm::vec2(at) + static_cast<float>(pitch) / 2) / glm::vec2(width, height);
      window.size = static_cast<float>(pixels) / glm::vec2(width, height);
    }
    return materialOf(fmt::format("Transitions {}", number + 1), atlas, false);
  };
  const size_t batch = std::min(threadCount(), 8);
  for (size_t first = 0; first < atlases.size(); first += batch) {
    progress.report("Drawing tiles",
                    static_cast<float>(first) / static_cast<float>(atlases.size()));
    std::vector<GlbMaterial> made(std::min(batch, atlases.size() - first));
    parallelFor(static_cast<int>(made.size()), [&](int i) { made[i] = drawAtlas(first + i); });
    for (size_t i = 0; i < made.size(); ++i) {
      const int material = document.addMaterial(std::move(made[i]));
      for (Look* look : atlases[first + i]) look->second.window.material = material;
    }
  }
}

std::string GlbTiles::summary() const {
  std::map<int, size_t, std::greater<>> cellsBySize;
  for (const auto& [key, entry] : looks_) cellsBySize[entry.pixels] += entry.uses;
  const float cellSize = world_.geometry.cellSize;
  const glm::vec2 range =
      densities_.y > 0 ? densities_ : glm::vec2(static_cast<float>(cellPixels_) / cellSize);
  std::string text = range.x < range.y ? fmt::format("{:.4g} to ", range.x) : "";
  text += fmt::format("{:.4g} texels a metre", range.y);
  for (const auto& [pixels, cells] : cellsBySize) {
    const float density = static_cast<float>(pixels) / cellSize;
    if (density < 0.99F * range.x) {
      text += fmt::format(
          "; transitions on {:.1f}% of it have {:.3g}",
          100. * static_cast<double>(cells) / static_cast<double>(world_.ground.size()), density);
    }
  }
  return text;
}

}  // namespace quadrel

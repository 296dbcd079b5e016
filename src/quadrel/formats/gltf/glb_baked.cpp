#include <fmt/core.h>

#include <cmath>

#include "quadrel/art/shelf_packer.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/gltf/glb_scene.hpp"

namespace quadrel {
namespace {

constexpr int kPageSize = 2048;
constexpr int kGutter = 4;  // Keeps a piece's neighbours out of its first mipmaps.

struct Detail {
  int stride = 1;      ///< Cells for each side of a quad.
  int cellPixels = 1;  ///< As baked.
  int shrink = 1;      ///< By how much baked pictures are then made smaller.
  int pieceCells = 1;  ///< The longest side of a piece.
  bool pixelArt = false;

  int pixelsFor(int cells) const { return (cells * cellPixels + shrink - 1) / shrink; }
};

Detail detailFor(const World& world, const GlbBudget& budget) {
  const auto cells = static_cast<double>(world.surface.cellCount());
  const Autotiles& kinds = *world.art.autotiles;
  int native = world.art.bank->tileSize;
  const bool overlaysOnly = !kinds.empty() && !world.hasGround();
  if (overlaysOnly)
    native = 2 * std::ranges::max_element(kinds, {}, &Autotile::quarterSize)->quarterSize;
  const double density = budget.cellPixels > 0
                             ? std::min(budget.cellPixels, limits::kTilePixels)
                             : std::min<double>(std::sqrt(budget.texels / cells), native);
  Detail detail{.stride = static_cast<int>(std::ceil(std::sqrt(cells / budget.quads))),
                .cellPixels = std::max(static_cast<int>(density), 1),
                .shrink = static_cast<int>(std::ceil(1 / density))};
  // Pieces of one patch meet at their quads' corners, since all are cut on one grid.
  detail.pieceCells = (kPageSize - 2 * kGutter) / detail.cellPixels;
  if (world.geometry.isLevel()) detail.stride = detail.pieceCells;
  detail.pixelArt = overlaysOnly && detail.cellPixels >= native &&
                    std::ranges::all_of(kinds, &Autotile::isPixelArt);
  return detail;
}

/// A rectangle of cells and its place on a page, gutter included.
struct Placement {
  CellRect cells;
  glm::ivec2 size;
  glm::ivec2 at;
};

/// One texture, and the part of the mesh that uses it.
struct Page {
  std::vector<Placement> pieces;
  ShelfPacker packer{glm::ivec2(kPageSize), true};
  GlbPicture picture;
  GlbPart part;
};

/// Cuts the patches into pieces, and packs those on shelves, tallest first.
std::vector<Page> layOut(const Surface& surface, const Detail& detail) {
  std::vector<Placement> pieces;
  for (int patch = 0; patch < surface.patchCount(); ++patch) {
    forEachBlock(surface.wholePatch(patch), detail.pieceCells, [&](const CellRect& cells) {
      const glm::ivec2 size(detail.pixelsFor(cells.width()), detail.pixelsFor(cells.height()));
      pieces.push_back({cells, size + 2 * kGutter});
    });
  }
  std::ranges::stable_sort(pieces, std::greater(), [](const Placement& p) { return p.size.y; });
  std::vector<Page> pages(1);
  for (Placement& piece : pieces) {
    const std::optional<glm::ivec2> position = pages.back().packer.allocate(piece.size);
    piece.at = position ? *position : pages.emplace_back().packer.allocate(piece.size).value();
    pages.back().pieces.push_back(piece);
  }
  return pages;
}

void finishPage(Page& page, const Image& texture, const World& world, const Detail& detail) {
  page.picture = GlbPicture::ofColours(texture, detail.pixelArt);
  const glm::vec2 size(page.packer.getUsedSize());
  for (const Placement& piece : page.pieces) {
    page.part.mesh.add(world, piece.cells, detail.stride, glm::vec2(piece.at + kGutter) / size,
                       glm::vec2(piece.at + piece.size - kGutter) / size);
  }
}

}  // namespace

float addBakedGround(GlbDocument& document, int parent, const World& world, const Baker& bake,
                     const GlbBudget& budget, const Progress& progress) {
  const Detail detail = detailFor(world, budget);
  const float pixels = static_cast<float>(detail.cellPixels) / static_cast<float>(detail.shrink);
  if (pixels * pixels * static_cast<double>(world.surface.cellCount()) > kMostGlbTexels) {
    throw Error(Cause::TooLarge,
                fmt::format("{} pixels a cell are too many for one baked .glb", detail.cellPixels));
  }
  std::vector<Page> pages = layOut(world.surface, detail);
  const size_t batch = std::min(threadCount(), 8);
  for (size_t first = 0; first < pages.size(); first += batch) {
    std::vector<Image> textures;
    for (size_t index = first; index < std::min(first + batch, pages.size()); ++index) {
      progress.report("Baking", static_cast<float>(index) / static_cast<float>(pages.size()));
      const Page& page = pages[index];
      const glm::ivec2 pageSize = page.packer.getUsedSize();
      Image& texture = textures.emplace_back(pageSize.x, pageSize.y, Rgba(96, 96, 96, 255));
      for (const Placement& piece : page.pieces) {
        const glm::ivec2 size = piece.size - 2 * kGutter;
        texture.pasteExtruded(resizedClamped(bake(piece.cells, detail.cellPixels), size.x, size.y),
                              piece.at.x, piece.at.y, kGutter);
      }
    }
    parallelFor(static_cast<int>(textures.size()), [&](int index) {
      finishPage(pages[first + index], textures[index], world, detail);
    });
  }

  for (int number = 1; Page & page : pages) {
    const std::string name = fmt::format("Terrain {}", number++);
    page.part.material = document.addMaterial(
        {.name = name, .colours = std::move(page.picture), .hardPixels = detail.pixelArt});
    document.addObject(name, parent, {&page.part, 1});
  }
  return pixels;
}

}  // namespace quadrel

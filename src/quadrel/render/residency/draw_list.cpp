#include "quadrel/render/residency/draw_list.hpp"

#include <bit>
#include <climits>

#include "quadrel/art/texture_scale.hpp"
#include "quadrel/base/error.hpp"

namespace quadrel {
namespace {

/// With `nearFromCells`, nodes up to this level skip the pages: those of 16 texels a cell or more.
constexpr int kNearLevel = 3;
static_assert(kNearLevel >= kMaxDisplacedLevel);
/// The solver's workings are drawn on cells of two texels or more.
constexpr int kInspectedLevel = 6;

Detail detailOf(const View& view, const RenderSettings& settings, float texelPixels) {
  const float nodePixels = kPageTexels * texelPixels;
  Detail detail{std::max(view.focalLength() / nodePixels, Detail::kLeastRatio)};
  if (view.isOrthographic()) {
    detail = {.perspective = 0, .nearest = Detail::kLeastRatio * nodePixels / view.focalLength()};
  }
  const float widest = view.isOrthographic() ? nodePixels : view.focalLength() / detail.ratio;
  detail.gridBits =
      std::clamp<int>(std::lround(std::log2(widest / (4 * std::max(settings.geometryError, 0.1F)))),
                      2, kMostGridBits);
  // A node's grid has at most 32 quads a side from the bias.
  if (!view.isOrthographic()) detail.maxBiasLevels = std::clamp(5 - detail.gridBits, 0, 2);
  return detail;
}

/// Whether water may cover any of a node: by its depth, or by a planet's bulge in front of it.
bool isWet(const World& world, const Node& node, glm::vec3 eye) {
  if ((node.needs & NeedWater) != 0) return true;
  if (!world.seaLevel) return false;
  if (node.altitudes.x < *world.seaLevel + kWetShoreHeight) return true;
  const float radius = world.geometry.planetRadius() + *world.seaLevel;
  const glm::vec3 furthest = glm::min(node.bounds.low * eye, node.bounds.high * eye);
  return world.geometry.isPlanet() && furthest.x + furthest.y + furthest.z < radius * radius;
}

/// Whether a node is so steep that its page, which is projected from above, would be stretched.
bool isCliff(const World& world, const Node& node) {
  constexpr float kMinMeanSlope = 1.3F;
  const float width = static_cast<float>(node.span()) * world.geometry.cellSize;
  return world.geometry.isPlane() && node.level < kPageBits &&
         node.altitudes.y - node.altitudes.x > kMinMeanSlope * width;
}

/// The texels a cell of the pages that show a flat view as well as the tile shader would, or 0.
/// They are its own size, or else a mipmap level of all the art, or pixel art to be enlarged.
double pageTexelsFor(const Art& art, double cellPixels, Filtering filtering) {
  const double above = std::exp2(std::ceil(std::log2(cellPixels)));
  if (above == cellPixels) return above;
  std::vector<int> sizes;
  if (!art.bank->materials.empty()) sizes.push_back(art.bank->tileSize);
  for (const Autotile& kind : *art.autotiles) sizes.push_back(2 * kind.quarterSize);
  if (sizes.empty()) return 0;
  const auto [least, most] = std::ranges::minmax(sizes);
  if (above <= least) return filtering == Filtering::Nearest ? 0 : above;
  const bool blocky = Autotile{.quarterSize = most / 2}.isPixelArt() &&
                      std::ranges::all_of(sizes, std::has_single_bit<unsigned>);
  return blocky && most < cellPixels ? most : 0;
}

}  // namespace

bool isDisplaced(const World& world, const RenderSettings& settings) {
  const Bank& bank = *world.art.bank;
  // A mesh with sharp edges has no common normal to displace along.
  return settings.displacement > 0 && world.capabilities.simplification && !bank.asStored &&
         !bank.isPixelArt();
}

template <typename Place>
void DrawList::placeAll(const Place& place) {
  for (float coarseness = 1; coarseness < 1e3F;) {
    selected_.clear();
    paged_.clear();
    try {
      return place(coarseness);
    } catch (const Atlas::Restart& restart) {
      positions.abandon();
      cells.abandon();
      pages.abandon();
      if (restart.mustCoarsen) coarseness *= 2;
    }
  }
  throw Error(Cause::TooLarge, "too many patches are in view for this graphics driver");
}

void DrawList::beginFrame(const RenderSettings& settings, const Lighting* lighting, double seconds,
                          glm::ivec2 size) {
  tree.beginFrame();
  positions.places.beginFrame();
  cells.beginFrame(settings, lighting);
  pages.beginFrame(settings, lighting, seconds, size);
}

Detail DrawList::place(const View& view, const Lighting* lighting, const RenderSettings& settings) {
  Detail detail;
  placeAll([&](float coarseness) {
    detail = detailOf(view, settings, std::max(settings.farTexelPixels, 0.5F) * coarseness);
    detail.subdividesCells = lighting != nullptr && isDisplaced(world_, settings);
    placeGrids(view, lighting, settings, detail);
  });
  return detail;
}

void DrawList::place(const FlatView& view, const RenderSettings& settings) {
  placeAll([&](float coarseness) { placeQuads(view, settings, coarseness); });
}

Detail DrawList::placeCasters(const View& light, float quadMetres) {
  Detail detail;
  detail.finestLevel = detail.gridBits;
  placeAll([&](float coarseness) {
    detail.nearest =
        detail.ratio * static_cast<float>(1 << detail.gridBits) * quadMetres * coarseness;
    selectNodes(tree, light, detail, {}, selected_);
    instances.clear();
    for (const Selected& item : selected_) {
      const int quadBits = detail.quadBitsOf(*item.node);
      instances.push_back(GridInstance::of(
          item, quadBits, 0, positions.require(*item.node, item.node->grids[1], quadBits),
          Pass::Depth));
    }
  });
  return detail;
}

int DrawList::countBiasLevels(const Selected& item, const Detail& detail) const {
  const int quadBits = detail.quadBitsOf(*item.node);
  // Where quads are twice the map's spacing, the shader has faded the bias out.
  if (quadBits <= 0 || (1 << quadBits) >= 2 * LodBiasMap::kSpacing) return 0;
  // As in `lod_bias.glsl`.
  const float bias = std::max(
      static_cast<float>(detail.maxBiasLevels) - 2 * (1 - lodBias.getMaxBias(item.node->cells)),
      0.F);
  const float minLodDistance = item.distance * std::exp2(-bias);
  int levelCount = 0;
  while (levelCount < std::min(quadBits, detail.maxBiasLevels) &&
         minLodDistance < std::ldexp(item.morphEnd, -levelCount - 1))
    ++levelCount;
  return levelCount;
}

void DrawList::placeGrids(const View& view, const Lighting* lighting,
                          const RenderSettings& settings, Detail detail) {
  const bool lit = lighting != nullptr;
  const bool sea = lit && lighting->sea;
  // Even the page of one cell is too coarse for a material that repeats within it.
  const bool scaled = hasScaledMaterial(*world_.art.bank, world_.geometry.cellSize);
  const int fromCellsUpTo = !lit || !settings.composites                       ? INT_MAX
                            : settings.inspect != 0                            ? kInspectedLevel
                            : settings.nearFromCells || detail.subdividesCells ? kNearLevel
                            : scaled                                           ? 0
                                                                               : -1;
  detail.finestLevel = detail.subdividesCells ? 0 : std::clamp(fromCellsUpTo, 0, detail.gridBits);
  const std::pair gridLayout(detail.gridBits, detail.subdividesCells);
  if (std::exchange(gridLayout_, gridLayout) != gridLayout) positions.places.clear();

  Culling culling{world_.geometry.planetRadius()};
  // No triangle sags by a twentieth of the radius.
  if (world_.geometry.isPlanet() && settings.cullHidden && !view.isOrthographic())
    culling.planetCore = 0.95F * (culling.planetRadius + std::min(tree.getMinAltitude(), 0.F));
  if (sea && world_.seaLevel) culling.hiddenBelow = *world_.seaLevel - kOpaqueDepth;
  selectNodes(tree, view, detail, culling, selected_);

  const glm::vec3 eye = view.eye();
  instances.clear();
  pagedInstances_.clear();
  for (const Selected& item : selected_) {
    Node& node = *item.node;
    // A patch that is a few pixels wide would be mostly its page's border.
    const bool fromCells = node.level <= fromCellsUpTo ||
                           (settings.nearFromCells && isCliff(world_, node)) ||
                           std::max(node.extent().x, node.extent().y) * 8 <= node.span();
    const bool inspected = settings.inspect != 0 && node.level <= kInspectedLevel;
    const Pass pass = !lit        ? (inspected ? Pass::UnlitInspected : Pass::Unlit)
                      : inspected ? Pass::CellsInspected
                      : fromCells && detail.subdividesCells && node.level > kMaxDisplacedLevel
                          ? Pass::CellsDistant
                          : selectLitPass(node.needs, fromCells, sea && isWet(world_, node, eye));
    const int biasLevels = countBiasLevels(item, detail);
    if (std::exchange(node.biasLevels, static_cast<int8_t>(biasLevels)) != biasLevels)
      node.grids[0] = {};
    const int quadBits = detail.quadBitsOf(node) - biasLevels;
    GridInstance& instance = instances.emplace_back(GridInstance::of(
        item, quadBits, biasLevels, positions.require(node, node.grids[0], quadBits), pass));
    for (int cascade = 0;
         lit && lighting->shadows != nullptr && cascade + 2 < ShadowMaps::kCascades &&
         item.distance > lighting->shadows->cascades[cascade].reach;
         ++cascade)
      ++instance.cascadeAndBias;
    if (fromCells) {
      instance.window = cells.require(node, lit);
    } else {
      paged_.push_back(&node);
      pagedInstances_.push_back(instances.size() - 1);
    }
  }
  pagesWaiting = pages.require(paged_, settings.pageBudget, windows_);
  for (size_t i = 0; i < paged_.size(); ++i) instances[pagedInstances_[i]].window = windows_[i];
}

void DrawList::placeQuads(const FlatView& view, const RenderSettings& settings, float coarseness) {
  const double texels = pageTexelsFor(world_.art, view.cellPixels, settings.filtering);
  const bool fromPages = settings.composites && settings.inspect == 0 && coarseness == 1 &&
                         texels >= 1 && texels <= kPageTexels;
  flatPagesShrink = fromPages && texels > view.cellPixels;
  // Otherwise a sample of a large node covers about a pixel.
  selectNodes(tree, view,
              kPageTexels * (fromPages ? view.cellPixels / texels * (1 + 1e-6) : 1.42 * coarseness),
              fromPages ? 0 : kNearLevel, selected_);
  for (const Selected& item : selected_) paged_.push_back(item.node);
  if (fromPages) pages.require(paged_, 0, windows_);
  flatQuads.clear();
  for (size_t i = 0; i < paged_.size(); ++i) {
    Node& node = *paged_[i];
    const glm::dvec4 corners(node.cells.x0, node.cells.y0, node.cells.x1, node.cells.y1);
    const glm::dvec4 origin(view.origin, view.origin);
    // Whole pixels within the view: clipping and snapping would each shift the art a little.
    const glm::dvec4 pixels = glm::clamp(glm::round(corners * view.cellPixels) - origin,
                                         glm::dvec4(0), glm::dvec4(view.size, view.size));
    const glm::vec4 within =
        (pixels + origin) / view.cellPixels - glm::dvec4(node.origin(), node.origin());
    if (fromPages) {
      const AtlasWindow& window = windows_[i];
      const glm::vec2 corner = window.origin + glm::vec2(window.slot);
      flatQuads.push_back({.target = pixels,
                           .source = glm::vec4(corner, corner) + within * window.texelsPerCell,
                           .key = static_cast<uint16_t>(Pass::FlatPaged)});
    } else {
      const bool inspected = settings.inspect != 0 && node.level <= kInspectedLevel;
      flatQuads.push_back(CellQuad::of(pixels, within, cells.require(node, false),
                                       selectFlatPass(node.needs, inspected)));
    }
  }
}

}  // namespace quadrel

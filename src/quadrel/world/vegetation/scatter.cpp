#include "quadrel/art/noise.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/world/clearance.hpp"
#include "quadrel/world/vegetation.hpp"

namespace quadrel {
namespace {

/// A plant looks this many of its extents away to tell whether it is at the edge of its kind.
constexpr float kEdgeReach = 0.35F;

/// The materials at the corners of the cells in and round a plot.
class Seedbed {
 public:
  Seedbed(const World& world, const Plot& plot, int margin) {
    const PatchSize size = world.surface.patch(plot.patch);
    const CellRect round = plot.cells().widened(margin);
    low_ = glm::max(glm::ivec2(round.x0, round.y0), 0);
    const glm::ivec2 high(std::min(round.x1, size.width), std::min(round.y1, size.height));
    cells_ = {high.x - low_.x, high.y - low_.y, kBarren};
    forEachCell({plot.patch, low_.x, low_.y, high.x, high.y}, [&](CellRef at) {
      for (const CellChannel<OverlayCell>& overlay : world.overlays)
        if (overlay.get(at).kind != 0) return;
      const std::optional<Corners> corners = world.tiles().cornersOf(world.cellAt(at));
      for (int i = 0; corners && i < 4; ++i) {
        const int material = (*corners)[vertexAt(i % 2, i / 2)].material();
        cells_.at(at.x - low_.x, at.y - low_.y)[i] = material;
        present[material] = true;
      }
    });
  }

  /// How much of the ground at a place is a material, from 0 to 1. Under an overlay none is.
  float shareAt(int material, glm::vec2 at) const {
    const glm::ivec2 cell = glm::ivec2(at) - glm::ivec2(glm::lessThan(at, glm::vec2(0)));
    const Rgba corners = cells_.clamped(cell.x - low_.x, cell.y - low_.y);
    if (corners == Rgba(corners.x)) return corners.x == material ? 1 : 0;
    const glm::vec4 is(glm::equal(corners, Rgba(material)));
    const glm::vec2 part = at - glm::vec2(cell);
    return glm::mix(glm::mix(is.x, is.y, part.x), glm::mix(is.z, is.w, part.x), part.y);
  }

  /// The shares at four places round one.
  glm::vec4 sharesRound(int material, glm::vec2 at, float distance) const {
    return {shareAt(material, at + glm::vec2(distance, 0)),
            shareAt(material, at - glm::vec2(distance, 0)),
            shareAt(material, at + glm::vec2(0, distance)),
            shareAt(material, at - glm::vec2(0, distance))};
  }

  std::bitset<limits::kMaterials> present;

 private:
  static constexpr Rgba kBarren{255};

  glm::ivec2 low_{0};
  Grid<Rgba> cells_;
};

/// By name, so that reordering the layers moves no plant.
uint32_t seedOf(const World& world, const Material& material, const Growth& growth) {
  uint32_t seed = hashOf(world.seed, &growth - material.growths.data());
  for (const unsigned char letter : material.name) seed = hashOf(seed, letter);
  return seed;
}

/// Each square of a lattice over the patch offers one place.
void sow(const World& world, const Plot& plot, const Seedbed& bed, int material,
         const Growth& growth, float amount, std::vector<Plant>& plants) {
  const Geometry& geometry = world.geometry;
  const float scale = plantScaleOf(geometry);
  const float toCells = scale / geometry.cellSize;
  const double spacing = 10 * toCells / std::sqrt(growth.density * std::max(amount, 1.F));
  const uint32_t seed =
      hashOf(seedOf(world, world.art.bank->materials[material], growth), plot.patch);
  const float extent = growth.extent() * toCells;
  const glm::dvec2 first = glm::floor(plot.low / spacing);
  const glm::ivec2 squares(glm::ceil(plot.high / spacing) - first);
  forEachCell({0, 0, 0, squares.x, squares.y}, [&](CellRef offset) {
    const glm::dvec2 square = first + glm::dvec2(offset.x, offset.y);
    const uint32_t dice =
        hashOf(seed, static_cast<int64_t>(square.x), static_cast<int64_t>(square.y));
    const glm::dvec2 exact =
        (square + (glm::dvec2(dice & 0xFFFF, dice >> 16) + 0.5) * 0x1p-16) * spacing;
    if (exact.x < plot.low.x || exact.y < plot.low.y || exact.x >= plot.high.x ||
        exact.y >= plot.high.y)
      return;
    const glm::vec2 at(exact);
    const float own = bed.shareAt(material, at);
    if (own < 0.5F) return;
    const auto roll = [&](int which) { return unitFloat(hashOf(dice, which)); };

    // Its foot keeps clear of other ground, and plants are fewer and smaller towards an edge.
    const glm::vec4 foot = bed.sharesRound(material, at, std::min(0.25F * extent, toCells));
    const float within =
        glm::dot(bed.sharesRound(material, at, kEdgeReach * extent), glm::vec4(0.25F));
    const glm::ivec2 cell(exact);
    if (clearancesOf(world.cellAt({plot.patch, cell.x, cell.y})) != 0 &&
        world.materialAt(plot.patch, at) != material)
      return;
    const glm::vec3 position = positionOnMesh(world, plot.patch, at);
    const glm::vec3 normal = geometry.normalOf(world.surface, {plot.patch, cell.x, cell.y});
    const float slope =
        glm::degrees(std::acos(std::clamp(glm::dot(normal, geometry.upAt(position)), -1.F, 1.F)));
    const float chance = std::min(amount, 1.F) * (0.3F + 0.7F * within) *
                         ramp(0, 0.3F, std::min({foot.x, foot.y, foot.z, foot.w})) *
                         ramp(0, 5, growth.slope.y - slope) *
                         (growth.slope.x > 0 ? ramp(0, 5, slope - growth.slope.x) : 1);
    const float height =
        scale * glm::mix(growth.height.x, growth.height.y, roll(0) * (0.3F + 0.7F * within * own));
    const float water = world.waterLevelAt(plot.patch, at);
    if (roll(1) >= chance ||
        geometry.altitudeOf(position) < water + 0.1F * std::min(height, 4 * scale))
      return;
    plants.push_back({&growth,
                      {plot.patch, cell.x, cell.y},
                      at,
                      position,
                      normal,
                      height,
                      roll(2),
                      hashOf(dice, 3)});
  });
}

/// Thins the plants from `first` on into patches.
void clump(const World& world, uint32_t seed, const Growth& growth, size_t first,
           std::vector<Plant>& plants) {
  const PositionArray places(std::span{plants}.subspan(first), &Plant::position);
  const float wavelength = plantScaleOf(world.geometry) * (10 + 7 * growth.extent());
  const std::vector<float> noise = Noise{seed, wavelength, 2}(places);
  size_t kept = first;
  for (size_t i = 0; i < noise.size(); ++i) {
    const Plant& plant = plants[first + i];
    if (unitFloat(hashOf(plant.dice, 0)) >= growth.clumping * ramp(0.3F, -0.1F, noise[i]))
      plants[kept++] = plant;
  }
  plants.resize(kept);
}

}  // namespace

void placePlants(const World& world, const Plot& plot, const Planting& planting,
                 std::vector<Plant>& plants) {
  const auto isWanted = [&](const Growth& growth) {
    return growth.density * planting.density > 0 && growth.extent() >= planting.extents.x &&
           growth.extent() < planting.extents.y;
  };
  const std::vector<Material>& materials = world.art.bank->materials;
  float largest = 0;
  for (const Material& material : materials) {
    for (const Growth& growth : material.growths)
      if (isWanted(growth)) largest = std::max(largest, growth.extent());
  }
  if (largest == 0) return;
  const Seedbed bed(world, plot, plantReachOf(world.geometry, largest));
  for (int material = 0; material < std::ssize(materials); ++material) {
    for (const Growth& growth : materials[material].growths) {
      if (!bed.present[material] || !isWanted(growth)) continue;
      const size_t first = plants.size();
      sow(world, plot, bed, material, growth, planting.density, plants);
      if (growth.clumping > 0)
        clump(world, seedOf(world, materials[material], growth), growth, first, plants);
    }
  }
}

int plantReachOf(const Geometry& geometry, float extent) {
  return static_cast<int>(kEdgeReach * extent * plantScaleOf(geometry) / geometry.cellSize) + 1;
}

glm::vec3 positionOnMesh(const World& world, int patch, glm::vec2 at, int step) {
  const glm::ivec2 size(world.surface.patch(patch).width, world.surface.patch(patch).height);
  const glm::ivec2 low = glm::min(glm::ivec2(at), size - 1) / step * step;
  const glm::ivec2 high = glm::min(low + step, size);
  const glm::vec2 part = (at - glm::vec2(low)) / glm::vec2(high - low);
  const auto corner = [&](int x, int y) {
    return world.geometry.positionAt(world.surface, {patch, x, y});
  };
  // A quad's diagonal runs from its bottom left to its top right.
  const bool upper = part.x + part.y < 1;
  const glm::vec3 apex = upper ? corner(low.x, low.y) : corner(high.x, high.y);
  return apex + (corner(high.x, low.y) - apex) * (upper ? part.x : 1 - part.y) +
         (corner(low.x, high.y) - apex) * (upper ? part.y : 1 - part.x);
}

}  // namespace quadrel

#include <bit>

#include "quadrel/formats/gltf/glb_scene.hpp"
#include "quadrel/formats/image/water_shading.hpp"

namespace quadrel {
namespace {

class WaterMesher {
 public:
  explicit WaterMesher(const World& world) : world_(world) {}

  /// A level rectangle of deep sea.
  void addOpenSea(glm::vec2 low, glm::vec2 high) {
    for (const Vertex vertex : Vertex::all()) {
      const Offset at = offsetOf(vertex);
      addVertex({at.x == 0 ? low.x : high.x, at.y == 0 ? high.y : low.y, *world_.seaLevel},
                kOpaqueDepth, false);
    }
    closeQuad();
  }

  /// The water over a square of cells, in as few quads as show its depth.
  void cover(CellRef first, int side) {
    constexpr int kWidestShallows = 4;
    const PatchSize size = world_.surface.patch(first.patch);
    if (!size.holds(first.x, first.y)) return;
    const CellRect cells{first.patch, first.x, first.y, std::min(first.x + side, size.width),
                         std::min(first.y + side, size.height)};
    glm::vec2 depths(1e30F, -1e30F);
    forEachCell({cells.patch, cells.x0, cells.y0, cells.x1 + 1, cells.y1 + 1}, [&](CellRef point) {
      const float depth = world_.waterLevelAt(point) - world_.geometry.getHeight(point);
      depths = {std::min(depths.x, depth), std::max(depths.y, depth)};
    });
    if (depths.y <= 0) return;
    // A planet's sea is curved, so only quads of one size meet without cracks.
    const bool whole = world_.geometry.isPlanet()
                           ? side <= kWidestShallows
                           : side == 1 || (!world_.water.touches(cells) &&
                                           depths.x > (side > kWidestShallows ? kOpaqueDepth : 0));
    if (whole) return addOver(cells);
    for (const Vertex vertex : Vertex::all())
      cover({first.patch, first.x + side / 2 * offsetOf(vertex).x,
             first.y + side / 2 * offsetOf(vertex).y},
            side / 2);
  }

  GlbPart part;

 private:
  void addOver(const CellRect& cells) {
    float highest = kNoWater;
    for (const Vertex vertex : Vertex::all())
      highest = std::max(highest, world_.waterLevelAt(getRectCorner(cells, vertex)));
    for (const Vertex vertex : Vertex::all()) {
      const CellRef point = getRectCorner(cells, vertex);
      const float ground = world_.geometry.getHeight(point);
      float level = world_.waterLevelAt(point);
      // A bank with no level of its own takes that of the water beside it.
      if (level < ground && world_.water.at({point.x, point.y}) == kNoWater)
        level = std::min(highest, ground);
      const glm::vec3 bed = world_.geometry.positionAt(world_.surface, point);
      addVertex(bed + world_.geometry.upAt(bed) * (level - ground), level - ground,
                level > world_.seaLevel.value_or(kNoWater) + 0.5F);
    }
    closeQuad();
  }

  void addVertex(glm::vec3 position, float depth, bool fresh) {
    part.mesh.positions.push_back(toYUp(position));
    part.mesh.normals.push_back(toYUp(world_.geometry.upAt(position)));
    part.mesh.uvs.emplace_back(depth / kOpaqueDepth, fresh ? 0.75F : 0.25F);
  }

  void closeQuad() {
    const auto first = static_cast<uint32_t>(part.mesh.positions.size() - 4);
    for (const int corner : {0, 1, 3, 1, 2, 3}) part.mesh.indices.push_back(first + corner);
  }

  const World& world_;
};

/// Whether the sea covers most of a flat map's border.
bool liesInSea(const World& world) {
  if (!world.geometry.isPlane() || !world.seaLevel) return false;
  int balance = 0;
  for (const Edge edge : Edge::all()) {
    for (int i = 0; i < world.surface.patch(0).along(edge); ++i) {
      const CellRef cell = world.surface.cellAlong(0, edge, i);
      balance += world.geometry.positionAt(world.surface, cell).z < *world.seaLevel ? 1 : -1;
    }
  }
  return balance > 0;
}

}  // namespace

void addWater(GlbDocument& document, const World& world) {
  if (!world.hasWater()) return;
  WaterMesher within(world);
  WaterMesher beyond(world);
  const Bounds bounds = roughBounds(world.surface, world.geometry);
  if (world.geometry.takesHeights()) {
    for (int patch = 0; patch < world.surface.patchCount(); ++patch) {
      const auto [width, height] = world.surface.patch(patch);
      within.cover({patch, 0, 0},
                   static_cast<int>(std::bit_ceil<unsigned>(std::max(width, height))));
    }
  } else if (world.seaLevel > bounds.low.z) {
    within.addOpenSea(bounds.low, bounds.high);
  }
  if (within.part.mesh.indices.empty()) return;
  if (liesInSea(world)) {
    const glm::vec2 size = bounds.high - bounds.low;
    forEachCell({0, -1, -1, 2, 2}, [&](CellRef at) {
      const glm::vec2 low = glm::vec2(bounds.low) + size * glm::vec2(at.x, at.y);
      if (at.x != 0 || at.y != 0) beyond.addOpenSea(low, low + size);
    });
  }
  within.part.material = beyond.part.material =
      document.addMaterial({.name = "Water",
                            .colours = GlbPicture::ofColours(makeWaterRamp(), true),
                            .roughness = 0.12F});
  const int parent = document.addNode(kGlbWaterNode);
  document.addObject("Water on the map", parent, {&within.part, 1});
  document.addObject("Open sea", parent, {&beyond.part, 1});
}

}  // namespace quadrel

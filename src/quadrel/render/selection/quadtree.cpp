#include "quadrel/render/selection/quadtree.hpp"

#include <bit>

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

constexpr int kLeafLevel = 5;
constexpr size_t kMostExactCells = 1 << 22;
/// A root is this many levels above the node that first holds its whole patch.
constexpr int kLevelsAbovePatch = 3;

uint8_t linkedEdgesOf(const Surface& surface, const CellRect& cells) {
  const PatchSize size = surface.patch(cells.patch);
  const std::array onBorder{cells.x0 == 0, cells.y1 == size.height, cells.x1 == size.width,
                            cells.y0 == 0};
  uint8_t edges = 0;
  for (const Edge edge : Edge::all())
    if (onBorder[edge.index()] && surface.hasLinks(cells.patch, edge)) edges |= 1 << edge.index();
  return edges;
}

float cellSizeOf(const World& world, int patch) {
  const auto [width, height] = world.surface.patch(patch);
  const auto length = [&](int x0, int y0, int x1, int y1) {
    return glm::distance(world.geometry.positionAt(world.surface, {patch, x0, y0}),
                         world.geometry.positionAt(world.surface, {patch, x1, y1}));
  };
  if (world.geometry.takesHeights()) return world.geometry.cellSize;
  return std::max({length(0, height / 2, width, height / 2) / static_cast<float>(width),
                   length(width / 2, 0, width / 2, height) / static_cast<float>(height),
                   world.geometry.cellSize / 8});
}

}  // namespace

Quadtree::Quadtree(const World& world) : world_(world), patches_(world.surface.patchCount()) {
  for (size_t kind = 0; kind < world.art.autotiles->size(); ++kind)
    overlayNeeds_[kind + 1] =
        NeedOverlays | ((*world.art.autotiles)[kind].frames.size() > 1 ? NeedAnimation : 0);
  parallelRanges(
      world.surface.patchCount(), world.surface.patchCount() / 64 + 1, [&](int first, int end) {
        for (int index = first; index < end; ++index) {
          Node& root = patches_[index].root;
          root.cells = world.surface.wholePatch(index);
          root.level = std::bit_width<unsigned>(std::max(root.cells.x1, root.cells.y1) - 1) +
                       kLevelsAbovePatch;
          root.linkedEdges = linkedEdgesOf(world.surface, root.cells);
          root.exact =
              !world.capabilities.simplification && world.surface.cellCount() <= kMostExactCells;
          patches_[index].cellSize = cellSizeOf(world, index);
          build(root);
        }
      });
  std::vector<Bounds> boxes(patches_.size());
  std::ranges::transform(patches_, boxes.begin(),
                         [](const Patch& patch) { return patch.root.bounds; });
  patchTree_ = BoxTree(boxes, 1);
}

float Quadtree::getMinAltitude() const {
  float altitude = 1e30F;
  for (const Patch& patch : patches_) altitude = std::min(altitude, patch.root.altitudes.x);
  return altitude;
}

void Quadtree::split(Node& node) const {
  const int half = node.span() / 2;
  const glm::ivec2 parts = node.stepsOf(node.level - 1);
  node.childCount = parts.x * parts.y;
  node.children = std::make_unique<Node[]>(node.childCount);
  for (int i = 0; i < node.childCount; ++i) {
    Node& child = node.children[i];
    const glm::ivec2 low = node.origin() + glm::ivec2(i % parts.x, i / parts.x) * half;
    child.cells = {node.cells.patch, low.x, low.y, std::min(low.x + half, node.cells.x1),
                   std::min(low.y + half, node.cells.y1)};
    child.level = node.level - 1;
    child.linkedEdges = linkedEdgesOf(world_.surface, child.cells);
    child.exact = node.exact;
    child.parent = &node;
  }
}

void Quadtree::splitLeaf(Node& node) {
  if (node.level == 0) return;
  split(node);
  for (Node& child : std::span(node.children.get(), node.childCount)) measure(child, true);
  if (node.level == kLeafLevel || node.parent == nullptr) splitLeaves_.push_back(&node);
}

void Quadtree::build(Node& node) const {
  if (node.level > kLeafLevel) {
    split(node);
    if (node.cells.width() > 4 << kLeafLevel) {
      parallelFor(node.childCount, [&](int child) { build(node.children[child]); });
    } else {
      for (int child = 0; child < node.childCount; ++child) build(node.children[child]);
    }
  }
  measure(node, true);
}

// From the children if there are any, and otherwise from the world.
void Quadtree::measure(Node& node, bool moved) const {
  Bounds bounds;
  glm::vec2 altitudes(1e30F, -1e30F);
  uint8_t needs = 0;
  for (const Node& child : std::span(node.children.get(), node.childCount)) {
    bounds.add(child.bounds);
    altitudes = {std::min(altitudes.x, child.altitudes.x),
                 std::max(altitudes.y, child.altitudes.y)};
    needs |= child.needs;
  }
  const auto [patch, x0, y0, x1, y1] = node.cells;
  if (node.childCount == 0) {
    world_.ground.forEachRun(node.cells, [&](CellRef /*first*/, std::span<const Cell> run) {
      for (const Cell& cell : run)
        needs |= (cell.empty() ? NeedHoles : NeedGround) | (cell.layers[1] ? NeedBlends : 0);
    });
    for (const CellChannel<OverlayCell>& overlay : world_.overlays) {
      overlay.forEachRun(node.cells, [&](CellRef /*first*/, std::span<const OverlayCell> run) {
        for (const OverlayCell cell : run) needs |= overlayNeeds_[cell.kind];
      });
    }
    if (world_.water.touches(node.cells)) needs |= NeedWater;
  }
  node.needs = needs;
  if (!moved) return;
  if (node.childCount == 0) {
    forEachCell({patch, x0, y0, x1 + 1, y1 + 1}, [&](CellRef point) {
      const glm::vec3 position = world_.geometry.positionAt(world_.surface, point);
      const float altitude = world_.geometry.altitudeOf(position);
      bounds.add(position);
      altitudes = {std::min(altitudes.x, altitude), std::max(altitudes.y, altitude)};
    });
  }
  node.bounds = bounds;
  node.altitudes = altitudes;
}

void Quadtree::beginFrame() {
  constexpr uint32_t kFramesKept = 256;
  if (++frame_ % kFramesKept != 0) return;
  std::erase_if(splitLeaves_, [&](Node* leaf) {
    if (leaf->lastSplit + kFramesKept >= frame_) return false;
    leaf->children.reset();
    leaf->childCount = 0;
    return true;
  });
}

void Quadtree::update(const CellRect& changed, bool moved, int samples,
                      const std::function<void(Node&)>& visit) {
  const auto descend = [&](const auto& self, Node& node) -> void {
    const auto isWithin = [&](int reach) { return node.cells.widened(reach).overlaps(changed); };
    if (!isWithin(samples << node.sampleBits())) return;
    for (Node& child : std::span(node.children.get(), node.childCount)) self(self, child);
    if (isWithin(1)) measure(node, moved);
    visit(node);
  };
  descend(descend, patches_[changed.patch].root);
  if (moved) patchTree_.refitBounds([&](int patch) { return patches_[patch].root.bounds; });
}

}  // namespace quadrel

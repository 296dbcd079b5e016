#include "quadrel/render/selection/selection.hpp"

namespace quadrel {

void selectNodes(Quadtree& tree, const View& view, const Detail& detail, const Culling& culling,
                 std::vector<Selected>& selected) {
  const Frustum frustum(view);
  const glm::vec3 eye = view.eye();
  const auto getHorizonDistance = [&](float radius) {
    return std::sqrt(std::max(radius * radius - culling.planetCore * culling.planetCore, 0.F));
  };
  const auto isInFrustum = [&](const Bounds& box, unsigned& planes) {
    return frustum.sees(box.centre() - eye, (box.high - box.low) / 2.F, planes);
  };
  const float eyeHorizonDistance = getHorizonDistance(glm::length(eye));
  float splitRange = 0;  // The distance within which a node of one cell would be split.
  const auto visitNode = [&](const auto& self, Node& node, float distance,
                             unsigned planes) -> void {
    if (node.altitudes.y < culling.hiddenBelow || !isInFrustum(node.bounds, planes)) return;
    if (culling.planetCore > 0 &&
        distance > eyeHorizonDistance + getHorizonDistance(culling.planetRadius + node.altitudes.y))
      return;
    const float lodDistance = std::max(distance * detail.perspective, detail.nearest);
    const bool fitsGrid = !node.exact || std::max(node.extent().x, node.extent().y) <= 64;
    if (node.level <= detail.finestLevel ||
        (fitsGrid && lodDistance >= splitRange * static_cast<float>(node.span()))) {
      const int level = detail.quadBitsOf(node) + detail.gridBits;
      // A node of one quad is not aligned with the grids above it, and is too near to morph.
      const float morphEnd = (node.level == 0 && !detail.subdividesCells) || node.exact
                                 ? 1e30F
                                 : 2 * splitRange * static_cast<float>(1 << level);
      return selected.push_back({&node, distance, morphEnd});
    }
    const std::span<Node> children = tree.childrenOf(node);
    std::array<float, 4> distances{};
    size_t nearest = 0;
    for (size_t i = 0; i < children.size(); ++i) {
      distances[i] = children[i].bounds.distanceTo(eye);
      if (distances[i] < distances[nearest]) nearest = i;
    }
    for (size_t i = 0; i < children.size(); ++i)
      self(self, children[i ^ nearest], distances[i ^ nearest], planes);
  };
  const BoxTree& patchTree = tree.getPatchTree();
  const auto visitGroup = [&](const auto& self, const BoxTree::Group& group,
                              unsigned planes) -> void {
    if (group.count == 1) {
      Quadtree::Patch& patch = tree.patch(patchTree.getBoxIndices(group)[0]);
      splitRange = detail.ratio * patch.cellSize;
      return visitNode(visitNode, patch.root, patch.root.bounds.distanceTo(eye), planes);
    }
    if (!isInFrustum(group.bounds, planes)) return;
    const BoxTree::Group* children = &patchTree.getGroup(group.firstChild);
    const int nearer =
        children[1].bounds.distanceTo(eye) < children[0].bounds.distanceTo(eye) ? 1 : 0;
    self(self, children[nearer], planes);
    self(self, children[1 - nearer], planes);
  };
  visitGroup(visitGroup, patchTree.getGroup(0), Frustum::kAllPlanes);
}

void selectNodes(Quadtree& tree, const FlatView& view, double pixels, int finestLevel,
                 std::vector<Selected>& selected) {
  const glm::dvec2 low = glm::dvec2(view.origin) / view.cellPixels;
  const glm::dvec2 high = glm::dvec2(view.origin + view.size) / view.cellPixels;
  const auto visit = [&](const auto& self, Node& node) -> void {
    const CellRect& cells = node.cells;
    if (cells.x1 <= low.x || cells.y1 <= low.y || cells.x0 >= high.x || cells.y0 >= high.y) return;
    if (node.level <= finestLevel || node.span() * view.cellPixels <= pixels)
      return selected.push_back({&node});
    for (Node& child : tree.childrenOf(node)) self(self, child);
  };
  visit(visit, tree.patch(view.patch).root);
}

void findRegions(Quadtree& tree, float width, const std::function<bool(const Bounds&)>& isRequired,
                 const std::function<void(std::span<const CellRect>)>& visit) {
  const auto visitNode = [&](const auto& self, Node& node, float cellSize) -> void {
    if (!isRequired(node.bounds)) return;
    const int cells = std::max(node.extent().x, node.extent().y);
    if (cells == 1 || static_cast<float>(cells) * cellSize <= width) return visit({&node.cells, 1});
    for (Node& child : tree.childrenOf(node)) self(self, child, cellSize);
  };
  const BoxTree& patchTree = tree.getPatchTree();
  std::vector<CellRect> patches;
  const auto visitGroup = [&](const auto& self, const BoxTree::Group& group) -> void {
    const std::span<const int> indices = patchTree.getBoxIndices(group);
    if (group.count == 1)
      return visitNode(visitNode, tree.patch(indices[0]).root, tree.patch(indices[0]).cellSize);
    if (!isRequired(group.bounds)) return;
    if (1.4F * group.bounds.radius() > width) {
      for (const int child : {0, 1}) self(self, patchTree.getGroup(group.firstChild + child));
      return;
    }
    patches.clear();
    for (const int index : indices) patches.push_back(tree.patch(index).root.cells);
    visit(patches);
  };
  visitGroup(visitGroup, patchTree.getGroup(0));
}

}  // namespace quadrel

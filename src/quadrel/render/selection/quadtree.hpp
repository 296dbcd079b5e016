// A quadtree for each patch, under a bounding volume hierarchy of the patches.
#pragma once

#include <functional>

#include "quadrel/render/selection/node.hpp"
#include "quadrel/world/geometry/box_tree.hpp"

namespace quadrel {

/// Nodes of 32 cells a side or more always exist. Smaller ones are made when they are asked for,
/// and dropped when they have not been for a while.
class Quadtree {
 public:
  struct Patch {
    Node root;           ///< So coarse that its grid has one quad.
    float cellSize = 0;  ///< Typical, in metres.
  };

  explicit Quadtree(const World& world);

  Patch& patch(int index) { return patches_[index]; }
  /// Each leaf holds one patch.
  const BoxTree& getPatchTree() const { return patchTree_; }
  float getMinAltitude() const;

  /// Valid until the next `beginFrame`. A node of one cell has none.
  std::span<Node> childrenOf(Node& node) {
    node.lastSplit = frame_;
    if (node.childCount == 0) splitLeaf(node);
    return {node.children.get(), node.childCount};
  }

  void beginFrame();
  /// Measures again the nodes that hold changed cells. Then it calls `visit` for each node within
  /// `samples` of its own samples from them.
  void update(const CellRect& changed, bool moved, int samples,
              const std::function<void(Node&)>& visit);

 private:
  void split(Node& node) const;
  void splitLeaf(Node& node);
  void build(Node& node) const;
  void measure(Node& node, bool moved) const;

  const World& world_;
  std::array<uint8_t, 256> overlayNeeds_{};
  std::vector<Patch> patches_;
  BoxTree patchTree_;
  std::vector<Node*> splitLeaves_;
  uint32_t frame_ = 0;
};

}  // namespace quadrel

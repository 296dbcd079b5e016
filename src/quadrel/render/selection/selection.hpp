// Which nodes a view shows, and at which level: continuous distance-dependent level of detail
// (Strugar's CDLOD).
#pragma once

#include "quadrel/render/selection/quadtree.hpp"
#include "quadrel/world/geometry/view.hpp"

namespace quadrel {

struct Detail {
  /// A node is split while it is nearer than this many of its own widths. With less than this least
  /// value, neighbours could differ by more levels than morphing hides.
  static constexpr float kLeastRatio = 2.5F;
  float ratio = kLeastRatio;
  int gridBits = 3;  ///< Log2 of the quads across a node.
  int finestLevel = 0;
  float perspective = 1;         ///< 0 if the distance from the eye does not count.
  float nearest = 0;             ///< Nothing counts as nearer than this, in metres.
  int maxBiasLevels = 0;         ///< How many levels finer the roughest terrain's mesh is.
  bool subdividesCells = false;  ///< Near quads are smaller than a cell, for displacement.

  /// Log2 of the cells across one of a node's quads.
  int quadBitsOf(const Node& node) const {
    return node.exact ? 0 : std::max(node.level - gridBits, subdividesCells ? -gridBits : 0);
  }
};

struct Selected {
  Node* node = nullptr;
  float distance = 0;  ///< From the eye to its box.
  float morphEnd = 0;  ///< Where its grid has become that of the level above.
};

struct Culling {
  float planetRadius = 0;
  float planetCore = 0;        ///< The radius of a ball round the origin that hides all behind it.
  float hiddenBelow = -1e30F;  ///< An altitude.
};

/// Appends the nodes in view, roughly nearest first.
void selectNodes(Quadtree& tree, const View& view, const Detail& detail, const Culling& culling,
                 std::vector<Selected>& selected);

/// Appends the nodes in view that are at most `pixels` wide, or of `finestLevel`.
void selectNodes(Quadtree& tree, const FlatView& view, double pixels, int finestLevel,
                 std::vector<Selected>& selected);

/// See `TileRenderer::findRegions`.
void findRegions(Quadtree& tree, float width, const std::function<bool(const Bounds&)>& isRequired,
                 const std::function<void(std::span<const CellRect>)>& visit);

}  // namespace quadrel

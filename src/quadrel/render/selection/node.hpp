// The unit of culling, level of detail and paging: a square of a patch's quadtree.
#pragma once

#include <memory>
#include <optional>

#include "quadrel/render/residency/atlas.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// A page has this many texels across its node. A node of up to as many cells has all of them on
/// the GPU, and a larger one an even sample.
inline constexpr int kPageBits = 7;
inline constexpr int kPageTexels = 1 << kPageBits;

/// Nodes above this level begin too far away for displacement to show.
inline constexpr int kMaxDisplacedLevel = 3;
/// Ground is wet up to this height above the water, in metres.
inline constexpr float kWetShoreHeight = 0.3F;

/// Bits for what a node's cells need drawn.
enum Need : uint8_t {
  NeedGround = 1,
  NeedBlends = 2,
  NeedOverlays = 4,
  NeedHoles = 8,
  NeedAnimation = 16,
  NeedWater = 32
};

struct Node {
  struct Page {
    Atlas::Handle slot;
    uint32_t look = 0;       ///< Which settings it was filled with. 0 after an edit.
    uint32_t animation = 0;  ///< Which frames of the autotiles it shows.
  };

  int span() const { return 1 << level; }
  glm::ivec2 origin() const { return {cells.x0, cells.y0}; }
  glm::ivec2 extent() const { return {cells.width(), cells.height()}; }
  /// How many steps of 2^`bits` cells cover it. `bits` may be negative.
  glm::ivec2 stepsOf(int bits) const {
    return bits < 0 ? extent() << -bits : (extent() + (1 << bits) - 1) >> bits;
  }

  /// The node whose cells on the GPU include this one's.
  Node& source() { return level >= kPageBits || parent == nullptr ? *this : parent->source(); }
  /// Log2 of the cells from one that is on the GPU to the next.
  int sampleBits() const { return std::max(level - kPageBits, 0); }

  Bounds bounds;  ///< Round every point of its cells.
  glm::vec2 altitudes{0};
  CellRect cells;  ///< Its square, cut to the patch.
  uint8_t level = 0;
  uint8_t needs = 0;
  uint8_t linkedEdges = 0;  ///< A bit for each edge that lies on a link between patches.
  /// Every cell is drawn at any distance, so patches meet with no skirt, which on a sharp edge or
  /// a thin wall would stick out.
  bool exact = false;
  uint8_t childCount = 0;
  Node* parent = nullptr;
  std::unique_ptr<Node[]> children;

  // What the GPU holds for it.
  std::array<Atlas::Handle, 2> grids;  ///< For the view, and for shadows.
  int8_t biasLevels = 0;               ///< Of the grid for the view.
  Atlas::Handle samples;
  bool cellsCurrent = false;
  bool pointsCurrent = false;
  std::optional<CellRect> edited;  ///< If its points are out of date only round these cells.
  std::array<Page, 2> pages;       ///< Unlit and lit.
  uint32_t lastSplit = 0;
};

}  // namespace quadrel

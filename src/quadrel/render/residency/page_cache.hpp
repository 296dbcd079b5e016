// Finished ground, kept from frame to frame: a virtual texture that the tile shader fills.
//
// A lit page holds colour and the shape that light needs, and no light. A pixel of it costs two
// fetches, where the tile shader takes up to twenty. As in most virtual textures, the atlas has no
// mipmaps: a lit page keeps its half-size level at its right, and its quarter-size one under that.
#pragma once

#include "quadrel/render/drawing/batches.hpp"
#include "quadrel/render/residency/cell_atlas.hpp"
#include "quadrel/render/selection/selection.hpp"

namespace quadrel {

class PageCache {
 public:
  PageCache(const World& world, CellAtlas& cells) : world_(world), cells_(cells) {}

  /// Pages that were filled with other settings are out of date. Without `lighting` it serves unlit
  /// pages, which are for flat views and have no borders or mipmaps.
  void beginFrame(const RenderSettings& settings, const Lighting* lighting, double seconds,
                  glm::ivec2 viewSize);

  /// Gives each node a page: its own if the budget allows, and otherwise a coarser one. Returns how
  /// many are left waiting.
  int require(std::span<Node* const> nodes, int budget, std::vector<AtlasWindow>& windows);

  /// Draws the pages that are new, whose cells must be uploaded. Returns how many.
  int fill(Quads& quads, gl::ProgramSet& programs);
  /// Forgets them instead.
  void abandon();
  void bind(Filtering filtering) const;

  Atlas places{1024};

 private:
  /// All that a page depends on, besides the world.
  using Look =
      std::tuple<float, float, bool, bool, bool, Filtering, float, glm::vec4, PointOptions>;

  Node::Page& pageOf(Node& node) const { return node.pages[lit_ ? 1 : 0]; }
  bool isUsable(Node& node);
  bool isCurrent(Node& node);
  void order(Node& node);
  AtlasWindow windowOf(const Node& node, Node& owner);

  const World& world_;
  CellAtlas& cells_;
  bool lit_ = false;
  std::array<Look, 2> looks_;
  std::array<uint32_t, 2> lookNumbers_{1, 1};
  uint32_t animation_ = 0;
  std::vector<Node*> ordered_;
  std::vector<CellQuad> jobs_;
  std::vector<std::pair<int, size_t>> wanted_;
  std::array<gl::Texture, 2> textures_;
  gl::Framebuffer target_;
};

}  // namespace quadrel

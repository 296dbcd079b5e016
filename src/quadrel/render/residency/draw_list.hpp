// The part of a frame that draws nothing: which nodes show, and where in the atlases their data is.
#pragma once

#include "quadrel/render/residency/grid_atlas.hpp"
#include "quadrel/render/residency/page_cache.hpp"
#include "quadrel/render/selection/lod_bias_map.hpp"

namespace quadrel {

/// Whether lit ground near the eye is displaced.
bool isDisplaced(const World& world, const RenderSettings& settings);

class DrawList {
 public:
  explicit DrawList(const World& world)
      : tree(world),
        lodBias(world),
        positions(world),
        cells(world),
        pages(world, cells),
        world_(world) {}

  void beginFrame(const RenderSettings& settings, const Lighting* lighting, double seconds,
                  glm::ivec2 size);
  /// Each makes `instances`, and returns the detail that they have.
  Detail place(const View& view, const Lighting* lighting, const RenderSettings& settings);
  Detail placeCasters(const View& light, float quadMetres);
  /// Makes `flatQuads`. Pages serve where a texel of them is exactly a pixel.
  void place(const FlatView& view, const RenderSettings& settings);

  Quadtree tree;
  LodBiasMap lodBias;
  GridAtlas positions;
  CellAtlas cells;
  PageCache pages;
  std::vector<GridInstance> instances;
  std::vector<CellQuad> flatQuads;
  bool flatPagesShrink = false;  ///< Whether their texels are smaller than pixels.
  int pagesWaiting = 0;

 private:
  /// Runs `place(coarseness)` until all that it asks for fits in the atlases.
  template <typename Place>
  void placeAll(const Place& place);
  void placeGrids(const View& view, const Lighting* lighting, const RenderSettings& settings,
                  Detail detail);
  /// Returns how many levels finer the grid of `item` must be, so that every vertex of it can
  /// follow `lodBias`.
  int countBiasLevels(const Selected& item, const Detail& detail) const;
  void placeQuads(const FlatView& view, const RenderSettings& settings, float coarseness);

  const World& world_;
  std::pair<int, bool> gridLayout_;  ///< What the grids in `positions` depend on.

  // Kept for their memory.
  std::vector<Selected> selected_;
  std::vector<Node*> paged_;
  std::vector<size_t> pagedInstances_;
  std::vector<AtlasWindow> windows_;
};

}  // namespace quadrel

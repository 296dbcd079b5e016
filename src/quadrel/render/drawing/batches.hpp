// Instanced drawing of the ground, with one draw call for each batch.
#pragma once

#include "quadrel/render/drawing/programs.hpp"
#include "quadrel/render/selection/selection.hpp"

namespace quadrel {

/// A run of instances that one call draws.
struct Batch {
  int key = 0;
  int first = 0;
  int count = 0;
};

inline constexpr int kMostGridBits = 6;

/// The attributes of `ground.vert`.
struct GridInstance {
  /// `grid` is the node's position in the atlas of positions. `quadBits` is `biasLevels` less than
  /// its distance alone would make it.
  static GridInstance of(const Selected& item, int quadBits, int biasLevels, glm::ivec2 grid,
                         Pass pass);

  glm::u16vec4 grid{0};  ///< Its positions' place, and its extent in cells.
  AtlasWindow window;
  float morphEnd = 0;
  uint8_t quadBits = 0;  ///< Plus `kMostGridBits`, since it can be negative.
  uint8_t linkedEdges = 0;
  uint8_t cascadeAndBias = 0;  ///< The nearest cascade that it is in, plus 4 times `biasLevels`.
  uint8_t key = 0;             ///< Its pass, its grid and whether it has a skirt.
};

/// Draws nodes in 3D, as instances of a few constant square grids.
class Grids {
 public:
  Grids();

  void set(std::span<const GridInstance> instances);
  void draw(gl::ProgramSet& programs) const;

 private:
  struct Indices {
    int first = 0;
    std::array<int, 2> counts{};  ///< Without the skirt, and with it.
  };

  gl::Mesh mesh_;
  std::array<Indices, kMostGridBits + 1> grids_;
  std::vector<GridInstance> sorted_;
  std::vector<Batch> batches_;
};

/// The attributes of `quad.vert`. Rectangles are left, top, right and bottom.
struct CellQuad {
  /// `cells` count from the node's top left.
  static CellQuad of(glm::vec4 pixels, glm::vec4 cells, const AtlasWindow& window, Pass pass) {
    return {pixels, glm::vec4(window.origin, window.origin) + cells * window.texelsPerCell,
            window.slot, static_cast<uint16_t>(1 / window.texelsPerCell),
            static_cast<uint16_t>(pass)};
  }

  glm::vec4 target{0};  ///< In pixels.
  glm::vec4 source{0};  ///< In samples, or for `Pass::FlatPaged` in texels of the pages.
  glm::u16vec4 slot{0};
  uint16_t stride = 1;  ///< Cells from one sample to the next.
  uint16_t key = 0;     ///< Its `Pass`.
};

/// Draws axis-aligned rectangles of ground: the flat view, and pages as they are filled.
class Quads {
 public:
  Quads();

  /// `size` is the target's. With `topFirst`, its top row is the first in the framebuffer.
  void set(std::span<const CellQuad> quads, glm::vec2 size, bool topFirst);
  void draw(gl::ProgramSet& programs) const;

 private:
  gl::Mesh mesh_;
  std::vector<CellQuad> sorted_;
  std::vector<Batch> batches_;
};

}  // namespace quadrel

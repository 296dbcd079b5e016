// Textures that cells share. Each material has one that repeats. A cell with a transition or an
// overlay has a place in an atlas, as do all that look like it.
#pragma once

#include "quadrel/art/compositor.hpp"
#include "quadrel/formats/gltf/glb_document.hpp"
#include "quadrel/world/vegetation/plant_list.hpp"

namespace quadrel {

class GlbTiles {
 public:
  /// A square of a texture.
  struct Window {
    int material = 0;  ///< In the document.
    glm::vec2 centre{0};
    glm::vec2 size{0};
    Rotation rotation;

    glm::vec2 uvOf(Vertex vertex) const;
  };

  /// Draws the textures, and adds their materials to the document. Without `cellPixels`, rare looks
  /// are made smaller to keep within a budget. If `plants` is given, the ground takes the colour of
  /// the plants that it omits.
  GlbTiles(GlbDocument& document, const World& world, std::optional<float> cellPixels,
           const PlantList* plants, const Progress& progress);

  /// For a cell that shows a single material and nothing else.
  std::optional<Corner> plainCornerOf(CellRef cell) const;
  /// Whether a plain cell can take its part of the repeating texture. It cannot if that may be part
  /// of a large tile whose other parts are not shown.
  bool repeatsOver(CellRef cell) const;
  /// For any cell that does not. Nothing for a hole.
  std::optional<Window> windowOf(CellRef cell) const;

  /// The document's material for a repeating texture, and how much of that lies along a cell.
  int repeatingOf(int material) const { return repeating_[material]; }
  double uvStepOf(int material) const;

  /// The texels a metre.
  std::string summary() const;

 private:
  /// A `CellContents` as numbers, so that looks of the same materials sort together.
  using Key = std::array<uint16_t, sizeof(CellContents) / 2>;
  struct Entry {
    size_t uses = 0;
    int pixels = 0;
    Window window;
  };

  /// The look that stands for a cell's, and how it is turned in that cell.
  std::pair<Key, Rotation> keyOf(CellRef cell) const;
  void countLooks();
  void shrinkRareLooks();
  void addRepeating(GlbDocument& document, std::optional<float> cellPixels);
  void addAtlases(GlbDocument& document, const Progress& progress);
  GlbMaterial materialOf(std::string name, const TileArt& picture, bool repeats) const;

  const World& world_;
  const Bank& bank_;
  CellCompositor compositor_;
  bool pixelArt_;
  int cellPixels_;
  bool exactEdges_ = true;  ///< Otherwise masks and clearances are simplified, for fewer looks.
  std::vector<int> repeating_;
  glm::vec2 densities_{1e30F, 0};  ///< The least and the most of those, in texels a metre.
  std::map<Key, Entry> looks_;
};

}  // namespace quadrel

// Layer blending on the CPU, for exports and thumbnails. It matches `shaders/cells.glsl`.
#pragma once

#include <functional>
#include <map>

#include "quadrel/art/art.hpp"
#include "quadrel/base/limits.hpp"

namespace quadrel {

/// Transforms `vector` from a cell's frame to that of an image that is drawn at `rotation`.
template <typename Vector>
Vector rotateUv(Vector vector, Rotation rotation) {
  if ((rotation.index() & 1) != 0) vector = {-vector.y, vector.x};
  return (rotation.index() & 2) != 0 ? -vector : vector;
}

/// The visible fraction of each layer of `cell` at `uv`, without height blending. The fractions sum
/// to 1 unless the cell is empty.
std::array<float, kMaxLayers> computeLayerWeights(const Bank& bank, const Cell& cell, glm::vec2 uv);

/// Renders `layer` unlit, with its opacity as alpha. If `cellSize` is given in metres, a material
/// that has a width of its own repeats the nearest whole number of times.
Image renderLayer(const Bank& bank, Layer layer, float cellSize = 0);

/// All that the appearance of a cell depends on.
struct CellContents {
  Cell cell;
  std::array<OverlayCell, limits::kOverlays> overlays{};
};

/// Blends the layers and overlays of single cells, as a lit view does before it applies light.
class CellCompositor {
 public:
  /// The ground takes the canopy colour of the plants for which `isBakedIn` returns true.
  CellCompositor(Art art, float cellSize, const std::function<bool(const Growth&)>& isBakedIn);

  /// Blends the canopy colour of `material` into `colours`, and leaves their alpha unchanged.
  void applyCanopy(Image& colours, int material) const;
  /// Caches the images that `render` needs for the same arguments. It is not thread-safe.
  void prepare(const CellContents& contents, int resolution);
  /// Returns colours with straight alpha, and normals, of `resolution` pixels a side.
  TileArt render(const CellContents& contents, int resolution) const;

 private:
  void renderGround(const Cell& cell, TileArt& target) const;

  Art art_;
  float cellSize_;
  std::vector<glm::vec4> canopies_;
  std::map<std::pair<int, int>, TileArt> images_;  ///< By image index and resolution.
};

}  // namespace quadrel

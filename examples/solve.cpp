// The solver alone, with no art and no OpenGL: from a material at each corner to layered tiles.
#include <quadrel/tiling/audit.hpp>
#include <quadrel/tiling/solver.hpp>

#include <cmath>
#include <cstdio>

int main() {
  using namespace quadrel;
  MaterialTiles material;  // One plain tile, and a mask for each transition shape.
  for (int shape = 0; shape < kShapeCount; ++shape)
    material.transitions.push_back({.shape = shape, .image = 0, .mask = shape, .maskTurn = {}});
  const TileSet tiles({material, material, material});

  const Surface surface(48, 16);
  CornerField corners(surface.pointCount());
  for (size_t index = 0; index < corners.size(); ++index) {
    const CellRef point = surface.pointAt(index);
    const double distance = std::hypot(point.x - 24, 3 * (point.y - 8));
    corners[index] = Corner(distance < 10 ? 2 : distance < 20 ? 1 : 0);
  }
  std::vector<Cell> cells(surface.cellCount());
  solveGround(surface, tiles, /*seed=*/1, corners, cells);

  for (size_t index = 0; index < cells.size(); ++index) {
    const Cell& cell = cells[index];
    std::putchar(cell.layerCount() > 1 ? '+' : "~.#"[tiles[cell.layers[0]].material]);
    if (surface.cellAt(index).x == surface.patch(0).width - 1) std::putchar('\n');
  }
  return audit(surface, tiles, cells).faults() == 0 ? 0 : 1;
}

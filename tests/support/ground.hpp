// Small surfaces and solved ground for the tiling tests.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "quadrel/tiling/audit.hpp"
#include "quadrel/tiling/painter.hpp"
#include "quadrel/tiling/quad_mesh.hpp"
#include "quadrel/tiling/solver.hpp"
#include "support/check.hpp"

namespace quadrel::test {

/// Every material has three small tiles and all transitions. All but material 1 have two large
/// ones.
inline TileSet tilesFor(int materialCount) {
  std::vector<MaterialTiles> materials(materialCount, {.small = 3, .large = 2});
  materials[1].large = 0;
  for (MaterialTiles& material : materials) {
    for (int shape = 0; shape < kShapeCount; ++shape) {
      for (int variant = 0; variant < 2; ++variant) {
        material.transitions.push_back({shape, variant, kShapes[shape].base, kShapes[shape].turn});
      }
    }
  }
  return TileSet(materials);
}

/// The same quad, with what was corner 0 now corner `turn`.
inline Quad turned(Quad quad, Rotation turn) {
  std::ranges::rotate(quad.vertices, quad.vertices.begin() + (4 - turn.index()) % 4);
  if (turn.index() % 2 == 1) std::swap(quad.size.width, quad.size.height);
  return quad;
}

/// `count` quads round vertex 0, each with its corner 0 there.
inline std::vector<Quad> star(int count, int side) {
  std::vector<Quad> quads;
  quads.reserve(count);
  for (int i = 0; i < count; ++i)
    quads.push_back({{0, 1 + i, 100 + i, 1 + (i + 1) % count}, {side, side}});
  return quads;
}

/// A closed prism over a polygon, with caps of `count` quads: points of 3 and of `count` cells.
inline std::vector<Quad> prism(int count, int side) {
  std::vector<Quad> quads = star(count, side);
  for (int i = 0; i < count; ++i) {
    const auto [centre, a, b, c] = quads[i].vertices;
    quads.push_back({{centre + 200, c + 200, b + 200, a + 200}, {side, side}});
    quads.push_back({{b, a, a + 200, b + 200}, {side, side}});
    quads.push_back({{c, b, b + 200, c + 200}, {side, side}});
  }
  return quads;
}

inline std::vector<Quad> torus(int width, int height) {
  const auto vertex = [](int x, int y) { return y % 3 * 3 + x % 3; };
  std::vector<Quad> quads;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      quads.push_back({{vertex(x, y), vertex(x, y + 1), vertex(x + 1, y + 1), vertex(x + 1, y)},
                       {width, height}});
    }
  }
  return quads;
}

inline constexpr int kMeshKinds = 9;

/// One of a family of awkward surfaces, with random frames and some patches cut in two.
inline Surface randomSurface(int kind, Random& random) {
  const int side = 2 * random.between(2, 5);
  if (kind == 0) return {random.between(1, 40), random.between(1, 40)};
  if (kind == 1) {  // A torus of one patch.
    return {{{side, side + 1}},
            {{{{{0, Edge(0)}, {0, Edge(2)}}}, side + 1}, {{{{0, Edge(1)}, {0, Edge(3)}}}, side}}};
  }
  const std::array meshes{cubeQuads(side), torus(side, side + 2), star(3, side), star(5, side),
                          prism(5, side),  prism(6, side),        prism(8, side)};
  std::vector<Quad> quads = meshes[kind - 2];
  std::vector<Split> splits;
  for (int cut = 0; cut < 2; ++cut) {
    Quad& whole = quads[cut == 0 ? 0 : quads.size() / 2];
    const auto [a, b, c, d] = whole.vertices;
    const auto middleOf = [&](int from, int to) {
      for (const Split& split : splits) {
        if (split.a == to && split.b == from) return split.middle;
      }
      return splits.emplace_back(Split{from, to, 1000 + static_cast<int>(splits.size())}).middle;
    };
    const int left = middleOf(a, b);
    const int right = middleOf(c, d);
    whole = {{a, left, right, d}, {whole.size.width, whole.size.height / 2}};
    quads.push_back({{left, b, c, right}, whole.size});
  }
  for (Quad& quad : quads) quad = turned(quad, Rotation(random.below(4)));
  return surfaceOfQuads(quads, splits);
}

inline CornerField whiteNoise(const Surface& surface, Random& random, int materials,
                              int rotations) {
  CornerField field(surface.pointCount());
  for (Corner& corner : field) {
    // Apart, because compilers differ in the order that they evaluate arguments.
    const int material = random.below(materials);
    corner = Corner(material, Rotation(random.below(rotations)));
  }
  return field;
}

/// Eight materials in bands, as a height map would give them.
inline CornerField smoothNoise(const Surface& surface, double phase) {
  CornerField field(surface.pointCount());
  for (size_t index = 0; index < field.size(); ++index) {
    const double x = surface.pointAt(index).x * 0.6;
    const double y = surface.pointAt(index).y * 0.6;
    const double wave = std::sin(x * 0.21 + phase + 2 * std::sin(y * 0.13)) +
                        std::sin(y * 0.17 - x * 0.06 + 2 * phase) +
                        0.3 * std::sin(x * 0.9 + y * 0.7);
    field[index] = Corner(std::clamp(static_cast<int>(4 + wave * 1.8), 0, 7));
  }
  return field;
}

/// Solved ground, with a painter.
struct Ground {
  static constexpr uint32_t kSeed = 7;

  Ground(Surface shape, CornerField field) : surface(std::move(shape)), corners(std::move(field)) {
    std::vector<Cell> solved(surface.cellCount());
    repaired = solveGround(surface, tiles, kSeed, corners, solved);
    cells = {surface, std::move(solved)};
  }
  explicit Ground(const Surface& shape) : Ground(shape, RotationField(shape).corners()) {}

  const Cell& at(CellRef cell) const { return cells.get(cell); }
  Corners cornersAt(CellRef cell) const { return *tiles.cornersOf(at(cell)); }
  Audit check() const { return audit(surface, tiles, cells); }
  GroundEdit place(const std::vector<CellRef>& targets, const Paint& paint) {
    return painter.place(carryTurns(surface, targets), paint);
  }

  TileSet tiles = tilesFor(8);
  Surface surface;
  CornerField corners;
  CellChannel<Cell> cells;
  size_t repaired = 0;
  Painter painter{surface, tiles, kSeed, cells};
};

}  // namespace quadrel::test

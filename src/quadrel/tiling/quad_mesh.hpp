#pragma once

#include <array>
#include <span>
#include <vector>

#include "quadrel/tiling/surface.hpp"

namespace quadrel {

/// A patch named by the mesh vertices at its corners 0 to 3.
struct Quad {
  std::array<int, 4> vertices{};
  PatchSize size;
};

/// Says that `middle` lies half way along the edge from `a` to `b`, which may then meet two
/// patches.
struct Split {
  int a = 0;
  int b = 0;
  int middle = 0;
};

/// Links the quads that share an edge. Throws if their numbers of cells along it differ.
Surface surfaceOfQuads(std::span<const Quad> quads, std::span<const Split> splits = {});

/// The quads of a cube, each `side` cells square. Bits 0, 1 and 2 of a vertex are its x, y and z.
std::vector<Quad> cubeQuads(int side);

}  // namespace quadrel

// Small meshes, and what must hold of every world that is made from one.
#pragma once

#include <glm/gtc/constants.hpp>

#include "quadrel/formats/mesh/mesh_file.hpp"
#include "quadrel/mesh/mesh_world.hpp"
#include "quadrel/tiling/audit.hpp"
#include "quadrel/world/editor.hpp"
#include "quadrel/world/regions.hpp"
#include "support/files.hpp"

namespace quadrel::test {

/// Face i stands on line i + 1.
struct Model {
  std::vector<glm::vec3> vertices;
  std::vector<std::vector<int>> faces;

  int add(glm::vec3 vertex) {
    vertices.push_back(vertex);
    return static_cast<int>(vertices.size()) - 1;
  }

  InputMesh file(const std::string& material = "") const {
    InputMesh made{.name = "model.obj", .materials = {material}};
    made.mesh.positions = vertices;
    for (const std::vector<int>& face : faces)
      made.mesh.addFace(face, {0, made.mesh.faceCount() + 1});
    return made;
  }

  Loaded load(const MeshOptions& options, const std::string& material = "") const {
    return worldOfMesh(file(material), builtIn().all(), options);
  }
};

/// Quads over `place(u, v)`, each from 0 to 1. It is closed wherever its ends meet.
template <typename Place>
Model sheetOf(int columns, int rows, const Place& place) {
  Model model;
  forEachCell({0, 0, 0, columns + 1, rows + 1}, [&](CellRef at) {
    model.add(place(static_cast<float>(at.x) / columns, static_cast<float>(at.y) / rows));
  });
  forEachCell({0, 0, 0, columns, rows}, [&](CellRef at) {
    const int first = at.y * (columns + 1) + at.x;
    model.faces.push_back({first, first + 1, first + columns + 2, first + columns + 1});
  });
  return model;
}

inline glm::vec3 aroundZ(float turns, float radius, float height) {
  const float angle = glm::two_pi<float>() * turns;
  return {radius * std::cos(angle), radius * std::sin(angle), height};
}

inline Model ringOf(int columns, int rows) {
  return sheetOf(columns, rows, [](float u, float v) {
    const glm::vec3 tube = aroundZ(v, 3, 0);
    return aroundZ(u, 8 + tube.x, tube.y);
  });
}

inline Model ballOf(int columns, int rows) {
  return sheetOf(columns, rows, [](float u, float v) {
    const glm::vec3 arc = aroundZ(v / 2, 6, 0);
    return aroundZ(u, arc.y, -arc.x);
  });
}

inline Model fieldOf(int columns, int rows) {
  return sheetOf(columns, rows,
                 [=](float u, float v) { return glm::vec3(2 * u * columns, 2 * v * rows, 0); });
}

/// From -1 to 1.
inline Model cubeModel() {
  Model model{
      .faces = {
          {6, 4, 5, 7}, {4, 0, 1, 5}, {5, 1, 3, 7}, {7, 3, 2, 6}, {6, 2, 0, 4}, {0, 2, 3, 1}}};
  for (int i = 0; i < 8; ++i) model.add(glm::vec3(i & 1, i >> 1 & 1, i >> 2) * 2.F - 1.F);
  return model;
}

inline bool tells(const Loaded& loaded, std::string_view words) {
  return std::ranges::any_of(loaded.notices, [&](const std::string& notice) {
    return notice.find(words) != std::string::npos;
  });
}

template <typename Visit>
void forEachPosition(const World& world, const Visit& visit) {
  for (size_t point = 0; point < world.surface.pointCount(); ++point)
    visit(world.geometry.positionAt(world.surface, world.surface.pointAt(point)));
}

struct Joints {
  int open = 0;      ///< Edges of cells.
  float widest = 0;  ///< The widest gap between linked cells.
};

inline Joints jointsOf(const World& world) {
  const auto at = [&](CellRef cell, Vertex vertex) {
    const Offset offset = offsetOf(vertex);
    return world.geometry.positionAt(world.surface,
                                     {cell.patch, cell.x + offset.x, cell.y + offset.y});
  };
  Joints joints;
  for (size_t index = 0; index < world.surface.cellCount(); ++index) {
    const CellRef cell = world.surface.cellAt(index);
    for (const Edge edge : Edge::all()) {
      const std::optional<Neighbour> next = world.surface.across(cell, edge);
      joints.open += next ? 0 : 1;
      if (!next || next->crossing == kWithinPatch) continue;
      const float gap = glm::distance(at(cell, startOf(edge)), at(next->cell, endOf(next->edge)));
      if (!(gap <= joints.widest)) joints.widest = gap;
    }
  }
  return joints;
}

inline size_t faultsIn(const World& world) {
  return audit(world.surface, world.tiles(), world.ground).faults();
}

inline void paintAtRandom(World& world, Random& random, int strokes) {
  Editor editor(world);
  for (int stroke = 0; stroke < strokes; ++stroke) {
    const CellRef cell = world.surface.cellAt(random.below(static_cast<int>(world.ground.size())));
    const Corner corner(random.below(world.tiles().materialCount()), Rotation(random.below(4)));
    CHECK_FALSE(
        editor.paint(brushAt(world.surface, {cell}, random.below(5), BrushShape::Round), {corner}));
    editor.endStroke();
  }
}

/// It has no crack and no fault, before and after strokes.
inline void checkSound(World& world, Random& random) {
  CHECK(jointsOf(world).widest < 1e-4F);
  CHECK(faultsIn(world) == 0);
  paintAtRandom(world, random, 6);
  CHECK(faultsIn(world) == 0);
}

}  // namespace quadrel::test

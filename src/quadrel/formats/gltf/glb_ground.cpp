// Ground made of shared tiles. Cells of one material merge where they are flat enough, and a large
// quad is a fan through its small neighbours' corners, so that there are no cracks.
#include <fmt/core.h>

#include <unordered_map>

#include "quadrel/art/compositor.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/gltf/glb_scene.hpp"

namespace quadrel {
namespace {

constexpr int kChunkSide = 128;
constexpr int kLargestSquare = 32;

/// How a repeating texture lies on a cell. A cliff takes it from the side, as in the renderer.
struct Drape {
  enum class From : uint8_t { Nowhere, Above, AlongX, AlongY };

  Corner corner;
  From from = From::Nowhere;
  bool operator==(const Drape&) const = default;
};

struct Square {
  CellRef first;
  int side = 1;
  Drape drape;

  CellRef cornerAt(Vertex vertex) const {
    return {first.patch, first.x + side * offsetOf(vertex).x, first.y + side * offsetOf(vertex).y};
  }
};

struct Chunk {
  std::vector<CellRect> cells;
  std::vector<Square> squares;
};

/// Splits large patches, and groups small ones.
std::vector<Chunk> partitionIntoChunks(const Surface& surface) {
  std::vector<Chunk> chunks;
  int remainingCellCount = 0;
  for (int patch = 0; patch < surface.patchCount(); ++patch) {
    forEachBlock(surface.wholePatch(patch), kChunkSide, [&](const CellRect& block) {
      if (remainingCellCount < block.width() * block.height() || block.x0 + block.y0 > 0) {
        chunks.emplace_back();
        remainingCellCount = kChunkSide * kChunkSide;
      }
      remainingCellCount -= block.width() * block.height();
      chunks.back().cells.push_back(block);
    });
  }
  return chunks;
}

/// Cuts cells into the squares of a quadtree.
class SquareCutter {
 public:
  SquareCutter(const World& world, const GlbTiles& tiles, const CellRect& cells,
               std::vector<Square>& squares)
      : world_(world), cells_(cells), drapes_(cells.width(), cells.height()), squares_(squares) {
    forEachCell(cells, [&](CellRef at) {
      drapes_.at(at.x - cells.x0, at.y - cells.y0) = drapeOf(tiles, at);
    });
  }

  void cut(CellRef first, int side) {
    if (first.x >= cells_.x1 || first.y >= cells_.y1) return;
    const Square square{first, side, drapes_.at(first.x - cells_.x0, first.y - cells_.y0)};
    if (side == 1 || (isOnePiece(square) && isFlat(square))) return squares_.push_back(square);
    for (const Vertex vertex : Vertex::all())
      cut(Square{first, side / 2}.cornerAt(vertex), side / 2);
  }

 private:
  Drape drapeOf(const GlbTiles& tiles, CellRef cell) const {
    constexpr float kCliff = 1.15F;
    const std::optional<Corner> corner = tiles.plainCornerOf(cell);
    if (!corner) return {};
    if (!world_.geometry.heights.empty()) {
      const auto at = [&](int vertex) {
        return world_.geometry.getHeight(getCornerPoint(cell, Vertex(vertex)));
      };
      const float acrossX = std::abs(at(2) + at(3) - at(0) - at(1));
      const float acrossY = std::abs(at(1) + at(2) - at(0) - at(3));
      if (std::max(acrossX, acrossY) > 2 * kCliff * world_.geometry.cellSize)
        return {Corner(corner->material()),
                acrossX > acrossY ? Drape::From::AlongX : Drape::From::AlongY};
    }
    return tiles.repeatsOver(cell) ? Drape{*corner, Drape::From::Above} : Drape{};
  }

  /// A user's mesh keeps all its cells.
  bool isOnePiece(const Square& square) const {
    const CellRef last = square.cornerAt(Vertex(2));
    if (square.side > kLargestSquare || square.drape.from == Drape::From::Nowhere ||
        last.x > cells_.x1 || last.y > cells_.y1 || !world_.capabilities.simplification)
      return false;
    for (int y = square.first.y; y < last.y; ++y) {
      const Drape* row = &drapes_.at(square.first.x - cells_.x0, y - cells_.y0);
      if (std::count(row, row + square.side, square.drape) < square.side) return false;
    }
    return true;
  }

  /// Whether its two triangles pass close to every point, in place and in tint.
  bool isFlat(const Square& square) const {
    constexpr float kTintStray = 8;
    const Geometry& geometry = world_.geometry;
    // In metres, so that no plant floats. Deep water hides ten times as much.
    const float stray = std::min(0.04F * geometry.cellSize, 0.08F);
    const auto shapeAt = [&](CellRef point) {
      return glm::mat2x3(geometry.positionAt(world_.surface, point),
                         glm::vec3(world_.getTint(point)));
    };
    std::array<glm::mat2x3, 4> corners{};
    for (const Vertex vertex : Vertex::all())
      corners[vertex.index()] = shapeAt(square.cornerAt(vertex));
    for (int y = 0; y <= square.side; ++y) {
      for (int x = 0; x <= square.side; ++x) {
        const CellRef point{square.first.patch, square.first.x + x, square.first.y + y};
        const glm::vec2 part = glm::vec2(x, y) / static_cast<float>(square.side);
        const glm::mat2x3 drawn = x + y < square.side
                                      ? corners[0] + (corners[3] - corners[0]) * part.x +
                                            (corners[1] - corners[0]) * part.y
                                      : corners[2] + (corners[1] - corners[2]) * (1 - part.x) +
                                            (corners[3] - corners[2]) * (1 - part.y);
        const glm::mat2x3 exact = shapeAt(point);
        const float leeway =
            std::clamp(world_.waterLevelAt(point) - geometry.altitudeOf(exact[0]), 1.F, 10.F);
        if (glm::distance(drawn[0], exact[0]) > leeway * stray ||
            glm::distance(drawn[1], exact[1]) > leeway * kTintStray)
          return false;
      }
    }
    return true;
  }

  const World& world_;
  CellRect cells_;
  Grid<Drape> drapes_;
  std::vector<Square>& squares_;
};

/// The points that must be vertices: the squares' corners, and all on a link between patches.
std::vector<bool> verticesOf(const Surface& surface, std::span<const Chunk> chunks) {
  std::vector<bool> used(surface.pointCount());
  for (const Chunk& chunk : chunks) {
    for (const Square& square : chunk.squares)
      for (const Vertex vertex : Vertex::all())
        used[surface.pointIndexOf(square.cornerAt(vertex))] = true;
  }
  for (int patch = 0; patch < surface.patchCount(); ++patch) {
    for (const Edge edge : Edge::all()) {
      for (int i = 0; surface.hasLinks(patch, edge) && i < surface.patch(patch).along(edge); ++i)
        used[surface.pointIndexOf(surface.cellAlong(patch, edge, i), startOf(edge))] = true;
    }
  }
  return used;
}

/// One chunk's triangles, in a part for each material.
class ChunkMesher {
 public:
  ChunkMesher(const World& world, const GlbTiles& tiles, const std::vector<bool>& used)
      : world_(world), tiles_(tiles), used_(used) {}

  std::vector<GlbPart> partsOf(const Chunk& chunk) {
    origin_ = {chunk.cells[0].x0, chunk.cells[0].y0};
    for (const Square& square : chunk.squares)
      square.drape.from == Drape::From::Nowhere ? addCell(square) : addDraped(square);
    std::vector<GlbPart> parts;
    parts.reserve(meshes_.size());
    for (auto& [material, mesh] : meshes_) parts.push_back({std::move(mesh), material});
    return parts;
  }

 private:
  /// Its diagonal is the renderer's, on which plants stand.
  void addQuad(GlbMesh& mesh) const {
    for (const int corner : {0, 1, 3, 1, 2, 3}) mesh.indices.push_back(outline_[corner]);
  }

  void addCell(const Square& square) {
    const std::optional<GlbTiles::Window> window = tiles_.windowOf(square.first);
    if (!window) return;
    GlbMesh& mesh = meshes_[window->material];
    outline_.clear();
    for (const Vertex vertex : Vertex::all())
      outline_.push_back(mesh.addPoint(world_, square.cornerAt(vertex), window->uvOf(vertex)));
    addQuad(mesh);
  }

  glm::vec2 uvAt(CellRef point, Drape drape) const {
    const double step = tiles_.uvStepOf(drape.corner.material());
    const auto project = [&](glm::dvec2 at, double height) {
      return step * (drape.from == Drape::From::Above
                         ? rotateUv(at, drape.corner.rotation())
                         : glm::dvec2(drape.from == Drape::From::AlongX ? at.y : at.x,
                                      -height / world_.geometry.cellSize));
    };
    // Whole repeats are taken off, which keeps the numbers small and so exact.
    return project({point.x, point.y}, world_.geometry.getHeight(point)) -
           glm::floor(project(origin_, 0));
  }

  void addDraped(const Square& square) {
    const Drape drape = square.drape;
    GlbMesh& mesh = meshes_[tiles_.repeatingOf(drape.corner.material())];
    const auto vertexOf = [&](CellRef point) {
      const uint64_t place = world_.surface.pointIndexOf(point);
      const auto [entry, isNew] =
          known_.try_emplace(place << 16 | drape.corner.bits << 8 | static_cast<int>(drape.from));
      if (isNew) entry->second = mesh.addPoint(world_, point, uvAt(point, drape));
      return entry->second;
    };
    outline_.clear();
    for (const Edge edge : Edge::all()) {
      const Offset step = stepAcross(edge + kQuarterTurn);
      CellRef point = square.cornerAt(startOf(edge));
      for (int i = 0; i < square.side; ++i, point.x += step.x, point.y += step.y)
        if (used_[world_.surface.pointIndexOf(point)]) outline_.push_back(vertexOf(point));
    }
    if (outline_.size() == 4) return addQuad(mesh);
    const uint32_t hub = vertexOf(Square{square.first, square.side / 2}.cornerAt(Vertex(2)));
    for (size_t i = 0; i < outline_.size(); ++i)
      mesh.indices.insert(mesh.indices.end(),
                          {hub, outline_[i], outline_[(i + 1) % outline_.size()]});
  }

  const World& world_;
  const GlbTiles& tiles_;
  const std::vector<bool>& used_;
  glm::dvec2 origin_{0};
  std::map<int, GlbMesh> meshes_;
  std::unordered_map<uint64_t, uint32_t> known_;
  std::vector<uint32_t> outline_;
};

}  // namespace

void addTiledGround(GlbDocument& document, int parent, const World& world, const GlbTiles& tiles,
                    const Progress& progress) {
  constexpr size_t kChunksAtOnce = 16;
  std::vector<Chunk> chunks = partitionIntoChunks(world.surface);
  parallelFor(static_cast<int>(chunks.size()), [&](int index) {
    for (const CellRect& cells : chunks[index].cells)
      SquareCutter(world, tiles, cells, chunks[index].squares)
          .cut({cells.patch, cells.x0, cells.y0}, kChunkSide);
  });
  const std::vector<bool> used = verticesOf(world.surface, chunks);
  for (size_t first = 0; first < chunks.size(); first += kChunksAtOnce) {
    progress.report("Meshing", static_cast<float>(first) / static_cast<float>(chunks.size()));
    std::vector<std::vector<GlbPart>> made(std::min(kChunksAtOnce, chunks.size() - first));
    parallelFor(static_cast<int>(made.size()), [&](int i) {
      made[i] = ChunkMesher(world, tiles, used).partsOf(chunks[first + i]);
    });
    for (size_t i = 0; i < made.size(); ++i)
      document.addObject(fmt::format("Chunk {}", first + i + 1), parent, made[i]);
  }
}

}  // namespace quadrel

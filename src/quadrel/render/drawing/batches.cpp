#include "quadrel/render/drawing/batches.hpp"

#include <bit>

namespace quadrel {
namespace {

// A key is (pass * kSizes + the grid's size) * 2 + whether it has a skirt. Small grids are near.
constexpr int kSizes = kMostGridBits + 1;
constexpr int kKeys = (static_cast<int>(Pass::Depth) + 1) * kSizes * 2;
static_assert(kKeys <= 256);

/// Sorts instances by their `key`, which is below `KeyCount`, keeping the order of equals.
template <int KeyCount, typename Instance>
void sortIntoBatches(std::span<const Instance> instances, std::vector<Instance>& sorted,
                     std::vector<Batch>& batches) {
  std::array<int, KeyCount> offsets{};
  for (const Instance& instance : instances) ++offsets[instance.key];
  batches.clear();
  for (int key = 0, first = 0; key < KeyCount; ++key) {
    if (offsets[key] > 0) batches.push_back({key, first, offsets[key]});
    first += std::exchange(offsets[key], first);
  }
  sorted.resize(instances.size());
  for (const Instance& instance : instances) sorted[offsets[instance.key]++] = instance;
}

}  // namespace

GridInstance GridInstance::of(const Selected& item, int quadBits, int biasLevels, glm::ivec2 grid,
                              Pass pass) {
  const Node& node = *item.node;
  const glm::ivec2 quads = node.stepsOf(quadBits);
  const int size = std::bit_width<unsigned>(std::max(quads.x, quads.y) - 1);
  return {.grid = {grid, node.extent()},
          .morphEnd = std::ldexp(item.morphEnd, -biasLevels),
          .quadBits = static_cast<uint8_t>(quadBits + kMostGridBits),
          .linkedEdges = node.linkedEdges,
          .cascadeAndBias = static_cast<uint8_t>(4 * biasLevels),
          .key = static_cast<uint8_t>(
              (static_cast<int>(pass) * kSizes + size) * 2 +
              (node.linkedEdges != 0 && !node.exact && pass != Pass::Depth ? 1 : 0))};
}

Grids::Grids()
    : mesh_({sizeof(glm::u8vec4), {{4, GL_UNSIGNED_BYTE}}},
            {sizeof(GridInstance),
             {{4, GL_UNSIGNED_SHORT, offsetof(GridInstance, grid)},
              {4, GL_UNSIGNED_SHORT, offsetof(GridInstance, window.slot)},
              {4, GL_FLOAT, offsetof(GridInstance, window.origin)},
              {4, GL_UNSIGNED_BYTE, offsetof(GridInstance, quadBits)}}}) {
  // A vertex is its x and y, and for the lower edge of a skirt one more than the node's edge.
  std::vector<glm::u8vec4> vertices;
  std::vector<uint16_t> indices;
  const auto addQuad = [&](int a, int b, int c, int d) {
    for (const int index : {a, b, d, d, b, c}) indices.push_back(index);
  };
  for (int bits = 0; bits < kSizes; ++bits) {
    const int side = 1 << bits;
    const auto indexOf = [side, first = static_cast<int>(vertices.size())](int x, int y) {
      return first + y * (side + 1) + x;
    };
    forEachCell({0, 0, 0, side + 1, side + 1},
                [&](CellRef at) { vertices.emplace_back(at.x, at.y, 0, 0); });
    Indices& grid = grids_[bits];
    grid.first = static_cast<int>(indices.size());
    forEachCell({0, 0, 0, side, side}, [&](CellRef at) {
      addQuad(indexOf(at.x, at.y), indexOf(at.x, at.y + 1), indexOf(at.x + 1, at.y + 1),
              indexOf(at.x + 1, at.y));
    });
    grid.counts[0] = static_cast<int>(indices.size()) - grid.first;
    for (const Edge edge : Edge::all()) {
      const glm::ivec2 start(offsetOf(startOf(edge)).x, offsetOf(startOf(edge)).y);
      const glm::ivec2 step = glm::ivec2(offsetOf(endOf(edge)).x, offsetOf(endOf(edge)).y) - start;
      for (int along = 0; along <= side; ++along) {
        const glm::ivec2 at = start * side + step * along;
        const int hem = static_cast<int>(vertices.size());
        vertices.emplace_back(at, edge.index() + 1, 0);
        if (along > 0)
          addQuad(indexOf(at.x - step.x, at.y - step.y), hem - 1, hem, indexOf(at.x, at.y));
      }
    }
    grid.counts[1] = static_cast<int>(indices.size()) - grid.first;
  }
  mesh_.vertices.set<glm::u8vec4>(vertices);
  mesh_.setIndices(indices);
}

void Grids::set(std::span<const GridInstance> instances) {
  sortIntoBatches<kKeys>(instances, sorted_, batches_);
  mesh_.instances.set<GridInstance>(sorted_);
}

void Grids::draw(gl::ProgramSet& programs) const {
  for (const Batch& batch : batches_) {
    const Indices& grid = grids_[batch.key / 2 % kSizes];
    programs.use(static_cast<Pass>(batch.key / 2 / kSizes));
    mesh_.drawInstances(grid.first, grid.counts[batch.key % 2], batch.first, batch.count);
  }
}

Quads::Quads()
    : mesh_({sizeof(glm::vec2), {{2}}}, {sizeof(CellQuad),
                                         {{4, GL_FLOAT, offsetof(CellQuad, target)},
                                          {4, GL_FLOAT, offsetof(CellQuad, source)},
                                          {4, GL_UNSIGNED_SHORT, offsetof(CellQuad, slot)},
                                          {2, GL_UNSIGNED_SHORT, offsetof(CellQuad, stride)}}}) {
  mesh_.vertices.set<glm::vec2>(std::array<glm::vec2, 4>{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}});
  mesh_.setIndices(std::array<uint16_t, 6>{0, 1, 2, 0, 2, 3});
}

void Quads::set(std::span<const CellQuad> quads, glm::vec2 size, bool topFirst) {
  sortIntoBatches<kPassCount>(quads, sorted_, batches_);
  const glm::vec2 sense(1, topFirst ? 1 : -1);
  for (CellQuad& quad : sorted_)
    quad.target = (2.F * quad.target / glm::vec4(size, size) - 1.F) * glm::vec4(sense, sense);
  mesh_.instances.set<CellQuad>(sorted_);
}

void Quads::draw(gl::ProgramSet& programs) const {
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  for (const Batch& batch : batches_) {
    programs.use(static_cast<Pass>(batch.key));
    mesh_.drawInstances(0, 6, batch.first, batch.count);
  }
}

}  // namespace quadrel

#include "quadrel/generate/voxel_mesh.hpp"

#include <glm/ext/matrix_int3x3.hpp>

#include <bit>
#include <map>

#include "quadrel/base/hash.hpp"
#include "quadrel/world/geometry/control_net.hpp"

namespace quadrel::generation {
namespace {

template <typename Visit>
void forEachVoxel(glm::ivec3 size, const Visit& visit) {
  for (int z = 0; z < size.z; ++z)
    forEachCell({0, 0, 0, size.x, size.y}, [&](CellRef at) { visit(glm::ivec3(at.x, at.y, z)); });
}

/// Whether the voxels of a 2x2x2 block that are named by these bits all join face to face.
bool isConnected(unsigned voxels) {
  unsigned reached = voxels & -voxels;
  for (int step = 0; step < 7; ++step) {
    reached |= voxels & ((reached & 0x55) << 1 | (reached & 0xAA) >> 1 | (reached & 0x33) << 2 |
                         (reached & 0xCC) >> 2 | reached << 4 | reached >> 4);
  }
  return reached == voxels;
}

class Voxels {
 public:
  Voxels(glm::ivec3 size, const std::function<bool(glm::ivec3)>& isSolid)
      : size_(size), solid_(size.x * size.y * size.z) {
    forEachVoxel(size, [&](glm::ivec3 at) { solid_[indexOf(at)] = isSolid(at); });
    for (bool changed = true; changed;) {
      changed = false;
      forEachVoxel(size - 1, [&](glm::ivec3 at) { changed |= mendBlock(at); });
    }
  }

  bool operator[](glm::ivec3 at) const { return solid_[indexOf(glm::clamp(at, {}, size_ - 1))]; }

 private:
  int indexOf(glm::ivec3 at) const { return (at.z * size_.y + at.y) * size_.x + at.x; }

  /// Fills the lowest gap of a block whose surface pinches.
  bool mendBlock(glm::ivec3 first) {
    const auto voxel = [&](int bit) { return first + glm::ivec3(bit & 1, bit >> 1 & 1, bit >> 2); };
    unsigned solid = 0;
    for (int bit = 0; bit < 8; ++bit) solid |= (*this)[voxel(bit)] ? 1U << bit : 0;
    if (isConnected(solid) && isConnected(solid ^ 0xFF)) return false;
    solid_[indexOf(voxel(std::countr_one(solid)))] = true;
    return true;
  }

  glm::ivec3 size_;
  std::vector<bool> solid_;
};

/// Moving inner control points adds detail finer than the mesh, and keeps the surface smooth.
glm::vec3 bulgeAt(const VoxelMesh& mesh, const std::array<int, 4>& vertices, int corner) {
  const auto at = [&](int step) { return mesh.vertices[vertices[(corner + step) % 4]]; };
  const glm::vec3 normal = glm::normalize(glm::cross(at(2) - at(0), at(3) - at(1)));
  const float lot = 2 * unitFloat(hashOf(vertices[corner], vertices[(corner + 2) % 4])) - 1;
  return normal * (lot * mesh.roughness[vertices[corner]] * (1 - 0.93F * std::max(normal.z, 0.F)));
}

std::array<BezierPatch, 2> leftAndRightOf(const BezierPatch& patch) {
  std::array<BezierPatch, 2> result;
  for (int row = 0; row < 16; row += 4) {
    Cubic whole;
    std::copy_n(&patch.points[row], 4, whole.begin());
    const std::array<Cubic, 2> halves = cutAt(whole, 0.5F);
    for (const int side : {0, 1}) std::ranges::copy(halves[side], &result[side].points[row]);
  }
  return result;
}

}  // namespace

VoxelMesh::VoxelMesh(glm::ivec3 size, const std::function<bool(glm::ivec3)>& isSolid) {
  const Voxels voxels(size, isSolid);
  std::map<std::array<int, 3>, int> numbers;
  const auto numberOf = [&](glm::ivec3 at) {
    const auto [entry, added] = numbers.try_emplace({at.x, at.y, at.z}, vertices.size());
    if (added) vertices.emplace_back(at);
    return entry->second;
  };
  forEachVoxel(size, [&](glm::ivec3 at) {
    for (int side = 0; side < 6 && voxels[at]; ++side) {
      const glm::imat3x3 axes(1);
      const glm::ivec3 out = axes[side % 3];
      const glm::ivec3 u = axes[(side + 1) % 3];
      const glm::ivec3 v = axes[(side + 2) % 3];
      const bool forward = side < 3;
      if (voxels[forward ? at + out : at - out]) continue;
      const glm::ivec3 base = forward ? at + out : at;
      Face face{{numberOf(base), numberOf(base + u), numberOf(base + u + v), numberOf(base + v)},
                std::min({at.x, at.y, size.x - 1 - at.x, size.y - 1 - at.y}) == 0};
      if (!forward) std::ranges::reverse(face.vertices);
      faces.push_back(face);
    }
  });
  roughness.resize(vertices.size());
}

void VoxelMesh::relax(std::span<const float> shares) {
  std::vector<glm::vec4> sums(vertices.size());
  for (const Face& face : faces) {
    for (int i = 0; i < 4; ++i)
      sums[face.vertices[i]] += glm::vec4(vertices[face.vertices[(i + 1) % 4]], 1);
  }
  for (size_t i = 0; i < vertices.size(); ++i)
    vertices[i] = glm::mix(vertices[i], glm::vec3(sums[i]) / sums[i].w, shares[i]);
}

PatchMesh::PatchMesh(const VoxelMesh& mesh, uint32_t seed) {
  PolygonMesh polygons{.positions = mesh.vertices};
  for (const VoxelMesh::Face& face : mesh.faces) polygons.addFace(face.vertices, {});
  polygons.joinEdges();
  const ControlNet net(polygons, 180, [&](int half) {
    return bulgeAt(mesh, mesh.faces[half / 4].vertices, half % 4);
  });
  std::map<std::pair<int, int>, int> middles;
  const auto middleOf = [&](int a, int b) {
    const auto number = static_cast<int>(mesh.vertices.size() + middles.size());
    const auto [entry, added] = middles.try_emplace(std::minmax(a, b), number);
    if (added) splits_.push_back({a, b, number});
    return entry->second;
  };
  for (size_t face = 0; face < mesh.faces.size(); ++face) {
    if (mesh.faces[face].rim) continue;
    const uint32_t lot = hashOf(seed, face);
    std::array<int, 4> v = mesh.faces[face].vertices;
    std::rotate(v.begin(), v.begin() + lot % 4, v.end());
    const BezierPatch patch = net.patchFrom(static_cast<int>(4 * face + lot % 4));
    constexpr uint32_t kOneHalvedIn = 12;
    if (lot / 4 % kOneHalvedIn != 0) {
      patches_.push_back(patch);
      quads_.push_back({v, {2, 2}});
      continue;
    }
    const int top = middleOf(v[0], v[3]);
    const int bottom = middleOf(v[1], v[2]);
    for (const BezierPatch& half : leftAndRightOf(patch)) patches_.push_back(half);
    quads_.push_back({{v[0], v[1], bottom, top}, {1, 2}});
    quads_.push_back({{top, bottom, v[2], v[3]}, {1, 2}});
  }
}

Surface PatchMesh::surface(int cellsPerFace) const {
  std::vector<Quad> quads = quads_;
  for (Quad& quad : quads)
    quad.size = {quad.size.width * cellsPerFace / 2, quad.size.height * cellsPerFace / 2};
  return surfaceOfQuads(quads, splits_);
}

}  // namespace quadrel::generation

#include "quadrel/mesh/repair.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "quadrel/base/hash.hpp"
#include "quadrel/mesh/disjoint_sets.hpp"
#include "quadrel/world/geometry/geometry.hpp"

namespace quadrel {
namespace {

using Label = PolygonMesh::Label;

constexpr size_t kMaxCornerCount = 8;

/// Places this close are the same: a speck of the whole, and far less than a usual edge.
float toleranceOf(const PolygonMesh& mesh) {
  Bounds bounds;
  std::vector<float> lengths;
  for (int half = 0; half < mesh.halfCount(); ++half) {
    bounds.add(mesh.start(half));
    if (const float length = glm::length(mesh.along(half)); length > 0) lengths.push_back(length);
  }
  if (lengths.empty()) return 1;
  const auto median = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, median);
  return std::min(2e-5F * bounds.radius(), 2e-3F * *median);
}

/// Only vertices on open edges are welded, so that closed pieces that touch stay apart.
void weldVertices(PolygonMesh& mesh, float tolerance, DefectOrigins& defects) {
  mesh.joinEdges();
  DisjointSets same(mesh.positions.size());
  std::vector<bool> open(mesh.positions.size());
  for (int half = 0; half < mesh.halfCount(); ++half) {
    if (glm::length(mesh.along(half)) <= tolerance) same.unite(mesh.from(half), mesh.to(half));
    if (mesh.twin(half) == PolygonMesh::kOpen) open[mesh.from(half)] = open[mesh.to(half)] = true;
  }
  const auto boxOf = [&](glm::vec3 position, double shift) {
    return glm::clamp(glm::floor((glm::dvec3(position) / double{tolerance} + shift) / 32. + 0.3),
                      -1e15, 1e15);
  };
  const auto hashBox = [](glm::vec<3, int64_t> box) { return hashOf(0, box.x, box.y, box.z); };
  std::unordered_multimap<uint32_t, int> kept;
  for (int vertex = 0; vertex < std::ssize(open); ++vertex) {
    if (!open[vertex]) continue;
    const glm::vec3 position = mesh.positions[vertex];
    const glm::dvec3 low = boxOf(position, -1);
    const glm::dvec3 high = boxOf(position, 1);
    bool found = false;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec3 box = low + glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2);
      if (glm::any(glm::greaterThan(box, high))) continue;
      for (auto [other, end] = kept.equal_range(hashBox(box)); other != end; ++other) {
        if (glm::distance(position, mesh.positions[other->second]) > tolerance) continue;
        same.unite(vertex, other->second);
        found = true;
      }
    }
    if (!found) kept.emplace(hashBox(boxOf(position, 0)), vertex);
  }
  std::vector<bool> counted(open.size());
  for (PolygonMesh::Half& half : mesh.halves) {
    if (same.find(half.from) != half.from && !counted[half.from])
      defects[Defect::CoincidentVertex].push_back(mesh.faces[half.face].label.origin);
    counted[half.from] = true;
    half.from = same.find(half.from);
  }
}

/// Keeps the faces that have an area, and cuts up those that no patch would fit.
class FaceFilter {
 public:
  FaceFilter(float tolerance, DefectOrigins& defects) : tolerance_(tolerance), defects_(defects) {}

  /// A face that is only a line leaves a slit. Running again closes it, by putting that face's
  /// middle vertices into the edges beside it.
  bool leftSlits() const { return !found_.empty(); }

  PolygonMesh run(const PolygonMesh& mesh) {
    slits_ = std::exchange(found_, {});
    result_ = {.positions = mesh.positions};
    std::vector<int> polygon;
    for (int face = 0; face < mesh.faceCount(); ++face) {
      polygon.clear();
      for (const int half : mesh.halvesOf(face)) {
        if (mesh.from(half) != mesh.to(half)) follow(mesh.from(half), mesh.to(half), polygon);
      }
      add(polygon, mesh.faces[face].label);
    }
    return std::move(result_);
  }

 private:
  void follow(int from, int to, std::vector<int>& polygon, int depth = 0) const {
    constexpr int kDeepest = 8;
    const auto slit = slits_.find(std::minmax(from, to));
    if (slit == slits_.end() || depth == kDeepest) return polygon.push_back(from);
    follow(from, slit->second, polygon, depth + 1);
    follow(slit->second, to, polygon, depth + 1);
  }

  void add(std::span<const int> polygon, Label label) {
    if (polygon.size() < 3) return defects_[Defect::DegenerateFace].push_back(label.origin);
    if (polygon.size() == 3) return addTriangle({polygon[0], polygon[1], polygon[2]}, label);
    if (polygon.size() <= kMaxCornerCount && isConvex(result_.positions, polygon)) {
      const int first = result_.addFace(polygon, label);
      float longest = 0;
      for (int half = first; half < result_.halfCount(); ++half)
        longest = std::max(longest, glm::length(result_.along(half)));
      if (glm::length(result_.areaOf(result_.faceCount() - 1)) > tolerance_ * longest) return;
      result_.halves.resize(first);
      result_.faces.pop_back();
    }
    for (const std::array<int, 3>& triangle : triangulate(result_.positions, polygon))
      addTriangle(triangle, label);
  }

  void addTriangle(std::array<int, 3> triangle, Label label) {
    const auto facing = [&](int i) {
      return result_.positions[triangle[(i + 2) % 3]] - result_.positions[triangle[(i + 1) % 3]];
    };
    const int tip = std::ranges::max({0, 1, 2}, {}, [&](int i) { return glm::length(facing(i)); });
    if (glm::length(glm::cross(directionOf(facing(tip)), facing(tip + 1))) > tolerance_ / 2) {
      result_.addFace(triangle, label);
      return;
    }
    defects_[Defect::DegenerateFace].push_back(label.origin);
    if (std::ranges::count(triangle, triangle[tip]) == 1)
      found_[std::minmax(triangle[(tip + 1) % 3], triangle[(tip + 2) % 3])] = triangle[tip];
  }

  float tolerance_;
  DefectOrigins& defects_;
  PolygonMesh result_;
  /// The vertex that lies on the edge between two others.
  std::map<std::pair<int, int>, int> slits_;
  std::map<std::pair<int, int>, int> found_;
};

/// Keeps the first of the faces that have the same set of vertices.
PolygonMesh removeDuplicateFaces(const PolygonMesh& mesh, DefectOrigins& defects) {
  PolygonMesh result{.positions = mesh.positions};
  std::set<std::array<int, kMaxCornerCount>> keys;
  for (const auto& [first, size, label] : mesh.faces) {
    std::array<int, kMaxCornerCount> vertices{};
    vertices.fill(-1);
    for (int i = 0; i < size; ++i) vertices[i] = mesh.from(first + i);
    auto key = vertices;
    std::ranges::sort(key, std::greater());
    if (keys.insert(key).second) {
      result.addFace(std::span(vertices).first(size), label);
    } else {
      defects[Defect::DuplicateFace].push_back(label.origin);
    }
  }
  return result;
}

/// Which faces to turn over, so that each piece faces as most of its area does. It cuts the edges
/// where that cannot be.
std::vector<bool> findFacesToFlip(PolygonMesh& mesh, std::vector<bool>& cut,
                                  DefectOrigins& defects) {
  std::vector<bool> flips(mesh.faces.size());
  std::vector<bool> reached(mesh.faces.size());
  for (int root = 0; root < mesh.faceCount(); ++root) {
    if (reached[root]) continue;
    reached[root] = true;
    std::vector<int> piece{root};
    double agreeing = 0;
    for (size_t i = 0; i < piece.size(); ++i) {
      const int face = piece[i];
      agreeing += glm::length(mesh.areaOf(face)) * (flips[face] ? -1. : 1.);
      for (const int half : mesh.halvesOf(face)) {
        const int twin = mesh.twin(half);
        if (twin == PolygonMesh::kOpen) continue;
        const int other = mesh.halves[twin].face;
        const bool flip = flips[face] != (mesh.from(half) == mesh.from(twin));
        if (!reached[other]) {
          reached[other] = true;
          flips[other] = flip;
          piece.push_back(other);
        } else if (flips[other] != flip) {
          mesh.halves[half].twin = mesh.halves[twin].twin = PolygonMesh::kOpen;
          cut[mesh.from(half)] = cut[mesh.to(half)] = true;
          defects[Defect::NonOrientableEdge].push_back(mesh.faces[face].label.origin);
        }
      }
    }
    for (const int face : piece) flips[face] = flips[face] != (agreeing < 0);
  }
  return flips;
}

void flipFaces(PolygonMesh& mesh, const std::vector<bool>& flips, DefectOrigins& defects) {
  const PolygonMesh old = mesh;
  const auto placeOf = [&](int half) {
    if (half == PolygonMesh::kOpen || !flips[old.halves[half].face]) return half;
    return 2 * old.faceOf(half).first + old.faceOf(half).size - 1 - half;
  };
  for (int half = 0; half < old.halfCount(); ++half) {
    const int face = old.halves[half].face;
    mesh.halves[placeOf(half)] = {flips[face] ? old.to(half) : old.from(half), face,
                                  placeOf(old.twin(half))};
    if (flips[face] && half == old.faces[face].first)
      defects[Defect::InvertedFace].push_back(old.faces[face].label.origin);
  }
}

/// Gives each fan a vertex of its own, and drops the vertices that have none.
void separateFans(PolygonMesh& mesh, const std::vector<bool>& cut, DefectOrigins& defects) {
  std::vector<glm::vec3> positions;
  std::vector<int> fans(mesh.positions.size());
  std::vector<bool> done(mesh.halves.size());
  for (int first = 0; first < mesh.halfCount(); ++first) {
    if (done[first]) continue;
    if (++fans[mesh.from(first)] == 2 && !cut[mesh.from(first)])
      defects[Defect::NonManifoldVertex].push_back(mesh.faceOf(first).label.origin);
    positions.push_back(mesh.start(first));
    for (const int half : mesh.fanOf(first)) {
      done[half] = true;
      mesh.halves[half].from = static_cast<int>(positions.size()) - 1;
    }
  }
  mesh.positions = std::move(positions);
}

}  // namespace

PolygonMesh repairMesh(PolygonMesh mesh, DefectOrigins& defects) {
  const float tolerance = toleranceOf(mesh);
  weldVertices(mesh, tolerance, defects);
  FaceFilter filter(tolerance, defects);
  mesh = filter.run(mesh);
  if (filter.leftSlits()) mesh = filter.run(mesh);
  mesh = removeDuplicateFaces(mesh, defects);
  std::vector<bool> cut(mesh.positions.size());
  for (const int half : mesh.joinEdges()) {
    cut[mesh.from(half)] = cut[mesh.to(half)] = true;
    defects[Defect::NonManifoldEdge].push_back(mesh.faceOf(half).label.origin);
  }
  flipFaces(mesh, findFacesToFlip(mesh, cut, defects), defects);
  separateFans(mesh, cut, defects);
  return mesh;
}

}  // namespace quadrel

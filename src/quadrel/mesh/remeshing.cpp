#include "quadrel/mesh/remeshing.hpp"

#include <utility>

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

class Remesher {
 public:
  Remesher(const PolygonMesh& mesh, const std::vector<bool>& chosen, float length,
           float cornerAngle)
      : mesh_(mesh), longest_(length * 4 / 3), shortest_(length * 3 / 4) {
    for (const bool isChosen : chosen) states_.push_back(isChosen ? State::Live : State::Fixed);
    for (int face = 0; face < mesh.faceCount(); ++face) {
      if (chosen[face] && mesh.faces[face].size > 3) cutIntoTriangles(face);
    }
    roles_.resize(mesh.positions.size());
    for (const int half : exits()) roles_[mesh_.from(half)] = roleAt(half, cornerAngle);
  }

  PolygonMesh run(const Projector& projector) {
    constexpr int kRounds = 4;
    for (int round = 0; round < kRounds; ++round) {
      flipAll();
      splitLongEdges();
      flipAll();
      for (int pass = 0; pass < (round == 0 ? 3 : 1); ++pass) {
        for (int half = 0; half < mesh_.halfCount(); ++half) collapse(half);
        flipAll();
      }
      relax(projector);
    }
    flipAll();
    return compacted();
  }

 private:
  using Half = PolygonMesh::Half;
  static constexpr int kOpen = PolygonMesh::kOpen;
  enum class State : uint8_t { Fixed, Live, Gone };
  enum class Role : uint8_t { Free, OnLine, Corner };

  State stateAt(int half) const { return states_[mesh_.halves[half].face]; }
  float lengthOf(int half) const { return glm::length(mesh_.along(half)); }
  /// Whether the edge has only live faces.
  bool isLive(int half) const {
    return stateAt(half) == State::Live &&
           (mesh_.twin(half) == kOpen || stateAt(mesh_.twin(half)) == State::Live);
  }
  bool isLine(int half) const {
    const int twin = mesh_.twin(half);
    return twin == kOpen || mesh_.halves[half].sharp || stateAt(half) != stateAt(twin) ||
           mesh_.faceOf(half).label.material != mesh_.faceOf(twin).label.material;
  }

  /// A half-edge that leaves each vertex.
  std::vector<int> exits() const {
    std::vector<int> found(mesh_.positions.size(), kOpen);
    for (int half = 0; half < mesh_.halfCount(); ++half) {
      if (stateAt(half) != State::Gone) found[mesh_.from(half)] = half;
    }
    std::erase(found, kOpen);
    return found;
  }

  std::vector<int> neighboursIn(const std::vector<int>& fan) const {
    std::vector<int> ring;
    ring.reserve(fan.size() + 1);
    for (const int half : fan) ring.push_back(mesh_.to(half));
    if (mesh_.twin(fan[0]) == kOpen) ring.push_back(mesh_.from(mesh_.previous(fan.back())));
    return ring;
  }

  Role roleAt(int exit, float cornerAngle) const {
    const std::vector<int> fan = mesh_.fanOf(exit);
    std::vector<glm::vec3> lines;
    for (const int half : fan) {
      if (stateAt(half) == State::Fixed) return Role::Corner;
      if (isLine(half)) lines.push_back(mesh_.along(half));
    }
    if (mesh_.twin(fan[0]) == kOpen) lines.push_back(-mesh_.along(mesh_.previous(fan.back())));
    if (lines.empty()) return Role::Free;
    return lines.size() == 2 && degreesBetween(-lines[0], lines[1]) < std::max(cornerAngle, 0.1F)
               ? Role::OnLine
               : Role::Corner;
  }

  /// Makes a triangle of these sides, and joins it to their twins. Returns its first half-edge.
  int write(int face, const std::array<Half, 3>& sides) {
    const int first = mesh_.faces[face].first;
    for (int i = 0; i < 3; ++i) {
      mesh_.halves[first + i] = {sides[i].from, face, kOpen, sides[i].sharp};
      mesh_.join(first + i, sides[i].twin);
    }
    return first;
  }

  int addLike(int face) {
    mesh_.addFace(std::array{0, 0, 0}, mesh_.faces[face].label);
    states_.push_back(State::Live);
    return mesh_.faceCount() - 1;
  }

  void cutIntoTriangles(int face) {
    const auto [first, size, label] = mesh_.faces[face];
    Half side = mesh_.halves[first];
    for (int half = first + 1; half + 1 < first + size; ++half) {
      const Half closing =
          half + 2 == first + size ? mesh_.halves[half + 1] : Half{mesh_.from(half + 1)};
      side = {side.from, 0, write(addLike(face), {side, mesh_.halves[half], closing}) + 2};
    }
    states_[face] = State::Gone;
  }

  /// Cuts one triangle from `middle`, on this edge, to its far corner. Returns the edge's halves.
  std::array<int, 2> cutAcross(int half, int middle) {
    const Half own = mesh_.halves[half];
    const Half after = mesh_.halves[mesh_.next(half)];
    const Half before = mesh_.halves[mesh_.previous(half)];
    const int first = write(own.face, {Half{own.from, 0, kOpen, own.sharp}, Half{middle}, before});
    return {first, write(addLike(own.face), {Half{middle, 0, kOpen, own.sharp}, after,
                                             Half{before.from, 0, first + 1}})};
  }

  /// Splits an edge only if no other side of its triangles is longer, so that it always ends.
  void splitLongEdges() {
    const auto leads = [&](int half) {
      return half == kOpen ||
             lengthOf(half) >= std::max(lengthOf(mesh_.next(half)), lengthOf(mesh_.previous(half)));
    };
    for (bool changed = true; std::exchange(changed, false);) {
      for (int half = 0, end = mesh_.halfCount(); half < end; ++half) {
        const int twin = mesh_.twin(half);
        if (!isLive(half) || lengthOf(half) <= longest_ || !leads(half) || !leads(twin)) continue;
        const auto middle = static_cast<int>(mesh_.positions.size());
        roles_.push_back(isLine(half) ? Role::OnLine : Role::Free);
        mesh_.positions.push_back(mesh_.start(half) + mesh_.along(half) / 2.F);
        const std::array<int, 2> own = cutAcross(half, middle);
        const std::array<int, 2> other =
            twin == kOpen ? std::array{kOpen, kOpen} : cutAcross(twin, middle);
        mesh_.join(own[0], other[1]);
        mesh_.join(own[1], other[0]);
        changed = true;
      }
      if (changed) flipAll(1);
    }
  }

  /// Towards a Delaunay triangulation, but never to a longer edge than a split would leave.
  bool flip(int half) {
    const int twin = mesh_.twin(half);
    if (twin < half || !isLive(half) || isLine(half)) return false;
    const glm::vec3 a = mesh_.start(half);
    const glm::vec3 b = mesh_.start(twin);
    const glm::vec3 c = mesh_.start(mesh_.previous(half));
    const glm::vec3 d = mesh_.start(mesh_.previous(twin));
    const auto cosineAt = [&](glm::vec3 tip) {
      return glm::dot(glm::normalize(a - tip), glm::normalize(b - tip));
    };
    if (!(cosineAt(c) + cosineAt(d) < -1e-3F) ||
        glm::distance(c, d) > std::max(glm::distance(a, b), longest_) ||
        glm::dot(directionOf(glm::cross(a - c, d - c)), directionOf(glm::cross(b - d, c - d))) <
            0.6F)
      return false;
    const std::array sides{mesh_.halves[mesh_.previous(half)], mesh_.halves[mesh_.next(twin)],
                           mesh_.halves[mesh_.previous(twin)], mesh_.halves[mesh_.next(half)]};
    if (sides[0].from == sides[2].from ||
        std::ranges::count(neighboursIn(mesh_.fanOf(mesh_.previous(half))), sides[2].from) > 0)
      return false;
    const int first = write(sides[0].face, {sides[0], sides[1], Half{sides[2].from}});
    write(sides[2].face, {sides[2], sides[3], Half{sides[0].from, 0, first + 2}});
    return true;
  }

  void flipAll(int passes = 3) {
    for (bool changed = true; std::exchange(changed, false) && passes-- > 0;) {
      for (int half = 0; half < mesh_.halfCount(); ++half) changed = flip(half) || changed;
    }
  }

  /// Whether a short edge's start can move to its end, and leave a surface with no fold or long
  /// edge.
  bool canCollapse(int half, const std::vector<int>& fan) const {
    const int twin = mesh_.twin(half);
    const glm::vec3 end = mesh_.positions[mesh_.to(half)];
    for (const int other : fan) {
      const glm::vec3 p = mesh_.start(mesh_.next(other)) - end;
      const glm::vec3 q = mesh_.start(mesh_.previous(other)) - end;
      if (other == half || mesh_.previous(other) == twin) {
        const int shared = other == half ? half : twin;
        if (isLine(mesh_.next(shared)) && isLine(mesh_.previous(shared))) return false;
      } else if (std::max(glm::length(p), glm::length(q)) > longest_ ||
                 glm::dot(directionOf(glm::cross(p, q)),
                          directionOf(mesh_.areaOf(mesh_.halves[other].face))) < 0.5F) {
        return false;
      }
    }
    const std::vector<int> own = neighboursIn(fan);
    const std::vector<int> theirs = neighboursIn(mesh_.fanOf(mesh_.next(half)));
    const auto isShared = [&](int vertex) { return std::ranges::count(theirs, vertex) > 0; };
    return own.size() + theirs.size() > 6 && std::ranges::count(own, mesh_.to(half)) == 1 &&
           std::ranges::count_if(own, isShared) == (twin == kOpen ? 1 : 2);
  }

  void collapse(int half) {
    if (!isLive(half) || lengthOf(half) >= shortest_) return;
    const Role role = roles_[mesh_.from(half)];
    if (role == Role::Corner || (role == Role::OnLine && !isLine(half))) return;
    const std::vector<int> fan = mesh_.fanOf(half);
    if (!canCollapse(half, fan)) return;
    const int end = mesh_.to(half);
    for (const int side : {half, mesh_.twin(half)}) {
      if (side == kOpen) continue;
      const Half after = mesh_.halves[mesh_.next(side)];
      const Half before = mesh_.halves[mesh_.previous(side)];
      mesh_.join(after.twin, before.twin);
      for (const int outer : {after.twin, before.twin}) {
        if (outer != kOpen) mesh_.halves[outer].sharp = after.sharp || before.sharp;
      }
      states_[after.face] = State::Gone;
    }
    for (const int other : fan) mesh_.halves[other].from = end;
  }

  /// Moves each free vertex to the middle of its faces, and every vertex back onto the shape.
  void relax(const Projector& projector) {
    const std::vector<int> all = exits();
    std::vector<glm::vec3> moved = mesh_.positions;
    parallelRanges(static_cast<int>(all.size()), 512, [&](int first, int end) {
      for (const int exit : std::span(all).subspan(first, end - first)) {
        const int vertex = mesh_.from(exit);
        if (roles_[vertex] == Role::Corner) continue;
        glm::vec3 normal(0);
        glm::dvec4 pull(0);
        for (const int half : mesh_.fanOf(exit)) {
          const int face = mesh_.halves[half].face;
          normal += mesh_.areaOf(face);
          pull += glm::dvec4(mesh_.centreOf(face) - moved[vertex], 1) *
                  glm::length(glm::dvec3(mesh_.areaOf(face)));
        }
        normal = directionOf(normal);
        const glm::vec3 step =
            roles_[vertex] == Role::Free && pull.w > 0 ? pull / pull.w : pull * 0.;
        moved[vertex] = projector.findClosestPoint(
            moved[vertex] + step - normal * glm::dot(step, normal), normal);
      }
    });
    mesh_.positions = std::move(moved);
  }

  PolygonMesh compacted() const {
    std::vector<std::vector<int>> outlines;
    for (int face = 0; face < mesh_.faceCount(); ++face) {
      const auto halves = mesh_.halvesOf(face);
      if (states_[face] != State::Gone) outlines.emplace_back(halves.begin(), halves.end());
    }
    return mesh_.withOutlines(outlines);
  }

  PolygonMesh mesh_;
  float longest_;
  float shortest_;
  std::vector<State> states_;  ///< For each face.
  std::vector<Role> roles_;    ///< For each vertex.
};

}  // namespace

PolygonMesh remeshFaces(const PolygonMesh& mesh, const std::vector<bool>& selected,
                        std::span<const BezierPatch> shapes, float edgeLength, float cornerAngle) {
  return Remesher(mesh, selected, edgeLength, cornerAngle).run(Projector(shapes, edgeLength));
}

}  // namespace quadrel

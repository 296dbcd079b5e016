// Divides a mesh's smooth surface into patches, and those into cells.
#pragma once

#include "quadrel/world/geometry/control_net.hpp"

namespace quadrel {

/// A quad is one patch, and any other face has one at each corner. Opposite sides of a patch have
/// as many cells, so one count serves a whole loop of them.
class PatchLayout {
 public:
  struct Patches {
    std::vector<PatchSize> sizes;
    std::vector<Link> links;
    std::vector<BezierPatch> shapes;
    std::vector<int> faces;  ///< The face that each lies in.
  };

  /// The mesh must outlive it.
  PatchLayout(const PolygonMesh& mesh, float sharpAngle);

  size_t patchCount() const { return spans_.size(); }
  double area() const { return area_; }
  int faceCount() const { return mesh_.faceCount(); }
  double fewestCells() const { return fewestCells_; }
  /// With the present counts.
  double cellCount() const;
  /// The most cells that a patch has along a side.
  int longestSide() const;

  /// Gives each loop the count, of at least `least`, that makes its cells nearest to square and to
  /// this size.
  void chooseCounts(float cellSize, int least = 1);

  /// For each face, its area, and how much of that has cells far from square or from this size.
  std::vector<glm::vec2> strains(float cellSize) const;

  /// Each patch has its top up on a wall, and to the north elsewhere.
  Patches patches() const;

 private:
  /// A patch's loops, and its lengths across them.
  struct Span {
    std::array<std::array<int, 2>, 2> loops{};  ///< For each axis, two halves or a whole and none.
    glm::vec2 lengths{0};
    float sine = 1;  ///< Of the angle between its axes.
    int face = 0;
  };

  int loopAtStart(int half) const { return loops_[2 * half]; }
  int loopAtEnd(int half) const { return loops_[2 * half + 1]; }
  std::array<int, 2> loopsAlong(int half) const;
  int cellsIn(std::array<int, 2> loops) const { return counts_[loops[0]] + counts_[loops[1]]; }
  void findLoops();
  void measure();

  const PolygonMesh& mesh_;
  ControlNet net_;
  std::vector<int> loops_;    ///< For each end of each half-edge. Loop 0 is none, and has no cells.
  std::vector<bool> halved_;  ///< For each loop: it takes half of each edge, and not the whole.
  std::vector<int> least_;    ///< For each loop.
  std::vector<int> counts_;   ///< For each loop.
  std::vector<Span> spans_;   ///< For each patch.
  double area_ = 0;
  double fewestCells_ = 0;
};

}  // namespace quadrel

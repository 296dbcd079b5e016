// A cell's frame. All arithmetic modulo four is here.
//
//   corner 0 -- edge 3 -- corner 3      x grows to the right, y downward.
//      |                     |          Edge i runs from corner i to corner i + 1,
//    edge 0                edge 2       counter-clockwise.
//      |                     |
//   corner 1 -- edge 1 -- corner 2
#pragma once

#include <array>
#include <cstdint>

namespace quadrel {

/// A number modulo four. The tag keeps rotations, edges and corners apart.
template <typename Tag>
class Mod4 {
 public:
  constexpr Mod4() = default;
  constexpr explicit Mod4(int value) : value_(static_cast<uint8_t>(value & 3)) {}
  constexpr int index() const { return value_; }
  constexpr bool operator==(const Mod4&) const = default;
  static constexpr std::array<Mod4, 4> all() { return {Mod4(0), Mod4(1), Mod4(2), Mod4(3)}; }

 private:
  uint8_t value_ = 0;
};

/// Counter-clockwise quarter turns.
using Rotation = Mod4<struct RotationTag>;
using Edge = Mod4<struct EdgeTag>;
/// Which of a cell's four corners. What lies there is a `Corner`.
using Vertex = Mod4<struct VertexTag>;

template <typename Tag>
constexpr Mod4<Tag> operator+(Mod4<Tag> value, Rotation turn) {
  return Mod4<Tag>(value.index() + turn.index());
}

template <typename Tag>
constexpr Mod4<Tag> operator-(Mod4<Tag> value, Rotation turn) {
  return Mod4<Tag>(value.index() - turn.index());
}

inline constexpr Rotation kQuarterTurn{1};
inline constexpr Rotation kHalfTurn{2};

constexpr Vertex startOf(Edge edge) { return Vertex(edge.index()); }
constexpr Vertex endOf(Edge edge) { return Vertex(edge.index() + 1); }
constexpr Edge edgeFrom(Vertex vertex) { return Edge(vertex.index()); }
constexpr Edge edgeInto(Vertex vertex) { return Edge(vertex.index() - 1); }

/// Where my edge meets the neighbour's, my rotation r is r + turn in the neighbour's frame.
constexpr Rotation turnBetween(Edge mine, Edge theirs) {
  return Rotation(theirs.index() - mine.index() - 2);
}

struct Offset {
  int x = 0;
  int y = 0;
  constexpr bool operator==(const Offset&) const = default;
};

/// A vertex's position in its cell: 0 or 1 on each axis.
constexpr Offset offsetOf(Vertex vertex) {
  return {vertex.index() >> 1, (vertex.index() ^ (vertex.index() >> 1)) & 1};
}

/// The vertex at (x & 1, y & 1).
constexpr Vertex vertexAt(int x, int y) { return Vertex((x & 1) * 3 ^ (y & 1)); }

/// The step to the cell beyond an edge.
constexpr Offset stepAcross(Edge edge) {
  constexpr std::array<Offset, 4> kSteps{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
  return kSteps[edge.index()];
}

/// The texel that a square image of side `size`, drawn at `rotation`, shows at `at`.
constexpr Offset sourceTexel(Offset at, Rotation rotation, int size) {
  for (int turn = 0; turn < rotation.index(); ++turn) at = {size - 1 - at.y, at.x};
  return at;
}

inline constexpr std::array kEdgeNames{"left", "bottom", "right", "top"};

}  // namespace quadrel

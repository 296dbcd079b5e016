// The 48 transition shapes, in NeL's numbering.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "quadrel/tiling/frame.hpp"

namespace quadrel {

/// Which of the 16 quarter-edges round a cell a layer covers. Bit 4e + q is quarter q along edge e.
struct Cover {
  uint16_t bits = 0;

  constexpr bool covers(Edge edge, int quarter) const {
    return (bits >> (4 * edge.index() + quarter) & 1) != 0;
  }
  constexpr bool covers(Vertex vertex) const { return covers(edgeFrom(vertex), 0); }
  constexpr Cover turned(Rotation rotation) const {
    return {std::rotl(bits, 4 * rotation.index())};
  }
  constexpr bool operator==(const Cover&) const = default;
};

inline constexpr Cover kFullCover{0xFFFF};
inline constexpr int kShapeCount = 48;
inline constexpr int kBaseShapeCount = 12;

/// One of the twelve shapes that a mask set draws. The other 36 are these, turned.
struct BaseShape {
  int number;                        ///< Its number among the 48.
  const char* digits;                ///< Its cover, edge by edge, each read along the edge.
  std::array<int, 3> turnedNumbers;  ///< What it becomes after one, two and three quarter turns.
};

inline constexpr std::array<BaseShape, kBaseShapeCount> kBaseShapes{{
    {0, "0111 1111 1110 0000", {27, 24, 3}},
    {1, "0111 1111 1111 1110", {28, 25, 4}},
    {2, "0000 0111 1110 0000", {29, 26, 5}},
    {6, "0001 1111 1000 0000", {33, 30, 9}},
    {7, "0001 1000 0000 0000", {34, 31, 10}},
    {8, "1111 1000 0001 1111", {35, 32, 11}},
    {12, "0111 1111 1000 0000", {39, 36, 15}},
    {13, "0001 1111 1110 0000", {40, 37, 16}},
    {14, "0001 1111 1111 1110", {17, 41, 38}},
    {18, "1110 0000 0000 0001", {45, 42, 21}},
    {19, "0000 0111 1000 0000", {46, 43, 22}},
    {20, "1111 1000 0111 1111", {47, 44, 23}},
}};

struct Shape {
  Cover cover;
  int base = 0;   ///< Index into `kBaseShapes`.
  Rotation turn;  ///< How far the base shape is turned.
};

inline constexpr std::array<Shape, kShapeCount> kShapes = [] {
  std::array<Shape, kShapeCount> shapes{};
  for (int base = 0; base < kBaseShapeCount; ++base) {
    const BaseShape& source = kBaseShapes[base];
    Cover cover;
    for (int bit = 0; bit < 16; ++bit) {
      if (source.digits[bit + bit / 4] == '1') cover.bits |= 1U << bit;
    }
    for (const Rotation turn : Rotation::all()) {
      const int number = turn.index() == 0 ? source.number : source.turnedNumbers[turn.index() - 1];
      shapes[number] = {cover.turned(turn), base, turn};
    }
  }
  return shapes;
}();

/// The number of the shape with this cover, or -1.
constexpr int shapeWith(Cover cover) {
  for (int number = 0; number < kShapeCount; ++number) {
    if (kShapes[number].cover == cover) return number;
  }
  return -1;
}

/// The number of `shape` after it is turned by `rotation`.
constexpr int turnedShape(int shape, Rotation rotation) {
  const BaseShape& base = kBaseShapes[kShapes[shape].base];
  const int turns = (kShapes[shape].turn + rotation).index();
  return turns == 0 ? base.number : base.turnedNumbers[turns - 1];
}

}  // namespace quadrel

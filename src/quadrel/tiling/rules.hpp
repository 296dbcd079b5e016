// What makes a ground cell legal, and which layers and shapes draw it.
//
// The small functions here have no branches, so that the bulk solver's loops over them vectorise.
#pragma once

#include <array>
#include <cstdint>

#include "quadrel/tiling/frame.hpp"

namespace quadrel {

/// What lies at a cell's corner: a material in a rotation.
struct Corner {
  uint8_t bits = 0;

  constexpr Corner() = default;
  constexpr explicit Corner(int material, Rotation rotation = {})
      : bits(static_cast<uint8_t>(material << 2 | rotation.index())) {}
  constexpr int material() const { return bits >> 2; }
  constexpr Rotation rotation() const { return Rotation(bits); }
  constexpr Corner operator+(Rotation turn) const { return Corner(material(), rotation() + turn); }
  constexpr Corner operator-(Rotation turn) const { return Corner(material(), rotation() - turn); }
  constexpr bool operator==(const Corner&) const = default;
};

/// A cell's four corners.
struct Corners {
  std::array<Corner, 4> values{};

  static constexpr Corners filledWith(Corner corner) { return {{corner, corner, corner, corner}}; }
  constexpr Corner& operator[](Vertex vertex) { return values[vertex.index()]; }
  constexpr Corner operator[](Vertex vertex) const { return values[vertex.index()]; }
  constexpr bool operator==(const Corners&) const = default;
};

/// How one corner stands to another. Within a material it is the difference of their rotations.
enum class Order : uint8_t { Same, Under, HalfTurn, Over };

/// A lower material lies under a higher one. Within a material, rotation r lies under r + 1,
/// cyclically, which is the only order that does not change with the frame.
constexpr Order orderOf(Corner a, Corner b) {
  const auto byRotation = static_cast<uint8_t>((b.bits - a.bits) & 3);
  const uint8_t byMaterial = a.bits < b.bits ? 1 : 3;
  return static_cast<Order>(static_cast<uint8_t>(a.bits ^ b.bits) < 4 ? byRotation : byMaterial);
}

/// How many of the six pairs of corners differ by exactly these bits.
constexpr uint8_t pairsDifferingBy(uint8_t bits, Corner a, Corner b, Corner c, Corner d) {
  const auto test = [bits](Corner p, Corner q) -> uint8_t {
    return static_cast<uint8_t>(p.bits ^ q.bits) == bits ? 1 : 0;
  };
  return test(a, b) + test(a, c) + test(a, d) + test(b, c) + test(b, d) + test(c, d);
}

constexpr uint8_t equalPairs(Corner a, Corner b, Corner c, Corner d) {
  return pairsDifferingBy(0, a, b, c, d);
}

constexpr uint8_t halfTurnPairs(Corner a, Corner b, Corner c, Corner d) {
  return pairsDifferingBy(kHalfTurn.index(), a, b, c, d);
}

/// 1 when the cell has four kinds or a lone diagonal, which is when no edge has equal ends.
constexpr uint8_t lacksEvenEdge(Corner a, Corner b, Corner c, Corner d) {
  const auto even = [](Corner p, Corner q) -> uint8_t { return p.bits == q.bits ? 1 : 0; };
  return (even(a, b) | even(b, c) | even(c, d) | even(d, a)) ^ 1;
}

/// Zero for a legal cell, and larger the further the cell is from one.
constexpr uint8_t badnessOf(Corner a, Corner b, Corner c, Corner d) {
  return halfTurnPairs(a, b, c, d) + lacksEvenEdge(a, b, c, d);
}

constexpr int badnessOf(const Corners& corners) {
  const auto [a, b, c, d] = corners.values;
  return badnessOf(a, b, c, d);
}

constexpr bool hasThreeLayers(Corner a, Corner b, Corner c, Corner d) {
  return equalPairs(a, b, c, d) == 1;
}

/// Why a cell cannot be drawn.
enum class Fault : uint8_t { None, FourKinds, HalfTurn, Diagonal };

constexpr Fault faultOf(const Corners& corners) {
  const auto [a, b, c, d] = corners.values;
  if (equalPairs(a, b, c, d) == 0) return Fault::FourKinds;
  if (halfTurnPairs(a, b, c, d) != 0) return Fault::HalfTurn;
  return lacksEvenEdge(a, b, c, d) != 0 ? Fault::Diagonal : Fault::None;
}

/// The order of all six pairs of corners, which is all that decides the layers. 0 for one layer.
constexpr uint16_t patternOf(Corner a, Corner b, Corner c, Corner d) {
  const auto three = [](Order p, Order q, Order r) -> uint8_t {
    return static_cast<uint8_t>(p) + static_cast<uint8_t>(q) * 4 + static_cast<uint8_t>(r) * 16;
  };
  return three(orderOf(a, b), orderOf(a, c), orderOf(a, d)) +
         three(orderOf(b, c), orderOf(b, d), orderOf(c, d)) * 64;
}

inline constexpr int kMaxLayers = 3;
inline constexpr int kPatternCount = 1 << 12;

/// Bit e is set where the crossing on edge e is wide, for the layer that owns the higher end.
using WideEdges = uint8_t;

/// How the cells of one pattern are drawn.
struct Layering {
  uint8_t count = 0;                        ///< 0 for an illegal pattern.
  std::array<Vertex, kMaxLayers> source{};  ///< A vertex that holds each layer's corner.
  /// The shapes of layers 1 and 2 in the cell's frame, for each `WideEdges`.
  std::array<std::array<uint8_t, kMaxLayers - 1>, 16> shapes{};
};

extern const std::array<Layering, kPatternCount> kLayerings;

inline const Layering& layeringOf(const Corners& corners) {
  const auto [a, b, c, d] = corners.values;
  return kLayerings[patternOf(a, b, c, d)];
}

}  // namespace quadrel

#include "quadrel/tiling/rules.hpp"

#include <algorithm>

#include "quadrel/tiling/shapes.hpp"

namespace quadrel {
namespace {

/// What `layer` covers in a cell where each corner's material is its layer's number.
constexpr Cover coverOf(const Corners& ranks, int layer, WideEdges wide) {
  Cover cover;
  for (const Edge edge : Edge::all()) {
    const int start = ranks[startOf(edge)].material();
    const int end = ranks[endOf(edge)].material();
    // Under a higher layer the crossing is narrow, so that this layer hides beneath it.
    const bool isWide = std::max(start, end) == layer && (wide >> edge.index() & 1) != 0;
    const int reach = isWide ? 3 : 1;
    for (int quarter = 0; quarter < 4; ++quarter) {
      const bool covered = (start >= layer && end >= layer) ||
                           (start >= layer && quarter < reach) ||
                           (end >= layer && 3 - quarter < reach);
      if (covered) cover.bits |= 1U << (4 * edge.index() + quarter);
    }
  }
  return cover;
}

constexpr std::array<Layering, kPatternCount> deriveLayerings() {
  std::array<Layering, kPatternCount> layerings{};
  for (int code = 0; code < 81; ++code) {
    const Corners ranks{
        {Corner(code % 3), Corner(code / 3 % 3), Corner(code / 9 % 3), Corner(code / 27)}};
    Layering layering;
    unsigned used = 0;
    for (const Vertex vertex : Vertex::all()) {
      used |= 1U << ranks[vertex].material();
      layering.source[ranks[vertex].material()] = vertex;
    }
    if (badnessOf(ranks) != 0 || !std::has_single_bit(used + 1)) continue;
    layering.count = static_cast<uint8_t>(std::popcount(used));
    for (WideEdges wide = 0; wide < 16; ++wide) {
      for (int layer = 1; layer < layering.count; ++layer) {
        layering.shapes[wide][layer - 1] = shapeWith(coverOf(ranks, layer, wide));
      }
    }
    const auto [a, b, c, d] = ranks.values;
    layerings[patternOf(a, b, c, d)] = layering;
  }
  return layerings;
}

}  // namespace

constinit const std::array<Layering, kPatternCount> kLayerings = deriveLayerings();

}  // namespace quadrel

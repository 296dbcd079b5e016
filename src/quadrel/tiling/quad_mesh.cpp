#include "quadrel/tiling/quad_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "quadrel/base/error.hpp"

namespace quadrel {

Surface surfaceOfQuads(std::span<const Quad> quads, std::span<const Split> splits) {
  std::map<std::pair<int, int>, int> middles;
  for (const Split& split : splits) middles[std::minmax(split.a, split.b)] = split.middle;

  struct Piece {
    Link::End end;
    int length;
  };
  std::map<std::pair<int, int>, Piece> waiting;
  std::vector<Link> links;
  const auto add = [&](int from, int to, const Piece& piece) {
    const auto twin = waiting.find({to, from});
    if (twin == waiting.end())
      return static_cast<void>(waiting.emplace(std::pair(from, to), piece));
    if (twin->second.length != piece.length) {
      throw Error(Cause::Malformed,
                  fmt::format("patches {} and {} differ in cells along their edge",
                              twin->second.end.patch, piece.end.patch));
    }
    links.push_back({{twin->second.end, piece.end}, piece.length});
    waiting.erase(twin);
  };

  std::vector<PatchSize> sizes;
  for (const Quad& quad : quads) {
    const int patch = static_cast<int>(sizes.size());
    sizes.push_back(quad.size);
    for (const Edge edge : Edge::all()) {
      const int from = quad.vertices[startOf(edge).index()];
      const int to = quad.vertices[endOf(edge).index()];
      const int length = quad.size.along(edge);
      if (const auto middle = middles.find(std::minmax(from, to)); middle != middles.end()) {
        add(from, middle->second, {{patch, edge, 0}, length / 2});
        add(middle->second, to, {{patch, edge, length / 2}, length - length / 2});
      } else {
        add(from, to, {{patch, edge, 0}, length});
      }
    }
  }
  return {std::move(sizes), std::move(links)};
}

std::vector<Quad> cubeQuads(int side) {
  // Counter-clockwise from outside: top, south, east, north, west, bottom.
  const PatchSize size{side, side};
  return {{{6, 4, 5, 7}, size}, {{4, 0, 1, 5}, size}, {{5, 1, 3, 7}, size},
          {{7, 3, 2, 6}, size}, {{6, 2, 0, 4}, size}, {{0, 2, 3, 1}, size}};
}

}  // namespace quadrel

// Joins two images along the path of minimum error.
#include <glm/glm.hpp>

#include <numeric>

#include "quadrel/art/synthesis.hpp"

namespace quadrel {
namespace {

/// A row for each pixel along an edge, with a column for each step inward.
struct Band {
  Edge edge;
  const Image& image;

  int length() const { return edge.index() % 2 == 0 ? image.height : image.width; }
  int thickness() const { return edge.index() % 2 == 0 ? image.width : image.height; }
  size_t pixel(int inward, int along) const {
    const Offset out = stepAcross(edge);
    const int across = out.x + out.y > 0 ? thickness() - 1 - inward : inward;
    return static_cast<size_t>(out.x != 0 ? along : across) * image.width +
           (out.x != 0 ? across : along);
  }
};

/// A column for each row, moving by at most one from row to row, with the least sum of costs.
std::vector<int> cheapestPath(Grid<float> costs) {
  const auto cheapest = [&](int first, int last, int y) {
    const float* row = &costs.at(0, y);
    return static_cast<int>(
        std::min_element(row + std::max(first, 0), row + std::min(last + 1, costs.width)) - row);
  };
  for (int y = 1; y < costs.height; ++y) {
    for (int x = 0; x < costs.width; ++x)
      costs.at(x, y) += costs.at(cheapest(x - 1, x + 1, y - 1), y - 1);
  }
  std::vector<int> path(costs.height, cheapest(0, costs.width, costs.height - 1));
  for (int y = costs.height - 2; y >= 0; --y)
    path[y] = cheapest(path[y + 1] - 1, path[y + 1] + 1, y);
  return path;
}

/// The last pixel that the frame keeps in each row. Deep cuts cost more, because the frame repeats.
std::vector<int> cutAlong(const Band& band, const TileArt& frame, const TileArt& inside,
                          int depth) {
  Grid<float> costs(depth, band.length());
  for (int along = 0; along < costs.height; ++along) {
    for (int inward = 0; inward < depth; ++inward) {
      for (const size_t at : {band.pixel(inward, along), band.pixel(inward + 1, along)}) {
        costs.at(inward, along) += computeError(frame.colour.values[at], inside.colour.values[at]);
        if (!frame.normal.empty())
          costs.at(inward, along) +=
              computeError(frame.normal.values[at], inside.normal.values[at]) / 2.F;
      }
    }
  }
  const float mean = std::accumulate(costs.values.begin(), costs.values.end(), 0.F) /
                     static_cast<float>(costs.values.size());
  for (int along = 0; along < costs.height; ++along) {
    for (int inward = 0; inward < depth; ++inward)
      costs.at(inward, along) += 0.3F * mean * inward / depth;
  }
  return cheapestPath(std::move(costs));
}

}  // namespace

TileArt quiltTiles(const TileArt& frame, TileArt inside, std::span<const Edge> edges, int depth) {
  const int ramp = std::max(depth / 2, 1);
  std::vector<int> pastCut(frame.colour.values.size(), ramp);
  for (const Edge edge : edges) {
    const Band band{edge, frame.colour};
    const std::vector<int> cut = cutAlong(band, frame, inside, depth);
    for (int along = 0; along < band.length(); ++along) {
      for (int inward = 0; inward < std::min(cut[along] + ramp, band.thickness()); ++inward) {
        int& distance = pastCut[band.pixel(inward, along)];
        distance = std::clamp(inward - cut[along], 0, distance);
      }
    }
  }
  for (size_t at = 0; at < pastCut.size(); ++at) {
    Rgba& pixel = inside.colour.values[at];
    const Rgba outer = frame.colour.values[at];
    pixel.a = outer.a + (pixel.a - outer.a) * pastCut[at] / ramp;
    if (pastCut[at] > 0) continue;
    pixel = outer;
    if (!frame.normal.empty()) inside.normal.values[at] = frame.normal.values[at];
    if (!frame.surface.empty()) inside.surface.values[at] = frame.surface.values[at];
  }
  return inside;
}

}  // namespace quadrel

#include "quadrel/formats/terrain/weights.hpp"

#include <utility>

#include "quadrel/art/compositor.hpp"
#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

/// The shares of the few materials that one sample meets.
class ShareTally {
 public:
  void add(int material, float share) {
    const auto found = std::ranges::find(shares_, material, &Share::second);
    if (found != shares_.end()) {
      found->first += share;
    } else {
      shares_.emplace_back(share, material);
    }
  }

  /// The running total is rounded, and not each share, so nothing is lost. It starts afresh.
  Weights take() {
    Weights weights;
    std::ranges::sort(shares_, std::greater());
    shares_.resize(std::min(shares_.size(), weights.amounts.size()));
    float total = 0;
    for (const Share& share : shares_) total += share.first;
    float sum = 0;
    for (int i = 0, given = 0; i < std::ssize(shares_); ++i) {
      sum += shares_[i].first;
      const auto reached = static_cast<int>(std::rint(255 * (sum / total)));
      weights.materials[i] = shares_[i].second;
      weights.amounts[i] = reached - std::exchange(given, reached);
    }
    shares_.clear();
    return weights;
  }

 private:
  using Share = std::pair<float, int>;
  std::vector<Share> shares_;
};

/// The material that covers all of some cells, if one does.
std::optional<uint8_t> soleMaterialOf(const World& world, CellRef first, CellRef last) {
  const uint8_t material = world.tiles()[world.cellAt(first).layers[0]].material;
  for (CellRef at = first; at.y <= last.y; ++at.y) {
    for (const Cell& cell : std::span(&world.cellAt(at), last.x - first.x + 1))
      if (cell.layerCount() != 1 || world.tiles()[cell.layers[0]].material != material)
        return std::nullopt;
  }
  return material;
}

}  // namespace

CellRef cellUnder(const World& world, glm::vec2 place) {
  const PatchSize map = world.surface.patch(0);
  return {0, std::min(static_cast<int>(place.x), map.width - 1),
          std::min(static_cast<int>(place.y), map.height - 1)};
}

Grid<Weights> weightsOn(const World& world, const SampleGrid& grid, int taps) {
  const Bank& bank = *world.art.bank;
  const PatchSize map = world.surface.patch(0);
  Grid<Weights> weights(grid.size.x, grid.size.y);
  parallelFor(grid.size.y, [&](int y) {
    ShareTally tally;
    for (int x = 0; x < grid.size.x; ++x) {
      const auto placeOf = [&](glm::dvec2 tap) {
        return grid.placeOf(glm::dvec2(x, y) + (tap + 0.5) / (1. * taps) - 0.5, map);
      };
      if (const std::optional<uint8_t> sole =
              soleMaterialOf(world, cellUnder(world, placeOf({0, 0})),
                             cellUnder(world, placeOf(glm::dvec2(taps - 1))))) {
        weights.at(x, y).materials[0] = *sole;
        continue;
      }
      forEachCell({0, 0, 0, taps, taps}, [&](CellRef tap) {
        const glm::vec2 place = placeOf({tap.x, tap.y});
        const CellRef at = cellUnder(world, place);
        const Cell& cell = world.cellAt(at);
        const std::array shares = computeLayerWeights(bank, cell, place - glm::vec2(at.x, at.y));
        for (int layer = 0; layer < kMaxLayers; ++layer)
          if (shares[layer] > 0) tally.add(bank.tiles[cell.layers[layer]].material, shares[layer]);
      });
      weights.at(x, y) = tally.take();
    }
  });
  return weights;
}

}  // namespace quadrel

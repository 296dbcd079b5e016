// A generator tints each point to suit its material. Paint brings a tint that suits the new one.
#include <algorithm>

#include "quadrel/base/hash.hpp"
#include "quadrel/world/editing/edit_steps.hpp"

namespace quadrel {

std::vector<Tint> usualTints(const World& world) {
  constexpr size_t kSamples = 1 << 14;
  std::vector<std::vector<Tint>> samples(world.tiles().materialCount());
  const size_t cells = world.ground.size();
  for (size_t sample = 0; !world.tints.empty() && sample < std::min(cells, kSamples); ++sample) {
    const CellRef position =
        world.surface.cellAt(cells > kSamples ? hashOf(0, sample) % cells : sample);
    const Cell& cell = world.cellAt(position);
    if (cell.layerCount() == 1)
      samples[world.tiles()[cell.layers[0]].material].push_back(world.tints.get(position));
  }
  std::vector<Tint> medians(samples.size(), kNoTint);
  for (size_t material = 0; material < samples.size(); ++material) {
    std::vector<Tint>& tints = samples[material];
    const auto middle = tints.begin() + std::ssize(tints) / 2;
    for (int channel = 0; channel < 3 && !tints.empty(); ++channel) {
      std::ranges::nth_element(tints, middle, {}, [=](Tint tint) { return tint[channel]; });
      medians[material][channel] = (*middle)[channel];
    }
  }
  return medians;
}

void retint(World& world, const CellChannel<Cell>& before, std::span<const Tint> defaultTints) {
  const TileSet& tiles = world.tiles();
  // The index of the first material that has the same default tint.
  std::array<uint8_t, limits::kMaterials> tintIndices{};
  for (size_t i = 0; i < defaultTints.size(); ++i)
    tintIndices[i] = std::ranges::find(defaultTints, defaultTints[i]) - defaultTints.begin();
  // The points above and below a run of cells.
  std::array<std::array<Tint, ChunkLayout::kWidth + 1>, 2> rows;
  const auto retintCell = [&](size_t x, const Cell& oldCell, const Cell& newCell) {
    if (newCell.empty()) return;
    if (!newCell.layers[1]) {
      const int material = tiles[newCell.layers[0]].material;
      int matchCount = 0;
      for (int i = 0; i < kMaxLayers && oldCell.layers[i]; ++i)
        matchCount +=
            tintIndices[tiles[oldCell.layers[i]].material] == tintIndices[material] ? 1 : 0;
      const Tint tint = defaultTints[material];
      if (matchCount == 0) rows[0][x] = rows[0][x + 1] = rows[1][x] = rows[1][x + 1] = tint;
      if (matchCount == 0 || matchCount == oldCell.layerCount()) return;
    }
    const std::optional<Corners> oldCorners = tiles.cornersOf(oldCell);
    const Corners newCorners = *tiles.cornersOf(newCell);
    for (const Vertex vertex : Vertex::all()) {
      const int material = newCorners[vertex].material();
      if (!oldCorners || tintIndices[(*oldCorners)[vertex].material()] != tintIndices[material])
        rows[offsetOf(vertex).y][x + offsetOf(vertex).x] = defaultTints[material];
    }
  };
  world.ground.forEachChange(before, [&](CellRef first, auto oldCells, auto newCells) {
    const auto getRow = [&](int y) { return std::span(rows[y]).first(newCells.size() + 1); };
    for (const int y : {0, 1}) world.tints.readRow({first.patch, first.x, first.y + y}, getRow(y));
    for (size_t x = 0; x < newCells.size(); ++x) retintCell(x, oldCells[x], newCells[x]);
    for (const int y : {0, 1}) world.tints.writeRow({first.patch, first.x, first.y + y}, getRow(y));
  });
}

void paintTint(World& world, const Waypoint& centre, Falloff falloff, Tint colour, float amount) {
  if (world.tints.empty()) world.tints = PointChannel<Tint>(world.surface, kNoTint);
  std::vector<std::pair<CellRef, Tint>> tinted;
  const Footprint footprint(world, centre, centre, falloff.radius);
  for (const Footprint::Point& point : footprint.points) {
    const glm::vec3 old(world.tints.get(point.at));
    const float weight = falloff.weightAt(point.distance);
    const glm::vec3 step = (glm::vec3(colour) - old) * (std::min(amount, 1.F) * weight);
    // Away from the rim a step is rounded up, or a light brush would never arrive.
    tinted.emplace_back(
        point.at, old + glm::sign(step) * glm::floor(glm::abs(step) + 0.5F + 0.499F * weight));
  }
  for (const auto& [point, tint] : tinted) writePoint(world.surface, point, tint, world.tints);
}

}  // namespace quadrel

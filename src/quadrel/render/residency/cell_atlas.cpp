#include "quadrel/render/residency/cell_atlas.hpp"

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

constexpr int kBaked = World::kShadowSamples;

/// A layer as it is shown with rotations or variants switched off.
Layer simplified(const TileSet& tiles, Layer layer, bool rotations, bool variants) {
  if (!layer) return layer;
  const Tile& tile = tiles[layer];
  const Corner corner(tile.material, rotations ? layer.rotation() : Rotation());
  if (tile.shape != Tile::kNone) {
    const Layer twin = tiles.transition(corner, turnedShape(tile.shape, layer.rotation()),
                                        variants ? tile.variant : 0);
    return twin ? twin : layer;
  }
  if (!variants) return tiles.opaque(corner, Choice::small(0));
  const int place =
      tile.quarter == Tile::kNone ? -1 : (Vertex(tile.quarter) + layer.rotation()).index();
  return {static_cast<TileId>(layer.tile() - tile.quarter + place), corner.rotation()};
}

/// Returns the value of the middle cell of each square of 2^`bits` cells in `part`.
template <typename T>
Grid<T> sampleChannel(const CellChannel<T>& channel, const CellRect& part, int bits) {
  const int step = 1 << bits;
  Grid<T> samples((part.width() + step - 1) >> bits, (part.height() + step - 1) >> bits);
  for (int y = 0; y < samples.height; ++y) {
    const int row = std::min(part.y0 + y * step + step / 2, part.y1 - 1);
    if (step == 1)
      channel.readRow({part.patch, part.x0, row},
                      {&samples.at(0, y), &samples.at(0, y) + samples.width});
    for (int x = 0; step > 1 && x < samples.width; ++x)
      samples.at(x, y) =
          channel.get({part.patch, std::min(part.x0 + x * step + step / 2, part.x1 - 1), row});
  }
  return samples;
}

}  // namespace

void CellAtlas::beginFrame(const RenderSettings& settings, const Lighting* lighting) {
  places.beginFrame();
  const std::tuple shown(settings.rotations, settings.variants, world_.overlays.size());
  const PointOptions points =
      lighting != nullptr
          ? PointOptions{lighting->macroVariation, lighting->ambientOcclusion, world_.seaLevel}
          : pointOptions_;
  if (shown != shown_ || points != pointOptions_) places.clear();
  shown_ = shown;
  pointOptions_ = points;
}

bool CellAtlas::holds(Node& node, bool withPoints) {
  const Node& source = node.source();
  return places.find(source.samples) != nullptr && source.cellsCurrent &&
         (source.pointsCurrent || !withPoints);
}

AtlasWindow CellAtlas::require(Node& node, bool withPoints) {
  Node& source = node.source();
  const glm::ivec2 samples = source.stepsOf(source.sampleBits());
  if (places.find(source.samples) == nullptr) {
    places.place(source.samples, samples + 1);
    source.cellsCurrent = source.pointsCurrent = false;
    source.edited.reset();
  }
  if (!std::exchange(source.cellsCurrent, true)) cellJobs_.push_back(&source);
  if (withPoints && !std::exchange(source.pointsCurrent, true)) pointJobs_.push_back(&source);
  return {{*places.find(source.samples), samples - 1},
          node.origin() - source.origin(),
          1.F / static_cast<float>(1 << source.sampleBits())};
}

void CellAtlas::uploadCells(std::span<Node* const> nodes, std::optional<CellRect> only) {
  const bool rotations = std::get<0>(shown_);
  const bool variants = std::get<1>(shown_);
  const auto send = [&]<typename T>(const gl::Texture& texture, int layer,
                                    const CellChannel<T>& channel) {
    // A node's place is as wide as its points.
    writeGrids(texture, layer, 1, nodes.size(), [&](size_t index) {
      const Node* node = nodes[index];
      const CellRect part = only.value_or(node->cells);
      Grid<T> samples = sampleChannel(channel, part, node->sampleBits());
      if constexpr (std::is_same_v<T, Cell>) {
        for (Cell& cell : rotations&& variants ? std::span<Cell>() : std::span(samples.values))
          for (Layer& shown : cell.layers)
            shown = simplified(world_.tiles(), shown, rotations, variants);
      }
      const glm::ivec2 offset = glm::ivec2(part.x0, part.y0) - node->origin();
      return std::pair(*places.find(node->samples) + offset, std::move(samples));
    });
  };
  send(cells_, 0, world_.ground);
  // Undo can remove an overlay between frames.
  for (size_t overlay = 0; overlay < std::min(std::get<2>(shown_), world_.overlays.size());
       ++overlay)
    send(overlays_, static_cast<int>(overlay), world_.overlays[overlay]);
}

void CellAtlas::uploadPoints(std::span<Node* const> nodes) {
  std::vector<Points> made(nodes.size());
  parallelFor(static_cast<int>(nodes.size()),
              [&](int i) { made[i] = computePoints(world_, *nodes[i], pointOptions_); });
  for (int layer = 0; layer < points_.layers(); ++layer) {
    writeGrids(points_, layer, 0, nodes.size(), [&](size_t i) {
      return std::pair(*places.find(nodes[i]->samples) + made[i].first,
                       std::move(made[i].layers[layer]));
    });
  }
  for (Node* node : nodes) {
    node->edited.reset();
    if (baked_) uploadBakedLight(*node);
  }
}

void CellAtlas::uploadBakedLight(const Node& node) {
  const auto cells = sampleChannel(world_.shadows, node.cells, node.sampleBits());
  GreyImage light(cells.width * kBaked, cells.height * kBaked);
  forEachCell({0, 0, 0, light.width, light.height}, [&](CellRef texel) {
    light.at(texel.x, texel.y) =
        cells.at(texel.x / kBaked, texel.y / kBaked)[texel.y % kBaked * kBaked + texel.x % kBaked];
  });
  baked_.write(light, *places.find(node.samples) * kBaked);
}

void CellAtlas::upload() {
  const glm::ivec2 size(std::max(places.side(), 1));
  const int overlayCount = std::max(static_cast<int>(world_.overlays.size()), 1);
  if (cells_.size() != size || overlays_.layers() != overlayCount) {
    cells_ = gl::Texture({.slot = gl::Slot::Cells, .format = gl::kRgba16Integer, .size = size});
    overlays_ = gl::Texture({.slot = gl::Slot::Overlays,
                             .format = gl::kRg8Integer,
                             .size = size,
                             .layers = overlayCount});
  }
  if (!pointJobs_.empty() && points_.size() != size) {
    points_ = gl::Texture(
        {.slot = gl::Slot::Points, .size = size, .layers = std::tuple_size_v<PointLayers>});
    if (!world_.shadows.empty())
      baked_ = gl::Texture({.slot = gl::Slot::Baked, .format = gl::kR8, .size = size * kBaked});
  }
  uploadCells(cellJobs_);

  // A batch at a time, so that those of a first frame are never all in memory.
  constexpr int kBatchPoints = 1 << 18;
  for (auto first = pointJobs_.begin(), end = first; first != pointJobs_.end(); first = end) {
    for (int points = 0; end != pointJobs_.end() && points < kBatchPoints * threadCount(); ++end) {
      const glm::ivec2 samples = (*end)->stepsOf((*end)->sampleBits()) + 1;
      points += samples.x * samples.y;
    }
    uploadPoints({first, end});
  }
  cellJobs_.clear();
  pointJobs_.clear();

  cells_.bind();
  overlays_.bind();
  if (points_) points_.filter(GL_LINEAR, GL_LINEAR);
  if (baked_) baked_.filter(GL_LINEAR, GL_LINEAR);
}

void CellAtlas::abandon() {
  for (Node* node : std::exchange(cellJobs_, {})) node->cellsCurrent = false;
  for (Node* node : std::exchange(pointJobs_, {})) node->pointsCurrent = false;
}

void CellAtlas::update(Node& node, const CellRect& changed, bool pointsChanged) {
  if (pointsChanged && (std::exchange(node.pointsCurrent, false) || node.edited))
    node.edited = boundsOf(node.edited.value_or(changed), changed);
  const CellRect part{changed.patch, std::max(changed.x0, node.cells.x0),
                      std::max(changed.y0, node.cells.y0), std::min(changed.x1, node.cells.x1),
                      std::min(changed.y1, node.cells.y1)};
  if (part.width() <= 0 || part.height() <= 0 || !node.cellsCurrent) return;
  node.cellsCurrent = node.sampleBits() == 0 && places.find(node.samples) != nullptr;
  if (node.cellsCurrent) uploadCells(std::array{&node}, part);
}

}  // namespace quadrel

#include "quadrel/render/selection/lod_bias_map.hpp"

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

/// Heights are probed along every fourth row and column.
constexpr int kProbeCells = 4;

/// Returns the texels of `grid` that enclose `cells`, with `margin` more on each side.
CellRect getTexelsAround(const GreyImage& grid, const CellRect& cells, int margin) {
  constexpr int kSpacing = LodBiasMap::kSpacing;
  return {0, std::max(cells.x0 / kSpacing - margin, 0), std::max(cells.y0 / kSpacing - margin, 0),
          std::min((cells.x1 + kSpacing - 1) / kSpacing + 1 + margin, grid.width),
          std::min((cells.y1 + kSpacing - 1) / kSpacing + 1 + margin, grid.height)};
}

}  // namespace

LodBiasMap::LodBiasMap(const World& world) : world_(world) {
  if (!appliesTo(world)) return;
  const PatchSize size = world.surface.patch(0);
  roughness_ = {(size.width + kSpacing - 1) / kSpacing, (size.height + kSpacing - 1) / kSpacing};
  bias_ = {roughness_.width + 1, roughness_.height + 1};
  if (!world.geometry.isLevel()) update(world.surface.wholePatch(0));
}

uint8_t LodBiasMap::measureRoughness(int column, int row) const {
  const PatchSize size = world_.surface.patch(0);
  const auto getHeight = [&](glm::ivec2 point) {
    point = glm::clamp(point, glm::ivec2(0), glm::ivec2(size.width, size.height));
    return world_.geometry.getHeight({0, point.x, point.y});
  };
  // The errors of quads that are two cells wide, and of quads that are eight cells wide.
  glm::vec2 maxErrors(0);
  std::array<float, kSpacing + 1 + 2 * kProbeCells> heights{};
  for (const glm::ivec2 axis : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
    for (int line = 0; line < kSpacing; line += kProbeCells) {
      const glm::ivec2 start =
          glm::ivec2(column, row) * kSpacing + (1 - axis) * line - axis * kProbeCells;
      for (int index = 0; float& height : heights) height = getHeight(start + axis * index++);
      for (size_t index = kProbeCells; index + kProbeCells < heights.size(); ++index) {
        const glm::vec2 chords(heights[index - 1] + heights[index + 1],
                               heights[index - kProbeCells] + heights[index + kProbeCells]);
        maxErrors = glm::max(maxErrors, glm::abs(heights[index] - chords / 2.F));
      }
    }
  }
  // A ridge gives up to half of the bias, and a step such as a cliff's rim up to all of it.
  const glm::vec2 relativeErrors =
      maxErrors / (glm::vec2(2, 2 * kProbeCells) * world_.geometry.cellSize);
  return static_cast<uint8_t>(std::max(255 * glm::smoothstep(0.8F, 1.6F, relativeErrors.x),
                                       127 * glm::smoothstep(0.3F, 0.6F, relativeErrors.y)));
}

void LodBiasMap::update(const CellRect& cells) {
  if (!appliesTo(world_)) return;
  const CellRect squares = getTexelsAround(roughness_, cells.widened(kProbeCells + 1), 0);
  constexpr int kRowsPerTask = 8;
  parallelRanges(squares.height(), kRowsPerTask, [&](int first, int end) {
    forEachCell({0, squares.x0, squares.y0 + first, squares.x1, squares.y0 + end},
                [&](CellRef square) {
                  roughness_.at(square.x, square.y) = measureRoughness(square.x, square.y);
                });
  });
  // A square gives its roughness to its corners, and half of it to the ring of texels round those.
  forEachCell(getTexelsAround(bias_, cells, 3), [&](CellRef texel) {
    int bias = 0;
    forEachCell({0, -2, -2, 2, 2}, [&](CellRef offset) {
      const bool isAdjacent = std::max(std::abs(2 * offset.x + 1), std::abs(2 * offset.y + 1)) == 1;
      bias = std::max(
          bias, roughness_.clamped(texel.x + offset.x, texel.y + offset.y) / (isAdjacent ? 1 : 2));
    });
    if (std::exchange(bias_.at(texel.x, texel.y), static_cast<uint8_t>(bias)) != bias)
      texture_ = {};
  });
}

float LodBiasMap::getMaxBias(const CellRect& cells) const {
  uint8_t bias = 0;
  forEachCell(getTexelsAround(bias_, cells, 0),
              [&](CellRef texel) { bias = std::max(bias, bias_.at(texel.x, texel.y)); });
  return static_cast<float>(bias) / 255;
}

void LodBiasMap::bind() {
  if (!texture_) texture_ = gl::makeTexture(gl::Slot::LodBias, gl::kR8, bias_);
  texture_.filter(GL_LINEAR, GL_LINEAR);
}

}  // namespace quadrel

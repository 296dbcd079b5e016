// Cuts a material into the shapes of a 2D tile set.
#include <glm/glm.hpp>

#include <cmath>
#include <numbers>

#include "quadrel/formats/sheet/tile_runs.hpp"

namespace quadrel {
namespace {

// In cell widths. A blob's edge must lie between its cell's border and its middle.
constexpr float kInset = 0.2F;
constexpr float kWander = 0.035F;
constexpr float kRaggedness = 0.035F;
constexpr float kEdgeWidth = 0.04F;

/// Values less their mean, and their standard deviation.
std::pair<Grid<float>, float> centred(Grid<float> values) {
  const auto count = static_cast<double>(values.values.size());
  double sum = 0;
  for (const float value : values.values) sum += value;
  double squares = 0;
  for (float& value : values.values) {
    value -= static_cast<float>(sum / count);
    squares += value * value;
  }
  return {std::move(values), static_cast<float>(std::sqrt(squares / count))};
}

float lightnessOf(Rgba pixel) { return static_cast<float>(pixel.r + 2 * pixel.g + pixel.b) / 4; }

/// How far the edge moves outward at each pixel.
Grid<float> edgeShiftsOf(const Image& tile) {
  auto [shifts, spread] = centred(tile.converted([](Rgba pixel) -> float { return pixel.a; }));
  if (spread < 1) std::tie(shifts, spread) = centred(tile.converted(lightnessOf));
  const float turn = 2 * std::numbers::pi_v<float> / static_cast<float>(tile.width);
  for (int y = 0; y < tile.height; ++y) {
    for (int x = 0; x < tile.width; ++x) {
      const auto wave = [&](int across, int down, float phase) {
        return std::sin(turn * static_cast<float>(across * x + down * y) + phase);
      };
      shifts.at(x, y) =
          kRaggedness * std::clamp(shifts.at(x, y) / std::max(spread, 1.F), -2.F, 2.F) +
          kWander * (0.8F * wave(1, 2, 0) + 0.7F * wave(2, -1, 2) + 0.5F * wave(3, 3, 4));
    }
  }
  return shifts;
}

/// The distance from `at` to the cells that are not filled, up to a half, with round corners.
float depthInBlob(int neighbours, glm::vec2 at) {
  const glm::vec2 fromBorder = glm::min(at, 1.F - at);
  // clang-format off
  switch (pieceFor(neighbours, (at.y < 0.5F ? 0 : 2) + (at.x < 0.5F ? 0 : 1))) {
    case Piece::Convex: return 0.5F - glm::length(0.5F - fromBorder);
    case Piece::Side: return fromBorder.x;
    case Piece::Cap: return fromBorder.y;
    case Piece::Concave: return std::min(glm::length(fromBorder), 0.5F);
    case Piece::Fill: break;
  }
  // clang-format on
  return 0.5F;
}

/// The same for a dual grid, whose edge runs along the borders of its cells.
float depthInCorners(int corners, glm::vec2 at) {
  const auto corner = [&](int cell) { return static_cast<float>(corners >> cell & 1); };
  const glm::vec2 weight = glm::smoothstep(0.F, 1.F, at);
  const float cover = glm::mix(glm::mix(corner(0), corner(1), weight.x),
                               glm::mix(corner(2), corner(3), weight.x), weight.y);
  return kInset + 0.7F * (cover - 0.47F);
}

}  // namespace

Image plainTileOf(const Bank& bank, int material, int size) {
  const int first = bank.tiles.firstImage(material);
  const int small = bank.tiles.material(material).small;
  // Without small tiles, a whole large one repeats.
  Image best = bank.blockOf(first).colour;
  float least = INFINITY;
  for (int image = first; image < first + small; ++image) {
    Image tile = bank.imageAt(image);
    const float patchiness = centred(resized(tile, 4, 4).converted(lightnessOf)).second;
    if (patchiness < least) best = std::move(tile);
    least = std::min(least, patchiness);
  }
  const bool hard = Autotile{.quarterSize = best.width / 2}.isPixelArt() && size % best.width == 0;
  return hard ? resizedNearest(best, size, size) : resized(best, size, size);
}

TileRun runOfMaterial(const Bank& bank, int material, bool byCorners, int size) {
  const Image plain = plainTileOf(bank, material, size);
  const auto draw = [plain, shifts = edgeShiftsOf(plain), byCorners, size](int number,
                                                                           int /*frame*/) {
    if (number == WholeTileLayout::kOutside) return Image(size, size, Rgba(0));
    Image tile = plain;
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) {
        const glm::vec2 at = (glm::vec2(x, y) + 0.5F) / static_cast<float>(size);
        const float depth = byCorners ? depthInCorners(number, at) : depthInBlob(number, at);
        const float opacity = (depth + shifts.at(x, y) - kInset) / kEdgeWidth + 0.5F;
        tile.at(x, y).a = static_cast<uint8_t>(std::lround(255 * std::clamp(opacity, 0.F, 1.F)));
      }
    }
    return tile;
  };
  return {.name = bank.materials[material].name,
          .terrain = byCorners ? TileRun::Terrain::Corners : TileRun::Terrain::Blob,
          .draw = draw};
}

}  // namespace quadrel

#include "quadrel/art/synthesis.hpp"

#include <glm/glm.hpp>

#include "quadrel/base/hash.hpp"
#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

constexpr int kSmallVariants = 12;
constexpr int kLargeVariants = 8;
constexpr int kCandidates = 600;
/// Parts are chosen on a small copy of the photograph, with this many pixels a cell.
constexpr int kGuideCell = 16;
/// How deep cuts may run, in the guide's pixels.
constexpr int kGuideDepth = 3;

/// Applies `change` to each image that `art` has.
template <typename Change>
TileArt mapped(const TileArt& art, const Change& change) {
  TileArt result;
  for (const auto member : TileArt::getImages())
    if (!(art.*member).empty()) result.*member = change(art.*member);
  return result;
}

/// A part of a picture that is taken to repeat.
TileArt cropped(const TileArt& art, Offset at, int width, int height) {
  return mapped(art, [&](const Image& image) {
    Image part(width, height);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) part.at(x, y) = image.wrapped(at.x + x, at.y + y);
    }
    return part;
  });
}

/// The middle of the photograph at its working size, a whole number of `unit` pixels a side.
TileArt scaled(const TileArt& photograph, float shorterSide, int unit) {
  constexpr float kLongestSide = 4096;
  const glm::ivec2 whole(photograph.colour.width, photograph.colour.height);
  const float zoom = shorterSide / static_cast<float>(std::min(whole.x, whole.y));
  const glm::vec2 wanted =
      glm::min(glm::vec2(whole) * zoom, std::min(2 * shorterSide, kLongestSide));
  const glm::ivec2 used = glm::clamp(glm::ivec2(glm::round(wanted / zoom)), glm::ivec2(1), whole);
  const glm::ivec2 size = glm::ivec2(glm::round(wanted / static_cast<float>(unit))) * unit;
  return mapped(photograph, [&](const Image& image) {
    return resized(image.crop((whole.x - used.x) / 2, (whole.y - used.y) / 2, used.x, used.y),
                   size.x, size.y);
  });
}

/// Chooses square parts of the photograph. Sizes and places are in the guide's pixels.
class Guide {
 public:
  Guide(const Image& photograph, int unit)
      : colours_(resized(photograph, photograph.width / unit, photograph.height / unit)),
        oddness_(colours_.width, colours_.height),
        uses_(oddness_) {
    // A place is odd if its colour is unusual, or its grain is finer or coarser than most.
    Grid<float> grain(oddness_);
    glm::dvec4 colourSum(0);
    double grainSum = 0;
    for (int y = 0; y < photograph.height; ++y) {
      for (int x = 0; x < photograph.width; ++x) {
        grain.at(x / unit, y / unit) +=
            computeError(photograph.at(x, y), colours_.at(x / unit, y / unit));
      }
    }
    for (size_t i = 0; i < grain.values.size(); ++i) {
      grainSum += grain.values[i] = std::sqrt(grain.values[i]) / unit;
      colourSum += glm::dvec4(colours_.values[i]);
    }
    const auto count = static_cast<double>(grain.values.size());
    for (size_t i = 0; i < grain.values.size(); ++i) {
      const auto coarseness = static_cast<float>(grain.values[i] - grainSum / count);
      oddness_.values[i] =
          computeError(colours_.values[i], Rgba(colourSum / count)) + coarseness * coarseness;
      usualOddness_ += oddness_.values[i] / static_cast<float>(count);
    }
  }

  /// A part whose middle row and column are plain, and whose ends are alike. It is a cell wide,
  /// plus the depth of a cut.
  Offset chooseFrame() const {
    constexpr int kSide = kGuideCell + kGuideDepth + 1;
    return best(0, 8 * kCandidates, kSide, [&](Offset at) {
      float cost = 0;
      for (int along = 0; along < kSide; ++along) {
        for (int i = 0; i < 4; ++i) {
          const int middle = kGuideCell / 2 - 2 + i;
          cost += 2 * oddness_.at(at.x + middle, at.y + along) +
                  2 * oddness_.at(at.x + along, at.y + middle) +
                  computeError(colours_.at(at.x + i, at.y + along),
                               colours_.at(at.x + i + kGuideCell, at.y + along)) /
                      4.F +
                  computeError(colours_.at(at.x + along, at.y + i),
                               colours_.at(at.x + along, at.y + i + kGuideCell)) /
                      4.F;
        }
      }
      return cost;
    });
  }

  /// A part whose rim suits `frame`, that is little used, and that has no landmark to give away
  /// its repeats.
  Offset chooseVariant(int number, int side, const Image& frame) {
    const Offset chosen = best(number + 1, kCandidates, side, [&](Offset at) {
      float rim = 0;
      float uses = 0;
      float landmark = 0;
      for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
          uses += uses_.at(at.x + x, at.y + y);
          landmark = std::max(landmark, oddness_.at(at.x + x, at.y + y));
          if (std::min({x, y, side - 1 - x, side - 1 - y}) >= kGuideDepth) continue;
          rim += computeError(colours_.at(at.x + x, at.y + y),
                              frame.at(x % kGuideCell, y % kGuideCell));
        }
      }
      return rim / (4 * side * kGuideDepth) + usualOddness_ * uses / (side * side) +
             0.12F * landmark;
    });
    for (int i = 0; i < side * side; ++i) ++uses_.at(chosen.x + i % side, chosen.y + i / side);
    return chosen;
  }

 private:
  /// Keeps a pixel from the photograph's edges, which scaling has mixed with the opposite ones.
  template <typename Cost>
  Offset best(int seed, int candidates, int side, const Cost& costAt) const {
    Offset chosen;
    float least = INFINITY;
    for (int i = 0; i < candidates; ++i) {
      const Offset at{1 + static_cast<int>(hashOf(seed, i, 0) % (colours_.width - side - 1)),
                      1 + static_cast<int>(hashOf(seed, i, 1) % (colours_.height - side - 1))};
      if (const float cost = costAt(at); cost < least) {
        least = cost;
        chosen = at;
      }
    }
    return chosen;
  }

  Image colours_;
  Grid<float> oddness_;
  Grid<float> uses_;
  float usualOddness_ = 0;
};

/// A tile that wraps, with its own cuts in the middle, where the variants cover them.
TileArt frameAt(const TileArt& photograph, Offset at, int size, int depth) {
  // What lies beyond the tile's far edge is laid over its near edge.
  const TileArt wide =
      quiltTiles(cropped(photograph, {at.x + size, at.y}, size, 2 * size),
                 cropped(photograph, at, size, 2 * size), std::array{Edge(0)}, depth);
  const TileArt tile = quiltTiles(cropped(wide, {0, size}, size, size),
                                  cropped(wide, {}, size, size), std::array{Edge(3)}, depth);
  return cropped(tile, {size / 2, size / 2}, size, size);
}

}  // namespace

Variants synthesiseVariants(const TileArt& photograph, int tileSize, std::optional<float> scale) {
  const int unit = tileSize / kGuideCell;
  const int depth = kGuideDepth * unit;
  const auto shorter =
      static_cast<float>(std::min(photograph.colour.width, photograph.colour.height));
  const float cells = std::clamp(scale.value_or(std::clamp(shorter / tileSize, 3.F, 6.F)),
                                 kLeastPhotographScale, kGreatestPhotographScale);
  TileArt source = scaled(photograph, cells * tileSize, unit);
  levelPhotograph(source, tileSize / 4);

  Guide guide(source.colour, unit);
  const auto inPixels = [&](Offset at) { return Offset{at.x * unit, at.y * unit}; };
  const TileArt frame = frameAt(source, inPixels(guide.chooseFrame()), tileSize, depth);
  const Image smallFrame = resized(frame.colour, kGuideCell, kGuideCell);
  const auto cellsOf = [](int number) { return number < kLargeVariants ? 2 : 1; };
  std::array<Offset, kLargeVariants + kSmallVariants> places;
  for (int number = 0; number < std::ssize(places); ++number)
    places[number] = guide.chooseVariant(number, cellsOf(number) * kGuideCell, smallFrame);

  std::vector<TileArt> tiles(places.size());
  parallelFor(static_cast<int>(tiles.size()), [&](int number) {
    const int side = cellsOf(number) * tileSize;
    tiles[number] =
        quiltTiles(cropped(frame, {}, side, side),
                   cropped(source, inPixels(places[number]), side, side), Edge::all(), depth);
  });
  removeCommonPattern(tiles, tileSize);
  const auto firstSmall = std::make_move_iterator(tiles.begin() + kLargeVariants);
  return {{firstSmall, std::make_move_iterator(tiles.end())},
          {std::make_move_iterator(tiles.begin()), firstSmall}};
}

}  // namespace quadrel

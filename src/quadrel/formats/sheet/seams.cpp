// Tests a layout against an image: in the right layout, borders that can meet on a map look alike.
#include <set>

#include "quadrel/base/hash.hpp"
#include "quadrel/formats/sheet/color_statistics.hpp"
#include "quadrel/formats/sheet/layouts.hpp"

namespace quadrel {
namespace {

/// Hand-drawn sheets reach 0.49, and images that are not sheets start at about 0.6.
constexpr float kMaxErrorRatio = 0.55F;

/// Two pieces, of which the second can lie to the right of the first (axis 0) or below it (axis 1).
/// A piece is a quarter of a block, or a whole tile.
using PiecePair = std::pair<int, int>;
using PiecePairs = std::array<std::vector<PiecePair>, 2>;

/// All pairs of blob tiles that can be adjacent, as neighbour masks.
const PiecePairs& getBlobPairs() {
  static const PiecePairs kPairs = [] {
    // For each axis, the bits by which the first and the second cell refer to the same cells. The
    // first entry is the cells' bits for each other.
    constexpr std::array<std::array<PiecePair, 3>, 2> kSharedBits{
        {{{{East, West}, {NorthEast, NorthWest}, {SouthEast, SouthWest}}},
         {{{South, North}, {SouthWest, NorthWest}, {SouthEast, NorthEast}}}}};
    PiecePairs pairs;
    for (int axis = 0; axis < 2; ++axis) {
      for (const int first : kBlobTiles.neighbours) {
        for (const int second : kBlobTiles.neighbours) {
          const auto agrees = [&](PiecePair bits) {
            return ((first & bits.first) != 0) == ((second & bits.second) != 0);
          };
          if ((first & kSharedBits[axis][0].first) != 0 &&
              std::ranges::all_of(kSharedBits[axis], agrees))
            pairs[axis].emplace_back(first, second);
        }
      }
    }
    return pairs;
  }();
  return kPairs;
}

/// The pieces of a sheet or block, indexed row by row, and the pairs that can meet on a map.
struct PieceGraph {
  int columnCount = 0;
  int pieceCount = 0;
  PiecePairs pairs;  ///< Sorted, without duplicates.
};

PieceGraph makeBlockGraph(const Palette& palette) {
  PieceGraph graph{kPieceColumns, kPiecesPerBlock, {}};
  for (int axis = 0; axis < 2; ++axis) {
    std::set<PiecePair> pairs;
    for (const int quarter : {0, 2 - axis}) {
      const int next = quarter + 1 + axis;
      for (const int mask : kBlobTiles.neighbours)
        pairs.emplace(palette[mask][quarter], palette[mask][next]);
      for (const auto& [first, second] : getBlobPairs()[axis])
        pairs.emplace(palette[first][next], palette[second][quarter]);
    }
    graph.pairs[axis].assign(pairs.begin(), pairs.end());
  }
  return graph;
}

PieceGraph makeWholeTileGraph(const WholeTileLayout& layout, const std::vector<int>& numbers) {
  PieceGraph graph{layout.columns, static_cast<int>(layout.tiles.size()), {}};
  const auto isPresent = [&](int number) { return std::ranges::count(numbers, number) != 0; };
  for (int i = 0; i < graph.pieceCount * graph.pieceCount; ++i) {
    const PiecePair indices{i / graph.pieceCount, i % graph.pieceCount};
    const int first = layout.tiles[indices.first];
    const int second = layout.tiles[indices.second];
    if (!isPresent(first) || !isPresent(second)) continue;
    for (int axis = 0; axis < 2; ++axis) {
      const int sharedCorners = axis == 0 ? 0b0101 : 0b0011;
      if (layout.byCorners
              ? (first >> (1 + axis) & sharedCorners) == (second & sharedCorners)
              : std::ranges::binary_search(getBlobPairs()[axis], PiecePair(first, second)))
        graph.pairs[axis].push_back(indices);
    }
  }
  return graph;
}

/// A line of pixels, reduced to the mean colours of up to eight segments.
struct LineProfile {
  std::array<glm::vec4, 8> segments{};
  int segmentCount = 0;

  float getDistance(const LineProfile& other) const {
    float sum = 0;
    for (int i = 0; i < segmentCount; ++i) sum += glm::distance(segments[i], other.segments[i]);
    return sum / static_cast<float>(segmentCount);
  }
};

/// One piece, as seen along one axis.
struct PieceBorders {
  LineProfile leading;
  LineProfile trailing;
  glm::vec3 interiorSteps{0};  ///< The distance between adjacent lines at three depths.
};

/// Where the pieces of a graph lie in a sheet. `origin` and `pieceSize` are in pixels.
struct PieceSampler {
  const Image& sheet;
  glm::ivec2 origin;
  int pieceSize;
  int maxSegmentCount;
  int inset = 0;  ///< The distance of the sampled borders from the real ones.

  LineProfile sampleLine(glm::ivec2 piece, int axis, int depth) const {
    LineProfile line{.segmentCount = std::min(pieceSize, maxSegmentCount)};
    glm::ivec2 pixel = origin + piece * pieceSize;
    pixel[axis] += std::clamp(depth, 0, pieceSize - 1);
    for (int i = 0; i < line.segmentCount; ++i) {
      const int length =
          (i + 1) * pieceSize / line.segmentCount - i * pieceSize / line.segmentCount;
      for (int k = 0; k < length; ++k, ++pixel[1 - axis])
        line.segments[i] += premultiplied(sheet.at(pixel.x, pixel.y));
      line.segments[i] /= static_cast<float>(length);
    }
    return line;
  }

  /// Samples only the pieces that occur in a pair along `axis`.
  std::vector<PieceBorders> sampleBorders(const PieceGraph& graph, int axis) const {
    std::vector<PieceBorders> pieces(graph.pieceCount);
    for (const PiecePair& pair : graph.pairs[axis]) {
      for (const int index : {pair.first, pair.second}) {
        PieceBorders& borders = pieces[index];
        if (borders.leading.segmentCount != 0) continue;
        const auto sample = [&](int depth) {
          return sampleLine({index % graph.columnCount, index / graph.columnCount}, axis, depth);
        };
        borders = {sample(inset), sample(pieceSize - 1 - inset)};
        for (int i = 0; i < 3; ++i) {
          const int depth = (i + 1) * pieceSize / 4;
          borders.interiorSteps[i] = sample(depth - 1).getDistance(sample(depth));
        }
      }
    }
    return pieces;
  }
};

/// Sums over the pairs of pieces that can meet.
struct SeamErrors {
  int pairCount = 0;
  glm::vec2 actual{0};           ///< For each axis.
  float random = 0;              ///< With the second piece of each pair chosen at random.
  glm::mat2x3 interiorSteps{0};  ///< For each axis.
};

void addSeamErrors(const PieceGraph& graph, const PieceSampler& sampler, SeamErrors& errors) {
  constexpr int kRandomPairCount = 4;
  for (int axis = 0; axis < 2; ++axis) {
    const std::vector<PieceBorders> pieces = sampler.sampleBorders(graph, axis);
    const int stride = axis == 0 ? 1 : graph.columnCount;
    const auto isContiguous = [&](PiecePair pair) {
      return pair.second == pair.first + stride &&
             (axis == 1 || pair.second % graph.columnCount != 0);
    };
    // Pieces that are contiguous in the sheet match in any image, so they are no evidence. They do
    // show how the artist continues a border, which may be with a step, as at a line of mortar.
    std::vector<PiecePair> seams;
    std::vector<bool> continuesInto(graph.pieceCount + stride);
    for (const PiecePair& pair : graph.pairs[axis]) {
      if (isContiguous(pair))
        continuesInto[pair.second] = true;
      else
        seams.push_back(pair);
    }
    const auto getError = [&](int first, int second) {
      float error = pieces[first].trailing.getDistance(pieces[second].leading);
      if (isContiguous({first, second})) return error;
      if (continuesInto[first + stride])
        error = std::min(error, pieces[first + stride].leading.getDistance(pieces[second].leading));
      if (continuesInto[second])
        error =
            std::min(error, pieces[second - stride].trailing.getDistance(pieces[first].trailing));
      return error;
    };
    for (const auto& [first, second] : seams) {
      errors.actual[axis] += getError(first, second);
      errors.interiorSteps[axis] +=
          (pieces[first].interiorSteps + pieces[second].interiorSteps) / 2.F;
      for (int i = 0; i < kRandomPairCount; ++i) {
        const int other = seams[hashOf(i, errors.pairCount) % seams.size()].second;
        errors.random += getError(first, other) / kRandomPairCount;
      }
      ++errors.pairCount;
    }
  }
}

/// Whether some tile fits another index far better than its own, while another tile fits that index
/// far better than it does. A few swapped tiles hardly raise a sheet's mean error, which is why
/// they are looked for separately. Errors below `minError` are ignored.
bool hasMisplacedTile(const PieceGraph& graph, const PieceSampler& sampler, float minError) {
  const int count = graph.pieceCount;
  // `errors.at(tile, index)` is the sum over all seams of `index`, with `tile` drawn there.
  Grid<float> errors(count, count);
  std::vector<float> seamCounts(count);
  PieceGraph allTiles = graph;
  for (std::vector<PiecePair>& pairs : allTiles.pairs) {
    for (int tile = 0; tile < count; ++tile) pairs.emplace_back(tile, tile);
  }
  for (int axis = 0; axis < 2; ++axis) {
    const std::vector<PieceBorders> pieces = sampler.sampleBorders(allTiles, axis);
    Grid<float> distances(count, count);
    for (int i = 0; i < count * count; ++i)
      distances.values[i] = pieces[i % count].trailing.getDistance(pieces[i / count].leading);
    for (const auto& [first, second] : graph.pairs[axis]) {
      if (first == second) continue;
      ++seamCounts[first];
      ++seamCounts[second];
      for (int tile = 0; tile < count; ++tile) {
        errors.at(tile, first) += distances.at(tile, second);
        errors.at(tile, second) += distances.at(first, tile);
      }
    }
  }
  for (int tile = 0; tile < count; ++tile) {
    if (errors.at(tile, tile) <= minError * seamCounts[tile]) continue;
    const float threshold = 0.3F * errors.at(tile, tile) / seamCounts[tile];
    bool hasBetterIndex = false;
    bool hasBetterTile = false;
    for (int other = 0; other < count; ++other) {
      if (seamCounts[other] == 0) continue;
      hasBetterIndex |= errors.at(tile, other) < threshold * seamCounts[other];
      hasBetterTile |= errors.at(other, tile) < threshold * seamCounts[tile];
    }
    if (hasBetterIndex && hasBetterTile) return true;
  }
  return false;
}

/// Whether a blob is exactly what its quarters would give as an RPG Maker block, as are those that
/// tools generate. That proves the order of its tiles even if all their borders are alike.
bool isExpandedBlock(const WholeTileLayout& layout, const Image& sheet) {
  const int half = sheet.width / layout.columns / 2;
  std::array<Image, kPiecesPerBlock> pieces;
  for (const int mask : kBlobTiles.neighbours) {
    const Offset position = *layout.placeOf(mask);
    for (int quarter = 0; quarter < 4; ++quarter) {
      Image image = sheet.crop((2 * position.x + quarter % 2) * half,
                               (2 * position.y + quarter / 2) * half, half, half);
      Image& piece = pieces[kRpgMakerPalette[mask][quarter]];
      if (!piece.empty() && piece != image) return false;
      piece = std::move(image);
    }
  }
  // Identical tiles prove nothing.
  return std::ranges::any_of(kRpgMakerPalette, [&](const Quarters& quarters) {
    return !std::ranges::equal(quarters, kRpgMakerPalette[UINT8_MAX],
                               [&](int a, int b) { return pieces[a] == pieces[b]; });
  });
}

/// For a strip: how much both the mean colour and the outline vary between frames, relative to the
/// contrast in `sheet`. Scrolling changes only the outline, and a sprite only the mean. Tiles with
/// different edges change both.
float measureStripVariation(const Image& sheet) {
  const float contrast = 1 + measureContrast(sheet);
  const auto measureVariation = [&](glm::vec4 (*getColor)(const Image&)) {
    std::vector<glm::vec4> colors;
    float variation = 0;
    for (int x = 0; x < sheet.width; x += sheet.height) {
      colors.push_back(getColor(sheet.crop(x, 0, sheet.height, sheet.height)));
      for (const glm::vec4& color : colors)
        variation = std::max(variation, glm::distance(color, colors.back()));
    }
    return variation / contrast;
  };
  return std::min(measureVariation(getMeanColor), measureVariation(getOutlineColor));
}

}  // namespace

BorderScore scoreBorders(const SheetPlan& plan, const Image& sheet) {
  if (plan.layout == SheetLayout::Strip) return {BorderMatch::Neutral};
  SeamErrors errors;
  bool isMisordered = false;
  if (plan.blocks.empty()) {
    if (!plan.wholeTiles.byCorners && isExpandedBlock(plan.wholeTiles, sheet))
      return {BorderMatch::Match, 0};
    const PieceGraph graph =
        makeWholeTileGraph(plan.wholeTiles, makeSheetRun(plan.wholeTiles, sheet).numbers);
    PieceSampler sampler{sheet, {0, 0}, plan.tileSize, 8};
    addSeamErrors(graph, sampler, errors);
    // A template may have grid lines, which make all borders identical.
    while (errors.random == 0 && sampler.inset < plan.tileSize / 16) {
      ++sampler.inset;
      addSeamErrors(graph, sampler, errors = {});
    }
    isMisordered = hasMisplacedTile(
        graph, sampler, 1 + 0.4F * errors.random / static_cast<float>(errors.pairCount));
  }
  const Palette* palette = nullptr;
  PieceGraph graph;
  for (const SheetPlan::Block& block : plan.blocks) {
    // Chipset water is not one rectangle, and an A1 sheet often has other art in place of
    // waterfalls.
    if (!block.grid->tileOffsets.empty() || block.grid->format.joining == Joining::Waterfall)
      continue;
    if (palette != block.grid->format.palette) {
      palette = block.grid->format.palette;
      graph = makeBlockGraph(*palette);
    }
    for (const Offset frame : block.frames) {
      addSeamErrors(graph,
                    {sheet, plan.tileSize * glm::ivec2(frame.x, frame.y), plan.tileSize / 2, 4},
                    errors);
    }
  }

  const float ratio = errors.random > 0 ? (errors.actual.x + errors.actual.y) / errors.random : 1;
  if (isMisordered) return {BorderMatch::Mismatch, ratio};
  if (ratio < kMaxErrorRatio) return {BorderMatch::Match, ratio};
  const auto isWithinNoise = [&](int axis) {
    // The smallest step is the texture's own noise. The others may cross an edge.
    const glm::vec3 steps = errors.interiorSteps[axis];
    return errors.actual[axis] <= 1.1F * std::min({steps.x, steps.y, steps.z});
  };
  return {isWithinNoise(0) && isWithinNoise(1) ? BorderMatch::Neutral : BorderMatch::Mismatch,
          ratio};
}

float measureFrameDifference(const SheetPlan& plan, const Image& sheet) {
  if (plan.layout == SheetLayout::Strip) return measureStripVariation(sheet);
  // Ripples move every pixel, so the mean colours of quarters are compared.
  const Image quarters =
      resizedClamped(sheet, 2 * sheet.width / plan.tileSize, 2 * sheet.height / plan.tileSize);
  float frameDifference = 0;
  float contrast = 0;
  for (const SheetPlan::Block& block : plan.blocks) {
    const std::vector<Offset>& frames = block.frames;
    if (frames.size() < 2 || !block.grid->tileOffsets.empty() || frames[1].y != frames[0].y)
      continue;
    const int stride = 2 * (frames[1].x - frames[0].x);
    // An A1 sheet has another autotile after the third frame. A single block is compared with
    // itself, shifted by one tile.
    const PiecePair unrelated =
        plan.repeatCount > 1 ? PiecePair(0, 2) : PiecePair(2 * stride, 3 * stride);
    for (int y = 2 * frames[0].y; y < 2 * (frames[0].y + block.grid->format.size.y); ++y) {
      for (int x = 2 * frames[0].x; x < 2 * frames[0].x + stride; ++x) {
        const auto getDistance = [&](PiecePair offsets) {
          return glm::distance(premultiplied(quarters.at(x + offsets.first, y)),
                               premultiplied(quarters.at(x + offsets.second, y)));
        };
        frameDifference += getDistance({0, stride});
        contrast += getDistance(unrelated);
      }
    }
  }
  if (plan.repeatCount > 1 && frameDifference == 0) return 0;
  return contrast > 0 ? frameDifference / contrast : 1;
}

}  // namespace quadrel

#include "quadrel/formats/sheet/tile_runs.hpp"

#include <numeric>

#include "quadrel/formats/image/overlay_png.hpp"

namespace quadrel {
namespace {

constexpr Palette kBlobPalette = makeTilePalette([](int neighbours, int quarter) {
  return std::pair<int, int>(kBlobTiles.numberOf[neighbours], quarter);
});

/// For the filled cells of a dual grid, or for the empty ones.
constexpr Palette makeCornerPalette(bool filled) {
  return makeTilePalette([filled](int neighbours, int quarter) {
    const int corners = cornersAt(neighbours, quarter);
    return std::pair(filled ? corners : 15 - corners, 3 - quarter);
  });
}

constexpr Palette kInsidePalette = makeCornerPalette(true);
constexpr Palette kOutsidePalette = makeCornerPalette(false);

bool isCornerRun(const TileRun& run) { return run.terrain == TileRun::Terrain::Corners; }

/// The numbers of a complete run, in the order that the palettes expect.
std::vector<int> listAllTiles(const TileRun& run) {
  if (!isCornerRun(run)) return {kBlobTiles.neighbours.begin(), kBlobTiles.neighbours.end()};
  std::vector<int> numbers(16);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// The cost of drawing `quarter` of tile `number` from tile `substitute`. A differing corner or
/// neighbour costs more the closer it is to the quarter.
int getSubstitutionCost(const TileRun& run, int number, int substitute, int quarter) {
  const auto count = [&](int mask) {
    return std::popcount(static_cast<unsigned>((number ^ substitute) & mask));
  };
  if (isCornerRun(run)) return 8 * count(1 << quarter) + 2 * count(15) - count(1 << (3 - quarter));
  const auto [side, cap, diagonal] = towardsOthers(3 - quarter);
  return 32 * count(side | cap) + 8 * count(diagonal) + count(UINT8_MAX);
}

Image assembleFromQuarters(const TileRun& run, int number, int frame) {
  Image tile;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const auto getCost = [&](int other) {
      return getSubstitutionCost(run, number, other, quarter);
    };
    const Image source = run.draw(std::ranges::min(run.numbers, {}, getCost), frame);
    if (tile.empty()) tile = source;
    copyQuarter(source, quarter, tile, quarter);
  }
  return tile;
}

/// Composites the tiles of two opposite corners. Each is on top in its own half, so that all four
/// borders match those of adjacent tiles.
Image assembleDiagonal(Image upper, const Image& lower, bool upperIsLeft) {
  const int size = upper.width;
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      Rgba& pixel = upper.at(x, y);
      const bool inUpperHalf = (upperIsLeft ? x : size - 1 - x) + y < size;
      pixel = inUpperHalf ? laidOver(pixel, lower.at(x, y)) : laidOver(lower.at(x, y), pixel);
    }
  }
  return upper;
}

Image drawOrAssembleTile(const TileRun& run, int number, int frame) {
  if (std::ranges::count(run.numbers, number) != 0) return run.draw(number, frame);
  if (isCornerRun(run) && isDiagonalTile(number)) {
    return assembleDiagonal(drawOrAssembleTile(run, number & 0b0011, frame),
                            drawOrAssembleTile(run, number & 0b1100, frame), (number & 1) != 0);
  }
  Image tile = assembleFromQuarters(run, number, frame);
  if (isCornerRun(run) && number == 0) std::ranges::fill(tile.values, Rgba(0));
  return tile;
}

Image cornerTile(const Autotile& inside, const Autotile* outside, int corners, int frame) {
  const int half = inside.quarterSize;
  Image tile(2 * half, 2 * half, Rgba(0));
  for (int cell = 0; cell < 4; ++cell) {
    const Autotile* kind = (corners >> cell & 1) != 0 ? &inside : outside;
    if (kind == nullptr) continue;
    const int piece = kind->palette[neighboursUnder(corners, cell)][3 - cell];
    tile.paste(kind->piece(frame, piece), cell % 2 * half, cell / 2 * half);
  }
  return tile;
}

}  // namespace

void copyQuarter(const Image& source, int sourceQuarter, Image& target, int targetQuarter) {
  const int half = target.width / 2;
  target.paste(source.crop(sourceQuarter % 2 * half, sourceQuarter / 2 * half, half, half),
               targetQuarter % 2 * half, targetQuarter / 2 * half);
}

TileRun makeSheetRun(const WholeTileLayout& layout, const Image& sheet) {
  TileRun run;
  run.terrain = layout.byCorners ? TileRun::Terrain::Corners : TileRun::Terrain::Blob;
  run.draw = [layout, &sheet, size = sheet.width / layout.columns](int number, int /*frame*/) {
    const Offset position = *layout.placeOf(number);
    return sheet.crop(position.x * size, position.y * size, size, size);
  };
  for (const int number : layout.tiles) {
    if (number < 0) continue;
    if (!layout.byCorners || !isDiagonalTile(number) || !isInvisible(run.draw(number, 0)))
      run.numbers.push_back(number);
  }
  return run;
}

TileRun addMissingTiles(TileRun run) {
  TileRun complete = run;
  complete.numbers = listAllTiles(run);
  complete.draw = [partial = std::move(run)](int number, int frame) {
    return drawOrAssembleTile(partial, number, frame);
  };
  return complete;
}

Autotiles makeAutotiles(const TileRun& run) {
  const std::vector<int> numbers = listAllTiles(run);
  const int tileCount = static_cast<int>(numbers.size());
  const int rowCount = (tileCount + kBlockColumns - 1) / kBlockColumns;
  const int size = run.draw(numbers.back(), 0).width;
  Autotiles autotiles(1);
  Autotile& inside = autotiles[0];
  inside.name = run.name;
  inside.quarterSize = size / 2;
  inside.palette = isCornerRun(run) ? kInsidePalette : kBlobPalette;
  inside.framesPerSecond = run.framesPerSecond;
  for (int frame = 0; frame < run.frames; ++frame) {
    Image& image = inside.frames.emplace_back(kBlockColumns * size, rowCount * size, Rgba(0));
    for (int i = 0; i < tileCount; ++i)
      image.paste(run.draw(numbers[i], frame), i % kBlockColumns * size, i / kBlockColumns * size);
  }
  if (isCornerRun(run)) {
    Autotile outside = inside;
    outside.name += " outside";
    outside.palette = kOutsidePalette;
    outside.outsideOf = 1;
    autotiles.push_back(std::move(outside));
  }
  return autotiles;
}

Image scaledTile(Image tile, int size, bool pixelArt) {
  if (size == tile.width) return tile;
  return pixelArt ? resizedNearest(tile, size, size) : resizedClamped(tile, size, size);
}

const Autotile* outsideOfKind(const Autotiles& kinds, int number) {
  const auto found = std::ranges::find_if(kinds, [&](const Autotile& kind) {
    return kind.outsideOf == number && kind.quarterSize == kinds[number - 1].quarterSize &&
           kind.frames.size() == kinds[number - 1].frames.size();
  });
  return found == kinds.end() ? nullptr : &*found;
}

TileRun runOfKind(const Autotiles& kinds, int number, bool byCorners, int size) {
  const Autotile& kind = kinds[number - 1];
  const Autotile* outside = outsideOfKind(kinds, number);
  TileRun run{kind.name, byCorners ? TileRun::Terrain::Corners : TileRun::Terrain::Blob};
  run.numbers = listAllTiles(run);
  run.frames = static_cast<int>(kind.frames.size());
  run.framesPerSecond = kind.framesPerSecond;
  run.draw = [&kind, outside, byCorners, size](int tile, int frame) {
    return scaledTile(byCorners || tile == WholeTileLayout::kOutside
                          ? cornerTile(kind, outside, std::max(tile, 0), frame)
                          : kind.tile(frame, tile),
                      size, kind.isPixelArt());
  };
  return run;
}

}  // namespace quadrel

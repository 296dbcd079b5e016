// Preserves a dual grid's edge in 47 tiles, which cannot draw in empty cells.
#include "quadrel/formats/sheet/color_statistics.hpp"
#include "quadrel/formats/sheet/tile_runs.hpp"

namespace quadrel {

EdgePlace edgePlaceOf(const TileRun& corners) {
  // The straight edges are crossed from the filled side. Large steps in mean colour are the edge.
  float total = 0;
  float within = 0;
  float moment = 0;
  for (const int number : {3, 5, 10, 12}) {
    const Image tile = corners.draw(number, 0);
    const int size = tile.width;
    glm::vec4 previous(0);
    for (int depth = 0; depth < size; ++depth) {
      const int line = number < 8 ? depth : size - 1 - depth;
      glm::vec4 sum(0);
      for (int i = 0; i < size; ++i)
        sum += premultiplied(number == 3 || number == 12 ? tile.at(i, line) : tile.at(line, i));
      const float step = depth == 0 ? 0 : glm::dot(sum - previous, sum - previous);
      previous = sum;
      total += step;
      within += 2 * depth <= size ? step : 0;
      moment += step * static_cast<float>(depth) / static_cast<float>(size);
    }
  }
  if (moment > 0.625F * total) return EdgePlace::Outside;
  return within < 0.05F * total ? EdgePlace::JustOutside : EdgePlace::Within;
}

Image drawInsetTile(const TileRun& corners, int neighbours, int frame) {
  int whole = 0;
  int covered = 0;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const auto [side, cap, diagonal] = towardsOthers(3 - quarter);
    const int round = side | cap | diagonal;
    if ((neighbours & round) != round) continue;
    whole |= 1 << quarter;
    covered |= round;
  }
  Image tile = corners.draw(whole, frame);
  if (whole != 0 && covered == neighbours) return tile;
  // No one tile has a thin part, so each quarter comes from a tile that has its shape.
  for (int quarter = 0; quarter < 4; ++quarter)
    copyQuarter(corners.draw(cornersAt(neighbours, quarter), frame), quarter, tile, quarter);
  return tile;
}

TileRun confineToCells(const TileRun& corners) {
  TileRun blob = corners;
  blob.terrain = TileRun::Terrain::Blob;
  const bool isMoved = edgePlaceOf(corners) != EdgePlace::Within;
  blob.draw = [corners, isMoved](int mask, int frame) {
    if (isMoved) return drawInsetTile(corners, mask, frame);
    Image tile = corners.draw(15, frame);
    for (int quarter = 0; quarter < 4; ++quarter)
      copyQuarter(corners.draw(cornersAt(mask, quarter), frame), 3 - quarter, tile, quarter);
    return tile;
  };
  return blob;
}

}  // namespace quadrel

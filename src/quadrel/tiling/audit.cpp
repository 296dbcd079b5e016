#include "quadrel/tiling/audit.hpp"

#include <algorithm>

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

/// The same edge as the cell beyond it sees it.
constexpr uint32_t reversedEdge(uint32_t quarters) {
  return quarters << 24 | (quarters << 8 & 0xFF0000) | (quarters >> 8 & 0xFF00) | quarters >> 24;
}

/// Whether the corners are legal, and the cell's layers are those corners in order.
bool hasLayersOf(const TileSet& tiles, const Cell& cell, const Corners& corners) {
  const Layering& layering = layeringOf(corners);
  if (layering.count != cell.layerCount()) return false;
  for (int layer = 0; layer < layering.count; ++layer) {
    if (tiles.cornerOf(cell.layers[layer]) != corners[layering.source[layer]]) return false;
  }
  return true;
}

Audit auditBand(const Surface& surface, const TileSet& tiles, const CellChannel<Cell>& cells,
                const CellRect& band, size_t maxFindings) {
  Audit result;
  const auto report = [&](size_t& count, const Finding& finding) {
    ++count;
    if (result.findings.size() < maxFindings) result.findings.push_back(finding);
  };
  const auto auditEdge = [&](CellRef at, Edge edge) {
    const std::optional<Neighbour> next = surface.across(at, edge);
    if (!next) return;
    // Each pair counts once: from the left or above, or from a link's first end.
    const bool mine = next->crossing == kWithinPatch ? edge == Edge(1) || edge == Edge(2)
                                                     : next->crossing % 2 == 0;
    const Cell& other = cells.get(next->cell);
    if (!mine || other.empty()) return;
    ++result.neighbourPairs;
    if (next->turn != Rotation()) ++result.turnedPairs;
    const Seam seam = seamBetween(surface, tiles, cells, at, edge, *next);
    if (seam == Seam::Unavoidable) ++result.unavoidableSeams;
    if (seam == Seam::Rotation)
      report(result.rotationSeams, {Finding::Kind::RotationSeam, at, edge});
    if (seam == Seam::Material)
      report(result.materialSeams, {Finding::Kind::MaterialSeam, at, edge});
  };
  // Each row's outlines serve it and the row above. Edges that match need no closer look.
  const auto [width, height] = surface.patch(band.patch);
  std::vector<TileSet::Outline> outlines(width);
  std::vector<Cell> row(width);
  cells.readRow({band.patch, 0, band.y0}, row);
  for (int x = 0; x < width; ++x) outlines[x] = tiles.outlineOf(row[x]);
  size_t matchingPairs = 0;
  size_t opaqueCells = 0;
  for (int y = band.y0; y < band.y1; ++y) {
    const bool hasRowBelow = y + 1 < height;
    const Cell* below = nullptr;  // Reading it in place hides the latency of memory.
    for (int x = 0; x < width; ++x, ++below) {
      if (x % ChunkLayout::kWidth == 0)
        below = &cells.get({band.patch, x, hasRowBelow ? y + 1 : y});
      const Cell cell = std::exchange(row[x], *below);
      const TileSet::Outline own = std::exchange(outlines[x], tiles.outlineOf(*below));
      if (cell.empty()) {
        ++result.emptyCells;
        continue;
      }
      ++(cell.layers[1] ? result.cellsByLayers[cell.layerCount() - 1] : opaqueCells);
      if (cell.layers[1] && !hasLayersOf(tiles, cell, TileSet::cornersOn(own)))
        report(result.illegalCells, {Finding::Kind::IllegalCell, {band.patch, x, y}, {}});
      const auto compare = [&](Edge edge, bool matches) {
        matches ? void(++matchingPairs) : auditEdge({band.patch, x, y}, edge);
      };
      if (x == 0) compare(Edge(0), false);
      compare(Edge(1), hasRowBelow && !below->empty() && own[1] == reversedEdge(outlines[x][3]));
      compare(Edge(2),
              x + 1 < width && !row[x + 1].empty() && own[2] == reversedEdge(outlines[x + 1][0]));
      if (y == 0) compare(Edge(3), false);
    }
  }
  result.neighbourPairs += matchingPairs;
  result.cellsByLayers[0] = opaqueCells;
  return result;
}

}  // namespace

std::string_view nameOf(Finding::Kind kind) {
  constexpr std::array kNames{"illegal cell", "material seam", "rotation seam"};
  return kNames[static_cast<int>(kind)];
}

Seam seamBetween(const Surface& surface, const TileSet& tiles, const CellChannel<Cell>& cells,
                 CellRef cell, Edge edge, const Neighbour& neighbour) {
  const TileSet::Outline mine = tiles.outlineOf(cells.get(cell));
  const TileSet::Outline theirs = tiles.outlineOf(cells.get(neighbour.cell));
  unsigned turnedQuarters = 0;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Corner a = TileSet::cornerOn(mine, edge, quarter) + neighbour.turn;
    const Corner b = TileSet::cornerOn(theirs, neighbour.edge, 3 - quarter);
    if (a.material() != b.material()) return Seam::Material;
    if (a != b) turnedQuarters |= 1U << quarter;
  }
  if (turnedQuarters == 0) return Seam::None;
  const bool excused =
      (turnedQuarters == 0b0001 && surface.fanAt(cell, startOf(edge)).extraordinary) ||
      (turnedQuarters == 0b1000 && surface.fanAt(cell, endOf(edge)).extraordinary);
  return excused ? Seam::Unavoidable : Seam::Rotation;
}

Audit audit(const Surface& surface, const TileSet& tiles, const CellChannel<Cell>& cells,
            size_t maxFindings) {
  const std::vector<CellRect> bands = surface.bands();
  std::vector<Audit> parts(bands.size());
  parallelFor(static_cast<int>(bands.size()), [&](int band) {
    parts[band] = auditBand(surface, tiles, cells, bands[band], maxFindings);
  });
  Audit total;
  for (const Audit& part : parts) {
    for (const auto count :
         {&Audit::emptyCells, &Audit::neighbourPairs, &Audit::turnedPairs, &Audit::illegalCells,
          &Audit::materialSeams, &Audit::rotationSeams, &Audit::unavoidableSeams}) {
      total.*count += part.*count;
    }
    for (int i = 0; i < kMaxLayers; ++i) total.cellsByLayers[i] += part.cellsByLayers[i];
    const size_t room = std::min(maxFindings - total.findings.size(), part.findings.size());
    total.findings.insert(total.findings.end(), part.findings.begin(),
                          part.findings.begin() + static_cast<ptrdiff_t>(room));
  }
  return total;
}

}  // namespace quadrel

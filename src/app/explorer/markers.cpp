#include "app/explorer/markers.hpp"

#include "quadrel/tiling/cell_set.hpp"
#include "quadrel/world/regions.hpp"

namespace quadrel::app {
namespace {

glm::vec3 positionOf(const World& world, CellRef cell, Vertex vertex) {
  return world.geometry.positionAt(world.surface, getCornerPoint(cell, vertex));
}

Marker alongEdge(const World& world, CellRef cell, Edge edge, Rgba colour) {
  return {positionOf(world, cell, startOf(edge)), positionOf(world, cell, endOf(edge)), colour};
}

/// A line standing on a point, which can be seen from afar.
Marker post(const World& world, CellRef cell, Vertex vertex, Rgba colour) {
  const glm::vec3 foot = positionOf(world, cell, vertex);
  return {foot, foot + world.geometry.normalOf(world.surface, cell) * (4 * world.geometry.cellSize),
          colour};
}

}  // namespace

void outlineRegion(const World& world, std::span<const Target> region,
                   std::vector<Marker>& markers) {
  CellSet inside;
  for (const Target& target : region) inside.insert(world.surface.indexOf(target.cell));
  for (const Target& target : region) {
    for (const Edge edge : Edge::all()) {
      const std::optional<Neighbour> next = world.surface.across(target.cell, edge);
      if (!next || !inside.contains(world.surface.indexOf(next->cell)))
        markers.push_back(alongEdge(world, target.cell, edge, kCursorColour));
    }
  }
}

void outlineRectangle(const World& world, const Target& from, CellRef to,
                      std::vector<Marker>& markers) {
  if (from.cell.patch != to.patch)
    return outlineRegion(world, rectangleBetween(world, from, to), markers);
  // Within a patch only the border is visited, however large the rectangle.
  const CellRect box = rectangleOf(from.cell, to);
  std::array<CellRect, 4> sides{box, box, box, box};
  sides[0].x1 = box.x0 + 1;
  sides[1].y0 = box.y1 - 1;
  sides[2].x0 = box.x1 - 1;
  sides[3].y1 = box.y0 + 1;
  for (const Edge edge : Edge::all()) {
    forEachCell(sides[edge.index()], [&](CellRef cell) {
      markers.push_back(alongEdge(world, cell, edge, kCursorColour));
    });
  }
}

void markPath(const World& world, std::vector<Waypoint> path, const std::optional<Hit>& cursor,
              std::vector<Marker>& markers) {
  for (const auto& [patch, at] : path) {
    const CellRef cell =
        cornerUnder(world.surface, {patch, static_cast<int>(at.x), static_cast<int>(at.y)}).first;
    markCell(world, cell, kCursorColour, markers);
    markers.push_back(post(world, cell, Vertex(), kCursorColour));
  }
  if (cursor) path.push_back({cursor->cell.patch, cursor->at});
  std::vector<glm::vec3> line = middleOfPath(world, path);
  for (glm::vec3& position : line)
    position += world.geometry.upAt(position) * (0.3F * world.geometry.cellSize);
  for (size_t i = 1; i < line.size(); ++i) markers.push_back({line[i - 1], line[i], kCursorColour});
}

void markCell(const World& world, CellRef cell, Rgba colour, std::vector<Marker>& markers) {
  for (const Edge edge : Edge::all()) markers.push_back(alongEdge(world, cell, edge, colour));
  for (const Vertex vertex : {Vertex(0), Vertex(1)}) {
    markers.push_back(
        {positionOf(world, cell, vertex), positionOf(world, cell, vertex + kHalfTurn), colour});
  }
}

void markPatchBorders(const World& world, std::vector<Marker>& markers) {
  const Surface& surface = world.surface;
  const int pieces = std::clamp(8000 / surface.patchCount(), 2, 256);
  for (int patch = 0; patch < surface.patchCount(); ++patch) {
    for (const Edge edge : Edge::all()) {
      const int length = surface.patch(patch).along(edge);
      for (int first = 0, step = (length + pieces - 1) / pieces; first < length; first += step) {
        const CellRef from = surface.cellAlong(patch, edge, first);
        const CellRef to = surface.cellAlong(patch, edge, std::min(first + step, length) - 1);
        const std::optional<Neighbour> next = surface.across(from, edge);
        markers.push_back({positionOf(world, from, startOf(edge)),
                           positionOf(world, to, endOf(edge)),
                           next ? kTurnColours[next->turn.index()] : kOpenBorderColour});
      }
    }
  }
}

void markExtraordinaryPoints(const World& world, std::vector<Marker>& markers) {
  for (const Fan& fan : world.surface.extraordinaryPoints()) {
    const Rgba colour = fan.size < 4 ? kFewerCellsColour : kMoreCellsColour;
    markers.push_back(post(world, fan.blades[0].cell, fan.blades[0].vertex, colour));
    for (const Fan::Blade& blade : fan)
      markers.push_back(alongEdge(world, blade.cell, edgeFrom(blade.vertex), colour));
  }
}

void markFaults(const World& world, const Audit& audit, std::vector<Marker>& markers) {
  for (const auto& [kind, cell, edge] : audit.findings) {
    const Rgba colour = kind == Finding::Kind::RotationSeam ? kRotationSeamColour : kFaultColour;
    if (kind == Finding::Kind::IllegalCell) markCell(world, cell, colour, markers);
    markers.push_back(alongEdge(world, cell, edge, colour));
    markers.push_back(post(world, cell, startOf(edge), colour));
  }
}

}  // namespace quadrel::app

#include "quadrel/world/editing/footprint.hpp"

#include "quadrel/generate/polyline.hpp"
#include "quadrel/tiling/cell_set.hpp"

namespace quadrel {

Footprint::Footprint(const World& world, const Waypoint& from, const Waypoint& to, float reach) {
  const Surface& surface = world.surface;
  const Geometry& geometry = world.geometry;
  const auto placeOf = [&](glm::vec3 position) {
    return generation::placeUnder(geometry, position) / geometry.cellSize;
  };
  start = placeOf(geometry.positionAt(surface, from.patch, from.at));
  const glm::vec3 line = placeOf(geometry.positionAt(surface, to.patch, to.at)) - start;
  const auto measure = [&](CellRef at) {
    const glm::vec3 place = placeOf(geometry.positionAt(surface, at));
    const float along =
        glm::clamp(glm::dot(place - start, line) / std::max(glm::dot(line, line), 1e-9F), 0.F, 1.F);
    const glm::vec3 nearest = start + line * along;
    return Point{
        at, place, along,
        glm::distance(place, geometry.isPlanet() ? placeOf(nearest * geometry.cellSize) : nearest)};
  };

  const PatchSize size = surface.patch(from.patch);
  const auto take = [&](CellRef at) {
    if (const Point point = measure(at); point.distance <= reach) points.push_back(point);
  };
  if (geometry.isPlane()) {
    const float margin = reach + 1;
    const glm::vec2 way = to.at - from.at;
    const auto xOnLine = [&](float y) {
      return from.at.x +
             way.x * std::clamp((y - from.at.y) / (way.y == 0 ? 1e-9F : way.y), 0.F, 1.F);
    };
    const auto round = [&](float a, float b, int last) {
      return glm::ivec2(glm::clamp(glm::vec2(std::min(a, b) - margin, std::max(a, b) + margin), 0.F,
                                   static_cast<float>(last)));
    };
    const glm::ivec2 rows = round(from.at.y, to.at.y, size.height);
    for (int y = rows[0]; y <= rows[1]; ++y) {
      const glm::ivec2 columns = round(xOnLine(static_cast<float>(y) - margin),
                                       xOnLine(static_cast<float>(y) + margin), size.width);
      forEachCell({from.patch, columns[0], y, columns[1] + 1, y + 1}, take);
    }
    return;
  }

  const glm::ivec2 first =
      glm::clamp(from.at, glm::vec2(0), glm::vec2(size.width, size.height) - 1.F);
  std::vector<CellRef> cells{{from.patch, first.x, first.y}};
  CellSet seenCells;
  CellSet seenPoints;
  seenCells.insert(surface.indexOf(cells[0]));
  for (size_t done = 0; done < cells.size(); ++done) {
    const CellRef cell = cells[done];
    for (const Vertex vertex : Vertex::all()) {
      if (seenPoints.insert(surface.pointIndexOf(cell, vertex))) take(getCornerPoint(cell, vertex));
    }
    if (done > 0 && measure(cell).distance > reach + 1) continue;
    for (const Edge edge : Edge::all()) {
      const std::optional<Neighbour> next = surface.across(cell, edge);
      if (next && seenCells.insert(surface.indexOf(next->cell))) cells.push_back(next->cell);
    }
  }
  // Sums over the points then do not depend on where the search started.
  std::ranges::sort(points, {}, [&](const Point& point) { return surface.pointIndexOf(point.at); });
}

}  // namespace quadrel

#include "quadrel/formats/gltf/glb_mesh.hpp"

#include <unordered_map>

namespace quadrel {
namespace {

glm::vec3 normalAt(const World& world, CellRef point) {
  const auto beside = [&](int right, int down) {
    return world.geometry.positionNear(world.surface,
                                       {point.patch, point.x + right, point.y + down});
  };
  const glm::vec3 normal = glm::cross(beside(0, 1) - beside(0, -1), beside(1, 0) - beside(-1, 0));
  const float length = glm::length(normal);
  return length > 0 ? normal / length : world.geometry.upAt(beside(0, 0));
}

/// The points round a quad, counter-clockwise.
void traceOutline(const Surface& surface, const CellRect& quad, std::vector<glm::ivec2>& outline) {
  const PatchSize size = surface.patch(quad.patch);
  const std::array onBorder{quad.x0 == 0, quad.y1 == size.height, quad.x1 == size.width,
                            quad.y0 == 0};
  outline.clear();
  for (const Edge edge : Edge::all()) {
    const CellRef start = getRectCorner(quad, startOf(edge));
    const CellRef end = getRectCorner(quad, endOf(edge));
    const glm::ivec2 side(end.x - start.x, end.y - start.y);
    const bool linked = onBorder[edge.index()] && surface.hasLinks(quad.patch, edge);
    const int steps = linked ? std::abs(side.x + side.y) : 1;
    for (int step = 0; step < steps; ++step)
      outline.push_back(glm::ivec2(start.x, start.y) + side / steps * step);
  }
}

}  // namespace

Rgba linearTint(glm::u8vec3 tint) {
  return {(glm::ivec3(tint) * glm::ivec3(tint) + 127) / 255, 255};
}

uint32_t GlbMesh::addPoint(const World& world, CellRef point, glm::vec2 uv) {
  positions.push_back(toYUp(world.geometry.positionAt(world.surface, point)));
  normals.push_back(toYUp(normalAt(world, point)));
  uvs.push_back(uv);
  if (!world.tints.empty()) colours.push_back(linearTint(world.tints.get(point)));
  return static_cast<uint32_t>(positions.size() - 1);
}

void GlbMesh::add(const World& world, const CellRect& rect, int stride, glm::vec2 firstUv,
                  glm::vec2 lastUv) {
  const auto addVertex = [&](glm::vec2 at) {
    return addPoint(
        world, {rect.patch, static_cast<int>(at.x), static_cast<int>(at.y)},
        glm::mix(firstUv, lastUv,
                 (at - glm::vec2(rect.x0, rect.y0)) / glm::vec2(rect.width(), rect.height())));
  };
  std::unordered_map<size_t, uint32_t> known;
  const auto vertexOf = [&](glm::ivec2 at) {
    const CellRef point{rect.patch, at.x, at.y};
    const auto [entry, isNew] = known.try_emplace(world.surface.pointIndexOf(point));
    if (isNew) entry->second = addVertex(at);
    return entry->second;
  };

  std::vector<glm::ivec2> outline;
  forEachBlock(rect, stride, [&](const CellRect& quad) {
    traceOutline(world.surface, quad, outline);
    if (outline.size() == 4) {
      for (const int corner : {0, 1, 2, 0, 2, 3}) indices.push_back(vertexOf(outline[corner]));
      return;
    }
    const glm::vec2 centre = glm::vec2(quad.x0 + quad.x1, quad.y0 + quad.y1) / 2.F;
    const uint32_t centreIndex = addVertex(centre);
    positions[centreIndex] = toYUp(world.geometry.positionAt(world.surface, rect.patch, centre));
    for (size_t i = 0; i < outline.size(); ++i) {
      indices.insert(indices.end(), {centreIndex, vertexOf(outline[i]),
                                     vertexOf(outline[(i + 1) % outline.size()])});
    }
  });
}

}  // namespace quadrel

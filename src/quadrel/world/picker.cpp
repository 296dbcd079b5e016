#include "quadrel/world/picker.hpp"

#include <limits>

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

constexpr int kBoxColumns = 32;
constexpr float kSlack = 1e-3F;  ///< So that a ray along an edge cannot slip between two cells.

std::optional<float> entryInto(const Bounds& box, const Ray& ray) {
  float entry = 0;
  float exit = std::numeric_limits<float>::max();
  for (int axis = 0; axis < 3; ++axis) {
    const float inverse = 1 / (ray.direction[axis] == 0 ? 1e-20F : ray.direction[axis]);
    const float a = (box.low[axis] - ray.origin[axis] - kSlack) * inverse;
    const float b = (box.high[axis] - ray.origin[axis] + kSlack) * inverse;
    entry = std::max(entry, std::min(a, b));
    exit = std::min(exit, std::max(a, b));
  }
  return entry <= exit ? std::optional(entry) : std::nullopt;
}

/// (u, v, distance) where the ray meets the triangle corner + u * first + v * second.
std::optional<glm::vec3> meet(const Ray& ray, glm::vec3 corner, glm::vec3 first, glm::vec3 second) {
  const glm::vec3 p = glm::cross(ray.direction, second);
  const glm::vec3 q = glm::cross(ray.origin - corner, first);
  const glm::vec3 found =
      glm::vec3(glm::dot(ray.origin - corner, p), glm::dot(ray.direction, q), glm::dot(second, q)) /
      glm::dot(first, p);
  const bool inside =
      found.x >= -kSlack && found.y >= -kSlack && found.x + found.y <= 1 + kSlack && found.z >= 0;
  return inside ? std::optional(found) : std::nullopt;
}

bool touches(const CellRect& a, const CellRect& b) { return a.widened(1).overlaps(b); }

/// Sights along a ray. A cell whose corners are all to one side of it cannot be hit.
class Sights {
 public:
  Sights(const Ray& ray, float margin)
      : origin_(ray.origin),
        across_(glm::normalize(glm::cross(
            ray.direction,
            std::abs(ray.direction.z) < std::abs(ray.direction.x) + std::abs(ray.direction.y)
                ? glm::vec3(0, 0, 1)
                : glm::vec3(1, 0, 0)))),
        up_(glm::normalize(glm::cross(across_, ray.direction))),
        margin_(margin) {}

  /// A bit for each of the four sides that a point is clearly on.
  uint8_t sidesOf(glm::vec3 point) const {
    const float x = glm::dot(point - origin_, across_);
    const float y = glm::dot(point - origin_, up_);
    return (x > margin_ ? 1 : 0) | (x < -margin_ ? 2 : 0) | (y > margin_ ? 4 : 0) |
           (y < -margin_ ? 8 : 0);
  }

 private:
  glm::vec3 origin_;
  glm::vec3 across_;
  glm::vec3 up_;
  float margin_;
};

}  // namespace

Picker::Picker(const World& world) : world_(world) {
  for (const CellRect& rows : world.surface.bands()) {
    Band& band = bands_.emplace_back(Band{{rows}});
    for (int x = 0; x < rows.x1; x += kBoxColumns) {
      band.parts.push_back({{rows.patch, x, rows.y0, std::min(x + kBoxColumns, rows.x1), rows.y1}});
    }
  }
  parallelFor(static_cast<int>(bands_.size()),
              [&](int i) { measure(bands_[i], bands_[i].whole.cells); });
  group();
}

void Picker::group() {
  std::vector<Bounds> boxes;
  boxes.reserve(bands_.size());
  for (const Band& band : bands_) boxes.push_back(band.whole.bounds);
  tree_ = BoxTree(boxes);
}

void Picker::update(const CellRect& changed) {
  for (Band& band : bands_) {
    if (touches(band.whole.cells, changed)) measure(band, changed);
  }
  group();
}

void Picker::measure(Band& band, const CellRect& changed) const {
  for (Box& part : band.parts) {
    if (!touches(part.cells, changed)) continue;
    Bounds bounds;
    const auto [patch, x0, y0, x1, y1] = part.cells;
    forEachCell({patch, x0, y0, x1 + 1, y1 + 1}, [&](CellRef point) {
      bounds.add(world_.geometry.positionAt(world_.surface, point));
    });
    part.bounds = bounds;
    band.whole.bounds.add(bounds.low);
    band.whole.bounds.add(bounds.high);
  }
}

void Picker::castInto(const CellRect& cells, const Ray& ray, std::optional<Hit>& nearest) const {
  Grid<glm::vec3> points(cells.width() + 1, cells.height() + 1);
  forEachCell({cells.patch, 0, 0, points.width, points.height}, [&](CellRef at) {
    points.at(at.x, at.y) =
        world_.geometry.positionAt(world_.surface, {at.patch, cells.x0 + at.x, cells.y0 + at.y});
  });
  // The margin is for rounding, which grows with distance.
  const Sights sights(
      ray, 0.1F * world_.geometry.cellSize + 1e-5F * glm::distance(ray.origin, points.values[0]));
  const GreyImage sides = points.converted([&](glm::vec3 point) { return sights.sidesOf(point); });
  forEachCell(cells, [&](CellRef cell) {
    const uint8_t* const above = &sides.at(cell.x - cells.x0, cell.y - cells.y0);
    if ((above[0] & above[1] & above[sides.width] & above[sides.width + 1]) != 0) return;
    const auto corner = [&](int x, int y) {
      return points.at(cell.x - cells.x0 + x, cell.y - cells.y0 + y);
    };
    for (const int side : {0, 1}) {
      const glm::vec3 origin = corner(side, side);
      const auto found =
          meet(ray, origin, corner(1 - side, side) - origin, corner(side, 1 - side) - origin);
      if (!found || (nearest && nearest->distance <= found->z)) continue;
      const glm::vec2 uv = side == 0 ? glm::vec2(*found) : 1.F - glm::vec2(*found);
      nearest = Hit{cell, glm::vec2(cell.x, cell.y) + uv, ray.origin + ray.direction * found->z,
                    found->z};
    }
  });
}

std::optional<Hit> Picker::cast(const Ray& ray) const {
  std::vector<std::pair<float, const Box*>> crossed;
  const auto misses = [&](const Bounds& box) { return entryInto(box, ray) ? 0.F : 2.F; };
  tree_.search(misses, 1, [&](int band) {
    for (const Box& part : bands_[band].parts) {
      if (const auto entry = entryInto(part.bounds, ray)) crossed.emplace_back(*entry, &part);
    }
    return 1.F;
  });
  std::ranges::stable_sort(crossed, {}, [](const auto& pair) { return pair.first; });
  std::optional<Hit> nearest;
  for (const auto& [entry, box] : crossed) {
    if (nearest && nearest->distance < entry) break;
    castInto(box->cells, ray, nearest);
  }
  return nearest;
}

}  // namespace quadrel

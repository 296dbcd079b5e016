// Where a surface lies in space. Metres, with x east, y north and z up.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <optional>

#include "quadrel/tiling/channel.hpp"

namespace quadrel {

/// A bicubic patch. Its control points run row by row, as its cells do.
struct BezierPatch {
  std::array<glm::vec3, 16> points{};

  glm::vec3 at(float u, float v) const;
  bool operator==(const BezierPatch&) const = default;
};

struct Geometry {
  enum class Shape : uint8_t {
    Plane,   ///< One patch, with cell (x, y) at (x, -y) times `cellSize`.
    Sphere,  ///< The six patches of `cubeQuads`, swollen to `radius` round the origin.
    Bezier,  ///< One of `patches` for each patch of the surface.
  };

  Shape shape = Shape::Plane;
  float cellSize = 2;  ///< Exact on a plane, and typical elsewhere.
  float radius = 0;
  SharedVector<BezierPatch> patches;
  /// For a plane or a sphere: metres along `upAt`. Empty if level.
  PointChannel<float> heights;
  /// For refitting a mesh: the degrees past which its edges stayed sharp.
  std::optional<float> sharpAngle;

  bool isPlane() const { return shape == Shape::Plane; }
  bool isPlanet() const { return shape == Shape::Sphere; }
  /// 0 for anything but a planet.
  float planetRadius() const { return isPlanet() ? radius : 0; }
  /// Whether it is a base shape with `heights` on it, so that its cells are all of a size and no
  /// ground hangs over other ground.
  bool takesHeights() const { return shape != Shape::Bezier; }
  bool isLevel() const { return isPlane() && heights.empty(); }

  float getHeight(CellRef point) const { return heights.empty() ? 0 : heights.get(point); }
  /// Returns the minimum and the maximum of `heights`, which must not be empty.
  std::pair<float, float> findHeightRange() const;

  /// The position of the top left corner of `point`, whose x and y may reach the patch's size.
  glm::vec3 positionAt(const Surface& surface, CellRef point) const {
    return positionAt(surface, point, getHeight(point));
  }
  /// The same as if its height were `height`.
  glm::vec3 positionAt(const Surface& surface, CellRef point, float height) const {
    if (shape != Shape::Plane) return curvedPositionAt(surface, point, height);
    return {static_cast<float>(point.x) * cellSize, static_cast<float>(-point.y) * cellSize,
            height};
  }

  /// In the order of `Channel::getSquare`.
  std::array<glm::vec3, 4> getCornerPositions(const Surface& surface, CellRef cell) const;

  /// The position at cell coordinates that need not be whole.
  glm::vec3 positionAt(const Surface& surface, int patch, glm::vec2 at) const;

  /// As `positionAt`, but a point beyond the patch is found across the link, or extrapolated.
  glm::vec3 positionNear(const Surface& surface, CellRef point) const;

  /// The unit normal of a cell.
  glm::vec3 normalOf(const Surface& surface, CellRef cell) const;

  /// Away from gravity.
  glm::vec3 upAt(glm::vec3 position) const {
    return shape == Shape::Sphere ? glm::normalize(position) : glm::vec3(0, 0, 1);
  }
  float altitudeOf(glm::vec3 position) const {
    return shape == Shape::Sphere ? glm::length(position) - radius : position.z;
  }

  bool operator==(const Geometry&) const = default;

 private:
  glm::vec3 curvedPositionAt(const Surface& surface, CellRef point, float height) const;
};

struct Bounds {
  glm::vec3 low{1e30F};
  glm::vec3 high{-1e30F};

  void add(glm::vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const Bounds& other) {
    add(other.low);
    add(other.high);
  }
  glm::vec3 centre() const { return (low + high) / 2.F; }
  float radius() const { return glm::distance(low, high) / 2; }
  float distanceTo(glm::vec3 point) const {
    return glm::distance(point, glm::clamp(point, low, high));
  }
};

/// The box round a sample of each patch's points. Narrow peaks may stand out of it.
Bounds roughBounds(const Surface& surface, const Geometry& geometry);

}  // namespace quadrel

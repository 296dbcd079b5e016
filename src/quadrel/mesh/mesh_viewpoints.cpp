#include <numbers>

#include "quadrel/mesh/mesh_stages.hpp"
#include "quadrel/world/picker.hpp"

namespace quadrel {
namespace {

/// Tries a sample of places and directions, and keeps those that see most.
class Scout {
 public:
  Scout(const World& world, const SurfacePoints& points)
      : world_(world), points_(points), picker_(world), stride_(points.positions.size() / 48 + 1) {}

  /// From far enough to see it all, on the side from which most of it is seen.
  Viewpoint outside(std::string name, float rise, float distance) const {
    const glm::vec3 centre = points_.bounds.centre();
    float radius = 0;
    for (const glm::vec3 position : points_.positions)
      radius = std::max(radius, glm::distance(position, centre));
    Viewpoint best{std::move(name), {}, centre};
    float most = -1;
    for (const glm::vec3 side :
         {glm::vec3(0.45F, -1, rise), glm::vec3(-0.45F, 1, rise), glm::vec3(1, 0.45F, rise),
          glm::vec3(-1, -0.45F, rise), glm::vec3(0.45F, -1, -1)}) {
      const glm::vec3 eye = centre + glm::normalize(side) * (distance * radius);
      const float seen = shareSeenFrom(eye);
      if (seen <= 1.6F * most + 0.05F) continue;
      most = seen;
      best.eye = eye;
    }
    return best;
  }

  /// The share of rays at the surface that first meet its front.
  float shareSeenFrom(glm::vec3 eye) const {
    float rays = 0;
    float fronts = 0;
    for (size_t i = 0; i < points_.positions.size(); i += stride_, ++rays)
      fronts += frontAlong({eye, glm::normalize(points_.positions[i] - eye)}) > 0 ? 1 : 0;
    return fronts / rays;
  }

  /// Standing on one of the points that `suits`, and looking the way that has most ground in view.
  template <typename Suits>
  std::optional<Viewpoint> standing(const std::string& name, const Suits& suits) const {
    constexpr int kPlaces = 16;
    constexpr int kDirections = 8;
    std::vector<size_t> floor;
    for (size_t i = 0; i < points_.positions.size(); ++i) {
      if (points_.axes[i].normal().z > 0.8F && suits(i)) floor.push_back(i);
    }
    const float cell = world_.geometry.cellSize;
    std::optional<Viewpoint> best;
    float most = -1;
    for (size_t i = 0; i < floor.size(); i += floor.size() / kPlaces + 1) {
      const glm::vec3 eye = points_.positions[floor[i]] + glm::vec3(0, 0, kEyeCells * cell);
      if (frontAlong({eye}) < 0.9F * kEyeCells * cell) continue;
      for (int turn = 0; turn < kDirections; ++turn) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(turn) / kDirections;
        const auto towards = [&](float aside, float dip) {
          return glm::normalize(glm::vec3(std::sin(angle + aside), std::cos(angle + aside), -dip));
        };
        float depth = 0;
        for (const float aside : {-0.4F, 0.F, 0.4F})
          depth += std::sqrt(frontAlong({eye, towards(aside, aside == 0 ? 0.1F : 0.35F)}));
        if (depth <= most) continue;
        most = depth;
        best = {name, eye, eye + towards(0, 0.25F) * (3 * kEyeCells * cell)};
      }
    }
    return best;
  }

  static constexpr float kEyeCells = 4;

 private:
  /// How far a ray goes to meet the surface's front, or 0 if it meets the back or nothing.
  float frontAlong(const Ray& ray) const {
    const std::optional<Hit> hit = picker_.cast(ray);
    return hit && glm::dot(world_.geometry.normalOf(world_.surface, hit->cell), ray.direction) < 0
               ? hit->distance
               : 0;
  }

  const World& world_;
  const SurfacePoints& points_;
  Picker picker_;
  size_t stride_;
};

}  // namespace

std::vector<Viewpoint> chooseMeshViewpoints(const World& world, const SurfacePoints& points) {
  const Scout scout(world, points);
  const float cell = world.geometry.cellSize;
  const std::vector<float> headroom = points.headroom(cell);
  const std::optional<Viewpoint> inside =
      scout.standing("Inside", [&](size_t i) { return headroom[i] > 2 * Scout::kEyeCells * cell; });
  const std::optional<Viewpoint> outdoors =
      scout.standing("Ground", [&](size_t i) { return headroom[i] == 0; });

  std::vector<Viewpoint> views{scout.outside("Opening", 0.5F, 2.2F),
                               {},
                               scout.outside("Air", 1.3F, 2),
                               scout.outside("Whole", 0.7F, 2.6F)};
  views[1] = outdoors.value_or(inside.value_or(views[0]));
  views[1].name = "Ground";
  if (inside) views.push_back(*inside);
  if (inside && scout.shareSeenFrom(views[0].eye) < 0.3F)
    views[0] = {"Opening", inside->eye, inside->target};
  return views;
}

}  // namespace quadrel

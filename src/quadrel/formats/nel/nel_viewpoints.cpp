#include "quadrel/formats/nel/nel_surface.hpp"

namespace quadrel::nel {
namespace {

constexpr glm::vec3 kUp{0, 0, 1};

/// The middle of a patch.
struct Site {
  glm::vec3 position;
  float level = 0;  ///< 1 where the ground faces straight up.
};

float apart(glm::vec3 a, glm::vec3 b) { return glm::length(glm::vec2(a - b)); }

/// The best of an even sample of the sites, which keeps the time linear in their number.
template <typename Score>
glm::vec3 bestOf(const std::vector<Site>& sites, const Score& score) {
  constexpr size_t kMostTried = 500;
  std::pair best(score(sites[0]), sites[0].position);
  for (size_t i = 0; i < sites.size(); i += sites.size() / kMostTried + 1) {
    if (const float value = score(sites[i]); value > best.first) best = {value, sites[i].position};
  }
  return best.second;
}

}  // namespace

std::vector<Viewpoint> chooseViewpoints(const World& world) {
  std::vector<Site> sites;
  for (int patch = 0; patch < world.surface.patchCount(); ++patch) {
    const auto [width, height] = world.surface.patch(patch);
    const CellRef middle{patch, width / 2, height / 2};
    sites.push_back({world.geometry.positionAt(world.surface, middle),
                     world.geometry.normalOf(world.surface, middle).z});
  }
  const Bounds bounds = roughBounds(world.surface, world.geometry);
  const float reach = std::max(std::min(80 * world.geometry.cellSize, bounds.radius()), 1.F);

  // The subject is where cliffs are thickest.
  const glm::vec3 focus = bestOf(sites, [&](const Site& site) {
    float cliffs = 0;
    for (const Site& other : sites)
      cliffs += (1 - other.level) * std::max(1 - apart(site.position, other.position) / reach, 0.F);
    return cliffs;
  });
  // It is seen from low, level and open ground, with as much land behind it as there can be.
  const auto standAt = [&](float distance) {
    return bestOf(sites, [&](const Site& site) {
      float score = 4 * site.level - 4 * std::abs(apart(site.position, focus) / distance - 1) -
                    bounds.distanceTo(2.F * focus - site.position) / distance -
                    4 * site.position.z / reach;
      for (const Site& other : sites) {
        if (apart(site.position, other.position) < reach / 3) score -= 1 - other.level;
      }
      return score;
    });
  };
  const auto view = [&](const char* name, glm::vec3 eye, glm::vec3 target) {
    if (apart(eye, target) < reach / 8) target.y += reach;
    return Viewpoint{name, eye, target};
  };
  const glm::vec3 ground = standAt(reach) + kUp * kEyeHeight;
  const glm::vec3 summit =
      std::ranges::max(sites, {}, [](const Site& site) { return site.position.z; }).position;
  return {
      view("From the air", standAt(1.6F * reach) + kUp * reach * 0.7F, focus),
      view("On the ground", ground, {focus.x, focus.y, ground.z + reach / 10}),
      view("Summit", summit + kUp * reach / 10.F, bounds.centre()),
      view("Whole landscape", bounds.centre() + glm::vec3(0, -1, 0.9F) * (bounds.radius() + 1),
           bounds.centre()),
  };
}

}  // namespace quadrel::nel

#include <set>

#include "quadrel/generate/stages.hpp"
#include "quadrel/world/vegetation.hpp"

namespace quadrel::generation {
namespace {

constexpr float kTreesInSight = 70;  ///< Metres within which single trees make or spoil a view.

constexpr float kInsideTree = -1e9F;  ///< The score of a view from within a tree.

glm::vec2 cellsAt(const World& world, glm::vec2 place) {
  const PatchSize size = world.surface.patch(0);
  return glm::clamp(glm::vec2(place.x, -place.y) / world.geometry.cellSize, glm::vec2(0),
                    glm::vec2(size.width, size.height));
}

glm::vec3 groundAt(const World& world, glm::vec2 place) {
  return positionOnMesh(world, 0, cellsAt(world, place));
}

std::vector<Plant> treesRound(const World& world, glm::vec2 place, float reach) {
  std::vector<Plant> trees;
  placePlants(world,
              {0, cellsAt(world, place + glm::vec2(-reach, reach)),
               cellsAt(world, place + glm::vec2(reach, -reach))},
              {.extents = {2.5F, 1e30F}}, trees);
  return trees;
}

glm::vec2 anywhereInSquare(uint32_t seed) {
  return glm::vec2(unitFloat(hashOf(seed, 0)), unitFloat(hashOf(seed, 1))) * 2.F - 1.F;
}

/// Calls `visit(tree, depth, aside)` for each tree ahead. `aside` is 0 in the middle of the
/// picture, and 1 at its edge. Returns false if the eye is in or against one.
template <typename Visit>
bool lookAtTrees(const Viewpoint& view, std::span<const Plant> trees, const Visit& visit) {
  const glm::vec2 ahead = glm::normalize(glm::vec2(view.target - view.eye));
  for (const Plant& tree : trees) {
    const glm::vec2 to(tree.position - view.eye);
    const float depth = glm::dot(to, ahead);
    if (glm::length(to) < 1 + tree.height * tree.growth->model->radius) return false;
    if (depth > 1 && depth < kTreesInSight)
      visit(tree, depth, (ahead.y * to.x - ahead.x * to.y) / (0.83F * depth));
  }
  return true;
}

/// Good for trees at either side of the picture, and bad for those that hide its middle.
float framingOf(const Viewpoint& view, std::span<const Plant> trees) {
  std::array<float, 2> sides{};
  float hidden = 0;
  const bool clear = lookAtTrees(view, trees, [&](const Plant& tree, float depth, float aside) {
    const float width = tree.height * tree.growth->model->radius / (0.83F * depth);
    const float top = (tree.position.z + tree.height - view.eye.z) / depth;
    const float size = width * ramp(-0.25F, 0.1F, top);
    const float inner = std::abs(aside) - width;
    hidden += size * ramp(0.55F, 0.25F, inner);
    sides[aside > 0 ? 1 : 0] += size * ramp(0.25F, 0.55F, inner) * ramp(0.95F, 0.7F, inner);
  });
  return clear ? std::min(sides[0], 0.5F) + std::min(sides[1], 0.5F) - 4 * hidden : kInsideTree;
}

void frameWithTrees(const World& world, Viewpoint& view) {
  constexpr float kFurthestMove = 22;
  const std::vector<Plant> trees = treesRound(world, view.eye, kTreesInSight + kFurthestMove);
  const Viewpoint start = view;
  const glm::vec3 foot = groundAt(world, start.eye);
  float best = framingOf(start, trees);
  for (int attempt = 0; attempt < 150; ++attempt) {
    const glm::vec3 place = groundAt(
        world, glm::vec2(foot) + kFurthestMove * anywhereInSquare(hashOf(world.seed, attempt)));
    const glm::vec3 move = place - foot;
    const Viewpoint moved{start.name, start.eye + move, start.target + move};
    // Lower ground would see less.
    const float score =
        framingOf(moved, trees) - 0.004F * glm::length(move) + 0.06F * std::min(move.z, 0.F);
    if (score <= best || place.z < world.waterLevelAt(0, cellsAt(world, place))) continue;
    best = score;
    view = moved;
  }
}

/// Good for trunks of several kinds round a glade, on ground that leans a little to the sun.
float woodinessOf(const World& world, const Viewpoint& view, std::span<const Plant> trees) {
  std::set<const Growth*> kinds;
  std::array<float, 2> trunks{};  // To the left and the right.
  float blocked = 0;
  const bool clear = lookAtTrees(view, trees, [&](const Plant& tree, float depth, float aside) {
    if (std::abs(aside) > 1.1F) return;
    if (depth < 22) kinds.insert(tree.growth);
    trunks[aside > 0 ? 1 : 0] += tree.height > 5 ? 1 : 0;
    blocked += ramp(13, 6, depth) * ramp(0.9F, 0.4F, std::abs(aside));
  });
  const glm::vec3 foot = groundAt(world, view.eye);
  const float rise = groundAt(world, view.target).z - foot.z;
  const float sunward = groundAt(world, glm::vec2(view.eye) - glm::vec2(26, 15)).z - foot.z;
  return clear ? 0.2F * std::min({trunks[0], trunks[1], 20.F}) + kinds.size() - 3 * blocked -
                     0.3F * std::abs(rise) - 0.3F * std::abs(sunward + 3)
               : kInsideTree;
}

void addViewOfWood(World& world) {
  const PatchSize size = world.surface.patch(0);
  const glm::vec2 half = glm::vec2(size.width, -size.height) * (world.geometry.cellSize / 2);
  Viewpoint best;
  float most = kInsideTree;
  for (int attempt = 0, woods = 0; attempt < 1500 && woods < 40; ++attempt) {
    const glm::vec2 middle = half + half * anywhereInSquare(hashOf(world.seed, attempt, 0));
    if (treesRound(world, middle, 10).size() < 8) continue;
    ++woods;
    const std::vector<Plant> trees = treesRound(world, middle, kTreesInSight);
    for (int stand = 1; stand < 30; ++stand) {
      const uint32_t seed = hashOf(world.seed, attempt, stand);
      const glm::vec3 eye =
          groundAt(world, middle + 12.F * anywhereInSquare(seed)) + glm::vec3(0, 0, kEyeHeight);
      // With the afternoon sun to one side.
      const glm::vec2 way =
          glm::vec2(-18, 18) * (stand % 2 == 0 ? 1.F : -1.F) + 9.F * anywhereInSquare(~seed);
      const Viewpoint view{"Wood", eye, eye + glm::vec3(way, 2)};
      const float score = woodinessOf(world, view, trees);
      if (score <= most) continue;
      most = score;
      best = view;
    }
  }
  if (most > kInsideTree) world.viewpoints.push_back(best);
}

}  // namespace

void viewAmongTrees(World& world) {
  for (Viewpoint& view : world.viewpoints)
    if (view.name == "Opening" || view.name == "Hillside") frameWithTrees(world, view);
  addViewOfWood(world);
}

}  // namespace quadrel::generation

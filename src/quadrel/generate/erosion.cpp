// In the steady state of the stream power law, slope depends only on uplift and on the area
// drained. So heights follow from the drainage, by summing slopes up from the sea, and the drainage
// from the heights. The two are found in turn, on grids of doubling size.
#include "quadrel/generate/erosion.hpp"

#include <numbers>
#include <utility>

#include "quadrel/base/hash.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/tiling/surface.hpp"

namespace quadrel::generation {
namespace {

constexpr int kCoarsest = 32;
constexpr int kRowsAtOnce = 16;
constexpr std::array<Offset, 8> kRound{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

float steadySlope(float uplift, float gullies) {
  constexpr float kTalus = 1.3F;
  const float slope = uplift / std::sqrt(std::sqrt(gullies + 2) + gullies / 22);
  return slope / std::sqrt(1 + square(slope / kTalus));
}

class Simulation {
 public:
  /// Starts from the heights of a coarser grid.
  Simulation(const Grid<float>& uplift, int side, const Grid<float>& coarse, uint32_t seed)
      : side_(side),
        seed_(hashOf(seed, side)),
        uplift_(side, side),
        runs_(side, side),
        relief_{{side, side}, {side, side}, {side, side}} {
    const int stride = uplift.width / side;
    const float scale = static_cast<float>(coarse.width) / static_cast<float>(side);
    forEachNode([&](int x, int y) {
      const bool border = std::min(x, y) == 0 || std::max(x, y) == side - 1;
      const float rate = border ? 0 : uplift.at(x * stride + stride / 2, y * stride + stride / 2);
      uplift_.at(x, y) = rate;
      if (rate <= 0) return;
      const glm::vec2 at = (glm::vec2(x, y) + 0.5F) * scale - 0.5F;
      const float roughness = unitFloat(hashOf(seed_, x, y, 0)) * rate * 0.3F;
      relief_.heights.at(x, y) = coarse.interpolated(at.x, at.y) + roughness / side;
    });
    fillPits();
  }

  void step(float gully) {
    constexpr float kDamping = 0.7F;
    forEachNode([&](int x, int y) { chooseReceiver(x, y); });
    std::vector<int> order = gatherRain();
    std::vector<float>& heights = relief_.heights.values;
    std::vector<float> steady(heights.size());
    std::ranges::reverse(order);
    for (const int node : order) {
      const float slope = steadySlope(uplift_.values[node], relief_.drained.values[node] / gully);
      steady[node] = steady[relief_.receivers.values[node]] + slope * runs_.values[node];
      heights[node] = glm::mix(steady[node], heights[node], kDamping);
    }
  }

  Relief take() { return std::move(relief_); }

 private:
  template <typename Visit>
  void forEachNode(const Visit& visit) const {
    parallelRanges(side_, kRowsAtOnce, [&](int first, int end) {
      forEachCell({0, 0, first, side_, end}, [&](CellRef node) { visit(node.x, node.y); });
    });
  }

  /// Floods the land from the sea upward, raising each node above the one that reached it.
  void fillPits() {
    constexpr int kLevels = 4096;
    std::vector<float>& heights = relief_.heights.values;
    const float perHeight = (kLevels - 1) / (std::ranges::max(heights) + 1e-6F);
    std::vector<std::vector<int>> queues(kLevels);
    std::vector<uint8_t> reached(heights.size());
    const auto reach = [&](int node, float from) {
      reached[node] = 1;
      heights[node] = std::max(heights[node], from + 1e-7F);
      queues[std::min(static_cast<int>(heights[node] * perHeight), kLevels - 1)].push_back(node);
    };
    for (size_t node = 0; node < heights.size(); ++node) reached[node] = uplift_.values[node] <= 0;
    for (int node = 0; node < side_ * side_; ++node) {
      const auto isSea = [&](Offset to) { return uplift_.values[node + to.y * side_ + to.x] <= 0; };
      if (reached[node] == 0 && std::ranges::any_of(kRound, isSea)) reach(node, 0);
    }
    for (std::vector<int>& queue : queues) {
      for (size_t done = 0; done < queue.size();) {
        const int node = queue[done++];
        for (const Offset to : kRound) {
          const int next = node + to.y * side_ + to.x;
          if (reached[next] == 0) reach(next, heights[node]);
        }
      }
    }
  }

  /// Picks a lower neighbour by lot, favouring the steep ones. Always taking the steepest would
  /// send every valley along one of eight directions.
  void chooseReceiver(int x, int y) {
    const int node = y * side_ + x;
    relief_.receivers.values[node] = node;
    if (uplift_.values[node] <= 0) return;
    const float* here = &relief_.heights.values[node];
    std::array<float, kRound.size()> drops{};
    std::array<float, kRound.size()> odds{};
    float total = 0;
    for (size_t i = 0; i < kRound.size(); ++i) {
      drops[i] = std::max(*here - here[kRound[i].y * side_ + kRound[i].x], 0.F);
      odds[i] = total += square(drops[i]) * (i < 4 ? 1 : 0.4F);
    }
    const float lot = unitFloat(hashOf(seed_, node)) * total;
    int pick = 0;
    for (size_t i = 0; i + 1 < kRound.size(); ++i) pick += odds[i] <= lot ? 1 : 0;
    if (drops[pick] <= 0) return;
    relief_.receivers.values[node] += kRound[pick].y * side_ + kRound[pick].x;
    // Only the part of the step that runs down the fall line gains height.
    const float fall =
        std::sqrt(square(std::max(drops[0], drops[1])) + square(std::max(drops[2], drops[3])));
    const float run =
        std::clamp(drops[pick] / (fall + 1e-9F), 0.4F, pick < 4 ? 1 : std::numbers::sqrt2_v<float>);
    runs_.values[node] = run / side_;
  }

  /// Sums the areas drained. Returns the land's nodes, each before its receiver.
  std::vector<int> gatherRain() {
    constexpr uint8_t kDone = 0xFF;
    const std::vector<int>& receivers = relief_.receivers.values;
    std::vector<float>& drained = relief_.drained.values;
    std::ranges::fill(drained, 1.F / static_cast<float>(drained.size()));
    std::vector<uint8_t> donors(receivers.size());
    for (const int receiver : receivers) ++donors[receiver];
    std::vector<int> order;
    order.reserve(receivers.size());
    for (int source = 0; source < side_ * side_; ++source) {
      for (int node = source; donors[node] == 0; node = receivers[node]) {
        order.push_back(node);
        donors[node] = kDone;
        drained[receivers[node]] += drained[node];
        --donors[receivers[node]];
      }
    }
    return order;
  }

  int side_;
  uint32_t seed_;
  Grid<float> uplift_;
  Grid<float> runs_;
  Relief relief_;
};

}  // namespace

Relief erode(const Grid<float>& uplift, float gully, uint32_t seed, const Progress& progress) {
  Relief relief{.heights = {1, 1}};
  for (int side = std::min(kCoarsest, uplift.width); side <= uplift.width; side *= 2) {
    progress.report("Eroding", 0.1F + 0.1F * side / uplift.width);
    Simulation simulation(uplift, side, relief.heights, seed);
    const int steps = std::clamp(2048 / side, 4, 30);
    for (int step = 0; step < steps; ++step) simulation.step(gully);
    relief = simulation.take();
  }
  return relief;
}

Grid<float> blurred(const Grid<float>& grid) {
  Grid<float> result(grid.width, grid.height);
  std::vector<float> sums(grid.width + 2);
  for (int y = 0; y < grid.height; ++y) {
    const float* above = &grid.clamped(0, y - 1);
    const float* row = &grid.at(0, y);
    const float* below = &grid.clamped(0, y + 1);
    for (int x = 0; x < grid.width; ++x) sums[x + 1] = above[x] + 2 * row[x] + below[x];
    sums.front() = sums[1];
    sums.back() = sums[grid.width];
    float* out = &result.at(0, y);
    for (int x = 0; x < grid.width; ++x) out[x] = (sums[x] + 2 * sums[x + 1] + sums[x + 2]) / 16;
  }
  return result;
}

float Bicubic::operator()(glm::vec2 at) {
  at = glm::clamp(at, glm::vec2(1), glm::vec2(grid_.width, grid_.height) - 2.001F);
  const glm::ivec2 node(at);
  const auto weights = [](float t) {
    const glm::vec4 cubic(-0.5F, 1.5F, -1.5F, 0.5F);
    return ((cubic * t + glm::vec4(1, -2.5F, 2, -0.5F)) * t + glm::vec4(-0.5F, 0, 0.5F, 0)) * t +
           glm::vec4(0, 1, 0, 0);
  };
  if (const glm::vec2 place(node.x, at.y); std::exchange(place_, place) != place) {
    const glm::vec4 down = weights(at.y - static_cast<float>(node.y));
    columns_ = glm::vec4(0);
    for (int row = 0; row < 4; ++row) {
      const float* values = &grid_.at(node.x - 1, node.y - 1 + row);
      columns_ += down[row] * glm::vec4(values[0], values[1], values[2], values[3]);
    }
  }
  return glm::dot(columns_, weights(at.x - static_cast<float>(node.x)));
}

}  // namespace quadrel::generation

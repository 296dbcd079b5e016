#include "quadrel/formats/heights/fitting.hpp"

#include <glm/glm.hpp>

#include <array>
#include <cmath>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {
namespace {

/// The four samples and Catmull-Rom weights for one point along an axis.
struct Taps {
  std::array<int, 4> samples;
  std::array<float, 4> weights;
};

std::vector<Taps> tapsAlong(int samples, int cells) {
  const int last = samples == cells + 1 ? cells : cells - 1;
  std::vector<Taps> all(cells + 1);
  for (int point = 0; point <= cells; ++point) {
    const double at =
        static_cast<double>(std::min(point, last)) * (samples - 1) / std::max(last, 1);
    const auto t = static_cast<float>(at - std::floor(at));
    for (int i = 0; i < 4; ++i)
      all[point].samples[i] = std::clamp(static_cast<int>(at) - 1 + i, 0, samples - 1);
    all[point].weights = {t * (t * (2 - t) - 1) / 2, (t * t * (3 * t - 5) + 2) / 2,
                          t * (t * (4 - 3 * t) + 1) / 2, t * t * (t - 1) / 2};
  }
  return all;
}

}  // namespace

// Multigrid: a map of half the size is filled first, and its values are then relaxed.
void fillVoids(Grid<float>& map) {
  std::vector<glm::ivec2> voids;
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x)
      if (std::isnan(map.at(x, y))) voids.emplace_back(x, y);
  }
  if (voids.empty()) return;
  Grid<float> coarse((map.width + 1) / 2, (map.height + 1) / 2);
  parallelFor(coarse.height, [&](int y) {
    for (int x = 0; x < coarse.width; ++x) {
      glm::vec2 sum(0);
      for (int i = 0; i < 4; ++i) {
        const float value = map.clamped(2 * x + i % 2, 2 * y + i / 2);
        if (!std::isnan(value)) sum += glm::vec2(value, 1);
      }
      coarse.at(x, y) = sum.y > 0 ? sum.x / sum.y : NAN;
    }
  });
  fillVoids(coarse);
  for (const glm::ivec2 at : voids) {
    const glm::vec2 there = glm::vec2(at) / 2.F - 0.25F;
    map.at(at.x, at.y) = coarse.interpolated(there.x, there.y);
  }
  constexpr int kRounds = 12;
  for (int round = 0; round < kRounds; ++round) {
    for (const glm::ivec2 at : voids) {
      map.at(at.x, at.y) = (map.clamped(at.x - 1, at.y) + map.clamped(at.x + 1, at.y) +
                            map.clamped(at.x, at.y - 1) + map.clamped(at.x, at.y + 1)) /
                           4;
    }
  }
}

void smoothTerraces(Grid<float>& map) {
  constexpr float kStep = 1.F / 255;
  constexpr int kRadius = 3;
  const auto isLevel = [](float value) {
    return std::abs(255 * value - std::rint(255 * value)) < 1e-3F;
  };
  if (!std::ranges::all_of(map.values, isLevel)) return;
  Grid<float> smooth(map.width, map.height);
  parallelFor(map.height, [&](int y) {
    // Weights fall off evenly from the middle, and add up to 1 along each axis.
    const auto weight = [](int i) {
      return static_cast<float>(kRadius + 1 - std::abs(i)) / ((kRadius + 1) * (kRadius + 1));
    };
    std::vector<float> columns(map.width);
    for (int i = -kRadius; i <= kRadius; ++i) {
      const float* row = &map.clamped(0, y + i);
      for (int x = 0; x < map.width; ++x) columns[x] += weight(i) * row[x];
    }
    for (int x = 0; x < map.width; ++x) {
      float sum = 0;
      for (int i = -kRadius; i <= kRadius; ++i)
        sum += weight(i) * columns[std::clamp(x + i, 0, map.width - 1)];
      smooth.at(x, y) = std::clamp(sum, map.at(x, y) - kStep / 2, map.at(x, y) + kStep / 2);
    }
  });
  map = std::move(smooth);
}

Grid<float> heightsAtPoints(const Grid<float>& map, int columns, int rows) {
  const std::vector<Taps> across = tapsAlong(map.width, columns);
  const std::vector<Taps> down = tapsAlong(map.height, rows);
  const auto range = std::ranges::minmax(map.values);
  Grid<float> heights(columns + 1, rows + 1);
  parallelFor(heights.height, [&](int y) {
    std::vector<float> row(map.width);
    for (int i = 0; i < 4; ++i) {
      const float* source = &map.at(0, down[y].samples[i]);
      for (int x = 0; x < map.width; ++x) row[x] += down[y].weights[i] * source[x];
    }
    for (int x = 0; x <= columns; ++x) {
      float sum = 0;
      for (int i = 0; i < 4; ++i) sum += across[x].weights[i] * row[across[x].samples[i]];
      heights.at(x, y) = std::clamp(sum, range.min, range.max);
    }
  });
  return heights;
}

void requireHeightsWithinLimit(const Grid<float>& heights, const Path& path) {
  const auto invalid = std::ranges::find_if_not(
      heights.values, [](float height) { return std::abs(height) <= kMaxHeight; });
  if (invalid == heights.values.end()) return;
  throwFileError(Cause::TooLarge, path,
                 "it gives a height of {:.7g} m, and the limit is {:.0f} m; correct it, "
                 "or give a smaller --height-scale",
                 *invalid, kMaxHeight);
}

float naturalHeightScale(const Grid<float>& heights) {
  constexpr float kMeanSlope = 0.33F;      // 18 degrees.
  constexpr float kGreatestRelief = 0.2F;  // Of the map's width.
  const int side = std::max(heights.width, heights.height) - 1;
  // A stride of several cells sees past the terraces of an 8-bit map.
  const int stride = std::max(side / 256, 1);
  double sum = 0;
  int sloping = 0;
  float lowest = heights.values[0];
  float highest = lowest;
  for (int y = 0; y < heights.height; y += stride) {
    for (int x = 0; x < heights.width; x += stride) {
      const float here = heights.at(x, y);
      const float rise =
          std::hypot(heights.clamped(x + stride, y) - here, heights.clamped(x, y + stride) - here);
      sum += rise;
      sloping += rise > 1e-6F ? 1 : 0;  // A level sea says nothing about the land.
      lowest = std::min(lowest, here);
      highest = std::max(highest, here);
    }
  }
  const float tallest = kGreatestRelief * static_cast<float>(side);
  if (sloping == 0) return tallest;
  return std::min(static_cast<float>(kMeanSlope * stride * sloping / sum),
                  tallest / std::max(highest - lowest, 1e-6F));
}

}  // namespace quadrel

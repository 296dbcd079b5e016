#include "quadrel/formats/image/raster.hpp"

#include <cmath>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {
namespace {

float unit(float value) { return std::isnan(value) ? 0 : std::clamp(value, 0.F, 1.F); }

float toSrgb(float light) {
  return light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
}

}  // namespace

bool Raster::hasOneBand() const {
  const auto repeatsFirst = [&](int channel) {
    return std::ranges::equal(channels[0].values, channels[channel].values, [](float a, float b) {
      return a == b || (std::isnan(a) && std::isnan(b));
    });
  };
  return channels.size() < 3 || (repeatsFirst(1) && repeatsFirst(2));
}

void requireSideWithin(const Path& path, glm::i64vec2 size, int most) {
  if (std::min(size.x, size.y) < 1) throw fileError(Cause::Malformed, path, "it has no pixels");
  if (std::max(size.x, size.y) <= most) return;
  throwFileError(Cause::TooLarge, path, "{}x{} pixels; the limit is {} a side", size.x, size.y,
                 most);
}

void requireCoverage(const Path& path, int64_t storedCount, glm::i64vec2 gridSize) {
  constexpr int64_t kUncheckedCount = 1 << 22;
  constexpr int kMaxExpansion = 64;
  if (gridSize.x * gridSize.y <= std::max(kUncheckedCount, kMaxExpansion * storedCount)) return;
  throwFileError(Cause::TooLarge, path,
                 "only {} of {}x{} samples are stored; at least 1 in {} must be", storedCount,
                 gridSize.x, gridSize.y, kMaxExpansion);
}

Image imageOf(const Raster& raster, bool isColour) {
  const std::vector<Grid<float>>& channels = raster.channels;
  // Some programs store normals from -1 to 1.
  const bool isSigned = !isColour && !raster.white && std::ranges::min(channels[0].values) < -0.02F;
  Image image(channels[0].width, channels[0].height, Rgba(255));
  parallelFor(image.height, [&](int y) {
    for (size_t channel = 0; channel < (channels.size() % 2 == 0 ? 4U : 3U); ++channel) {
      const Grid<float>& source =
          channel == 3 ? channels.back() : channels[channels.size() < 3 ? 0 : channel];
      for (int x = 0; x < image.width; ++x) {
        float value = source.at(x, y) / raster.white.value_or(1);
        if (isSigned && channel < 3) value = value / 2 + 0.5F;
        value = isColour && !raster.white && channel < 3 ? toSrgb(unit(value)) : unit(value);
        image.at(x, y)[static_cast<int>(channel)] = std::lround(255 * value);
      }
    }
  });
  return upright(std::move(image), raster.orientation);
}

Grid<uint16_t> levelsOf(const Raster& raster) {
  float low = INFINITY;
  float high = -INFINITY;
  for (const float value : raster.channels[0].values) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (raster.white || (low >= 0 && high <= 1) || low >= high) {
    low = 0;
    high = raster.white.value_or(1);
  }
  return upright(raster.channels[0].converted([&](float value) {
    return static_cast<uint16_t>(std::lround(UINT16_MAX * unit((value - low) / (high - low))));
  }),
                 raster.orientation);
}

}  // namespace quadrel

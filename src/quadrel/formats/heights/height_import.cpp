#include "quadrel/formats/heights/height_import.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/fitting.hpp"

namespace quadrel {
namespace {

/// Whether `levels`, from 0 to 1, are mostly `heights` stretched from black to white, as a terrain
/// export writes them. The lowest ground is no evidence, since it is black in many height maps.
bool isExportOfHeights(const std::vector<float>& levels, const std::vector<float>& heights) {
  constexpr float kTolerance = 1.F / 255;
  if (levels.size() != heights.size()) return false;
  const auto [min, max] = std::ranges::minmax(heights);
  ptrdiff_t balance = 0;
  for (size_t i = 0; min < max && i < heights.size(); ++i) {
    const float expected = (heights[i] - min) / (max - min);
    if (expected > 2 * kTolerance) balance += std::abs(levels[i] - expected) <= kTolerance ? 1 : -1;
  }
  return balance > 0;
}

/// Keeps each of `oldHeights` that differs by no more than the rounding of a 16-bit height map.
void keepUnchangedHeights(std::vector<float>& heights, const std::vector<float>& oldHeights) {
  if (heights.size() != oldHeights.size()) return;
  const auto [min, max] = std::ranges::minmax(oldHeights);
  for (size_t i = 0; i < heights.size(); ++i)
    if (std::abs(heights[i] - oldHeights[i]) <= (max - min) / UINT16_MAX)
      heights[i] = oldHeights[i];
}

/// If `map` is an edited or unedited export of this flat world at another resolution, returns
/// heights that change only where it was edited. Resampling twice would blur all the others.
std::optional<Grid<float>> mergeResampledExport(const World& world, const HeightMap& map) {
  const Geometry& geometry = world.geometry;
  if (!geometry.isPlane() || geometry.heights.empty() || !map.inMetres || !map.spacing)
    return std::nullopt;
  const Grid<float>& samples = map.samples;
  const glm::ivec2 cells(world.surface.patch(0).width, world.surface.patch(0).height);
  const double cellsPerSample = map.spacing->x / geometry.cellSize;
  const glm::dvec2 extentError = glm::abs(
      glm::dvec2(samples.width - 1, samples.height - 1) * cellsPerSample - glm::dvec2(cells));
  if (std::max(extentError.x, extentError.y) > cellsPerSample + 1) return std::nullopt;

  const auto [min, max] = geometry.findHeightRange();
  const float tolerance = (max - min) / UINT16_MAX;
  GreyImage unedited(samples.width, samples.height);
  forEachCell({0, 0, 0, samples.width, samples.height}, [&](CellRef sample) {
    const glm::vec2 position =
        glm::min(glm::dvec2(sample.x, sample.y) * cellsPerSample, glm::dvec2(cells));
    const float height = geometry.positionAt(world.surface, 0, position).z;
    unedited.at(sample.x, sample.y) =
        std::abs(samples.at(sample.x, sample.y) - height) <= tolerance ? 1 : 0;
  });
  if (std::ranges::count(unedited.values, 1) < std::ssize(unedited.values) / 10)
    return std::nullopt;

  Grid<float> heights(cells.x + 1, cells.y + 1);
  heights.values = geometry.heights.toVector();
  forEachCell({0, 0, 0, heights.width, heights.height}, [&](CellRef point) {
    const glm::vec2 position = glm::dvec2(point.x, point.y) / cellsPerSample;
    const glm::ivec2 low(position);
    const glm::ivec2 high(glm::ceil(position));
    if ((unedited.clamped(low.x, low.y) & unedited.clamped(high.x, low.y) &
         unedited.clamped(low.x, high.y) & unedited.clamped(high.x, high.y)) == 0)
      heights.at(point.x, point.y) = samples.interpolated(position.x, position.y);
  });
  return heights;
}

std::vector<float> roundPlanet(const World& world, const Grid<float>& map) {
  constexpr float kPi = std::numbers::pi_v<float>;
  PointChannel<float> heights(world.surface);
  for (size_t index = 0; index < heights.size(); ++index) {
    const CellRef point = world.surface.pointAt(index);
    const glm::vec3 up = glm::normalize(world.geometry.positionAt(world.surface, point));
    const float east = std::atan2(up.y, up.x) / (2 * kPi) + 0.5F;
    const float south = std::acos(std::clamp(up.z, -1.F, 1.F)) / kPi;
    writePoint(world.surface, point,
               map.interpolated(east * static_cast<float>(map.width - 1),
                                south * static_cast<float>(map.height - 1)),
               heights);
  }
  return heights.toVector();
}

}  // namespace

std::vector<float> readWorldHeights(const World& world, const Source& source, Notices& notices) {
  const Geometry& geometry = world.geometry;
  if (!geometry.takesHeights()) {
    throw fileError(
        Cause::Unsupported, source.height,
        "only a flat map or a planet takes heights, and this world is of curved patches");
  }
  const HeightMap map = readHeightMap(source.height, source.raw, notices);
  const PatchSize size = world.surface.patch(0);
  Grid<float> fitted = geometry.isPlanet()
                           ? heightsAtPoints(map.samples, 4 * size.width, 2 * size.width)
                           : heightsAtPoints(map.samples, size.width, size.height);
  std::optional<float> scale = scaleOf(map, source.heightScale);
  float blackAltitude = 0;
  if (!scale && geometry.isPlane() &&
      isExportOfHeights(fitted.values, geometry.heights.toVector())) {
    const auto [min, max] = geometry.findHeightRange();
    blackAltitude = min;
    scale = max - min;
  }
  if (!scale)
    scale = naturalHeightScale(fitted) * geometry.cellSize * (geometry.isPlanet() ? 0.25F : 1);
  scaleHeights(fitted, map, *scale);
  for (float& height : fitted.values) height += blackAltitude;
  if (geometry.isPlane()) keepUnchangedHeights(fitted.values, geometry.heights.toVector());
  if (auto merged = source.heightScale ? std::nullopt : mergeResampledExport(world, map))
    fitted = std::move(*merged);
  requireHeightsWithinLimit(fitted, source.height);
  const auto [lowest, highest] = std::ranges::minmax(fitted.values);
  if (geometry.isPlanet() && lowest < -geometry.radius / 2)
    throw fileError(Cause::TooLarge, source.height, "its depths reach too far into this planet");
  addFileNotice(notices, source.height, "{}x{} samples give heights from {:.1f} to {:.1f} m{}",
                map.samples.width, map.samples.height, lowest, highest,
                map.inMetres || source.heightScale
                    ? ""
                    : fmt::format("; using --height-scale {:.4g}", *scale));
  return geometry.isPlanet() ? roundPlanet(world, fitted) : std::move(fitted.values);
}

}  // namespace quadrel

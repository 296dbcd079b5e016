// The first byte chooses the sort of file.
#include <cmath>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/heights/height_map.hpp"
#include "support/harness.hpp"

/// An accepted map must have no void left, and a spacing within the limits. A file with a header is
/// recognised under any of the names.
void quadrel::fuzz::exercise(std::span<const uint8_t> input) {
  constexpr std::array kNames{"a.asc", "N46E007.hgt", "a.raw", "a.r8", "a.r32", "a.tif"};
  if (input.empty()) return;
  Notices notices;
  const HeightMap map =
      readHeightMap(scratchFile(kNames[input[0] % kNames.size()], input.subspan(1)), {}, notices);
  if (!std::ranges::all_of(map.samples.values, [](float height) { return std::isfinite(height); }))
    std::abort();
  const glm::dvec2 spacing = map.spacing.value_or(glm::dvec2(1));
  if (spacing != glm::clamp(spacing, limits::kCellSizes[0], limits::kCellSizes[1])) std::abort();
}

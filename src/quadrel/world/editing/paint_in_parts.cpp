#include <utility>

#include "quadrel/world/editing/edit_steps.hpp"

namespace quadrel {

std::optional<Refusal> paintInParts(Painter& painter, std::span<const TargetRun> runs, Paint paint,
                                    const Progress& progress) {
  using Runs = std::span<const TargetRun>;
  constexpr size_t kBulkPartCellCount = 1 << 24;
  constexpr size_t kPartCellCount = 1 << 18;
  // Removes about `cellCount` cells from the front of `remaining`, and returns them.
  const auto takePart = [&](Runs& remaining, size_t cellCount) {
    size_t runCount = 0;
    for (size_t taken = 0; runCount < remaining.size() && (taken < cellCount || paint.strict);)
      taken += remaining[runCount++].length;
    return std::exchange(remaining, remaining.subspan(runCount)).first(runCount);
  };
  const auto totalCellCount = static_cast<float>(cellCountOf(runs));
  size_t paintedCellCount = 0;
  std::optional<Refusal> refusal;
  const auto finishPart = [&](const GroundEdit& edit, Runs part) {
    refusal = edit.refusal;
    paint.continuesStroke = true;
    paintedCellCount += cellCountOf(part);
    progress.report("Painting", static_cast<float>(paintedCellCount) / totalCellCount);
  };
  while (!runs.empty() && !refusal) {
    Runs bulkPart = takePart(runs, kBulkPartCellCount);
    if (const std::optional<GroundEdit> edit = painter.placeInBulk(bulkPart, paint))
      finishPart(*edit, std::exchange(bulkPart, {}));
    while (!bulkPart.empty() && !refusal) {
      const Runs part = takePart(bulkPart, kPartCellCount);
      finishPart(painter.place(targetsOf(part), paint), part);
    }
  }
  return refusal;
}

}  // namespace quadrel

#pragma once

#include <span>

#include "quadrel/base/parallel.hpp"
#include "quadrel/base/progress.hpp"
#include "quadrel/tiling/surface.hpp"

namespace quadrel {

/// Calls `work(index)` for each band on all threads. On a huge surface it stops now and then to
/// report progress: by default, as often as suits work at the speed of the solver.
inline void forEachBand(std::span<const CellRect> bands, const Progress& progress,
                        std::string_view stage, const std::function<void(int)>& work,
                        size_t cellsBetweenReports = size_t{1} << 25) {
  const auto count = static_cast<int>(bands.size());
  for (int first = 0, end = 0; first < count; first = end) {
    if (first > 0) progress.report(stage, static_cast<float>(first) / static_cast<float>(count));
    for (size_t cells = 0; end < count && cells < cellsBetweenReports; ++end)
      cells += static_cast<size_t>(bands[end].width()) * bands[end].height();
    parallelFor(end - first, [&](int index) { work(first + index); });
  }
}

}  // namespace quadrel

// The benchmark's results, as the command and the window give them.
#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

#include "app/settings/settings.hpp"
#include "quadrel/base/stopwatch.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel::app {

/// By nearest rank. `part` runs from 0 to 1.
template <typename T>
T percentile(std::vector<T> values, double part) {
  if (values.empty()) return 0;
  const auto rank = static_cast<ptrdiff_t>(std::ceil(part * static_cast<double>(values.size())));
  const auto element = values.begin() + std::max<ptrdiff_t>(rank - 1, 0);
  std::ranges::nth_element(values, element);
  return *element;
}

/// The timings of one benchmark case.
struct Samples {
  std::string name;
  std::vector<double> milliseconds;
  std::vector<double> gpuMilliseconds;  ///< Only where the driver's timers are real.
  /// The median of each pass, in the order of drawing.
  std::vector<std::pair<std::string, double>> passMilliseconds;
  std::map<std::string, double> facts;  ///< About the work, such as its share of transitions.
};

struct Report {
  /// A case's median and noise in an earlier run.
  using Baseline = std::map<std::string, std::pair<double, double>>;

  std::string renderer;
  glm::ivec2 resolution{0};
  size_t cells = 0;
  int threads = 0;
  size_t peakMemoryBytes = 0;
  SettingValues settings;  ///< All but those that follow each case's own quality.
  std::vector<Samples> results;
  Baseline baseline;

  /// Throws unless the file is what `json` gave.
  static Baseline readBaseline(const Path& path);

  /// One line on the machine and the work.
  std::string heading() const;
  std::string table() const;
  std::string json() const;
  /// Every sample.
  std::string csv() const;
};

}  // namespace quadrel::app

#include "app/bench/report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/settings/setting_formats.hpp"
#include "quadrel/formats/json.hpp"

namespace quadrel::app {
namespace {

using Json = nlohmann::ordered_json;

Json summaryOf(const Samples& samples, const Report::Baseline& baseline) {
  const std::vector<double>& times = samples.milliseconds;
  const double median = percentile(times, 0.5);
  const double noise = (percentile(times, 0.75) - percentile(times, 0.25)) / 2;
  Json summary{{"median_ms", median},
               {"p95_ms", percentile(times, 0.95)},
               {"p99_ms", percentile(times, 0.99)},
               {"max_ms", percentile(times, 1)},
               {"samples", times.size()},
               {"noise_ms", noise}};
  if (!samples.gpuMilliseconds.empty())
    summary["gpu_median_ms"] = percentile(samples.gpuMilliseconds, 0.5);
  for (const auto& [name, milliseconds] : samples.passMilliseconds)
    summary["passes"][name] = milliseconds;
  for (const auto& [name, value] : samples.facts) summary[name] = value;
  if (const auto before = baseline.find(samples.name);
      before != baseline.end() && before->second.first > 0) {
    summary["change"] = median / before->second.first - 1;
    summary["change_noise"] = std::hypot(noise, before->second.second) / before->second.first;
  }
  return summary;
}

}  // namespace

Report::Baseline Report::readBaseline(const Path& path) {
  const Json report = readJsonFile(path);
  const auto isResult = [](const Json& result) {
    return result.is_object() && result.value("median_ms", Json()).is_number() &&
           result.value("noise_ms", Json(0)).is_number();
  };
  if (!report.is_object() || !report.value("results", Json()).is_object() ||
      !std::ranges::all_of(report["results"], isResult))
    throw fileError(Cause::Malformed, path, "this is not a report from `quadrel bench --json`");
  Baseline baseline;
  for (const auto& item : report["results"].items())
    baseline[item.key()] = {item.value()["median_ms"], item.value().value("noise_ms", 0.)};
  return baseline;
}

std::string Report::heading() const {
  // A browser does not tell its memory.
  return fmt::format(
      "{}, {}x{}, {} cells, {} threads{}", renderer, resolution.x, resolution.y, cells, threads,
      peakMemoryBytes >= 1000000 ? fmt::format(", peak memory {} MB", peakMemoryBytes / 1000000)
                                 : "");
}

std::string Report::table() const {
  std::string text = fmt::format("{}\n\n{:18}{:>10}{:>10}{:>10}{:>10}{:>9}\n", heading(), "ms",
                                 "median", "p95", "p99", "max", "samples");
  for (const Samples& samples : results) {
    const Json result = summaryOf(samples, baseline);
    text += fmt::format("{:18}", samples.name);
    for (const char* key : {"median_ms", "p95_ms", "p99_ms", "max_ms"})
      text += fmt::format("{:10.3f}", result[key].get<double>());
    text += fmt::format("{:>9}", result["samples"].dump());
    if (result.contains("gpu_median_ms"))
      text += fmt::format("  GPU {:.3f}", result["gpu_median_ms"].get<double>());
    if (result.contains("change")) {
      const double change = result["change"];
      const double noise = result["change_noise"];
      text += fmt::format("  {:+.1f}% ± {:.1f}%{}", 100 * change, 100 * noise,
                          std::abs(change) <= noise ? ", within the noise" : "");
    }
    text += '\n';
    for (const auto& [name, milliseconds] : samples.passMilliseconds)
      text += fmt::format("  {:18}{:8.3f}\n", name, milliseconds);
  }
  text += "\nSettings:";
  for (const auto& [setting, value] : settings)
    text += fmt::format(" {}={}", setting->name, setting->formatValue(value));
  return text + '\n';
}

std::string Report::json() const {
  Json summaries = Json::object();
  for (const Samples& samples : results) summaries[samples.name] = summaryOf(samples, baseline);
  const Json report{{"renderer", renderer},
                    {"resolution", {resolution.x, resolution.y}},
                    {"cells", cells},
                    {"threads", threads},
                    {"peak_memory_bytes", peakMemoryBytes},
                    {"settings", convertToJson(settings)},
                    {"results", summaries}};
  return report.dump(2) + "\n";
}

std::string Report::csv() const {
  std::string rows = "case,sample,ms\n";
  for (const Samples& samples : results) {
    for (size_t i = 0; i < samples.milliseconds.size(); ++i)
      rows += fmt::format("{},{},{:.4f}\n", samples.name, i, samples.milliseconds[i]);
  }
  return rows;
}

}  // namespace quadrel::app

#include <fmt/format.h>

#include "app/bench/cases.hpp"
#include "app/cli/commands.hpp"
#include "app/window.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/output.hpp"
#include "quadrel/render/gl/gl.hpp"

namespace quadrel::app {
namespace {

std::vector<Case> chosenCases(const std::vector<std::string>& only) {
  std::vector<Case> cases;
  std::vector<std::string> names;
  for (const std::vector<Case>& group :
       {solverCases(), toolCases(), frameCases(), editCases(), featureCases()})
    cases.insert(cases.end(), group.begin(), group.end());
  std::ranges::transform(cases, std::back_inserter(names), &Case::name);
  // A word is a case's name if it can be, and otherwise a group's.
  const auto picks = [&](const std::string& word, const std::string& name) {
    return word == "all" || word == name ||
           (std::ranges::find(names, word) == names.end() && name.starts_with(word + "."));
  };
  for (const std::string& word : only) {
    if (std::ranges::any_of(names, [&](const std::string& name) { return picks(word, name); }))
      continue;
    throw Error(Cause::Malformed,
                fmt::format("--only {}: the cases are {}", word, fmt::join(names, ", ")));
  }
  std::erase_if(cases, [&](const Case& item) {
    return only.empty() ? !item.standard : std::ranges::none_of(only, [&](const std::string& word) {
      return picks(word, item.name);
    });
  });
  return cases;
}

}  // namespace

Report runCases(const BenchmarkContext& context, const std::vector<std::string>& only) {
  Report report{reinterpret_cast<const char*>(glGetString(GL_RENDERER)), context.resolution,
                context.world.surface.cellCount(), threadCount()};
  report.settings = context.settings;
  for (const Setting& setting : getSettingTable())
    if (!setting.dependsOnQuality()) report.settings.try_emplace(&setting, setting.getDefault());
  const std::vector<Case> cases = chosenCases(only);
  for (size_t index = 0; index < cases.size(); ++index) {
    BenchmarkContext named = context;
    named.progress = {[&](std::string_view /*stage*/, float fraction) {
      context.progress.report(cases[index].name, (static_cast<float>(index) + fraction) /
                                                     static_cast<float>(cases.size()));
      return true;
    }};
    Samples samples = cases[index].run(named);
    samples.name = cases[index].name;
    if (!samples.milliseconds.empty()) report.results.push_back(std::move(samples));
  }
  report.peakMemoryBytes = platform::peakMemoryBytes();
  return report;
}

std::string bench(World& world, BuiltInArt& builtIn, const Options& options,
                  const Progress& progress) {
  std::vector<Case> drawing = frameCases();
  std::ranges::copy(toolCases(), std::back_inserter(drawing));
  if ((options.frames || options.window) &&
      std::ranges::none_of(chosenCases(options.only), [&](const Case& item) {
        return std::ranges::find(drawing, item.name, &Case::name) != drawing.end();
      }))
    throw Error(Cause::Malformed,
                "--frames and --window have no effect on these cases, which draw no frames");
  const Report::Baseline baseline =
      options.compare.empty() ? Report::Baseline() : Report::readBaseline(options.compare);
  std::optional<AtomicFile> csv;
  if (!options.csv.empty()) csv.emplace(options.csv);
  const Window window = options.window ? Window(Window::Kind::Fixed, options.resolution)
                                       : Window(Window::Kind::Headless);
  const BenchmarkContext context{world,
                                 builtIn,
                                 options.resolution,
                                 options.frames.value_or(200),
                                 !options.source.isPreset(),
                                 options.window ? &window : nullptr,
                                 progress,
                                 options.settings};
  Report report = runCases(context, options.only);
  report.baseline = baseline;
  if (csv) {
    csv->write(report.csv());
    csv->commit();
  }
  return options.json ? report.json() : report.table();
}

}  // namespace quadrel::app

#include "quadrel/formats/registry/exporter.hpp"

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/source_files.hpp"

namespace quadrel {
namespace {

void rejectInputFile(const Path& output, std::span<const Path> inputs) {
  for (const Path& input : inputs) {
    if (!isSameFile(input, output)) continue;
    throwFileError(Cause::Unwritable, output,
                   "this would replace {}, one of the inputs; choose another name", input.string());
  }
}

}  // namespace

ExportRenderer& ExportRequest::getRenderer() const {
  if (renderer != nullptr) return *renderer;
  throw fileError(Cause::Unsupported, output, "this export needs ExportRequest::renderer");
}

const Exporter* findExporterByExtension(const std::string& extension) {
  for (const Exporter& exporter : getExporters())
    if (exporter.hasExtension(extension)) return &exporter;
  return nullptr;
}

const Exporter& selectExporter(const ExportRequest& request) {
  const std::string extension = extensionOf(request.output);
  const Exporter* byExtension = findExporterByExtension(extension);
  if (request.format.empty() && byExtension != nullptr) return *byExtension;
  for (const Exporter& exporter : getExporters()) {
    if (std::ranges::count(exporter.names, request.format) == 0) continue;
    if (exporter.hasExtension(extension)) return exporter;
    if (!exporter.extensions.empty()) {
      throwFileError(Cause::Unsupported, request.output,
                     "with --format {}, the name must end in {}", request.format,
                     fmt::join(exporter.extensions, " or "));
    }
    constexpr std::array kOtherFileExtensions{".json", ".r16", ".exr"};
    if (isFolder(request.output) ||
        (byExtension == nullptr && std::ranges::count(kOtherFileExtensions, extension) == 0))
      return exporter;
    throwFileError(Cause::Unsupported, request.output,
                   "--format {} writes many files, so name a directory", request.format);
  }
  throwFileError(Cause::Unsupported, request.output, "the format is unknown; use {}",
                 describeExporters([](const Exporter&) { return true; }));
}

std::string describeExporters(const std::function<bool(const Exporter&)>& predicate) {
  std::vector<std::string> selectors;
  for (const Exporter& exporter : getExporters()) {
    if (!predicate(exporter)) continue;
    const bool isDefault = !exporter.extensions.empty() &&
                           findExporterByExtension(exporter.extensions[0]) == &exporter;
    selectors.push_back(isDefault ? exporter.extensions[0]
                                  : fmt::format("--format {}", fmt::join(exporter.names, "|")));
  }
  if (selectors.size() < 2) return selectors.empty() ? "" : selectors[0];
  return fmt::format("{} or {}", fmt::join(selectors.begin(), selectors.end() - 1, ", "),
                     selectors.back());
}

void checkExport(const ExportRequest& request) {
  const Exporter& exporter = selectExporter(request);
  const std::vector<Path> inputs = inputFilesOf(request.source);
  for (const Path& output : exporter.listOutputs(request, inputs)) rejectInputFile(output, inputs);
}

Notices exportWorld(const World& world, const ExportRequest& request, const Progress& progress) {
  checkExport(request);
  return selectExporter(request).write(world, request, progress);
}

void protectInputs(const Source& source, const Path& output, const Path& otherInput) {
  rejectInputFile(output, inputFilesOf(source));
  rejectInputFile(output, {&otherInput, 1});
}

}  // namespace quadrel

#include "app/cli/options.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/nel/nel_directory.hpp"
#include "quadrel/formats/terrain/terrain_import.hpp"

namespace quadrel::app {
namespace {

/// Options that have an effect only if a requirement is met.
struct OptionDependency {
  std::string_view options;
  bool isGiven;
  std::string_view requirement;
  bool isMet;
};

void checkDependencies(std::initializer_list<OptionDependency> dependencies) {
  for (const auto& [options, isGiven, requirement, isMet] : dependencies) {
    if (!isGiven || isMet) continue;
    const bool isPlural = options.find(" and ") != std::string_view::npos;
    throw Error(Cause::Malformed,
                fmt::format("{} need{} {}", options, isPlural ? "" : "s", requirement));
  }
}

void rejectIf(bool isInvalid, std::string_view message) {
  if (isInvalid) throw Error(Cause::Malformed, std::string(message));
}

void checkDocument(const Options& options) {
  const Source& source = options.source;
  const auto rejectDocumentIf = [&](bool isInvalid, const char* message) {
    if (isInvalid) throw fileError(Cause::Malformed, source.document, message);
  };
  if (std::error_code absent; !exists(source.document, absent))
    throwFileError(Cause::Unreadable, source.document, "there is no such file, folder or command");
  const bool isExportedTerrain = isTerrain(source.document);
  const bool isDirectory = isFolder(source.document);
  rejectDocumentIf(
      !source.ground.empty() || !source.overlays.empty() || !source.autotiles.empty(),
      "a saved world cannot be combined with a preset, --ground, --overlay or --autotiles");
  rejectDocumentIf(source.cellSize && source.surface.empty(), "a saved world keeps its cell size");
  rejectDocumentIf(
      (!source.height.empty() || source.applyRules) && (isExportedTerrain || isDirectory),
      "--height and --apply-rules change a .quadrel file; export this as one first");
  rejectDocumentIf(!isExportedTerrain && (isDirectory || !options.zones.empty()) &&
                       !source.bank.empty() && !nel::isBankFile(source.bank),
                   "the --bank of a NeL landscape must be a .bank or .smallbank file");
}

/// With `sizesOutputTiles`, `--tile-size` applies to the output and so needs no bank.
void checkSource(const Source& source, bool sizesOutputTiles) {
  const PresetOptions& preset = source.preset;
  const bool isBlank = preset.preset == Preset::Blank;
  const bool hasDocument = !source.document.empty();
  const bool hasHeight = !source.height.empty();
  const bool hasSurface = !source.surface.empty();
  const bool hasSheets = !source.autotiles.empty();
  checkDependencies({
      {"--height-scale", source.heightScale.has_value(), "--height", hasHeight},
      {"--raw-size, a byte order, --grid-unit, --height-unit and --height-channel",
       source.raw != HeightFileOptions(), "--height", hasHeight},
      {"--cell-size", source.cellSize.has_value(),
       "--ground, --height, --overlay, --surface or --preset blank",
       isBlank || source.hasMaps() || hasSurface},
      {"--base-material and --sea-level", !source.baseMaterial.empty() || preset.seaLevel,
       "--preset blank", isBlank},
      {"--mountains, --moisture and --settlement",
       preset.mountains != 1 || preset.moisture != 1 || preset.settlement != 1,
       "a preset other than blank", !isBlank},
      {"--apply-rules", source.applyRules.has_value(), "a saved world, and no --surface",
       hasDocument && !hasSurface},
      {"--shore-line, --tree-line, --snow-line, --rock-slope and --raggedness",
       source.rules != GroundRules(), "--apply-rules, or a --height with no --ground",
       source.usesRules() || source.applyRules},
      {"--tree-line", source.rules.treeMetres.has_value(), "--apply-rules all",
       source.applyRules != RuleScope::Bare},
      {"--sharp-angle", source.sharpAngle.has_value(), "--surface", hasSurface},
      {"--up-axis", source.upAxis.has_value(), "--surface", hasSurface},
      {"--layout", source.layout.has_value(), "--autotiles", hasSheets},
      {"--margin and --spacing", source.gaps != SheetGaps(), "--autotiles", hasSheets},
      {"--tile-size", source.tileSize && !sizesOutputTiles, "--bank, with a bank that is not NeL's",
       !source.bank.empty() && !nel::isBankFile(source.bank)},
      {"--repair", source.repair,
       "a saved world or a NeL landscape; maps and presets are always repaired", hasDocument},
  });
  rejectIf(source.hasMaps() && hasSurface,
           "--surface cannot be combined with --ground, --height or --overlay, which are flat");
  rejectIf(source.overlays.size() > limits::kOverlays,
           fmt::format("--overlay: the limit is {} overlays", limits::kOverlays));
}

void checkExportOptions(const Options& options, const Exporter& exporter) {
  const auto requireSupport = [&](std::string_view subject, const auto& isSupportedBy) {
    if (isSupportedBy(exporter)) return;
    throw Error(Cause::Malformed,
                fmt::format("{} applies only to {}", subject, describeExporters(isSupportedBy)));
  };
  for (const auto& entry : options.givenExportOptions)
    requireSupport(entry.first,
                   [&](const Exporter& other) { return other.hasOption(entry.second); });

  const Source& source = options.source;
  const auto requireContent = [&](std::string_view subject, bool isGiven, ExportContent content) {
    if (isGiven)
      requireSupport(subject, [&](const Exporter& other) { return other.content >= content; });
  };
  // Choosing the overworld alone selects the second set of built-in art.
  const bool shapesLand =
      source.preset != PresetOptions() && source.preset != PresetOptions{Preset::Overworld};
  requireContent("--bank", !source.bank.empty() && source.document.empty(), ExportContent::Art);
  requireContent("a map or a preset's option", source.hasMaps() || shapesLand,
                 ExportContent::Cells);
  requireContent("--texture-scale", source.textureMetres.has_value(), ExportContent::Appearance);
  requireContent("--join", !source.joins.empty(), ExportContent::Appearance);

  const bool isSheet = exporter.hasOption(ExportOption::Sheet);
  const bool isAutotileSheet = isSheet && options.isAutotileSheet();
  checkDependencies({
      {"--zones", !options.zones.empty(), "the world to write, as a .quadrel file",
       !source.document.empty()},
      {"--join", !source.joins.empty() && (!source.ground.empty() || !source.height.empty()),
       "an --overlay among the maps",
       !source.overlays.empty() || exporter.hasExtension(".quadrel")},
      {"for a sheet of an autotile, --bank",
       isAutotileSheet && !source.bank.empty() && source.document.empty(), "--over",
       !options.over.empty()},
  });
  rejectIf(options.exportRequest.maxPlantCount && !options.vegetation,
           "--plants cannot be combined with --no-vegetation");
  rejectIf(isSheet && options.exportRequest.cellPixels && source.tileSize,
           "--cell-pixels and --tile-size both give the size of a sheet's tiles; keep one");
  rejectIf(isSheet && !isAutotileSheet && !source.autotiles.empty(),
           "a sheet of a --material takes no --autotiles");
}

}  // namespace

void checkOptions(const Options& options) {
  if (!options.source.document.empty()) checkDocument(options);
  if (options.command == Command::Export) {
    const Exporter& exporter = selectExporter({options.output, options.exportRequest.format});
    checkSource(options.source,
                exporter.hasOption(ExportOption::Sheet) ||
                    (exporter.hasOption(ExportOption::TileSize) && options.source.bank.empty()));
    return checkExportOptions(options, exporter);
  }
  checkSource(options.source, false);
  if (options.command == Command::Render && extensionOf(options.output) != ".png")
    throwFileError(Cause::Unsupported, options.output, "render writes only .png");
  if (!options.csv.empty() && extensionOf(options.csv) != ".csv")
    throwFileError(Cause::Unsupported, options.csv, "--csv writes only .csv");
}

}  // namespace quadrel::app

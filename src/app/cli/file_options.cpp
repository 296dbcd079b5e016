// The options that select a command's input and output.
#include <fmt/format.h>

#include "app/cli/option_types.hpp"
#include "quadrel/art/texture_scale.hpp"

namespace quadrel::app {
namespace {

/// An option that assigns `value` the `Enum` whose index is that of its argument in `names`.
template <typename Enum>
CLI::Option* addChoice(CLI::App& command, const char* flag, auto& value,
                       const std::vector<std::string>& names, const char* help) {
  const auto assignValue = [&value, names](const std::string& name) {
    value = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
  };
  return command.add_option_function<std::string>(flag, assignValue, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case));
}

}  // namespace

void addSourceOptions(CLI::App& command, Source& source) {
  const auto add = [&](const char* flag, auto& value, const char* help) {
    return command.add_option(flag, value, help)->allow_extra_args(false);
  };
  const auto addNumber = [&](const char* flag, auto& value, const char* help, double min,
                             double max) {
    return add(flag, value, help)->transform(makeRangeValidator(min, max));
  };
  PresetOptions& preset = source.preset;
  CLI::Option* document = command.add_option(
      "source", source.document,
      "A .quadrel file, an exported terrain, or a folder that holds a NeL landscape");
  const std::string defaultGroup = command.option_defaults()->get_group();
  command.option_defaults()->group("Source");
  const std::array generating{
      addChoice<Preset>(command, "--preset", preset.preset,
                        {kPresetNames.begin(), kPresetNames.end()},
                        "A generated world; island by default"),
      addNumber("--size", preset.size, "Cells a side", 1, limits::kCellsPerSide),
      addNumber("--mountains", preset.mountains, "From 0 to 2", 0, 2),
      addNumber("--moisture", preset.moisture, "From 0 to 2", 0, 2),
      addNumber("--settlement", preset.settlement, "Roads, fields and walls, from 0 to 2", 0, 2)};
  addNumber("--seed", preset.seed, "For the generator and the choice of tiles", 0, UINT32_MAX)
      ->excludes(document);
  add("--base-material", source.baseMaterial, "What a blank map is made of; Grass by default");
  addNumber("--sea-level", preset.seaLevel,
            "Metres over the ground of a blank map; no sea by default", -1e6, 1e6);
  add("--bank", source.bank,
      "A folder of materials, a photograph or a NeL .bank; a saved world merges it");
  addNumber("--tile-size", source.tileSize, "Pixels a cell for the bank's tiles", 16,
            limits::kTilePixels);
  addNumber("--texture-scale", source.textureMetres,
            "Metres across a tile of every material; 0 for one cell", 0, kTextureMetres[1]);
  const std::array maps{
      add("--ground", source.ground,
          "A CSV of material indices, or a picture; repeat it for splat maps"),
      add("--height", source.height,
          "An image, GeoTIFF, EXR, .hgt, .asc, .xyz or raw file, or a directory of tiles"),
      add("--overlay", source.overlays, "A CSV or picture of kinds; repeat it, bottom first")};
  CLI::Option* surface = add("--surface", source.surface,
                             "An OBJ or glTF mesh; name a .quadrel file too, to keep its painting");
  addNumber("--sharp-angle", source.sharpAngle,
            "Degrees past which a mesh's edges stay sharp; 0 keeps the faces as modelled", 0, 180);
  addChoice<UpAxis>(command, "--up-axis", source.upAxis, {"y", "z"},
                    "The axis of a mesh that points up; y by default");
  addNumber("--height-scale", source.heightScale, "Metres from black to white", 0, 1e6);
  addNumber("--cell-size", source.cellSize, "Metres", limits::kCellSizes[0], limits::kCellSizes[1]);
  addChoice<GridUnit>(command, "--grid-unit", source.raw.gridUnit, {"metres", "feet", "degrees"},
                      "Of a height map's coordinates, if not detected");
  addChoice<HeightUnit>(command, "--height-unit", source.raw.heightUnit,
                        {"metres", "feet", "normalised"},
                        "Of a height map's samples, if not detected");
  add("--height-channel", source.raw.channelName, "The channel or layer of an EXR height map");
  addSize(command, "--raw-size", source.raw.width, source.raw.height, limits::kImageSide,
          "Of a raw height map that is not square");
  const auto addOrder = [&](const char* flag, bool bigEndian) {
    return command.add_flag_callback(
        flag, [&source, bigEndian] { source.raw.bigEndian = bigEndian; },
        "For a raw height map, if not detected");
  };
  addOrder("--big-endian", true)->excludes(addOrder("--little-endian", false));
  add("--autotiles", source.autotiles, "An autotile sheet or a Tiled .tsx; repeat it for more");
  addChoice<SheetLayout>(command, "--layout", source.layout,
                         {kSheetLayoutNames.begin(), kSheetLayoutNames.end()},
                         "Of the sheets, if not detected");
  addNumber("--margin", source.gaps.margin, "Pixels round the sheets' tiles", 0, 256);
  addNumber("--spacing", source.gaps.spacing, "Pixels between the sheets' tiles", 0, 256);
  add("--join", source.joins,
      "Kinds with no edge between them, as 1,2; with 1:2, only 1 loses its edge");
  GroundRules& rules = source.rules;
  addChoice<RuleScope>(
      command, "--apply-rules", source.applyRules, {"bare", "all"},
      "Paint a saved world by height and slope: its rock, snow and sand, or all but roads");
  addNumber("--shore-line", rules.shoreMetres, "Metres; sand lies below", -1e6, 1e6);
  addNumber("--tree-line", rules.treeMetres, "Metres; woods grow below", -1e6, 1e6);
  addNumber("--snow-line", rules.snowMetres, "Metres; snow lies above", -1e6, 1e6);
  addNumber("--rock-slope", rules.rockSlope, "Degrees; steeper ground is bare", 0, 90);
  addNumber("--raggedness", rules.raggedness, "How far those lines wander, from 0 to 1", 0, 1);
  command.add_flag("--repair", source.repair, "Repair the tiling errors of a loaded world");
  command.option_defaults()->group(defaultGroup);
  for (CLI::Option* option : generating) {
    option->excludes(document)->excludes(surface);
    for (CLI::Option* map : maps) option->excludes(map);
  }
}

void addExportOptions(CLI::App& command, Options& options) {
  ExportRequest& request = options.exportRequest;
  command
      .add_option("-o,--output", options.output,
                  "The file to write; its extension gives the format")
      ->required();
  std::vector<std::string> formatNames;
  std::string formatHelp = "The format, if the extension does not give it:";
  for (const Exporter& exporter : getExporters()) {
    std::ranges::copy(exporter.names, std::back_inserter(formatNames));
    const std::string extensions = fmt::format("{}", fmt::join(exporter.extensions, " or "));
    formatHelp +=
        fmt::format("\n{} ({}): {}", fmt::join(exporter.names, ", "),
                    extensions.empty() ? "a directory" : extensions, exporter.description);
  }
  command.add_option("--format", request.format, formatHelp)
      ->transform(CLI::IsMember(formatNames, CLI::ignore_case));

  // Names the exporters that take `option` in the help of `flag`, and records each use of `flag`.
  const auto declare = [&](ExportOption option, CLI::Option* flag) {
    const auto hasOption = [&](const Exporter& exporter) { return exporter.hasOption(option); };
    flag->description(
        fmt::format("{}. For {}", flag->get_description(), describeExporters(hasOption)));
    return flag->each([&options, option, name = flag->get_name()](const std::string& /*value*/) {
      options.givenExportOptions.emplace_back(name, option);
    });
  };
  const auto add = [&](ExportOption option, const char* flag, auto& value, const char* help) {
    return declare(option, command.add_option(flag, value, help));
  };
  add(ExportOption::TerrainSize, "--terrain-size", options.terrainSize,
      "Resample to a square: unity, unreal, or samples a side")
      ->transform(CLI::IsMember({"unity", "unreal"}, CLI::ignore_case) |
                  (makeRangeValidator(2, limits::kImageSide) & CLI::TypeValidator<int>("")));
  CLI::Option* cellPixels = add(ExportOption::CellPixels, "--cell-pixels", request.cellPixels,
                                "Pixels a cell; the art's own by default")
                                ->transform(makeRangeValidator(1, 1024));
  add(ExportOption::TexelDensity, "--texel-density", request.texelDensity,
      "Texels a metre; the art's own by default")
      ->transform(makeRangeValidator(1e-4, 1e6))
      ->excludes(cellPixels);
  add(ExportOption::MaxPlantCount, "--plants", request.maxPlantCount,
      "The maximum number of plants")
      ->transform(makeRangeValidator(1, 1e7));
  declare(ExportOption::Bake,
          command.add_flag("--bake", request.bake,
                           "Give each part of the ground a texture of its own"));
  declare(ExportOption::Water,
          command.add_flag_callback(
              "--no-water", [&request] { request.water = false; }, "Leave out the water"));
  CLI::Option* kind = add(ExportOption::Sheet, "--kind", options.kind, "The autotile, from 1")
                          ->transform(makeRangeValidator(1, limits::kAutotileKinds));
  add(ExportOption::Sheet, "--material", options.material, "The material")->excludes(kind);
  add(ExportOption::Sheet, "--over", options.over, "The material beneath it; nothing by default");
  add(ExportOption::Zones, "--zones", options.zones,
      "The directory that a .quadrel file's world first came from");
  declare(ExportOption::Zones, command.add_flag("--overwrite", request.overwriteSource,
                                                "Let the zones replace their source"));
}

}  // namespace quadrel::app

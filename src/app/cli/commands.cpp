#include "app/cli/commands.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <csignal>

#include "app/camera.hpp"
#include "app/explorer/explorer.hpp"
#include "app/export_renderer.hpp"
#include "app/settings/setting_formats.hpp"
#include "app/window.hpp"
#include "quadrel/base/platform/system.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/terrain/terrain_export.hpp"
#include "quadrel/render/gl/gl.hpp"
#include "quadrel/tiling/audit.hpp"

namespace quadrel::app {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// Shows progress on a terminal, and turns the first interrupt into a clean cancellation.
class TerminalProgress {
 public:
  TerminalProgress() {
    for (const int number : {SIGINT, SIGTERM}) {
      std::signal(number, [](int caught) {
        interrupted = 1;
        std::signal(caught, SIG_DFL);
      });
    }
  }
  TerminalProgress(const TerminalProgress&) = delete;
  TerminalProgress& operator=(const TerminalProgress&) = delete;
  ~TerminalProgress() { clear(); }

  void clear() {
    if (std::exchange(shown_, false)) std::fputs("\r\033[K", stderr);
  }

  void printWarnings(const Notices& warnings) {
    clear();
    for (const std::string& warning : warnings) fmt::print(stderr, "quadrel: {}\n", warning);
  }

  const Progress progress{[this](std::string_view stage, float fraction) {
    const auto now = std::chrono::steady_clock::now();
    if (now >= next_ && platform::errorsGoToTerminal()) {
      fmt::print(stderr, "\r\033[K{} {:.0f}%", stage, 100 * fraction);
      next_ = now + std::chrono::milliseconds(100);
      shown_ = true;
    }
    return interrupted == 0;
  }};

 private:
  std::chrono::steady_clock::time_point next_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
  bool shown_ = false;
};

Notices render(const World& world, const Options& options) {
  const Picker picker(world);
  Camera camera(world, picker);
  camera.resize(options.resolution);
  if (!options.camera.empty()) camera.goTo(options.camera);

  const SceneSettings settings = applySettings(options.settings, getDefaultSettings()).scene;
  if (settings.hour != SceneSettings().hour && camera.mode() == Camera::Mode::Flat)
    throw Error(Cause::Malformed,
                "--hour has no effect on the flat view, which is unlit; choose another --camera");
  const Window window(Window::Kind::Headless);
  Scene scene(world);
  scene.settings = settings;
  scene.settings.tiles.inspect = options.inspect;
  const gl::Framebuffer target(options.resolution);
  camera.draw(scene, options.time.value_or(0), target.name());
  return writePng(options.output, gl::readPixels(options.resolution));
}

/// Prints the audit of a world. Returns 1 if it has faults, and otherwise 0.
int printAudit(const Loaded& loaded, bool asJson) {
  constexpr size_t kFaultsShown = 10;
  const Surface& surface = loaded.world.surface;
  const Audit result = audit(surface, loaded.world.tiles(), loaded.world.ground, kFaultsShown);
  const nlohmann::ordered_json figures{
      {"patches", surface.patchCount()},
      {"cells", surface.cellCount()},
      {"empty_cells", result.emptyCells},
      {"cells_by_layers", result.cellsByLayers},
      {"extraordinary_points", surface.extraordinaryPoints().size()},
      {"neighbour_pairs", result.neighbourPairs},
      {"turned_pairs", result.turnedPairs},
      {"illegal_cells", result.illegalCells},
      {"material_seams", result.materialSeams},
      {"rotation_seams", result.rotationSeams},
      {"unavoidable_seams", result.unavoidableSeams},
      {"repaired_corners", loaded.repairedCorners}};
  const int status = result.faults() == 0 ? 0 : 1;
  if (asJson) {
    fmt::print("{}\n", figures.dump(2));
    return status;
  }
  for (const auto& figure : figures.items()) {
    std::string label = figure.key();
    std::ranges::replace(label, '_', ' ');
    fmt::print("{:22}{}\n", label, figure.value().dump());
  }
  if (status == 0) fmt::print("\nNo tiling errors.\n");
  if (status != 0) fmt::print("\n{} tiling errors, which --repair fixes:\n", result.faults());
  for (const auto& [kind, cell, edge] : result.findings) {
    constexpr std::array kSides{", left edge", ", bottom edge", ", right edge", ", top edge"};
    fmt::print("  {} at patch {}, cell {},{}{}\n", nameOf(kind), cell.patch, cell.x, cell.y,
               kind == Finding::Kind::IllegalCell ? "" : kSides[edge.index()]);
  }
  return status;
}

int parseTerrainSize(const std::string& text, const World& world) {
  if (text == "unity") return nearestTerrainSize(world, kUnitySizes);
  if (text == "unreal") return nearestTerrainSize(world, kUnrealSizes);
  return text.empty() ? 0 : std::stoi(text);
}

void runExport(const Options& options, BuiltInArt& builtIn) {
  const Source& source = options.source;
  ExportRequest request = options.exportRequest;
  request.output = options.output;
  request.source = source;
  if (!options.zones.empty()) request.source.document = options.zones;
  if (!options.vegetation) request.maxPlantCount = 0;
  const Exporter& exporter = selectExporter(request);
  if (exporter.hasOption(ExportOption::TileSize) && !request.cellPixels && source.bank.empty())
    request.cellPixels = source.tileSize;
  checkExport(request);

  TerminalProgress terminal;
  Loaded loaded;
  if (exporter.hasOption(ExportOption::Sheet)) {
    request.sheet = prepareSheet(options, builtIn, loaded.world.art, loaded.notices);
  } else if (exporter.content == ExportContent::Autotiles && source.isPreset()) {
    loaded.world.art.autotiles = loadAutotiles(source, builtIn, loaded.notices);
  } else {
    loaded = loadSource(source, builtIn, terminal.progress);
  }
  terminal.printWarnings(loaded.notices);
  request.terrainSize = parseTerrainSize(options.terrainSize, loaded.world);
  std::optional<Window> window;
  GlExportRenderer renderer(loaded.world, [&] { window.emplace(Window::Kind::Headless); });
  request.renderer = &renderer;
  terminal.printWarnings(exportWorld(loaded.world, request, terminal.progress));
}

/// The art that ships with the program: beside it in a build, or under `share` when installed.
Path assetFolder() {
  const Path folder = programFolder();
  return is_directory(folder / "assets/bank") ? folder / "assets"
                                              : (folder / "../share/quadrel").lexically_normal();
}

}  // namespace

int run(const Options& options) {
  if (options.command == Command::Settings) {
    fmt::print("{}", options.json ? formatSettingTableAsJson() : formatSettingTableAsText());
    return 0;
  }
  checkOptions(options);
  BuiltInArt builtIn(assetFolder());
  if (options.command == Command::View) return explore(options, builtIn);
  if (options.command == Command::Render) protectInputs(options.source, options.output);
  if (!options.csv.empty()) protectInputs(options.source, options.csv, options.compare);
  if (options.command == Command::Export) {
    runExport(options, builtIn);
    return 0;
  }

  TerminalProgress terminal;
  Loaded loaded = loadSource(options.source, builtIn, terminal.progress);
  terminal.printWarnings(loaded.notices);
  if (options.command == Command::Check) return printAudit(loaded, options.json);
  if (options.command == Command::Render) {
    terminal.printWarnings(render(loaded.world, options));
  } else {
    const std::string report = bench(loaded.world, builtIn, options, terminal.progress);
    terminal.clear();
    fmt::print("{}", report);
  }
  return 0;
}

}  // namespace quadrel::app

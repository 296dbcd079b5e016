// The registry of export formats. It drives the `export` command and the Export dialog.
#pragma once

#include "quadrel/formats/sheet/sheet_export.hpp"
#include "quadrel/formats/source.hpp"

namespace quadrel {

/// Draws the unlit world for an exporter, as `TileBaker` does. This library has no OpenGL.
class ExportRenderer {
 public:
  virtual ~ExportRenderer() = default;
  virtual Image renderCells(const CellRect& cells, int cellPixels) = 0;
  /// The size of the whole world seen from above, of which `renderRows` draws a strip.
  virtual glm::ivec2 getImageSize(int cellPixels) const = 0;
  virtual Image renderRows(int cellPixels, int firstRow, int rowCount) = 0;
};

/// An exporter ignores the options that it does not declare.
struct ExportRequest {
  Path output;
  std::string format{};  ///< One of `Exporter::names`. If empty, the extension of `output` decides.
  Source source{};       ///< Where the world came from. An export never replaces those files.
  ExportRenderer* renderer = nullptr;

  std::optional<int> cellPixels{};
  std::optional<float> texelDensity{};
  std::optional<int> maxPlantCount{};
  bool bake = false;
  bool water = true;
  int terrainSize = 0;  ///< As `TerrainOptions::size`.
  SheetRequest sheet{};
  bool overwriteSource = false;

  /// Throws if `renderer` is null.
  ExportRenderer& getRenderer() const;
};

/// The optional fields of `ExportRequest`.
enum class ExportOption : uint8_t {
  CellPixels,
  TileSize,  ///< `--tile-size` is another name for `cellPixels`.
  TexelDensity,
  MaxPlantCount,
  Bake,
  Water,
  TerrainSize,
  Sheet,
  Zones,  ///< The output is a modified copy of `source.document`; see `overwriteSource`.
};

/// How much of a world an output depends on. Each level includes those before it.
enum class ExportContent : uint8_t { Autotiles, Art, Cells, Appearance };

struct Exporter {
  std::vector<std::string> names;       ///< The values of `--format`.
  std::string label;                    ///< Its button in the Export dialog.
  std::vector<std::string> extensions;  ///< In lower case, with dots. A directory has none.
  std::string description;
  /// Commits through an `ExportTransaction`, and returns the warnings.
  Notices (*write)(const World&, const ExportRequest&, const Progress&);

  std::vector<ExportOption> options{};
  ExportContent content = ExportContent::Appearance;
  /// Whether the dialog offers the format. `write` throws for any other world, and gives the cause.
  bool (*supportsWorld)(const World&, const Source&) = [](const World&, const Source&) {
    return true;
  };
  bool usesRenderer = false;
  int defaultMaxPlantCount = 0;
  /// Returns the files that the export may replace, of which none may be in `inputs`. It throws if
  /// `request` is invalid for every world.
  std::vector<Path> (*listOutputs)(const ExportRequest& request, std::span<const Path> inputs) =
      [](const ExportRequest& request, std::span<const Path>) {
        return std::vector{request.output};
      };

  bool hasOption(ExportOption option) const { return std::ranges::count(options, option) > 0; }
  bool hasExtension(const std::string& extension) const {
    return std::ranges::count(extensions, extension) > 0;
  }
};

/// In the order of the Export dialog.
std::span<const Exporter> getExporters();
/// The first exporter that has `extension`, or null.
const Exporter* findExporterByExtension(const std::string& extension);
/// Throws if `request.format` is unknown, or if the extension of `request.output` does not suit it.
const Exporter& selectExporter(const ExportRequest& request);
/// Lists how the exporters that satisfy `predicate` are selected: ".glb or --format terrain".
std::string describeExporters(const std::function<bool(const Exporter&)>& predicate);

/// Throws if `request` cannot work for any world, or would replace one of its source's files.
void checkExport(const ExportRequest& request);
Notices exportWorld(const World& world, const ExportRequest& request,
                    const Progress& progress = {});

/// Throws if `output` is a file that `source` reads, or is `otherInput`.
void protectInputs(const Source& source, const Path& output, const Path& otherInput = {});

}  // namespace quadrel

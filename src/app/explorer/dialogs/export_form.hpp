// The Export dialog's choice of an exporter, and the controls of the options that it declares.
#pragma once

#include "app/explorer/tools/tool_manager.hpp"
#include "quadrel/formats/registry/exporter.hpp"
#include "quadrel/formats/sheet/sheet_export.hpp"
#include "quadrel/render/gl/gl.hpp"

namespace quadrel::app {

/// The controls for a sheet of whole tiles.
class SheetOptions {
 public:
  /// It starts with `kind`, or if that is 0 with `material`.
  SheetOptions(Art art, int kind, int material);

  void draw();
  const SheetRequest& request() const { return request_; }

 private:
  void drawChoices();
  void drawPreview();
  void makePreview();

  Art art_;
  SheetRequest request_;
  std::optional<SheetRequest> shown_;
  std::array<gl::Texture, 2> pictures_;  ///< The sheet, and a map drawn with it.
  Notices remarks_;
};

class ExportForm {
 public:
  /// The form keeps a snapshot of the world, so it may outlive `document`.
  ExportForm(const Document& document, const Brush& brush);

  /// It is empty if the selected exporter writes a directory.
  std::string getExtension() const;
  /// A typed extension selects its exporter, and selecting an exporter changes the extension.
  void draw(FileRequest& file);
  /// The result has no source and no renderer.
  ExportRequest makeRequest(const Path& output) const;

 private:
  void selectExporter(const Exporter* exporter);
  void drawTerrainSize();
  void drawResolution();
  void drawOptions();

  World world_;
  std::vector<const Exporter*> exporters_;  ///< Those that support the world.
  const Exporter* exporter_ = nullptr;
  size_t extensionIndex_ = 0;
  ExportRequest request_;
  SheetOptions sheet_;
  bool canShareTiles_;
  int terrainSizeIndex_ = 0;
  bool hasCustomResolution_ = false;
  int cellPixels_;
  float texelDensity_;
  bool includesPlants_ = true;
};

}  // namespace quadrel::app

#include "quadrel/formats/image/png_export.hpp"

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/overlay_png.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/image/water_shading.hpp"

namespace quadrel {

Notices exportPng(const World& world, const ExportRequest& request, const Progress& progress) {
  constexpr int kMaxDefaultSize = 16384;
  constexpr int kMaxSize = 1 << 20;
  ExportRenderer& renderer = request.getRenderer();
  Notices warnings;
  int cellPixels = request.cellPixels.value_or(world.nativeCellPixels());
  glm::ivec2 size = renderer.getImageSize(cellPixels);
  if (!request.cellPixels && std::max(size.x, size.y) > kMaxDefaultSize) {
    const int64_t nativePixels = cellPixels;
    cellPixels =
        std::max(static_cast<int>(nativePixels * kMaxDefaultSize / std::max(size.x, size.y)), 1);
    size = renderer.getImageSize(cellPixels);
    warnings.push_back(
        fmt::format("using {} pixels a cell, not the art's {}, to stay within {} pixels a side; "
                    "--cell-pixels sets it",
                    cellPixels, nativePixels, kMaxDefaultSize));
  }
  if (std::max(size.x, size.y) > kMaxSize) {
    throwFileError(Cause::TooLarge, request.output, "{}x{} pixels; the limit is {} a side", size.x,
                   size.y, kMaxSize);
  }
  if (canWriteOverlayPng(world, cellPixels))
    return writeOverlayPng(world, request.output, cellPixels, progress, warnings);

  std::optional<WaterShader> waterShader;
  if (request.water && world.hasWater()) waterShader.emplace(world, cellPixels);
  const int rowCount = std::clamp((8 << 20) / size.x, 8, 512);
  const auto drawStrip = [&](int firstRow) {
    progress.report("Drawing", static_cast<float>(firstRow) / static_cast<float>(size.y));
    Image strip = renderer.renderRows(cellPixels, firstRow, std::min(rowCount, size.y - firstRow));
    if (waterShader) waterShader->shadeStrip(strip, firstRow);
    return strip;
  };
  return writePng(request.output, size.x, size.y, drawStrip, warnings);
}

}  // namespace quadrel

#include <fmt/compile.h>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/export_transaction.hpp"
#include "quadrel/formats/maps/map_file.hpp"

namespace quadrel {
namespace {

std::string rowsOf(const World& world, const CellRect& band) {
  fmt::memory_buffer text;
  const fmt::appender out(text);
  forEachCell(band, [&](CellRef at) {
    const Cell& cell = world.cellAt(at);
    for (int index = 0; index < cell.layerCount(); ++index) {
      const Layer layer = cell.layers[index];
      const Tile& tile = world.tiles()[layer];
      fmt::format_to(out, FMT_COMPILE("{},{},{},{},{},{},"), at.patch, at.x, at.y, index,
                     tile.material, layer.rotation().index());
      if (tile.shape != Tile::kNone) fmt::format_to(out, FMT_COMPILE("{}"), int{tile.shape});
      fmt::format_to(out, FMT_COMPILE(",{}\n"), tile.variant);
    }
  });
  return fmt::to_string(text);
}

}  // namespace

Notices writeGroundCsv(const World& world, const Path& path) {
  constexpr size_t kBandsAtOnce = 32;
  ExportTransaction transaction(folderOf(path));
  AtomicFile& file = transaction.addFile(path);
  file.write("patch,x,y,layer,material,rotation,shape,variant\n");
  const std::vector<CellRect> bands = world.surface.bands();
  for (size_t first = 0; first < bands.size(); first += kBandsAtOnce) {
    std::vector<std::string> texts(std::min(kBandsAtOnce, bands.size() - first));
    parallelFor(static_cast<int>(texts.size()),
                [&](int index) { texts[index] = rowsOf(world, bands[first + index]); });
    for (const std::string& text : texts) file.write(text);
  }
  return transaction.commit();
}

}  // namespace quadrel

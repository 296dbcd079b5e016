#include <fmt/format.h>

#include "app/explorer/panels/panels.hpp"
#include "quadrel/art/compositor.hpp"

namespace quadrel::app {
namespace {

std::string nameOf(const Bank& bank, Corner corner) {
  return fmt::format("{} {}°", bank.materials[corner.material()].name,
                     90 * corner.rotation().index());
}

std::string describeLayer(const Bank& bank, Layer layer) {
  const Tile& tile = bank.tiles[layer];
  std::string words =
      fmt::format("{}, variant {}", nameOf(bank, bank.tiles.cornerOf(layer)), tile.variant);
  if (tile.shape == Tile::kNone)
    return words + (tile.quarter == Tile::kNone
                        ? "\nsmall tile"
                        : fmt::format("\nlarge tile, quarter {}", tile.quarter));
  words += fmt::format("\nshape {}, mask {} turned {}°\n", tile.shape, tile.mask,
                       90 * tile.maskTurn.index());
  const Cover cover = bank.tiles.coverOf(layer);
  std::vector<std::string> crossings;
  for (const Edge edge : Edge::all()) {
    if (cover.covers(startOf(edge)) == cover.covers(endOf(edge))) continue;
    crossings.push_back(
        fmt::format("{} {}", kEdgeNames[edge.index()], cover.covers(edge, 1) ? "wide" : "narrow"));
  }
  return words + fmt::format("{}", fmt::join(crossings, ", "));
}

}  // namespace

void CellInspector::draw(const World& world, CellRef at) {
  const Bank& bank = *world.art.bank;
  const Autotiles& kinds = *world.art.autotiles;
  const Cell& cell = world.cellAt(at);
  std::vector<OverlayCell> overlays;
  for (const CellChannel<OverlayCell>& overlay : world.overlays) {
    if (const OverlayCell top = overlay.get(at); top.kind != 0) overlays.push_back(top);
  }
  if (cell != cell_ || overlays != overlays_ || world.art.bank != art_.bank ||
      world.art.autotiles != art_.autotiles) {
    art_ = world.art;
    cell_ = cell;
    overlays_ = overlays;
    thumbnails_.clear();
    for (int layer = 0; layer < cell.layerCount(); ++layer)
      thumbnails_.push_back(createThumbnail(renderLayer(bank, cell.layers[layer])));
    for (const OverlayCell top : overlays)
      thumbnails_.push_back(createThumbnail(kinds[top.kind - 1].tile(0, top.neighbours)));
  }

  beginFloating("Cell", {1, 0}, em(21), false);
  text(fmt::format("Patch {}, cell {}, {}{}{}", at.patch, at.x, at.y, cell.empty() ? ", empty" : "",
                   cell.locked() ? ", locked" : ""));
  if (const std::optional<Corners> corners = bank.tiles.cornersOf(cell)) {
    for (int i = 0; i < 4; ++i) {
      if (i % 2 == 1) ImGui::SameLine(em(10.5F));
      const Vertex vertex = vertexAt(i, i / 2);
      faintText(nameOf(bank, (*corners)[vertex]) +
                (world.surface.fanAt(at, vertex).extraordinary ? " (extraordinary)" : ""));
    }
  }
  for (int i = 0; i < std::ssize(thumbnails_); ++i) {
    ImGui::Separator();
    ImGui::Image(getTextureId(thumbnails_[i]), {em(3.6F), em(3.6F)});
    ImGui::SameLine();
    if (i < cell.layerCount()) {
      text(describeLayer(bank, cell.layers[i]));
    } else {
      const auto [kind, neighbours] = overlays[i - cell.layerCount()];
      text(fmt::format("{}\nneighbour mask {}\nquarters {}", kinds[kind - 1].name, neighbours,
                       fmt::join(kinds[kind - 1].palette[neighbours], ", ")));
    }
  }
  ImGui::End();
}

}  // namespace quadrel::app

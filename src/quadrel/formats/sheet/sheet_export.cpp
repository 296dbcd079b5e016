#include "quadrel/formats/sheet/sheet_export.hpp"

#include "quadrel/base/limits.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/overlay_png.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/sheet/tile_runs.hpp"
#include "quadrel/formats/tiled/tile_packing.hpp"
#include "quadrel/formats/tiled/tiled_tile_set.hpp"

namespace quadrel {
namespace {

/// How many of a kind's 47 tiles have a quarter that depends on more than the three cells it
/// touches.
int tilesBeyondCorners(const Autotile& kind) {
  return static_cast<int>(std::ranges::count_if(kBlobTiles.neighbours, [&](int neighbours) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      const auto [side, cap, diagonal] = towardsOthers(3 - quarter);
      const int own = kind.palette[neighbours][quarter];
      const int kept = kind.palette[(neighbours | ~(side | cap | diagonal)) & UINT8_MAX][quarter];
      if (own != kept && kind.piece(0, own) != kind.piece(0, kept)) return true;
    }
    return false;
  }));
}

Notices lossesOf(const Autotiles& kinds, const SheetRequest& request, bool byCorners,
                 bool movedIn) {
  const Autotile& kind = kinds[request.kind - 1];
  const bool dual = outsideOfKind(kinds, request.kind) != nullptr;
  Notices lost;
  const auto say = [&](std::string_view what) {
    lost.push_back(fmt::format("{} as {}: {}", kind.name, nameOf(request.layout), what));
  };
  if (movedIn)
    say("its edge lies in the empty cells, so it is moved in by half a tile and shapes are "
        "thinner; "
        "joins at a corner alone are lost");
  else if (dual && !byCorners)
    say("the art that spills into empty cells is lost, and so are joins at a corner alone");
  if (const int tiles = byCorners && !dual ? tilesBeyondCorners(kind) : 0; tiles > 0) {
    say(
        fmt::format("{} of its 47 tiles have quarters drawn for them alone, which are lost; "
                    "a blob keeps them",
                    tiles));
  }
  if (kind.joining != Joining::Plain || kind.joins.any())
    say("its rules for meeting other kinds and the map's border are lost");
  return lost;
}

/// Redraws a dual grid's 47 tiles if they would have no edge, and returns whether it did.
bool keepEdge(const Autotiles& kinds, const SheetRequest& request, MadeSheet& sheet) {
  if (outsideOfKind(kinds, request.kind) == nullptr) return false;
  const Autotile& kind = kinds[request.kind - 1];
  const TileRun corners = runOfKind(kinds, request.kind, true, 2 * kind.quarterSize);
  const EdgePlace place = edgePlaceOf(corners);
  if (place == EdgePlace::Within) return false;
  if (place == EdgePlace::JustOutside) {
    throw Error(Cause::Unsupported,
                fmt::format("{} as {}: its edge lies just outside its cells, where 47 tiles cannot "
                            "hold it; write it as dual or wang",
                            kind.name, nameOf(request.layout)));
  }
  sheet.tiles.draw = [corners, &kind, size = sheet.tileSize](int number, int frame) {
    return scaledTile(number == WholeTileLayout::kOutside ? corners.draw(0, frame)
                                                          : drawInsetTile(corners, number, frame),
                      size, kind.isPixelArt());
  };
  return true;
}

/// Whether nothing would show through any tile of a kind. A blob's outside is not one of them.
bool hidesGround(const TileRun& run) {
  for (int frame = 0; frame < run.frames; ++frame) {
    for (const int number : run.numbers) {
      if (std::ranges::any_of(run.draw(number, frame).values,
                              [](Rgba pixel) { return pixel.a != UINT8_MAX; }))
        return false;
    }
  }
  return true;
}

void checkRequest(const Art& art, const SheetRequest& request) {
  const auto require = [](bool holds, const std::string& problem) {
    if (!holds) throw Error(Cause::Malformed, problem);
  };
  const Autotiles& kinds = *art.autotiles;
  require(std::ranges::count(kWholeTileLayouts, request.layout) != 0,
          "sheets are written as blob, tilesetter, dual or wang");
  require(request.kind >= 0 && request.kind <= std::ssize(kinds) &&
              (request.kind == 0 || kinds[request.kind - 1].outsideOf == 0),
          fmt::format("there is no kind {}; they run from 1 to {}", request.kind,
                      std::ranges::count(kinds, 0, &Autotile::outsideOf)));
  for (const auto material :
       {request.kind == 0 ? std::optional(request.material) : std::nullopt, request.over}) {
    require(!material || (*material >= 0 && *material < std::ssize(art.bank->materials)),
            fmt::format("there is no material {}", material.value_or(0)));
  }
  require(request.kind != 0 || request.over != request.material,
          "a material cannot lie over itself");
  if (!request.tileSize) return;
  require(*request.tileSize >= 2 && *request.tileSize <= limits::kTilePixels,
          fmt::format("a sheet's tiles are from 2 to {} pixels", limits::kTilePixels));
  if (request.kind == 0) return;
  const Autotile& kind = kinds[request.kind - 1];
  require(!kind.isPixelArt() || *request.tileSize % (2 * kind.quarterSize) == 0,
          fmt::format("{} is pixel art, so its tiles must be a multiple of {} pixels", kind.name,
                      2 * kind.quarterSize));
}

}  // namespace

Image MadeSheet::picture() const {
  Image sheet(layout.columns * tileSize, layout.rows() * tileSize, Rgba(0));
  parallelFor(static_cast<int>(layout.tiles.size()), [&](int place) {
    if (layout.tiles[place] == WholeTileLayout::kUnused) return;
    sheet.paste(tiles.draw(layout.tiles[place], 0), place % layout.columns * tileSize,
                place / layout.columns * tileSize);
  });
  return sheet;
}

MadeSheet makeSheet(const Art& art, const SheetRequest& request) {
  checkRequest(art, request);
  const Autotiles& kinds = *art.autotiles;
  const bool byCorners = wholeTileLayout(request.layout).byCorners;
  MadeSheet sheet;
  sheet.tileSize = request.tileSize.value_or(
      request.kind != 0 ? 2 * kinds[request.kind - 1].quarterSize : art.bank->tileSize);
  if (request.kind != 0) {
    sheet.tiles = runOfKind(kinds, request.kind, byCorners, sheet.tileSize);
    const bool movedIn = !byCorners && keepEdge(kinds, request, sheet);
    sheet.lost = lossesOf(kinds, request, byCorners, movedIn);
    if (request.over && hidesGround(sheet.tiles)) {
      throw Error(Cause::Malformed,
                  fmt::format("{} is opaque, so it cannot show {} beneath it", sheet.tiles.name,
                              art.bank->materials[*request.over].name));
    }
  } else {
    sheet.tiles = runOfMaterial(*art.bank, request.material, byCorners, sheet.tileSize);
  }
  if (sheet.tileSize % 2 != 0) {
    sheet.lost.push_back(
        fmt::format("{}-pixel tiles suit other tools, but Quadrel cannot read them back: "
                    "it needs an even size",
                    sheet.tileSize));
  }
  if (request.over) {
    Image under = plainTileOf(*art.bank, *request.over, sheet.tileSize);
    for (Rgba& pixel : under.values) pixel.a = UINT8_MAX;
    sheet.tiles.draw = [top = sheet.tiles.draw, under](int number, int frame) {
      Image tile = top(number, frame);
      std::ranges::transform(tile.values, under.values, tile.values.begin(), laidOver);
      return tile;
    };
  }
  sheet.layout =
      wholeTileLayout(request.layout, !isInvisible(sheet.tiles.draw(WholeTileLayout::kOutside, 0)));
  sheet.tiles.numbers = sheet.layout.tiles;
  return sheet;
}

Image drawMapWith(const WholeTileLayout& layout, const Image& sheet, const GreyImage& filled) {
  const int tile = sheet.width / layout.columns;
  const int shift = layout.byCorners ? 1 : 0;
  std::vector<OverlayCell> cells(filled.values.size());
  solveOverlay(Surface(filled.width, filled.height), filled.values, cells);
  Image map((filled.width + shift) * tile, (filled.height + shift) * tile, Rgba(0));
  forEachCell({0, 0, 0, filled.width + shift, filled.height + shift}, [&](CellRef at) {
    int number = 0;
    if (layout.byCorners) {
      for (int i = 0; i < 4; ++i)
        number |= filled.clamped(at.x - 1 + i % 2, at.y - 1 + i / 2) != 0 ? 1 << i : 0;
    } else {
      const OverlayCell cell = cells[at.y * filled.width + at.x];
      number = cell.kind != 0 ? withoutLoneDiagonals(cell.neighbours) : WholeTileLayout::kOutside;
    }
    if (const std::optional<Offset> place = layout.placeOf(number))
      map.paste(sheet.crop(place->x * tile, place->y * tile, tile, tile), at.x * tile, at.y * tile);
  });
  return map.crop(shift * tile / 2, shift * tile / 2, filled.width * tile, filled.height * tile);
}

Notices writeSheet(const Art& art, const SheetRequest& request, const Path& path,
                   const Progress& progress) {
  MadeSheet sheet = makeSheet(art, request);
  Notices notices = std::move(sheet.lost);
  if (extensionOf(path) != ".tsx") {
    if (sheet.tiles.frames > 1) {
      notices.push_back(
          fmt::format("{}: all but the first of {} frames are lost; a .tsx keeps them",
                      sheet.tiles.name, sheet.tiles.frames));
    }
    return writePng(path, sheet.picture(), notices);
  }
  std::vector<TilePage> pages{{.tileSize = sheet.tileSize, .border = 0}};
  pages[0].add(sheet.tiles, 0, static_cast<int>(sheet.tiles.numbers.size()));
  if (!pages[0].arrange(sheet.layout.columns)) {
    std::erase(sheet.tiles.numbers, WholeTileLayout::kUnused);
    pages = packTiles({&sheet.tiles, 1}, sheet.tileSize, path);
    addFileNotice(notices, path, "the tiles are rearranged, to keep its picture within {} pixels",
                  kLargestTileSetSide);
  }
  return writeTilePages(pages, path, progress, notices);
}

}  // namespace quadrel

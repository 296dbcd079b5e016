// A plain whole-tile lookup, which sheets of whole tiles are compared with.
#pragma once

#include <map>
#include <sstream>

#include "quadrel/formats/sheet/sheet.hpp"
#include "quadrel/world/world.hpp"
#include "support/files.hpp"

namespace quadrel::test {

struct SheetCase {
  SheetLayout layout;
  int columns;
  int rows;
  const char* real;    ///< A file of this layout and size, if there is one.
  const char* places;  ///< Row by row, with -1 for an unused place.
};

// clang-format off
inline constexpr std::array<SheetCase, 7> kSheetCases{{
    {SheetLayout::Blob, 12, 4, "dirt-12x4.png",
     "32 40 168 160 171 184 232 174 56 250 248 224  34 42 170 162 58 254 251 226 62 238 -1 235 "
     "2 10 138 130 46 191 239 163 190 255 187 227  0 8 136 128 234 142 139 186 14 143 175 131"},
    {SheetLayout::Tilesetter, 11, 5, nullptr,
     "56 248 224 32 40 232 184 160 168 187 -1  62 255 227 34 46 239 191 163 175 238 -1 "
     "14 143 131 2 58 251 254 226 250 186 234  8 136 128 0 10 139 142 130 138 174 171 "
     "-1 -1 -1 -1 42 235 190 162 170 -1 -1"},
    {SheetLayout::Tilesetter, 12, 5, "dirt-12x5.png",
     "-1 56 248 224 32 40 232 184 160 168 187 -1  -1 62 255 227 34 46 239 191 163 175 238 -1 "
     "-1 14 143 131 2 58 251 254 226 250 186 234  -1 8 136 128 0 10 139 142 130 138 174 171 "
     "-1 -1 -1 -1 -1 42 235 190 162 170 -1 -1"},
    {SheetLayout::Dual, 4, 4, "corners-4x4.png", "4 10 13 12  9 14 15 7  2 3 11 5  0 8 6 1"},
    {SheetLayout::Dual, 4, 4, "grass-4x4.png", "4 10 13 12  9 14 15 7  2 3 11 5  0 8 6 1"},
    {SheetLayout::Wang, 5, 3, nullptr, "8 12 4 7 11  10 15 5 13 14  2 3 1 9 6"},
    {SheetLayout::Wang, 6, 3, "dirt-6x3.png", "-1 8 12 4 7 11  0 10 15 5 13 14  -1 2 3 1 9 6"}}};
// clang-format on

/// Dense at the left and sparse at the right, so that it has every tile and open ground too.
inline GreyImage randomFilling(int width, int height) {
  GreyImage map(width, height);
  forEachCell({0, 0, 0, width, height}, [&](CellRef at) {
    map.at(at.x, at.y) = static_cast<int>(hashOf(7, at.x, at.y) % width) > at.x ? 1 : 0;
  });
  return map;
}

inline Image withoutHiddenColours(Image image) {
  std::ranges::replace_if(
      image.values, [](Rgba pixel) { return pixel.a == 0; }, Rgba(0));
  return image;
}

inline Image lookedUp(const SheetCase& shape, const Image& sheet, const GreyImage& map) {
  const int tile = sheet.width / shape.columns;
  const bool dual = shape.layout >= SheetLayout::Dual;
  std::map<int, int> placeOf;
  std::istringstream places(shape.places);
  for (int place = 0, number = 0; places >> number; ++place) placeOf[number] = place;
  const int shift = dual ? tile / 2 : 0;
  Image picture((map.width + 1) * tile, (map.height + 1) * tile, Rgba(0));
  forEachCell({0, 0, 0, map.width + 1, map.height + 1}, [&](CellRef at) {
    const auto has = [&](int x, int y) -> int { return map.clamped(at.x + x, at.y + y); };
    const auto all = [&](int x, int y) { return has(x, y) * has(x, 0) * has(0, y); };
    const int number = dual ? has(-1, -1) + 2 * has(0, -1) + 4 * has(-1, 0) + 8 * has(0, 0)
                            : all(-1, -1) + 2 * has(0, -1) + 4 * all(1, -1) + 8 * has(1, 0) +
                                  16 * all(1, 1) + 32 * has(0, 1) + 64 * all(-1, 1) +
                                  128 * has(-1, 0);
    if ((!dual && has(0, 0) == 0) || !placeOf.contains(number)) return;
    const int place = placeOf[number];
    picture.paste(
        sheet.crop(place % shape.columns * tile, place / shape.columns * tile, tile, tile),
        at.x * tile, at.y * tile);
  });
  return withoutHiddenColours(picture.crop(shift, shift, map.width * tile, map.height * tile));
}

inline World worldOfMap(const Autotiles& kinds, const GreyImage& map) {
  World world(Surface(map.width, map.height), {.autotiles = std::make_shared<Autotiles>(kinds)});
  world.addOverlay(map.values);
  fillWithBackdrop(world.overlays[0], joiningsOf(kinds));
  return world;
}

/// The first frame of `map` drawn with `autotiles`, whose tiles must all be of one size.
inline Image renderOverlay(const Autotiles& autotiles, const GreyImage& map) {
  const World world = worldOfMap(autotiles, map);
  const int size = 2 * autotiles.at(0).quarterSize;
  Image image(map.width * size, map.height * size, Rgba(0));
  for (int i = 0; i < map.width * map.height; ++i) {
    if (const OverlayCell cell = world.overlays[0][i]; cell.kind != 0)
      image.paste(autotiles[cell.kind - 1].tile(0, cell.neighbours), i % map.width * size,
                  i / map.width * size);
  }
  return withoutHiddenColours(image);
}

}  // namespace quadrel::test

#include "quadrel/formats/image/overlay_png.hpp"

#include <bitset>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/image/png_writer.hpp"

namespace quadrel {
namespace {

/// `sheets` holds each kind's first frame, with quarters of `quarter` pixels.
void drawRow(const World& world, const std::vector<Image>& sheets, int quarter, int y, Rgba* row) {
  const int width = world.surface.patch(0).width;
  const int lower = y / quarter % 2;
  std::vector<OverlayCell> cells(width);
  for (size_t level = 0; level < world.overlays.size(); ++level) {
    world.overlays[level].readRow({0, 0, y / quarter / 2}, cells);
    for (int half = 0; half < 2 * width; ++half) {
      const auto [kind, neighbours] = cells[half / 2];
      if (kind == 0) continue;
      const int piece = (*world.art.autotiles)[kind - 1].palette[neighbours][2 * lower + half % 2];
      const Rgba* source = &sheets[kind - 1].at(piece % kPieceColumns * quarter,
                                                piece / kPieceColumns * quarter + y % quarter);
      Rgba* target = row + half * quarter;
      if (level == 0) {
        std::copy_n(source, quarter, target);
      } else {
        std::transform(source, source + quarter, target, target, laidOver);
      }
    }
  }
}

}  // namespace

Rgba laidOver(Rgba top, Rgba under) {
  if (top.a == 255 || under.a == 0) return top;
  if (top.a == 0) return under;
  const float shown = under.a * (255 - top.a) / 255.F;
  const float alpha = top.a + shown;
  return {(glm::vec3(top) * static_cast<float>(top.a) + glm::vec3(under) * shown) / alpha + 0.5F,
          alpha + 0.5F};
}

bool canWriteOverlayPng(const World& world, int cellPixels) {
  if (!world.surface.isFlatMap() || cellPixels < 2 || cellPixels > limits::kTilePixels ||
      cellPixels % 2 != 0 || world.hasGround())
    return false;
  const std::bitset<256> used = world.kindsInUse();
  for (size_t kind = 1; kind < used.size(); ++kind) {
    if (used[kind] && cellPixels / 2 % (*world.art.autotiles)[kind - 1].quarterSize != 0)
      return false;
  }
  return true;
}

Notices writeOverlayPng(const World& world, const Path& path, int cellPixels,
                        const Progress& progress, const Notices& warnings) {
  const int quarter = cellPixels / 2;
  const std::bitset<256> used = world.kindsInUse();
  std::vector<Image> sheets(world.art.autotiles->size());
  for (size_t index = 0; index < sheets.size(); ++index) {
    if (!used[index + 1]) continue;
    const Autotile& kind = (*world.art.autotiles)[index];
    const Image& frame = kind.frames[0];
    const int zoom = quarter / kind.quarterSize;
    sheets[index] = resizedNearest(frame, frame.width * zoom, frame.height * zoom);
    std::ranges::replace_if(
        sheets[index].values, [](Rgba pixel) { return pixel.a == 0; }, Rgba(0));
  }

  constexpr int kStripPixels = 1 << 22;
  const int width = world.surface.patch(0).width * cellPixels;
  const int height = world.surface.patch(0).height * cellPixels;
  const auto drawStrip = [&](int top) {
    progress.report("Writing", static_cast<float>(top) / static_cast<float>(height));
    Image strip(width, std::clamp(kStripPixels / width, 1, height - top), Rgba(0));
    parallelFor(strip.height,
                [&](int y) { drawRow(world, sheets, quarter, top + y, &strip.at(0, y)); });
    return strip;
  };
  return writePng(path, width, height, drawStrip, warnings);
}

}  // namespace quadrel

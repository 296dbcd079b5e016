// A Tiled tile set, beside an image named `a.png`.
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/sheet/sheet.hpp"
#include "support/harness.hpp"

void quadrel::fuzz::exercise(std::span<const uint8_t> input) {
  const Path path = scratchFile("a.tsx", input);
  if (const Path imagePath = path.parent_path() / "a.png"; !exists(imagePath)) {
    Image image(32, 32);
    for (size_t i = 0; i < image.values.size(); ++i)
      image.values[i] = Rgba(i, i / 4, 0, i < 256 ? 0 : 255);
    writePng(imagePath, image);
  }
  Notices notices;
  readSheet(path, std::nullopt, &notices);
}

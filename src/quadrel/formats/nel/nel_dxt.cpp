// NeL's two uses of DXT compression.
#include <squish.h>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/nel/nel_records.hpp"

namespace quadrel::nel {

Image parseDds(std::span<const uint8_t> bytes, const Path& path) {
  ByteReader in(bytes, path);
  const auto readCode = [&] {
    const std::span<const uint8_t> letters = in.take(4);
    return std::string(letters.begin(), letters.end());
  };
  if (readCode() != "DDS ") in.fail("this is not a DDS picture");
  in.take(8);
  const int height = in.within<uint32_t>("the height", 1, limits::kImageSide);
  const int width = in.within<uint32_t>("the width", 1, limits::kImageSide);
  in.take(64);
  const std::string code = readCode();
  const int method = code == "DXT1"   ? squish::kDxt1
                     : code == "DXT3" ? squish::kDxt3
                     : code == "DXT5" ? squish::kDxt5
                                      : 0;
  if (method == 0) in.fail("the compression is not DXT1, DXT3 or DXT5", Cause::Unsupported);
  in.take(40);
  const size_t blockSize = method == squish::kDxt1 ? 8 : 16;
  const uint8_t* block = in.take(blockSize * ((width + 3) / 4) * ((height + 3) / 4)).data();

  // Block by block, because the library's loop over an image starts threads of its own.
  Image image(width, height);
  for (int y = 0; y < height; y += 4) {
    for (int x = 0; x < width; x += 4, block += blockSize) {
      std::array<Rgba, 16> pixels;
      squish::Decompress(reinterpret_cast<uint8_t*>(pixels.data()), block, method);
      for (int row = 0; row < std::min(4, height - y); ++row)
        std::copy_n(&pixels[4 * row], std::min(4, width - x), &image.at(x, y + row));
    }
  }
  return image;
}

std::array<uint8_t, 16> unpackShadows(const std::array<uint8_t, 8>& block) {
  // This is a DXT5 alpha block with its indices big-endian. Reversing their bytes makes an ordinary
  // one, whose samples run backward.
  std::array<uint8_t, 16> dxt5{block[0], block[1]};
  std::reverse_copy(block.begin() + 2, block.end(), dxt5.begin() + 2);
  std::array<Rgba, 16> pixels;
  squish::Decompress(reinterpret_cast<uint8_t*>(pixels.data()), dxt5.data(), squish::kDxt5);
  std::array<uint8_t, 16> samples{};
  std::ranges::transform(pixels, samples.rbegin(), [](Rgba pixel) { return pixel.a; });
  return samples;
}

}  // namespace quadrel::nel

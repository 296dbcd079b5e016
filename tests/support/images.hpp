// Pictures for tests to read, and programs that read what tests write.
#pragma once

#include <stb_image_write.h>

#include <sstream>

#include "quadrel/formats/image/png_writer.hpp"
#include "support/files.hpp"

namespace quadrel::test {

/// `pixelAt(x, y)` gives each pixel.
template <typename PixelAt>
Image drawn(int width, int height, const PixelAt& pixelAt) {
  Image image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.at(x, y) = pixelAt(x, y);
  }
  return image;
}

inline Image noisePicture(int width, int height, uint32_t seed = 1) {
  return drawn(width, height, [&](int x, int y) {
    const uint32_t bits = hashOf(seed, x, y);
    return Rgba(bits & 255, bits >> 8 & 255, bits >> 16 & 255, 255);
  });
}

inline Path saved(const Path& path, const Image& image) {
  std::filesystem::create_directories(path.parent_path());
  // Not with Quadrel's own writer, whose pictures a bank passes over.
  REQUIRE(stbi_write_png(path.string().c_str(), image.width, image.height, 4, image.values.data(),
                         0) != 0);
  return path;
}

inline std::string textOf(const Path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

/// Runs a command in the scratch folder, which is its home too, and returns what it prints.
inline std::string runIn(const Scratch& scratch, const std::string& command) {
  std::ostringstream line;
  line << "cd " << scratch.folder()
       << " && HOME=$PWD XDG_RUNTIME_DIR=$PWD QT_QPA_PLATFORM=offscreen " << command
       << " >printed.txt 2>&1";
  const int status = std::system(line.str().c_str());
  std::string printed = textOf(scratch / "printed.txt");
  REQUIRE_MESSAGE(status == 0, command, ": ", printed);
  return printed;
}

}  // namespace quadrel::test

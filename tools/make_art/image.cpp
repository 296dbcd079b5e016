#include "image.hpp"

#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace quadrel::art {
namespace {

uint8_t toByte(float value, int step = 1) {
  return static_cast<uint8_t>(std::min(std::lround(saturate(value) * 255 / step) * step, 255L));
}

void appendColour(std::vector<uint8_t>& bytes, vec3 linear, int step) {
  const vec3 colour = toSrgb(linear);
  for (int channel = 0; channel < 3; ++channel) bytes.push_back(toByte(colour[channel], step));
}

void writeBytes(const std::filesystem::path& path, int width, int height,
                const std::vector<uint8_t>& bytes) {
  std::filesystem::create_directories(path.parent_path());
  const int channels = static_cast<int>(bytes.size()) / (width * height);
  // Rounded colours recur, and compress best unfiltered.
  stbi_write_force_png_filter = channels == 1 ? -1 : 0;
  stbi_write_png_compression_level = 64;
  if (stbi_write_png(path.string().c_str(), width, height, channels, bytes.data(), 0) == 0) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

}  // namespace

vec3 rgb(uint32_t code) {
  const vec3 value = vec3(code >> 16, code >> 8 & 255, code & 255) / 255.0F;
  return mix(value / 12.92F, glm::pow((value + 0.055F) / 1.055F, vec3(2.4F)),
             glm::step(0.04045F, value));
}

vec3 toSrgb(vec3 linear) {
  linear = glm::max(linear, 0.0F);
  return mix(linear * 12.92F, 1.055F * glm::pow(linear, vec3(1 / 2.4F)) - 0.055F,
             glm::step(0.0031308F, linear));
}

void writePng(const std::filesystem::path& path, const Field& image) {
  std::vector<uint8_t> bytes;
  bytes.reserve(image.count());
  for (const float value : image.pixels) bytes.push_back(toByte(value));
  writeBytes(path, image.width, image.height, bytes);
}

void writePng(const std::filesystem::path& path, const Image<vec3>& image, int step) {
  std::vector<uint8_t> bytes;
  for (const vec3 colour : image.pixels) appendColour(bytes, colour, step);
  writeBytes(path, image.width, image.height, bytes);
}

void writePng(const std::filesystem::path& path, const Image<vec4>& image, int step) {
  std::vector<uint8_t> bytes;
  for (const vec4 colour : image.pixels) {
    appendColour(bytes, vec3(colour), step);
    bytes.push_back(toByte(colour.a));
  }
  writeBytes(path, image.width, image.height, bytes);
}

}  // namespace quadrel::art

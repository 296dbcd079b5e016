// A raw file says nothing of itself. But land is smooth, and every wrong reading of it is rough.

#include <bit>
#include <charconv>
#include <cmath>

#include "quadrel/base/hash.hpp"
#include "quadrel/base/limits.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/readers.hpp"

namespace quadrel {
namespace {

enum class Number : uint8_t { Unsigned, Signed, Float };

struct Reading {
  int bytes = 2;
  Number number = Number::Unsigned;
  bool bigEndian = false;
  int64_t width = 0;
  int64_t height = 0;

  /// The sample at column `x` and row `y`. The marks of voids in floats become NaN.
  float at(const std::vector<uint8_t>& file, int64_t x, int64_t y) const {
    const uint8_t* sample = &file[(y * width + x) * bytes];
    uint32_t bits = 0;
    for (int i = 0; i < bytes; ++i) bits = bits << 8 | sample[bigEndian ? i : bytes - 1 - i];
    if (number == Number::Float)
      return isVoidMarker(std::bit_cast<float>(bits)) ? NAN : std::bit_cast<float>(bits);
    if (number == Number::Signed && bytes == 2) return static_cast<int16_t>(bits);
    if (number == Number::Signed)
      return bits == 1U << 31 ? NAN : static_cast<float>(static_cast<int32_t>(bits));
    return static_cast<float>(bits);
  }

  std::string name() const {
    return fmt::format("{}x{} {}-bit {}{}", width, height, 8 * bytes,
                       number == Number::Float    ? "floats"
                       : number == Number::Signed ? "signed heights"
                                                  : "heights",
                       bytes == 1  ? ""
                       : bigEndian ? ", big-endian"
                                   : ", little-endian");
  }
};

/// Whether the extension fixes the sample size, as `.r16` does.
bool hasSampleSizeExtension(const Path& path) {
  return hasRawExtension(path) && extensionOf(path) != ".raw";
}

/// Those that fit the file's length and name, the most usual first.
std::vector<Reading> readingsOf(const Path& path, int64_t length, const HeightFileOptions& raw) {
  const bool isSampleSizeKnown = hasSampleSizeExtension(path);
  std::vector<Reading> readings;
  for (Reading reading : {Reading{2}, {2, Number::Signed}, {4, Number::Float}, {1}, {4}}) {
    if (isSampleSizeKnown && extensionOf(path) != fmt::format(".r{}", 8 * reading.bytes)) continue;
    // Two 16-bit heights side by side are as smooth as one of 32 bits, so that is never a guess.
    if (!isSampleSizeKnown && reading.bytes == 4 && reading.number == Number::Unsigned &&
        raw.width == 0)
      continue;
    const int64_t count = length / reading.bytes;
    reading.width = raw.width > 0    ? raw.width
                    : raw.height > 0 ? count / raw.height
                                     : std::llround(std::sqrt(count));
    reading.height = raw.height > 0  ? raw.height
                     : raw.width > 0 ? count / raw.width
                                     : reading.width;
    if (reading.width * reading.height != count || count * reading.bytes != length) continue;
    for (const bool bigEndian : {false, true}) {
      reading.bigEndian = bigEndian;
      if (bigEndian == raw.bigEndian.value_or(bigEndian)) readings.push_back(reading);
    }
  }
  return readings;
}

constexpr int kRawProbeCount = 4096;

/// Whether samples that are read as floats have the magnitudes of heights. Integers and swapped
/// bytes give arbitrary exponents.
bool hasPlausibleExponents(const Reading& reading, const std::vector<uint8_t>& file) {
  int nonzeroCount = 0;
  int tinyCount = 0;
  int hugeCount = 0;
  for (int i = 0; i < kRawProbeCount; ++i) {
    const float magnitude =
        std::abs(reading.at(file, hashOf(1, i) % reading.width, hashOf(2, i) % reading.height));
    if (magnitude == 0 || std::isnan(magnitude)) continue;
    ++nonzeroCount;
    tinyCount += magnitude < 1e-12F ? 1 : 0;
    hugeCount += magnitude > 1e12F ? 1 : 0;
  }
  return tinyCount <= nonzeroCount / 2 && hugeCount <= nonzeroCount / 100;
}

/// The mean step to the right and downward, over that between samples far apart. Noise gives 1.
glm::dvec2 roughnessOf(const Reading& reading, const std::vector<uint8_t>& file) {
  const double maxStepSum = reading.number == Number::Float ? 1e6 : INFINITY;
  glm::dvec3 sums(0);
  for (int i = 0; i < kRawProbeCount; ++i) {
    const int64_t x = hashOf(1, i) % reading.width;
    const int64_t y = hashOf(2, i) % reading.height;
    const double here = reading.at(file, x, y);
    const glm::dvec3 others(
        reading.at(file, std::min(x + 1, reading.width - 1), y),
        reading.at(file, x, std::min(y + 1, reading.height - 1)),
        reading.at(file, hashOf(3, i) % reading.width, hashOf(4, i) % reading.height));
    const glm::dvec3 steps = glm::abs(others - here);
    if (steps.x + steps.y + steps.z < maxStepSum) sums += steps;  // Skips voids and outliers.
  }
  return glm::dvec2(sums) / std::max(sums.z, 1e-30);
}

/// Whether signed 32-bit samples are all small, and some are below zero. Nothing else looks so.
bool dipsBelowZero(const Reading& reading, const std::vector<uint8_t>& file) {
  bool dips = false;
  for (int64_t y = 0; y < reading.height; ++y) {
    for (int64_t x = 0; x < reading.width; ++x) {
      const float height = reading.at(file, x, y);
      if (std::abs(height) > 1e5F) return false;
      dips = dips || height < -1;  // Unsigned white is -1.
    }
  }
  return dips;
}

Grid<float> decodeRawSamples(const Reading& reading, const std::vector<uint8_t>& file) {
  Grid<float> samples(static_cast<int>(reading.width), static_cast<int>(reading.height));
  parallelFor(samples.height, [&](int y) {
    for (int x = 0; x < samples.width; ++x) samples.at(x, y) = reading.at(file, x, y);
  });
  return samples;
}

/// Returns the longitude and latitude of the south-west corner in a `name` such as "n45e006".
std::optional<glm::dvec2> parseSrtmCorner(std::string_view name) {
  for (; name.size() >= 7; name.remove_prefix(1)) {
    unsigned latitude = 0;
    unsigned longitude = 0;
    const char* text = name.data();
    if ((text[0] == 'n' || text[0] == 's') && (text[3] == 'e' || text[3] == 'w') &&
        std::from_chars(text + 1, text + 3, latitude).ptr == text + 3 &&
        std::from_chars(text + 4, text + 7, longitude).ptr == text + 7)
      return glm::dvec2(longitude, latitude) *
             glm::dvec2(text[3] == 'e' ? 1 : -1, text[0] == 'n' ? 1 : -1);
  }
  return std::nullopt;
}

}  // namespace

bool hasRawExtension(const Path& path) {
  const std::string extension = extensionOf(path);
  return extension == ".raw" || extension == ".r8" || extension == ".r16" || extension == ".r32";
}

HeightRaster readRawHeights(const Path& path, const HeightFileOptions& raw) {
  const auto length = static_cast<int64_t>(sizeOfFile(path));
  const bool sized = raw.width != 0 || raw.height != 0;
  const Error misfit = fileError(
      Cause::Malformed, path,
      sized ? fmt::format("{} bytes are not {}x{} heights", length, raw.width, raw.height)
            : fmt::format("{} bytes are not a square of heights; give the size with --raw-size WxH",
                          length));
  std::vector<Reading> readings = readingsOf(path, length, raw);
  if (readings.empty() || raw.width < 0 || raw.height < 0) throw Error(misfit);
  const auto isTooLarge = [](const Reading& reading) {
    return std::max(reading.width, reading.height) > limits::kImageSide;
  };
  if (std::ranges::all_of(readings, isTooLarge))
    throwFileError(Cause::TooLarge, path, "{}; the limit is {} a side", readings[0].name(),
                   limits::kImageSide);
  std::erase_if(readings, isTooLarge);

  const std::vector<uint8_t> file = readFile(path);
  for (Reading reading : readings) {
    reading.number = Number::Signed;
    if (reading.bytes != 4 || !dipsBelowZero(reading, file)) continue;
    readings = {reading};
    break;
  }
  // The bits of smooth floats are smooth as integers too, so the exponents decide between them.
  const auto isFloat = [](const Reading& reading) { return reading.number == Number::Float; };
  std::erase_if(readings, [&](const Reading& reading) {
    return isFloat(reading) && !hasPlausibleExponents(reading, file);
  });
  if (std::ranges::any_of(readings, isFloat)) {
    std::erase_if(readings,
                  [&](const Reading& reading) { return reading.bytes == 4 && !isFloat(reading); });
  }
  if (readings.empty()) throw Error(misfit);
  constexpr int kFewestToJudge = 64;
  const bool judged = readings[0].width * readings[0].height >= kFewestToJudge;
  Reading best = readings[0];
  glm::dvec2 least = roughnessOf(best, file);
  for (const Reading& reading : readings) {
    const glm::dvec2 roughness = roughnessOf(reading, file);
    if (!judged || roughness.x + roughness.y >= 0.7 * (least.x + least.y)) continue;
    best = reading;
    least = roughness;
  }
  // An oblong file can have the length of a square. Its rows then do not line up, or its samples.
  const bool guessedDepth = best.bytes != 2 && !hasSampleSizeExtension(path);
  if (judged && !sized &&
      ((least.y > 0.3 && least.y > 8 * least.x && least.x > 0) ||
       (guessedDepth && least.x + least.y > 0.5)))
    throw Error(misfit);

  HeightRaster raster{.samples = decodeRawSamples(best, file), .encodingName = best.name()};
  if (best.number == Number::Unsigned) raster.white = std::exp2(8 * best.bytes) - 1;
  return raster;
}

HeightRaster readSrtm(const Path& path) {
  const uintmax_t byteCount = sizeOfFile(path);
  const int64_t size = std::llround(std::sqrt(byteCount / 2.));
  if (static_cast<uintmax_t>(2 * size * size) != byteCount || size < 2) {
    throwFileError(Cause::Malformed, path, "{} bytes are not a square of 16-bit heights",
                   byteCount);
  }
  requireSideWithin(path, {size, size});
  HeightRaster raster{
      .samples = decodeRawSamples({2, Number::Signed, true, size, size}, readFile(path)),
      .isElevation = true};
  raster.metadata.crs.type = CrsType::Geographic;
  if (const std::optional<glm::dvec2> corner = parseSrtmCorner(lowerCase(path.stem().string()))) {
    // A tile spans one degree between the centres of its outer samples.
    const double step = 1. / static_cast<double>(size - 1);
    raster.metadata.transform =
        GeoTransform{*corner + glm::dvec2(-step / 2, 1 + step / 2), {step, 0}, {0, -step}};
  } else {
    raster.metadata.transformError =
        "an SRTM tile has its latitude only in its name, as in N45E006.hgt; restore that name";
  }
  return raster;
}

}  // namespace quadrel

#include "quadrel/formats/bank/bank_settings.hpp"

#include <toml++/toml.h>

#include <bit>
#include <charconv>

#include "quadrel/art/synthesis.hpp"
#include "quadrel/art/texture_scale.hpp"
#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {
namespace {

/// One key's value, which knows where it is for the sake of errors.
struct Entry {
  const Path& file;
  std::string_view key;
  const toml::node& node;

  Error error(std::string_view problem) const {
    return fileError(Cause::Malformed, file,
                     fmt::format("line {}: {}: {}", node.source().begin.line, key, problem));
  }

  template <typename T>
  T as(std::string_view expected) const {
    const std::optional<T> value = node.value<T>();
    if (!value) throw error(fmt::format("expected {}", expected));
    return *value;
  }
  std::string text() const { return as<std::string>("text in quotes"); }
  bool flag() const { return as<bool>("true or false"); }

  float number(double least, double most) const {
    const auto value = as<double>("a number");
    if (value >= least && value <= most) return static_cast<float>(value);
    throw error(fmt::format("expected a number from {} to {}", least, most));
  }

  /// The least and the most. One number gives `fromOne` times itself.
  glm::vec2 range(double least, double most, glm::vec2 fromOne) const {
    const toml::array* pair = node.as_array();
    if (pair == nullptr) return fromOne * number(least, most);
    if (pair->size() != 2) throw error("expected a number, or two such as [1, 2]");
    const float first = Entry{file, key, (*pair)[0]}.number(least, most);
    const float second = Entry{file, key, (*pair)[1]}.number(least, most);
    return {std::min(first, second), std::max(first, second)};
  }

  Rgba colour() const {
    const std::string code = text();
    const char* end = code.data() + code.size();
    uint32_t rgb = 0;
    if (code.size() != 7 || code[0] != '#' || std::from_chars(&code[1], end, rgb, 16).ptr != end)
      throw error("expected a colour such as \"#4a7c2f\"");
    return {rgb >> 16, rgb >> 8 & 255, rgb & 255, 255};
  }
};

GrowthSettings readGrowth(const Entry& table) {
  GrowthSettings growth{.line = table.node.source().begin.line};
  for (const auto& [key, node] : *table.node.as_table()) {
    const Entry entry{table.file, key.str(), node};
    if (key == "model") {
      growth.model = entry.text();
    } else if (key == "density") {
      growth.density = entry.number(0, 1e4);
    } else if (key == "size") {
      growth.height = entry.range(0.01, 200, {1, 1});
    } else if (key == "slope") {
      growth.values.slope = entry.range(0, 180, {0, 1});
    } else if (key == "clumping") {
      growth.values.clumping = entry.number(0, 1);
    } else if (key == "sway") {
      growth.values.sway = entry.number(0, 2);
    } else {
      throw entry.error("a plant's keys are model, density, size, slope, clumping and sway");
    }
  }
  if (growth.model.empty()) throw table.error("it needs a model");
  return growth;
}

MaterialSettings readMaterial(const Entry& table) {
  MaterialSettings material;
  for (const auto& [key, node] : *table.node.as_table()) {
    const Entry entry{table.file, key.str(), node};
    if (key == "folder" || key == "file") {
      material.folder = entry.text();
    } else if (key == "name") {
      material.name = entry.text();
    } else if (key == "edge") {
      material.edge = entry.text();
    } else if (key == "relief") {
      material.relief = entry.number(0, 1);
    } else if (key == "metres" || key == "meters") {
      material.metres = entry.number(kTextureMetres[0], kTextureMetres[1]);
    } else if (key == "scale") {
      material.scale = entry.number(kLeastPhotographScale, kGreatestPhotographScale);
    } else if (key == "photograph") {
      material.photograph = entry.flag();
    } else if (key == "height_map") {
      material.heightMap = entry.text();
    } else if (key == "normal_map") {
      material.normalMap = entry.text();
    } else if (key == "invert_height") {
      material.conventions.invertHeight = entry.flag();
    } else if (key == "normal_format") {
      const std::string format = lowerCase(entry.text());
      if (format != "opengl" && format != "directx")
        throw entry.error(R"(expected "opengl" or "directx")");
      material.conventions.directXNormals = format == "directx";
    } else if (key == "colour" || key == "color") {
      material.colour = entry.colour();
    } else if (key == "oriented") {
      material.oriented = entry.flag();
    } else if (key == "plant" && node.is_table()) {
      material.growths.push_back(readGrowth(entry));
    } else if (key == "plant" && node.is_array_of_tables()) {
      for (const toml::node& plant : *node.as_array())
        material.growths.push_back(readGrowth({table.file, key.str(), plant}));
    } else {
      throw entry.error(
          "a material's keys are folder, file, name, edge, relief, metres, scale, photograph, "
          "height_map, normal_map, invert_height, normal_format, "
          "colour and oriented, and its [[material.plant]] tables");
    }
  }
  if (material.folder.empty()) throw table.error("it needs a folder or a file");
  return material;
}

/// toml++ limits the nesting of values, but not that of dotted keys, and it visits tables
/// recursively. A key cannot span lines, so this bounds its depth.
void requireShallowKeys(std::string_view text, const Path& file) {
  constexpr int kMaxDotsPerLine = 256;
  int lineNumber = 1;
  int dotCount = 0;
  for (const char character : text) {
    if (character == '\n') {
      ++lineNumber;
      dotCount = 0;
    } else if (character == '.' && ++dotCount > kMaxDotsPerLine) {
      throwFileError(Cause::TooLarge, file, "line {}: the limit is {} dots in a line", lineNumber,
                     kMaxDotsPerLine);
    }
  }
}

toml::table parse(const Path& file) {
  std::error_code ignored;
  if (file_size(file, ignored) == 0) return {};
  const std::string text = readText(file);
  requireShallowKeys(text, file);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throwFileError(Cause::Malformed, file, "line {}, column {}: {}", error.source().begin.line,
                   error.source().begin.column, error.description());
  }
}

}  // namespace

std::optional<std::string> tileSizeProblem(int64_t pixels) {
  constexpr int kSmallest = 16;
  if (pixels >= kSmallest && pixels <= limits::kTilePixels &&
      std::has_single_bit(static_cast<uint64_t>(pixels)))
    return std::nullopt;
  return fmt::format("a tile size is a power of two from {} to {}, not {}", kSmallest,
                     limits::kTilePixels, pixels);
}

BankSettings readBankSettings(const Path& file) {
  BankSettings settings;
  for (const auto& [key, node] : parse(file)) {
    const Entry entry{file, key.str(), node};
    if (key == "tile_size") {
      const auto pixels = entry.as<int64_t>("a whole number");
      if (const auto problem = tileSizeProblem(pixels)) throw entry.error(*problem);
      settings.tileSize = static_cast<int>(pixels);
    } else if (key == "edge") {
      settings.edge = entry.text();
    } else if (key == "material" && node.is_array_of_tables()) {
      for (const toml::node& table : *node.as_array())
        settings.materials.push_back(readMaterial({file, key.str(), table}));
    } else {
      throw entry.error("a bank has tile_size, edge and [[material]] tables");
    }
  }
  return settings;
}

}  // namespace quadrel

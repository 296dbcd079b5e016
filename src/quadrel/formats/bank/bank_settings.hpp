// bank.toml.
#pragma once

#include <optional>

#include "quadrel/art/plant.hpp"
#include "quadrel/formats/bank/texture_set.hpp"

namespace quadrel {

inline constexpr const char* kBankSettingsFile = "bank.toml";

/// One `[[material.plant]]` table.
struct GrowthSettings {
  std::string model;  ///< A file relative to the bank, or a built-in plant's name.
  std::optional<float> density;
  std::optional<glm::vec2> height;
  Growth values;  ///< The members whose defaults do not depend on the model.
  size_t line = 0;
};

struct MaterialSettings {
  Path folder;  ///< Or a colour map. Relative to the bank.
  std::optional<std::string> name;
  std::optional<std::string> edge;  ///< A built-in mask set, or a folder of masks in the bank.
  std::optional<float> relief;
  std::optional<float> metres;
  std::optional<float> scale;  ///< How many cells a photograph's shorter side covers.
  std::optional<bool> photograph;
  std::optional<std::string> heightMap;  ///< Relative to the bank, as is `normalMap`.
  std::optional<std::string> normalMap;
  MapConventions conventions;
  std::optional<Rgba> colour;
  bool oriented = false;
  std::vector<GrowthSettings> growths;
};

struct BankSettings {
  std::optional<int> tileSize;
  std::optional<std::string> edge;  ///< For materials that name none.
  std::vector<MaterialSettings> materials;
};

/// Throws, with the line, for an unknown key or a value out of range.
BankSettings readBankSettings(const Path& file);

/// What is wrong with a tile size, if anything.
std::optional<std::string> tileSizeProblem(int64_t pixels);

}  // namespace quadrel

#pragma once

#include <map>
#include <optional>

#include "quadrel/art/art.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

/// The art that ships with Quadrel. Each part is read when first asked for.
class BuiltInArt {
 public:
  /// `folder` is the project's `assets`, which installs as `share/quadrel`.
  explicit BuiltInArt(Path folder) : folder_(std::move(folder)) {}

  std::shared_ptr<const Bank> bank();
  std::shared_ptr<const Autotiles> autotiles();
  Art all() { return {bank(), autotiles()}; }
  /// The overworld's pixel art. Its built-in names start with "overworld/".
  Art overworld();
  Path maskFolder() const { return folder_ / "masks"; }

  // Each finds art by the built-in name that a saved world has, or returns nothing.
  /// Returns the bank that would have the material.
  std::shared_ptr<const Bank> findBank(std::string_view materialName);
  std::shared_ptr<const Autotiles> findAutotiles(std::string_view autotileName);
  std::optional<GreyImage> findMask(const std::string& name);
  std::shared_ptr<const PlantModel> findPlantModel(const std::string& name) const;

 private:
  Path folder_;
  std::map<Path, std::vector<GreyImage>> maskSets_;
  std::optional<Art> overworld_;
  std::shared_ptr<const Bank> bank_;
  std::shared_ptr<const Autotiles> autotiles_;
};

}  // namespace quadrel

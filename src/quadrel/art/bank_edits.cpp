#include "quadrel/art/bank_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "quadrel/base/error.hpp"
#include "quadrel/base/limits.hpp"
#include "quadrel/base/text.hpp"

namespace quadrel {
namespace {

Bank finishedEdit(Bank bank) {
  const std::vector<const PlantModel*> models = bank.plantModels();
  size_t pictures = 0;
  for (const PlantModel* model : models) pictures += model->pictures.size();
  if (models.size() > limits::kPlantModels || pictures > limits::kPlantPictures) {
    throw Error(Cause::TooLarge, "a bank can have " + std::to_string(limits::kPlantModels) +
                                     " plant models, with " +
                                     std::to_string(limits::kPlantPictures) + " pictures in all");
  }
  bank.builtIn = false;
  bank.index();
  return bank;
}

}  // namespace

std::vector<std::string> materialNames(const Bank& bank) {
  std::vector<std::string> names(bank.materials.size());
  std::ranges::transform(bank.materials, names.begin(), &Material::name);
  return names;
}

std::optional<int> findName(std::span<const std::string> names, std::string_view name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    found = std::ranges::find(names, lowerCase(std::string(name)), lowerCase);
  }
  if (found == names.end()) return std::nullopt;
  return static_cast<int>(found - names.begin());
}

int materialNamed(const Bank& bank, std::string_view word) {
  const std::string_view letters =
      word.substr(std::min(word.find_first_not_of("0123456789-_. "), word.size()));
  for (const std::string_view name : {word, letters}) {
    if (const std::optional<int> found = findMaterial(bank, name); found && !name.empty())
      return *found;
  }
  for (int index = 0; index < std::ssize(bank.materials); ++index)
    if (word == std::to_string(index)) return index;
  throw Error(Cause::Malformed, fmt::format("there is no material {}; the materials are {}", word,
                                            fmt::join(materialNames(bank), ", ")));
}

Material transplantMaterial(Bank& bank, const Bank& donor, Material material) {
  if (bank.tileSize != donor.tileSize) {
    for (TileArt& block : material.blocks.edit()) {
      for (const auto member : TileArt::getImages()) {
        Image& image = block.*member;
        if (!image.empty()) image = resized(image, 2 * bank.tileSize, 2 * bank.tileSize);
      }
    }
  }
  std::map<int, int> newMaskIndices;
  for (MaterialTiles::Transition& transition : material.tiles.transitions.edit()) {
    const auto [entry, isNew] = newMaskIndices.try_emplace(transition.mask);
    if (isNew) {
      const Mask& donorMask = donor.masks[transition.mask];
      const int size = bank.masks.empty() ? donorMask.width : bank.masks[0].width;
      Mask mask(resized(donorMask, size, size), donorMask.builtInName);
      entry->second = static_cast<int>(std::find(bank.masks.begin(), bank.masks.end(), mask) -
                                       bank.masks.begin());
      if (entry->second == std::ssize(bank.masks)) bank.masks.edit().push_back(std::move(mask));
    }
    transition.mask = entry->second;
  }
  return material;
}

Bank withMaterialAdded(Bank bank, const Bank& donor, int taken) {
  if (bank.materials.size() >= limits::kMaterials)
    throw Error(Cause::TooLarge,
                "a world can have " + std::to_string(limits::kMaterials) + " materials");
  Material material = transplantMaterial(bank, donor, donor.materials[taken]);
  for (int number = 2; findMaterial(bank, material.name); ++number)
    material.name = donor.materials[taken].name + " " + std::to_string(number);
  bank.materials.push_back(std::move(material));
  return finishedEdit(std::move(bank));
}

Bank withMaterialReplaced(Bank bank, int material, const Bank& donor, int taken) {
  Material fresh = transplantMaterial(bank, donor, donor.materials[taken]);
  Material& old = bank.materials[material];
  fresh.name = old.name;
  if (fresh.metres == 0) fresh.metres = old.metres;
  if (fresh.growths.empty()) fresh.growths = old.growths;
  old = std::move(fresh);
  return finishedEdit(std::move(bank));
}

Bank withMaterialRenamed(Bank bank, int material, std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
  name = name.substr(0, name.find_last_not_of(' ') + 1);
  if (name.empty()) throw Error(Cause::Malformed, "a material needs a name");
  if (findMaterial(bank, name).value_or(material) != material)
    throw Error(Cause::Malformed, "another material is named " + std::string(name));
  bank.materials[material].name = name;
  bank.builtIn = false;
  return bank;
}

Bank withMaterialRescaled(Bank bank, int material, float metres) {
  bank.materials[material].metres = metres;
  return bank;
}

}  // namespace quadrel

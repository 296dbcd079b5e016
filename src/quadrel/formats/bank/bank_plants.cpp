#include "quadrel/formats/bank/bank_plants.hpp"

#include "quadrel/base/limits.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/gltf/gltf_model.hpp"

namespace quadrel {
namespace {

constexpr float kTallestModelled = 50;

Path findModel(const GrowthSettings& growth, const Path& folder, const Path& builtIn) {
  for (const Path& place : {folder, builtIn})
    if (Path path = modelIn(place, growth.model); !path.empty()) return path;
  std::vector<std::string> names;
  for (const Path& file : isFolder(builtIn) ? listFolder(builtIn) : std::vector<Path>())
    if (isGltfFile(file)) names.push_back(file.stem().string());
  throwFileError(Cause::Unreadable, folder / kBankSettingsFile,
                 "line {}: model \"{}\" is not a file here, nor one of {}", growth.line,
                 growth.model, fmt::join(names, ", "));
}

}  // namespace

Path modelIn(const Path& folder, const std::string& name) {
  for (const char* extension : {"", ".glb", ".gltf"}) {
    Path path = findIn(folder, name + extension);
    if (std::error_code absent; is_regular_file(path, absent)) return path;
  }
  return {};
}

std::vector<Path> modelFilesUnder(const Path& path, int depth) {
  std::vector<Path> files;
  if (isFolder(path)) {
    for (const Path& entry : depth > 0 ? listFolder(path) : std::vector<Path>())
      std::ranges::copy(modelFilesUnder(entry, depth - 1), std::back_inserter(files));
  } else if (isGltfFile(path)) {
    try {
      if (extensionOf(path) == ".gltf") files = listGltfExternalFiles(path);
    } catch (const Error&) {
      files.clear();  // If the bank uses it, reading it as a plant will say what is wrong.
    }
    files.push_back(path);
  }
  return files;
}

BankPlants::BankPlants(const BankSettings& settings, const Path& directory, const Path& builtIn)
    : settingsFile_(directory / kBankSettingsFile) {
  std::vector<PlantFile*> plants;  // Parallel to `files_`, until the side files are appended.
  for (const MaterialSettings& material : settings.materials) {
    for (const GrowthSettings& growth : material.growths) {
      if (models_.contains(growth.model)) continue;
      files_.push_back(findModel(growth, directory, builtIn));
      plants.push_back(&models_[growth.model]);
    }
  }
  checkCountLimit(settingsFile_, plants.size(), limits::kPlantModels, "plant models");
  parallelFor(static_cast<int>(plants.size()), [&](int i) {
    *plants[i] = readPlantModel(files_[i]);
    plants[i]->model->builtIn = files_[i].parent_path() == builtIn;
  });
  size_t imageCount = 0;
  for (const PlantFile* plant : plants) {
    imageCount += plant->model->pictures.size();
    files_.insert(files_.end(), plant->sideFiles.begin(), plant->sideFiles.end());
  }
  checkCountLimit(settingsFile_, imageCount, limits::kPlantPictures,
                  "materials in the plant models");
}

std::vector<Growth> BankPlants::makeGrowths(const MaterialSettings& material) const {
  std::vector<Growth> growths;
  for (const GrowthSettings& settings : material.growths) {
    const PlantFile& file = models_.at(settings.model);
    Growth& growth = growths.emplace_back(settings.values);
    growth.model = file.model;
    if (!settings.height && file.height > kTallestModelled) {
      throwFileError(
          Cause::Malformed, settingsFile_,
          "line {}: {} is {:.0f} units tall, which are unlikely to be metres; give its size",
          settings.line, file.model->name, file.height);
    }
    growth.height = settings.height.value_or(file.height * glm::vec2(0.8F, 1.2F));
    // Without a density, they stand about their own extent apart.
    growth.density =
        settings.density.value_or(std::min(100 / (growth.extent() * growth.extent()), 1e3F));
    if (const std::optional<std::string> problem = problemWith(growths))
      throwFileError(Cause::Malformed, settingsFile_, "line {}: {}", settings.line, *problem);
  }
  return growths;
}

}  // namespace quadrel

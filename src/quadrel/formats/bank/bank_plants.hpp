// The plants that a bank's settings name.
#pragma once

#include <map>

#include "quadrel/formats/bank/bank_settings.hpp"

namespace quadrel {

struct PlantFile {
  std::shared_ptr<PlantModel> model;
  float height = 0;             ///< As modelled, in metres.
  std::vector<Path> sideFiles;  ///< The buffers and pictures that it needed.
};

/// Reads a glTF model as a plant. It stands on its origin if that is at its foot, and otherwise on
/// its lowest point.
PlantFile readPlantModel(const Path& path);

/// The file in a folder that has this name, with or without its extension; or an empty path.
Path modelIn(const Path& folder, const std::string& name);

/// A model and the files that it needs; or for a folder those of each model in it, to this depth.
std::vector<Path> modelFilesUnder(const Path& path, int depth = 3);

class BankPlants {
 public:
  /// Reads each model once: from the bank's `directory`, or by name from the `builtIn` one.
  BankPlants(const BankSettings& settings, const Path& directory, const Path& builtIn);

  /// Throws if they cannot grow together.
  std::vector<Growth> makeGrowths(const MaterialSettings& material) const;
  /// Every file that was read.
  const std::vector<Path>& getFiles() const { return files_; }

 private:
  Path settingsFile_;
  std::map<std::string, PlantFile> models_;  ///< By the name in the settings.
  std::vector<Path> files_;
};

}  // namespace quadrel

#include "quadrel/formats/terrain/terrain_description.hpp"

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/json.hpp"

namespace quadrel {

TerrainDescription::TerrainDescription(const Path& terrainDirectory) : directory(terrainDirectory) {
  try {
    json = readJsonFile(directory / kTerrainFile);
    size = {getNumber("width", 2, limits::kImageSide), getNumber("height", 2, limits::kImageSide)};
    if (json.value("generator", "") == "Quadrel") checksums = json.value("files", FileChecksums());
  } catch (const nlohmann::json::exception& exception) {
    throw makeError(exception);
  }
  std::erase_if(checksums,
                [](const auto& file) { return Path(file.first).filename() != file.first; });
}

Error TerrainDescription::makeError(std::string_view message) const {
  return fileError(Cause::Malformed, directory / kTerrainFile, message);
}

Error TerrainDescription::makeError(const nlohmann::json::exception& exception) const {
  const std::string_view message = exception.what();
  return makeError(message.substr(message.find(' ') + 1));
}

double TerrainDescription::getNumber(const char* key, double min, double max) const {
  const auto found = json.find(key);
  if (found == json.end() || !found->is_number() || *found < min || *found > max)
    throw makeError(fmt::format("{} must be a number from {} to {}", key, min, max));
  return *found;
}

Path TerrainDescription::getPath(const nlohmann::json& name) const {
  return directory / Path(name.get<std::string>()).filename();
}

bool TerrainDescription::isEdited(const Path& path) const {
  const auto found = checksums.find(path.filename().string());
  std::error_code absent;
  if (found == checksums.end() || !exists(path, absent)) return false;
  const auto [entry, isNew] = editedCache_.try_emplace(path);
  if (isNew) entry->second = computeFileChecksum(path) != found->second;
  return entry->second;
}

}  // namespace quadrel

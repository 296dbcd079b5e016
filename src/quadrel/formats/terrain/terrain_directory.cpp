#include "quadrel/formats/terrain/terrain_directory.hpp"

#include "quadrel/formats/terrain/terrain_description.hpp"

namespace quadrel {

FileChecksums readTerrainChecksums(const Path& directory) {
  if (std::error_code absent; !is_regular_file(directory / kTerrainFile, absent)) return {};
  try {
    return TerrainDescription(directory).checksums;
  } catch (const Error&) {
    return {};
  }
}

TerrainDirectory::TerrainDirectory(Path directory) : directory_(std::move(directory)) {
  std::error_code error;
  if (exists(directory_, error) && !isFolder(directory_))
    throw fileError(Cause::Unwritable, directory_,
                    "this is a file, and a terrain needs a directory");
  for (Path path = directory_; path.has_relative_path() && !exists(path, error);
       path = path.parent_path())
    createdDirectories_.push_back(path);
  create_directories(directory_, error);
  if (error) throw fileError(Cause::Unwritable, directory_, error.message());
  transaction_.emplace(directory_);
  oldChecksums_ = readTerrainChecksums(directory_);
  transaction_->addKnownOutputs(oldChecksums_);
}

TerrainDirectory::~TerrainDirectory() {
  transaction_.reset();
  std::error_code ignored;
  for (const Path& path : createdDirectories_) std::filesystem::remove(path, ignored);
}

std::string TerrainDirectory::addFile(const std::string& name, std::span<const uint8_t> bytes) {
  AtomicFile& file = transaction_->addFile(directory_ / name);
  file.write(bytes);
  file.close();
  newChecksums_[name] = file.checksum();
  return name;
}

Notices TerrainDirectory::commit(std::string_view description, const Notices& warnings) {
  // It is renamed first, so that an interrupted first export is recognised as a terrain.
  transaction_->addFile(directory_ / kTerrainFile).write(description);
  Notices notices = transaction_->commit(warnings);
  createdDirectories_.clear();
  std::error_code ignored;
  for (const auto& [name, checksum] : oldChecksums_) {
    if (!newChecksums_.contains(name) && computeFileChecksum(directory_ / name) == checksum)
      std::filesystem::remove(directory_ / name, ignored);
  }
  return notices;
}

}  // namespace quadrel

// The output directory of a terrain export.
#pragma once

#include <optional>

#include "quadrel/formats/export_transaction.hpp"

namespace quadrel {

inline constexpr const char* kTerrainFile = "terrain.json";

/// The checksums under "files" in the `terrain.json` of `directory`. There are none if that file is
/// absent or not Quadrel's.
FileChecksums readTerrainChecksums(const Path& directory);

/// Creates the directory, and removes it again unless `commit` succeeds.
class TerrainDirectory {
 public:
  explicit TerrainDirectory(Path directory);
  TerrainDirectory(const TerrainDirectory&) = delete;
  TerrainDirectory& operator=(const TerrainDirectory&) = delete;
  ~TerrainDirectory();

  /// Returns `name`.
  std::string addFile(const std::string& name, std::span<const uint8_t> bytes);
  const FileChecksums& checksums() const { return newChecksums_; }
  /// Writes `description` as `terrain.json`, and removes the unmodified files of the previous
  /// export that this one does not replace. Returns what `ExportTransaction::commit` does.
  Notices commit(std::string_view description, const Notices& warnings);

 private:
  Path directory_;
  std::vector<Path> createdDirectories_;  ///< Innermost first.
  FileChecksums oldChecksums_;
  FileChecksums newChecksums_;
  std::optional<ExportTransaction> transaction_;
};

}  // namespace quadrel

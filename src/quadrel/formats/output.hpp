// Atomic replacement of one file, and temporary directories.
#pragma once

#include <span>

#include "quadrel/base/platform/system.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

/// Continues the CRC-32 `checksum` over `bytes`. It equals zlib's, and starts from 0.
uint32_t computeChecksum(std::span<const uint8_t> bytes, uint32_t checksum = 0);
/// The CRC-32 of a file. It is 0 if the file is absent or empty.
uint32_t computeFileChecksum(const Path& path);

/// Returns a hidden path in `directory` that no other call or process gets.
Path makeTemporaryPath(const Path& directory, std::string_view extension = ".tmp");
bool isTemporaryPath(const Path& path, std::string_view extension = ".tmp");
std::vector<Path> findTemporaryFiles(const Path& directory, std::string_view extension);
/// The extension of the journals that `ExportTransaction` writes.
inline constexpr std::string_view kJournalExtension = ".journal";

/// Writes beside `path` under a temporary name. Until `commit`, any file at `path` is untouched,
/// and destruction removes what was written. A symbolic link is followed, even to a new file.
class AtomicFile {
 public:
  /// With `sweep`, it also removes the temporary files that killed processes left in the directory.
  explicit AtomicFile(Path path, bool sweep = true);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  const Path& path() const { return path_; }
  /// The CRC-32 of the bytes written so far.
  uint32_t checksum() const { return checksum_; }
  void write(std::span<const uint8_t> bytes);
  void write(std::string_view text);
  /// Ends the writing, and syncs it. Committing does this too.
  void close();
  void commit();

 private:
  friend class ExportTransaction;

  void require(std::error_code error) const;
  void renameToTarget();

  Path path_;
  Path target_;  ///< `path_`, with symbolic links followed.
  Path temporary_;
  platform::LockedFile file_;
  uint32_t checksum_ = 0;
};

/// A new folder among the system's temporary files, removed at the end with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const Path& folder() const { return folder_; }
  Path operator/(const Path& name) const { return folder_ / name; }

 private:
  Path folder_;
};

}  // namespace quadrel

// The commit step of every exporter.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "quadrel/base/notices.hpp"
#include "quadrel/formats/output.hpp"

namespace quadrel {

/// The CRC-32 of each file, by its path relative to the export's directory.
using FileChecksums = std::map<std::string, uint32_t>;

/// Whether a commit updates the directory's hidden `.quadrel-export` file, which lists the
/// checksum of each output. A file that still has its checksum is unmodified output.
enum class Manifest : uint8_t { Update, Keep };

/// Replaces a set of files all together or not at all, and loses none of the user's work: an
/// existing file that is not unmodified output is kept as `NAME.previous.EXT`, or with a number
/// too.
class ExportTransaction {
 public:
  /// Every file of the transaction is in or beneath `directory`.
  explicit ExportTransaction(Path directory);

  /// With `replaceable`, the caller knows that any file at `path` need not be kept. The reference
  /// stays valid. Close each file of a large set, to spare descriptors.
  AtomicFile& addFile(const Path& path, bool replaceable = false);
  /// Marks files with these checksums as unmodified output, as the manifest does.
  void addKnownOutputs(const FileChecksums& checksums);

  /// Renames the files in the reverse of the order they were added in, and returns the exporter's
  /// `warnings` followed by one for each file that was kept. If the process is killed among the
  /// renames, a journal remains for `recoverInterruptedExports`.
  Notices commit(Notices warnings = {}, Manifest manifest = Manifest::Update);

 private:
  struct Entry {
    Entry(const Path& path, bool sweep, bool isReplaceable)
        : file(path, sweep), replaceable(isReplaceable) {}

    AtomicFile file;
    bool replaceable;
    uint32_t oldChecksum = 0;
    Path rollbackPath;  ///< A second name for the old file, or empty if there is none.
  };

  std::string getRelativeName(const Entry& entry) const;
  void updateManifest();
  void writeJournal(const Path& path) const;

  Path directory_;
  FileChecksums knownOutputs_;
  std::deque<Entry> entries_;
  std::set<Path> sweptDirectories_;
};

/// Finishes the renames of any transaction in `directory` whose process was killed.
void recoverInterruptedExports(const Path& directory);

/// Whether `path` has the name that a transaction gives to a file that it keeps.
bool isPreviousVersion(const Path& path);

}  // namespace quadrel

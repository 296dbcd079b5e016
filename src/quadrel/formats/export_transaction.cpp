#include "quadrel/formats/export_transaction.hpp"

#include <fstream>
#include <iomanip>
#include <sstream>

#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestName = ".quadrel-export";
constexpr std::string_view kPreviousSuffix = ".previous";

/// Each line is a checksum in hexadecimal, a space and a relative path.
FileChecksums readManifest(const Path& directory) {
  FileChecksums checksums;
  std::ifstream stream(directory / kManifestName, std::ios::binary);
  uint32_t checksum = 0;
  for (std::string name; std::getline((stream >> std::hex >> checksum).ignore(), name);)
    checksums[name] = checksum;
  return checksums;
}

/// Gives a file a second name, or a copy where the file system has no hard links.
std::error_code linkOrCopyFile(const Path& source, const Path& destination) {
  std::error_code error;
  fs::create_hard_link(source, destination, error);
  if (error && error != std::errc::file_exists) fs::copy_file(source, destination, error);
  return error;
}

/// Links or copies the file `target` to the first unused `.previous` name of `path`.
Path keepPreviousVersion(const Path& path, const Path& target) {
  for (int number = 1;; ++number) {
    Path previous = Path(path).replace_extension(
        fmt::format("{}{}{}", kPreviousSuffix, number > 1 ? fmt::format("-{}", number) : "",
                    path.extension().string()));
    const std::error_code error = linkOrCopyFile(target, previous);
    if (!error) return previous;
    if (error != std::errc::file_exists)
      throw fileError(Cause::Unwritable, previous, error.message());
  }
}

bool isNonEmptyFile(const Path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent) && !fs::is_empty(path, absent);
}

}  // namespace

ExportTransaction::ExportTransaction(Path directory) : directory_(std::move(directory)) {
  recoverInterruptedExports(directory_);
  knownOutputs_ = readManifest(directory_);
}

AtomicFile& ExportTransaction::addFile(const Path& path, bool replaceable) {
  return entries_.emplace_back(path, sweptDirectories_.insert(folderOf(path)).second, replaceable)
      .file;
}

void ExportTransaction::addKnownOutputs(const FileChecksums& checksums) {
  for (const auto& [name, checksum] : checksums) knownOutputs_[name] = checksum;
}

std::string ExportTransaction::getRelativeName(const Entry& entry) const {
  return entry.file.path()
      .lexically_normal()
      .lexically_relative(directory_.lexically_normal())
      .generic_string();
}

void ExportTransaction::updateManifest() {
  // It is read again, since another process may have exported to this directory meanwhile.
  FileChecksums checksums = readManifest(directory_);
  std::erase_if(checksums, [&](const auto& output) {
    return !isNonEmptyFile(directory_ / pathNamed(output.first));
  });
  for (const Entry& entry : entries_) checksums[getRelativeName(entry)] = entry.file.checksum();
  std::string text;
  for (const auto& [name, checksum] : checksums) text += fmt::format("{:08x} {}\n", checksum, name);
  addFile(directory_ / kManifestName, true).write(text);
}

void ExportTransaction::writeJournal(const Path& path) const {
  std::ostringstream text;
  for (const Entry& entry : entries_) {
    text << std::quoted(getRelativeName(entry)) << ' '
         << std::quoted(entry.file.temporary_.filename().string()) << ' ' << entry.oldChecksum
         << '\n';
  }
  AtomicFile journal(path, false);
  journal.write(text.view());
  journal.commit();
}

Notices ExportTransaction::commit(Notices warnings, Manifest manifest) {
  if (entries_.empty()) return warnings;
  const bool needsJournal = entries_.size() > 1;
  if (manifest == Manifest::Update) updateManifest();
  for (Entry& entry : entries_) entry.file.close();

  std::vector<Path> previousVersions;
  const Path journalPath = makeTemporaryPath(directory_, kJournalExtension);
  platform::LockedFile journalLock;
  size_t pendingCount = entries_.size();
  std::error_code ignored;
  const auto removeTemporaryFiles = [&] {
    for (const Entry& entry : entries_) fs::remove(entry.rollbackPath, ignored);
  };
  try {
    for (Entry& entry : entries_) {
      const AtomicFile& file = entry.file;
      if (!fs::exists(file.target_, ignored)) continue;
      entry.oldChecksum = computeFileChecksum(file.target_);
      if (entries_.size() > 1) {
        entry.rollbackPath = makeTemporaryPath(file.target_.parent_path());
        file.require(linkOrCopyFile(file.target_, entry.rollbackPath));
      }
      const auto known = knownOutputs_.find(getRelativeName(entry));
      if (entry.replaceable || !isNonEmptyFile(file.target_) ||
          entry.oldChecksum == file.checksum() ||
          (known != knownOutputs_.end() && entry.oldChecksum == known->second))
        continue;
      previousVersions.push_back(keepPreviousVersion(file.path(), file.target_));
      addFileNotice(warnings, file.path(), "the file that was there is kept as {}",
                    previousVersions.back().filename().string());
    }
    if (needsJournal) {
      writeJournal(journalPath);
      journalLock = {journalPath, platform::LockedFile::Mode::Existing, ignored};
    }
    for (; pendingCount > 0; --pendingCount) entries_[pendingCount - 1].file.renameToTarget();
  } catch (...) {
    fs::remove(journalPath, ignored);
    for (size_t index = pendingCount; index < entries_.size(); ++index) {
      const Entry& entry = entries_[index];
      if (entry.rollbackPath.empty()) {
        fs::remove(entry.file.target_, ignored);
      } else {
        ignored = platform::replaceFile(entry.rollbackPath, entry.file.target_);
      }
    }
    for (const Path& path : previousVersions) fs::remove(path, ignored);
    removeTemporaryFiles();
    throw;
  }
  for (const Path& directory : sweptDirectories_) platform::syncFolder(directory);
  fs::remove(journalPath, ignored);
  removeTemporaryFiles();
  return warnings;
}

void recoverInterruptedExports(const Path& directory) {
  for (const Path& journalPath : findTemporaryFiles(directory, kJournalExtension)) {
    std::error_code error;
    const platform::LockedFile lock(journalPath, platform::LockedFile::Mode::Existing, error);
    if (!lock) continue;  // Its process is still renaming.
    std::ifstream journal(journalPath, std::ios::binary);
    std::string name;
    std::string temporaryName;
    for (uint32_t oldChecksum = 0;
         journal >> std::quoted(name) >> std::quoted(temporaryName) >> oldChecksum;) {
      const Path path = directory / pathNamed(name);
      const Path target = platform::realPath(path, error);
      const Path temporary = target.parent_path() / pathNamed(temporaryName).filename();
      if (!isTemporaryPath(temporary) || !fs::exists(temporary, error)) continue;
      // The user may have edited the old file since the kill.
      if (isNonEmptyFile(target) && computeFileChecksum(target) != oldChecksum)
        keepPreviousVersion(path, target);
      error = platform::replaceFile(temporary, target);
      if (error) throw fileError(Cause::Unwritable, path, error.message());
    }
    journal.close();
    platform::syncFolder(directory);
    fs::remove(journalPath, error);
  }
}

bool isPreviousVersion(const Path& path) {
  const std::string suffix = path.stem().extension().string();
  return suffix.substr(0, suffix.find('-')) == kPreviousSuffix;
}

}  // namespace quadrel

#include "quadrel/formats/output.hpp"

#include <fmt/format.h>
#include <isa-l/crc.h>

#include <atomic>
#include <charconv>
#include <fstream>
#include <random>

namespace quadrel {
namespace {

namespace fs = std::filesystem;
using platform::LockedFile;

constexpr std::string_view kTemporaryPrefix = ".quadrel-";

/// A file is abandoned if its process has ended and no process on another machine holds its lock.
void removeAbandonedFiles(const Path& directory) {
  // Recovery needs the files that a journal lists.
  if (!findTemporaryFiles(directory, kJournalExtension).empty()) return;
  for (const Path& path : findTemporaryFiles(directory, ".tmp")) {
    const std::string name = path.filename().string();
    int processId = 0;
    if (*std::from_chars(&name[kTemporaryPrefix.size()], &name.back(), processId).ptr != '-' ||
        platform::isRunning(processId))
      continue;
    std::error_code ignored;
    if (const LockedFile lock(path, LockedFile::Mode::Existing, ignored); lock)
      fs::remove(path, ignored);
  }
}

}  // namespace

uint32_t computeChecksum(std::span<const uint8_t> bytes, uint32_t checksum) {
  return crc32_gzip_refl(checksum, bytes.data(), bytes.size());
}

uint32_t computeFileChecksum(const Path& path) {
  if (std::error_code absent; !fs::is_regular_file(path, absent)) return 0;
  std::vector<uint8_t> buffer(1 << 18);
  uint32_t checksum = 0;
  for (std::ifstream stream(path, std::ios::binary); stream;) {
    stream.read(reinterpret_cast<char*>(buffer.data()), std::ssize(buffer));
    checksum = computeChecksum(std::span(buffer).first(stream.gcount()), checksum);
  }
  return checksum;
}

Path makeTemporaryPath(const Path& directory, std::string_view extension) {
  static std::atomic<int> count = 0;
  return directory /
         fmt::format("{}{}-{}{}", kTemporaryPrefix, platform::processId(), count++, extension);
}

bool isTemporaryPath(const Path& path, std::string_view extension) {
  const std::string name = path.filename().string();
  return name.starts_with(kTemporaryPrefix) && name.ends_with(extension);
}

std::vector<Path> findTemporaryFiles(const Path& directory, std::string_view extension) {
  std::vector<Path> paths;
  std::error_code ignored;
  for (fs::directory_iterator entry(directory, ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    if (isTemporaryPath(entry->path(), extension)) paths.push_back(entry->path());
  }
  return paths;
}

AtomicFile::AtomicFile(Path path, bool sweep) : path_(std::move(path)) {
  std::error_code error;
  target_ = platform::realPath(path_, error);
  require(error);
  const fs::file_status existing = fs::status(target_, error);
  if (fs::exists(existing)) {
    if (!fs::is_regular_file(existing))
      throw fileError(Cause::Unwritable, path_, "this is not a regular file");
    require(platform::writeAccess(target_));
  }
  if (sweep) removeAbandonedFiles(target_.parent_path());
  do {
    temporary_ = makeTemporaryPath(target_.parent_path());
    file_ = LockedFile(temporary_, LockedFile::Mode::New, error);
  } while (error == std::errc::file_exists);
  require(error);
  if (fs::exists(existing))
    fs::permissions(temporary_, existing.permissions() & fs::perms::all, error);
}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void AtomicFile::require(std::error_code error) const {
  if (error) throw fileError(Cause::Unwritable, path_, error.message());
}

void AtomicFile::write(std::span<const uint8_t> bytes) {
  require(file_.write(bytes));
  checksum_ = computeChecksum(bytes, checksum_);
}

void AtomicFile::write(std::string_view text) {
  write({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

void AtomicFile::close() {
  if (file_) require(std::exchange(file_, {}).sync());
}

void AtomicFile::renameToTarget() {
  require(platform::replaceFile(temporary_, target_));
  temporary_.clear();
}

void AtomicFile::commit() {
  close();
  renameToTarget();
  platform::syncFolder(target_.parent_path());
}

ScratchFolder::ScratchFolder() {
  std::error_code error;
  do {
    folder_ = fs::temp_directory_path() / fmt::format("quadrel-{:08x}", std::random_device()());
  } while (!fs::create_directory(folder_, error) && (!error || error == std::errc::file_exists));
  if (error) throw fileError(Cause::Unwritable, folder_, error.message());
  fs::permissions(folder_, fs::perms::owner_all, error);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

}  // namespace quadrel

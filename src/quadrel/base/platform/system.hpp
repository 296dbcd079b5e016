// The operating system's calls that the standard library lacks.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <system_error>
#include <utility>
#include <vector>

namespace quadrel::platform {

/// An open file, with a lock that other processes see until it is closed or its process dies.
class LockedFile {
 public:
  enum class Mode : uint8_t { New, Existing, Either };

  LockedFile() = default;
  /// Stays closed, and sets `error`, if the file cannot be opened or another holds its lock.
  LockedFile(const std::filesystem::path& path, Mode mode, std::error_code& error);
  LockedFile(LockedFile&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
  LockedFile& operator=(LockedFile&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~LockedFile();

  explicit operator bool() const { return handle_ != -1; }
  std::error_code write(std::span<const uint8_t> bytes) const;
  /// Returns once what was written would last through a power cut.
  std::error_code sync() const;

 private:
  intptr_t handle_ = -1;
};

/// Renames a file in one step, over any that has the new name.
std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);
/// Makes new names in a folder last through a power cut.
void syncFolder(const std::filesystem::path& folder);
/// The absolute path that a path leads to, with links followed, whether or not it exists yet.
std::filesystem::path realPath(const std::filesystem::path& path, std::error_code& error);
/// Why this user may not write a file, if not.
std::error_code writeAccess(const std::filesystem::path& path);
bool canList(const std::filesystem::path& folder);
/// The tops of the file system, where there is more than one.
std::vector<std::filesystem::path> drives();
/// Empty if the user has none.
std::filesystem::path homeFolder();

/// How many threads of this process can run at once.
int coreCount();
int processId();
bool isRunning(int process);
size_t peakMemoryBytes();
/// Hints about memory that has not been touched yet. Only Linux takes them.
void preferHugePages(std::span<char> memory);
void provideMemory(std::span<char> memory);
bool errorsGoToTerminal();

/// For a program's start. A write past the user's limit on file sizes then fails, rather than end
/// the process, and a console shows UTF-8.
void prepareProcess();
/// Closes the console that Windows opens for a program that is started with a click.
void leaveOwnConsole();
/// Tells the user why the program ends, in a message box if there is no console left to do so.
void reportFailure(const char* message);

}  // namespace quadrel::platform

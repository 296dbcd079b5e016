#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "quadrel/base/platform/system.hpp"

namespace quadrel::platform {
namespace {

std::error_code errorUnless(bool succeeded) {
  return succeeded ? std::error_code() : std::error_code(errno, std::generic_category());
}

}  // namespace

LockedFile::LockedFile(const std::filesystem::path& path, Mode mode, std::error_code& error) {
  const int creation = mode == Mode::New ? O_CREAT | O_EXCL : mode == Mode::Either ? O_CREAT : 0;
  handle_ = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK | creation, 0666);
  // A file system without locks is still written to.
  error = errorUnless(handle_ >= 0 && (flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0 ||
                                       errno != EWOULDBLOCK));
  if (error) *this = {};
}

LockedFile::~LockedFile() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

std::error_code LockedFile::write(std::span<const uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errorUnless(false);
    bytes = bytes.subspan(std::max<ssize_t>(written, 0));
  }
  return {};
}

std::error_code LockedFile::sync() const {
#ifdef __APPLE__
  // Its fsync leaves the data in the drive's cache.
  if (fcntl(static_cast<int>(handle_), F_FULLFSYNC) == 0) return {};
#endif
  return errorUnless(fsync(static_cast<int>(handle_)) == 0);
}

std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to) {
  return errorUnless(std::rename(from.c_str(), to.c_str()) == 0);
}

void syncFolder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

std::filesystem::path realPath(const std::filesystem::path& path, std::error_code& error) {
  // `weakly_canonical` does not follow a link to a file that is yet to be made.
  constexpr int kMostLinks = 40;
  std::filesystem::path target = absolute(path, error);
  std::error_code absent;
  for (int links = 0; links < kMostLinks && is_symlink(target, absent); ++links)
    target = target.parent_path() / read_symlink(target, absent);
  return error ? target : weakly_canonical(target, error);
}

std::error_code writeAccess(const std::filesystem::path& path) {
  return errorUnless(access(path.c_str(), W_OK) == 0);
}

bool canList(const std::filesystem::path& folder) {
  return access(folder.c_str(), R_OK | X_OK) == 0;
}

std::vector<std::filesystem::path> drives() { return {}; }

std::filesystem::path homeFolder() {
  const char* folder = std::getenv("HOME");
  return folder != nullptr ? folder : "";
}

int coreCount() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

int processId() { return getpid(); }
bool isRunning(int process) { return process > 0 && (kill(process, 0) == 0 || errno == EPERM); }

size_t peakMemoryBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return static_cast<size_t>(usage.ru_maxrss);
#else
  return static_cast<size_t>(usage.ru_maxrss) * 1024;
#endif
}

void preferHugePages([[maybe_unused]] std::span<char> memory) {
#if defined(__linux__) && defined(MADV_HUGEPAGE)
  madvise(memory.data(), memory.size(), MADV_HUGEPAGE);
#endif
}

void provideMemory([[maybe_unused]] std::span<char> memory) {
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
  madvise(memory.data(), memory.size(), MADV_POPULATE_WRITE);
#endif
}

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }
void prepareProcess() { std::signal(SIGXFSZ, SIG_IGN); }
void leaveOwnConsole() {}
void reportFailure(const char* message) { std::fprintf(stderr, "quadrel: %s\n", message); }

}  // namespace quadrel::platform

// Text in `char` is UTF-8 here too, by the program's manifest.
#include <windows.h>
// This needs windows.h first.
#include <psapi.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "quadrel/base/platform/system.hpp"

namespace quadrel::platform {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

bool consoleWasLeft = false;

std::error_code errorUnless(bool succeeded) {
  if (succeeded) return {};
  return {static_cast<int>(GetLastError()), std::system_category()};
}

HANDLE handleOf(intptr_t number) { return reinterpret_cast<HANDLE>(number); }

/// A file or folder that exists, open without keeping anyone else from it.
struct Opened {
  const HANDLE handle;

  Opened(const std::filesystem::path& path, DWORD access)
      : handle(CreateFileW(path.c_str(), access, kShareAll, nullptr, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS, nullptr)) {}
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;
  ~Opened() {
    if (*this) CloseHandle(handle);
  }
  explicit operator bool() const { return handle != INVALID_HANDLE_VALUE; }
};

/// Empty if there is no such file, or its file system cannot say.
std::wstring finalPathOf(const std::filesystem::path& path) {
  const Opened file(path, 0);
  if (!file) return {};
  std::wstring name(GetFinalPathNameByHandleW(file.handle, nullptr, 0, 0) + 1, L'\0');
  name.resize(
      GetFinalPathNameByHandleW(file.handle, name.data(), static_cast<DWORD>(name.size()), 0));
  if (name.starts_with(LR"(\\?\UNC\)")) return L"\\" + name.substr(7);
  return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

}  // namespace

// The lock is that nobody else may open the file to write.
LockedFile::LockedFile(const std::filesystem::path& path, Mode mode, std::error_code& error) {
  const DWORD creation = mode == Mode::New      ? CREATE_NEW
                         : mode == Mode::Either ? OPEN_ALWAYS
                                                : OPEN_EXISTING;
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                  nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
  error = errorUnless(file != INVALID_HANDLE_VALUE);
  handle_ = reinterpret_cast<intptr_t>(file);
}

LockedFile::~LockedFile() {
  if (*this) CloseHandle(handleOf(handle_));
}

std::error_code LockedFile::write(std::span<const uint8_t> bytes) const {
  for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written)) {
    const auto count = static_cast<DWORD>(std::min<size_t>(bytes.size(), 1 << 24));
    if (!WriteFile(handleOf(handle_), bytes.data(), count, &written, nullptr))
      return errorUnless(false);
  }
  return {};
}

std::error_code LockedFile::sync() const {
  return errorUnless(FlushFileBuffers(handleOf(handle_)));
}

// Virus scanners and indexers hold a new file for a moment, and it cannot move until they let go.
std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to) {
  for (DWORD milliseconds = 1;; milliseconds *= 2) {
    const std::error_code error = errorUnless(
        MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
    const bool isHeld =
        error.value() == ERROR_SHARING_VIOLATION || error.value() == ERROR_ACCESS_DENIED;
    if (!isHeld || milliseconds > 512) return error;
    Sleep(milliseconds);
  }
}

void syncFolder(const std::filesystem::path& /*folder*/) {}  // `replaceFile` writes through.

std::filesystem::path realPath(const std::filesystem::path& path, std::error_code& error) {
  std::filesystem::path whole = std::filesystem::absolute(path, error).lexically_normal();
  if (const std::wstring name = finalPathOf(whole); !name.empty()) return name;
  if (error || !whole.has_relative_path()) return whole;
  return realPath(whole.parent_path(), error) / whole.filename();
}

std::error_code writeAccess(const std::filesystem::path& path) {
  const Opened file(path, GENERIC_WRITE);
  return errorUnless(static_cast<bool>(file));
}

bool canList(const std::filesystem::path& folder) {
  return static_cast<bool>(Opened(folder, FILE_LIST_DIRECTORY));
}

std::vector<std::filesystem::path> drives() {
  std::vector<std::filesystem::path> roots;
  const DWORD present = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((present >> (letter - 'A') & 1) != 0) roots.emplace_back(std::string{letter, ':', '\\'});
  }
  return roots;
}

std::filesystem::path homeFolder() {
  const wchar_t* folder = _wgetenv(L"USERPROFILE");
  return folder != nullptr ? folder : L"";
}

int coreCount() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }
int processId() { return static_cast<int>(GetCurrentProcessId()); }

bool isRunning(int process) {
  const HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
  if (handle == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
  const bool running = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
  CloseHandle(handle);
  return running;
}

size_t peakMemoryBytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

void preferHugePages(std::span<char> /*memory*/) {}
void provideMemory(std::span<char> /*memory*/) {}

bool errorsGoToTerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void prepareProcess() {
  static const UINT codePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(codePage); });
  const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(errors, &mode))
    SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void leaveOwnConsole() {
  DWORD process = 0;
  if (!errorsGoToTerminal() || GetConsoleProcessList(&process, 1) != 1) return;
  for (std::FILE* stream : {stdout, stderr}) std::freopen("NUL", "w", stream);
  consoleWasLeft = FreeConsole() != 0;
}

void reportFailure(const char* message) {
  std::fprintf(stderr, "quadrel: %s\n", message);
  if (consoleWasLeft) MessageBoxA(nullptr, message, "Quadrel", MB_ICONERROR);
}

}  // namespace quadrel::platform

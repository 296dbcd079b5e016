// What every fuzzer shares. Each defines `exercise`, which may throw an `Error` and nothing else.
#pragma once

#include <cstdlib>
#include <fstream>
#include <span>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel::fuzz {

void exercise(std::span<const uint8_t> input);

/// Writes into a folder that lasts as long as the process.
inline Path scratchFile(const Path& name, std::span<const uint8_t> bytes) {
  static const struct Folder {
    std::string path = std::filesystem::temp_directory_path() / "quadrel-fuzz-XXXXXX";
    Folder() {
      if (mkdtemp(path.data()) == nullptr) std::abort();
    }
    ~Folder() {
      std::error_code ignored;
      std::filesystem::remove_all(path, ignored);
    }
  } folder;
  Path path = folder.path / name;
  std::filesystem::remove(path);
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  return path;
}

}  // namespace quadrel::fuzz

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  quadrel::withThreads(1, [&] {
    try {
      quadrel::fuzz::exercise({data, size});
    } catch (const quadrel::Error&) {
    }
  });
  return 0;
}

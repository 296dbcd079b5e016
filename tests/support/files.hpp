// Scratch folders and the built-in art.
#pragma once

#include <cstdlib>
#include <fstream>

#include "quadrel/formats/built_in.hpp"
#include "quadrel/formats/output.hpp"
#include "support/check.hpp"
#include "support/data.hpp"

namespace quadrel::test {

struct Scratch : ScratchFolder {
  Path write(const Path& name, std::string_view contents) const {
    Path path = folder() / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << contents;
    return path;
  }
};

/// Some tests need what Windows lacks: `fork`, symbolic links for any user, or a shell that finds
/// other programs to read an export.
#ifdef _WIN32
constexpr bool kOnWindows = true;
#else
constexpr bool kOnWindows = false;
#endif

inline BuiltInArt& builtIn() {
  static BuiltInArt art(QUADREL_SOURCE_DIR "/assets");
  return art;
}

}  // namespace quadrel::test

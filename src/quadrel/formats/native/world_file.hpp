// `.quadrel` files, which hold a whole world. docs/file-formats.md gives the layout.
#pragma once

#include "quadrel/formats/output.hpp"
#include "quadrel/formats/source.hpp"

namespace quadrel {

inline constexpr uint32_t kWorldFileVersion = 3;

/// If this fails or is cancelled, any file at `path` stays as it was.
void writeWorldFile(const World& world, const Path& path, const Progress& progress = {});
/// The same, but it leaves the file to be committed.
void writeWorld(const World& world, AtomicFile& file, const Progress& progress = {});

/// `builtIn` is read only if the file names art of it.
Loaded readWorldFile(const Path& path, BuiltInArt& builtIn, const Progress& progress = {});

}  // namespace quadrel

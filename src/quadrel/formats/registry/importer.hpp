// The registry of input formats. It drives `loadSource`, the Open dialog and dropped files.
#pragma once

#include "quadrel/formats/source.hpp"

namespace quadrel {

/// The field of a `Source` that a file belongs in.
enum class SourceRole : uint8_t { Document, Surface, Bank, Sheet, Ground, Splat, Overlay, Height };

struct Importer {
  std::string name;
  std::string label;                    ///< Its filter in the Open dialog.
  std::vector<std::string> extensions;  ///< In lower case, with dots. A directory has none.
  /// Returns the role of `path` when it is added to `current`.
  SourceRole (*classify)(const Source& current, const Path& path);
  /// Whether `path` has this format. If null, that is so for a file with one of `extensions`.
  bool (*detect)(const Path& path) = nullptr;
  /// Reads `source.document`. It is null for a format that does not hold a whole world.
  Loaded (*readDocument)(const Source& source, BuiltInArt& builtIn,
                         const Progress& progress) = nullptr;
};

/// In the order in which they are tried.
std::span<const Importer> getImporters();
/// `name` must be that of a registered importer.
const Importer& getImporter(std::string_view name);
/// The first importer that detects `path`, or null.
const Importer* findImporter(const Path& path);
/// The same, among those that have `readDocument`. Any other file is read as a `.quadrel` file.
const Importer& selectDocumentImporter(const Path& path);

}  // namespace quadrel

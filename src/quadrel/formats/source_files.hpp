// The files of a source, as a window needs them: dropped on it, or watched for changes.
#pragma once

#include "quadrel/formats/source.hpp"

namespace quadrel {

/// The source that results from dropping a file or folder on `current`. Whatever the newcomer
/// conflicts with is let go. Throws if the file is of no use.
///
/// An image is a sheet if it has the size of one, a height map if it is smooth grey or encodes
/// metres, a map if it has few colours or weights, and otherwise a photograph. A map is an overlay
/// if it has transparent pixels or `current` has sheets. A word in the name decides only between
/// uses that the content allows. A directory is a NeL landscape, height tiles, or a bank.
Source withDroppedFile(Source current, const Path& dropped);

/// The files and folders whose change calls for reading the art again.
std::vector<Path> artFilesOf(const Source& source);

/// Every file that the source is read from, or whose loss would change it.
std::vector<Path> inputFilesOf(const Source& source);

}  // namespace quadrel

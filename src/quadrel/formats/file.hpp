// Whole-file input, and the names of files. Errors name the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "quadrel/base/error.hpp"
#include "quadrel/base/text.hpp"

namespace quadrel {

using Path = std::filesystem::path;

/// An error whose message starts with the file's name.
Error fileError(Cause cause, const Path& path, std::string_view problem);

/// Throws for a folder, a device or an empty file too.
uintmax_t sizeOfFile(const Path& path);
/// Up to `most` bytes from the start. It throws as `sizeOfFile` does.
std::vector<uint8_t> readFile(const Path& path, size_t most = SIZE_MAX);
std::string readText(const Path& path);
/// Up to `count` bytes from the start, or nothing if there is no such file.
std::string startOfFile(const Path& path, size_t count);

/// The extension in lower case, with its dot.
std::string extensionOf(const Path& path);

/// Splits the stem of `path` into lower-case words, at anything but a letter and before a capital
/// that follows a small letter: "SplatMap_02" gives "splat" and "map". A final "map" or "maps" is
/// a word of its own, so "heightmap" gives "height" and "map".
std::vector<std::string> splitFileNameWords(const Path& path);

/// Natural order: "2" comes before "10".
bool comesBefore(std::string_view a, std::string_view b);

bool isFolder(const Path& path);
bool isSameFile(const Path& a, const Path& b);
/// The folder that holds a file, which for a bare name is the working one.
Path folderOf(const Path& file);
/// What a folder holds, without hidden files, in natural order.
std::vector<Path> listFolder(const Path& folder);
/// A path from the text of a file. Where paths must be Unicode, text that is not UTF-8 is Latin-1.
Path pathNamed(const std::string& name);
/// `folder / name` as Windows would find it: in any letter case, and with either slash.
Path findIn(const Path& folder, std::string name);

}  // namespace quadrel

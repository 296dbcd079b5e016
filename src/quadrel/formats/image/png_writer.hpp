#pragma once

#include <glm/ext/vector_uint3_sized.hpp>

#include <functional>

#include "quadrel/art/image.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"
#include "quadrel/formats/output.hpp"

namespace quadrel {

/// Gives the next rows of a picture from row `y` on: at least one, at the picture's full width.
/// Each megabyte of a strip is work for one thread.
using StripSource = std::function<Image(int y)>;

/// Writes a picture of any size, holding only a strip of it at a time. A file at `path` for which
/// `isOwnPng` is false is kept beside the new one, and a notice names it. The result starts with
/// `warnings`.
Notices writePng(const Path& path, int width, int height, const StripSource& source,
                 const Notices& warnings = {});

/// Leaves the file to be committed. It is quicker if told that no tile `repeats` in the picture.
void writePng(AtomicFile& file, int width, int height, const StripSource& source,
              bool repeats = true);
Notices writePng(const Path& path, const Image& image, const Notices& warnings = {});

std::vector<uint8_t> encodePng(const Image& image);
std::vector<uint8_t> encodePng(const Grid<glm::u8vec3>& image);
std::vector<uint8_t> encodePng(const GreyImage& image);
std::vector<uint8_t> encodePng(Grid<uint16_t> levels);

/// Whether a file is as one of these wrote it. Once another program has saved it, it is not.
bool isOwnPng(const Path& path);

}  // namespace quadrel

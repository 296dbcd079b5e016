// Maps as CSV: a rectangle of small whole numbers.
#pragma once

#include "quadrel/art/image.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

/// What Tiled writes for an empty cell.
inline constexpr int kEmptyInCsv = -1;

/// Whether `valueAt(i)` counts up from 0 or 1, for each i below `count`.
template <typename ValueAt>
bool countsUp(int count, const ValueAt& valueAt) {
  for (int i = 1; i < count; ++i)
    if (valueAt(i) != valueAt(0) + i) return false;
  return count > 1 && (valueAt(0) == 0 || valueAt(0) == 1);
}

/// Parses values from -1 to `highest`, separated by commas, semicolons, tabs or spaces. Empty rows,
/// empty columns at either side, comments, quotes and a byte-order mark are ignored. So are column
/// and row numbers that cannot be cells, with a notice. Errors name `path`, the line and the
/// column, and call a value a `noun`.
Grid<int16_t> parseGridCsv(std::string_view text, const Path& path, int highest,
                           std::string_view noun, Notices& notices);

}  // namespace quadrel

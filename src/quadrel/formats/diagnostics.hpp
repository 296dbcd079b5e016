// Formatted errors and notices that start with a file's path. It is separate from `file.hpp`,
// because installed headers do not depend on fmt.
#pragma once

#include <fmt/format.h>

#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

template <typename... Args>
[[noreturn]] void throwFileError(Cause cause, const Path& path, fmt::format_string<Args...> format,
                                 Args&&... args) {
  throw fileError(cause, path, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void addFileNotice(Notices& notices, const Path& path, fmt::format_string<Args...> format,
                   Args&&... args) {
  notices.push_back(path.string() + ": " + fmt::format(format, std::forward<Args>(args)...));
}

/// Throws `Cause::TooLarge` if `count` exceeds `limit`. `noun` is the plural of what is counted.
inline void checkCountLimit(const Path& path, size_t count, size_t limit, std::string_view noun) {
  if (count > limit)
    throwFileError(Cause::TooLarge, path, "{} {}; the limit is {}", count, noun, limit);
}

}  // namespace quadrel

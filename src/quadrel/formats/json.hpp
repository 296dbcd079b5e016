// The entry point for every JSON input.
#pragma once

#include <nlohmann/json.hpp>

#include "quadrel/formats/file.hpp"

namespace quadrel {

/// Copying, comparing and printing a value are recursive, so deeper input overflows the stack.
inline constexpr int kMaxJsonDepth = 128;

/// Throws `Error` for a syntax error, or for nesting deeper than `kMaxJsonDepth`. `path` names the
/// source of `text` in the message.
nlohmann::json parseJson(std::string_view text, const Path& path);

inline nlohmann::json readJsonFile(const Path& path) { return parseJson(readText(path), path); }

}  // namespace quadrel

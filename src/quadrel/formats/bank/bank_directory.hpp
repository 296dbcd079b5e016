#pragma once

#include <optional>

#include "quadrel/art/bank.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

/// Reads a folder of materials, or one picture as a bank of one. `maskFolder` has a subfolder for
/// each built-in edge character, and the built-in plants are in `plants` beside it. `tileSize`
/// overrides that of `bank.toml`.
Bank readBankFolder(const Path& folder, const Path& maskFolder,
                    std::optional<int> tileSize = std::nullopt, Notices* notices = nullptr);

/// Whether a file is a bank's settings, in any letter case.
bool isBankSettingsFile(const Path& path);
/// The pictures and models that a bank's settings name. Others that Quadrel exported are not
/// materials.
std::vector<Path> filesNamedIn(const Path& folder);

}  // namespace quadrel

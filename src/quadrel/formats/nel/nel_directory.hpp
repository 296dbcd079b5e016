// Finding a landscape's files.
#pragma once

#include <map>

#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel::nel {

/// How many levels beneath a folder are searched.
inline constexpr int kDeepestFolder = 8;

bool hasZones(const Path& folder);
/// A `.bank`, or the `.smallbank` that Ryzom ships.
bool isBankFile(const Path& path);

struct LandscapeFiles {
  Path bank;
  std::vector<Path> zones;  ///< In natural order of their names.
};

/// Where a zone has several files, a lit one (`.zonel`) is taken before a welded one (`.zonew`)
/// before a plain one, and then the one nearest to `folder`. A `bank` that is not empty is used
/// instead of the folder's.
LandscapeFiles findLandscape(const Path& folder, const Path& bank, Notices& notices);

/// The pictures beneath a bank's folder. A name from the bank is only ever compared with this list,
/// so it cannot lead anywhere else.
class ImageIndex {
 public:
  explicit ImageIndex(const Path& bank);

  /// The file of that name in any letter case and format, or an empty path. Among several, the one
  /// whose folders agree best. Failing that, the same name with a season: the bank's own if its
  /// name has one, or else the first found of summer, spring, autumn and winter.
  Path find(const std::string& windowsPath) const;

 private:
  std::multimap<std::string, Path> byStem_;
  std::string season_;
};

/// With forward slashes.
Path fromWindows(std::string path);

}  // namespace quadrel::nel

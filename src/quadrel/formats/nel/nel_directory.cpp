#include "quadrel/formats/nel/nel_directory.hpp"

#include <algorithm>
#include <array>

#include "quadrel/base/platform/system.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/export_transaction.hpp"
#include "quadrel/formats/image/image_file.hpp"

namespace quadrel::nel {
namespace {

/// The nearest come first. Links to folders are not followed.
std::vector<Path> filesBeneath(const Path& top) {
  recoverInterruptedExports(top);
  std::vector<Path> files;
  std::vector<Path> folders{top};
  for (int depth = 0; depth < kDeepestFolder; ++depth) {
    std::vector<Path> inner;
    for (const Path& folder : folders) {
      for (Path& entry : listFolder(folder)) {
        std::error_code ignored;
        if (!is_directory(entry, ignored)) {
          if (!isPreviousVersion(entry)) files.push_back(std::move(entry));
        } else if (!is_symlink(entry, ignored) && platform::canList(entry)) {
          inner.push_back(std::move(entry));
        }
      }
    }
    folders = std::move(inner);
  }
  return files;
}

std::string stemOf(const Path& path) { return lowerCase(path.stem().string()); }

ptrdiff_t depthOf(const Path& path) { return std::distance(path.begin(), path.end()); }

/// How far a zone has come through NeL's tools, or -1 for any other file.
int stageOf(const Path& path) {
  const std::string extension = extensionOf(path);
  return extension == ".zonel" ? 2 : extension == ".zonew" ? 1 : extension == ".zone" ? 0 : -1;
}

Path onlyBank(const Path& folder, std::vector<Path> files) {
  std::erase_if(files, [](const Path& file) { return !isBankFile(file); });
  // A small bank is made from the full one beside it.
  const std::vector<Path> banks = files;
  std::erase_if(files, [&](const Path& file) {
    return extensionOf(file) != ".bank" && std::ranges::any_of(banks, [&](const Path& other) {
             return extensionOf(other) == ".bank" && stemOf(other) == stemOf(file);
           });
  });
  if (files.empty())
    throw fileError(Cause::Unreadable, folder,
                    "there is no .bank or .smallbank file here; name one with --bank");
  if (files.size() > 1 && depthOf(files[0]) == depthOf(files[1])) {
    throwFileError(Cause::Malformed, folder, "both {} and {} are here; choose one with --bank",
                   files[0].string(), files[1].string());
  }
  return files.front();
}

constexpr std::array<std::string_view, 4> kSeasons{"_su", "_sp", "_au", "_wi"};

std::string seasonOf(const std::string& stem) {
  const auto season = std::ranges::find_if(kSeasons, [&](auto end) { return stem.ends_with(end); });
  return std::string(season == kSeasons.end() ? "" : *season);
}

/// How many folders agree, counted up from the file.
int sharedFolders(Path a, Path b) {
  int count = 0;
  for (;; ++count) {
    a = a.parent_path();
    b = b.parent_path();
    if (!a.has_filename() || lowerCase(a.filename().string()) != lowerCase(b.filename().string()))
      return count;
  }
}

}  // namespace

bool isBankFile(const Path& path) {
  return extensionOf(path) == ".bank" || extensionOf(path) == ".smallbank";
}

bool hasZones(const Path& folder) {
  return std::ranges::any_of(filesBeneath(folder),
                             [](const Path& file) { return stageOf(file) >= 0; });
}

LandscapeFiles findLandscape(const Path& folder, const Path& bank, Notices& notices) {
  const std::vector<Path> files = filesBeneath(folder);
  std::map<std::string, Path, decltype(&comesBefore)> zones(comesBefore);
  std::vector<Path> copies;
  for (const Path& file : files) {
    if (stageOf(file) < 0) continue;
    Path& best = zones[stemOf(file)];
    if (stageOf(file) == stageOf(best)) copies.push_back(file);
    if (stageOf(file) > stageOf(best)) best = file;
  }
  if (zones.empty())
    throw fileError(Cause::Unreadable, folder, "there are no .zone, .zonew or .zonel files here");
  if (!copies.empty()) {
    addFileNotice(notices, folder, "passing over {} other copies of zones, such as {}",
                  copies.size(), copies.front().string());
  }
  LandscapeFiles found{bank.empty() ? onlyBank(folder, files) : bank};
  for (const auto& [name, file] : zones) found.zones.push_back(file);
  return found;
}

Path fromWindows(std::string path) {
  std::ranges::replace(path, '\\', '/');
  return pathNamed(path);
}

ImageIndex::ImageIndex(const Path& bank) : season_(seasonOf(stemOf(bank))) {
  for (const Path& file : filesBeneath(folderOf(bank))) {
    if (isImageFile(file) || extensionOf(file) == ".dds") byStem_.emplace(stemOf(file), file);
  }
}

Path ImageIndex::find(const std::string& windowsPath) const {
  const Path wanted = fromWindows(windowsPath);
  std::string stem = stemOf(wanted);
  const std::string plain = stem.substr(0, stem.size() - seasonOf(stem).size());
  if (!byStem_.contains(stem)) stem = plain + season_;
  for (const std::string_view season : kSeasons) {
    if (!byStem_.contains(stem)) stem = plain + std::string(season);
  }
  const auto [first, end] = byStem_.equal_range(stem);
  const auto best = std::ranges::max_element(first, end, {}, [&](const auto& entry) {
    const Path& file = entry.second;
    return std::pair(sharedFolders(file, wanted), extensionOf(file) == extensionOf(wanted));
  });
  return best == end ? Path() : best->second;
}

}  // namespace quadrel::nel

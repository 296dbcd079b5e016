#include "app/explorer/document/file_groups.hpp"

#include <algorithm>
#include <optional>

#include "quadrel/formats/bank/texture_set.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/source_files.hpp"

namespace quadrel::app {
namespace {

/// The source that `path` gives when it is opened alone, unless no reader accepts it.
std::optional<Source> probeSource(const Path& path) try {
  return withDroppedFile({}, path);
} catch (const Error&) {
  return std::nullopt;
}

bool isSameOrInside(const Path& path, const Path& directory) {
  return std::mismatch(directory.begin(), directory.end(), path.begin(), path.end()).first ==
         directory.end();
}

/// Whether `text` contains `fileName` as a whole component of a path.
bool containsFileName(std::string_view text, const std::string& fileName) {
  constexpr std::string_view kDelimiters = "\"'/\\ \t\r\n";
  const auto isBoundary = [&](size_t index) {
    return index >= text.size() || kDelimiters.find(text[index]) != std::string_view::npos;
  };
  for (size_t index = 0; (index = text.find(fileName, index)) != std::string_view::npos; ++index)
    if (isBoundary(index - 1) && isBoundary(index + fileName.size())) return true;
  return false;
}

/// Removes from `paths` the files and directories that `manifest` refers to.
void removeReferencedFiles(const Path& manifest, std::vector<Path>& paths) try {
  // No reader opens an OBJ file's material library, so its text is searched for file names.
  const bool isMaterialLibrary = extensionOf(manifest) == ".mtl";
  const std::string text = isMaterialLibrary ? readText(manifest) : "";
  const std::vector<Path> inputs =
      isMaterialLibrary ? std::vector<Path>() : inputFilesOf(withDroppedFile({}, manifest));
  std::erase_if(paths, [&](const Path& path) {
    const auto isInput = [&](const Path& input) {
      return isSameOrInside(input.lexically_normal(), path);
    };
    return path != manifest && (std::ranges::any_of(inputs, isInput) ||
                                containsFileName(text, path.filename().string()));
  });
} catch (const Error&) {
  return;  // A file that cannot be read refers to nothing.
}

/// Whether `path` only describes `owner`, as `dem.tif.aux.xml` and `dem.tfw` do `dem.tif`.
bool isSidecarOf(const Path& path, const Path& owner) {
  if (extensionOf(path) == ".mtl") return extensionOf(owner) == ".obj";
  const std::string name = lowerCase(path.filename().string());
  if (name.starts_with(lowerCase(owner.filename().string()) + ".")) return !isFolder(owner);
  return name.starts_with(lowerCase(owner.stem().string()) + ".") && !isImageFile(path) &&
         !probeSource(path) && probeSource(owner);
}

/// `name` in lower case, without its separators.
std::string normaliseTextureName(std::string name) {
  std::erase_if(name, [](char letter) { return std::string_view(" _-.").find(letter) < 4; });
  return lowerCase(std::move(name));
}

/// Removes from `paths` each texture set's images other than its colour map. Returns the colour
/// maps.
std::vector<Path> removeTextureMaps(std::vector<Path>& paths, bool expectTextures) {
  std::vector<Path> images;
  std::ranges::copy_if(paths, std::back_inserter(images), isImageFile);
  if (images.size() < 2) return expectTextures ? images : std::vector<Path>();
  std::vector<TextureSet> sets;
  try {
    Notices ignored;
    sets = findTextureSets(images, ignored);
  } catch (const Error&) {
    return {};  // Each image is then opened alone, and the unreadable one is reported.
  }

  std::vector<Path> colourMaps;
  for (const TextureSet& set : sets) {
    // A sheet or a ground map is a colour map too, and its height map is not a texture's.
    if (!expectTextures && set.normal.empty() &&
        probeSource(set.colour).value_or(Source()).bank.empty())
      continue;
    colourMaps.push_back(set.colour);
    // Maps that Quadrel does not use, such as metalness, are known only by the set's name.
    const std::string prefix = normaliseTextureName(set.name);
    std::erase_if(paths, [&](const Path& path) {
      return isImageFile(path) && std::ranges::count(sets, path, &TextureSet::colour) == 0 &&
             (path == set.height || path == set.normal || path == set.roughness.file ||
              path == set.occlusion.file ||
              normaliseTextureName(path.stem().string()).starts_with(prefix));
    });
  }
  return colourMaps;
}

}  // namespace

std::vector<PrimaryFile> selectPrimaryFiles(std::span<const Path> paths, bool expectTextures) {
  if (paths.size() == 1) return {{paths[0], expectTextures}};
  std::vector<Path> remaining(paths.begin(), paths.end());
  for (const Path& path : paths) {
    if (!isImageFile(path) && !isFolder(path) && std::ranges::count(remaining, path) > 0)
      removeReferencedFiles(path, remaining);
  }
  std::erase_if(remaining, [&](const Path& path) {
    return std::ranges::any_of(paths, [&](const Path& owner) { return isSidecarOf(path, owner); });
  });
  const std::vector<Path> colourMaps = removeTextureMaps(remaining, expectTextures);

  std::vector<PrimaryFile> files;
  files.reserve(remaining.size());
  for (const Path& path : remaining)
    files.push_back({path, std::ranges::count(colourMaps, path) > 0});
  return files;
}

}  // namespace quadrel::app

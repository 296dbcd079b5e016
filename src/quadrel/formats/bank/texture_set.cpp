#include "quadrel/formats/bank/texture_set.hpp"

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/bank/texture_names.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/png_writer.hpp"

namespace quadrel {
namespace {

using Role = TextureName::Role;

/// Whether two files show one picture, apart from size and compression.
bool lookAlike(const Path& a, const Path& b) {
  const Image first = resized(readImage(a), 32, 32);
  const Image second = resized(readImage(b), 32, 32);
  float apart = 0;
  for (size_t i = 0; i < first.values.size(); ++i)
    apart += glm::distance(glm::vec3(first.values[i]), glm::vec3(second.values[i]));
  return apart < 4.F * static_cast<float>(first.values.size());
}

/// Larger is better, and then lossless.
std::pair<int, bool> qualityOf(const Path& texture) {
  return {infoOfImage(texture).size.x, !extensionOf(texture).starts_with(".jp")};
}

struct TextureFile {
  Path file;
  TextureName name;
  TextureName guess;
  TextureContent content;  ///< Classified only where the name may be wrong or gives no role.

  bool isColour() const { return name.role == Role::Colour || name.role == Role::Unnamed; }
};

bool isSameSet(const TextureName& a, const TextureName& b) {
  return lowerCase(a.set) == lowerCase(b.set);
}

/// Decodes the images whose role their pixels may decide.
void classifyContents(std::vector<TextureFile>& textures) {
  parallelFor(static_cast<int>(textures.size()), [&](int index) {
    TextureFile& texture = textures[index];
    const Role role = texture.name.role;
    const bool hasNamedNormalMap = std::ranges::any_of(textures, [&](const TextureFile& other) {
      return other.name.role == Role::Normal && isSameSet(other.name, texture.name);
    });
    if (role == Role::Colour || role == Role::Normal || (role == Role::Other && hasNamedNormalMap))
      return;
    try {
      if (role == Role::Unnamed || infoOfImage(texture.file).channels >= 3)
        texture.content = classifyTexture(readDataImage(texture.file));
    } catch (const Error&) {
      texture.content = {};  // `readTextureSet` reports the error if the image is used.
    }
  });
}

/// Whether the other images show that the ambiguous suffix of `map`, such as "_B" or "_metal", is a
/// role and not a part of a material's name.
bool isGuessConfirmed(const TextureFile& map, std::span<const TextureFile> textures) {
  const auto anyOther = [&](const auto& predicate) {
    return std::ranges::any_of(
        textures, [&](const TextureFile& other) { return &other != &map && predicate(other); });
  };
  const bool ownsMaps = anyOther([&](const TextureFile& other) {
    return other.guess.role != Role::Unnamed && isSameSet(other.guess, map.name);
  });
  if (ownsMaps) return false;
  const bool setHasNormalMap = anyOther([&](const TextureFile& other) {
    return isSameSet(other.guess, map.guess) && other.guess.role == Role::Normal &&
           (other.name.role == Role::Normal || other.content.mayBeNormalMap);
  });
  if (map.guess.role == Role::Colour) {
    // Unreal's textures start with "T_".
    return (setHasNormalMap || map.guess.set.starts_with("T ")) &&
           !anyOther([&](const TextureFile& other) {
             return other.isColour() && isSameSet(other.name, map.guess);
           });
  }
  return anyOther([&](const TextureFile& colour) {
    if (!colour.isColour()) return false;
    if (!isSameSet(colour.name, map.guess))
      return map.guess.isDepth && map.guess.set.empty() && map.content.isGreyscale;
    if (map.guess.role == Role::Normal) return map.content.mayBeNormalMap;
    return colour.name.role == Role::Colour ||
           (map.content.isGreyscale &&
            (!colour.content.isGreyscale || setHasNormalMap || map.guess.isDepth));
  });
}

/// Colour maps go first, because the other maps are confirmed against them.
void confirmGuesses(std::vector<TextureFile>& textures) {
  for (const bool isColourPass : {true, false}) {
    for (TextureFile& map : textures) {
      if (map.name.role == Role::Unnamed && map.guess.role != Role::Unnamed &&
          (map.guess.role == Role::Colour) == isColourPass && isGuessConfirmed(map, textures))
        map.name = map.guess;
    }
  }
}

/// Returns the colour map that shares the longest prefix with the name of `map`, or null for a tie.
/// Unless `map` is certainly a normal map, its name must be the colour map's plus more than a
/// number.
const TextureFile* findColourMapFor(const TextureFile& map, std::span<const TextureFile> textures) {
  const std::string mapName = lowerCase(map.name.set);
  const TextureFile* best = nullptr;
  std::pair<size_t, bool> bestScore;
  bool isTied = false;
  for (const TextureFile& colour : textures) {
    if (!colour.isColour() || colour.content.mayBeNormalMap) continue;
    const std::string colourName = lowerCase(colour.name.set);
    const size_t prefixLength = std::ranges::mismatch(mapName, colourName).in1 - mapName.begin();
    const bool isPrefix = prefixLength == colourName.size();
    const bool hasSuffix =
        mapName.find_first_not_of(" 0123456789", prefixLength) != std::string::npos;
    if (!map.content.isNormalMap && !(isPrefix && hasSuffix)) continue;
    const std::pair score(prefixLength, isPrefix);
    if (best == nullptr || score > bestScore) {
      best = &colour;
      bestScore = score;
      isTied = false;
    } else if (score == bestScore && !isSameSet(colour.name, best->name)) {
      isTied = true;
    }
  }
  return isTied ? nullptr : best;
}

/// Gives the normal role to images whose pixels show it and whose names do not.
void assignNormalMapsByContent(std::vector<TextureFile>& textures, Notices& notices) {
  for (TextureFile& map : textures) {
    if (map.name.role != Role::Unnamed) {
      if (map.content.isNormalMap) map.name.role = Role::Normal;
    } else if (map.content.mayBeNormalMap) {
      const TextureFile* colour = findColourMapFor(map, textures);
      if (colour != nullptr) map.name.set = colour->name.set;
      if (colour != nullptr || map.content.isNormalMap) {
        map.name.role = Role::Normal;
      } else {
        addFileNotice(notices, map.file,
                      "used as a colour map; if it is a normal map, end its name in _normal");
      }
    }
  }
}

/// Texture sites pack maps as EXR with lossy compression, which must not cost the rest of the set.
bool isSkippedExr(const Path& file, Notices& notices) try {
  if (isExrFile(file)) infoOfImage(file);
  return false;
} catch (const Error& error) {
  if (error.cause() == Cause::Unsupported)
    notices.push_back(fmt::format("{}; it is skipped", error.what()));
  return error.cause() == Cause::Unsupported;
}

/// With `only`, pictures whose names do not start like it are not opened.
std::vector<TextureFile> listTextureFiles(std::span<const Path> files, const std::string& only,
                                          Notices& notices) {
  std::vector<TextureFile> textures;
  for (const Path& file : files) {
    const std::string extension = extensionOf(file);
    if (extension == ".dds" || extension == ".psd" || extension == ".gif")
      addFileNotice(notices, file, "skipped; save it as PNG or JPEG");
    if (!isImageFile(file) || isFolder(file)) continue;
    const TextureName name = parseTextureName(file);
    if (!name.set.empty() && !lowerCase(name.set).starts_with(lowerCase(only))) continue;
    if (isSkippedExr(file, notices)) continue;
    if (isOwnPng(file)) {
      addFileNotice(notices, file,
                    "skipped, since Quadrel exported it; bank.toml can name it as a material");
    } else {
      textures.push_back({file, name, guessTextureName(file)});
    }
  }
  // ambientCG packs Ground037.png, a preview, beside Ground037_1K-JPG_Color.jpg.
  const std::vector<TextureFile> all = textures;
  std::erase_if(textures, [&](const TextureFile& texture) {
    if (texture.name.role != Role::Unnamed || texture.name.hasResolution) return false;
    const auto colour = std::ranges::find_if(all, [&](const TextureFile& other) {
      return other.name.role == Role::Colour && other.name.hasResolution &&
             isSameSet(other.name, texture.name);
    });
    if (colour == all.end()) return false;
    addFileNotice(notices, texture.file, "skipped, as a preview of {}",
                  colour->file.filename().string());
    return true;
  });
  classifyContents(textures);
  confirmGuesses(textures);
  assignNormalMapsByContent(textures, notices);
  return textures;
}

bool isNamed(const TextureSet& set, const std::string& name) {
  return lowerCase(set.name) == lowerCase(name);
}

/// A set for each colour map.
std::vector<TextureSet> createTextureSets(const std::vector<TextureFile>& textures,
                                          Notices& notices) {
  std::vector<TextureSet> sets;
  for (const TextureFile& texture : textures) {
    const TextureName& name = texture.name;
    if (!texture.isColour()) continue;
    const auto existing =
        std::ranges::find_if(sets, [&](const TextureSet& set) { return isNamed(set, name.set); });
    if (existing == sets.end() || !lookAlike(existing->colour, texture.file)) {
      if (existing != sets.end()) {
        addFileNotice(notices, texture.file, "it differs from {}, so both are used",
                      existing->colour.filename().string());
      }
      // Where only one can be used, it is the one that is named as a colour map.
      sets.insert(name.role == Role::Colour ? existing : sets.end(), {name.set, texture.file});
      continue;
    }
    Path& duplicate = existing->copies.emplace_back(texture.file);
    if (qualityOf(duplicate) > qualityOf(existing->colour)) std::swap(duplicate, existing->colour);
    addFileNotice(notices, duplicate, "skipped; it is the same picture as {}",
                  existing->colour.filename().string());
  }
  return sets;
}

/// Assigns each of the other maps to the sets of its name. An unnamed map needs a single set.
void addMaps(const std::vector<TextureFile>& textures, std::vector<TextureSet>& sets,
             Notices& notices) {
  for (const TextureFile& map : textures) {
    const Role role = map.name.role;
    if (map.isColour()) continue;
    bool hasOwner = false;
    for (TextureSet& set : sets) {
      if (!isNamed(set, map.name.set) && (sets.size() != 1 || !map.name.set.empty())) continue;
      hasOwner = true;
      const TextureName& name = map.name;
      if (role == Role::Height) set.height = map.file;
      if (role == Role::Other && name.occlusionChannel)
        set.occlusion = {map.file, *name.occlusionChannel};
      if (name.roughnessChannel && (role == Role::Other || name.roughnessChannel == 3))
        set.roughness = {map.file, *name.roughnessChannel, name.isSmoothness};
      if (role == Role::Normal &&
          (set.normal.empty() || (!map.name.directX && !map.content.mayBeNormalMap))) {
        set.normal = map.file;
        set.directX = map.name.directX;
      }
    }
    if (!hasOwner)
      addFileNotice(notices, map.file, "skipped; it is not a colour map, and none goes with it");
  }
}

}  // namespace

std::vector<TextureSet> findTextureSets(std::span<const Path> files, Notices& notices) {
  const std::vector<TextureFile> textures = listTextureFiles(files, "", notices);
  std::vector<TextureSet> sets = createTextureSets(textures, notices);
  addMaps(textures, sets, notices);
  return sets;
}

TextureSet textureSetOf(const Path& colour) {
  Notices aboutOthers;
  std::vector<TextureFile> textures =
      listTextureFiles(listFolder(folderOf(colour)), guessTextureName(colour).set, aboutOthers);
  std::vector<TextureSet> sets{{parseTextureName(colour).set, colour}};
  const auto itself = std::ranges::find_if(textures, [&](const TextureFile& texture) {
    return texture.file.filename() == colour.filename();
  });
  if (itself != textures.end()) {
    sets[0].name = itself->name.set;
    textures.erase(itself);
  }
  addMaps(textures, sets, aboutOthers);
  return sets[0];
}

}  // namespace quadrel

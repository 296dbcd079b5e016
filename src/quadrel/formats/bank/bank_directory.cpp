#include "quadrel/formats/bank/bank_directory.hpp"

#include <map>

#include "quadrel/art/synthesis.hpp"
#include "quadrel/base/limits.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/bank/bank_plants.hpp"
#include "quadrel/formats/bank/bank_settings.hpp"
#include "quadrel/formats/bank/mask_set.hpp"
#include "quadrel/formats/bank/texture_names.hpp"
#include "quadrel/formats/bank/texture_set.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/gltf/gltf_model.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/png_writer.hpp"

namespace quadrel {
namespace {

constexpr const char* kOwnMasks = "masks";
constexpr const char* kDefaultEdge = "ragged";
constexpr int kUsualTileSize = 128;

/// A material that is found but not yet read.
struct Recipe {
  Path path;  ///< Its folder, or its colour map.
  std::string name;
  std::vector<TextureSet> sets;
  MaterialSettings settings;
};

/// "2-rock" is "rock".
std::string withoutOrder(const std::string& name) {
  const size_t digits = name.find_first_not_of("0123456789");
  const size_t start = name.find_first_not_of("-_. ", digits);
  return digits > 0 && start > digits && start != std::string::npos ? name.substr(start) : name;
}

bool isAmong(const Path& path, const std::vector<Path>& others) {
  // Asking the system is slow on Windows, so files of different names are taken to differ.
  const std::string name = lowerCase(path.filename().string());
  return std::ranges::any_of(others, [&](const Path& other) {
    const bool areDirectories =
        !other.has_filename() || (!path.has_extension() && !other.has_extension());
    return (areDirectories || lowerCase(other.filename().string()) == name) &&
           isSameFile(other, path);
  });
}

/// The height and normal maps that `settings` names.
std::vector<Path> listExplicitMaps(const Path& bankDirectory, const BankSettings& settings) {
  std::vector<Path> files;
  for (const MaterialSettings& material : settings.materials) {
    for (const std::optional<std::string>& name : {material.heightMap, material.normalMap})
      if (name) files.push_back(findIn(bankDirectory, *name));
  }
  return files;
}

std::vector<TextureSet> findSetsInDirectory(const Path& directory,
                                            const std::vector<Path>& excluded, Notices& notices) {
  std::vector<Path> files = listFolder(directory);
  std::erase_if(files, [&](const Path& file) { return isAmong(file, excluded); });
  return findTextureSets(files, notices);
}

Recipe recipeOfFolder(const Path& folder, const std::vector<Path>& excluded, Notices& notices) {
  Recipe recipe{folder, folder.filename().string(), findSetsInDirectory(folder, excluded, notices)};
  // Downloads often unpack into a folder of their own, or into "textures".
  for (const Path& inner : listFolder(folder)) {
    if (recipe.sets.empty() && isFolder(inner) && lowerCase(inner.filename().string()) != kOwnMasks)
      recipe.sets = findSetsInDirectory(inner, excluded, notices);
  }
  return recipe;
}

Recipe required(Recipe recipe) {
  if (!recipe.sets.empty()) return recipe;
  throwFileError(Cause::Malformed, recipe.path, "there is no {} colour map here", kImageFormats);
}

/// Whether a folder has models or Quadrel's exports in it.
bool holdsExports(const Path& folder) {
  return std::ranges::any_of(listFolder(folder), [](const Path& file) {
    const std::string extension = extensionOf(file);
    return isOwnPng(file) || isGltfFile(file) || extension == ".csv" || extension == ".quadrel";
  });
}

BankSettings readDirectorySettings(const Path& directory) {
  // Notepad adds its own extension.
  for (const char* suffix : {"", ".txt"}) {
    const Path file = findIn(directory, std::string(kBankSettingsFile) + suffix);
    if (std::error_code error; exists(file, error)) return readBankSettings(file);
  }
  return {};
}

Recipe recipeOfSet(const TextureSet& set) {
  return {set.colour, set.name.empty() ? set.colour.stem().string() : set.name, {set}};
}

Recipe without(const std::vector<Path>& files, Recipe recipe) {
  std::erase_if(recipe.sets, [&](const TextureSet& set) { return isAmong(set.colour, files); });
  return recipe;
}

/// Gives every set of `recipe` the maps that its settings name.
void assignExplicitMaps(const Path& bankDirectory, Recipe& recipe) {
  const MaterialSettings& settings = recipe.settings;
  for (TextureSet& set : recipe.sets) {
    if (settings.heightMap) set.height = findIn(bankDirectory, *settings.heightMap);
    if (!settings.normalMap) continue;
    set.normal = findIn(bankDirectory, *settings.normalMap);
    set.directX = parseTextureName(set.normal).directX;
  }
}

/// The materials that the settings list, and then the others in natural order.
std::vector<Recipe> findMaterials(const Path& folder, const BankSettings& settings,
                                  const std::vector<Path>& plantFiles, Notices& notices) {
  std::vector<Recipe> recipes;
  const std::vector<Path> explicitMaps = listExplicitMaps(folder, settings);
  std::vector<Path> taken{findIn(folder, kOwnMasks),
                          findIn(folder, settings.edge.value_or(kOwnMasks))};
  for (const MaterialSettings& material : settings.materials) {
    const Path& path = taken.emplace_back(findIn(folder, material.folder.string()));
    recipes.push_back(
        isFolder(path) ? required(without(plantFiles, recipeOfFolder(path, explicitMaps, notices)))
                       : recipeOfSet(textureSetOf(path)));
    recipes.back().settings = material;
    assignExplicitMaps(folder, recipes.back());
    if (material.edge) taken.push_back(findIn(folder, *material.edge));
  }
  const std::vector<Path> entries = listFolder(folder);
  // Downloads of textures come with models too, so these are passed over only in a bank of plants.
  const auto modelFilesIn = [&](const Path& entry) {
    return plantFiles.empty() ? plantFiles : modelFilesUnder(entry);
  };
  taken.insert(taken.end(), plantFiles.begin(), plantFiles.end());
  for (const Path& entry : entries)
    if (!isFolder(entry)) std::ranges::copy(modelFilesIn(entry), std::back_inserter(taken));
  const auto isTaken = [&](const Path& path) { return isAmong(path, taken); };
  const std::vector<TextureSet> loose = findSetsInDirectory(folder, explicitMaps, notices);
  for (const Path& entry : entries) {
    if (isTaken(entry)) continue;
    const auto set = std::ranges::find(loose, entry, &TextureSet::colour);
    if (set != loose.end() && std::ranges::none_of(set->copies, isTaken))
      recipes.push_back(recipeOfSet(*set));
    if (!isFolder(entry)) continue;
    const std::vector<Path> models = modelFilesIn(entry);
    const Recipe found = recipeOfFolder(entry, explicitMaps, notices);
    const auto isExplicitMap = [&](const Path& file) { return isAmong(file, explicitMaps); };
    if (found.sets.empty() && std::ranges::any_of(listFolder(entry), isExplicitMap)) continue;
    Recipe recipe = without(taken, without(models, found));
    if (!recipe.sets.empty() || (found.sets.empty() && models.empty() && !holdsExports(entry))) {
      recipes.push_back(required(std::move(recipe)));
    } else if (!found.sets.empty() && !isTaken(found.sets[0].colour)) {
      addFileNotice(notices, entry,
                    "its pictures belong to a model, so it is no material unless {} lists it",
                    kBankSettingsFile);
    }
  }
  if (recipes.empty())
    throwFileError(Cause::Malformed, folder, "there are no pictures or folders of pictures here");
  checkCountLimit(folder, recipes.size(), limits::kMaterials, "materials");
  return recipes;
}

int smallestWidth(const std::vector<TileArt>& pictures) {
  return std::ranges::min_element(pictures, {}, [](const TileArt& art) { return art.colour.width; })
      ->colour.width;
}

/// Ready-made tiles are small and square, and the large ones are twice the size.
bool areTiles(const std::vector<TileArt>& pictures, int tileSize) {
  const int side = smallestWidth(pictures);
  const int largest =
      pictures.size() == 1 ? kUsualTileSize : std::max(tileSize, 2 * kUsualTileSize);
  return side <= largest && std::ranges::all_of(pictures, [&](const TileArt& art) {
           return art.colour.width == art.colour.height &&
                  (art.colour.width == side || art.colour.width == 2 * side);
         });
}

Material readMaterial(const Recipe& recipe, int tileSize, Notices& notices) {
  constexpr size_t kMostTiles = 32;  // Of each size: all that a `Choice` can tell apart.
  checkCountLimit(recipe.path, recipe.sets.size(), kMostTiles, "pictures");
  std::vector<TileArt> pictures(recipe.sets.size());
  std::vector<Notices> noticesBySet(recipe.sets.size());
  const MaterialSettings& settings = recipe.settings;
  parallelFor(static_cast<int>(pictures.size()), [&](int index) {
    pictures[index] = readTextureSet(recipe.sets[index], settings.conventions, noticesBySet[index]);
  });
  for (const Notices& setNotices : noticesBySet)
    notices.insert(notices.end(), setNotices.begin(), setNotices.end());

  Variants tiles;
  if (settings.photograph.value_or(settings.scale || !areTiles(pictures, tileSize))) {
    if (pictures.size() > 1) {
      addFileNotice(notices, recipe.path,
                    "these are not tiles, so only {} is used, as a photograph",
                    recipe.sets[0].colour.filename().string());
    }
    tiles = synthesiseVariants(pictures[0], tileSize, settings.scale);
  } else {
    const int side = smallestWidth(pictures);
    for (TileArt& tile : pictures)
      (tile.colour.width < 2 * side ? tiles.small : tiles.large).push_back(std::move(tile));
  }
  Material material = Material::fromTiles(settings.name.value_or(withoutOrder(recipe.name)),
                                          tileSize, tiles.small, tiles.large);
  material.relief = settings.relief.value_or(material.relief);
  material.metres = settings.metres.value_or(0);
  material.mapColour = settings.colour.value_or(material.mapColour);
  material.tiles.oriented = settings.oriented;
  return material;
}

Path masksFor(const Recipe& recipe, const BankSettings& settings, const Path& folder,
              const Path& builtIn) {
  if (Path own = findIn(recipe.path, kOwnMasks); !recipe.settings.edge && isFolder(own)) return own;
  const std::string edge = recipe.settings.edge.value_or(
      settings.edge.value_or(isFolder(findIn(folder, kOwnMasks)) ? kOwnMasks : kDefaultEdge));
  for (const Path& place : {folder, builtIn}) {
    if (!edge.empty() && isFolder(findIn(place, edge))) return findIn(place, edge);
  }
  throwFileError(Cause::Unreadable, folder / kBankSettingsFile,
                 "edge \"{}\" is not a folder here, nor one in {}", edge, builtIn.string());
}

/// Reads each folder once, and brings all masks to the size of the largest.
void addMasks(Bank& bank, const std::vector<Path>& folders, const Path& builtInDirectory,
              Notices& notices) {
  std::map<Path, std::pair<int, MaskSet>> sets;
  int side = 0;
  for (size_t index = 0; index < folders.size(); ++index) {
    auto& [first, set] = sets[folders[index]];
    if (set.masks.empty()) {
      first = static_cast<int>(bank.masks.size());
      set = readMaskSet(folders[index], notices);
      const bool isBuiltIn = folders[index].parent_path() == builtInDirectory;
      for (int maskIndex = 0; const GreyImage& mask : set.masks) {
        const std::string name =
            fmt::format("{}/{}", folders[index].filename().string(), maskIndex++);
        side = std::max(side, bank.masks.edit().emplace_back(mask, isBuiltIn ? name : "").width);
      }
    }
    bank.materials[index].addTransitions(first, set.variants, set.perShape);
  }
  for (GreyImage& mask : bank.masks.edit()) mask = resized(mask, side, side);
}

}  // namespace

bool isBankSettingsFile(const Path& path) {
  return lowerCase(path.filename().string()).starts_with(kBankSettingsFile);
}

std::vector<Path> filesNamedIn(const Path& folder) {
  const BankSettings settings = readDirectorySettings(folder);
  std::vector<Path> files = listExplicitMaps(folder, settings);
  for (const MaterialSettings& material : settings.materials) {
    files.push_back(findIn(folder, material.folder.string()));
    for (const GrowthSettings& growth : material.growths)
      std::ranges::copy(modelFilesUnder(modelIn(folder, growth.model)), std::back_inserter(files));
  }
  std::erase_if(files, isFolder);
  return files;
}

Bank readBankFolder(const Path& folder, const Path& maskFolder, std::optional<int> tileSize,
                    Notices* notices) {
  if (const auto problem = tileSizeProblem(tileSize.value_or(kUsualTileSize)))
    throw Error(Cause::Malformed, *problem);
  Notices warnings;
  const BankSettings settings = readDirectorySettings(folder);
  const BankPlants plants(settings, folder, maskFolder.parent_path() / "plants");
  const std::vector<Recipe> recipes =
      isImageFile(folder) && !isFolder(folder)
          ? std::vector{recipeOfSet(textureSetOf(folder))}
          : findMaterials(folder, settings, plants.getFiles(), warnings);
  Bank bank{tileSize.value_or(settings.tileSize.value_or(kUsualTileSize))};
  bank.materials.resize(recipes.size());
  std::vector<Notices> materialWarnings(recipes.size());
  parallelFor(static_cast<int>(recipes.size()), [&](int index) {
    bank.materials[index] = readMaterial(recipes[index], bank.tileSize, materialWarnings[index]);
    bank.materials[index].growths = plants.makeGrowths(recipes[index].settings);
  });

  std::vector<Path> maskFolders;
  for (size_t index = 0; index < recipes.size(); ++index) {
    warnings.insert(warnings.end(), materialWarnings[index].begin(), materialWarnings[index].end());
    maskFolders.push_back(masksFor(recipes[index], settings, folder, maskFolder));
  }
  addMasks(bank, maskFolders, maskFolder, warnings);
  bank.index();
  if (notices != nullptr) notices->insert(notices->end(), warnings.begin(), warnings.end());
  return bank;
}

}  // namespace quadrel

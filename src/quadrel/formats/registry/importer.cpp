#include "quadrel/formats/registry/importer.hpp"

#include <cassert>
#include <set>

#include "quadrel/formats/bank/bank_directory.hpp"
#include "quadrel/formats/heights/height_file.hpp"
#include "quadrel/formats/heights/readers.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/maps/map_file.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/formats/nel/nel_directory.hpp"
#include "quadrel/formats/nel/nel_landscape.hpp"
#include "quadrel/formats/terrain/terrain_import.hpp"

namespace quadrel {
namespace {

/// Whether the name of `path` has one of `keywords` as a whole word. It only ever breaks a tie
/// between roles that the content allows.
bool hasNameWord(const Path& path, std::initializer_list<std::string_view> keywords) {
  const std::vector<std::string> words = splitFileNameWords(path);
  return std::ranges::find_first_of(words, keywords) != words.end();
}

SourceRole classifyMap(const Source& current, const Path& path) {
  if (hasNameWord(path, {"overlay"})) return SourceRole::Overlay;
  return current.autotiles.empty() || hasNameWord(path, {"ground"}) ? SourceRole::Ground
                                                                    : SourceRole::Overlay;
}

bool hasOneFloatBand(const Path& path) {
  const Raster raster = readRaster(path);
  return !raster.white && raster.hasOneBand();
}

size_t countGreyLevels(const Path& path) {
  std::vector<bool> isUsed(UINT16_MAX + 1);
  for (const uint16_t level : readGreyImage(path).values) isUsed[level] = true;
  return std::count(isUsed.begin(), isUsed.end(), true);
}

SourceRole classifyImage(const Source& current, const Path& path) {
  constexpr size_t kMaxMapColourCount = 32;
  constexpr int kMaxOpaqueSheetHeight = 720;
  const ImageInfo info = infoOfImage(path);
  if ((isTiffFile(path) || isExrFile(path)) && (info.channels < 3 || hasOneFloatBand(path)))
    return SourceRole::Height;
  requireSideWithin(path, info.size,
                    info.channels < 3 ? limits::kImageSide : limits::kCellsPerSide);
  const Image image = readImage(path);
  std::set<std::array<uint8_t, 3>> colours;
  bool isGrey = true;
  bool hasTransparency = false;
  for (const Rgba pixel : image.values) {
    if (colours.size() <= kMaxMapColourCount) colours.insert({pixel.r, pixel.g, pixel.b});
    isGrey = isGrey && pixel.r == pixel.g && pixel.g == pixel.b;
    hasTransparency = hasTransparency || pixel.a == 0;
  }
  // A 16-bit image can have many levels within a few 8-bit greys.
  const bool mayBeMap = colours.size() <= kMaxMapColourCount &&
                        (!isGrey || countGreyLevels(path) <= kMaxMapColourCount);
  const std::optional<HeightCode> heightCode = heightCodeOf(image);
  const bool isRedOnly =
      std::ranges::all_of(image.values, [](Rgba pixel) { return pixel.g == 0 && pixel.b == 0; });
  if ((heightCode || isRedOnly) && hasNameWord(path, {"height", "heights", "elevation"}))
    return SourceRole::Height;
  if (hasSizeOfSheet(image) && isNamedAsSheet(path)) return SourceRole::Sheet;
  if (isSplatMap(path, image)) return SourceRole::Splat;
  if (!mayBeMap && heightCode > HeightCode::Grey) return SourceRole::Height;
  // Maps and photographs can have a sheet's proportions. Photographs are JPEG or large.
  const bool isJpeg = startOfFile(path, 2) == "\xFF\xD8";
  const bool mayBeSheet = !isJpeg &&
                          (hasTransparency || (!isGrey && image.height <= kMaxOpaqueSheetHeight)) &&
                          (hasSizeOfSheet(image) || isWholeTileSheet(image));
  const bool isNamedOtherwise =
      mayBeMap ? hasNameWord(path, {"ground", "overlay", "map"})
               : !hasTransparency && hasNameWord(path, {"color", "diff", "diffuse"});
  if (mayBeSheet && !isNamedOtherwise) return SourceRole::Sheet;
  if (mayBeMap) return hasTransparency ? SourceRole::Overlay : classifyMap(current, path);
  return isGrey ? SourceRole::Height : SourceRole::Bank;
}

SourceRole classifyDirectory(const Source& /*current*/, const Path& path) {
  if (nel::hasZones(path)) return SourceRole::Document;
  return isMosaicDirectory(path) ? SourceRole::Height : SourceRole::Bank;
}

template <SourceRole kRole>
SourceRole classifyAs(const Source& /*current*/, const Path& /*path*/) {
  return kRole;
}

/// An XYZ grid is also a table of three columns, so only an Esri grid is excluded.
bool isTableFile(const Path& path) {
  const std::string extension = extensionOf(path);
  return (extension == ".csv" || extension == ".tsv" || extension == ".txt") &&
         detectHeightFormat(path) != HeightFormat::EsriAscii;
}

bool isElevationFile(const Path& path) {
  const HeightFormat format = detectHeightFormat(path);
  return format != HeightFormat::Unknown && format != HeightFormat::Image;
}

bool detectsFile(const Importer& importer, const Path& path) {
  if (importer.detect != nullptr) return importer.detect(path);
  return std::ranges::count(importer.extensions, extensionOf(path)) > 0 && !isFolder(path);
}

}  // namespace

std::span<const Importer> getImporters() {
  const auto withImages = [](std::vector<std::string> extensions) {
    extensions.insert(extensions.begin(), kImageExtensions.begin(), kImageExtensions.end());
    return extensions;
  };
  static const std::vector<Importer> kImporters{
      {"world",
       "Worlds",
       {".quadrel"},
       classifyAs<SourceRole::Document>,
       nullptr,
       [](const Source& source, BuiltInArt& builtIn, const Progress& progress) {
         return readWorldFile(source.document, builtIn, progress);
       }},
      {"terrain",
       "Exported terrains",
       {".json"},
       classifyAs<SourceRole::Document>,
       isTerrain,
       readTerrain},
      {"directory",
       "Directories",
       {},
       classifyDirectory,
       isFolder,
       [](const Source& source, BuiltInArt& builtIn, const Progress& progress) {
         Loaded loaded = readNelLandscape(source.document, source.bank, progress);
         loaded.world.art.autotiles = builtIn.autotiles();
         return loaded;
       }},
      {"mesh", "Meshes", {".obj", ".gltf", ".glb"}, classifyAs<SourceRole::Surface>},
      {"tsx", "Tiled tile sets", {".tsx"}, classifyAs<SourceRole::Sheet>},
      {"bank",
       "Banks",
       {".toml", ".bank", ".smallbank"},
       classifyAs<SourceRole::Bank>,
       [](const Path& path) { return nel::isBankFile(path) || isBankSettingsFile(path); }},
      {"map", "Maps", {".csv", ".tsv", ".txt", ".png"}, classifyMap, isTableFile},
      {"image", "Textures and sheets", withImages({}), classifyImage, isImageFile},
      {"height", "Height maps",
       withImages({".cog", ".raw", ".r8", ".r16", ".r32", ".hgt", ".asc", ".xyz"}),
       classifyAs<SourceRole::Height>, isElevationFile},
  };
  return kImporters;
}

const Importer& getImporter(std::string_view name) {
  const auto found = std::ranges::find(getImporters(), name, &Importer::name);
  assert(found != getImporters().end());
  return *found;
}

const Importer* findImporter(const Path& path) {
  for (const Importer& importer : getImporters())
    if (detectsFile(importer, path)) return &importer;
  return nullptr;
}

const Importer& selectDocumentImporter(const Path& path) {
  for (const Importer& importer : getImporters())
    if (importer.readDocument != nullptr && detectsFile(importer, path)) return importer;
  return getImporter("world");
}

}  // namespace quadrel

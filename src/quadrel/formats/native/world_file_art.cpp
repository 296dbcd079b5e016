#include <cmath>

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/native/world_file_parts.hpp"

namespace quadrel {
namespace {

enum BlockMap : uint8_t { HasGlow = 1, HasSurface = 2 };

void describeMaterial(const Material& material, ByteWriter& out) {
  out.text(material.builtInName);
  if (!material.builtInName.empty()) return;
  const MaterialTiles& tiles = material.tiles;
  out.write<float>(material.relief);
  out.write<uint8_t>(tiles.oriented);
  for (const int count : {tiles.small, tiles.large, tiles.extraImages}) out.write<uint16_t>(count);
  out.count(tiles.transitions.size());
  for (const MaterialTiles::Transition& transition : tiles.transitions) {
    out.write<uint8_t>(transition.shape);
    out.write<uint16_t>(transition.image);
    out.write<uint16_t>(transition.mask);
    out.write<uint8_t>(transition.maskTurn.index());
  }
  for (const TileArt& block : material.blocks) {
    out.write<uint8_t>(!block.normal.empty());
    out.write<uint8_t>((block.glow.empty() ? 0 : HasGlow) |
                       (block.surface.empty() ? 0 : HasSurface));
  }
}

void describeBank(const Bank& bank, ByteWriter& out) {
  out.write<uint8_t>(bank.builtIn);
  out.count(bank.materials.size());
  for (const Material& material : bank.materials) {
    out.text(material.name);
    out.write<Rgba>(material.mapColour);
  }
  if (bank.builtIn) return;
  out.write<uint8_t>(bank.asStored);
  out.write<uint16_t>(bank.tileSize);
  out.write<uint16_t>(bank.masks.size());
  out.write<uint16_t>(bank.masks.empty() ? 1 : bank.masks[0].width);
  for (const Mask& mask : bank.masks) out.text(mask.builtInName);
  for (const Material& material : bank.materials) describeMaterial(material, out);
}

void describeAutotile(const Autotile& kind, ByteWriter& out) {
  out.text(kind.name);
  out.text(kind.builtInName);
  if (!kind.builtInName.empty()) return;
  out.write<uint16_t>(kind.quarterSize);
  out.write<float>(kind.framesPerSecond);
  out.write<Palette>(kind.palette);
  out.count(kind.frames.size());
  out.write<uint16_t>(kind.frames.front().width);
  out.write<uint16_t>(kind.frames.front().height);
}

class ArtReader {
 public:
  ArtReader(ByteReader& in, BlockReader& blocks, BuiltInArt& builtIn, Notices& notices)
      : in_(in), blocks_(blocks), builtIn_(builtIn), notices_(notices) {}

  std::shared_ptr<const Bank> bank() {
    Bank bank;
    bank.builtIn = in_.readFlag();
    bank.materials.resize(in_.within<uint32_t>("the number of materials", 0, limits::kMaterials));
    for (Material& material : bank.materials) {
      material.name = in_.text();
      material.mapColour = in_.read<Rgba>();
    }
    if (!bank.builtIn) {
      readCarried(bank);
    } else if (std::ranges::equal(bank.materials, builtIn_.bank()->materials, {}, &Material::name,
                                  &Material::name)) {
      return builtIn_.bank();
    } else {
      const std::vector<Material> savedMaterials = std::move(bank.materials);
      bank = *builtIn_.bank();
      bank.materials.clear();
      for (const Material& saved : savedMaterials)
        bank.materials.push_back(resolveMaterial(saved, saved.name, bank));
    }
    try {
      bank.index();
    } catch (const Error& error) {
      in_.fail(error.what(), error.cause());
    }
    return std::make_shared<Bank>(std::move(bank));
  }

  std::shared_ptr<const Autotiles> autotiles() {
    Autotiles kinds(in_.within<uint32_t>("the number of autotiles", 0, limits::kAutotileKinds));
    for (Autotile& kind : kinds) {
      kind.name = in_.text();
      kind.builtInName = hasBuiltInNames_ ? in_.text() : in_.readFlag() ? kind.name : "";
      if (kind.builtInName.empty()) {
        readCarried(kind);
      } else if (const Autotile* found = find(*builtIn_.findAutotiles(kind.builtInName),
                                              kind.builtInName, "autotile")) {
        kind = {kind.name,     found->quarterSize,     found->palette,
                found->frames, found->framesPerSecond, found->builtInName};
      } else {
        kind.frames = {
            Image(kPieceColumns * kind.quarterSize, 8 * kind.quarterSize, {255, 0, 255, 255})};
      }
    }
    return std::make_shared<Autotiles>(std::move(kinds));
  }

 private:
  float amount(std::string_view what) {
    const auto value = in_.read<float>();
    if (!std::isfinite(value) || value < 0) in_.fail(fmt::format("{} is {}", what, value));
    return value;
  }

  template <typename Pixel>
  Grid<Pixel> readGrid(int width, int height) {
    Grid<Pixel> grid;
    grid.width = width;
    grid.height = height;
    grid.values = blocks_.readSmooth<Pixel>(static_cast<size_t>(width) * height);
    return grid;
  }

  template <typename Named>
  const Named* find(const std::vector<Named>& all, const std::string& name, std::string_view sort) {
    for (const Named& candidate : all) {
      if (lowerCase(candidate.builtInName) == lowerCase(name)) return &candidate;
    }
    addFileNotice(notices_, blocks_.path(),
                  "there is no built-in {} \"{}\"; a plain colour stands in", sort, name);
    return nullptr;
  }

  /// Returns the material `builtInName`, fitted to `bank`, under the name of `saved`.
  Material resolveMaterial(const Material& saved, const std::string& builtInName, Bank& bank) {
    const std::shared_ptr<const Bank> donor = builtIn_.findBank(builtInName);
    const Material* found = find(donor->materials, builtInName, "material");
    Material material =
        transplantMaterial(bank, *donor, found != nullptr ? *found : donor->materials[0]);
    material.name = saved.name;
    material.builtInName = builtInName;
    if (found != nullptr) return material;
    material.mapColour = saved.mapColour;
    for (TileArt& block : material.blocks.edit())
      block = {Image(block.colour.width, block.colour.height, saved.mapColour)};
    return material;
  }

  Mask readMask(int size) {
    const std::string builtInName = hasBuiltInNames_ ? in_.text() : "";
    if (builtInName.empty()) return readGrid<uint8_t>(size, size);
    const std::optional<GreyImage> found = builtIn_.findMask(builtInName);
    if (!found)
      in_.fail(fmt::format("there is no built-in mask \"{}\"", builtInName), Cause::Unsupported);
    // A name takes a few bytes of the file, and must not be able to claim gigabytes of memory.
    builtInMaskBytes_ += static_cast<size_t>(size) * size;
    if (builtInMaskBytes_ > size_t{1} << 28) in_.fail("its masks are too large", Cause::TooLarge);
    return {resized(*found, size, size), builtInName};
  }

  void readCarried(Bank& bank) {
    bank.asStored = in_.readFlag();
    bank.tileSize = in_.within<uint16_t>("the tile size", 1, limits::kTilePixels);
    const int maskCount = in_.read<uint16_t>();
    const int maskSize = in_.within<uint16_t>("the mask size", 1, limits::kImageSide);
    for (int i = 0; i < maskCount; ++i) bank.masks.edit().push_back(readMask(maskSize));
    for (Material& material : bank.materials) {
      if (const std::string builtInName = hasBuiltInNames_ ? in_.text() : ""; builtInName.empty()) {
        readCarried(material, 2 * bank.tileSize, maskCount);
      } else {
        material = resolveMaterial(material, builtInName, bank);
      }
    }
  }

  void readCarried(Material& material, int blockSize, int maskCount) {
    MaterialTiles& tiles = material.tiles;
    material.relief = amount("a material's relief");
    tiles.oriented = in_.readFlag();
    for (int* count : {&tiles.small, &tiles.large, &tiles.extraImages})
      *count = in_.within<uint16_t>("a number of tiles", 0, limits::kTiles);
    tiles.transitions.edit().resize(in_.count(6));
    for (MaterialTiles::Transition& transition : tiles.transitions.edit()) {
      transition = {in_.within<uint8_t>("a transition's shape", 0, kShapeCount - 1),
                    in_.within<uint16_t>("a transition's image", 0, tiles.imageCount() - 1),
                    in_.within<uint16_t>("a transition's mask", 0, maskCount - 1),
                    Rotation(in_.within<uint8_t>("a mask's turn", 0, 3))};
    }
    for (int i = 0; i < tiles.imageCount() / 4; ++i) {
      TileArt& block = material.blocks.edit().emplace_back();
      block.colour = readGrid<Rgba>(blockSize, blockSize);
      if (in_.readFlag()) block.normal = readGrid<Rgba>(blockSize, blockSize);
      const int maps = in_.within<uint8_t>("a square's maps", 0, HasGlow | HasSurface);
      if ((maps & HasGlow) != 0) block.glow = readGrid<Rgba>(blockSize, blockSize);
      if ((maps & HasSurface) != 0) block.surface = readGrid<Rgba>(blockSize, blockSize);
    }
  }

  void readCarried(Autotile& kind) {
    kind.quarterSize = in_.within<uint16_t>("a quarter's size", 1, limits::kImageSide);
    kind.framesPerSecond = amount("an autotile's frame rate");
    kind.palette = in_.read<Palette>();
    int lastPiece = 0;
    for (const Quarters& quarters : kind.palette)
      lastPiece = std::max<int>(lastPiece, std::ranges::max(quarters));
    const int frames = in_.within<uint32_t>("the number of frames", 1, INT32_MAX);
    const int width = in_.within<uint16_t>("a frame's width", kPieceColumns * kind.quarterSize,
                                           limits::kImageSide);
    const int height = in_.within<uint16_t>(
        "a frame's height", (lastPiece / kPieceColumns + 1) * kind.quarterSize, limits::kImageSide);
    for (int i = 0; i < frames; ++i) kind.frames.push_back(readGrid<Rgba>(width, height));
  }

  ByteReader& in_;
  BlockReader& blocks_;
  BuiltInArt& builtIn_;
  Notices& notices_;
  bool hasBuiltInNames_ = blocks_.getVersion() >= 3;
  size_t builtInMaskBytes_ = 0;
};

}  // namespace

void describeArt(const Art& art, ByteWriter& description) {
  describeBank(*art.bank, description);
  description.count(art.autotiles->size());
  for (const Autotile& kind : *art.autotiles) describeAutotile(kind, description);
}

void writePictures(const Art& art, BlockWriter& blocks) {
  if (!art.bank->builtIn) {
    for (const Mask& mask : art.bank->masks)
      if (mask.builtInName.empty()) blocks.writeSmooth(mask.values);
    for (const Material& material : art.bank->materials) {
      if (!material.builtInName.empty()) continue;
      for (const TileArt& block : material.blocks) {
        for (const auto member : TileArt::getImages()) blocks.writeSmooth((block.*member).values);
      }
    }
  }
  for (const Autotile& kind : *art.autotiles) {
    if (!kind.builtInName.empty()) continue;
    for (const Image& frame : kind.frames) blocks.writeSmooth(frame.values);
  }
}

Art readArt(ByteReader& description, BlockReader& blocks, BuiltInArt& builtIn, Notices& notices) {
  ArtReader reader(description, blocks, builtIn, notices);
  return {reader.bank(), reader.autotiles()};
}

}  // namespace quadrel

#include "quadrel/formats/built_in.hpp"

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/bank/bank_directory.hpp"
#include "quadrel/formats/bank/bank_plants.hpp"
#include "quadrel/formats/bank/mask_set.hpp"
#include "quadrel/formats/sheet/joins.hpp"
#include "quadrel/formats/sheet/sheet.hpp"

namespace quadrel {
namespace {

const std::string kOverworldPrefix = "overworld/";

/// One kind from each sheet, named as its file is after the number.
Autotiles readOwnSheets(const Path& folder, const std::string& prefix) {
  const std::vector<Path> sheets = listFolder(folder);
  Autotiles kinds(sheets.size());
  parallelFor(static_cast<int>(sheets.size()), [&](int index) {
    Autotile& kind = kinds[index];
    kind = readSheet(sheets[index], SheetLayout::Quadrel).front();
    kind.name.erase(0, kind.name.find('-') + 1);
    kind.builtInName = prefix + kind.name;
  });
  return kinds;
}

}  // namespace

std::shared_ptr<const Bank> BuiltInArt::bank() {
  if (!bank_) {
    Bank loaded = readBankFolder(folder_ / "bank", maskFolder());
    loaded.builtIn = true;
    for (Material& material : loaded.materials) material.builtInName = material.name;
    bank_ = std::make_shared<Bank>(std::move(loaded));
  }
  return bank_;
}

std::shared_ptr<const Autotiles> BuiltInArt::autotiles() {
  if (!autotiles_)
    autotiles_ = std::make_shared<Autotiles>(readOwnSheets(folder_ / "autotiles", ""));
  return autotiles_;
}

Art BuiltInArt::overworld() {
  if (!overworld_) {
    Bank bank = readBankFolder(folder_ / "overworld/bank", maskFolder());
    // Pixel art does not blend. At this size a mask has a sample in the middle of each pixel.
    const int side = 2 * bank.tileSize + 1;
    const auto threshold = [](uint8_t level) -> uint8_t { return level > 127 ? 255 : 0; };
    for (Mask& mask : bank.masks.edit())
      mask = {resized(mask, side, side).converted(threshold), kOverworldPrefix + mask.builtInName};
    for (Material& material : bank.materials)
      material.builtInName = kOverworldPrefix + material.name;
    Autotiles kinds = readOwnSheets(folder_ / "overworld/autotiles", kOverworldPrefix);
    for (const char* join : {"water:deep", "mountain,peak"}) joinKinds(kinds, join);
    overworld_ = {std::make_shared<Bank>(std::move(bank)),
                  std::make_shared<Autotiles>(std::move(kinds))};
  }
  return *overworld_;
}

std::shared_ptr<const Bank> BuiltInArt::findBank(std::string_view materialName) {
  return materialName.starts_with(kOverworldPrefix) ? overworld().bank : bank();
}

std::shared_ptr<const Autotiles> BuiltInArt::findAutotiles(std::string_view autotileName) {
  return autotileName.starts_with(kOverworldPrefix) ? overworld().autotiles : autotiles();
}

std::optional<GreyImage> BuiltInArt::findMask(const std::string& name) {
  if (name.starts_with(kOverworldPrefix)) {
    for (const Mask& mask : overworld().bank->masks)
      if (mask.builtInName == name) return mask;
  }
  for (const Path& directory : listFolder(maskFolder())) {
    const std::string prefix = directory.filename().string() + "/";
    if (!name.starts_with(prefix)) continue;
    std::vector<GreyImage>& masks = maskSets_[directory];
    if (Notices ignored; masks.empty()) masks = readMaskSet(directory, ignored).masks;
    // A set lists every shape for each variant in turn, so wrapping round keeps the shape.
    return masks[std::strtoul(&name[prefix.size()], nullptr, 10) % masks.size()];
  }
  return std::nullopt;
}

std::shared_ptr<const PlantModel> BuiltInArt::findPlantModel(const std::string& name) const {
  for (const Path& path : listFolder(folder_ / "plants")) {
    if (path.filename().string() != name) continue;
    const std::shared_ptr<PlantModel> model = readPlantModel(path).model;
    model->builtIn = true;
    return model;
  }
  return nullptr;
}

}  // namespace quadrel
